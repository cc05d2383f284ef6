"""Gaining and losing roles, items, statuses and factions."""

from collections.abc import Iterable, Sequence

from modbot.game.engine.round import Round
from modbot.game.engine.scene import Happening
from modbot.game.engine.table import Holding, Seat
from modbot.game.engine.triggers import fire
from modbot.game.engine.wear import wear_out
from parsers.errors import InputError
from wording import say

_DEEPEST_INCLUDE = 6


def last_tick(now: int, lasts: str | int) -> int | None:
    """When something that is gained now ends.

    `day` and `night` mean this one or else the next; a number counts phases after this one.
    """
    if isinstance(lasts, int):
        return now + lasts
    at_night = now % 2
    ends = {
        "game": None,
        "phase": now,
        "day": now + at_night,
        "night": now + 1 - at_night,
        "next day": now + 2 - at_night,
        "next night": now + 1 + at_night,
    }
    if lasts not in ends:
        raise InputError(say("casts.lasts", known=[*ends]))
    return ends[lasts]


def add(run: Round, seat: Seat, like: Holding, depth: int = 0) -> Holding:
    """Give the seat a new holding modelled on `like`, with all that its role includes."""
    if depth > _DEEPEST_INCLUDE:
        raise InputError(say("casts.includes_itself", name=like.name))
    run.table.serial += 1
    holding = like.copy()
    holding.id, holding.since = run.table.serial, run.table.tick
    seat.holdings.append(holding)
    run.listen(run.role(holding))
    for name in run.library.included(holding.name):
        part = Holding(0, name, like.origin, holding.id, like.bond, like.giver, 0, like.until)
        add(run, seat, part, depth + 1)
    return holding


def gain(run: Round, seat: Seat, like: Holding) -> Holding:
    """As `add`, during play: bonds are drawn, and its `gained` triggers run."""
    holding = add(run, seat, like)
    greet(run, seat, family(seat, holding))
    return holding


def greet(run: Round, seat: Seat, new: Sequence[Holding]) -> None:
    for holding in new:
        bind(run, seat, holding)
    fire(run, Happening("gained", seat, only=new))


def bind(run: Round, seat: Seat, holding: Holding) -> None:
    selector = run.role(holding).bond
    if selector and holding.bond is None and (bond := run.scene(seat, holding).one(selector)):
        for part in family(seat, holding):
            part.bond = part.bond or bond.id


def family(seat: Seat, holding: Holding) -> list[Holding]:
    """A holding and all that it includes."""
    found, ids = [holding], {holding.id}
    for other in seat.holdings:
        if other.parent in ids:
            found.append(other)
            ids.add(other.id)
    return found


def lose(seat: Seat, holdings: Iterable[Holding]) -> None:
    gone = {part.id for holding in holdings for part in family(seat, holding)}
    seat.holdings = [holding for holding in seat.holdings if holding.id not in gone]


def own_roles(run: Round, seat: Seat) -> list[Holding]:
    """What makes up the seat's role: no items, statuses or included parts."""
    return [
        holding
        for holding in seat.holdings
        if holding.origin == "own" and holding.parent is None and run.role(holding).kind == "role"
    ]


def is_lost(run: Round, seat: Seat, holding: Holding) -> bool:
    """Whether it was used up before this phase, by a player who then loses it."""
    if not run.trait(seat, "loses_spent"):
        return False
    parts = family(seat, holding)
    working = [p for p in parts if run.role(p).abilities or run.role(p).charges is not None]
    is_fresh = any(run.table.tick in ticks for part in parts for ticks in part.used.values())
    return bool(working) and not is_fresh and all(_is_spent(run, part) for part in working)


def items(run: Round, seat: Seat) -> list[Holding]:
    return [h for h in seat.holdings if h.parent is None and run.role(h).kind == "item"]


def join(run: Round, seat: Seat, faction: str) -> None:
    """Move a seat into a faction, with the roles that go with membership."""
    lose(seat, [holding for holding in seat.holdings if holding.origin == "faction"])
    seat.faction, seat.joined, seat.bond = faction, run.table.tick, None
    for name in run.faction(seat).grants:
        add(run, seat, Holding(0, name, "faction"))


def expire(run: Round) -> None:
    """Drop what ends with this phase, and items that are used up."""
    for seat in run.seats:
        wear_out(run, seat)
        for holding in seat.holdings:
            has_ended = holding.until is not None and holding.until <= run.table.tick
            if has_ended or (holding.used and _is_used_up(run, holding)):
                lose(seat, [holding])


def _is_used_up(run: Round, holding: Holding) -> bool:
    return run.role(holding).kind != "role" and _is_spent(run, holding)


def _is_spent(run: Round, holding: Holding) -> bool:
    role = run.role(holding)
    if role.charges is not None:
        return holding.uses() >= role.charges
    return bool(role.abilities) and all(
        ability.shots is not None and holding.uses(ability.name) >= ability.shots
        for ability in role.abilities
    )
