"""Abilities that recharge or need a quiet day, and games that can go no further."""

from modbot.game.effects.conditions import died
from modbot.game.engine.scene import Scene
from modbot.game.engine.table import Seat
from modbot.game.roles.vocabulary import (
    check,
)


@check(takes="number")
def recharged(scene: Scene, seat: Seat, nights: str) -> bool:
    """This ability has a use left: one to start with, and one more after every so many nights."""
    if scene.action is None:
        return False
    earned = 1 + max(scene.run.table.number - 1, 0) // int(nights)
    return scene.action.holding.uses(scene.action.ability.name) < earned


@check()
def stalled(scene: Scene, seat: Seat, _: str) -> bool:
    """Nobody has died for so long that the game is about to be drawn."""
    table = scene.run.table
    return table.closed and 0 < 2 * scene.run.setup.quiet_cycles <= table.tick - table.last_death


@check()
def lynched_today(scene: Scene, seat: Seat, _: str) -> bool:
    """Somebody was lynched this day, or on the day before this night."""
    return any(died(scene, s, "today") and died(scene, s, "lynch") for s in scene.run.seats)
