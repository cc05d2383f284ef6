"""Prods, absences and what follows a silence. Only the thread, and only the day, count."""

from datetime import datetime

from modbot.game.day.powers import SeatId
from modbot.game.live import seats
from modbot.game.live.calendar import after_play
from modbot.game.live.events.public import Change
from modbot.game.live.public import Public, Seat, Stage
from modbot.game.live.secret import Item, Matter
from modbot.game.live.state import State
from modbot.game.live.turn import Turn
from parsers.errors import InputError
from parsers.times import length_in_words, read_moment, zone_named


def _due(state: State, seat: Seat) -> datetime | None:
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


def prod(turn: Turn, seat: SeatId) -> None:
    activity = turn.settings.activity
    prods = turn.public.seats[seat].prods + 1
    turn.change_seat(seat, Change.PRODDED, prods=prods, prodded=turn.now)
    turn.tell(seat, "prod", until=_due(turn.state, turn.public.seats[seat]), then=activity.then)


def _give_up(turn: Turn, seat: Seat) -> None:
    then = turn.settings.activity.then
    if then == "ask" or (then == "modkill" and not turn.knows_roles):
        text = f"{seat.name} is still silent after {seat.prods} prod(s)."
        due = turn.now + turn.settings.hosting.wait
        options = ("replace", "modkill", "keep")
        turn.enqueue(Item(Matter.SILENCE, text, "replace", options, due, seat=seat.id))
    elif then == "modkill":
        turn.alert(f"{seat.name} is modkilled for silence.")
        seats.remove(turn, seat.id)
    else:
        seats.replace_or_seek(turn, seat.id)


def posted(turn: Turn, seat: SeatId) -> None:
    turn.drop([i for i in turn.secret.queue if i.matter is Matter.SILENCE and i.seat == seat])


def check(turn: Turn) -> None:
    for seat_id in turn.public.living:
        seat = turn.public.seats[seat_id]
        if _watching(turn.public) and (due := _due(turn.state, seat)) and due <= turn.now:
            if seat.prodded or seat.prods >= turn.settings.activity.most_prods:
                _give_up(turn, seat)
            else:
                prod(turn, seat.id)


def absence_end(turn: Turn, text: str) -> datetime:
    """The moment in `until friday`, `till 5 Jan` or `for 3 days`."""
    first, _, rest = text.strip(" .").partition(" ")
    when = rest if first.casefold() in ("until", "till", "til", "through", "to") else text
    if not when.strip():
        raise InputError('Say for how long, as in "away until friday" or "away for 2 days".')
    until = read_moment(when.strip(" ."), turn.moment, turn.settings.clock.zone)
    if until <= turn.moment:
        raise InputError("That time has passed.")
    return until


def declare_absence(turn: Turn, seat: SeatId, text: str) -> None:
    until, longest = absence_end(turn, text), turn.settings.activity.longest_absence
    # "Until Friday", said on a Friday, is a week though it runs to that day's end.
    zone = zone_named(turn.settings.clock.zone)
    if until.astimezone(zone).date() > (turn.moment + longest).astimezone(zone).date():
        raise InputError(
            f"An absence may last {length_in_words(longest)} at most. "
            'Ask the host for more, or send "replace me".'
        )
    turn.change_seat(seat, Change.AWAY, away_until=until, prodded=None)
