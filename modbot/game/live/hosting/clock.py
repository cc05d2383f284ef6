"""Commands that start, stop and move the game's clock."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from modbot.game.live import calendar, opening, phases, queue
from modbot.game.live.events.public import (
    Cause,
    DeadlineMoved,
    Halted,
    RulesChanged,
    SilenceExcused,
)
from modbot.game.live.hosting.order import Order, require_play, when
from modbot.game.live.public import Gap, Stage
from modbot.game.live.secret import Matter
from modbot.game.live.settings import day_off
from modbot.game.live.turn import Turn
from parsers.errors import InputError
from parsers.times import read_length, read_moment, zone_named


def _pause(turn: Turn, order: Order) -> str:
    if turn.public.paused:
        raise InputError("The game is paused already.")
    turn.emit(Halted(Gap(turn.moment), order.text))
    return 'Paused. Send "resume" to go on.'


def _resume(turn: Turn, order: Order) -> str:
    gap, phase = turn.public.gap, turn.phase
    if gap is None or not turn.public.paused:
        raise InputError("The game is not paused.")
    turn.emit(Halted(Gap(gap.start, turn.now)))
    lost, deadline = turn.now - gap.start, phase.deadline
    if deadline and deadline > gap.start and not phase.fixed:
        left = calendar.play_between(turn.settings.clock, gap.start, deadline)
        deadline = calendar.next_minute(calendar.after_play(turn.settings.clock, turn.now, left))
    turn.emit(DeadlineMoved(deadline, Cause.RESUMED))
    if phase.stage in (Stage.DAY, Stage.DEALING):
        turn.record_posts()
        turn.emit(SilenceExcused(lost))
    for item in turn.secret.queue:
        if item.due:
            turn.enqueue(replace(item, due=item.due + lost))
    turn.count_again()
    return f"Resumed. Deadline: {when(turn, deadline)}."


def _new_deadline(turn: Turn, text: str) -> datetime | None:
    if text.casefold() in ("none", "off", "never"):
        if turn.phase.stage is not Stage.DAY and turn.knows_roles:
            raise InputError('Only a day can go without a deadline. Send "pause" to wait.')
        return None
    words = text.casefold().removeprefix("by ").removeprefix("to ")
    with suppress(InputError):
        shift = read_length(words.lstrip("+-− "))
        return (turn.phase.deadline or turn.now) + (-shift if words[0] in "-−" else shift)
    return read_moment(words, turn.moment, turn.settings.clock.zone)


def _deadline(turn: Turn, order: Order) -> str:
    require_play(turn)
    if turn.phase.stage is Stage.COUNT:
        raise InputError('Voting has closed. Send "undo" to open the day again.')
    deadline = _new_deadline(turn, order.text)
    if deadline and deadline <= turn.now:
        raise InputError(f'{when(turn, deadline)} has passed. To end now, send "end phase".')
    deadline = deadline and calendar.next_minute(deadline)
    turn.emit(DeadlineMoved(deadline, Cause.HOST, fixed=turn.public.paused))
    return f"Deadline: {when(turn, deadline)}."


def _end_phase(turn: Turn, order: Order) -> str:
    require_play(turn)
    if order.spelling == ("end night" if turn.phase.by_day else "end day"):
        raise InputError(f"It is {turn.phase.label} now, so nothing was ended.")
    if turn.public.paused:
        raise InputError('The game is paused. Send "resume" first.')
    waiting = [i for i in turn.secret.queue if i.matter is Matter.APPROVAL]
    if turn.phase.stage is Stage.COUNT:
        waiting = [i for i in turn.secret.queue if i.matter is Matter.VOTE]
    if not waiting:
        phases.end_early(turn, Cause.ENDED)
        return f"{turn.phase.label} ends within a minute, after a last read."
    for item in waiting:
        queue.settle(turn, item, item.default)
    return "The defaults apply."


def _set_skips(turn: Turn, skip: tuple[str, ...]) -> str:
    old, phase = turn.settings.clock, turn.phase
    clock = replace(old, skip=skip)
    turn.emit(RulesChanged(replace(turn.settings, clock=clock), turn.public.hosts))
    if phase.stage in (Stage.DAY, Stage.NIGHT) and not turn.public.paused:
        deadline = calendar.reskipped(old, clock, phase, turn.now)
        if deadline != phase.deadline:
            turn.emit(DeadlineMoved(deadline, Cause.HOST))
    return f"Skipped: {', '.join(skip) or 'no days'}. Deadline: {when(turn, turn.phase.deadline)}."


def _days(turn: Turn, order: Order) -> list[str]:
    today = turn.now.astimezone(zone_named(turn.settings.clock.zone)).date()
    return [day_off(text, today) for text in order.text.replace(" and ", ",").split(",")]


def _skip(turn: Turn, order: Order) -> str:
    return _set_skips(turn, tuple(dict.fromkeys([*turn.settings.clock.skip, *_days(turn, order)])))


def _unskip(turn: Turn, order: Order) -> str:
    days = _days(turn, order)
    return _set_skips(turn, tuple(day for day in turn.settings.clock.skip if day not in days))


def _start(turn: Turn, order: Order) -> str:
    if turn.public.paused:
        raise InputError('The game is paused. Send "resume" first.')
    if turn.phase.stage is Stage.SIGNUPS:
        if len(turn.public.entrants) < opening.FEWEST_PLAYERS:
            raise InputError(f"A game needs {opening.FEWEST_PLAYERS} players at least.")
        opening.deal(turn)
        return "Sign-ups are closed."
    if turn.phase.stage is not Stage.DEALING:
        raise InputError('The game has begun. To start the next day, send "end phase".')
    if missing := sorted(set(map(turn.name, turn.secret.undelivered.values()))):
        raise InputError(f"Role PMs have yet to reach {', '.join(missing)}.")
    opening.begin_play(turn)
    return f"{turn.phase.label} has begun."


HANDLERS = {
    "pause": _pause,
    "resume": _resume,
    "deadline": _deadline,
    "end phase": _end_phase,
    "skip": _skip,
    "unskip": _unskip,
    "start": _start,
}
