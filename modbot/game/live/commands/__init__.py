"""The host's commands. Each is obeyed whole or not at all, and journalled with who gave it."""

from modbot.game.live.commands import clock, conduct, corrections, people, reports, speaking, undo
from modbot.game.live.commands.arguments import Arguments, Unidentified
from modbot.game.live.commands.declaring import HostCommand, command, declared_in
from modbot.game.live.decision import Decision
from modbot.game.live.events.secret import Commanded, LookupsSet
from modbot.game.live.state.secret import Lookup
from parsers.commands import Request, Verbs
from parsers.errors import InputError
from parsers.posts import Account
from wording import Text, say


@command("help", say("host_commands.help_does"), after_the_end=True)
def _help(decision: Decision, arguments: Arguments) -> Text:
    lines = [say("host_commands.listed", usage=c.usage, does=c.does) for c in COMMANDS.values()]
    return say("joined.lines", lines=lines)


COMMANDS: dict[str, HostCommand] = {
    _help.name: _help,
    **declared_in(reports, clock, people, corrections, conduct, undo, speaking),
}
VERBS = Verbs(each.verb for each in COMMANDS.values())


def _try(
    decision: Decision,
    request: Request,
    by: str,
    reply_to: Account | None,
    account: Account | None = None,
) -> Commanded:
    trial, given = decision.fork(), COMMANDS[request.verb.name]
    try:
        if decision.public.over and not given.after_the_end:
            raise InputError(say("host_commands.over"))
        reply = given.run(trial, Arguments(request.rest, account, request.spelling))
        decision.adopt(trial)
    except Unidentified as wanted:
        lookup = Lookup(wanted.name, request.text, by, reply_to)
        decision.emit(LookupsSet((*decision.secret.lookups, lookup)))
        reply = say("host_commands.looking_up", name=wanted.name)
    except InputError as error:
        return Commanded(by, request.text, False, error.text, reply_to)
    return Commanded(by, request.text, True, reply, reply_to)


def obey(decision: Decision, by: str, text: str, reply_to: Account | None = None) -> None:
    """Commands after one that fails are not tried, as they may rest on it."""
    try:
        if decision.public.seat_of(reply_to or Account(by)):
            raise InputError(say("host_commands.player", name=by))
        requests = VERBS.read_all(text)
    except InputError as error:
        decision.emit(Commanded(by, text[:500], False, error.text, reply_to))
        return
    for number, request in enumerate(requests, start=1):
        done = _try(decision, request, by, reply_to)
        decision.emit(done)
        if not done.ok:
            if rest := "; ".join(later.text for later in requests[number:]):
                decision.emit(Commanded(by, rest, False, say("host_commands.not_tried"), reply_to))
            return


def go_on(decision: Decision, name: str, account: Account | None) -> None:
    """Finish the commands that waited for a name to be looked up."""
    waiting = [lookup for lookup in decision.secret.lookups if lookup.name == name]
    if waiting:
        decision.emit(LookupsSet(tuple(x for x in decision.secret.lookups if x.name != name)))
    for lookup in waiting:
        if account is None:
            reply = say("host_commands.no_user", name=name)
            done = Commanded(lookup.by, lookup.command, False, reply, lookup.reply_to)
        else:
            request = VERBS.read_all(lookup.command)[0]
            done = _try(decision, request, lookup.by, lookup.reply_to, account)
        decision.emit(done)
        if lookup.reply_to is None and not done.ok:
            decision.alert(say("host_commands.failed", command=lookup.command, why=done.reply))
