"""The secret state of a game's roles: who holds what, and what has been done.

Time is counted in ticks: Day N is tick 2N, and Night N is tick 2N + 1.
"""

from copy import deepcopy
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cache
from operator import attrgetter
from typing import Any

from pydantic import TypeAdapter

from modbot.game.engine.cycle import CycleRules, Nights, Pick, Switches
from modbot.game.engine.ruling import Question
from modbot.game.ids import SeatId
from wording import Text

Json = dict[str, Any]


class Life(StrEnum):
    ALIVE = "alive"
    MISSING = "missing"
    DEAD = "dead"


@dataclass(slots=True, eq=False)
class Holding:
    """One seat's copy of a role, item or status."""

    id: int
    name: str
    origin: str = "own"
    """`own`, `faction`, `house`, `condition` (unknown to its holder) or `stock` (only to give)."""
    parent: int | None = None
    bond: SeatId | None = None
    giver: SeatId | None = None
    since: int = 0
    until: int | None = None
    """The last tick in which it is held."""
    used: dict[str, list[int]] = field(default_factory=dict)
    """The ticks at which each ability was used; the empty name is for its charges."""
    data: Json = field(default_factory=dict)
    disabled: bool = False
    """It does nothing, though its holder can still give its orders."""

    def copy(self) -> "Holding":
        return Holding(
            self.id,
            self.name,
            self.origin,
            self.parent,
            self.bond,
            self.giver,
            self.since,
            self.until,
            dict(self.used),
            deepcopy(self.data) if self.data else {},
            self.disabled,
        )

    def uses(self, ability: str = "") -> int:
        return len(self.used.get(ability, ()))

    def spend(self, tick: int, ability: str = "") -> None:
        self.used[ability] = [*self.used.get(ability, ()), tick]


@dataclass(frozen=True, slots=True)
class Fate:
    """How a seat last died."""

    tick: int
    cause: str
    killers: tuple[SeatId, ...] = ()
    flip: str | None = None
    missing: bool = False


@dataclass(slots=True, eq=False)
class Seat:
    id: SeatId
    name: str
    faction: str = ""
    holdings: list[Holding] = field(default_factory=list)
    life: Life = Life.ALIVE
    bond: SeatId | None = None
    """The player whom its faction's goal is about."""
    character: str = ""
    nicknames: tuple[str, ...] = ()
    joined: int = 0
    fate: Fate | None = None
    victims: tuple[SeatId, ...] = ()
    won: bool = False
    will: str | None = None
    dealt_as: str = ""

    def __str__(self) -> str:
        return self.name

    @property
    def alive(self) -> bool:
        return self.life is Life.ALIVE

    def copy(self) -> "Seat":
        return Seat(
            self.id,
            self.name,
            self.faction,
            [holding.copy() for holding in self.holdings],
            self.life,
            self.bond,
            self.character,
            self.nicknames,
            self.joined,
            self.fate,
            self.victims,
            self.won,
            self.will,
            self.dealt_as,
        )


@dataclass(frozen=True, slots=True)
class Order:
    """An accepted order that waits for dusk or for the night."""

    seat: SeatId
    holding: int
    ability: str
    targets: tuple[SeatId, ...] = ()
    choice: str = ""
    text: str = ""
    fallbacks: tuple[SeatId, ...] = ()
    standing: bool = False
    due: int | None = None
    """The tick at which a delayed order takes effect. It can no longer be changed."""
    sender: SeatId | None = None
    """The partner who gave a faction's order for this seat to carry out."""


@dataclass(frozen=True, slots=True)
class Deed:
    """An action that was attempted."""

    tick: int
    seat: SeatId
    holding: int
    ability: str
    aimed: tuple[SeatId, ...]
    reached: tuple[SeatId, ...]
    visited: tuple[SeatId, ...]


@dataclass(frozen=True, slots=True)
class Word:
    """Something that a seat was told, or will be at `tick`."""

    tick: int
    seat: SeatId
    text: Text
    values: tuple[str, ...] = ()


@dataclass(slots=True)
class Table:
    seed: str
    seats: dict[SeatId, Seat]
    tick: int = 0
    closed: bool = False
    """The phase's votes or orders are closed, and only answers are taken."""
    serial: int = 0
    orders: tuple[Order, ...] = ()
    """In the order in which they came."""
    last_orders: tuple[Order, ...] = ()
    """Those of the last night, as they were given."""
    passes: tuple[SeatId, ...] = ()
    condemned: tuple[SeatId, ...] = ()
    votes: tuple[tuple[SeatId, SeatId], ...] = ()
    needed: int | None = None
    asked: tuple[Question, ...] = ()
    answers: dict[str, str] = field(default_factory=dict)
    early_answers: tuple[Word, ...] = ()
    deeds: tuple[Deed, ...] = ()
    told: tuple[Word, ...] = ()
    untold: tuple[Word, ...] = ()
    last_death: int = 1
    over: bool = False
    winning: tuple[str, ...] = ()
    electing: bool = False
    skip_day: bool = False
    plain_writeups: bool = False
    data: Json = field(default_factory=dict)
    cycle: CycleRules = field(default_factory=CycleRules)
    switches: Switches = field(default_factory=Switches)
    vote_number: int = 1
    """Which of the day's votes this is."""
    more_votes: int = 0
    """How many follow it; or between days, how many roles have added to the next."""
    day_goes_on: bool = False
    """The vote that has just been settled was not the day's last."""
    choosing: bool = False
    """It is the choice before the game, which takes the tick of Night 0."""
    picks: tuple[Pick, ...] = ()

    @property
    def number(self) -> int:
        return self.tick // 2

    @property
    def phase(self) -> str:
        return "night" if self.tick % 2 else "day"

    @property
    def combined(self) -> bool:
        """Whether this is a day that takes its night's orders too."""
        return self.cycle.night is Nights.COMBINED and self.phase == "day"

    def takes(self, phase: str) -> bool:
        """Whether what belongs to the `day`, or to the `night`, can be done now."""
        return phase == self.phase or (phase == "night" and self.combined)

    @property
    def night_is_next(self) -> bool:
        """Once a phase has ended: whether a night of its own follows, and not a vote."""
        if self.day_goes_on:
            return False
        return self.skip_day if self.phase == "night" else self.cycle.night is Nights.SEPARATE

    @property
    def living(self) -> list[SeatId]:
        return [seat.id for seat in self.seats.values() if seat.alive]

    @property
    def winners(self) -> list[SeatId]:
        return [seat.id for seat in self.seats.values() if seat.won]

    def copy(self) -> "Table":
        twin = Table(*_FIELDS(self))
        twin.seats = {key: seat.copy() for key, seat in self.seats.items()}
        twin.answers = dict(self.answers)
        twin.data = deepcopy(self.data) if self.data else {}
        return twin

    def to_json(self) -> Json:
        data: Json = _codec().dump_python(self, mode="json")
        return data | {"seating": list(self.seats)}

    @staticmethod
    def from_json(data: Json) -> "Table":
        seats = {key: data["seats"][key] for key in data["seating"]}
        return _codec().validate_python(deepcopy(data | {"seats": seats}))


_FIELDS = attrgetter(*(key.name for key in fields(Table)))


@cache
def _codec() -> TypeAdapter[Table]:
    return TypeAdapter(Table)
