"""Commands about who plays."""

from modbot.game.live.commands.arguments import Arguments, require_living, require_play, when
from modbot.game.live.commands.declaring import command
from modbot.game.live.commands.forms import (
    ANY_SEAT,
    PLAYER,
    CommandForm,
    Field,
    FieldKind,
    Group,
    dealt,
    in_play,
    seated,
)
from modbot.game.live.decision import Decision
from modbot.game.live.plan import Entrant
from modbot.game.live.players import absences, activity, seats, signups
from parsers.errors import InputError
from parsers.names import MAX_NAME_CHARS
from parsers.posts import Account
from wording import Text, say


@command(
    "add NAME",
    say("host_seats.add_does"),
    CommandForm(
        Group.SEATS, "Add a player or reserve", (Field("name", "Account", FieldKind.ACCOUNT),)
    ),
    aliases=("reserve",),
)
def _add(decision: Decision, arguments: Arguments) -> Text:
    account = arguments.account(decision, arguments.text)
    note = signups.join(decision, account)
    decision.tell(account, note)
    return say(f"host_seats.{note}", name=account.name)


@command(
    "drop NAME",
    say("host_seats.drop_does"),
    CommandForm(
        Group.SEATS,
        "Take off the list",
        (Field("name", "Account", FieldKind.LISTED),),
        lambda game: bool(game.entrants or game.reserves) and not game.over,
    ),
)
def _drop(decision: Decision, arguments: Arguments) -> Text:
    if seat := decision.public.seat_of(Account(arguments.text)):
        raise InputError(say("host_seats.has_seat", name=seat.name))
    signups.withdraw(decision, Account(arguments.text))
    return say("host_seats.dropped", name=arguments.text)


@command(
    "replace PLAYER [with NAME]",
    say("host_seats.replace_does"),
    CommandForm(
        Group.SEATS,
        "Replace",
        (PLAYER, Field("name", "With", FieldKind.ACCOUNT, " with ", "the first reserve", True)),
        seated,
    ),
    warning="The seat's role and chats go to somebody else.",
)
def _replace(decision: Decision, arguments: Arguments) -> Text:
    seat, name = arguments.seat_and_rest(decision)
    old = decision.name(seat)
    if name:
        seats.hand_over(decision, seat, Entrant((arguments.account(decision, name),)))
    else:
        require_living(decision, seat)
        seats.replace_or_seek(decision, seat)
    if decision.public.seats[seat].seeking:
        return say("host_seats.seeking", name=old)
    return say("host_seats.replaced", name=decision.name(seat), old=old)


def _remove(decision: Decision, arguments: Arguments, manner: str) -> Text:
    require_play(decision)
    seat, flip = arguments.seat_and_rest(decision)
    require_living(decision, seat)
    if flip and decision.knows_roles:
        raise InputError(say("host_seats.flip_known"))
    seats.remove(decision, seat, flip or None, manner)
    return say("host_seats.removed", name=decision.name(seat))


@command(
    "modkill PLAYER [as FLIP]",
    say("host_seats.modkill_does"),
    CommandForm(Group.SEATS, "Modkill", (PLAYER,), dealt),
    warning="The player leaves the game, and the flip is posted.",
)
def _modkill(decision: Decision, arguments: Arguments) -> Text:
    return _remove(decision, arguments, "modkill")


@command(
    "dead PLAYER [as FLIP]",
    say("host_seats.dead_does"),
    CommandForm(
        Group.SEATS,
        "Record a death",
        (PLAYER, Field("flip", "Flip", FieldKind.LINE, " as ", "Town Cop", True)),
        lambda game: in_play(game) and game.sample is None,
    ),
    warning="The death is posted.",
)
def _dead(decision: Decision, arguments: Arguments) -> Text:
    if decision.knows_roles:
        raise InputError(say("host_seats.deaths_known"))
    return _remove(decision, arguments, "")


@command(
    "revive PLAYER",
    say("host_seats.revive_does"),
    CommandForm(
        Group.SEATS,
        "Revive",
        (Field("player", "Player", FieldKind.DEAD),),
        lambda game: in_play(game) and len(game.living) < len(game.seats),
    ),
)
def _revive(decision: Decision, arguments: Arguments) -> Text:
    seat = arguments.seat(decision)
    if decision.public.seats[seat].alive:
        raise InputError(say("host_seats.alive", name=decision.name(seat)))
    seats.revive(decision, seat)
    return say("host_seats.revived", name=decision.name(seat))


@command(
    "nickname PLAYER = NAME",
    say("host_seats.nickname_does"),
    CommandForm(
        Group.SEATS, "Add a nickname", (PLAYER, Field("name", "Nickname", lead=" = ")), seated
    ),
    aliases=("nick",),
    undoable=True,
)
def _nickname(decision: Decision, arguments: Arguments) -> Text:
    seat, name = arguments.seat_and_rest(decision, "nickname Robert = Bob")
    if len(name) > MAX_NAME_CHARS:
        raise InputError(say("host_seats.long_name", most=MAX_NAME_CHARS))
    seats.add_nickname(decision, seat, name)
    return say("host_seats.nicknamed", nickname=name, name=decision.name(seat))


@command(
    "unnickname NAME",
    say("host_seats.unnickname_does"),
    CommandForm(Group.SEATS, "Remove a nickname", (Field("name", "Nickname"),), seated),
    aliases=("unnick",),
)
def _unnickname(decision: Decision, arguments: Arguments) -> Text:
    name = arguments.text.rpartition(" = ")[2].strip(' "“”')
    seat = seats.drop_nickname(decision, name)
    return say("host_seats.unnicknamed", nickname=name, name=decision.name(seat))


@command(
    "rename PLAYER = NAME",
    say("host_seats.rename_does"),
    CommandForm(
        Group.SEATS,
        "Follow a renamed account",
        (ANY_SEAT, Field("name", "New name", FieldKind.ACCOUNT, " = ")),
        seated,
    ),
)
def _rename(decision: Decision, arguments: Arguments) -> Text:
    seat, name = arguments.seat_and_rest(decision, "rename OldName = NewName")
    old, new = decision.public.seats[seat].holder.accounts[0], arguments.account(decision, name)
    if old.id and new.id and old.id != new.id:
        raise InputError(say("host_seats.other_account", name=new.name))
    if not old.same_as(new) and (why := seats.objection(decision.public, new)):
        raise InputError(why)
    seats.rename_account(decision, seat, old, new)
    return say("host_seats.renamed", old=old.name, name=new.name)


@command(
    "hydra PLAYER = NAME",
    say("host_seats.hydra_does"),
    CommandForm(
        Group.SEATS,
        "Share a seat",
        (PLAYER, Field("name", "Second account", FieldKind.ACCOUNT, " = ")),
        seated,
    ),
    warning="The seat's role and chats go to that account as well.",
)
def _hydra(decision: Decision, arguments: Arguments) -> Text:
    seat, name = arguments.seat_and_rest(decision, "hydra Bob = SecondAccount")
    account = arguments.account(decision, name)
    seats.add_head(decision, seat, account)
    return say("host_seats.shared", head=account.name, name=decision.name(seat))


@command(
    "prod PLAYER", say("host_seats.prod_does"), CommandForm(Group.SEATS, "Prod", (PLAYER,), in_play)
)
def _prod(decision: Decision, arguments: Arguments) -> Text:
    require_play(decision)
    seat = arguments.seat(decision)
    require_living(decision, seat)
    activity.prod(decision, seat)
    return say("host_seats.prodded", name=decision.name(seat))


@command(
    "away PLAYER until WHEN",
    say("host_seats.away_does"),
    CommandForm(
        Group.SEATS,
        "Record an absence",
        (PLAYER, Field("when", "Until", lead=" until ", hint="friday")),
        seated,
    ),
    aliases=("vla", "v/la"),
)
def _away(decision: Decision, arguments: Arguments) -> Text:
    seat, text = arguments.seat_and_rest(decision, "away Bob until friday")
    absence = absences.named_in(decision, text)
    if absence is None:
        raise InputError(say("times.no_moment", text=text))
    absences.record(decision, seat, absence)
    until = absence.until
    return say("host_seats.away", name=decision.name(seat), until=when(decision, until))


@command(
    "resend PLAYER",
    say("host_seats.resend_does"),
    CommandForm(Group.SEATS, "Resend a role PM", (ANY_SEAT,), dealt),
)
def _resend(decision: Decision, arguments: Arguments) -> Text:
    seat = arguments.seat(decision)
    if not decision.knows_roles:
        raise InputError(say("host_commands.no_roles"))
    seats.send_role(decision, seat)
    return say("host_seats.resent", name=decision.name(seat))
