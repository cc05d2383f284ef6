"""Copying, stealing, losing and handing down the roles that seats hold."""

import re
from collections.abc import Sequence

from modbot.game.engine import holdings
from modbot.game.engine.round import Round
from modbot.game.engine.scene import Scene
from modbot.game.engine.table import Holding, Seat
from modbot.game.roles.tags import Tag
from modbot.game.roles.vocabulary import RoleName, Who, effect

RoleNames = list[str] | str
_LIMIT = re.compile(r"\b\w+[- ]?shot ", re.I)


def movable(run: Round, seat: Seat) -> list[Holding]:
    """The seat's lasting roles, less the vanilla and those tagged `innate`."""
    return [
        holding
        for holding in holdings.own_roles(run, seat)
        if holding.until is None
        and not {Tag.VANILLA, Tag.INNATE} & set(run.role(holding).tags)
        and not holdings.is_lost(run, seat, holding)
    ]


def is_limited(run: Round, holding: Holding) -> bool:
    parts = run.library.included(holding.name) or (holding.name,)
    tags = [run.library.role(name).tags for name in parts]
    return all("X-Shot" in own and "Full" not in own for own in tags)


def hand_copy(run: Round, held: Holding, owner: Seat, heir: Seat, *, once: bool = False) -> Holding:
    """Give the heir a copy: as used as the original, or else fresh and good for one use."""
    name = f"1-Shot {_LIMIT.sub('', held.name)}" if once else held.name
    bond = owner.id if held.bond == heir.id and owner is not heir else held.bond
    copy = holdings.add(run, heir, Holding(0, name, bond=bond, data=held.data))
    copy.data.pop("lent_by", None)
    parts = holdings.family(heir, copy)
    for old, new in () if once else zip(holdings.family(owner, held), parts, strict=False):
        new.used = dict(old.used)
    holdings.greet(run, heir, parts)
    return copy


@effect("give", "creative")
def mimic(scene: Scene, seat: Seat, *, once: bool = False, borrowed: bool = False) -> None:
    """The user gains the player's roles.

    `once`: each for one use, leaving out those with a limit. `borrowed`: until the next use.
    """
    run, lender = scene.run, scene.holding.id if scene.holding else 0
    if seat is scene.doer:
        return
    wanted = [held for held in movable(run, seat) if not (once and is_limited(run, held))]
    holdings.lose(scene.doer, [h for h in scene.doer.holdings if h.data.get("lent_by") == lender])
    for held in wanted:
        copy = hand_copy(run, held, seat, scene.doer, once=once)
        if borrowed:
            copy.data["lent_by"] = lender


@effect("give", "creative")
def pilfer(scene: Scene, seat: Seat) -> bool:
    """The user takes one of the player's roles, at random."""
    roles = movable(scene.run, seat)
    if not roles or seat is scene.doer:
        return False
    held = scene.pick(roles, "role")
    hand_copy(scene.run, held, seat, scene.doer)
    holdings.lose(seat, [held])
    return True


@effect()
def forfeit(scene: Scene, seat: Seat, *, which: str = "all") -> bool:
    """The player loses `all` their roles, the `active` ones, or one by name; never this role."""
    run = scene.run
    lost = [held for held in movable(run, seat) if held not in at_work(scene)]
    if which == "active":
        parts = {held: holdings.family(seat, held) for held in lost}
        lost = [held for held in lost if any(run.role(part).abilities for part in parts[held])]
    elif which != "all":
        lost = [held for held in lost if held in run.held(seat, run.library.role(which).base)]
    holdings.lose(seat, lost)
    return bool(lost)


def at_work(scene: Scene) -> list[Holding]:
    """The role at work, with any that includes it."""
    seat = scene.actor
    return [held for held in seat.holdings if scene.holding in holdings.family(seat, held)]


@effect()
def bequeath(scene: Scene, seat: Seat, *, role: RoleName = "", of: Who = "self") -> bool:
    """The player takes over this role, or the roles that `of` holds by this name or tag."""
    run, owner = scene.run, scene.one(of) or scene.actor
    held = run.held(owner, role) if role else [h for h in owner.holdings if h is scene.holding]
    held = [h for h in held if not (holdings.is_lost(run, owner, h) or run.held(seat, h.name))]
    for holding in held:
        hand_copy(run, holding, owner, seat)
    return bool(held)


def role_names(names: RoleNames) -> Sequence[str]:
    return [names] if isinstance(names, str) else names


@effect()
def stock_up(scene: Scene, seat: Seat, *, items: RoleNames, modifier: str = "") -> None:
    """Give the player one of each of these `items`, under any `modifier`, only to give on."""
    for name in role_names(items):
        role = scene.run.library.role(f"{modifier} {name}".strip())
        holdings.gain(scene.run, seat, Holding(0, role.name, "stock"))


@effect("give", "creative")
def scavenge(scene: Scene, seat: Seat, *, items: RoleNames, modifier: str = "") -> None:
    """Give the player one of these `items` at random, under any `modifier`."""
    role = scene.run.library.role(f"{modifier} {scene.pick(role_names(items), 'item')}".strip())
    holdings.gain(scene.run, seat, Holding(0, role.name))
