"""Roles that are keyed to one another."""

from collections.abc import Sequence

from modbot.game.engine.round import Round
from modbot.game.engine.scene import Scene
from modbot.game.engine.table import Holding, Seat
from modbot.game.roles.vocabulary import RoleName, Who, check, effect, source


def _keyed(one: Seat, own: Holding, other: Seat, theirs: Holding) -> bool:
    return own.bond == other.id or theirs.bond == one.id or own.bond is theirs.bond is None


@check(takes="role")
def paired(scene: Scene, seat: Seat, name: str) -> bool:
    """Holds a role of this name that goes with this one: either names the other, or neither any."""
    own = scene.holding
    held = scene.run.held(seat, name) if seat is not scene.actor else []
    return own is not None and any(_keyed(scene.actor, own, seat, theirs) for theirs in held)


def _circle(run: Round, seat: Seat, name: str) -> list[tuple[Seat, Holding]]:
    """The holdings of this name that are keyed to the seat's, at any remove; oldest first."""
    every = [(other, holding) for other in run.seats for holding in run.held(other, name)]
    found = [pair for pair in every if pair[0] is seat]
    for member in found:
        found += [p for p in every if p not in found and (p[0] is member[0] or _keyed(*member, *p))]
    return sorted(found, key=lambda pair: pair[1].id)


@effect()
def convene(scene: Scene, seat: Seat, *, role: RoleName) -> None:
    """Give all that are keyed to the player's `role`, at any remove, one giver and so one chat."""
    circle = _circle(scene.run, seat, role)
    for _, holding in circle:
        holding.giver = circle[0][0].id


@source()
def fellows(scene: Scene, seat: Seat) -> Sequence[Seat]:
    """The other living players whose chat through this role is the holder's."""
    run, own = scene.run, scene.holding
    if own is None:
        return ()
    key = (own.giver, run.role(own).chats)
    return [
        other
        for other in run.living
        if other is not seat and any((h.giver, run.role(h).chats) == key for h in other.holdings)
    ]


@check()
def kindred(scene: Scene, seat: Seat, _: str) -> bool:
    """Has the holder's alignment in its plain form: a Jester, to a Co-Jester."""
    faction = scene.run.faction(seat)
    return faction.name == scene.run.faction(scene.actor).base


@effect()
def set_mark(scene: Scene, seat: Seat, *, to: Who) -> bool:
    """Key the player's goal `to` somebody, unless it is keyed already."""
    mark = scene.one(to)
    if seat.bond is not None or mark is None:
        return False
    seat.bond = mark.id
    return True
