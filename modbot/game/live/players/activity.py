"""Prods, absences and what follows a silence. Only the thread, and only the day, count."""

from datetime import datetime

from modbot.game.ids import SeatId
from modbot.game.live.decision import Decision
from modbot.game.live.events.public import SeatChange
from modbot.game.live.flow.calendar import after_play
from modbot.game.live.players import seats
from modbot.game.live.state import State
from modbot.game.live.state.public import Public, PublicSeat, Stage
from modbot.game.live.state.secret import Item, Matter
from parsers.errors import InputError
from parsers.times import length_in_words, read_moment, zone_named


def _due(state: State, seat: PublicSeat) -> datetime | None:
    """When the seat is next prodded, or given up."""
    settings = state.public.settings
    asked = any(i.matter is Matter.SILENCE and i.seat == seat.id for i in state.secret.queue)
    if not seat.alive or seat.seeking or asked:
        return None
    since = max(seat.prodded or seat.quiet_since, seat.away_until or seat.quiet_since)
    wait = settings.activity.answer_within if seat.prodded else settings.activity.prod_after
    return after_play(settings.clock, since, wait) if wait else None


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


def _give_up(decision: Decision, seat: PublicSeat) -> None:
    then = decision.settings.activity.then
    if then == "ask" or (then == "modkill" and not decision.knows_roles):
        text = f"{seat.name} is still silent after {seat.prods} prod(s)."
        due = decision.now + decision.settings.hosting.wait
        options = ("replace", "modkill", "keep")
        decision.enqueue(Item(Matter.SILENCE, text, "replace", options, due, seat=seat.id))
    elif then == "modkill":
        decision.alert(f"{seat.name} is modkilled for silence.")
        seats.remove(decision, seat.id)
    else:
        seats.replace_or_seek(decision, seat.id)


def posted(decision: Decision, seat: SeatId) -> None:
    decision.drop(
        [i for i in decision.secret.queue if i.matter is Matter.SILENCE and i.seat == seat]
    )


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


def absence_end(decision: Decision, text: str) -> datetime:
    """The moment in `until friday`, `till 5 Jan` or `for 3 days`."""
    first, _, rest = text.strip(" .").partition(" ")
    when = rest if first.casefold() in ("until", "till", "til", "through", "to") else text
    if not when.strip():
        raise InputError('Say for how long, as in "away until friday" or "away for 2 days".')
    until = read_moment(when.strip(" ."), decision.moment, decision.settings.clock.zone)
    if until <= decision.moment:
        raise InputError("That time has passed.")
    return until


def declare_absence(decision: Decision, seat: SeatId, text: str) -> None:
    until, longest = absence_end(decision, text), decision.settings.activity.longest_absence
    # "Until Friday", said on a Friday, is a week though it runs to that day's end.
    zone = zone_named(decision.settings.clock.zone)
    if until.astimezone(zone).date() > (decision.moment + longest).astimezone(zone).date():
        raise InputError(
            f"An absence may last {length_in_words(longest)} at most. "
            'Ask the host for more, or send "replace me".'
        )
    decision.change_seat(seat, SeatChange.AWAY, away_until=until, prodded=None)
