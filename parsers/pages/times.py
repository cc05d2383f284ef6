"""Times as boards print them: in the reader's zone, language and format."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from parsers.pages import words

_WORD = r"[^\W\d_]{3,12}"
_NUMERIC = r"(?<![\d:])(\d{4}|\d\d?)([-./]) ?(\d\d?)[-./] ?(\d{4}|\d\d?)(?![\d:])"
_NUMERIC_DATE = re.compile(_NUMERIC)
_DATE = re.compile(
    rf"\b(?:{_NUMERIC}"
    rf"|(?P<month>{_WORD})\.?[ -](?P<day>\d\d?)(?:st|nd|rd|th)?[, -]+(?P<year>\d{{4}})"
    rf"|(?P<day2>\d\d?)(?:st|nd|rd|th|er|\.)?[ -](?:de |of )?(?P<month2>{_WORD})"
    rf"[., -]+(?:de )?(?P<year2>\d{{4}}|\d\d(?![\d:]))"
    rf"|(?:(?P<today>{words.TODAY})|(?P<yesterday>{words.YESTERDAY}))\b)"
)
_TIME = re.compile(r"(?<!\d)(\d\d?)[:h](\d\d)(?::(\d\d))?(?!\d) ?(?:([ap])\.? ?m\b)?")
_AGO = re.compile(rf"\b(?:{words.AGO})\b")
_SPAN = re.compile(rf"\b(\d{{1,3}}|an?|one|einer|une|un) (?:({words.MINUTES})|{words.SECONDS})")
_LONG_SPAN = re.compile(r"\d (?:h|stunde|or[ae]|uur|day|tag|jour|d[ií]a)")
_MOMENTS = re.compile(words.MOMENTS_AGO)
_OFFSET = re.compile(r"\b(?:UTC|GMT|WEZ)(?: ?([-+−]) ?(\d\d?)(?::(\d\d)|[.,](\d\d?))?)?")
_ZONE_NAME = re.compile(r"[A-Z][a-z]+(?:/[A-Za-z_ -]+)+(?= ; )")
_QUARTER = 15 * 60


class Stamp(NamedTuple):
    time: datetime | None = None
    minutes_only: bool = False


def exact_time(value: object) -> datetime | None:
    """A Unix time, or an ISO time that states its offset, in UTC."""
    try:
        if isinstance(value, int | float) or (isinstance(value, str) and value.isdecimal()):
            return datetime.fromtimestamp(float(value), UTC) if float(value) > 0 else None
        if isinstance(value, str) and (time := datetime.fromisoformat(value)).tzinfo:
            return time.astimezone(UTC)
    except (ValueError, OverflowError, OSError):
        pass
    return None


@dataclass(frozen=True, slots=True)
class Calendar:
    """What it takes to turn a board's printed times into moments."""

    zone: tzinfo = UTC
    now: datetime | None = None
    day_first: bool = False
    """How to take 01-02-2030 and 01/02/2030. With dots, the day always leads."""

    def read(self, text: str) -> Stamp:
        """The first time in this text. "3 hours ago" is too vague, and gives no time."""
        text = " ".join(text.lower().split())
        try:
            for found in _DATE.finditer(text):
                day = self._day(found)
                clock = _TIME.search(text, found.end()) or _TIME.search(text, 0, found.start())
                if day and clock:
                    return Stamp(self._moment(day, clock), clock[3] is None)
            return self._ago(text)
        except (ValueError, OverflowError):
            return Stamp()

    def _day(self, found: re.Match[str]) -> date | None:
        if found[1]:
            return self._numeric_day(*found.group(1, 2, 3, 4))
        if name := found["month"] or found["month2"]:
            month, year = words.month_number(name), _year(found["year"] or found["year2"])
            return date(year, month, int(found["day"] or found["day2"])) if month else None
        if self.now is None:
            return None
        return self.now.astimezone(self.zone).date() - timedelta(days=bool(found["yesterday"]))

    def _numeric_day(self, first: str, separator: str, second: str, last: str) -> date:
        if len(first) == 4:
            return date(int(first), int(second), int(last))
        month, day = int(first), int(second)
        if month > 12 or (day <= 12 and (self.day_first or separator == ".")):
            month, day = day, month
        return date(_year(last), month, day)

    def _moment(self, day: date, clock: re.Match[str]) -> datetime:
        hour, minute, second = _clock_face(clock)
        local = datetime(day.year, day.month, day.day, hour, minute, second, tzinfo=self.zone)
        if self.now is None or isinstance(self.zone, timezone):
            return local.astimezone(UTC)
        # When clocks go back an hour comes twice: take the later one once it has happened.
        later = local.replace(fold=1).astimezone(UTC)
        return later if later <= self.now else local.astimezone(UTC)

    def _ago(self, text: str) -> Stamp:
        span = _SPAN.search(text) if _AGO.search(text) else None
        if self.now is None or _LONG_SPAN.search(text):
            return Stamp()
        if _MOMENTS.search(text):
            seconds = 0
        elif span:
            seconds = (int(span[1]) if span[1].isdecimal() else 1) * (60 if span[2] else 1)
        else:
            return Stamp()
        time = self.now - timedelta(seconds=seconds)
        return Stamp(time.astimezone(UTC).replace(second=0, microsecond=0), True)

    def ordered_like(self, texts: Iterable[str]) -> "Calendar":
        """With the order of day and month that one of these dates proves, if any does."""
        for text in texts:
            found = _NUMERIC_DATE.search(text)
            if found and len(found[1]) < 4 and max(int(found[1]), int(found[3])) > 12:
                return replace(self, day_first=int(found[1]) > 12)
        return self

    def set_by(self, text: str) -> "Calendar":
        """Corrected by a page's line on its zone and time ("All times are GMT -5. It is 09:30")."""
        zone = _named_zone(text) or _stated_zone(text)
        text = _OFFSET.sub("", text).lower()
        if zone is None and self.now:
            zone = _clock_zone(text, self.now, self.zone)
        calendar = replace(self, zone=zone) if zone else self
        if self.now is None:
            return replace(calendar, now=calendar.read(text).time)
        if not _NUMERIC_DATE.search(text):
            return calendar
        other = replace(calendar, day_first=not calendar.day_first)
        return other if other._shows_now(text) and not calendar._shows_now(text) else calendar

    def _shows_now(self, text: str) -> bool:
        time = self.read(text).time
        return bool(time and self.now and abs(time - self.now) < timedelta(days=1))


def _year(digits: str) -> int:
    return int(digits) + (2000 if len(digits) <= 2 else 0)


def _clock_face(clock: re.Match[str]) -> tuple[int, int, int]:
    hour = int(clock[1])
    if clock[4] and hour <= 12:
        hour = hour % 12 + (12 if clock[4] == "p" else 0)
    return hour, int(clock[2]), int(clock[3] or 0)


def _named_zone(text: str) -> tzinfo | None:
    if found := _ZONE_NAME.match(text):
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo(found[0].replace(" ", "_"))
    return None


def _stated_zone(text: str) -> tzinfo | None:
    found = _OFFSET.search(text)
    if found is None:
        return None
    hours = int(found[2] or 0) + int(found[3] or 0) / 60 + float(f"0.{found[4] or 0}")
    # phpBB 3.0 prints the winter offset, followed by "[ DST ]" in summer.
    summer = bool(re.search(r"\[ ?\w[\w ]* ?\]", text[found.end() : found.end() + 30]))
    hours = (hours if found[1] == "+" else -hours) + summer
    return timezone(timedelta(hours=hours)) if abs(hours) <= 15 else None


def _clock_zone(text: str, now: datetime, expected: tzinfo) -> tzinfo | None:
    """The zone in which the page's clock shows `now`; None if the page is stale."""
    clock = _TIME.search(text)
    if clock is None:
        return None
    hour, minute, _ = _clock_face(clock)
    utc = now.astimezone(UTC)
    ahead = ((hour - utc.hour) * 60 + minute - utc.minute) * 60
    rounded = round(ahead / _QUARTER) * _QUARTER
    if abs(ahead - rounded) > 120:
        return None
    if (rounded - (now.astimezone(expected).utcoffset() or timedelta()).seconds) % 86400 == 0:
        return expected
    return timezone(timedelta(seconds=(rounded + 10.5 * 3600) % 86400 - 10.5 * 3600))
