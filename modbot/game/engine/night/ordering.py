"""Which actions go next: tiers with simultaneous waves, natural resolution, or a fixed list."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain

from modbot.game.engine.night.actions import plan
from modbot.game.engine.round import Round
from modbot.game.engine.scene import Action
from modbot.game.engine.table import Seat
from modbot.game.engine.triggers import stage_of
from modbot.game.roles.schema import Effect, NightRules

_MEDDLING = ("copy", "hide", "bus", "block", "jail", "redirect")
_NATURAL = ("protect", "frame", "other", "kill", "recruit", "inspect", "give", "last")
STAGES = _MEDDLING + _NATURAL
_STEPS = {
    "natural": (_MEDDLING, *((stage,) for stage in _NATURAL)),
    "tiers": (
        (*_MEDDLING, "recruit", "protect", "frame"),
        ("inspect",),
        ("other", "kill", "give"),
        ("last",),
    ),
}

SwayingPart = tuple[str, Effect]
"""An effect, after the way in which it can change other actions."""
Reach = dict[Action, set[Seat]]
"""The seats on which each action may land."""
Waits = dict[Action, set[Action]]
"""For each action, those that can change it."""


def steps(rules: NightRules) -> Sequence[Sequence[str]]:
    return rules.steps or _STEPS[rules.order]


@cache
def timetable(rules: NightRules) -> tuple[Mapping[str, int], Sequence[Sequence[int]]]:
    """Each stage's place in the night, and the places that make up each step."""
    places = {name: place for place, name in enumerate(chain(*steps(rules)))}
    return places, [[places[name] for name in step] for step in steps(rules) if step]


def stage(run: Round, action: Action) -> int:
    """The place of the action's first stage."""
    places, ability = run.agenda.stages, action.ability
    if ability.stage:
        return places[ability.stage]
    named = [stage_of(run, effect) for effect in ability.effects]
    return min((places[name] for name in named if name), default=places["other"])


def nested(effects: Sequence[Effect]) -> Iterator[Effect]:
    for effect in effects:
        yield effect
        if effect.then or effect.otherwise or effect.options:
            for branch in (effect.then, effect.otherwise, *effect.options.values()):
                yield from nested(branch)


def sways(run: Round, action: Action) -> list[SwayingPart]:
    """The ways in which an action can change others."""
    terms = run.library.words.effects
    return [
        (sway, effect)
        for effect in nested(action.ability.effects)
        if (sway := effect.sways or terms[effect.do].sways)
    ]


def _is_second_target(run: Round, one: Action, seat: Seat) -> bool:
    """Whether `one` only names the seat as where to send something, and leaves it alone."""
    if one.ability.visits > 1 or seat not in one.targets[1:]:
        return False
    return all(aim[0] is not seat for aim in plan(run, one).aims if aim)


def _changes(run: Round, one: Action, other: Action, part: SwayingPart, reach: Reach) -> bool:
    sway, effect = part
    seats = {one.actor} if effect.on == "self" else reach[one]
    if sway == "aims":
        return not seats.isdisjoint(reach[other])
    if sway in ("acts", "orders"):
        return other.actor in seats and not _is_second_target(run, one, other.actor)
    return True


def _can_redirect(run: Round, effect: Effect) -> bool:
    return effect.do != "block" and stage_of(run, effect) != "hide"


def _links(run: Round, actions: Sequence[Action]) -> list[tuple[Action, Action, SwayingPart]]:
    """Each action that can change others, with each other action and each way in which it might."""
    return [
        (one, other, part)
        for one in actions
        for part in sways(run, one)
        for other in actions
        if other is not one
    ]


def _direct_waits(run: Round, actions: Sequence[Action]) -> Waits:
    reach = {action: {seat for aim in plan(run, action).aims for seat in aim} for action in actions}
    links = _links(run, actions)
    if run.setup.night.order != "tiers":
        # An action that may yet be redirected may reach whomever the redirection names.
        redirections = [
            (one, other)
            for one, other, part in links
            if _can_redirect(run, part[1]) and _changes(run, one, other, part, reach)
        ]
        for one, other in redirections:
            reach[other].update(one.targets)
    waits: Waits = {action: set() for action in actions}
    for one, other, part in links:
        if _changes(run, one, other, part, reach):
            waits[other].add(one)
    return waits


def _all_waits(run: Round, actions: Sequence[Action]) -> Waits:
    """Directly or through others, so an action in a loop waits for itself."""
    waits = _direct_waits(run, actions)
    for middle in actions:
        for action in actions:
            if middle in waits[action]:
                waits[action] |= waits[middle]
    return waits


def _unhindered(waits: Waits) -> tuple[list[Action], list[Action]]:
    """The actions that wait for none; and with them, those that wait only within their own loop."""
    free = [action for action, others in waits.items() if not others]
    ready = [a for a, others in waits.items() if all(a in waits[other] for other in others)]
    return free, ready


def _wave_in_tiers(run: Round, actions: Sequence[Action]) -> Sequence[Action]:
    if self_targeted := [a for a in actions if not a.targets or a.actor in a.targets]:
        return self_targeted
    free, ready = _unhindered(_all_waits(run, actions))
    # These can add or change an order, and so what everything else waits for.
    reordering = [action for action in free if "orders" in dict(sways(run, action))]
    return reordering or ready


def _natural_wave(run: Round, actions: Sequence[Action]) -> Sequence[Action]:
    free, ready = _unhindered(_all_waits(run, actions))
    if free:
        return free
    earliest = min(stage(run, action) for action in ready)
    return [action for action in ready if stage(run, action) == earliest]


def next_wave(run: Round, actions: Sequence[Action]) -> Sequence[Action]:
    """The actions that resolve next, at once. Never empty, so every night ends."""
    actions = [action for action in actions if not action.ability.late] or actions
    if len(actions) == 1:
        return actions
    return (_wave_in_tiers if run.setup.night.order == "tiers" else _natural_wave)(run, actions)
