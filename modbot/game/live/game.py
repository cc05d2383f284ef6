"""The rules of a game in progress. Nothing here reads a clock or touches the world."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from modbot.game.engine.referee import Referee
from modbot.game.live import commands, digest, proposals
from modbot.game.live.commands.undo import forecast
from modbot.game.live.decision import Decision
from modbot.game.live.events import Event, event_from_json
from modbot.game.live.events.public import Posted
from modbot.game.live.events.secret import Commanded, Deferred, RoleDelivered
from modbot.game.live.flow import opening, phases, queue, tallies
from modbot.game.live.flow.configuring import reconfigure
from modbot.game.live.flow.progress import Unconfirmed, advance
from modbot.game.live.incoming import confirmations, form, letters, timeline
from modbot.game.live.inputs import (
    Command,
    Configured,
    Delivered,
    Identified,
    Input,
    Read,
    Undelivered,
)
from modbot.game.live.plan import Plan
from modbot.game.live.players import activity, chats
from modbot.game.live.state import State
from modbot.game.live.state.public import Stage
from modbot.game.live.state.secret import Backlog
from modbot.game.live.wants import Wants, wake, wants
from parsers.posts import Letter
from wording import Text, say

__all__ = [
    "Event",
    "State",
    "Wants",
    "addressed",
    "answer",
    "decide",
    "event_from_json",
    "fold",
    "start",
    "undo_forecast",
    "wants",
]


def fold(state: State, event: Event) -> State:
    """The state after an event. It runs no rules, so a journal always replays the same."""
    return event.folded(state)


def start(plan: Plan, at: datetime, referee: Referee | None) -> list[Event]:
    """A game's first events, or an `InputError` that says why the plan cannot be played."""
    decision = Decision(State(), at, None if plan.settings.mode == "tally" else referee)
    opening.open_game(decision, plan)
    return _finish(decision)


def decide(state: State, given: Input, referee: Referee | None) -> list[Event]:
    """What an input brings about. The state is left as it was: fold the events into it."""
    referee = referee if state.secret.setup is not None else None
    if isinstance(given, Read):
        return _read(state, given, referee)
    decision = Decision(state, given.at, referee)
    match given:
        case Command():
            commands.obey(decision, given.by, given.text)
        case Identified():
            commands.go_on(decision, given.name, given.account)
        case Delivered():
            _delivered(decision, given)
        case Undelivered():
            _undelivered(decision, given)
        case Configured():
            reconfigure(decision, given)
    return _finish(decision)


def answer(events: Sequence[Event]) -> tuple[bool, str]:
    """Whether the `Command` that caused these events was obeyed, and the reply to it."""
    replies = [event for event in events if isinstance(event, Commanded)]
    lines = [
        say("host_commands.one_not_done", command=each.text, why=each.reply)
        if replies[1:] and not each.ok
        else each.reply
        for each in replies
    ]
    return all(reply.ok for reply in replies), "\n".join(map(str, lines))


def undo_forecast(
    state: State, arguments: str, at: datetime, referee: Referee | None
) -> tuple[Text, str]:
    """What `undo` with these arguments would do, and the command that does just that."""
    referee = referee if state.secret.setup is not None else None
    return forecast(Decision(state, at, referee), arguments)


def addressed(state: State, letter: Letter, referee: Referee | None) -> bool:
    """Whether a letter makes sense in this game, for a sender who is in several."""
    referee = referee if state.secret.setup is not None else None
    return letters.makes_sense(Decision(state, letter.time, referee), letter)


def _finish(decision: Decision) -> list[Event]:
    """Go as far as is possible without a fresh read, and ask for one if a hammer needs it."""
    try:
        advance(decision, decision.now)
    except Unconfirmed as wait:
        if decision.secret.backlog is None and wait.until == decision.now:
            decision.emit(Deferred(Backlog(wait.until)))
    proposals.drop_stale(decision)
    digest.check(decision)
    if decision.touched:
        chats.follow(decision)
    form.date_orders(decision)
    decision.record_table()
    return decision.events


def _keep_time(decision: Decision) -> None:
    if decision.public.paused or decision.public.over:
        return
    queue.apply_defaults(decision)
    confirmations.follow_up(decision)
    if decision.phase.stage is Stage.DEALING:
        opening.replace_laggards(decision)
    activity.check(decision)
    form.remind_host(decision)
    tallies.check(decision)


def _read(state: State, read: Read, referee: Referee | None) -> list[Event]:
    waiting = state.secret.backlog
    if not (read.posts or read.edits or read.letters):
        due = wake(state)
        if due is None or due > read.at:
            return []
    backlog = timeline.pending(state, read)
    until = backlog.until
    if waiting is None or read.fresh:
        decision = Decision(state, read.at, referee)
        if waiting:
            decision.emit(Deferred(None))
            decision.recount = min(waiting.until, read.at)
        try:
            timeline.play(decision, backlog, read)
        except Unconfirmed as wait:
            until = wait.until
        else:
            _keep_time(decision)
            return _finish(decision)
    backlog = replace(backlog, until=until)
    empty = not (backlog.posts or backlog.edits or backlog.letters)
    return [] if empty or backlog == waiting else [Deferred(backlog, at=read.at)]


def _delivered(decision: Decision, report: Delivered) -> None:
    if report.key in decision.secret.undelivered:
        decision.emit(RoleDelivered(report.key))
    elif report.key.startswith(proposals.ASKED):
        seat = report.key.removeprefix(proposals.ASKED)
        proposals.reached(decision, seat, report.landed or report.at)
    elif report.key.startswith("phase:"):
        awaited = report.key == decision.phase.key and not decision.phase.announced
        decision.emit(Posted(report.key, report.url, report.post))
        if awaited:
            phases.retime_late_announcement(decision, report.landed or report.at)


def _undelivered(decision: Decision, report: Undelivered) -> None:
    if seat := decision.secret.undelivered.get(report.key or ""):
        facts = {"name": decision.name(seat), "waits": decision.phase.stage is Stage.DEALING}
        decision.alert(say("running.role_unsent", why=report.reason, **facts))
    elif report.to is None:
        decision.alert(report.reason)
    elif not decision.public.is_host(report.to):
        decision.alert(say("running.unsent", name=report.to.name, why=report.reason))
    if report.key == decision.phase.key and not decision.phase.announced:
        decision.emit(Posted(report.key, None, None))
