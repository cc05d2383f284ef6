"""Copying, stealing, swapping and handing down the roles that seats hold."""

import re
from collections.abc import Sequence

from modbot.game.effects.selectors import dead
from modbot.game.engine import holdings
from modbot.game.engine.round import Round
from modbot.game.engine.scene import Scene
from modbot.game.engine.table import Holding, Seat
from modbot.game.roles.vocabulary import RoleName, Template, Who, effect
from parsers import orders
from parsers.errors import InputError

RoleNames = list[str] | str
_LIMIT = re.compile(r"\b\w+[- ]?shot ", re.I)


def _movable(run: Round, seat: Seat) -> list[Holding]:
    """The seat's lasting roles, less the vanilla and those tagged `innate`."""
    return [
        holding
        for holding in holdings.own_roles(run, seat)
        if holding.until is None
        and not {"vanilla", "innate"} & set(run.role(holding).tags)
        and not holdings.is_lost(run, seat, holding)
    ]


def _is_limited(run: Round, holding: Holding) -> bool:
    parts = run.library.included(holding.name) or (holding.name,)
    tags = [run.library.role(name).tags for name in parts]
    return all("X-Shot" in own and "Full" not in own for own in tags)


def _hand(run: Round, held: Holding, owner: Seat, heir: Seat, *, once: bool = False) -> Holding:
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
    wanted = [held for held in _movable(run, seat) if not (once and _is_limited(run, held))]
    holdings.lose(scene.doer, [h for h in scene.doer.holdings if h.data.get("lent_by") == lender])
    for held in wanted:
        copy = _hand(run, held, seat, scene.doer, once=once)
        if borrowed:
            copy.data["lent_by"] = lender


@effect("give", "creative")
def pilfer(scene: Scene, seat: Seat) -> bool:
    """The user takes one of the player's roles, at random."""
    roles = _movable(scene.run, seat)
    if not roles or seat is scene.doer:
        return False
    held = scene.pick(roles, "role")
    _hand(scene.run, held, seat, scene.doer)
    holdings.lose(seat, [held])
    return True


@effect()
def forfeit(scene: Scene, seat: Seat, *, which: str = "all") -> bool:
    """The player loses `all` their roles, the `active` ones, or one by name; never this role."""
    run = scene.run
    lost = [held for held in _movable(run, seat) if held not in _root(scene)]
    if which == "active":
        parts = {held: holdings.family(seat, held) for held in lost}
        lost = [held for held in lost if any(run.role(part).abilities for part in parts[held])]
    elif which != "all":
        lost = [held for held in lost if held in run.held(seat, run.library.role(which).base)]
    holdings.lose(seat, lost)
    return bool(lost)


def _root(scene: Scene) -> list[Holding]:
    """The role at work, with any that includes it."""
    seat = scene.actor
    return [held for held in seat.holdings if scene.holding in holdings.family(seat, held)]


@effect()
def wither(scene: Scene, seat: Seat) -> None:
    """The player's roles are left with one use each; those that had a limit are lost."""
    run, before = scene.run, _movable(scene.run, seat)
    for held in before:
        if not _is_limited(run, held):
            _hand(run, held, seat, seat, once=True)
    holdings.lose(seat, before)


@effect("give", "creative")
def trade_bodies(scene: Scene, seat: Seat, *, mask: RoleName) -> bool:
    """The user and the player swap roles, all but this one.

    Each gains the status `mask`, keyed to the first owner of the body that they now wear.
    """
    run, user = scene.run, scene.doer
    if seat is user:
        return False
    moves = []
    for owner, heir in ((user, seat), (seat, user)):
        roles = [held for held in _movable(run, owner) if held not in _root(scene)]
        worn = run.held(owner, mask)
        moves.append((owner, heir, roles, worn, worn[-1].bond if worn else owner.id))
    for owner, heir, roles, worn, body in moves:
        for held in roles:
            _hand(run, held, owner, heir)
        holdings.lose(owner, [*roles, *worn])
        holdings.gain(run, heir, Holding(0, mask, bond=body))
    return True


@effect("give", "creative")
def delegate(scene: Scene, seat: Seat) -> bool:
    """Move a role from the dead to the player, for one use.

    The order's second target says whose, and its text which; what it leaves open is drawn.
    """
    run, text = scene.run, scene.action.text.removeprefix("'s").strip() if scene.action else ""
    roles = [
        (owner, held)
        for owner in scene.targets[1:2] or dead(scene, seat)
        for held in _movable(run, owner)
        if not text or orders.take_word(text, (run.role(held).base, run.role(held).shown))[0]
    ]
    if not roles:
        return False
    owner, held = scene.pick(roles, "role")
    _hand(run, held, owner, seat, once=True)
    holdings.lose(owner, [held])
    return True


@effect()
def bequeath(scene: Scene, seat: Seat, *, role: RoleName = "", of: Who = "self") -> bool:
    """The player takes over this role, or the roles that `of` holds by this name or tag."""
    run, owner = scene.run, scene.one(of) or scene.actor
    held = run.held(owner, role) if role else [h for h in owner.holdings if h is scene.holding]
    held = [h for h in held if not (holdings.is_lost(run, owner, h) or run.held(seat, h.name))]
    for holding in held:
        _hand(run, holding, owner, seat)
    return bool(held)


@effect()
def shed(scene: Scene, seat: Seat, *, modifier: str) -> bool:
    """This role loses a modifier, and counts as newly gained.

    `then` follows only for a role that no other includes.
    """
    if scene.holding is None:
        return False
    word = rf"\b{re.escape(modifier)}(?:\([^)]*\))? "
    scene.holding.name = re.sub(word, "", scene.holding.name, count=1)
    holdings.greet(scene.run, scene.actor, [scene.holding])
    return scene.holding.parent is None


def _listed(names: RoleNames) -> Sequence[str]:
    return [names] if isinstance(names, str) else names


@effect()
def stock_up(scene: Scene, seat: Seat, *, items: RoleNames, modifier: str = "") -> None:
    """Give the player one of each of these `items`, under any `modifier`, only to give on."""
    for name in _listed(items):
        role = scene.run.library.role(f"{modifier} {name}".strip())
        holdings.gain(scene.run, seat, Holding(0, role.name, "stock"))


@effect("give", "creative")
def scavenge(scene: Scene, seat: Seat, *, items: RoleNames, modifier: str = "") -> None:
    """Give the player one of these `items` at random, under any `modifier`."""
    role = scene.run.library.role(f"{modifier} {scene.pick(_listed(items), 'item')}".strip())
    holdings.gain(scene.run, seat, Holding(0, role.name))


@effect()
def vet(scene: Scene, seat: Seat, *, roles: RoleNames) -> None:
    """In a `gained` trigger: refuse the deal unless each of these `roles` exists."""
    for name in _listed(roles):
        scene.run.library.role(name)


@effect()
def reject(scene: Scene, seat: Seat, *, text: Template) -> None:
    """In a `dealt` trigger: refuse the deal for this reason, unless its cast is taken as given."""
    if not scene.run.table.data.get("as_given"):
        raise InputError(scene.say(text))
