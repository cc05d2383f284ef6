"""What a seat may order now, as lists to choose from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from modbot.game.engine.orders import legality
from modbot.game.engine.referee import Referee
from modbot.game.engine.round import Round
from modbot.game.engine.table import Table
from modbot.game.ids import SeatId
from modbot.game.roles.tags import Tag


@dataclass(frozen=True, slots=True)
class Blank:
    label: str
    options: tuple[str, ...] | None
    """None for free text."""
    optional: bool = False


@dataclass(frozen=True, slots=True)
class OrderMenu:
    ability: str
    """Its full name, which no other of the seat's abilities answers to."""
    blanks: tuple[Blank, ...]


def _blanks(run: Round, power: legality.Power) -> Iterator[Blank]:
    ability, scene = power.ability, power.scene(run)
    for place, wanted in enumerate(ability.targets, 1):
        if wanted != "self":
            names = tuple(seat.name for seat in legality.candidates(scene, wanted))
            label = f"Target {place}" if ability.targets[1:] else "Target"
            yield Blank(label, names, place > len(ability.targets) - ability.optional)
    if ability.choices:
        yield Blank("Choice", tuple(legality.choices(run, power)))
    if ability.text:
        yield Blank(ability.text.capitalize(), None, Tag.OPTIONAL_TEXT in ability.tags)


def menus(referee: Referee, table: Table, seat: SeatId) -> list[OrderMenu]:
    run, found = Round(referee.library, table), []
    for power in legality.powers(run, table.seats[seat]):
        if not (legality.untimely(run, power) or legality.unusable(run, power)):
            role = run.role(power.holding)
            named = len(role.abilities) == 1 and role.kind != "status"
            name = role.shown if named else power.ability.name
            found.append(OrderMenu(name, tuple(_blanks(run, power))))
    return list(dict.fromkeys(found))


def order_of(ability: str, details: Iterable[str]) -> str:
    """One line, as its player could have typed it."""
    return " ".join(f"{ability} {', '.join(filter(str.strip, details))}".split())
