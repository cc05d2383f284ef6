"""Commands about who may watch from the dead chat. Only a host can tell a stranger from an alt."""

from modbot.game.live.commands.arguments import Arguments
from modbot.game.live.commands.declaring import command
from modbot.game.live.commands.forms import CommandForm, Field, FieldKind, Group
from modbot.game.live.decision import Decision
from modbot.game.live.events.public import SpectatorsListed
from modbot.game.live.players import chats
from parsers.errors import InputError
from parsers.names import account_key
from parsers.places import kind_of, read_place
from wording import Text, say

_ACCOUNT = (Field("name", "Account", FieldKind.ACCOUNT),)


@command(
    "spectator NAME",
    say("graveyard.add_does"),
    CommandForm(Group.SEATS, "Let a spectator in", _ACCOUNT),
    aliases=("add spectator",),
)
def _spectator(decision: Decision, arguments: Arguments) -> Text:
    public = decision.public
    if not chats.has_graveyard(decision):
        raise InputError(say("graveyard.no_chat"))
    account = arguments.account(decision, arguments.text)
    listed = (own for entrant in (*public.entrants, *public.reserves) for own in entrant.accounts)
    if public.seat_of(account) or public.is_host(account) or any(map(account.same_as, listed)):
        raise InputError(say("graveyard.takes_part", name=account.name))
    if not public.is_spectator(account):
        decision.emit(SpectatorsListed((*public.spectators, account)))
        decision.touched = True
    places = decision.secret.filed.chats.places
    by_hand = any(kind_of(read_place(place)).own_accounts for place in places.values())
    return say("graveyard.added", name=account.name, by_hand=by_hand)


@command(
    "drop spectator NAME",
    say("graveyard.drop_does"),
    CommandForm(Group.SEATS, "Put a spectator out", _ACCOUNT, lambda game: bool(game.spectators)),
)
def _drop_spectator(decision: Decision, arguments: Arguments) -> Text:
    watching = decision.public.spectators
    kept = tuple(a for a in watching if account_key(a.name) != account_key(arguments.text))
    if kept == watching:
        raise InputError(say("graveyard.no_spectator", name=arguments.text))
    decision.emit(SpectatorsListed(kept))
    decision.touched = True
    return say("graveyard.dropped", name=arguments.text)
