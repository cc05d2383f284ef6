"""The host's commands. Each is obeyed whole or not at all, and journalled with who gave it."""

from collections.abc import Sequence
from dataclasses import replace

from modbot.game.live.commands import (
    clock,
    conduct,
    corrections,
    ending,
    people,
    reports,
    speaking,
    spectators,
    threads,
    undo,
)
from modbot.game.live.commands.arguments import Arguments, Unidentified
from modbot.game.live.commands.declaring import HostCommand, command, declared_in
from modbot.game.live.decision import Decision
from modbot.game.live.events.secret import Commanded, LookupsSet
from modbot.game.live.state.secret import Lookup
from modbot.game.live.undoing.corrections import record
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
    **declared_in(
        reports, clock, people, corrections, ending, conduct, undo, speaking, threads, spectators
    ),
}
VERBS = Verbs(each.verb for each in COMMANDS.values())


def _run(decision: Decision, request: Request, account: Account | None) -> Text:
    trial, given = decision.fork(), COMMANDS[request.verb.name]
    if decision.public.over and not given.after_the_end:
        raise InputError(say("host_commands.over"))
    trial.record_table()
    before, since = trial.state, len(trial.events)
    reply = given.run(trial, Arguments(request.rest, account, request.spelling))
    record(trial, request.text, before, since, undoable=given.undoable)
    decision.adopt(trial)
    return reply


def _refuse(decision: Decision, failed: Commanded, later: Sequence[str]) -> list[Commanded]:
    """Commands after one that fails are not tried, as they may rest on it."""
    untried = replace(failed, text="; ".join(later), reply=say("host_commands.not_tried"))
    refusals = [failed, untried] if later else [failed]
    for refusal in refusals:
        decision.emit(refusal)
    return refusals


def _in_turn(
    decision: Decision,
    requests: Sequence[Request],
    by: str,
    reply_to: Account | None,
    account: Account | None = None,
) -> list[Commanded]:
    """Returns the refusals. `account` is what the site found for the first command."""
    for place, request in enumerate(requests):
        later = tuple(f"{each.spelling} {each.rest}".strip() for each in requests[place + 1 :])
        try:
            reply = _run(decision, request, None if place else account)
        except Unidentified as wanted:
            lookup = Lookup(wanted.name, request.text, by, reply_to, later)
            decision.emit(LookupsSet((*decision.secret.lookups, lookup)))
            reply = say("host_commands.looking_up", name=wanted.name)
            decision.emit(Commanded(by, request.text, True, reply, reply_to))
            break
        except InputError as error:
            return _refuse(
                decision, Commanded(by, request.text, False, error.text, reply_to), later
            )
        decision.emit(Commanded(by, request.text, True, reply, reply_to))
    return []


def obey(decision: Decision, by: str, text: str, reply_to: Account | None = None) -> None:
    try:
        if decision.public.seat_of(reply_to or Account(by)):
            raise InputError(say("host_commands.player", name=by))
        requests = VERBS.read_all(text)
    except InputError as error:
        decision.emit(Commanded(by, text[:500], False, error.text, reply_to))
    else:
        _in_turn(decision, requests, by, reply_to)


def go_on(decision: Decision, name: str, account: Account | None) -> None:
    """Finish the commands that waited for a name to be looked up, and those that followed them."""
    waiting = [lookup for lookup in decision.secret.lookups if lookup.name == name]
    if waiting:
        decision.emit(LookupsSet(tuple(x for x in decision.secret.lookups if x.name != name)))
    for lookup in waiting:
        if account is None:
            reply = say("host_commands.no_user", name=name)
            failed = Commanded(lookup.by, lookup.command, False, reply, lookup.reply_to)
            refusals = _refuse(decision, failed, lookup.later)
        else:
            requests = [VERBS.read_all(text)[0] for text in (lookup.command, *lookup.later)]
            refusals = _in_turn(decision, requests, lookup.by, lookup.reply_to, account)
        for refusal in refusals if lookup.reply_to is None else ():
            decision.alert(say("host_commands.failed", command=refusal.text, why=refusal.reply))
