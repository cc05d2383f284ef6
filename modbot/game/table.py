"""The secret state of a game's roles: who holds what, and what has been done.

Time is counted in ticks: Day N is tick 2N, and Night N is tick 2N + 1.
"""

from copy import deepcopy
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any

from modbot.game.day.powers import SeatId
from modbot.game.ruling import Question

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
    text: str
    values: tuple[str, ...] = ()


def _tupled(data: Json) -> Json:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in data.items()}


def _listed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _listed(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_listed(inner) for inner in value]
    return value.value if isinstance(value, StrEnum) else value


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

    @property
    def number(self) -> int:
        return self.tick // 2

    @property
    def phase(self) -> str:
        return "night" if self.tick % 2 else "day"

    @property
    def living(self) -> list[SeatId]:
        return [seat.id for seat in self.seats.values() if seat.alive]

    @property
    def winners(self) -> list[SeatId]:
        return [seat.id for seat in self.seats.values() if seat.won]

    def copy(self) -> "Table":
        twin = Table(*[getattr(self, name) for name in self.__slots__])
        twin.seats = {key: seat.copy() for key, seat in self.seats.items()}
        twin.answers = dict(self.answers)
        twin.data = deepcopy(self.data) if self.data else {}
        return twin

    def to_json(self) -> Json:
        data: Json = _listed(asdict(self))
        return data | {"seating": list(self.seats)}

    @staticmethod
    def from_json(data: Json) -> "Table":
        plain = _tupled(deepcopy(data))
        plain["seats"] = {key: _seat(plain["seats"][key]) for key in plain.pop("seating")}
        plain["votes"] = tuple(map(tuple, plain["votes"]))
        kinds = {"orders": Order, "asked": Question, "deeds": Deed}
        for key, kind in (kinds | dict.fromkeys(("early_answers", "told", "untold"), Word)).items():
            plain[key] = tuple(kind(**_tupled(entry)) for entry in plain[key])
        return Table(**plain)


def _seat(data: Json) -> Seat:
    plain = _tupled(data)
    plain["holdings"] = [Holding(**holding) for holding in data["holdings"]]
    plain["life"] = Life(data["life"])
    plain["fate"] = data["fate"] and Fate(**_tupled(data["fate"]))
    return Seat(**plain)
