"""Actions that their user did not order, or that go otherwise than ordered."""

from collections.abc import Sequence
from dataclasses import replace

from modbot.game.engine.night.actions import carry_out, declare
from modbot.game.engine.orders import legality
from modbot.game.engine.orders.legality import Power
from modbot.game.engine.scene import Action, Scene
from modbot.game.engine.table import Seat
from modbot.game.engine.triggers import perform, piercing
from modbot.game.roles.vocabulary import RoleName, Whether, Who, effect
from wording import say


@effect()
def act(scene: Scene, seat: Seat, *, role: RoleName, at: Who) -> bool:
    """At `resolving`: the player uses this role's ability `at` someone, as the first order sent."""
    aim, abilities = scene.one(at), scene.run.library.role(role).abilities
    if not (aim and abilities and scene.holding and seat.alive):
        return False
    declare(scene.run, Action(seat, scene.holding, abilities[0], (aim,), place=-1, paid=True))
    return True


def aim_at_random(scene: Scene, action: Action, kept: Sequence[Seat]) -> bool:
    """Keep those of the targets that are legal, and draw the rest and any choice."""
    power, ability = Power(action.actor, action.holding, action.ability), action.ability
    targets: list[Seat] = []
    for place, wanted in enumerate(ability.targets):
        legal = legality.candidates(power.scene(scene.run), wanted)
        pool = [seat for seat in legal if not (ability.distinct and seat in targets)]
        if not pool:
            return False
        stays = kept[place:] and kept[place] in pool
        targets.append(kept[place] if stays else scene.pick(pool, "target"))
    action.targets = tuple(targets)
    words = legality.choices(scene.run, power)
    if words and action.choice not in words:
        action.choice = scene.pick(words, "choice")
    return True


@effect()
def improvise(scene: Scene, seat: Seat) -> bool:
    """Use an ability of this role at random, if this phase and the card allow one."""
    run, by_day = scene.run, scene.run.table.phase == "day"
    for power in legality.powers(run, seat):
        if power.holding is not scene.holding or (power.ability.phase != "night") != by_day:
            continue
        action = Action(seat, power.holding, power.ability, place=len(run.table.orders))
        if power.ability.text or not aim_at_random(scene, action, ()):
            continue
        if not legality.forbidden(run, power, action.targets, action.choice):
            (carry_out if by_day else declare)(run, action)
            return True
    return False


@effect()
def hinder(scene: Scene, seat: Seat, *, fails: Whether = "alive", kind: str = "") -> None:
    """The player's unresolved actions, or those of one `kind`, fail if `fails` holds by then."""
    for action in {*scene.run.agenda.pending, *filter(None, [scene.about])}:
        ability = action.ability
        if action.actor is seat and kind in ("", ability.nature, ability.name, *ability.tags):
            action.ability = replace(ability, fails=(*ability.fails, fails))


@effect()
def gamble(scene: Scene, seat: Seat) -> None:
    """Run one of the `options`, drawn evenly."""
    if scene.effect and scene.effect.options:
        drawn = scene.pick(sorted(scene.effect.options), "option")
        scene.run.log.append(
            say("log.comes_up", user=scene.doer, ability=scene.label, option=drawn)
        )
        perform(scene, scene.effect.options[drawn])


@effect()
def share(scene: Scene, seat: Seat) -> None:
    """In a trigger: the effect that set it off lands on this player too.

    Only an attack meets their defences. Investigations, gifts and swaps are not shared.
    """
    cause = scene.happening.cause if scene.happening else None
    if cause is None or cause.effect is None or cause.doer is seat:
        return
    term = scene.run.library.words.effects[cause.effect.do]
    if term.reports or term.stage in ("give", "bus"):
        return
    inner = cause.copy()
    inner.it, inner.chain = seat, scene.chain
    inner.effect = replace(cause.effect, pierces=(*cause.effect.pierces, *piercing(scene)))
    if term.call(inner, seat, **cause.effect.params) is not False:
        words = scene.run.library.words.effects
        perform(inner, [e for e in cause.effect.then if not (e.nature or words[e.do].nature)])
