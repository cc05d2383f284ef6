"""What was decided about each vote, and the votes that stand as a result."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from modbot.game.day.powers import VotePower
from modbot.game.day.rules import VoteRules
from modbot.game.ids import NO_LYNCH, SeatId

_ORDINARY = VotePower()


class EntryKind(StrEnum):
    VOTE = "vote"
    REPEAT = "repeat"
    """A vote for the standing target, which keeps its place."""
    UNVOTE = "unvote"
    SUSPECT = "suspect"
    """A finger of suspicion. It never counts."""
    DEATH = "death"
    """`voter` left the game: the votes by and on that seat are dropped."""
    RESET = "reset"
    """Every vote is dropped."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A line of the ledger. `target` is a seat or `NO_LYNCH`; every field is plain JSON."""

    kind: EntryKind
    post: str | None
    voter: SeatId
    target: str | None = None
    locked: bool = False


@dataclass(frozen=True, slots=True)
class Vote:
    """A standing vote. `post` is where it was first cast, or None if a role forces it."""

    voter: SeatId
    target: str
    post: str | None = None
    locked: bool = False


def _entered(votes: dict[SeatId, Vote], entry: Entry) -> dict[SeatId, Vote]:
    if entry.kind == EntryKind.SUSPECT:
        return votes
    if entry.kind == EntryKind.RESET:
        return {}
    if entry.kind == EntryKind.DEATH:
        return {s: vote for s, vote in votes.items() if entry.voter not in (s, vote.target)}
    held = votes.get(entry.voter)
    if entry.kind == EntryKind.REPEAT and held and held.target == entry.target:
        return votes | {entry.voter: replace(held, locked=held.locked or entry.locked)}
    votes = votes.copy()
    votes.pop(entry.voter, None)
    if entry.target is not None:
        votes[entry.voter] = Vote(entry.voter, entry.target, entry.post, entry.locked)
    return votes


@dataclass(frozen=True, slots=True)
class Day:
    """A day's voting so far. Build it with `Day(rules, living, powers).after(ledger)`."""

    rules: VoteRules
    living: tuple[SeatId, ...]
    powers: Mapping[SeatId, VotePower] = field(default_factory=dict)
    cast: tuple[Vote, ...] = ()

    def after(self, entries: Iterable[Entry]) -> "Day":
        """The day with these entries added. It consults no rule, so a journal replays the same."""
        votes = {vote.voter: vote for vote in self.cast}
        for entry in entries:
            votes = _entered(votes, entry)
            if entry.kind == EntryKind.DEATH:
                self = replace(self, living=tuple(s for s in self.living if s != entry.voter))
        return Day(self.rules, self.living, self.powers, tuple(votes.values()))

    def power(self, seat: str) -> VotePower:
        return self.powers.get(seat, _ORDINARY)

    def as_seen(self) -> "Day":
        """The day as the thread knows it, with every secret power left out."""
        shown = {
            seat: VotePower(power.weight, forced_onto=power.forced_onto, king=power.king)
            for seat, power in self.powers.items()
        }
        return replace(self, powers=shown)

    def forced_target(self, seat: SeatId) -> SeatId | None:
        target = self.power(seat).forced_onto
        return target if target in self.living else None

    @property
    def standing(self) -> tuple[Vote, ...]:
        """The votes of the living on the living or on no lynch, oldest first."""
        forced = {s: Vote(s, t) for s in self.living if (t := self.forced_target(s)) is not None}
        free = (
            vote
            for vote in self.cast
            if vote.voter in self.living
            and vote.voter not in forced
            and (vote.target in self.living or vote.target == NO_LYNCH)
        )
        return (*forced.values(), *free)

    def vote_of(self, seat: SeatId) -> Vote | None:
        for vote in self.cast:
            if vote.voter == seat:
                return vote
        return None


def death_entries(rules: VoteRules, seat: SeatId, post: str | None = None) -> tuple[Entry, ...]:
    """What goes into the ledger when a seat leaves the game during the day."""
    death = Entry(EntryKind.DEATH, post, seat)
    return (death, Entry(EntryKind.RESET, post, seat)) if rules.reset_on_death else (death,)


def votes_in(entries: Iterable[Entry]) -> list[Vote]:
    """Every vote that was cast, whether or not it still stands."""
    return [
        Vote(e.voter, e.target, e.post) for e in entries if e.kind == EntryKind.VOTE and e.target
    ]
