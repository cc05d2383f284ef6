"""A game as the thread saw it, day by day. Only public events are ever read here."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from modbot.game.day.claims import Claimed
from modbot.game.day.ledger import Entry, EntryKind
from modbot.game.day.tally import Tally, tally
from modbot.game.ids import NO_LYNCH, SeatId
from modbot.game.live.events import PublicEvent, event_from_json
from modbot.game.live.events import public as events
from modbot.game.live.events.voting import ClaimMade, NotCounted, PowersShown, Voted, VotingClosed
from modbot.game.live.state.conduct import BallotCount
from modbot.game.live.state.public import Public, Stage, Uncounted
from modbot.game.live.state.writeup import Occasion

_VOTING = (Stage.DAY, Stage.COUNT)
_IN_THE_STORY = (events.Ruled, events.Announced, events.Undone)


@dataclass(frozen=True, slots=True)
class TallyStep:
    """A change to a day's votes, and the tally that it left."""

    time: datetime
    tally: Tally
    after: str | None
    """The newest post up to this step."""
    entries: tuple[Entry, ...] = ()
    ruled: bool = False
    note: str = ""

    @property
    def post(self) -> str | None:
        """The post that made the change, unless the host or the rules did."""
        return None if self.ruled or not self.entries else self.entries[0].post


@dataclass(slots=True)
class Chapter:
    """One day."""

    label: str
    number: int
    place: int
    """How many days and nights came before it."""
    electing: bool
    declared: bool
    """Its ballots are secret, and the votes in its steps bind nobody."""
    steps: list[TallyStep]
    uncounted: list[Uncounted] = field(default_factory=list)
    posts: Counter[SeatId] = field(default_factory=Counter)
    closed: datetime | None = None
    condemned: tuple[SeatId, ...] | None = None
    count: BallotCount | None = None
    lynched: tuple[SeatId, ...] | None = None
    """Those of the condemned who went, once the writeup has told."""

    @property
    def anchor(self) -> str:
        return self.label.lower().replace(" ", "-")

    @property
    def tally(self) -> Tally:
        return self.steps[-1].tally

    def final_vote(self, seat: SeatId) -> str | None:
        votes = (vote for wagon in self.tally.wagons for vote in wagon.votes)
        return next((vote.target for vote in votes if vote.voter == seat), None)


@dataclass(slots=True)
class History:
    public: Public = field(default_factory=Public)
    days: list[Chapter] = field(default_factory=list)
    claims: list[Claimed] = field(default_factory=list)
    story: list[PublicEvent] = field(default_factory=list)
    """The writeups, announcements and corrections."""
    newest_post: str | None = None

    def name(self, target: str) -> str:
        """A seat goes by its present holder's name."""
        return "No lynch" if target == NO_LYNCH else self.public.seats[target].name

    def role(self, seat: str) -> str | None:
        """The flip, or after the game the true role."""
        ending, held = self.public.ending, self.public.seats.get(seat)
        flip = held.fate.flip if held and held.fate else None
        return str(ending.roles[seat]) if ending and seat in ending.roles else flip

    def read(self, journal: Iterable[Mapping[str, Any]]) -> None:
        """Go on with more of the journal."""
        for body in journal:
            if body["audience"] == "public":
                event = event_from_json(body)
                if isinstance(event, PublicEvent):
                    self._add(event)

    def _add(self, event: PublicEvent) -> None:
        before, self.public = self.public, event.apply(self.public)
        if isinstance(event, _IN_THE_STORY):
            self.story.append(event)
        if (
            isinstance(event, events.Ruled)
            and event.writeup.occasion is Occasion.DUSK
            and self.days
        ):
            gone = {departure.seat for departure in event.writeup.departures}
            self.days[-1].lynched = tuple(s for s in self.days[-1].condemned or () if s in gone)
        match event:
            case events.PhaseBegan(link=link, phase=phase) if link and phase.by_day:
                place = len(before.links)
                self.days.append(
                    Chapter(
                        phase.label,
                        phase.number,
                        place,
                        phase.electing,
                        before.settings.ballots.secret,
                        [],
                    )
                )
                self._step(phase.began, "The day begins")
            case events.PostsSeen():
                self.newest_post = event.last_post
                if self.days:
                    self.days[-1].posts.update(event.counts)
            case ClaimMade():
                self.claims.append(event.claimed)
            case events.Undone():
                self._undo(event)
            case _ if self.days and before.phase.stage in _VOTING:
                self._add_by_day(self.days[-1], event, before)

    def _add_by_day(self, day: Chapter, event: PublicEvent, before: Public) -> None:
        match event:
            case Voted(entries=entries, ruled=ruled) if entries:
                if not ruled and entries[0].kind is not EntryKind.DEATH:
                    self.newest_post = entries[0].post
                if ruled:
                    day.uncounted = [
                        v for v in day.uncounted if not _is_settled(v, entries, before)
                    ]
                count = tally(before.day.after(entries))
                day.steps.append(TallyStep(event.time, count, self.newest_post, entries, ruled))
            case NotCounted():
                day.uncounted.append(event.vote)
            case VotingClosed():
                day.closed, day.condemned = day.closed or event.at, event.condemned
                day.count = event.count
            case events.PhaseBegan() if event.phase.stage is Stage.DAY:
                day.closed = None
            case events.Ended():
                day.closed = event.at
            case events.Ruled() | PowersShown() | events.RulesChanged():
                if tally(self.public.day) != day.tally:
                    self._step(event.at, "The count changes")

    def _undo(self, event: events.Undone) -> None:
        self.story = [told for told in self.story if not _is_void(told, event)]
        self.days = [day for day in self.days if day.place < event.links]
        if self.days and event.phase.stage in _VOTING:
            day = self.days[-1]
            day.closed = day.condemned = day.lynched = day.count = None
            self._step(event.at, f"The host undoes the {event.ruling}")

    def _step(self, time: datetime, note: str) -> None:
        self.days[-1].steps.append(
            TallyStep(time, tally(self.public.day), self.newest_post, note=note)
        )


def _is_settled(vote: Uncounted, ruled: Iterable[Entry], before: Public) -> bool:
    """Whether the host has counted it, or set its author's vote while it was their latest."""
    latest = before.voting.uncounted.get(vote.voter) == vote
    return any(
        entry.voter == vote.voter
        and (entry.post == vote.post or (latest and entry.kind is EntryKind.VOTE))
        for entry in ruled
    )


def _is_void(told: PublicEvent, undo: events.Undone) -> bool:
    """A writeup that was undone leaves the page, as it may never have reached the thread."""
    if not isinstance(told, events.Ruled) or told.at < undo.gap.start:
        return False
    gone = told.writeup.departures
    return not gone or any(undo.fates.get(each.seat) != each.fate for each in gone)


def history_of(journal: Iterable[Mapping[str, Any]]) -> History:
    history = History()
    history.read(journal)
    return history
