"""The wagons over a day, as lines in a square of 100 by 100 with its origin at the top left."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import accumulate

from modbot.web.history import Chapter

MOST_LINES = 6
_MOST_LEVELS = 8
_APART = 1.1
"""Wagons of one size would hide each other, so each line is drawn this far off the last."""


@dataclass(frozen=True, slots=True)
class Curve:
    target: str
    peak: int
    path: str


@dataclass(frozen=True, slots=True)
class Chart:
    lines: tuple[Curve, ...]
    """The leading wagon, and those that grew largest."""
    left_out: int
    hammer: str | None
    levels: tuple[tuple[int, float], ...]
    places: tuple[float, ...]
    """How far across each step is."""
    start: datetime
    end: datetime


def _path(places: Sequence[float], heights: Sequence[float]) -> str:
    moves = [
        f"H{x:g}V{y:.1f}"
        for x, y, last in zip(places[1:], heights[1:], heights, strict=False)
        if y != last
    ]
    return f"M0 {heights[0]:.1f}{''.join(moves)}H100"


def _counts(day: Chapter) -> dict[str, list[int]]:
    counts: dict[str, list[int]] = {}
    for index, step in enumerate(day.steps):
        for wagon in step.tally.wagons:
            if wagon.target not in counts:
                counts[wagon.target] = [0] * len(day.steps)
            counts[wagon.target][index] = wagon.count
    return counts


def chart_of(day: Chapter) -> Chart | None:
    """None for a day without a vote."""
    counts = _counts(day)
    if not counts:
        return None
    times = list(accumulate((step.time for step in day.steps), max))
    start, last = times[0], max(times[-1], day.closed or times[-1])
    # The margin keeps the last vote from falling on the chart's edge.
    span = max(last - start, timedelta(minutes=1)) * 1.04
    places = [round(100 * ((time - start) / span), 2) for time in times]
    needed = [step.tally.needed or 0 for step in day.steps]
    top = max(1, *needed, *map(max, counts.values()))

    def height(count: int, shift: float = 0) -> float:
        return round(100 - 100 * count / top + shift, 1)

    leading = [wagon.target for wagon in day.tally.wagons[:1]]
    largest = sorted(counts, key=lambda key: (key not in leading, -max(counts[key])))[:MOST_LINES]
    lines = []
    for rank, target in enumerate(largest):
        shift = (rank - (len(largest) - 1) / 2) * _APART
        heights = [height(count, shift) for count in counts[target]]
        lines.append(Curve(target, max(counts[target]), _path(places, heights)))
    return Chart(
        lines=tuple(lines),
        left_out=len(counts) - len(lines),
        hammer=_path(places, [height(count) for count in needed]) if all(needed) else None,
        levels=tuple((n, height(n)) for n in range(0, top + 1, top // _MOST_LEVELS + 1)),
        places=tuple(places),
        start=start,
        end=start + span,
    )
