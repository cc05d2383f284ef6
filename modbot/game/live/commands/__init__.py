"""The host's commands. Each is obeyed whole or not at all, and journalled with who gave it."""

from collections.abc import Callable

from modbot.game.live.commands import clock, people, reports, rulings
from modbot.game.live.commands.arguments import Arguments, Unidentified
from modbot.game.live.decision import Decision
from modbot.game.live.events.secret import Commanded, LookupsSet
from modbot.game.live.state.secret import Lookup
from parsers.commands import Request, read_host_commands
from parsers.errors import InputError
from parsers.posts import Account

HANDLERS: dict[str, Callable[[Decision, Arguments], str]] = {
    **reports.HANDLERS,
    **clock.HANDLERS,
    **people.HANDLERS,
    **rulings.HANDLERS,
}
_AFTER_THE_END = ("help", "status", "roles", "claims", "queue", "announce", "undo")


def _try(
    decision: Decision,
    request: Request,
    by: str,
    reply_to: Account | None,
    account: Account | None = None,
) -> Commanded:
    trial = decision.fork()
    try:
        if decision.public.over and request.verb.name not in _AFTER_THE_END:
            raise InputError("The game is over.")
        reply = HANDLERS[request.verb.name](
            trial, Arguments(request.rest, account, request.spelling)
        )
        decision.adopt(trial)
    except Unidentified as wanted:
        lookup = Lookup(wanted.name, request.text, by, reply_to)
        decision.emit(LookupsSet((*decision.secret.lookups, lookup)))
        reply = f"Looking {wanted.name} up on the site first."
    except InputError as error:
        return Commanded(by, request.text, False, error.text, reply_to)
    return Commanded(by, request.text, True, reply, reply_to)


def obey(decision: Decision, by: str, text: str, reply_to: Account | None = None) -> None:
    """Commands after one that fails are not tried, as they may rest on it."""
    try:
        if decision.public.seat_of(reply_to or Account(by)):
            raise InputError(f"{by} plays in this game, and so cannot give a host's commands.")
        requests = read_host_commands(text)
    except InputError as error:
        decision.emit(Commanded(by, text[:500], False, error.text, reply_to))
        return
    for number, request in enumerate(requests, start=1):
        done = _try(decision, request, by, reply_to)
        decision.emit(done)
        if not done.ok:
            if rest := "; ".join(later.text for later in requests[number:]):
                decision.emit(
                    Commanded(by, rest, False, "Not tried, after that failure.", reply_to)
                )
            return


def go_on(decision: Decision, name: str, account: Account | None) -> None:
    """Finish the commands that waited for a name to be looked up."""
    waiting = [lookup for lookup in decision.secret.lookups if lookup.name == name]
    if waiting:
        decision.emit(LookupsSet(tuple(x for x in decision.secret.lookups if x.name != name)))
    for lookup in waiting:
        if account is None:
            reply = f'The site has no user called "{name}".'
            done = Commanded(lookup.by, lookup.command, False, reply, lookup.reply_to)
        else:
            request = read_host_commands(lookup.command)[0]
            done = _try(decision, request, lookup.by, lookup.reply_to, account)
        decision.emit(done)
        if lookup.reply_to is None and not done.ok:
            decision.alert(f'"{lookup.command}" failed. {done.reply}')
