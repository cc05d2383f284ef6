"""The one seam to the network: what the bot needs from a site, and how that can fail.

An adapter serves one account from one thread. It sends a write once and never retries one that
may have landed: that is the outbox's job. A `thread` is the address that the host gave.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, Protocol

from parsers.errors import PlainError
from parsers.posts import Account, Letter, Post
from wording import Text


class SiteError(PlainError):
    """The text is one plain sentence for the host, and never holds a credential or a message."""


class Unreachable(SiteError):
    """A read failed, or a write certainly did not land. Try again later."""


class Throttled(Unreachable):
    """Nothing was done, because the site wants a pause first."""

    def __init__(self, message: Text, wait: float) -> None:
        super().__init__(message)
        self.wait = wait


class Challenged(Unreachable):
    """A bot check stands in front of the site. Tell the host; it may be lifted in time."""


class Doubtful(SiteError):
    """A write may or may not have landed. Look for it before sending it again."""


class Refused(SiteError):
    """The site said no, and will again until somebody changes something."""


class Held(SiteError):
    """The site took a post but keeps it for a moderator's approval. Do not send it again."""


class LoginFailed(Refused):
    """Wrong credentials, withdrawn access, or a CAPTCHA. Trying again can lock the account."""


@dataclass(frozen=True, slots=True)
class SiteConfig:
    url: str
    """The site's root. An adapter may also be given any thread's address on the site."""
    username: str
    secrets: Mapping[str, str] = field(default_factory=dict, repr=False)
    """`password`, `api_key`, `client_id` and the like, as each site's docs page lists them."""
    options: Mapping[str, str] = field(default_factory=dict)
    selectors: Mapping[str, str] = field(default_factory=dict)
    """CSS selectors that replace the engine's own, for boards with custom themes."""


@dataclass(frozen=True, slots=True)
class Limits:
    """What a site allows. Lengths are in characters, and `spacing` in seconds between writes."""

    markup: Literal["bbcode", "markdown", "html"]
    post_length: int
    message_length: int
    recipients: int = 1
    spacing: float = 0
    colour: bool = True
    locking: bool = True
    group_chats: bool = False
    inbox_fills: bool = False
    new_threads: bool = False
    pinning: bool = False
    edits_per_day: int | None = None
    players_write_first: bool = False
    """A player must message the account before it may message them."""
    paged: bool = False
    """The site is also a `PagedSite`."""


@dataclass(frozen=True, slots=True)
class ThreadRead:
    posts: Sequence[Post]
    """Oldest first: every post after the cursor, and any earlier ones met on the way."""
    cursor: str
    site_time: datetime
    """The site's own clock at or before the moment when the end of the thread was read."""
    locked: bool | None = None
    more: bool = False
    """A `Reach` ran out before the thread's end. `cursor` goes on from here."""
    cursors: Mapping[str, str] = field(default_factory=dict)
    """By a post's id, a cursor that leads straight to its page. A `PagedSite` gives these."""


@dataclass(frozen=True, slots=True)
class Reach:
    """How far one read may go."""

    onward: int
    """Pages after the cursor's own."""
    gapless: bool = True
    """Without this, a post that a deletion moves meanwhile may be missed, for half the requests."""


@dataclass(frozen=True, slots=True)
class InboxRead:
    letters: Sequence[Letter]
    """Oldest first: every letter after the cursor, read or unread. One may come twice."""
    cursor: str
    site_time: datetime
    closed: Sequence[str] = ()
    """Conversations that were active lately, and that their members can answer no more."""


@dataclass(frozen=True, slots=True)
class Sent:
    id: str | None = None
    url: str | None = None
    conversation: str | None = None


class Site(Protocol):
    @property
    def limits(self) -> Limits: ...

    def login(self) -> Account:
        """Prove the credentials. Other calls log in again by themselves when a session lapses."""

    def find_account(self, name: str) -> Account | None:
        """The user of exactly this name, letter case aside."""

    def read_thread(self, thread: str, cursor: str | None = None) -> ThreadRead:
        """Read on from an earlier read's cursor, or from the first post.

        Nothing is skipped between the cursor and the end, so an old cursor shows edits, and a
        post missing from its result was deleted. A page that cannot be read is an error.
        """

    def read_inbox(self, cursor: str | None, senders: Sequence[Account] | None) -> InboxRead:
        """Letters from `senders`, or with None from anyone. Other people's mail stays unopened.

        With no cursor, nothing is returned but a cursor that stands at the newest letter.
        """

    def discard(self, letters: Sequence[str]) -> None:
        """Delete these journalled letters, where an inbox can fill."""

    def post(self, thread: str, text: str) -> Sent:
        """Reply, and leave the thread locked or unlocked as it was."""

    def edit(self, thread: str, post: str, text: str) -> None: ...

    def message(
        self, to: Sequence[Account], subject: str, text: str, conversation: str | None = None
    ) -> Sent:
        """Send a private message, into `conversation` where the site has such things."""

    def find_post(self, thread: str, reference: str, cursor: str | None) -> Sent | None:
        """The account's own post, after the cursor, that holds this reference."""

    def find_message(self, to: Sequence[Account], reference: str) -> Sent | None:
        """The sent message that holds this reference; `Doubtful` if the site cannot show it."""

    def set_locked(self, thread: str, locked: bool) -> None:
        """Safe to repeat. `Refused` if the account lacks the right."""

    def post_url(self, thread: str, post: str) -> str:
        """A link to a post, made without a request."""


class PagedSite(Protocol):
    """Its threads can be read a few pages at a time. Its posts' ids are numbers that rise."""

    def read_thread(
        self, thread: str, cursor: str | None = None, reach: Reach | None = None
    ) -> ThreadRead:
        """Once it has read a page, a failure may end the read early in place of being raised."""
