"""One action's way from order to effect: redirected, blocked, resisted, or landed."""

import re
from itertools import islice, product
from operator import attrgetter
from typing import NamedTuple

from modbot.game.engine.orders import legality
from modbot.game.engine.orders.legality import Power
from modbot.game.engine.round import Round
from modbot.game.engine.scene import Action, Happening, Scene
from modbot.game.engine.table import Deed, Order, Seat
from modbot.game.engine.triggers import fire, no_result, perform, piercing, resist
from wording import Text, say

MOST_COPIES = 16
"""Simultaneous redirections copy an action; this bounds how far that can multiply."""
_ID = attrgetter("id")
_ABOUT_TARGETS = re.compile(r"\b(targets?|second)\b")

Aim = tuple[Seat, ...]


class Intent(NamedTuple):
    """What an action will do, fixed before the others of its wave take effect."""

    action: Action
    aims: list[Aim]
    turned_by: list[Seat]
    blocked_by: Text | None


def action_for(run: Round, order: Order, place: int) -> Action | None:
    """The action that an order comes to now, by its first target that is still legal."""
    power = legality.power_of(run, order)
    return action_of(run, power, order, place) if power else None


def action_of(run: Round, power: Power, order: Order, place: int) -> Action | None:
    """As `action_for`, where the order's power is known."""
    reason: Text | None = None
    for first in (order.targets[:1], *zip(order.fallbacks)):
        targets = tuple(map(run.table.seats.__getitem__, first + order.targets[1:]))
        if order.due is not None:
            reason = None if power.seat.alive else say("log.user_gone")
        else:
            reason = legality.forbidden(run, power, targets, order.choice, order.text)
        if reason is None:
            performer = power.ability.performer and power.scene(run).one(power.ability.performer)
            return Action(
                performer or power.seat,
                power.holding,
                power.ability,
                targets,
                order.choice,
                order.text,
                place,
                paid=order.due is not None,
            )
    words = legality.in_words(run, power, order)
    run.log.append(say("log.lapses", user=power.seat, order=words, reason=reason))
    return None


def plan(run: Round, action: Action) -> Intent:
    aims, turned_by = _redirected(run, action) if run.agenda.turns else ([action.targets], [])
    blocked_by = run.agenda.blocked.get(action.actor)
    if blocked_by and _is_unblockable(run, action):
        blocked_by = None
    return Intent(action, aims, turned_by, blocked_by)


def _redirected(run: Round, action: Action) -> tuple[list[Aim], list[Seat]]:
    """Where each copy of the action goes, and who turned it."""
    turned_by: list[Seat] = []
    places = []
    for place, target in enumerate(action.targets):
        seats = [target]
        for turns in run.agenda.turns.values():
            moved = []
            for seat in seats:
                hits = [(by, to) for by, turn in turns if (to := turn(action, place, seat))]
                turned_by += [by for by, _ in hits]
                moved += [to for _, to in hits] or [seat]
            seats = moved[:MOST_COPIES]
        places.append(seats)
    return list(islice(product(*places), MOST_COPIES)), list(dict.fromkeys(turned_by))


def _is_unblockable(run: Round, action: Action) -> bool:
    return not piercing(scene_of(run, action, action.targets)).isdisjoint(("all", "block"))


def declare(run: Round, action: Action) -> None:
    """Put an action on the agenda, once triggers have had the chance to alter it."""
    _announce(run, "acting", action)
    run.agenda.pending.append(action)


def _announce(run: Round, event: str, action: Action) -> None:
    if event in run.heard:
        fire(run, Happening(event, action.actor, cause=scene_of(run, action, action.targets)))


def carry_out(run: Round, action: Action) -> None:
    """Resolve a lone action at once."""
    declare(run, action)
    while run.agenda.pending:
        launch(run, plan(run, run.agenda.pending[0]))


def is_covered(run: Round, action: Action) -> bool:
    """Whether a backup would fail for the one reason that may yet cease to hold."""
    for reason in action.ability.fails:
        if reason.startswith("covered ") and scene_of(run, action, action.targets).holds((reason,)):
            return True
    return False


def scene_of(run: Round, action: Action, aim: Aim) -> Scene:
    return Scene(run, action.actor, action.holding, action, aim, it=aim[0] if aim else None)


def launch(run: Round, planned: Intent) -> None:
    action = planned.action
    if action not in run.agenda.pending:
        return
    run.agenda.pending.remove(action)
    run.agenda.done.append(action)
    failure = _failure(run, planned)
    run.log.append(_told(planned, failure))
    if not action.paid and (run.setup.night.spend_failed or not failure):
        action.holding.spend(run.table.tick, action.ability.name)
    if failure:
        action.failed = True
        _come_to_nothing(run, action)
    else:
        for aim in planned.aims:
            _land(run, action, aim)
        _announce(run, "acted", action)
    ids = [tuple(map(_ID, seats)) for seats in (action.targets, action.reached, action.visited)]
    deed = Deed(run.table.tick, action.actor.id, action.holding.id, action.ability.name, *ids)
    run.table.deeds += (deed,)


def _failure(run: Round, planned: Intent) -> Text | None:
    action, ability = planned.action, planned.action.ability
    if planned.blocked_by:
        return planned.blocked_by
    if action.failed:
        return say("log.called_off")
    if action.holding.disabled:
        return say("log.disabled")
    if not action.paid and action.holding.uses(ability.name) >= (ability.shots or float("inf")):
        return say("log.no_uses")
    if ability.fails and "all" not in ability.pierces:
        scene = scene_of(run, action, planned.aims[0])
        for condition in ability.fails:
            if scene.holds((condition,)):
                return say("log.fails", condition=condition)
    return None


def _told(planned: Intent, failure: Text | None) -> Text:
    action, aims = planned.action, planned.aims if planned.turned_by else ()
    return say(
        "log.uses",
        user=action.actor.name,
        ability=action.ability.name,
        nature=action.ability.nature,
        choice=action.choice,
        targets=action.targets,
        turned_by=planned.turned_by,
        aims=[say("results.names", names=aim) for aim in aims],
        failure=failure,
    )


def _come_to_nothing(run: Round, action: Action) -> None:
    effects = run.library.words.effects
    if any(effects[effect.do].reports for effect in action.ability.effects):
        no_result(scene_of(run, action, action.targets))


def _land(run: Round, action: Action, aim: Aim) -> None:
    ability = action.ability
    reached = []
    for place, target in enumerate(aim):
        landed = _reach(run, action, aim, place, target)
        if landed is None:
            _come_to_nothing(run, action)
            return
        reached.append(landed)
    action.reached += reached or [action.actor]
    scene = scene_of(run, action, tuple(reached))
    perform(scene, ability.effects, ability.stage or "other")
    for target in reached[: ability.visits] if "visited" in run.heard else ():
        if target is not action.actor:
            fire(run, Happening("visited", target, action.actor, _tags(action), scene))


def _tags(action: Action) -> frozenset[str]:
    return frozenset((action.ability.nature, action.ability.name, *action.ability.tags))


def _reach(run: Round, action: Action, aim: Aim, place: int, target: Seat) -> Seat | None:
    """Whom the action reaches in this place, if anyone."""
    ability = action.ability
    landed: Seat | None = target
    if "targeted" in run.heard and target is not action.actor and place < max(ability.visits, 1):
        landed = resist(scene_of(run, action, aim), "targeted", target, _tags(action))
    final = landed or target
    action.turned |= final is not action.targets[place]
    ends_at = (*aim[:place], final, *aim[place + 1 :])
    if (action.turned or action.paid) and not _may_reach(run, action, ends_at, place):
        run.log.append(say("log.bad_target", user=action.actor, ability=ability.name, target=final))
        return None
    if place < ability.visits and final is not action.actor:
        action.visited.append(final)
    return landed


def _may_reach(run: Round, action: Action, aim: Aim, place: int) -> bool:
    """A card's limits on its targets hold wherever the action is turned."""
    ability, scene = action.ability, scene_of(run, action, aim)
    wanted = ability.targets[place] if place < len(ability.targets) else "any"
    if wanted == "other" and run.setup.night.self_hits:
        wanted = "any"
    limits = (rule.when for rule in ability.requires if _ABOUT_TARGETS.search(rule.when))
    return aim[place] in legality.candidates(scene, wanted) and scene.holds(limits)
