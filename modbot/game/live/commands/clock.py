"""Commands that start, stop and move the game's clock."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from modbot.game.live.commands.arguments import Arguments, require_play, require_running, when
from modbot.game.live.commands.declaring import command
from modbot.game.live.commands.forms import CommandForm, Field, Group, in_play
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
from wording import Text, say

_LEAST_NOTICE = 60 * calendar.MINUTE
_DAYS = Field("days", "Days", hint="weekends")


@command(
    "start",
    say("host_clock.start_does"),
    CommandForm(Group.TIME, "Start now", (), lambda game: not (in_play(game) or game.over)),
)
def _start(decision: Decision, arguments: Arguments) -> Text:
    require_running(decision)
    if decision.phase.stage is Stage.SIGNUPS:
        if len(decision.public.entrants) < opening.FEWEST_PLAYERS:
            raise InputError(say("host_clock.too_few", fewest=opening.FEWEST_PLAYERS))
        opening.deal(decision)
        return say("host_clock.signups_closed")
    if decision.phase.stage is not Stage.DEALING:
        raise InputError(say("host_clock.begun_already"))
    if missing := sorted(set(map(decision.name, decision.secret.undelivered.values()))):
        raise InputError(say("host_clock.roles_unsent", names=missing))
    opening.begin_play(decision)
    return say("host_clock.begun", phase=decision.phase.title)


@command(
    "pause [REASON]",
    say("host_clock.pause_does"),
    CommandForm(
        Group.TIME,
        "Pause",
        (Field("reason", "Reason", optional=True),),
        lambda game: not (game.paused or game.over),
    ),
)
def _pause(decision: Decision, arguments: Arguments) -> Text:
    if decision.public.paused:
        raise InputError(say("host_clock.paused_already"))
    decision.emit(Halted(Gap(decision.moment), arguments.text))
    return say("host_clock.paused")


def _deadline_if_resumed(decision: Decision) -> datetime | None:
    """A time that the host named in the pause stands, unless the pause has all but used it up."""
    phase, gap, clock = decision.phase, decision.public.gap, decision.settings.clock
    if not (gap and decision.public.paused and phase.deadline):
        return phase.deadline
    start = phase.timed_from or gap.start
    notice = min(_LEAST_NOTICE, (phase.deadline - start) / 2)
    if phase.deadline <= start or (phase.fixed and phase.deadline >= decision.now + notice):
        return phase.deadline
    left = calendar.play_between(clock, start, phase.deadline)
    return calendar.next_minute(calendar.after_play(clock, decision.now, left))


@command(
    "resume",
    say("host_clock.resume_does"),
    CommandForm(Group.TIME, "Resume", (), lambda game: game.paused),
    aliases=("unpause",),
)
def _resume(decision: Decision, arguments: Arguments) -> Text:
    gap, phase = decision.public.gap, decision.phase
    if gap is None or not decision.public.paused:
        raise InputError(say("host_clock.not_paused"))
    lost, deadline = decision.now - gap.start, _deadline_if_resumed(decision)
    decision.emit(Halted(Gap(gap.start, decision.now)))
    held_from = phase.held_from and phase.held_from + lost
    decision.emit(DeadlineMoved(deadline, Cause.RESUMED, held_from))
    if phase.stage in (Stage.DAY, Stage.DEALING):
        decision.record_posts()
        decision.emit(SilenceExcused(lost))
    for item in decision.secret.queue:
        if item.due:
            decision.enqueue(replace(item, due=item.due + lost))
    decision.count_again()
    phases.dawn_if_ready(decision)
    return say("host_clock.resumed", deadline=when(decision, deadline))


def _is_a_length(text: str) -> bool:
    """Such as `+2h` or `in 2h`, which a pause moves on with it."""
    try:
        read_length(re.sub(r"(?i)^(?:by |to |in |for )?[-+− ]*", "", text))
    except InputError:
        return False
    return True


def _new_deadline(decision: Decision, text: str) -> datetime | None:
    if text.casefold() in ("none", "off", "never"):
        if decision.phase.stage is not Stage.DAY and decision.knows_roles:
            raise InputError(say("host_clock.needs_deadline"))
        return None
    words = text.casefold().removeprefix("by ").removeprefix("to ")
    with suppress(InputError):
        shift = read_length(words.lstrip("+-− "))
        base = _deadline_if_resumed(decision) or decision.now
        return max(base, decision.now) + (-shift if words[0] in "-−" else shift)
    return read_moment(words, decision.moment, decision.settings.clock.zone)


@command(
    "deadline WHEN",
    say("host_clock.deadline_does"),
    CommandForm(
        Group.TIME,
        "Move the deadline",
        (Field("when", "New deadline", hint="+12h, or friday 6pm"),),
        in_play,
    ),
    aliases=("extend", "extend deadline", "move deadline"),
    undoable=True,
)
def _deadline(decision: Decision, arguments: Arguments) -> Text:
    require_play(decision)
    if decision.phase.stage is Stage.COUNT:
        raise InputError(say("host_clock.voting_closed"))
    deadline = _new_deadline(decision, arguments.text)
    if deadline and deadline <= decision.now:
        raise InputError(say("host_clock.passed", time=when(decision, deadline)))
    deadline = deadline and calendar.next_minute(deadline)
    paused = decision.public.paused
    fixed, timed_from = (
        paused and not _is_a_length(arguments.text),
        decision.now if paused else None,
    )
    decision.emit(DeadlineMoved(deadline, Cause.HOST, fixed=fixed, timed_from=timed_from))
    key = (
        "host_clock.deadline_paused" if deadline and paused and not fixed else "host_clock.deadline"
    )
    return say(key, deadline=when(decision, deadline))


@command(
    "end phase",
    say("host_clock.end_does"),
    CommandForm(Group.TIME, "End the phase", (), in_play),
    aliases=("end day", "end night", "next phase"),
    warning="The phase ends within a minute, and its writeup follows.",
    undoable=True,
)
def _end_phase(decision: Decision, arguments: Arguments) -> Text:
    require_play(decision)
    if arguments.spelling == ("end night" if decision.phase.by_day else "end day"):
        raise InputError(say("host_clock.other_phase", phase=decision.phase.title))
    require_running(decision)
    waiting = [i for i in decision.secret.queue if i.matter is Matter.APPROVAL]
    if decision.phase.stage is Stage.COUNT:
        waiting = [i for i in decision.secret.queue if i.matter is Matter.VOTE]
    if not waiting:
        phases.end_early(decision, Cause.ENDED)
        return say("host_clock.ending", phase=decision.phase.title)
    for item in waiting:
        queue.settle(decision, item, item.default)
    return say("host_clock.defaults")


def _set_skips(decision: Decision, skip: tuple[str, ...]) -> Text:
    old, phase = decision.settings.clock, decision.phase
    clock = replace(old, skip=skip)
    decision.emit(RulesChanged(replace(decision.settings, clock=clock), decision.public.hosts))
    if phase.stage in (Stage.DAY, Stage.NIGHT) and not decision.public.paused:
        deadline = calendar.reskipped(old, clock, phase, decision.now)
        if deadline != phase.deadline:
            decision.emit(DeadlineMoved(deadline, Cause.HOST))
    return say("host_clock.skipped", days=skip, deadline=when(decision, decision.phase.deadline))


def _days(decision: Decision, arguments: Arguments) -> list[str]:
    today = decision.now.astimezone(zone_named(decision.settings.clock.zone)).date()
    return [day_off(text, today) for text in arguments.text.replace(" and ", ",").split(",")]


@command("skip DAYS", say("host_clock.skip_does"), CommandForm(Group.TIME, "Skip days", (_DAYS,)))
def _skip(decision: Decision, arguments: Arguments) -> Text:
    return _set_skips(
        decision, tuple(dict.fromkeys([*decision.settings.clock.skip, *_days(decision, arguments)]))
    )


@command(
    "unskip DAYS",
    say("host_clock.unskip_does"),
    CommandForm(
        Group.TIME,
        "Play on skipped days",
        (_DAYS,),
        lambda game: bool(game.settings.clock.skip) and not game.over,
    ),
)
def _unskip(decision: Decision, arguments: Arguments) -> Text:
    days = _days(decision, arguments)
    return _set_skips(
        decision, tuple(day for day in decision.settings.clock.skip if day not in days)
    )
