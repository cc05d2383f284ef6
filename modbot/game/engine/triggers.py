"""Runs effects, and the triggers that they set off."""

from collections.abc import Iterable, Iterator

from modbot.game.engine.round import Round
from modbot.game.engine.scene import Happening, Scene
from modbot.game.engine.table import Holding, Seat, Word
from modbot.game.roles.schema import Effect, Trigger
from modbot.game.roles.tags import Tag
from wording import Text, say

NO_RESULT = "failed"
_PARTING = ("died", "removed")
MOST_TRIGGERS = 5_000
"""In one step. No sensible setup nears it; it bounds the time that a senseless one can take."""


def _listeners(run: Round, happening: Happening) -> Iterator[tuple[Seat, Holding, int, Trigger]]:
    for seat in run.seats if run.heard[happening.event] else (happening.seat,):
        for holding in seat.holdings if happening.only is None else happening.only:
            role = run.role(holding)
            for number, trigger in enumerate(role.triggers):
                if trigger.event != happening.event:
                    continue
                own = seat is happening.seat
                if not (seat.alive or role.grave or (own and trigger.event in _PARTING)):
                    continue
                if own if trigger.of == "self" else _names(run, seat, holding, trigger, happening):
                    yield seat, holding, number, trigger


def _names(run: Round, seat: Seat, holding: Holding, trigger: Trigger, about: Happening) -> bool:
    return about.seat in run.scene(seat, holding).select(trigger.of)


def _pierced(run: Round, holding: Holding, trigger: Trigger, happening: Happening) -> bool:
    tags = (*trigger.tags, *run.role(holding).tags)
    if "all" in happening.pierces:
        return Tag.ABSOLUTE not in tags and bool({Tag.IMMUNITY, Tag.PROTECTION}.intersection(tags))
    return not happening.pierces.isdisjoint(tags)


def fire(run: Round, happening: Happening) -> Happening:
    """Run the triggers that wait for this, by rank, until one stops or diverts it."""
    if happening.event not in run.heard:
        return happening
    chain = happening.cause.chain if happening.cause else frozenset()
    for seat, holding, number, trigger in sorted(
        _listeners(run, happening), key=lambda listener: listener[3].rank
    ):
        link = (holding.id, number)
        if link in chain or holding not in seat.holdings or not run.is_active(seat, holding):
            continue
        if run.counts["triggers",] >= MOST_TRIGGERS or _pierced(run, holding, trigger, happening):
            continue
        scene = Scene(run, seat, holding, happening=happening, it=happening.seat)
        scene.chain = chain | {link}
        if scene.holds(trigger.when):
            run.counts["triggers",] += 1
            if trigger.spends and run.role(holding).charges is not None:
                holding.spend(run.table.tick)
            perform(scene, trigger.effects)
            if happening.stopped or happening.diverted:
                break
    return happening


def fire_all(run: Round, event: str) -> None:
    """An event of the clock, which befalls every seat."""
    if event in run.heard:
        for seat in run.seats:
            fire(run, Happening(event, seat))


def stage_of(run: Round, effect: Effect) -> str:
    return effect.stage or run.library.words.effects[effect.do].stage


def perform(scene: Scene, effects: Iterable[Effect], stage: str = "") -> None:
    """Run each effect now, or queue it for its stage. One without a stage follows the last."""
    agenda = scene.run.agenda
    for effect in effects:
        stage = stage_of(scene.run, effect) or stage
        place = agenda.stages.get(stage, -1)
        if place > agenda.reached:
            agenda.queue.setdefault(place, []).append((scene, effect))
        else:
            apply(scene, effect)


def apply(scene: Scene, effect: Effect) -> None:
    if scene.action and scene.action.failed:
        return
    worked = False
    if not effect.when or scene.holds(effect.when):
        for seat in scene.select(effect.on):
            inner = scene.copy()
            inner.effect = effect
            inner.agent = scene.one(effect.by) if effect.by else scene.agent
            if _land(inner, effect, seat):
                worked = True
                if scene.action:
                    scene.action.worked = True
                perform(inner, effect.then)
    if not worked:
        perform(scene, effect.otherwise)


def _land(scene: Scene, effect: Effect, seat: Seat) -> bool:
    term = scene.run.library.words.effects[effect.do]
    nature = effect.nature or term.nature
    scene.it = seat
    # A trigger that states a nature is no exception to its own holder's immunities.
    from_outside = seat is not scene.doer or (scene.happening and effect.nature)
    if nature and effect.do != "kill" and from_outside and "affected" in scene.run.heard:
        tags = {effect.do, nature}
        if reading := scene.run.library.words.readings.get(effect.params.get("what", "")):
            tags |= {reading.name, *reading.tags}
        landed = resist(scene, "affected", seat, tags)
        if landed is None:
            if term.reports:
                no_result(scene)
            return False
        scene.it = seat = landed
    return term.call(scene, seat, **effect.params) is not False


def piercing(scene: Scene) -> frozenset[str]:
    """The tags of the defences that the effect or action under way ignores."""
    tags = scene.effect.pierces if scene.effect else ()
    if scene.action:
        ability = scene.action.ability
        tags += ability.pierces
        if ability.nature == "destructive":
            tags += tuple(scene.run.trait(scene.actor, "kills_pierce", ()))
    return frozenset(tags)


def resist(scene: Scene, event: str, seat: Seat, tags: Iterable[str]) -> Seat | None:
    """Let defences answer something aimed at a seat. Returns whom it reaches, if anyone."""
    run = scene.run
    if event not in run.heard:
        return seat
    met = set()
    while seat not in met:
        met.add(seat)
        happening = Happening(event, seat, scene.doer, frozenset(tags), scene, piercing(scene))
        fire(run, happening)
        what = {"user": scene.doer, "ability": scene.label, "target": seat}
        if happening.stopped:
            run.log.append(say("log.stopped", **what, defence=happening.stopped))
            return None
        if happening.diverted is None:
            break
        seat = happening.diverted
        run.log.append(say("log.diverted", **what, instead=seat))
    return seat


def no_result(scene: Scene) -> None:
    """Whatever the cause, the user of an investigation is told the same."""
    deliver(scene, say("results.none", ability=scene.label), (NO_RESULT,))


def deliver(scene: Scene, text: Text, values: tuple[str, ...]) -> None:
    """Send an investigation's result, now or on the night for which it is held back."""
    table = scene.run.table
    if delay := scene.action and scene.action.ability.params.get("result_delay"):
        table.untold += (Word(table.tick + 2 * delay, scene.doer.id, text, values),)
    else:
        scene.run.tell(scene.doer, text, values)
