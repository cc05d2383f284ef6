"""What the board keeps."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Literal

from modbot.practice.board.bbcode import render
from parsers.errors import PlainError


class BoardRefused(PlainError):
    """The board will not do this."""


@dataclass(frozen=True, slots=True)
class Rules:
    """An admin's settings. The defaults are phpBB's."""

    flood_seconds: float = 15
    form_seconds: float = 7200
    session_seconds: float = 3600
    login_attempts: int = 3
    posts_a_page: int = 10
    letters_a_page: int = 25
    inbox_size: int = 50
    recipients: int = 5
    length: int = 60_000


@dataclass(eq=False, slots=True)
class Member:
    id: int
    name: str
    password: str = field(repr=False)
    moderator: bool = False
    needs_approval: bool = False
    takes_mail: bool = True
    invited: bool = False
    """A person at a browser, whose forms and inbox are spared the limits of a fast clock."""
    failed_logins: int = 0
    last_wrote: datetime | None = None


@dataclass(eq=False)
class Writing:
    id: int
    author: Member
    text: str
    """BBCode."""
    time: datetime
    edit_time: datetime | None = None
    """None after an edit too, where phpBB would leave no notice."""

    @cached_property
    def html(self) -> str:
        return render(self.text)

    def rewrite(self, text: str) -> None:
        self.text = text
        self.__dict__.pop("html", None)


@dataclass(eq=False, kw_only=True)
class TopicPost(Writing):
    topic: "Topic" = field(repr=False)
    hidden: Literal["deleted", "unapproved"] | None = None


@dataclass(eq=False, kw_only=True)
class Mail(Writing):
    to: tuple[Member, ...]
    subject: str
    withdrawn: bool = False
    read_by: set[Member] = field(default_factory=set)


@dataclass(frozen=True, slots=True)
class Guide:
    """What an invited person is shown above every page."""

    headline: str
    advice: str
    deadline: datetime | None = None
    button: str = ""
    vote: str = ""
    """A vote as it must be typed."""
    writes_to_host: bool = False


@dataclass(eq=False, slots=True)
class Topic:
    id: int
    title: str
    locked: bool = False
    readers: frozenset[Member] | None = None
    """Who besides moderators may see it. None is everyone."""
    visible: list[TopicPost] = field(default_factory=list, repr=False)
    everything: list[TopicPost] = field(default_factory=list, repr=False)
    """With the hidden posts, as moderators are served it."""

    @property
    def path(self) -> str:
        return f"viewtopic.php?t={self.id}"

    def open_to(self, member: Member | None) -> bool:
        return self.readers is None or bool(member and (member.moderator or member in self.readers))

    def as_seen_by(self, member: Member | None) -> list[TopicPost]:
        return self.everything if member and member.moderator else self.visible
