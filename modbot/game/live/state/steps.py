"""The steps that `undo` can take back: rulings, and a host's small corrections.

Both are numbered in one sequence.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Generic, TypeVar

from modbot.game.day.ledger import Vote
from modbot.game.ids import SeatId
from modbot.game.live.state.conduct import Ballot
from modbot.game.live.state.items import Item
from modbot.game.live.state.public import Exit, Phase, Voting
from wording import Text

RULINGS_KEPT = 6
CORRECTIONS_KEPT = 50

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """The game as it stood just before a ruling."""

    ruling: Text
    moment: datetime
    phase: Phase
    voting: Voting
    fates: Mapping[SeatId, Exit]
    links: int
    table: Mapping[str, Any] | None
    results: Mapping[SeatId, tuple[Text, ...]]
    last_item: int
    number: int = 0
    """Zero in a journal of format 1."""
    queue: tuple[Item, ...] = ()
    """The doubtful votes and the roles' questions that were open."""
    flavour: str = ""
    condemned: tuple[SeatId, ...] | None = None
    ballots: tuple[Ballot, ...] | None = None
    """The phase's secret ballots, where they were recorded."""


@dataclass(frozen=True)
class Shift(Generic[T]):
    before: T
    after: T


@dataclass(frozen=True, slots=True)
class TableShift:
    path: tuple[str, ...]
    before: Any
    after: Any


@dataclass(frozen=True, slots=True)
class Correction:
    """What one command of the host's changed."""

    number: int
    command: str
    moment: datetime
    phase: Phase
    """As it was before the command."""
    final: bool = False
    """It cannot be taken back, and is kept so that `undo` does not mistake what is meant."""
    votes: Shift[tuple[Vote, ...]] | None = None
    deadline: Shift[datetime | None] | None = None
    nicknames: Mapping[SeatId, Shift[tuple[str, ...]]] = field(default_factory=dict)
    table: tuple[TableShift, ...] = ()
    settled: tuple[Item, ...] = ()


@dataclass(frozen=True, slots=True)
class Steps:
    rulings: tuple[Checkpoint, ...] = ()
    corrections: tuple[Correction, ...] = ()
    """Both are oldest first."""
    last: int = 0
    """The highest number so far. None is used twice."""
    just_undone: bool = False
    """Nothing has been added since the last undo."""

    def adding(self, step: Checkpoint | Correction) -> "Steps":
        rulings, corrections = self.rulings, self.corrections
        if isinstance(step, Checkpoint):
            rulings = (*rulings, replace(step, number=self.last + 1))
        else:
            corrections = (*corrections, step)
        return Steps(rulings[-RULINGS_KEPT:], corrections[-CORRECTIONS_KEPT:], self.last + 1)

    def without(self, number: int, *, onwards: bool) -> "Steps":
        """As an undo leaves them."""

        def stays(step: Checkpoint | Correction) -> bool:
            return step.number < number if onwards else step.number != number

        rulings, corrections = filter(stays, self.rulings), filter(stays, self.corrections)
        return Steps(tuple(rulings), tuple(corrections), self.last, just_undone=True)

    @property
    def latest_ruling(self) -> int:
        """Its number, or zero."""
        return self.rulings[-1].number if self.rulings else 0
