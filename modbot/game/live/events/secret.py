"""Events for some seats, or for the host alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from typing import Any

from modbot.game.engine.ruling import RoleCard
from modbot.game.ids import SeatId
from modbot.game.live.events.base import Audience, SecretEvent
from modbot.game.live.settings import Settings
from modbot.game.live.state.labels import titled
from modbot.game.live.state.patch import Change, patched
from modbot.game.live.state.proposal import Proposal, ProposalKind
from modbot.game.live.state.public import Recast
from modbot.game.live.state.secret import (
    Backlog,
    Burst,
    Digest,
    HostNotice,
    Item,
    Lookup,
    Secret,
)
from modbot.game.live.state.writeup import Writeup
from modbot.game.roles.flavour import Stories, topic_of
from parsers.posts import Account
from wording import Text, say


@dataclass(frozen=True)
class Sealed(SecretEvent):
    """A game's first event."""

    name = "sealed"
    seed: str
    setup: Mapping[str, Any] | None
    settings: Settings
    cast: Mapping[str, str] | None
    stories: Stories

    def apply(self, secret: Secret) -> Secret:
        return Secret(self.seed, self.setup, self.cast, self.stories, self.settings)


@dataclass(frozen=True)
class Filed(SecretEvent):
    name = "filed"
    settings: Settings

    def apply(self, secret: Secret) -> Secret:
        """A story that the file changes takes the place of one that was given by command."""
        old, new = secret.filed.flavour, self.settings.flavour
        changed = {topic_of(key) for key, told in new.items() if old.get(key) != told}
        retold = {topic: text for topic, text in secret.retold.items() if topic not in changed}
        return replace(secret, filed=self.settings, retold=retold)


@dataclass(frozen=True)
class TableChanged(SecretEvent):
    name = "table_changed"
    patch: tuple[Change, ...]

    def apply(self, secret: Secret) -> Secret:
        return replace(secret, table=patched(secret.table, self.patch))


@dataclass(frozen=True)
class Logged(SecretEvent):
    name = "logged"
    label: str
    lines: tuple[Text, ...]

    def apply(self, secret: Secret) -> Secret:
        lines = (*secret.logs.get(self.label, ()), *self.lines)
        return replace(secret, logs={**secret.logs, self.label: lines})


@dataclass(frozen=True)
class RoleSent(SecretEvent):
    """`to` gives the account for each message's key."""

    name = "role_sent"
    seat: SeatId
    card: RoleCard
    to: Mapping[str, Account]
    results: tuple[Text, ...] = ()
    status: tuple[Text, ...] = ()

    @property
    def audience(self) -> Audience:
        return (self.seat,)

    def apply(self, secret: Secret) -> Secret:
        others = {key: seat for key, seat in secret.undelivered.items() if seat != self.seat}
        undelivered = others | dict.fromkeys(self.to, self.seat)
        return replace(secret, undelivered=undelivered, role_pms=secret.role_pms + 1)


@dataclass(frozen=True)
class RoleDelivered(SecretEvent):
    name = "role_delivered"
    key: str

    def apply(self, secret: Secret) -> Secret:
        rest = {key: seat for key, seat in secret.undelivered.items() if key != self.key}
        return replace(secret, undelivered=rest)


@dataclass(frozen=True)
class ResultSent(SecretEvent):
    name = "result_sent"
    seat: SeatId
    label: str
    lines: tuple[Text, ...]

    @property
    def audience(self) -> Audience:
        return (self.seat,)

    def apply(self, secret: Secret) -> Secret:
        dated = (say("joined.result", phase=titled(self.label), result=line) for line in self.lines)
        kept = (*secret.results.get(self.seat, ()), *dated)
        return replace(secret, results={**secret.results, self.seat: kept})


@dataclass(frozen=True)
class Told(SecretEvent):
    """A note, by its template's name, to a seat or else to an account that holds none."""

    name = "told"
    note: str
    seat: SeatId | None = None
    account: Account | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)

    @property
    def audience(self) -> Audience:
        return (self.seat,) if self.seat else "host"


@dataclass(frozen=True)
class Alerted(SecretEvent):
    name = "alerted"
    text: Text
    quote: Text = ""
    post: str | None = None


class RequestKind(StrEnum):
    REPLACE = "replace"
    AWAY = "away"
    BACK = "back"
    PROD = "prod"
    EXTENSION = "extension"
    TALLY = "tally"
    QUESTION = "question"


@dataclass(frozen=True)
class Requested(SecretEvent):
    """A post was understood as asking something of the host, whatever came of it."""

    name = "requested"
    seat: SeatId
    kind: RequestKind
    post: str
    until: datetime | None = None
    """The end of an absence."""


@dataclass(frozen=True)
class Commanded(SecretEvent):
    """A host's command, who gave it, and the answer."""

    name = "commanded"
    by: str
    text: str
    ok: bool
    reply: Text
    reply_to: Account | None = None


@dataclass(frozen=True)
class Queued(SecretEvent):
    """A new item, or a new time limit for an old one."""

    name = "queued"
    item: Item

    def apply(self, secret: Secret) -> Secret:
        others = (item for item in secret.queue if item.number != self.item.number)
        last = max(secret.last_item, self.item.number)
        return replace(secret, queue=(*others, self.item), last_item=last)


@dataclass(frozen=True)
class HeldBack(SecretEvent):
    """A notice, or a new item in the queue, of which the host hears in the next digest."""

    name = "held_back"
    due: datetime
    notice: HostNotice | None = None
    item: Item | None = None

    def apply(self, secret: Secret) -> Secret:
        old = secret.digest or Digest(self.due)
        notices = (*old.notices, self.notice) if self.notice else old.notices
        items = (*old.items, self.item.number) if self.item else old.items
        secret = Queued(self.item).apply(secret) if self.item else secret
        return replace(secret, digest=Digest(min(old.due, self.due), notices, items))


@dataclass(frozen=True)
class DigestSent(SecretEvent):
    name = "digest_sent"

    def apply(self, secret: Secret) -> Secret:
        return replace(secret, digest=None)


@dataclass(frozen=True)
class Dequeued(SecretEvent):
    """`answer` is None for an item that ceased to matter."""

    name = "dequeued"
    number: int
    answer: str | None = None

    def apply(self, secret: Secret) -> Secret:
        return replace(secret, queue=tuple(i for i in secret.queue if i.number != self.number))


@dataclass(frozen=True)
class Proposed(SecretEvent):
    """The bot's open question to a seat on this topic, or None once it is closed."""

    name = "proposed"
    seat: SeatId
    topic: ProposalKind
    proposal: Proposal | None

    @property
    def audience(self) -> Audience:
        return (self.seat,)

    def apply(self, secret: Secret) -> Secret:
        key = (self.seat, self.topic)
        kept = [self.proposal if (p.seat, p.topic) == key else p for p in secret.proposals]
        if self.proposal not in kept:
            kept.append(self.proposal)
        return replace(secret, proposals=tuple(filter(None, kept)))


@dataclass(frozen=True)
class Drafted(SecretEvent):
    name = "drafted"
    writeup: Writeup


@dataclass(frozen=True)
class Approved(SecretEvent):
    name = "approved"
    serial: int

    def apply(self, secret: Secret) -> Secret:
        return replace(secret, approved=self.serial)


@dataclass(frozen=True)
class FlavourSet(SecretEvent):
    name = "flavour_set"
    text: str

    def apply(self, secret: Secret) -> Secret:
        return replace(secret, flavour=self.text)


@dataclass(frozen=True)
class StoryWritten(SecretEvent):
    name = "story_written"
    topic: str
    text: str

    def apply(self, secret: Secret) -> Secret:
        return replace(secret, retold={**secret.retold, self.topic: self.text})


@dataclass(frozen=True)
class Deferred(SecretEvent):
    name = "deferred"
    backlog: Backlog | None

    def apply(self, secret: Secret) -> Secret:
        return replace(secret, backlog=self.backlog)


@dataclass(frozen=True)
class RoleChanged(SecretEvent):
    name = "role_changed"
    recast: Recast

    def apply(self, secret: Secret) -> Secret:
        return replace(secret, recasts=(*secret.recasts, self.recast))


@dataclass(frozen=True)
class LookupsSet(SecretEvent):
    name = "lookups_set"
    lookups: tuple[Lookup, ...]

    def apply(self, secret: Secret) -> Secret:
        return replace(secret, lookups=self.lookups)


@dataclass(frozen=True)
class FirstHeard(SecretEvent):
    name = "first_heard"
    account: Account

    def apply(self, secret: Secret) -> Secret:
        return replace(secret, correspondents=(*secret.correspondents, self.account))


@dataclass(frozen=True)
class Wrote(SecretEvent):
    name = "wrote"
    seat: SeatId
    letter: str
    burst: Burst

    def apply(self, secret: Secret) -> Secret:
        return replace(secret, bursts={**secret.bursts, self.seat: self.burst})


@dataclass(frozen=True)
class Readied(SecretEvent):
    """`serial` is the night's, or zero to take it back."""

    name = "readied"
    seat: SeatId
    serial: int

    def apply(self, secret: Secret) -> Secret:
        return replace(secret, ready={**secret.ready, self.seat: self.serial})


@dataclass(frozen=True)
class Marked(SecretEvent):
    name = "marked"
    key: str
    value: int

    def apply(self, secret: Secret) -> Secret:
        return replace(secret, marks={**secret.marks, self.key: self.value})
