"""What forums without an API share. An engine subclasses `FormForum` and states what differs."""

from modbot.sites.forms.document import Document, Form, number_in, words
from modbot.sites.forms.forum import FormForum
from modbot.sites.forms.mail import MailForum, Row

__all__ = ["Document", "Form", "FormForum", "MailForum", "Row", "number_in", "words"]
