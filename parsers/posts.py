"""What sites hand over: accounts, posts and private messages."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Account:
    """A user of a site. Where both sides have an `id`, it decides who is who."""

    name: str
    id: str | None = None

    def same_as(self, other: "Account") -> bool:
        if self.id is not None and other.id is not None:
            return self.id == other.id
        return self.name.casefold() == other.name.casefold()


@dataclass(frozen=True, slots=True)
class Post:
    """A post that players can see. `html` is its body alone; times carry a zone."""

    id: str
    author: str
    html: str
    time: datetime | None = None
    author_id: str | None = None
    edited: bool = False
    edit_time: datetime | None = None
    minutes_only: bool = False
    """The site shows this post's time without seconds."""
    number: int | None = None
    """The position in the thread, where the site prints one."""

    @property
    def account(self) -> Account:
        return Account(self.author, self.author_id)


@dataclass(frozen=True, slots=True)
class Letter:
    """A private message to the host account, or a line in a private chat."""

    id: str
    sender: Account
    html: str
    time: datetime
    subject: str = ""
    minutes_only: bool = False
    conversation: str | None = None
    """The site's id for the conversation, topic or channel that it belongs to."""
