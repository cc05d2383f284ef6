"""Events that everyone may know."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum

from modbot.game.day.ledger import EntryKind
from modbot.game.engine.ruling import RoleCard
from modbot.game.ids import SeatId
from modbot.game.live.events.base import Event, PublicEvent
from modbot.game.live.events.voting import Voted, VotingClosed
from modbot.game.live.plan import Billing, Entrant, Venue
from modbot.game.live.settings import Settings
from modbot.game.live.state.public import (
    Ending,
    Exit,
    Gap,
    Link,
    Phase,
    Public,
    PublicSeat,
    Stage,
    Voting,
)
from modbot.game.live.state.writeup import Writeup
from parsers.posts import Account
from parsers.votes.talk import RECENT_POSTS, NearbyPost
from wording import Text


def _with_seats(public: Public, *seats: PublicSeat) -> Public:
    return replace(public, seats={**public.seats, **{seat.id: seat for seat in seats}})


@dataclass(frozen=True)
class Opened(PublicEvent):
    name = "opened"
    title: str
    settings: Settings
    venue: Venue
    hosts: tuple[Account, ...]
    billing: Billing
    seed_hash: str
    sample: RoleCard | None

    def apply(self, public: Public) -> Public:
        return Public(
            title=self.title,
            settings=self.settings,
            venue=self.venue,
            hosts=self.hosts,
            billing=self.billing,
            seed_hash=self.seed_hash,
            sample=self.sample,
        )


@dataclass(frozen=True)
class RolesListed(PublicEvent):
    name = "roles_listed"
    lines: tuple[Text, ...]
    explained: tuple[Text, ...] = ()

    def apply(self, public: Public) -> Public:
        return replace(public, possible_roles=self.lines, explained_roles=self.explained)


@dataclass(frozen=True)
class Narrated(PublicEvent):
    """The host's story for the opening post."""

    name = "narrated"
    text: str

    def apply(self, public: Public) -> Public:
        return replace(public, narration=replace(public.narration, opening=self.text))


@dataclass(frozen=True)
class RulesChanged(PublicEvent):
    name = "rules_changed"
    settings: Settings
    hosts: tuple[Account, ...]

    def apply(self, public: Public) -> Public:
        return replace(public, settings=self.settings, hosts=self.hosts)


@dataclass(frozen=True)
class Listed(PublicEvent):
    name = "listed"
    entrants: tuple[Entrant, ...]
    reserves: tuple[Entrant, ...]

    def apply(self, public: Public) -> Public:
        return replace(public, entrants=self.entrants, reserves=self.reserves)


@dataclass(frozen=True)
class SpectatorsListed(PublicEvent):
    name = "spectators_listed"
    spectators: tuple[Account, ...]

    def apply(self, public: Public) -> Public:
        return replace(public, spectators=self.spectators)


@dataclass(frozen=True)
class Seated(PublicEvent):
    name = "seated"
    seats: tuple[PublicSeat, ...]

    def apply(self, public: Public) -> Public:
        return replace(_with_seats(public, *self.seats), entrants=(), dusk=self.at)


class SeatChange(StrEnum):
    REPLACED = "replaced"
    SEEKING = "seeking"
    NAMED = "named"
    SHARED = "shared"
    CONFIRMED = "confirmed"
    PRODDED = "prodded"
    AWAY = "away"
    BACK = "back"
    ADOPTED = "adopted"


@dataclass(frozen=True)
class SeatChanged(PublicEvent):
    name = "seat_changed"
    seat: PublicSeat
    change: SeatChange

    def apply(self, public: Public) -> Public:
        if self.change is SeatChange.REPLACED:
            old = public.voting
            posted, newcomers = {**old.posted, self.seat.id: 0}, (*old.newcomers, self.seat.id)
            public = replace(public, voting=replace(old, posted=posted, newcomers=newcomers))
        return _with_seats(public, self.seat)


@dataclass(frozen=True)
class PhaseBegan(PublicEvent):
    """A stage began. With a `link` it is a new day or night."""

    name = "phase_began"
    phase: Phase
    link: Link | None = None
    story: str = ""

    def apply(self, public: Public) -> Public:
        public = replace(public, phase=self.phase, reminded=self.at)
        if self.link is None:
            return public
        return replace(public, links=(*public.links, self.link), voting=Voting())


class Cause(StrEnum):
    HOST = "host"
    ENDED = "ended"
    READY = "ready"
    LATE = "late"
    REPLACEMENT = "replacement"
    RESUMED = "resumed"
    REOPENED = "reopened"
    SOFT = "soft"


@dataclass(frozen=True)
class DeadlineMoved(PublicEvent):
    name = "deadline_moved"
    deadline: datetime | None
    cause: Cause
    held_from: datetime | None = None
    fixed: bool = False
    latest: datetime | None = None
    timed_from: datetime | None = None

    def apply(self, public: Public) -> Public:
        phase = replace(
            public.phase,
            deadline=self.deadline,
            held_from=self.held_from,
            fixed=self.fixed,
            timed_from=(self.timed_from or public.phase.timed_from) if public.paused else None,
            latest=self.latest,
            announced=True,
        )
        return replace(public, phase=phase, reminded=self.at)


@dataclass(frozen=True)
class Halted(PublicEvent):
    """Opens a gap in the voting, or closes it."""

    name = "halted"
    gap: Gap
    reason: str = ""

    def apply(self, public: Public) -> Public:
        return replace(public, gap=self.gap)


@dataclass(frozen=True)
class Posted(PublicEvent):
    """A stage's announcement reached the thread, or was given up."""

    name = "posted"
    key: str
    url: str | None
    post: str | None

    def apply(self, public: Public) -> Public:
        phase = public.phase
        return replace(
            public,
            phase=replace(phase, announced=True) if self.key == phase.key else phase,
            links=tuple(
                replace(link, url=self.url, post=self.post) if link.key == self.key else link
                for link in public.links
            ),
        )


@dataclass(frozen=True)
class PostsSeen(PublicEvent):
    name = "posts_seen"
    last_post: str
    counts: Mapping[SeatId, int]
    latest: Mapping[SeatId, datetime]
    remarks: tuple[NearbyPost, ...] = ()

    def apply(self, public: Public) -> Public:
        seats = [
            replace(
                seat,
                posts=seat.posts + self.counts[seat.id],
                quiet_since=max(seat.quiet_since, self.latest[seat.id]),
                prodded=None,
            )
            for seat in map(public.seats.__getitem__, self.counts)
        ]
        old = public.voting
        posted = {seat: old.posted.get(seat, 0) + count for seat, count in self.counts.items()}
        posts = old.posts + sum(self.counts.values())
        recent = (*old.recent, *self.remarks)[-RECENT_POSTS:]
        voting = replace(old, posts=posts, posted={**old.posted, **posted}, recent=recent)
        return replace(_with_seats(public, *seats), voting=voting, last_post=self.last_post)


@dataclass(frozen=True)
class SilenceExcused(PublicEvent):
    """A night or a pause, which counts against nobody's activity."""

    name = "silence_excused"
    length: timedelta

    def apply(self, public: Public) -> Public:
        seats = [
            replace(
                seat,
                quiet_since=min(seat.quiet_since + self.length, self.at),
                prodded=seat.prodded and min(seat.prodded + self.length, self.at),
            )
            for seat in public.seats.values()
        ]
        return _with_seats(public, *seats)


@dataclass(frozen=True)
class Reminded(PublicEvent):
    name = "reminded"

    def apply(self, public: Public) -> Public:
        return replace(public, reminded=self.at)


@dataclass(frozen=True)
class Ruled(PublicEvent):
    name = "ruled"
    writeup: Writeup

    def apply(self, public: Public) -> Public:
        fates: dict[SeatId, Exit | None] = dict.fromkeys(self.writeup.returned)
        fates |= {departure.seat: departure.fate for departure in self.writeup.departures}
        seats = [
            replace(public.seats[seat], fate=fate, seeking=False, prodded=None, quiet_since=self.at)
            for seat, fate in fates.items()
        ]
        narration = public.narration.after(self.writeup.topics, self.writeup.plain)
        return replace(_with_seats(public, *seats), narration=narration)


@dataclass(frozen=True)
class Announced(PublicEvent):
    """The host's own words, which may answer a player's question."""

    name = "announced"
    text: str
    question: str = ""


@dataclass(frozen=True)
class Undone(PublicEvent):
    name = "undone"
    ruling: Text
    phase: Phase
    voting: Voting
    fates: Mapping[SeatId, Exit]
    links: int
    gap: Gap
    revealed: Mapping[SeatId, Text]
    condemned: tuple[SeatId, ...] | None = None

    def apply(self, public: Public) -> Public:
        seats = [replace(seat, fate=self.fates.get(seat.id)) for seat in public.seats.values()]
        return replace(
            _with_seats(public, *seats),
            phase=self.phase,
            voting=self.voting,
            links=public.links[: self.links],
            gap=self.gap,
            condemned=public.condemned if self.condemned is None else self.condemned,
            pinned=None,
            ending=None,
        )


@dataclass(frozen=True)
class Ended(PublicEvent):
    name = "ended"
    ending: Ending

    def apply(self, public: Public) -> Public:
        phase = Phase(Stage.OVER, public.phase.number, self.at, serial=public.phase.serial + 1)
        return replace(public, phase=phase, ending=self.ending, gap=None)


def is_ruling(event: Event) -> bool:
    """Whether an event tells of a lynch, a death or a win, which the thread must hear first."""
    if isinstance(event, Voted):
        return any(entry.kind is EntryKind.DEATH for entry in event.entries)
    return isinstance(event, VotingClosed | Ruled | Ended)
