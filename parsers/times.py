"""Times, lengths and dates as people write them: `6pm`, `18:00`, `6 PM EST`, `48h`, `friday`."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from parsers.errors import InputError
from wording import Sentence, say

LONGEST = timedelta(days=366)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)

# People write EST all year round, and mean the clocks in New York.
_ZONES = {
    "UTC": "utc gmt z",
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "Europe/London": "bst uk",
    "Europe/Paris": "cet cest",
    "Europe/Athens": "eet eest",
    "Australia/Sydney": "aest aedt",
    "Pacific/Auckland": "nzst nzdt",
    "Asia/Tokyo": "jst",
}
_SECONDS = {
    1: "s sec secs second seconds",
    60: "m min mins minute minutes",
    3600: "h hr hrs hour hours",
    86400: "d day days",
    604800: "w wk wks week weeks",
}
_UNITS = {word: seconds for seconds, words in _SECONDS.items() for word in words.split()}
_FILLERS = ("at", "on", "in", "for")
_AMOUNT = re.compile(r"(\d{1,9}(?:\.\d{1,9})?|an?(?= )|one(?= )) ?([a-z]+)(?:,? and |[, ]*)")
_OFFSET = re.compile(r"(?:utc|gmt) ?([+-])(\d{1,2})(?::?([0-5]\d))?")
_CLOCK = re.compile(
    r"(?:(noon|midday|midnight)|(\d{1,2})(?:[:.h]?(\d\d)(?::00)?)?(?: ?([ap])\.? ?m\b\.?)?)"
    r"(?: (.+))?"
)
_ISO_DATE = re.compile(r"(\d{4})[-/](\d{1,2})[-/](\d{1,2})")
_NAMED_DATE = re.compile(
    r"(?:([a-z]{3,9})\.? (\d{1,2})(?:st|nd|rd|th)?|(\d{1,2})(?:st|nd|rd|th)? (?:of )?([a-z]{3,9}))"
    r"(?:,? (\d{4}))?"
)


@dataclass(frozen=True, slots=True)
class TimeOfDay:
    """A time on the wall clock of `zone`, or else of the game's zone."""

    hour: int
    minute: int = 0
    zone: str | None = None

    def __str__(self) -> str:
        return f"{self.hour:02}:{self.minute:02} {self.zone or ''}".strip()

    def on(self, day: date, zone: str) -> datetime:
        """In UTC. A time that the clocks skip comes an hour later; one that repeats, first."""
        wall = time(self.hour, self.minute)
        return datetime.combine(day, wall, zone_named(self.zone or zone)).astimezone(UTC)

    def next_from(self, moment: datetime, zone: str) -> datetime:
        """Its first occurrence at or after `moment`."""
        day = moment.astimezone(zone_named(self.zone or zone)).date()
        today = self.on(day, zone)
        return today if today >= moment else self.on(day + timedelta(days=1), zone)


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).replace("−", "-").casefold().split())


@cache
def _zone_names() -> dict[str, str]:
    return {name.casefold(): name for name in available_timezones()}


def read_zone(text: str) -> str:
    """The standard name of a time zone."""
    word = _plain(text).strip("()").removesuffix(" time")
    for name, short in _ZONES.items():
        if word in short.split():
            return name
    if (offset := _OFFSET.fullmatch(word)) and int(offset[2]) <= 14:
        return f"UTC{offset[1]}{int(offset[2]):02}:{offset[3] or '00'}"
    if known := _zone_names().get(word.replace(" ", "_")):
        return known
    raise InputError(say("times.no_zone", text=text))


def zone_named(name: str) -> tzinfo:
    """The zone for a name that `read_zone` gave."""
    if offset := _OFFSET.fullmatch(name.casefold()):
        shift = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(shift if offset[1] == "+" else -shift)
    return ZoneInfo(name)


def read_length(text: str) -> timedelta:
    """`48h`, `2 days`, `1 day and 12 hours`, `1.5h`. A bare number could be any of them."""
    words, position, seconds = _plain(text), 0, 0.0
    if words == "0":
        return timedelta(0)
    while (part := _AMOUNT.match(words, position)) and part[2] in _UNITS:
        seconds += (float(part[1]) if part[1][0].isdigit() else 1) * _UNITS[part[2]]
        position = part.end()
    if not words or position < len(words):
        raise InputError(say("times.no_length", text=text))
    if seconds > LONGEST.total_seconds():
        raise InputError(say("times.too_long", text=text, days=LONGEST.days))
    return timedelta(seconds=round(seconds))


def length_in_words(length: timedelta) -> str:
    """`2 days 3 hours`: as files hold it. People are sent `say_length`."""
    rest, parts = max(round(length.total_seconds()), 0), []
    for size, unit in ((86400, "day"), (3600, "hour"), (60, "minute"), (1, "second")):
        count, rest = divmod(rest, size)
        if count:
            parts.append(f"{count} {unit}{'s' * (count != 1)}")
    return " ".join(parts) or "0 minutes"


def read_time(text: str) -> TimeOfDay:
    """`18:00`, `6pm`, `6:30 PM EST`, `noon`. A bare `6` could be morning or evening."""
    fault = InputError(say("times.no_time", text=text))
    found = _CLOCK.fullmatch(_plain(text))
    if not found:
        raise fault
    word, hours, minutes, half, zone = found.groups()
    hour, minute = (12 * (word != "midnight"), 0) if word else (int(hours), int(minutes or 0))
    if half:
        if not 1 <= hour <= 12:
            raise fault
        hour = hour % 12 + 12 * (half == "p")
    elif not word and minutes is None and hour <= 12:
        raise fault
    if minute > 59 or (hour, minute) > (24, 0):
        raise fault
    return TimeOfDay(hour % 24, minute, read_zone(zone) if zone else None)


def _position(word: str, names: tuple[str, ...]) -> int | None:
    return next(
        (n for n, name in enumerate(names) if len(word) > 2 and name.startswith(word)), None
    )


def read_weekdays(text: str) -> tuple[int, ...]:
    """The days that `weekends` or `sundays` names, Monday being 0; empty for anything else."""
    word = _plain(text).removesuffix("s")
    if word == "weekend":
        return (5, 6)
    day = _position(word, WEEKDAYS)
    return () if day is None else (day,)


def read_date(text: str, today: date | None = None) -> date:
    """`2027-01-05` or `5 Jan 2027`; given `today`, also the next `Jan 5`, `friday` or `tomorrow`.

    `1/5` is refused, as it means two different days.
    """
    words = _plain(text)
    fault = InputError(say("times.no_date", text=text))
    if today and words in ("today", "tonight", "tomorrow"):
        return today + timedelta(days=words == "tomorrow")
    if today and len(days := read_weekdays(words.removeprefix("next "))) == 1:
        return today + timedelta(days=(days[0] - today.weekday() - 1) % 7 + 1)
    try:
        if iso := _ISO_DATE.fullmatch(words):
            return date(*map(int, iso.groups()))
        named = _NAMED_DATE.fullmatch(words)
        if named and (month := _position(named[1] or named[4], MONTHS)) is not None:
            day = int(named[2] or named[3])
            if named[5]:
                return date(int(named[5]), month + 1, day)
            if today:
                return date(
                    today.year + ((month + 1, day) < (today.month, today.day)), month + 1, day
                )
    except ValueError:
        raise fault from None
    raise fault


def _splits(words: list[str]) -> list[tuple[str, str]]:
    """Every way to take the words as a date and a time, in either order."""
    halves = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words))]
    return halves + [(second, first) for first, second in halves]


def _moments(words: list[str], now: datetime, zone: str) -> Iterator[datetime]:
    whole, today = " ".join(words), now.astimezone(zone_named(zone)).date()
    with suppress(InputError):
        yield now + read_length(whole)
    with suppress(InputError):
        yield read_time(whole).next_from(now, zone)
    with suppress(InputError, OverflowError):
        yield TimeOfDay(23, 59).on(read_date(whole, today), zone)
    for day, clock in _splits(words):
        with suppress(InputError, OverflowError):
            yield read_time(clock).on(read_date(day, today), zone)


def read_moment(text: str, now: datetime, zone: str) -> datetime:
    """`in 3h`, `6pm`, `friday 18:00`, `2027-01-05 6 pm EST`, in UTC. A bare date is its end."""
    words = [w for w in _plain(text).replace(",", " ").split() if w not in _FILLERS]
    found = list(_moments(words, now, zone)) if len(words) <= 12 else []
    if found and abs(found[0] - now) <= LONGEST:
        return found[0]
    raise InputError(say("times.no_moment", text=text))


def say_length(length: timedelta) -> Sentence:
    minutes, seconds = divmod(max(round(length.total_seconds()), 0), 60)
    hours, minutes = divmod(minutes, 60)
    return say("times.length", days=hours // 24, hours=hours % 24, minutes=minutes, seconds=seconds)


def say_moment(moment: datetime, zone: str) -> Sentence:
    local = moment.astimezone(zone_named(zone))
    return say(
        "times.moment",
        weekday=local.weekday(),
        day=local.day,
        month=local.month,
        time=f"{local:%H:%M}",
        zone=local.tzname(),
    )


def moment_in_words(moment: datetime, zone: str) -> str:
    """`Fri 25 Dec, 18:00 EST`, whatever the computer's language."""
    return str(say_moment(moment, zone))
