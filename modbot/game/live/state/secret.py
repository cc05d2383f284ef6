"""What only the host may know of a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from modbot.game.engine.ruling import Chat
from modbot.game.ids import SeatId
from modbot.game.live.inputs import Edit
from modbot.game.live.settings import Settings
from modbot.game.live.state.conduct import Ballot, Strike
from modbot.game.live.state.items import UNVOTE as UNVOTE
from modbot.game.live.state.items import Doubt as Doubt
from modbot.game.live.state.items import Item as Item
from modbot.game.live.state.items import Matter as Matter
from modbot.game.live.state.proposal import Proposal
from modbot.game.live.state.public import EPOCH, Recast
from modbot.game.live.state.steps import Steps
from modbot.game.roles.flavour import Stories
from parsers.posts import Account, Letter, Post
from wording import Text


@dataclass(frozen=True, slots=True)
class HostNotice:
    text: Text
    quote: Text = ""
    post: str | None = None


@dataclass(frozen=True, slots=True)
class Digest:
    """What the host has yet to be sent: notices, and the numbers of items in the queue."""

    due: datetime
    notices: tuple[HostNotice, ...] = ()
    items: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Backlog:
    """A read that would have ended a phase, kept until a fresh one begun at `until` or later."""

    until: datetime
    posts: tuple[Post, ...] = ()
    edits: tuple[Edit, ...] = ()
    letters: tuple[Letter, ...] = ()


@dataclass(frozen=True, slots=True)
class Room:
    """A private chat, and where it is held. With no `place`, the bot relays it."""

    chat: Chat
    place: str | None = None
    readers: tuple[Account, ...] = ()
    writers: tuple[Account, ...] = ()
    holders: Mapping[SeatId, tuple[Account, ...]] = field(default_factory=dict)
    recent: tuple[str, ...] = ()
    """The last relayed lines, for a replacement."""


@dataclass(frozen=True, slots=True)
class Lookup:
    """A host's command that waits for the site to identify a name."""

    name: str
    command: str
    by: str
    reply_to: Account | None
    later: tuple[str, ...] = ()
    """The commands that followed it in the same message."""


@dataclass(frozen=True, slots=True)
class Burst:
    """A seat's messages in the minute from `start`."""

    start: datetime
    count: int


@dataclass(frozen=True, slots=True)
class Secret:
    seed: str = ""
    setup: Mapping[str, Any] | None = None
    cast: Mapping[str, str] | None = None
    stories: Stories = field(default_factory=dict)
    filed: Settings = field(default_factory=Settings)
    """The game file's settings when it was last read."""
    table: Mapping[str, Any] | None = None
    results: Mapping[SeatId, tuple[Text, ...]] = field(default_factory=dict)
    logs: Mapping[str, tuple[Text, ...]] = field(default_factory=dict)
    queue: tuple[Item, ...] = ()
    last_item: int = 0
    digest: Digest | None = None
    proposals: tuple[Proposal, ...] = ()
    """Oldest first, and at most one for each seat and topic."""
    backlog: Backlog | None = None
    steps: Steps = field(default_factory=Steps)
    recasts: tuple[Recast, ...] = ()
    rooms: Mapping[str, Room] = field(default_factory=dict)
    rooms_opened: int = 0
    discord: Mapping[SeatId, str] = field(default_factory=dict)
    lookups: tuple[Lookup, ...] = ()
    role_pms: int = 0
    undelivered: Mapping[str, SeatId] = field(default_factory=dict)
    """The keys of the role PMs that have yet to go out."""
    correspondents: tuple[Account, ...] = ()
    """Those who have written, where players must write first."""
    bursts: Mapping[SeatId, Burst] = field(default_factory=dict)
    ready: Mapping[SeatId, int] = field(default_factory=dict)
    """The serial of the night in which each seat said `ready`."""
    approved: int | None = None
    """The serial of the stage whose writeup was approved."""
    flavour: str = ""
    retold: Mapping[str, str] = field(default_factory=dict)
    """By topic, the stories that were given by command."""
    ballots: Mapping[str, tuple[Ballot, ...]] = field(default_factory=dict)
    """By the key of the post that opened their phase."""
    ballots_sent: Mapping[str, tuple[Ballot, ...]] = field(default_factory=dict)
    """Likewise, with those that were replaced: a form's older row must be placed among them."""
    strikes: tuple[Strike, ...] = ()
    sheet_until: datetime = EPOCH
    """When the latest sheet of the form's answers was saved."""
    order_times: Mapping[SeatId, Mapping[str, datetime]] = field(default_factory=dict)
    marks: Mapping[str, int] = field(default_factory=dict)
    """What has been reported already, so that nothing is reported over and over."""
