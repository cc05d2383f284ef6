"""The host's commands. Each is obeyed whole or not at all, and journalled with who gave it."""

from collections.abc import Callable

from modbot.game.live.events.secret import Commanded, LookupsSet
from modbot.game.live.hosting import clock, people, reports, rulings
from modbot.game.live.hosting.order import Order, Unidentified
from modbot.game.live.secret import Lookup
from modbot.game.live.turn import Turn
from parsers.commands import Request, read_host_commands
from parsers.errors import InputError
from parsers.posts import Account

HANDLERS: dict[str, Callable[[Turn, Order], str]] = {
    **reports.HANDLERS,
    **clock.HANDLERS,
    **people.HANDLERS,
    **rulings.HANDLERS,
}
_AFTER_THE_END = ("help", "status", "roles", "claims", "queue", "announce", "undo")


def _try(
    turn: Turn, request: Request, by: str, reply_to: Account | None, account: Account | None = None
) -> Commanded:
    trial = turn.fork()
    try:
        if turn.public.over and request.verb.name not in _AFTER_THE_END:
            raise InputError("The game is over.")
        reply = HANDLERS[request.verb.name](trial, Order(request.rest, account, request.spelling))
        turn.adopt(trial)
    except Unidentified as wanted:
        lookup = Lookup(wanted.name, request.text, by, reply_to)
        turn.emit(LookupsSet((*turn.secret.lookups, lookup)))
        reply = f"Looking {wanted.name} up on the site first."
    except InputError as error:
        return Commanded(by, request.text, False, str(error), reply_to)
    return Commanded(by, request.text, True, reply, reply_to)


def obey(turn: Turn, by: str, text: str, reply_to: Account | None = None) -> None:
    """Commands after one that fails are not tried, as they may rest on it."""
    try:
        if turn.public.seat_of(reply_to or Account(by)):
            raise InputError(f"{by} plays in this game, and so cannot give a host's commands.")
        requests = read_host_commands(text)
    except InputError as error:
        turn.emit(Commanded(by, text[:500], False, str(error), reply_to))
        return
    for number, request in enumerate(requests, start=1):
        done = _try(turn, request, by, reply_to)
        turn.emit(done)
        if not done.ok:
            if rest := "; ".join(later.text for later in requests[number:]):
                turn.emit(Commanded(by, rest, False, "Not tried, after that failure.", reply_to))
            return


def go_on(turn: Turn, name: str, account: Account | None) -> None:
    """Finish the commands that waited for a name to be looked up."""
    waiting = [lookup for lookup in turn.secret.lookups if lookup.name == name]
    if waiting:
        turn.emit(LookupsSet(tuple(x for x in turn.secret.lookups if x.name != name)))
    for lookup in waiting:
        if account is None:
            reply = f'The site has no user called "{name}".'
            done = Commanded(lookup.by, lookup.command, False, reply, lookup.reply_to)
        else:
            request = read_host_commands(lookup.command)[0]
            done = _try(turn, request, lookup.by, lookup.reply_to, account)
        turn.emit(done)
        if lookup.reply_to is None and not done.ok:
            turn.alert(f'"{lookup.command}" failed. {done.reply}')
