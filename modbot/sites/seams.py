"""Forums that join an account's consecutive posts, with a seam between them.

So that one of the bot's can still be edited alone, the second inside post 12 is called "12.2".
"""

import re
from typing import ClassVar

from modbot.sites.forms import FormForum
from modbot.sites.protocol import Doubtful, Refused, Sent, SiteError
from parsers.posts import Post
from wording import say


def whole_post(post: str) -> str:
    """The site's own id for the post that holds this one."""
    return post.partition(".")[0]


class SeamedForum(FormForum):
    SEAM: ClassVar[re.Pattern[str]]
    """In a post's HTML."""
    SOURCE_SEAM: ClassVar[re.Pattern[str]]
    """In the edit form's text. The whole seam is its one group."""

    def confirm_post(self, thread: str, post: str) -> Sent:
        """What became of a reply that the site has just taken, and filed under this id."""
        try:
            shown = self.parse(self.open(self.post_url(thread, post))).posts
        except SiteError as error:
            raise Doubtful(str(error)) from None
        for each in shown:
            if each.id == post:
                return self._part(thread, each, "")
        raise self.held()

    def find_post(self, thread: str, reference: str, cursor: str | None) -> Sent | None:
        for post in self.posts_after(thread, cursor):
            if reference in post.html and post.account.same_as(self.account):
                return self._part(thread, post, reference)
        return None

    def _part(self, thread: str, post: Post, holding: str) -> Sent:
        parts = enumerate(self.SEAM.split(post.html), 1)
        place = max((n for n, part in parts if part.strip() and holding in part), default=1)
        return Sent(f"{post.id}.{place}" if place > 1 else post.id, self.post_url(thread, post.id))

    def rewritten(self, source: str, post: str, text: str) -> str:
        """A whole post's source, with new text for the part that `post` names."""
        pieces = self.SOURCE_SEAM.split(source)
        place = 2 * (int(post.partition(".")[2] or 1) - 1)
        if place >= len(pieces):
            raise Refused(say("sites.post_rewritten"))
        pieces[place] = text
        return "".join(pieces)
