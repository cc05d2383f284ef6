"""What one simulated player knows, and what they all do."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto

from modbot.game.ids import SeatId

SURE = 8.0
"""The weight of a result that names a side. Weights are above zero for guilt."""
HINT = 1.0


class Use(Enum):
    """What an ability is good for."""

    CHECK = auto()
    TRACK = auto()
    WATCH = auto()
    PROTECT = auto()
    BLOCK = auto()
    KILL = auto()
    OTHER = auto()


SLEUTHING = frozenset({Use.CHECK, Use.TRACK, Use.WATCH})


@dataclass(slots=True)
class RoleClaim:
    role: str
    uses: frozenset[Use] = frozenset()
    findings: dict[SeatId, float] = field(default_factory=dict)
    cornered: int | None = None
    """The day on which it was made to escape a lynch."""


@dataclass(slots=True)
class Mind:
    """A player's own card and results."""

    seat: SeatId
    town: bool
    role: RoleClaim | None = None
    """What they could truly claim; None for a plain role."""
    friends: frozenset[SeatId] = frozenset()


@dataclass(frozen=True, slots=True)
class Published:
    """What the opening post gives away."""

    claimable: list[RoleClaim]
    """The Town's roles that the setup may hold."""
    casts: list[Counter[str]]
    """The sets of Town roles that the setup may hold; none where that is not public."""
    enemies: int

    def less(self, role: str) -> "Published":
        """The same setup with one holder of the role fewer."""
        casts = [cast - Counter([role]) for cast in self.casts]
        gone = bool(casts) and not any(role in cast for cast in casts)
        claimable = [claim for claim in self.claimable if not (gone and claim.role == role)]
        return Published(claimable, casts, self.enemies)


@dataclass(slots=True)
class CommonKnowledge:
    """What everyone has seen."""

    living: list[SeatId]
    setup: Published
    day: int = 0
    proven: dict[SeatId, bool] = field(default_factory=dict)
    """Whether a player is Town, by a flip or by the host's word."""
    claims: dict[SeatId, RoleClaim] = field(default_factory=dict)

    @property
    def enemies_left(self) -> int:
        gone = sum(not town and seat not in self.living for seat, town in self.proven.items())
        return self.setup.enemies - gone
