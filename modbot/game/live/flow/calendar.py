"""When stages end: at fixed local times or after fixed lengths, less the days that are skipped."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from modbot.game.engine.cycle import Nights
from modbot.game.live.settings import NEVER, ClockSettings
from modbot.game.live.state.public import Phase, Public, Stage
from parsers.times import TimeOfDay, read_weekdays, zone_named

MINUTE = timedelta(minutes=1)
DAY = timedelta(days=1)
_MIDNIGHT = TimeOfDay(0)


def this_minute(moment: datetime) -> datetime:
    return moment.astimezone(UTC).replace(second=0, microsecond=0)


def next_minute(moment: datetime) -> datetime:
    """Deadlines fall on whole minutes, as that is how they are announced."""
    return this_minute(moment + MINUTE - timedelta.resolution)


def _date(clock: ClockSettings, moment: datetime) -> date:
    return moment.astimezone(zone_named(clock.zone)).date()


def _skipped(clock: ClockSettings, moment: datetime) -> bool:
    day = _date(clock, moment)
    return any(
        name == day.isoformat() or day.weekday() in read_weekdays(name) for name in clock.skip
    )


def _midnight_after(clock: ClockSettings, moment: datetime) -> datetime:
    return _MIDNIGHT.on(_date(clock, moment) + DAY, clock.zone)


def after_play(clock: ClockSettings, start: datetime, length: timedelta) -> datetime:
    """The moment when `length` has passed, not counting skipped days."""
    while clock.skip:
        midnight = _midnight_after(clock, start)
        if not _skipped(clock, start):
            if length < midnight - start:
                break
            length -= midnight - start
        start = midnight
    return start + length


def play_between(clock: ClockSettings, start: datetime, end: datetime) -> timedelta:
    total = NEVER
    while start < end:
        stop = min(_midnight_after(clock, start), end)
        total += NEVER if _skipped(clock, start) else stop - start
        start = stop
    return total


def _occurrence(clock: ClockSettings, time: TimeOfDay, earliest: datetime) -> datetime:
    moment = time.next_from(earliest, clock.zone)
    while _skipped(clock, moment):
        moment = time.next_from(moment + MINUTE, clock.zone)
    return moment


def _usual(
    clock: ClockSettings, end: TimeOfDay, other: TimeOfDay | None, now: datetime
) -> timedelta:
    """How long a phase that ends at a fixed time lasts when the game runs to schedule."""
    if other is not None:
        begins = other.next_from(now, clock.zone)
        return end.next_from(begins + MINUTE, clock.zone) - begins
    rest = (clock.night if end is clock.dusk else clock.day) or DAY
    return DAY - rest % DAY


def _ending(
    clock: ClockSettings,
    now: datetime,
    length: timedelta,
    time: TimeOfDay | None,
    reserve: timedelta = NEVER,
) -> datetime:
    """A fixed time is the occurrence nearest the length that leaves at least half of it."""
    if time is None:
        return next_minute(after_play(clock, now, length))
    least = max((length + reserve) / 2, length - DAY / 2)
    return _occurrence(clock, time, after_play(clock, now, least))


def dusk_after(clock: ClockSettings, now: datetime, number: int) -> datetime | None:
    """The deadline of a day that is announced at `now`."""
    length = clock.first_day if number == 1 and clock.first_day is not None else clock.day
    if length is None and clock.dusk and clock.order.night is not Nights.SEPARATE:
        length = DAY
    if length is None:
        length = _usual(clock, clock.dusk, clock.dawn, now) if clock.dusk else 2 * DAY
    return _ending(clock, now, length, clock.dusk) if length else None


def orders_close_after(clock: ClockSettings, now: datetime) -> datetime:
    """When orders close in a night that is announced at `now`. Dawn follows the window."""
    length = clock.night or (_usual(clock, clock.dawn, clock.dusk, now) if clock.dawn else DAY)
    window = clock.question_window
    dawn = clock.dawn or (clock.dusk if clock.order.night is Nights.COMBINED else None)
    return this_minute(_ending(clock, now, max(length, window), dawn, window) - window)


def twilight(clock: ClockSettings) -> timedelta:
    """A combined phase has one window, for the questions of its day and of its night."""
    combined = clock.order.night is Nights.COMBINED
    return max(clock.twilight, clock.question_window) if combined else clock.twilight


@dataclass(frozen=True, slots=True)
class SoftDeadline:
    deadline: datetime
    latest: datetime
    """How far it can still slip."""


def softened(public: Public) -> SoftDeadline | None:
    """The new deadline, if a late vote puts a soft one off."""
    clock, phase, moved = public.settings.clock, public.phase, public.voting.moved
    if not (clock.soft_deadline and phase.stage is Stage.DAY and phase.deadline and moved):
        return None
    latest = phase.latest or next_minute(after_play(clock, phase.deadline, clock.soft_limit))
    deadline = min(next_minute(after_play(clock, moved, clock.soft_deadline)), latest)
    return SoftDeadline(deadline, latest) if deadline > phase.deadline else None


def window_end(length: timedelta, closed: datetime, now: datetime) -> datetime:
    """A window keeps to the schedule, unless the bot was too late for it to run in full."""
    return next_minute(closed + length if now - closed <= 2 * MINUTE else now + length)


def reskipped(
    old: ClockSettings, new: ClockSettings, phase: Phase, now: datetime
) -> datetime | None:
    """The phase's deadline under a new list of skipped days."""
    if phase.deadline is None or phase.deadline <= now:
        return phase.deadline
    moved = next_minute(after_play(new, now, play_between(old, now, phase.deadline)))
    time = new.dusk if phase.by_day else new.dawn
    if time is None or moved == phase.deadline:
        return moved
    window = new.question_window if phase.by_night else NEVER
    return _occurrence(new, time, moved + window) - window


def cutoff(public: Public) -> datetime | None:
    """When a read can show everything up to the deadline, its own minute included."""
    phase = public.phase
    if phase.deadline is None or public.paused or not phase.announced or phase.stage is Stage.COUNT:
        return None
    return phase.deadline + MINUTE


def is_late(public: Public, time: datetime) -> bool:
    deadline = public.phase.deadline
    if deadline is None or not public.phase.announced:
        return False
    if public.gap and public.paused and public.gap.start <= deadline:
        return False
    return time > deadline if public.settings.clock.strict else time >= deadline + MINUTE


def is_before(time: datetime, moment: datetime, minutes_only: bool) -> bool:
    """A time shown without seconds gets the benefit of the doubt."""
    return time < (this_minute(moment) if minutes_only else moment)


def in_gap(public: Public, time: datetime, minutes_only: bool) -> bool:
    gap = public.gap
    if gap is None or time < gap.start:
        return False
    return gap.end is None or is_before(time, gap.end, minutes_only)


def next_reminder(public: Public) -> datetime | None:
    phase = public.phase
    if phase.deadline is None or phase.stage not in (Stage.DAY, Stage.NIGHT):
        return None
    times = (phase.deadline - lead for lead in public.settings.clock.reminders if lead)
    return min((time for time in times if time > public.reminded), default=None)
