"""Which actions go next: tiers with simultaneous waves, natural resolution, or a fixed list."""

from collections.abc import Iterator, Sequence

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


def steps(rules: NightRules) -> Sequence[Sequence[str]]:
    return rules.steps or _STEPS[rules.order]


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
        for branch in (effect.then, effect.otherwise, *effect.options.values()):
            yield from nested(branch)


def sways(run: Round, action: Action) -> list[tuple[str, Effect]]:
    """The ways in which an action can change others."""
    terms = run.library.words.effects
    return [
        (sway, effect)
        for effect in nested(action.ability.effects)
        if (sway := effect.sways or terms[effect.do].sways)
    ]


def _can_change(
    run: Round, one: Action, other: Action, reach: dict[Action, set[Seat]], turning: bool = False
) -> bool:
    for sway, effect in sways(run, one):
        if turning and (effect.do == "block" or stage_of(run, effect) == "hide"):
            continue
        seats = {one.actor} if effect.on == "self" else reach[one]
        if sway == "all" or (not seats.isdisjoint(reach[other]) if sway == "aims" else False):
            return True
        if sway in ("acts", "orders") and other.actor in seats:
            primary = {aim[0] for aim in plan(run, one).aims if aim}
            secondary = other.actor in one.targets[1:] and other.actor not in primary
            if not secondary or one.ability.visits > 1:
                return True
    return False


def _waits_for(run: Round, actions: Sequence[Action]) -> dict[Action, set[Action]]:
    """For each action, all that can change it, directly or through others."""
    reach = {a: {seat for aim in plan(run, a).aims for seat in aim} for a in actions}
    pairs = [(a, b) for a in actions if sways(run, a) for b in actions if a is not b]
    if run.setup.night.order != "tiers":
        # An action that may yet be redirected may reach whomever the redirection names.
        for one, other in [(a, b) for a, b in pairs if _can_change(run, a, b, reach, True)]:
            reach[other] = reach[other] | set(one.targets)
    above: dict[Action, set[Action]] = {action: set() for action in actions}
    for one, other in pairs:
        if _can_change(run, one, other, reach):
            above[other].add(one)
    for middle in actions:
        for action in actions:
            if middle in above[action]:
                above[action] |= above[middle]
    return above


def next_wave(run: Round, actions: Sequence[Action]) -> Sequence[Action]:
    """The actions that resolve next, at once. Never empty, so every night ends."""
    actions = [action for action in actions if not action.ability.late] or actions
    tiers = run.setup.night.order == "tiers"
    if tiers and (own := [a for a in actions if not a.targets or a.actor in a.targets]):
        return own
    if len(actions) == 1:
        return actions
    above = _waits_for(run, actions)
    ready = [a for a in actions if all(a in above[other] for other in above[a])]
    if tiers:
        # These can add or change an order, and so what everything else waits for.
        asking = [a for a in ready if not above[a] and "orders" in dict(sways(run, a))]
        return asking or ready
    if free := [action for action in ready if not above[action]]:
        return free
    first = min(stage(run, action) for action in ready)
    return [action for action in ready if stage(run, action) == first]
