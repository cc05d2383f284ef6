"""Secret ballots and strikes, as a game's state keeps them."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from modbot.game.ids import SeatId


@dataclass(frozen=True, slots=True)
class Ballot:
    """A seat's secret vote: for a seat, for `NO_LYNCH`, or withdrawn."""

    voter: SeatId
    target: str | None
    since: datetime
    """When it took its place, which decides a tie."""
    sent: datetime


@dataclass(frozen=True, slots=True)
class CountRow:
    target: str
    total: int
    voters: tuple[SeatId, ...] = ()


@dataclass(frozen=True, slots=True)
class BallotCount:
    """As much of a secret vote as the game makes known."""

    rows: tuple[CountRow, ...] = ()
    not_voting: tuple[SeatId, ...] = ()


class Lapse(StrEnum):
    VOTE = "vote"
    ACTION = "action"
    """It shows that the seat has a role, so it is never made public."""
    FEW_POSTS = "few posts"
    MANY_POSTS = "many posts"


@dataclass(frozen=True, slots=True)
class Strike:
    seat: SeatId
    holder: int
    """How many accounts held the seat before. A replacement starts clean."""
    phase: str
    """The key of the post that opened the phase."""
    lapses: tuple[Lapse, ...]
