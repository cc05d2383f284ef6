"""Commands about who plays."""

from modbot.game.live import activity, seats, signups
from modbot.game.live.events.public import Change
from modbot.game.live.hosting.order import Order, require_living, require_play, when
from modbot.game.live.plan import Entrant
from modbot.game.live.turn import Turn
from parsers.errors import InputError
from parsers.names import MAX_NAME_CHARS
from parsers.posts import Account

_JOINED = {"signed_up": "is signed up", "reserved": "is a reserve", "seated": "has a seat"}


def _add(turn: Turn, order: Order) -> str:
    account = order.account(turn, order.text)
    note = signups.join(turn, account)
    turn.tell(account, note)
    return f"{account.name} {_JOINED[note]}."


def _drop(turn: Turn, order: Order) -> str:
    if seat := turn.public.seat_of(Account(order.text)):
        raise InputError(f'{seat.name} has a seat already. Send "replace {seat.name}" instead.')
    signups.withdraw(turn, Account(order.text))
    return f"{order.text} is off the list."


def _replace(turn: Turn, order: Order) -> str:
    seat, name = order.seat_and_rest(turn)
    old = turn.name(seat)
    if name:
        seats.hand_over(turn, seat, Entrant((order.account(turn, name),)))
    else:
        require_living(turn, seat)
        seats.replace_or_seek(turn, seat)
    if turn.public.seats[seat].seeking:
        return f"There is no reserve, so {old}'s seat seeks a replacement."
    return f"{turn.name(seat)} has {old}'s seat."


def _remove(turn: Turn, order: Order, manner: str) -> str:
    require_play(turn)
    seat, flip = order.seat_and_rest(turn)
    require_living(turn, seat)
    if flip and turn.knows_roles:
        raise InputError("The bot knows the role, and flips it itself. Give the name alone.")
    seats.remove(turn, seat, flip or None, manner)
    return f"{turn.name(seat)} is out of the game."


def _modkill(turn: Turn, order: Order) -> str:
    return _remove(turn, order, "modkill")


def _dead(turn: Turn, order: Order) -> str:
    if turn.knows_roles:
        raise InputError('The bot rules on deaths in this game. To overrule it, send "modkill".')
    return _remove(turn, order, "")


def _revive(turn: Turn, order: Order) -> str:
    seat = order.seat(turn)
    if turn.public.seats[seat].alive:
        raise InputError(f"{turn.name(seat)} is in play.")
    seats.revive(turn, seat)
    return f"{turn.name(seat)} is back in play."


def _nickname(turn: Turn, order: Order) -> str:
    seat, name = order.seat_and_rest(turn, "nickname Robert = Bob")
    if len(name) > MAX_NAME_CHARS:
        raise InputError(f"A name may have {MAX_NAME_CHARS} characters at most.")
    seats.add_nickname(turn, seat, name)
    return f'"{name}" now means {turn.name(seat)}.'


def _rename(turn: Turn, order: Order) -> str:
    seat, name = order.seat_and_rest(turn, "rename OldName = NewName")
    old, new = turn.public.seats[seat].holder.accounts[0], order.account(turn, name)
    if old.id and new.id and old.id != new.id:
        raise InputError(f'{new.name} is another account. To give it the seat, send "replace".')
    if not old.same_as(new) and (why := seats.objection(turn.public, new)):
        raise InputError(why)
    seats.rename_account(turn, seat, old, new)
    return f"{old.name} is now {new.name}."


def _hydra(turn: Turn, order: Order) -> str:
    seat, name = order.seat_and_rest(turn, "hydra Bob = SecondAccount")
    account = order.account(turn, name)
    seats.add_head(turn, seat, account)
    return f"{account.name} now also plays {turn.name(seat)}'s seat."


def _prod(turn: Turn, order: Order) -> str:
    require_play(turn)
    seat = order.seat(turn)
    require_living(turn, seat)
    activity.prod(turn, seat)
    return f"{turn.name(seat)} is prodded."


def _away(turn: Turn, order: Order) -> str:
    seat, text = order.seat_and_rest(turn, "away Bob until friday")
    until = activity.absence_end(turn, text)
    turn.change_seat(seat, Change.AWAY, away_until=until, prodded=None)
    return f"{turn.name(seat)} is away until {when(turn, until)}."


def _resend(turn: Turn, order: Order) -> str:
    seat = order.seat(turn)
    if not turn.knows_roles:
        raise InputError("The bot knows no roles in this game.")
    seats.send_role(turn, seat)
    return f"{turn.name(seat)}'s role PM is on its way."


HANDLERS = {
    "add": _add,
    "drop": _drop,
    "replace": _replace,
    "modkill": _modkill,
    "dead": _dead,
    "revive": _revive,
    "nickname": _nickname,
    "rename": _rename,
    "hydra": _hydra,
    "prod": _prod,
    "away": _away,
    "resend": _resend,
}
