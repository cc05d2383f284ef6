"""Effects that change the cycle: another lynch, and a choice before the game."""

from modbot.game.engine import pregame
from modbot.game.engine.scene import Scene
from modbot.game.engine.table import Seat
from modbot.game.engine.triggers import perform
from modbot.game.roles.vocabulary import effect
from wording import say

EVENTS = pregame.EVENTS


@effect()
def extra_lynch(scene: Scene, seat: Seat) -> None:
    """The day holds one more vote: this day, or after its last lynch the next."""
    scene.run.table.more_votes += 1


@effect()
def pick(scene: Scene, seat: Seat, *, least: int = 1, most: int = 0) -> bool:
    """In a `pregame` trigger: run the `options` that the faction picked, `least` to `most` of them.

    If it picked nothing, `least` are drawn. `then` follows once for the whole faction.
    """
    run, team = scene.run, pregame.team_of(scene.run, seat)
    if run.counts["picked", team] or scene.effect is None:
        return False
    run.counts["picked", team] = 1
    options, own = scene.effect.options, pregame.picked(run, seat)
    chosen = run.chance.shuffled(list(options), "pick", team)[:least] if own is None else own
    run.log.append(
        say("pregame.log", faction=run.faction(seat).name, options=chosen, drawn=own is None)
    )
    for option in chosen:
        perform(scene, options[option])
    for member in run.living:
        if own is None and run.allied(seat, member) and pregame.menu_of(run, member):
            run.tell(member, say("pregame.drawn", options=chosen))
    return True
