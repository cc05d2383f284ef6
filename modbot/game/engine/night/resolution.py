"""Resolves the standing orders of a night, or of a dusk."""

from collections.abc import Sequence
from dataclasses import replace

from modbot.game.engine.night import ordering
from modbot.game.engine.night.actions import action_of, declare, is_covered, launch, plan
from modbot.game.engine.orders import legality
from modbot.game.engine.round import Agenda, Round
from modbot.game.engine.scene import Action, Happening
from modbot.game.engine.table import Order
from modbot.game.engine.triggers import apply, fire, fire_all
from wording import say

MOST_ACTIONS = 2_000


def resolve(run: Round, timing: str) -> None:
    stages, steps = ordering.timetable(run.setup.night)
    agenda = run.agenda = Agenda(stages, reached=-1)
    for action in _due(run, timing):
        declare(run, action)
    if timing == "night":
        fire_all(run, "resolving")
    _fire_expiring(run)
    for places in steps:
        if agenda.pending or agenda.reserve or not agenda.queue.keys().isdisjoint(places):
            _take_step(run, places)
        agenda.reached = places[-1]
    agenda.reached = len(stages)
    _launch_all(run)
    _stand_down(run)
    if timing == "night":
        fire_all(run, "resolved")


def _take_step(run: Round, places: Sequence[int]) -> None:
    agenda = run.agenda
    _meddle(run, places)
    for place in places:
        # Once no action can change another all set out, so later stages see every visit.
        if agenda.pending and not _swaying(run) and not _block_waits(run, places):
            _launch_all(run)
        agenda.reached = max(agenda.reached, place)
        if place in agenda.queue:
            _drain(run, place)
        if agenda.reserve and _call_up(run):
            _launch_all(run)


def _stand_down(run: Round) -> None:
    """The backups that were not needed fail like any other action."""
    agenda = run.agenda
    agenda.pending, agenda.reserve = agenda.reserve, []
    for action in agenda.pending[:]:
        launch(run, plan(run, action))


def _due(run: Round, timing: str) -> list[Action]:
    """Actions in seat order, so that the order in which they were sent does not matter."""
    table, actions = run.table, []
    kept: list[Order] = []
    for place, order in enumerate(table.orders):
        power = legality.power_of(run, order)
        if power is None:
            continue
        if power.ability.timing != timing or (order.due or 0) > table.tick:
            kept.append(order)
            continue
        kept += [order] if order.standing else []
        action = action_of(run, power, order, place)
        if action and power.ability.delay and order.due is None:
            due = table.tick + 2 * power.ability.delay
            targets = tuple(seat.id for seat in action.targets)
            kept.append(replace(order, targets=targets, fallbacks=(), standing=False, due=due))
            action.holding.spend(table.tick, action.ability.name)
            run.log.append(
                say("log.prepares", user=action.actor, ability=action.ability.name, number=due // 2)
            )
        elif action:
            actions.append(action)
    table.orders = tuple(kept)
    seating = {seat: place for place, seat in enumerate(run.seats)}
    return sorted(actions, key=lambda a: (seating[a.actor], a.holding.id, a.ability.name))


def _fire_expiring(run: Round) -> None:
    if "expiring" not in run.heard or run.table.day_goes_on:
        return
    for seat in run.seats:
        ending = [h for h in seat.holdings if h.until is not None and h.until <= run.table.tick]
        if ending:
            fire(run, Happening("expiring", seat, only=ending))


def _swaying(run: Round) -> bool:
    return any(ordering.sways(run, action) for action in run.agenda.pending)


def _block_waits(run: Round, places: Sequence[int]) -> bool:
    """Whether a trigger has queued a block for this step."""
    queue = run.agenda.queue
    return any(effect.do == "block" for place in places for _, effect in queue.get(place, ()))


def _meddle(run: Round, places: Sequence[int]) -> None:
    """Launch this step's actions wave by wave, for as long as one action can change another."""
    agenda = run.agenda
    while agenda.pending and _swaying(run):
        agenda.reached = places[-1]
        for place in filter(agenda.queue.__contains__, places):
            _drain(run, place)
        current = [a for a in agenda.pending if ordering.stage(run, a) <= places[-1]]
        if not current:
            return
        _launch_together(run, ordering.next_wave(run, current))


def _launch_together(run: Round, actions: Sequence[Action]) -> None:
    agenda = run.agenda
    if len(agenda.done) > MOST_ACTIONS:
        run.log.append(say("log.too_many"))
        agenda.pending.clear()
    agenda.wave += 1
    for planned in [plan(run, action) for action in actions]:
        if is_covered(run, planned.action) and planned.action in agenda.pending:
            agenda.pending.remove(planned.action)
            agenda.reserve.append(planned.action)
        else:
            launch(run, planned)
    if agenda.reserve:
        _call_up(run)


def _call_up(run: Round) -> bool:
    """Return to the agenda each backup that nobody covers for any longer."""
    agenda = run.agenda
    needed = [action for action in agenda.reserve if not is_covered(run, action)]
    for action in needed:
        agenda.reserve.remove(action)
        agenda.pending.append(action)
    return bool(needed)


def _launch_all(run: Round) -> None:
    while pending := run.agenda.pending:
        _launch_together(run, [a for a in pending if not a.ability.late] or pending[:])


def _drain(run: Round, place: int) -> None:
    for scene, effect in run.agenda.queue.pop(place):
        apply(scene, effect)
