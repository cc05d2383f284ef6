"""Everything that can happen to a game from outside. `at` is always on the site's clock."""

from dataclasses import dataclass
from datetime import datetime

from modbot.game.live.settings import Settings
from parsers.posts import Account, Letter, Post
from wording import Text


@dataclass(frozen=True, slots=True)
class Edit:
    before: Post
    after: Post | None
    """None when the post was deleted."""

    @property
    def time(self) -> datetime | None:
        """When it was made, if the site says."""
        marked = self.after.edit_time if self.after else None
        return marked if marked != self.before.edit_time else None


@dataclass(frozen=True, slots=True)
class Read:
    """One finished read of the thread and the inbox, holding only what was not seen before.

    Nothing stamped before `at` is still unread. With `fresh`, it began after `fresh_from`.
    """

    at: datetime
    posts: tuple[Post, ...] = ()
    edits: tuple[Edit, ...] = ()
    letters: tuple[Letter, ...] = ()
    fresh: bool = False


@dataclass(frozen=True, slots=True)
class Command:
    """A host's command from the command line or the console."""

    at: datetime
    by: str
    text: str


@dataclass(frozen=True, slots=True)
class Delivered:
    """A message that has a `key` reached the site."""

    at: datetime
    key: str
    post: str | None = None
    url: str | None = None
    conversation: str | None = None
    landed: datetime | None = None
    """When it got there, if that was before the bot learnt of it."""


@dataclass(frozen=True, slots=True)
class Undelivered:
    """The site refused a message, or has been out of reach for long."""

    at: datetime
    reason: Text
    key: str | None = None
    to: Account | None = None


@dataclass(frozen=True, slots=True)
class Identified:
    """The site's answer about a name that the game wanted looked up."""

    at: datetime
    name: str
    account: Account | None


@dataclass(frozen=True, slots=True)
class Configured:
    """The game file as it is now. Only what differs from its last reading takes effect."""

    at: datetime
    settings: Settings
    hosts: tuple[Account, ...]
    filed: bool = True
    """False for settings that no file holds. They stand until the file changes the same keys."""


Input = Read | Command | Delivered | Undelivered | Identified | Configured
