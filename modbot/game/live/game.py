"""The rules of a game in progress. Nothing here reads a clock or touches the world."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from modbot.game.live import (
    activity,
    chats,
    hosting,
    letters,
    opening,
    phases,
    queue,
    reading,
    tallies,
)
from modbot.game.live.configuring import reconfigure
from modbot.game.live.events import Event, event_from_json
from modbot.game.live.events.public import Posted
from modbot.game.live.events.secret import Commanded, Deferred, RoleDelivered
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
from modbot.game.live.progress import Unconfirmed, advance
from modbot.game.live.public import Stage
from modbot.game.live.secret import Backlog
from modbot.game.live.state import State
from modbot.game.live.turn import Turn
from modbot.game.live.wants import Wants, wake, wants
from modbot.game.referee import Referee
from parsers.posts import Letter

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
    "wants",
]


def fold(state: State, event: Event) -> State:
    """The state after an event. It runs no rules, so a journal always replays the same."""
    return event.folded(state)


def start(plan: Plan, at: datetime, referee: Referee | None) -> list[Event]:
    """A game's first events, or an `InputError` that says why the plan cannot be played."""
    turn = Turn(State(), at, None if plan.settings.mode == "tally" else referee)
    opening.open_game(turn, plan)
    return _finish(turn)


def decide(state: State, given: Input, referee: Referee | None) -> list[Event]:
    """What an input brings about. The state is left as it was: fold the events into it."""
    referee = referee if state.secret.setup is not None else None
    if isinstance(given, Read):
        return _read(state, given, referee)
    turn = Turn(state, given.at, referee)
    match given:
        case Command():
            hosting.obey(turn, given.by, given.text)
        case Identified():
            hosting.go_on(turn, given.name, given.account)
        case Delivered():
            _delivered(turn, given)
        case Undelivered():
            _undelivered(turn, given)
        case Configured():
            reconfigure(turn, given)
    return _finish(turn)


def answer(events: Sequence[Event]) -> tuple[bool, str]:
    """Whether the `Command` that caused these events was obeyed, and the reply to it."""
    replies = [event for event in events if isinstance(event, Commanded)]
    return all(reply.ok for reply in replies), "\n".join(reply.reply for reply in replies)


def addressed(state: State, letter: Letter, referee: Referee | None) -> bool:
    """Whether a letter makes sense in this game, for a sender who is in several."""
    referee = referee if state.secret.setup is not None else None
    return letters.makes_sense(Turn(state, letter.time, referee), letter)


def _finish(turn: Turn) -> list[Event]:
    """Go as far as is possible without a fresh read, and ask for one if a hammer needs it."""
    try:
        advance(turn, turn.now)
    except Unconfirmed as wait:
        if turn.secret.backlog is None and wait.until == turn.now:
            turn.emit(Deferred(Backlog(wait.until)))
    if turn.touched:
        chats.follow(turn)
    turn.record_table()
    return turn.events


def _keep_time(turn: Turn) -> None:
    if turn.public.paused or turn.public.over:
        return
    queue.apply_defaults(turn)
    if turn.phase.stage is Stage.DEALING:
        opening.replace_laggards(turn)
    activity.check(turn)
    tallies.check(turn)


def _read(state: State, read: Read, referee: Referee | None) -> list[Event]:
    waiting = state.secret.backlog
    if not (read.posts or read.edits or read.letters):
        due = wake(state)
        if due is None or due > read.at:
            return []
    backlog = reading.pending(state, read)
    until = backlog.until
    if waiting is None or read.fresh:
        turn = Turn(state, read.at, referee)
        if waiting:
            turn.emit(Deferred(None))
            turn.recount = min(waiting.until, read.at)
        try:
            reading.play(turn, backlog, read)
        except Unconfirmed as wait:
            until = wait.until
        else:
            _keep_time(turn)
            return _finish(turn)
    backlog = replace(backlog, until=until)
    empty = not (backlog.posts or backlog.edits or backlog.letters)
    return [] if empty or backlog == waiting else [Deferred(backlog, at=read.at)]


def _delivered(turn: Turn, report: Delivered) -> None:
    if report.key in turn.secret.undelivered:
        turn.emit(RoleDelivered(report.key))
    elif report.key.startswith("phase:"):
        awaited = report.key == turn.phase.key and not turn.phase.announced
        turn.emit(Posted(report.key, report.url, report.post))
        if awaited:
            phases.retime_late_announcement(turn, report.landed or report.at)


def _undelivered(turn: Turn, report: Undelivered) -> None:
    if seat := turn.secret.undelivered.get(report.key or ""):
        name = turn.name(seat)
        waits = " The game waits for it." if turn.phase.stage is Stage.DEALING else ""
        turn.alert(
            f"{name}'s role PM did not go out. {report.reason}{waits} "
            f'When that is put right, send "resend {name}", or else "replace {name}".'
        )
    elif report.to is None:
        turn.alert(report.reason)
    elif not turn.public.is_host(report.to):
        turn.alert(f"A message to {report.to.name} did not go out. {report.reason}")
    if report.key == turn.phase.key and not turn.phase.announced:
        turn.emit(Posted(report.key, None, None))
