"""Abilities that recharge, and games that can go no further."""

from modbot.game.engine.scene import Scene
from modbot.game.engine.table import Seat
from modbot.game.roles.vocabulary import check, effect


@check(takes="number")
def recharged(scene: Scene, seat: Seat, nights: str) -> bool:
    """This ability has a use left: one to start with, and one more after every so many nights."""
    if scene.action is None:
        return False
    earned = 1 + max(scene.run.table.number - 1, 0) // int(nights)
    return scene.action.holding.uses(scene.action.ability.name) < earned


@check()
def ended(scene: Scene, seat: Seat, _: str) -> bool:
    """The game is over, by a win or a draw."""
    return scene.run.table.over


@check()
def stalled(scene: Scene, seat: Seat, _: str) -> bool:
    """Nobody has died for so long that the game is about to be drawn."""
    table = scene.run.table
    return table.closed and 0 < 2 * scene.run.setup.quiet_cycles <= table.tick - table.last_death


@effect()
def end_game(scene: Scene, seat: Seat) -> None:
    """End the game. It is a draw, unless a faction has won in the same step."""
    scene.run.table.over = True
