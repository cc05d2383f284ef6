"""Backups, instabilities and day uses: what alters an action before it resolves."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from modbot.game.effects.acting import aim_at_random
from modbot.game.engine.night import ordering
from modbot.game.engine.night.actions import declare, plan
from modbot.game.engine.orders import legality
from modbot.game.engine.round import Round
from modbot.game.engine.scene import Action, Scene
from modbot.game.engine.table import Seat
from modbot.game.roles.schema import Ability
from modbot.game.roles.tags import Tag
from modbot.game.roles.vocabulary import check, effect, source


def _tonight(run: Round) -> list[Action]:
    return [*run.agenda.done, *run.agenda.pending]


@source()
def aims(scene: Scene, seat: Seat) -> Sequence[Seat]:
    """The first target of each of the seat's orders tonight, before any redirection."""
    return [a.targets[0] for a in _tonight(scene.run) if a.actor is seat and a.targets]


@check(takes="role")
def converges(scene: Scene, seat: Seat, name: str) -> bool:
    """Has aimed a role of this name or tag tonight at the same player as the action under way."""
    run, aim = scene.run, scene.about.targets[:1] if scene.about else None
    return any(a.holding in run.held(seat, name) and a.targets[:1] == aim for a in _tonight(run))


@check(takes="word", among="action")
def spent(scene: Scene, seat: Seat, name: str) -> bool:
    """Has used an ability of this name in this phase, or a charge of a role of this name or tag."""
    uses = [holding.used.get(name, ()) for holding in seat.holdings]
    uses += [holding.used.get("", ()) for holding in scene.run.held(seat, name)]
    return any(scene.run.table.tick in ticks for ticks in uses)


@check()
def modified(scene: Scene, seat: Seat, _: str) -> bool:
    """This role has a modifier."""
    role = scene.run.role(scene.holding) if scene.holding else None
    return role is not None and role.name != role.base


@check(takes="word", among="action")
def covered(scene: Scene, seat: Seat, name: str) -> bool:
    """An ally makes good use tonight of an ability of this name or tag, or of the `same` one.

    Abilities tagged `backup` do not count.
    """
    run = scene.run
    name = scene.label if name == "same" else name
    return any(
        name in (action.ability.name, *action.ability.tags)
        and Tag.BACKUP not in action.ability.tags
        and action.actor is not seat
        and run.allied(action.actor, seat)
        and (_sets_out if action in run.agenda.pending else _may_succeed)(run, action)
        for action in _tonight(run)
    )


def _may_succeed(run: Round, action: Action) -> bool:
    """Whether an action that has set out has worked, or has effects that are still to land."""
    waiting = (scene.action for queued in run.agenda.queue.values() for scene, _ in queued)
    return not action.failed and (action.worked or action in waiting)


def _sets_out(run: Round, action: Action) -> bool:
    """Whether an action that is still to resolve is clear of blocks, made or on their way."""
    if plan(run, action).blocked_by:
        return False
    return not any(
        not (planned := plan(run, other)).blocked_by and (action.actor,) in planned.aims
        for other in run.agenda.pending
        if any(part.do == "block" for _, part in ordering.sways(run, other))
    )


@effect()
def hang_back(scene: Scene, seat: Seat) -> None:
    """In an `acting` trigger: the action waits for the rest of its step, if it can change none."""
    if scene.about and not ordering.sways(scene.run, scene.about):
        scene.about.ability = replace(scene.about.ability, late=True)


@effect()
def scramble(
    scene: Scene, seat: Seat, *, draws: Literal["target", "ability", "either", "unnamed"]
) -> None:
    """In an `acting` trigger: draw the action's `target`, its `ability` or `either` afresh.

    `unnamed` draws the target if the order names none, and otherwise the ability.
    """
    run, action = scene.run, scene.about
    if action is None:
        return
    drawn: str = draws
    if draws == "either":
        drawn = scene.pick(("target", "ability"), "which")
    elif draws == "unnamed":
        drawn = "ability" if action.targets else "target"
    if drawn == "ability":
        usable = [
            power.ability
            for power in legality.powers(run, action.actor)
            if power.holding is action.holding
            and power.ability.timing == action.ability.timing
            and not legality.unusable(run, power)
        ]
        action.ability = scene.pick(usable or [action.ability], "ability")
    if not aim_at_random(scene, action, action.targets if drawn == "ability" else ()):
        action.failed = True


def _needs_night(run: Round, ability: Ability) -> bool:
    words = run.library.words
    for part in ordering.nested(ability.effects):
        reading = words.readings.get(part.params.get("what", ""))
        meddles = (part.sways or words.effects[part.do].sways) not in ("", "orders")
        waits = words.effects[part.do].asks or part.stage == "last"
        if meddles or waits or (reading and Tag.ACTIVITY in reading.tags):
            return True
    return False


@effect()
def postpone(scene: Scene, seat: Seat) -> bool:
    """In an `acting` trigger: keep an action for `resume`, if it means nothing outside a night.

    Those are the ones that block, redirect, watch, ask a question, or wait for the last stage.
    """
    action = scene.about
    if action is None or not _needs_night(scene.run, action.ability):
        return False
    targets = [target.id for target in action.targets]
    action.holding.data["postponed"] = [action.ability.name, targets, action.choice, action.text]
    action.ability = replace(action.ability, effects=(), targets=(), fails=())
    action.targets = ()
    return True


@effect()
def resume(scene: Scene, seat: Seat) -> bool:
    """In a `resolving` trigger: declare the action that this role postponed."""
    run, holding = scene.run, scene.holding
    if holding is None or "postponed" not in holding.data:
        return False
    name, keys, choice, text = holding.data.pop("postponed")
    ability = next(ability for ability in run.role(holding).abilities if ability.name == name)
    targets = tuple(run.table.seats[key] for key in keys)
    declare(run, Action(seat, holding, ability, targets, choice, text, paid=True))
    return True
