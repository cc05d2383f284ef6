"""Commands that start, stop and move the game's clock."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from modbot.game.live.commands.arguments import Arguments, require_play, when
from modbot.game.live.decision import Decision
from modbot.game.live.events.public import (
    Cause,
    DeadlineMoved,
    Halted,
    RulesChanged,
    SilenceExcused,
)
from modbot.game.live.flow import calendar, opening, phases, queue
from modbot.game.live.settings import day_off
from modbot.game.live.state.public import Gap, Stage
from modbot.game.live.state.secret import Matter
from parsers.errors import InputError
from parsers.times import read_length, read_moment, zone_named


def _pause(decision: Decision, arguments: Arguments) -> str:
    if decision.public.paused:
        raise InputError("The game is paused already.")
    decision.emit(Halted(Gap(decision.moment), arguments.text))
    return 'Paused. Send "resume" to go on.'


def _resume(decision: Decision, arguments: Arguments) -> str:
    gap, phase = decision.public.gap, decision.phase
    if gap is None or not decision.public.paused:
        raise InputError("The game is not paused.")
    decision.emit(Halted(Gap(gap.start, decision.now)))
    lost, deadline = decision.now - gap.start, phase.deadline
    if deadline and deadline > gap.start and not phase.fixed:
        left = calendar.play_between(decision.settings.clock, gap.start, deadline)
        deadline = calendar.next_minute(
            calendar.after_play(decision.settings.clock, decision.now, left)
        )
    decision.emit(DeadlineMoved(deadline, Cause.RESUMED))
    if phase.stage in (Stage.DAY, Stage.DEALING):
        decision.record_posts()
        decision.emit(SilenceExcused(lost))
    for item in decision.secret.queue:
        if item.due:
            decision.enqueue(replace(item, due=item.due + lost))
    decision.count_again()
    return f"Resumed. Deadline: {when(decision, deadline)}."


def _new_deadline(decision: Decision, text: str) -> datetime | None:
    if text.casefold() in ("none", "off", "never"):
        if decision.phase.stage is not Stage.DAY and decision.knows_roles:
            raise InputError('Only a day can go without a deadline. Send "pause" to wait.')
        return None
    words = text.casefold().removeprefix("by ").removeprefix("to ")
    with suppress(InputError):
        shift = read_length(words.lstrip("+-− "))
        return (decision.phase.deadline or decision.now) + (-shift if words[0] in "-−" else shift)
    return read_moment(words, decision.moment, decision.settings.clock.zone)


def _deadline(decision: Decision, arguments: Arguments) -> str:
    require_play(decision)
    if decision.phase.stage is Stage.COUNT:
        raise InputError('Voting has closed. Send "undo" to open the day again.')
    deadline = _new_deadline(decision, arguments.text)
    if deadline and deadline <= decision.now:
        raise InputError(f'{when(decision, deadline)} has passed. To end now, send "end phase".')
    deadline = deadline and calendar.next_minute(deadline)
    decision.emit(DeadlineMoved(deadline, Cause.HOST, fixed=decision.public.paused))
    return f"Deadline: {when(decision, deadline)}."


def _end_phase(decision: Decision, arguments: Arguments) -> str:
    require_play(decision)
    if arguments.spelling == ("end night" if decision.phase.by_day else "end day"):
        raise InputError(f"It is {decision.phase.label} now, so nothing was ended.")
    if decision.public.paused:
        raise InputError('The game is paused. Send "resume" first.')
    waiting = [i for i in decision.secret.queue if i.matter is Matter.APPROVAL]
    if decision.phase.stage is Stage.COUNT:
        waiting = [i for i in decision.secret.queue if i.matter is Matter.VOTE]
    if not waiting:
        phases.end_early(decision, Cause.ENDED)
        return f"{decision.phase.label} ends within a minute, after a last read."
    for item in waiting:
        queue.settle(decision, item, item.default)
    return "The defaults apply."


def _set_skips(decision: Decision, skip: tuple[str, ...]) -> str:
    old, phase = decision.settings.clock, decision.phase
    clock = replace(old, skip=skip)
    decision.emit(RulesChanged(replace(decision.settings, clock=clock), decision.public.hosts))
    if phase.stage in (Stage.DAY, Stage.NIGHT) and not decision.public.paused:
        deadline = calendar.reskipped(old, clock, phase, decision.now)
        if deadline != phase.deadline:
            decision.emit(DeadlineMoved(deadline, Cause.HOST))
    deadline_now = when(decision, decision.phase.deadline)
    return f"Skipped: {', '.join(skip) or 'no days'}. Deadline: {deadline_now}."


def _days(decision: Decision, arguments: Arguments) -> list[str]:
    today = decision.now.astimezone(zone_named(decision.settings.clock.zone)).date()
    return [day_off(text, today) for text in arguments.text.replace(" and ", ",").split(",")]


def _skip(decision: Decision, arguments: Arguments) -> str:
    return _set_skips(
        decision, tuple(dict.fromkeys([*decision.settings.clock.skip, *_days(decision, arguments)]))
    )


def _unskip(decision: Decision, arguments: Arguments) -> str:
    days = _days(decision, arguments)
    return _set_skips(
        decision, tuple(day for day in decision.settings.clock.skip if day not in days)
    )


def _start(decision: Decision, arguments: Arguments) -> str:
    if decision.public.paused:
        raise InputError('The game is paused. Send "resume" first.')
    if decision.phase.stage is Stage.SIGNUPS:
        if len(decision.public.entrants) < opening.FEWEST_PLAYERS:
            raise InputError(f"A game needs {opening.FEWEST_PLAYERS} players at least.")
        opening.deal(decision)
        return "Sign-ups are closed."
    if decision.phase.stage is not Stage.DEALING:
        raise InputError('The game has begun. To start the next day, send "end phase".')
    if missing := sorted(set(map(decision.name, decision.secret.undelivered.values()))):
        raise InputError(f"Role PMs have yet to reach {', '.join(missing)}.")
    opening.begin_play(decision)
    return f"{decision.phase.label} has begun."


HANDLERS = {
    "pause": _pause,
    "resume": _resume,
    "deadline": _deadline,
    "end phase": _end_phase,
    "skip": _skip,
    "unskip": _unskip,
    "start": _start,
}
