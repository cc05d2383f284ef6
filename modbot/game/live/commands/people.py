"""Commands about who plays."""

from modbot.game.live.commands.arguments import Arguments, require_living, require_play, when
from modbot.game.live.decision import Decision
from modbot.game.live.events.public import SeatChange
from modbot.game.live.plan import Entrant
from modbot.game.live.players import activity, seats, signups
from parsers.errors import InputError
from parsers.names import MAX_NAME_CHARS
from parsers.posts import Account

_JOINED = {"signed_up": "is signed up", "reserved": "is a reserve", "seated": "has a seat"}


def _add(decision: Decision, arguments: Arguments) -> str:
    account = arguments.account(decision, arguments.text)
    note = signups.join(decision, account)
    decision.tell(account, note)
    return f"{account.name} {_JOINED[note]}."


def _drop(decision: Decision, arguments: Arguments) -> str:
    if seat := decision.public.seat_of(Account(arguments.text)):
        raise InputError(f'{seat.name} has a seat already. Send "replace {seat.name}" instead.')
    signups.withdraw(decision, Account(arguments.text))
    return f"{arguments.text} is off the list."


def _replace(decision: Decision, arguments: Arguments) -> str:
    seat, name = arguments.seat_and_rest(decision)
    old = decision.name(seat)
    if name:
        seats.hand_over(decision, seat, Entrant((arguments.account(decision, name),)))
    else:
        require_living(decision, seat)
        seats.replace_or_seek(decision, seat)
    if decision.public.seats[seat].seeking:
        return f"There is no reserve, so {old}'s seat seeks a replacement."
    return f"{decision.name(seat)} has {old}'s seat."


def _remove(decision: Decision, arguments: Arguments, manner: str) -> str:
    require_play(decision)
    seat, flip = arguments.seat_and_rest(decision)
    require_living(decision, seat)
    if flip and decision.knows_roles:
        raise InputError("The bot knows the role, and flips it itself. Give the name alone.")
    seats.remove(decision, seat, flip or None, manner)
    return f"{decision.name(seat)} is out of the game."


def _modkill(decision: Decision, arguments: Arguments) -> str:
    return _remove(decision, arguments, "modkill")


def _dead(decision: Decision, arguments: Arguments) -> str:
    if decision.knows_roles:
        raise InputError('The bot rules on deaths in this game. To overrule it, send "modkill".')
    return _remove(decision, arguments, "")


def _revive(decision: Decision, arguments: Arguments) -> str:
    seat = arguments.seat(decision)
    if decision.public.seats[seat].alive:
        raise InputError(f"{decision.name(seat)} is in play.")
    seats.revive(decision, seat)
    return f"{decision.name(seat)} is back in play."


def _nickname(decision: Decision, arguments: Arguments) -> str:
    seat, name = arguments.seat_and_rest(decision, "nickname Robert = Bob")
    if len(name) > MAX_NAME_CHARS:
        raise InputError(f"A name may have {MAX_NAME_CHARS} characters at most.")
    seats.add_nickname(decision, seat, name)
    return f'"{name}" now means {decision.name(seat)}.'


def _rename(decision: Decision, arguments: Arguments) -> str:
    seat, name = arguments.seat_and_rest(decision, "rename OldName = NewName")
    old, new = decision.public.seats[seat].holder.accounts[0], arguments.account(decision, name)
    if old.id and new.id and old.id != new.id:
        raise InputError(f'{new.name} is another account. To give it the seat, send "replace".')
    if not old.same_as(new) and (why := seats.objection(decision.public, new)):
        raise InputError(why)
    seats.rename_account(decision, seat, old, new)
    return f"{old.name} is now {new.name}."


def _hydra(decision: Decision, arguments: Arguments) -> str:
    seat, name = arguments.seat_and_rest(decision, "hydra Bob = SecondAccount")
    account = arguments.account(decision, name)
    seats.add_head(decision, seat, account)
    return f"{account.name} now also plays {decision.name(seat)}'s seat."


def _prod(decision: Decision, arguments: Arguments) -> str:
    require_play(decision)
    seat = arguments.seat(decision)
    require_living(decision, seat)
    activity.prod(decision, seat)
    return f"{decision.name(seat)} is prodded."


def _away(decision: Decision, arguments: Arguments) -> str:
    seat, text = arguments.seat_and_rest(decision, "away Bob until friday")
    until = activity.absence_end(decision, text)
    decision.change_seat(seat, SeatChange.AWAY, away_until=until, prodded=None)
    return f"{decision.name(seat)} is away until {when(decision, until)}."


def _resend(decision: Decision, arguments: Arguments) -> str:
    seat = arguments.seat(decision)
    if not decision.knows_roles:
        raise InputError("The bot knows no roles in this game.")
    seats.send_role(decision, seat)
    return f"{decision.name(seat)}'s role PM is on its way."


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
