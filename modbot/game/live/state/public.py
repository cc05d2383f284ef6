"""What everyone may know of a game. It is the fold of the public events alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from modbot.game.day.claims import Claimed
from modbot.game.day.ledger import Day, Vote
from modbot.game.day.powers import VotePower
from modbot.game.day.rules import Lynch, Tie, VoteRules
from modbot.game.day.tally import majority
from modbot.game.engine.ruling import RoleCard
from modbot.game.ids import SeatId
from modbot.game.live.plan import Billing, Entrant, Venue
from modbot.game.live.settings import Settings
from modbot.game.live.state import labels
from modbot.game.live.state.conduct import BallotCount
from modbot.game.live.state.narration import Narration
from parsers.posts import Account
from parsers.votes.talk import NearbyPost
from wording import Text

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Stage(StrEnum):
    SIGNUPS = "signups"
    DEALING = "dealing"
    DAY = "day"
    COUNT = "count"
    """Voting has closed, and a doubtful vote waits for the host."""
    TWILIGHT = "twilight"
    NIGHT = "night"
    DAWN = "dawn"
    """Orders have closed, and questions may still be answered."""
    OVER = "over"


class PhaseKind(StrEnum):
    PLAIN = "plain"
    COMBINED = "combined"
    """A day that takes its night's orders too."""
    CHOICE = "choice"
    """The choice before the game, which has the stages of a night."""


_LABELS = {Stage.SIGNUPS: labels.SIGNUPS, Stage.DEALING: labels.DEALING, Stage.OVER: labels.OVER}


@dataclass(frozen=True, slots=True)
class Phase:
    stage: Stage = Stage.SIGNUPS
    number: int = 0
    began: datetime = EPOCH
    deadline: datetime | None = None
    """When this stage ends. At night that is when orders close."""
    serial: int = 0
    """Rises with every stage, and is never used twice."""
    announced: bool = True
    """No deadline falls until the stage's announcement has reached the thread."""
    since_post: str | None = None
    electing: bool = False
    hammered: datetime | None = None
    held_from: datetime | None = None
    """The deadline as it was before it waited for a replacement."""
    fixed: bool = False
    """The host named this time during a pause, so the pause moves it only if it outlasts it."""
    timed_from: datetime | None = None
    """When the host set the deadline during this pause. The time left counts from then."""
    electorate: tuple[SeatId, ...] = ()
    """While the flip waits, those who were alive when voting closed."""
    waited: timedelta = timedelta(0)
    """How long the flip waited after the deadline."""
    kind: PhaseKind = PhaseKind.PLAIN
    vote_number: int = 1
    """Which of the day's votes this is."""
    latest: datetime | None = None
    """How far a soft deadline can still slip, once that is settled."""

    @property
    def by_day(self) -> bool:
        return self.stage in (Stage.DAY, Stage.COUNT, Stage.TWILIGHT)

    @property
    def by_night(self) -> bool:
        return self.stage in (Stage.NIGHT, Stage.DAWN)

    @property
    def label(self) -> str:
        """A plain name for journals and logs. People are shown the `title`."""
        if self.stage in _LABELS or self.kind is PhaseKind.CHOICE:
            return _LABELS.get(self.stage, labels.CHOICE)
        word = "Phase" if self.kind is PhaseKind.COMBINED else "Day" if self.by_day else "Night"
        return f"{word} {self.number}" + (f".{self.vote_number}" if self.vote_number > 1 else "")

    @property
    def title(self) -> Text:
        return labels.titled(self.label)

    @property
    def tie_draw(self) -> tuple[int, ...]:
        """What a random tiebreak is drawn for."""
        return (self.number,) if self.vote_number == 1 else (self.number, self.vote_number)

    @property
    def takes_night_orders(self) -> bool:
        combined = self.stage in (Stage.DAY, Stage.COUNT) and self.kind is PhaseKind.COMBINED
        return combined or self.stage is Stage.NIGHT

    @property
    def key(self) -> str:
        return f"phase:{self.serial}"


@dataclass(frozen=True, slots=True)
class Exit:
    """How a seat left the game, as the thread was told."""

    when: str
    manner: str = ""
    flip: str | None = None
    missing: bool = False

    @property
    def character(self) -> str:
        """The one that the flip names, if any."""
        flip = self.flip or ""
        return flip[:-1].partition(" (")[2] if flip.endswith(")") else ""


@dataclass(frozen=True, slots=True)
class PublicSeat:
    id: SeatId
    holder: Entrant
    quiet_since: datetime
    """The holder's last post, moved on by the nights and pauses since."""
    fate: Exit | None = None
    posts: int = 0
    confirmed: bool = False
    prods: int = 0
    prodded: datetime | None = None
    away_until: datetime | None = None
    seeking: bool = False
    away_from: datetime | None = None
    """The start of an absence that was declared ahead."""

    @property
    def name(self) -> str:
        return self.holder.name

    @property
    def alive(self) -> bool:
        return self.fate is None

    def is_away(self, moment: datetime) -> bool:
        return (self.away_from or moment) <= moment < (self.away_until or moment)


@dataclass(frozen=True, slots=True)
class Uncounted:
    voter: SeatId
    post: str
    text: str
    reason: Text


@dataclass(frozen=True, slots=True)
class LastVote:
    """A seat's latest post that changed its vote."""

    post: str | None
    time: datetime


@dataclass(frozen=True, slots=True)
class Voting:
    """Today's votes. Only those that stand are kept: the journal has the rest."""

    cast: tuple[Vote, ...] = ()
    ballots: Mapping[SeatId, LastVote] = field(default_factory=dict)
    uncounted: Mapping[SeatId, Uncounted] = field(default_factory=dict)
    powers: Mapping[SeatId, VotePower] = field(default_factory=dict)
    changed: bool = False
    requested: bool = False
    posts: int = 0
    """These three are since the last tally."""
    tallied: datetime | None = None
    moved: datetime | None = None
    """When a vote last changed."""
    posted: Mapping[SeatId, int] = field(default_factory=dict)
    """Each seat's posts in this phase."""
    newcomers: tuple[SeatId, ...] = ()
    """The seats that changed hands in this phase."""
    count: BallotCount | None = None
    """What has been made known of the secret ballots."""
    recent: tuple[NearbyPost, ...] = ()
    spellings: Mapping[str, SeatId] = field(default_factory=dict)
    """These two help with names, as `Talk` describes."""
    history: tuple[Vote, ...] = ()
    """Every vote of the day, kept only for the style of tally that shows them."""


@dataclass(frozen=True, slots=True)
class Link:
    """The post that opened a day or a night."""

    label: str
    key: str
    url: str | None = None
    post: str | None = None
    thread: bool = False
    """It opened a thread of its own."""


@dataclass(frozen=True, slots=True)
class Gap:
    """A stretch in which no vote counts. The game is paused while it has no end."""

    start: datetime
    end: datetime | None = None


@dataclass(frozen=True, slots=True)
class Recast:
    """A role that the host changed in mid-game, which the game's end makes known."""

    seat: SeatId
    when: str
    command: str


@dataclass(frozen=True, slots=True)
class Ending:
    winning: tuple[str, ...]
    winners: tuple[SeatId, ...]
    roles: Mapping[SeatId, Text]
    logs: Mapping[str, tuple[Text, ...]]
    seed: str
    story: str = ""
    characters: Mapping[SeatId, str] = field(default_factory=dict)
    recasts: tuple[Recast, ...] = ()


@dataclass(frozen=True, slots=True)
class Public:
    title: str = ""
    settings: Settings = field(default_factory=Settings)
    venue: Venue = field(default_factory=lambda: Venue(Account("")))
    hosts: tuple[Account, ...] = ()
    billing: Billing = field(default_factory=Billing)
    seed_hash: str = ""
    sample: RoleCard | None = None
    """A sample Town role PM; None in a game whose roles the bot does not know."""
    possible_roles: tuple[Text, ...] = ()
    """What the rules post says of the cast, a line each."""
    entrants: tuple[Entrant, ...] = ()
    reserves: tuple[Entrant, ...] = ()
    seats: Mapping[SeatId, PublicSeat] = field(default_factory=dict)
    phase: Phase = Phase()
    voting: Voting = field(default_factory=Voting)
    claims: tuple[Claimed, ...] = ()
    links: tuple[Link, ...] = ()
    gap: Gap | None = None
    reminded: datetime = EPOCH
    dusk: datetime = EPOCH
    """When the last day's voting closed."""
    condemned: tuple[SeatId, ...] = ()
    """Whom its vote chose."""
    last_post: str | None = None
    pinned: str | None = None
    """The key of the pinned tally."""
    ending: Ending | None = None
    spectators: tuple[Account, ...] = ()
    narration: Narration = field(default_factory=Narration)
    explained_roles: tuple[Text, ...] = ()
    """What each of the possible roles and factions does, a line each."""
    sequels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Where a thread went on, by the key of the post that opened it; "" is the game's own."""
    tagged: datetime = EPOCH

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def winners(self) -> tuple[str, ...]:
        """The names of those who won."""
        return tuple(self.seats[seat].name for seat in self.ending.winners) if self.ending else ()

    @property
    def paused(self) -> bool:
        return self.gap is not None and self.gap.end is None

    @property
    def living(self) -> tuple[SeatId, ...]:
        return tuple(seat.id for seat in self.seats.values() if seat.fate is None)

    @property
    def names(self) -> dict[SeatId, str]:
        return {seat.id: seat.name for seat in self.seats.values()}

    @property
    def silent(self) -> bool:
        return self.settings.mode == "shadow"

    @property
    def locked(self) -> bool:
        return self.phase.by_night and self.venue.locking and self.settings.hosting.lock

    @property
    def thread(self) -> Link | None:
        """The thread in use, unless that is the game's own."""
        return next((link for link in reversed(self.links) if link.thread), None)

    @property
    def address(self) -> str | None:
        """Of the latest thread that has one, unless that is the game's own."""
        opened = [link for link in self.links if link.thread and link.url]
        return self.sequel_of(opened[-1].key) or opened[-1].url if opened else self.sequel_of("")

    def sequel_of(self, key: str) -> str | None:
        return self.sequels[key][-1] if key in self.sequels else None

    @property
    def rules(self) -> VoteRules:
        if self.phase.electing:
            return replace(
                self.settings.votes,
                lynch=Lynch.PLURALITY,
                tie=Tie.LHLV,
                min_votes=1,
                no_lynch=False,
                self_vote=True,
            )
        votes = self.settings.votes
        if votes.lynch is not Lynch.MAJORITY:
            return votes
        if self.phase.number < votes.majority_from > 1:
            return replace(votes, lynch=Lynch.PLURALITY)
        if self.settings.may_end_early:
            return votes
        # With no hammer, a majority is what it takes at the deadline.
        whole = Day(votes, self.phase.electorate or self.living, self.voting.powers)
        least = votes.min_votes if votes.plurality_at_deadline else majority(whole)
        return replace(votes, lynch=Lynch.PLURALITY, min_votes=least)

    @property
    def opened_by(self) -> str:
        """The key of the post that opened this day or night, through all of its stages."""
        return self.links[-1].key if self.links else ""

    @property
    def day(self) -> Day:
        """Today's votes, with no secret power in them."""
        return Day(
            self.rules, self.phase.electorate or self.living, self.voting.powers, self.voting.cast
        )

    def seat_of(self, account: Account) -> PublicSeat | None:
        """The seat that an account holds now."""
        for seat in self.seats.values():
            if any(account.same_as(held) for held in seat.holder.accounts):
                return seat
        return None

    def is_spectator(self, account: Account) -> bool:
        return any(map(account.same_as, self.spectators))

    def is_host(self, account: Account) -> bool:
        return any(account.same_as(host) for host in (*self.hosts, self.venue.bot))
