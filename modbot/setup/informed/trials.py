"""What an ability is good for, found by trying it on a practice table.

This is what a player learns from reading the card, and it needs no list of roles. The trial uses
the role without its modifiers, so an Insane Cop trusts their results like any other.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from modbot.game.engine import dealing, holdings, phases
from modbot.game.engine.orders import intake, legality
from modbot.game.engine.orders.legality import Power
from modbot.game.engine.round import Round
from modbot.game.engine.table import Holding, Order, Seat, Table
from modbot.game.roles.library import Library
from modbot.game.roles.schema import Ability
from modbot.setup.informed.knowledge import Use
from parsers.errors import InputError

_TRIER, _TOWN, _VICTIM, _KILLER, _IDLER = "trier", "town", "victim", "killer", "idler"
_TWIN = "twin"
_BYSTANDERS = ("first", "second")
_DAY_2 = 4
_BY_NATURE = {"destructive": Use.KILL, "protective": Use.PROTECT, "preventative": Use.BLOCK}

Result = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Knack:
    use: Use = Use.OTHER
    guilty: Result | None = None
    """What it finds on an enemy, and not on a plain Townie."""
    innocent: Result | None = None
    """What a check finds on a Townie and on no enemy; what a track finds on one who stays home."""
    damning: bool = False
    """A guilty result cannot come from a Townie who holds this same role."""
    names_role: bool = False


@dataclass(frozen=True, slots=True)
class _Night:
    dead: frozenset[str]
    result: Result


def _order(run: Round, power: Power, target: str) -> None:
    count = len(power.ability.targets)
    choice = next(iter(legality.choices(run, power)), "")
    targets = (target, *_BYSTANDERS)[:count]
    intake.place(
        run, power, Order(power.seat.id, power.holding.id, power.ability.name, targets, choice)
    )


def _is_kill(ability: Ability) -> bool:
    return ability.shared and any(effect.do == "kill" for effect in ability.effects)


def _kills(run: Round) -> list[Power]:
    powers = legality.powers(run, run.table.seats[_KILLER])
    return [power for power in powers if _is_kill(power.ability)]


def _night(library: Library, role: str, ability: str, target: str) -> _Night:
    """A night on which an enemy kills the victim, and the ability is used on `target`."""
    setup = library.setup
    enemy = next(name for name, side in setup.factions.items() if side.side == "anti-town")
    seats = (_TRIER, _TOWN, _VICTIM, _KILLER, _IDLER, _TWIN, *_BYSTANDERS)
    table = Table("trial", {key: Seat(key, key) for key in seats}, data={"as_given": True})
    run = Round(library, table)
    dealing.deal(run, dict.fromkeys(seats, setup.sample))
    for key in (_KILLER, _IDLER):
        holdings.join(run, table.seats[key], enemy)
    for key in (_TRIER, _TWIN):
        holdings.add(run, table.seats[key], Holding(0, role))
    if not any(_kills(run)):
        # Where a faction's kill is dealt to one member, joining does not bring it.
        lent = next(name for name, own in setup.roles.items() if any(map(_is_kill, own.abilities)))
        holdings.add(run, table.seats[_KILLER], Holding(0, lent))
    table.tick = _DAY_2
    phases.begin_night(run)
    for power in _kills(run):
        _order(run, power, _VICTIM)
    for power in list(legality.powers(run, table.seats[_TRIER])):
        if power.ability.name == ability:
            _order(run, power, target)
    phases.end_night(run)
    told = [value for notice in run.notices if notice.seat == _TRIER for value in notice.values]
    return _Night(frozenset(death.seat for death in run.deaths), tuple(told))


def _tried(library: Library, role: str, ability: str) -> Knack:
    town, victim, killer, idler, twin = (
        _night(library, role, ability, target)
        for target in (_TOWN, _VICTIM, _KILLER, _IDLER, _TWIN)
    )
    if _TOWN in town.dead:
        return Knack(Use.KILL)
    if _KILLER in victim.result:
        return Knack(Use.WATCH)
    if _VICTIM in killer.result:
        return Knack(Use.TRACK, innocent=idler.result)
    if killer.result != town.result and not {_KILLER, _TOWN} & {*killer.result, *town.result}:
        innocent = town.result if idler.result != town.result else None
        damning = innocent is not None and twin.result != killer.result
        return Knack(Use.CHECK, killer.result, innocent, damning)
    if any(role in value for value in twin.result) and len(town.result) == 1:
        return Knack(Use.CHECK, names_role=True)
    if _VICTIM in town.dead and _VICTIM not in killer.dead:
        return Knack(Use.BLOCK)
    return Knack(Use.PROTECT if _VICTIM in town.dead - victim.dead else Use.OTHER)


@lru_cache(maxsize=1024)
def knack(library: Library, role: str, ability: str, nature: str) -> Knack:
    """One that shows nothing in a single night goes by its nature."""
    found = Knack()
    with suppress(InputError, StopIteration):
        found = _tried(library, role, ability)
    return Knack(_BY_NATURE.get(nature, Use.OTHER)) if found.use is Use.OTHER else found
