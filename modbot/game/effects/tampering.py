"""Altering, inventing and dictating actions before they resolve."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from modbot.game.engine.night import ordering
from modbot.game.engine.night.actions import action_for, carry_out, declare, plan
from modbot.game.engine.orders import intake, legality, reader
from modbot.game.engine.orders.legality import Power
from modbot.game.engine.orders.reader import Interpretation, OrderReader, OrderRefused
from modbot.game.engine.questions import ask
from modbot.game.engine.round import Round
from modbot.game.engine.ruling import Verdict
from modbot.game.engine.scene import Action, Scene
from modbot.game.engine.table import Seat
from modbot.game.engine.triggers import perform, piercing
from modbot.game.roles.schema import Ability
from modbot.game.roles.vocabulary import Template, Whether, Who, check, effect, source
from parsers import orders
from parsers.names import Fit
from wording import say

_QUESTIONS = ("choose", "choose_player", "extra_action", "dictate", "verify")
_COMMANDING = re.compile(r"(?i)^(?:make|have|force|tell|order)\s+")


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


@check()
def deliberate(scene: Scene, seat: Seat, _: str) -> bool:
    """The trigger was set off by somebody's action, and not by a passive."""
    return scene.about is not None


@check()
def utilised(scene: Scene, seat: Seat, _: str) -> bool:
    """This role's ability, or one of its charges, was used in this phase."""
    uses = scene.holding.used.values() if scene.holding else ()
    return any(scene.run.table.tick in ticks for ticks in uses)


@check(takes="word")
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


@check(takes="word")
def covered(scene: Scene, seat: Seat, name: str) -> bool:
    """An ally makes good use tonight of an ability of this name or tag, or of the `same` one.

    Abilities tagged `backup` do not count.
    """
    run = scene.run
    name = scene.label if name == "same" else name
    return any(
        name in (action.ability.name, *action.ability.tags)
        and "backup" not in action.ability.tags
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


def _aim_at_random(scene: Scene, action: Action, kept: Sequence[Seat]) -> bool:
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
    if not _aim_at_random(scene, action, action.targets if drawn == "ability" else ()):
        action.failed = True


@effect()
def improvise(scene: Scene, seat: Seat) -> bool:
    """Use an ability of this role at random, if this phase and the card allow one."""
    run, by_day = scene.run, scene.run.table.phase == "day"
    for power in legality.powers(run, seat):
        if power.holding is not scene.holding or (power.ability.phase != "night") != by_day:
            continue
        action = Action(seat, power.holding, power.ability, place=len(run.table.orders))
        if power.ability.text or not _aim_at_random(scene, action, ()):
            continue
        if not legality.forbidden(run, power, action.targets, action.choice):
            (carry_out if by_day else declare)(run, action)
            return True
    return False


def _needs_night(run: Round, ability: Ability) -> bool:
    words = run.library.words
    for part in ordering.nested(ability.effects):
        reading = words.readings.get(part.params.get("what", ""))
        meddles = (part.sways or words.effects[part.do].sways) not in ("", "orders")
        waits = part.do in _QUESTIONS or part.stage == "last"
        if meddles or waits or (reading and "activity" in reading.tags):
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


def _named(run: Round, text: str, seats: Sequence[Seat]) -> tuple[Seat | None, str]:
    """The one of these seats that the text starts by naming, and the rest of it."""
    match, rest = reader.roster(run).match_start(_COMMANDING.sub("", text), loosest=Fit.SHORT)
    seat = run.seat(match.seat)
    return (seat, orders.unjoined(rest)) if seat in seats else (None, text)


def _read_for(
    run: Round, puppet: Seat, text: str, powers: list[Power], *, timed: bool
) -> Interpretation:
    bare = [power for power in powers if power.ability.timing == "night"]
    return OrderReader(run, puppet, powers, timed=timed).read(
        orders.OrderLine(text, False, ""), bare=bare
    )


@effect(sways="orders")
def dictate(scene: Scene, seat: Seat, *, text: Template) -> None:
    """Ask the user for the player's action tonight, which replaces any that the player ordered."""
    run = scene.run
    if seat is scene.doer or any(action.actor is seat for action in run.agenda.done):
        return
    run.agenda.pending = [action for action in run.agenda.pending if action.actor is not seat]
    powers = [
        power
        for power in legality.powers(run, seat)
        if power.ability.timing == "night" and not legality.unusable(run, power)
    ]
    if not powers:
        return

    def read(answer: str) -> Interpretation | None:
        answer = orders.after_verb(answer, [scene.label]) or answer
        answer = _named(run, answer, [seat])[1] or answer
        return None if orders.is_pass(answer) else _read_for(run, seat, answer, powers, timed=False)

    forms = legality.usages(run, powers)
    question = say("results.order_wanted", question=scene.sentence(text), orders=forms)
    reading = ask(
        scene, scene.doer, question, read, (None, say("results.default_no_action")), actor=seat
    )
    if reading and (action := action_for(run, reading.order, len(run.table.orders))):
        words = legality.in_words(run, reading.power, reading.order)
        run.tell(seat, say("results.dictated", order=words))
        declare(run, action)


@effect()
def command(scene: Scene, seat: Seat, *, puppets: Who) -> None:
    """Place the order's text as an order of one of the `puppets`, whose name it may start with."""
    run, seats = scene.run, scene.select(puppets)
    puppet, text = _named(run, scene.action.text if scene.action else "", seats)
    if orders.is_pass(text):
        keys = {s.id for s in ([puppet] if puppet else seats)}
        kept = (o for o in run.table.orders if o.seat not in keys or o.due is not None)
        run.table.orders = tuple(kept)
        return
    if puppet is None and len(seats) != 1:
        raise OrderRefused(Verdict.AMBIGUOUS, say("results.command_whom"))
    puppet = puppet or seats[0]
    reading = _read_for(run, puppet, text, list(legality.powers(run, puppet)), timed=True)
    reply = intake.place(run, reading.power, reading.order)
    run.tell(seat, say("results.commanded_for", name=puppet, reply=reply.text))
    run.tell(puppet, say("results.commanded", reply=reply.text))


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
