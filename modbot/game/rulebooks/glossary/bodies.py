"""Roles that wither, change bodies or come from the dead, and deals that cannot stand."""

import re

from modbot.game.effects.copying import (
    RoleNames,
    at_work,
    hand_copy,
    is_limited,
    movable,
    role_names,
)
from modbot.game.effects.selectors import dead
from modbot.game.engine import holdings
from modbot.game.engine.scene import Scene
from modbot.game.engine.table import Holding, Seat
from modbot.game.roles.vocabulary import RoleName, Template, effect
from parsers import orders
from parsers.errors import InputError


@effect()
def wither(scene: Scene, seat: Seat) -> None:
    """The player's roles are left with one use each; those that had a limit are lost."""
    run, before = scene.run, movable(scene.run, seat)
    for held in before:
        if not is_limited(run, held):
            hand_copy(run, held, seat, seat, once=True)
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
        roles = [held for held in movable(run, owner) if held not in at_work(scene)]
        worn = run.held(owner, mask)
        moves.append((owner, heir, roles, worn, worn[-1].bond if worn else owner.id))
    for owner, heir, roles, worn, body in moves:
        for held in roles:
            hand_copy(run, held, owner, heir)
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
        for held in movable(run, owner)
        if not text or orders.take_word(text, (run.role(held).base, run.role(held).shown))[0]
    ]
    if not roles:
        return False
    owner, held = scene.pick(roles, "role")
    hand_copy(run, held, owner, seat, once=True)
    holdings.lose(owner, [held])
    return True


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


@effect()
def vet(scene: Scene, seat: Seat, *, roles: RoleNames) -> None:
    """In a `gained` trigger: refuse the deal unless each of these `roles` exists."""
    for name in role_names(roles):
        scene.run.library.role(name)


@effect()
def reject(scene: Scene, seat: Seat, *, text: Template) -> None:
    """In a `dealt` trigger: refuse the deal for this reason, unless its cast is taken as given."""
    if not scene.run.table.data.get("as_given"):
        raise InputError(scene.say(text))
