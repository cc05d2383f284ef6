"""The Investigator's clues, and roles that only one living player may hold."""

from modbot.game.effects.investigating import base_role
from modbot.game.engine.holdings import own_roles
from modbot.game.engine.scene import Scene
from modbot.game.engine.table import Seat
from modbot.game.roles.vocabulary import check, reading

TRAITS = {"passes_for": "The role whose `clue` the holder gives, in place of their own."}


@reading()
def clue(scene: Scene, seat: Seat) -> list[str]:
    """The first list in the setup's option `clues` that holds the seat's role; else just that."""
    role = scene.run.trait(seat, "passes_for") or base_role(scene, seat)
    groups = scene.run.setup.options.get("clues", ())
    return list(next((group for group in groups if role in group), [role]))


@check()
def duplicated(scene: Scene, seat: Seat, _: str) -> bool:
    """Another living player holds one of the seat's own roles."""
    run = scene.run
    names = {run.role(holding).base for holding in own_roles(run, seat)}
    return any(run.held(other, name) for other in run.living if other is not seat for name in names)
