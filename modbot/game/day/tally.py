"""The count that everyone may see."""

from dataclasses import dataclass

from modbot.game.day.ledger import Day, Vote
from modbot.game.day.rules import Lynch
from modbot.game.ids import NO_LYNCH, SeatId


@dataclass(frozen=True, slots=True)
class Wagon:
    """The votes on one seat or on `NO_LYNCH`, oldest first, with their public weights."""

    target: str
    votes: tuple[Vote, ...]
    weights: tuple[int, ...]

    @property
    def count(self) -> int:
        return sum(self.weights)


@dataclass(frozen=True, slots=True)
class Tally:
    """Wagons come largest first, and equal ones in the order in which LHLV would take them."""

    wagons: tuple[Wagon, ...]
    not_voting: tuple[SeatId, ...]
    alive: int
    needed: int | None
    """The votes that lynch at once; None on a day without a hammer."""
    needed_for_no_lynch: int | None


def majority(day: Day, target: str | None = None) -> int:
    """The votes that make a majority, as announced and as applied. It rests on nothing secret."""
    rules = day.rules
    total = len(day.living)
    if rules.majority_by_weight:
        total = sum(max(day.power(seat).weight, 0) for seat in day.living)
    if target == NO_LYNCH:
        return max((total + 1) // 2, 1) if rules.no_lynch_at_half else total // 2 + 1
    return max(total // 2 + 1, rules.min_votes)


def wagons(day: Day) -> list[Wagon]:
    """Every wagon, the one with the longest-held last vote first."""
    votes: dict[str, list[Vote]] = {}
    for vote in day.standing:
        votes[vote.target] = [*votes.pop(vote.target, ()), vote]
    return [
        Wagon(target, tuple(held), tuple(max(day.power(v.voter).weight, 0) for v in held))
        for target, held in votes.items()
    ]


def tally(day: Day) -> Tally:
    """The public count. Secret weights and thresholds change nothing in it."""
    voting = {vote.voter for vote in day.standing}
    hammer = day.rules.lynch == Lynch.MAJORITY
    return Tally(
        wagons=tuple(sorted(wagons(day), key=lambda wagon: -wagon.count)),
        not_voting=tuple(seat for seat in day.living if seat not in voting),
        alive=len(day.living),
        needed=majority(day) if hammer else None,
        needed_for_no_lynch=majority(day, NO_LYNCH) if hammer and day.rules.no_lynch else None,
    )
