"""Who the votes condemn, with every secret weight counted."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from modbot.game.chance import Chance
from modbot.game.day.ledger import Day, Vote
from modbot.game.day.rules import Lynch, Tie
from modbot.game.day.tally import majority
from modbot.game.ids import NO_LYNCH, SeatId


class Termination(StrEnum):
    HAMMER = "hammer"
    KING = "king"
    LOCKED = "locked"
    PLURALITY = "plurality"
    TIE = "tie"
    """The game's tiebreak decided."""
    TOO_FEW = "too_few"
    """Nobody had a majority, or the minimum of votes."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a day ends. `termination` and `tied` can betray a secret weight: they are the host's."""

    condemned: tuple[SeatId, ...]
    termination: Termination
    tied: tuple[str, ...] = ()
    no_lynch: bool = False
    """The vote for no lynch won."""


def _won(targets: Iterable[str], how: Termination, tied: tuple[str, ...] = ()) -> Outcome:
    condemned = tuple(target for target in targets if target != NO_LYNCH)
    return Outcome(condemned, how, tied, no_lynch=not condemned)


def _needed(day: Day, target: str) -> int:
    return max(majority(day, target) + day.power(target).extra_needed, 1)


def _weight(day: Day, vote: Vote, so_far: int) -> int:
    """What a vote adds to a wagon that already has `so_far`."""
    power = day.power(vote.voter)
    weight = max(power.weight + power.secret_weight, 0)
    if vote.target in power.void_against:
        return 0
    if power.only_mutual and not any(
        (other.voter, other.target) == (vote.target, vote.voter) for other in day.standing
    ):
        return 0
    if power.only_hammers or power.never_hammers:
        hammers = day.rules.lynch == Lynch.MAJORITY and so_far + weight >= _needed(day, vote.target)
        if power.never_hammers if hammers else power.only_hammers:
            return 0
    return weight


def strengths(day: Day, *, locked_only: bool = False) -> dict[str, int]:
    """Each wagon's true weight, the one with the longest-held last vote first. It is secret."""
    totals: dict[str, int] = {}
    for vote in day.standing:
        if locked_only and not vote.locked:
            continue
        if weight := _weight(day, vote, totals.get(vote.target, 0)):
            totals[vote.target] = totals.pop(vote.target, 0) + weight
    return totals


def _with_majority(day: Day, totals: dict[str, int]) -> str | None:
    reached = [target for target, total in totals.items() if total >= _needed(day, target)]
    return max(reached, key=totals.__getitem__, default=None)


def _decided(day: Day) -> Outcome | None:
    for vote in day.standing if day.powers else ():
        power = day.power(vote.voter)
        if power.king and vote.target not in power.void_against:
            return _won([vote.target], Termination.KING)
    if day.rules.lynch == Lynch.MAJORITY:
        target = _with_majority(day, strengths(day))
        return None if target is None else _won([target], Termination.HAMMER)
    if day.rules.locked_votes and day.rules.lynch == Lynch.PLURALITY:
        target = _with_majority(day, strengths(day, locked_only=True))
        return None if target is None else _won([target], Termination.LOCKED)
    return None


def is_over(day: Day) -> bool:
    """Whether the day ends now: by a hammer, a king's vote, or votes that can no longer change."""
    if _decided(day) is not None:
        return True
    if not day.rules.locked_votes:
        return False
    locked = {vote.voter for vote in day.standing if vote.locked}
    return bool(locked) and all(s in locked or day.forced_target(s) for s in day.living)


def _leaders(day: Day) -> tuple[str, ...]:
    scores = {t: total - day.power(t).extra_needed for t, total in strengths(day).items()}
    best = max(scores.values(), default=0)
    return tuple(t for t, score in scores.items() if score == best >= day.rules.min_votes)


def outcome(day: Day, chance: Chance, *purpose: str | int) -> Outcome:
    """Who goes if the day ends now. `purpose` (the day's number) keys a random tiebreak."""
    if decided := _decided(day):
        return decided
    rules = day.rules
    fallback = rules.lynch == Lynch.MAJORITY and rules.plurality_at_deadline
    leaders = _leaders(day) if rules.lynch == Lynch.PLURALITY or fallback else ()
    if not leaders:
        return Outcome((), Termination.TOO_FEW)
    if len(leaders) == 1:
        return _won(leaders, Termination.PLURALITY)
    match rules.tie:
        case Tie.LHLV:
            return _won(leaders[:1], Termination.TIE, leaders)
        case Tie.RANDOM:
            return _won([chance.pick(sorted(leaders), "tie", *purpose)], Termination.TIE, leaders)
        case Tie.ALL:
            return _won(leaders, Termination.TIE, leaders)
    return Outcome((), Termination.TIE, leaders)
