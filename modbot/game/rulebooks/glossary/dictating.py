"""Giving another player's orders for them."""

import re
from collections.abc import Sequence

from modbot.game.engine.night.actions import action_for, declare
from modbot.game.engine.orders import intake, legality, reader
from modbot.game.engine.orders.legality import Power
from modbot.game.engine.orders.reader import Interpretation, OrderReader, OrderRefused
from modbot.game.engine.questions import ask
from modbot.game.engine.round import Round
from modbot.game.engine.ruling import Verdict
from modbot.game.engine.scene import Scene
from modbot.game.engine.table import Seat
from modbot.game.roles.vocabulary import Template, Who, effect
from parsers import orders
from parsers.names import Fit
from wording import say

_COMMANDING = re.compile(r"(?i)^(?:make|have|force|tell|order)\s+")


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


@effect(sways="orders", asks=True)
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
