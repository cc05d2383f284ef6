"""One step of the game at work: the table being changed, and all that comes of it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from modbot.game.chance import Chance
from modbot.game.engine.ruling import Death, Notice, Question
from modbot.game.engine.scene import Action, Scene
from modbot.game.engine.table import Holding, Life, Seat, Table
from modbot.game.roles.library import Library
from modbot.game.roles.schema import Effect, Faction, Role
from wording import Text

Redirection = Callable[[Action, int, Seat], Seat | None]
"""Where a redirection sends an action's nth target; None to leave it."""


@dataclass(slots=True)
class Doom:
    """A death that lands when the step settles."""

    cause: str
    manner: str
    killers: list[Seat] = field(default_factory=list)
    tags: set[str] = field(default_factory=set)


@dataclass(slots=True)
class Agenda:
    """The actions of a step, and what earlier ones have done to later ones."""

    stages: Mapping[str, int] = field(default_factory=dict)
    reached: int = 1_000
    """The stage under way. Effects of later stages wait in `queue`."""
    queue: dict[int, list[tuple[Scene, Effect]]] = field(default_factory=dict)
    pending: list[Action] = field(default_factory=list)
    reserve: list[Action] = field(default_factory=list)
    """Backups, which go ahead only if the action that covers for them comes to nothing."""
    done: list[Action] = field(default_factory=list)
    blocked: dict[Seat, Text] = field(default_factory=dict)
    wave: int = 0
    turns: dict[int, list[tuple[Seat, Redirection]]] = field(default_factory=dict)
    """Redirections and their makers, by wave: those of one wave act at once."""


class Round:
    def __init__(self, library: Library, table: Table, chance: Chance | None = None) -> None:
        self.library = library
        self.setup = library.setup
        self.table = table
        self._chance = chance
        self.agenda = Agenda()
        self.doomed: dict[Seat, Doom] = {}
        self.deaths: list[Death] = []
        self.returned: list[str] = []
        self.survivors: list[str] = []
        self.announcements: list[Text] = []
        self.notices: list[Notice] = []
        self.log: list[Text] = []
        self.questions: list[Question] = []
        self.bad_answers: dict[str, Text] = {}
        self.ends_day = False
        self.counts: dict[tuple[object, ...], int] = defaultdict(int)
        self._heard: dict[str, bool] | None = None
        self._judging: set[int] = set()

    @cached_property
    def chance(self) -> Chance:
        return self._chance or Chance(self.table.seed)

    @property
    def seats(self) -> list[Seat]:
        return list(self.table.seats.values())

    @property
    def living(self) -> list[Seat]:
        return [seat for seat in self.table.seats.values() if seat.life is Life.ALIVE]

    def seat(self, key: str | None) -> Seat | None:
        return self.table.seats.get(key or "")

    def role(self, holding: Holding) -> Role:
        return self.library.role(holding.name)

    def faction(self, seat: Seat) -> Faction:
        return self.library.faction(seat.faction)

    def allied(self, one: Seat, other: Seat) -> bool:
        named = self.library.faction
        faction = named(one.faction)
        return one is other or (not faction.solo and faction.name == named(other.faction).name)

    def scene(self, seat: Seat, holding: Holding | None = None) -> Scene:
        return Scene(self, seat, holding)

    def purpose(self, seat: Seat, *what: object) -> tuple[object, ...]:
        """What a draw is for. It does not depend on the draws made for other seats."""
        key = (self.table.tick, seat.id, *what)
        self.counts[key] += 1
        return (*key, self.counts[key])

    def tell(self, seat: Seat, text: Text, values: Sequence[str] = ()) -> None:
        self.notices.append(Notice(seat.id, text, tuple(values)))

    def is_active(self, seat: Seat, holding: Holding) -> bool:
        role = self.library.role(holding.name)
        if holding.origin == "stock" or (
            role.charges is not None and holding.uses() >= role.charges
        ):
            return False
        if holding.disabled and not role.abilities:
            return False
        if not role.active:
            return True
        if holding.id in self._judging:
            return False
        self._judging.add(holding.id)
        try:
            return self.scene(seat, holding).holds(role.active)
        finally:
            self._judging.remove(holding.id)

    def traits(self, seat: Seat, name: str) -> Iterator[tuple[Holding, Any]]:
        """Each value that the seat has for a trait, newest first."""
        for holding in reversed(seat.holdings):
            traits = self.library.role(holding.name).traits
            if name in traits and self.is_active(seat, holding):
                yield holding, traits[name]

    def trait(self, seat: Seat, name: str, default: Any = None) -> Any:
        for _, value in self.traits(seat, name):
            return value
        return default

    def held(self, seat: Seat, name: str) -> list[Holding]:
        """The seat's holdings of this name or tag, spent or not."""
        return [
            holding
            for holding in seat.holdings
            if holding.origin != "stock"
            and (name in ((role := self.role(holding)).base, role.name) or name in role.tags)
        ]

    @property
    def heard(self) -> dict[str, bool]:
        """The events that any trigger waits for, and whether one waits on another seat's."""
        if self._heard is None:
            self._heard = {}
            for name in {h.name for seat in self.table.seats.values() for h in seat.holdings}:
                self.listen(self.library.role(name))
        return self._heard

    def listen(self, role: Role) -> None:
        if self._heard is not None:
            for trigger in role.triggers:
                overhears = self._heard.get(trigger.event, False) or trigger.of != "self"
                self._heard[trigger.event] = overhears
