"""Prods, and what follows a silence. Only the thread, and only the day, count."""

from datetime import datetime

from modbot.game.ids import SeatId
from modbot.game.live.decision import Decision
from modbot.game.live.events.public import SeatChange
from modbot.game.live.flow.calendar import after_play
from modbot.game.live.players import leaving, seats
from modbot.game.live.state import State
from modbot.game.live.state.marks import Counted
from modbot.game.live.state.public import Public, PublicSeat, Stage
from modbot.game.live.state.secret import Item, Matter
from wording import say


def _due(state: State, seat: PublicSeat) -> datetime | None:
    """When the seat is next prodded, or given up."""
    settings = state.public.settings
    asked = any(i.matter is Matter.SILENCE and i.seat == seat.id for i in state.secret.queue)
    if not seat.alive or seat.seeking or asked:
        return None
    since = seat.prodded or seat.quiet_since
    wait = settings.activity.answer_within if seat.prodded else settings.activity.prod_after
    if not wait:
        return None
    due = after_play(settings.clock, since, wait)
    if seat.away_until is None or (seat.away_from and due < seat.away_from):
        return due
    return after_play(settings.clock, max(since, seat.away_until), wait)


def _watching(public: Public) -> bool:
    return public.phase.stage is Stage.DAY and not public.paused


def next_check(state: State) -> datetime | None:
    if not _watching(state.public):
        return None
    dues = (_due(state, seat) for seat in state.public.seats.values())
    return min(filter(None, dues), default=None)


def prod(decision: Decision, seat: SeatId) -> None:
    activity = decision.settings.activity
    prods = decision.public.seats[seat].prods + 1
    decision.change_seat(seat, SeatChange.PRODDED, prods=prods, prodded=decision.now)
    decision.tell(
        seat, "prod", until=_due(decision.state, decision.public.seats[seat]), then=activity.then
    )


def offer_seat(decision: Decision, seat: SeatId) -> None:
    """Until somebody takes it, its silent holder keeps it by posting."""
    seats.replace_or_seek(decision, seat)
    if decision.public.seats[seat].seeking:
        decision.set_count(Counted.OFFERED_FOR_SILENCE, seat, 1)
        decision.tell(seat, "said", text=say("seats.offered_for_silence"))


def _give_up(decision: Decision, seat: PublicSeat) -> None:
    then = decision.settings.activity.then
    if then == "ask" or (then == "modkill" and not decision.knows_roles):
        text = say("seats.still_silent", name=seat.name, prods=seat.prods)
        due = decision.now + decision.settings.hosting.wait
        options = ("replace", "modkill", "keep")
        decision.enqueue(Item(Matter.SILENCE, text, "replace", options, due, seat=seat.id))
    elif then == "modkill":
        decision.alert(say("seats.modkilled_for_silence", name=seat.name))
        seats.remove(decision, seat.id)
    else:
        offer_seat(decision, seat.id)


def posted(decision: Decision, seat: SeatId) -> None:
    decision.drop(
        [i for i in decision.secret.queue if i.matter is Matter.SILENCE and i.seat == seat]
    )
    leaving.plays_on(decision, seat)
    if decision.public.seats[seat].seeking and decision.count_of(Counted.OFFERED_FOR_SILENCE, seat):
        seats.keep(decision, seat)


def check(decision: Decision) -> None:
    for seat_id in decision.public.living:
        seat = decision.public.seats[seat_id]
        if (
            _watching(decision.public)
            and (due := _due(decision.state, seat))
            and due <= decision.now
        ):
            if seat.prodded or seat.prods >= decision.settings.activity.most_prods:
                _give_up(decision, seat)
            else:
                prod(decision, seat.id)
