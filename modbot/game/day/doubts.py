"""Whether votes that are still in doubt could change how a day ends."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product

from modbot.game.day.ledger import Day, Entry
from modbot.game.ids import NO_LYNCH

Meanings = Sequence[Entry]
"""What one doubtful vote may turn out to be. It may also come to nothing."""

_MOST_COMBINATIONS = 500
_SECRET_SWING = 2
"""The most votes that secret powers are supposed to add to a wagon, or to take from it."""


def _settlements(day: Day, doubts: Sequence[Meanings], most: int) -> Iterator[list[Entry]]:
    """Each doubt alone, all of them on one wagon, and then as many mixtures as are allowed."""
    entries = [entry for meanings in doubts for entry in meanings]
    yield from ([entry] for entry in entries)
    for target in (*day.living, NO_LYNCH, None):
        yield [entry for entry in entries if entry.target == target]
    for mixture in islice(product(*([None, *meanings] for meanings in doubts)), most):
        yield [entry for entry in mixture if entry]


def could_change(
    day: Day,
    doubts: Sequence[Meanings],
    fate: Callable[[Day], object],
    most: int = _MOST_COMBINATIONS,
) -> bool:
    standing = fate(day)
    settlements = filter(None, _settlements(day, doubts, most))
    return any(fate(day.after(entries)) != standing for entries in settlements)


def could_change_unseen(
    day: Day, doubts: Sequence[Meanings], fate: Callable[[Day], object]
) -> bool:
    """The same from public facts alone, allowing for secret powers, whether or not any is held."""
    seen = day.as_seen()
    swings = range(-_SECRET_SWING, _SECRET_SWING + 1)
    wagons = {vote.target for vote in seen.standing} | {e.target for m in doubts for e in m[:2]}
    supposed = (
        replace(seen, powers={**seen.powers, on: replace(seen.power(on), extra_needed=swing)})
        for on, swing in product(filter(None, wagons), swings)
    )
    return any(could_change(other, doubts, fate, most=0) for other in supposed)


def could_undo(day: Day, doubts: Sequence[Meanings], hammered: Sequence[str]) -> bool:
    """Whether any doubt could take a vote off the wagon that ended the day."""
    held = {vote.voter: vote.target for vote in day.standing if vote.target in hammered}
    return any(held.get(e.voter, e.target) != e.target for meanings in doubts for e in meanings)
