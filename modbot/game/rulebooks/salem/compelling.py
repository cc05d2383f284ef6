"""A Witch's, a Godfather's and a Jester's power over orders."""

from modbot.game.effects.redirecting import steer
from modbot.game.engine.night.actions import declare
from modbot.game.engine.orders import intake, legality
from modbot.game.engine.orders.legality import Power
from modbot.game.engine.round import Round
from modbot.game.engine.scene import Action, Scene
from modbot.game.engine.table import Order, Seat
from modbot.game.roles.schema import Ability
from modbot.game.roles.tags import Tag
from modbot.game.roles.vocabulary import Who, effect


@effect()
def order_ahead(scene: Scene, seat: Seat) -> bool:
    """This role's ability is ordered on the player, as if its holder had sent that order."""
    run = scene.run
    for power in legality.powers(run, scene.actor):
        if power.holding is scene.holding and not legality.forbidden(run, power, [seat]):
            order = Order(power.seat.id, power.holding.id, power.ability.name, (seat.id,))
            intake.place(run, power, order)
            return True
    return False


def _performer(run: Round, power: Power) -> Seat:
    selector = power.ability.performer
    return (power.scene(run).one(selector) if selector else None) or power.seat


def _commands(run: Round, seat: Seat, ability: Ability, performer: Seat) -> bool:
    """A faction's action is that of whoever performs it, and of whoever has the last word on it."""
    last_word = ability.shared and run.allied(seat, performer) and run.trait(seat, "authority")
    return performer is seat or bool(last_word)


def _ready(run: Round, seat: Seat) -> list[Power]:
    """The night abilities that are the seat's to use."""
    return [
        power
        for power in legality.powers(run, seat)
        if power.ability.timing == "night"
        and not legality.unusable(run, power)
        and _commands(run, seat, power.ability, _performer(run, power))
    ]


def _aimed(run: Round, power: Power, aim: Seat) -> Action | None:
    """The power used on one player, if its card allows that."""
    if len(power.ability.targets) != 1 or legality.forbidden(run, power, [aim]):
        return None
    last = len(run.table.orders)
    return Action(_performer(run, power), power.holding, power.ability, (aim,), place=last)


def _first_use(run: Round, seat: Seat, aims: list[Seat]) -> Action | None:
    uses = (_aimed(run, power, aim) for power in _ready(run, seat) for aim in aims)
    return next(filter(None, uses), None)


@effect("redirect", "manipulative", "all")
def compel(scene: Scene, seat: Seat, *, to: Who = "second") -> bool:
    """As `redirect`, but a player who gave no order is made to act too.

    It works only on a player who has a night action that they could take. One that takes
    no target is forced only on a player who is turned onto themselves.
    """
    run, goal = scene.run, scene.one(to)

    def theirs(action: Action) -> bool:
        return Tag.OWN_WILL not in action.ability.tags and _commands(
            run, seat, action.ability, action.actor
        )

    if goal is None:
        return False
    steer(scene, lambda action, place, _: goal if theirs(action) and not place else None)
    if any(map(theirs, (*run.agenda.pending, *run.agenda.done))):
        return True
    # Any lawful aim will do, since the action is turned onto the goal like an ordered one.
    if action := _first_use(run, seat, [goal, *run.seats]):
        action.targets = (goal,) if goal is seat else action.targets
        action.turned = True
        declare(run, action)
        return True
    aimless = [power for power in _ready(run, seat) if not power.ability.targets]
    for power in aimless if goal is seat else ():
        if not power.ability.choices and not legality.forbidden(run, power, []):
            declare(run, Action(seat, power.holding, power.ability, place=len(run.table.orders)))
            break
    return bool(aimless)


@effect("copy", sways="all")
def overrule(scene: Scene, seat: Seat, *, to: Who = "second") -> bool:
    """The player's own order is replaced by one on `to`, if their card allows that target."""
    run = scene.run
    action = _first_use(run, seat, list(scene.select(to)))
    if action is None:
        return False
    run.agenda.pending = [
        pending
        for pending in run.agenda.pending
        if (pending.actor, pending.ability.name) != (action.actor, action.ability.name)
    ]
    declare(run, action)
    return True
