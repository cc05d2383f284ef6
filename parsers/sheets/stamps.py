"""The times at which a form was sent. They decide ties and deadlines, so none is guessed."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from typing import Literal

from parsers.errors import InputError
from parsers.sheets.rows import Submission
from parsers.times import read_date, read_zone, say_moment, zone_named
from wording import say

DateOrder = Literal["day-first", "month-first"]

_ORDERS: tuple[DateOrder, ...] = ("day-first", "month-first")
_STAMP = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?(?P<date>.+?)(?:,? at |,? |t)"
    r"(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,]\d+)?)?"
    r"(?: ?(?P<half>[ap])\.? ?m\b\.?)? ?(?P<zone>[a-z(+-].*)?"
)
_NUMBERS = re.compile(r"(\d{1,4})[-/.] ?(\d\d?)[-/.] ?(\d{1,4})\.?")
_SERIAL = re.compile(r"\d{5}[.,]\d+")
_SERIAL_ZERO = datetime(1899, 12, 30)  # noqa: DTZ001
# Unlike people, a form means by EST five hours behind UTC, in summer too.
_HOURS = {"hst": -10, "akst": -9, "akdt": -8, "pst": -8, "pdt": -7, "mst": -7, "mdt": -6}
_HOURS |= {"cst": -6, "cdt": -5, "est": -5, "edt": -4, "ast": -4, "adt": -3, "wet": 0, "west": 1}
_HOURS |= {"bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "aest": 10, "aedt": 11}
_HOURS |= {"nzst": 12, "nzdt": 13}


@dataclass(frozen=True, slots=True)
class Span:
    """When the rows can have been sent."""

    start: datetime
    end: datetime


def _days(text: str) -> Mapping[DateOrder, date]:
    numbers = _NUMBERS.fullmatch(text)
    if numbers is None:
        named = re.sub(r"(?<=\D )(?=\d\d$)", "20", re.sub(r"[-.]+ ?", " ", text))
        return dict.fromkeys(_ORDERS, read_date(named))
    first, second, third = map(int, numbers.groups())
    if len(numbers[1]) == 4:
        return dict.fromkeys(_ORDERS, date(first, second, third))
    days = {}
    for order, (month, day) in zip(_ORDERS, ((second, first), (first, second)), strict=True):
        with suppress(ValueError):
            days[order] = date(third + 2000 * (third < 100), month, day)
    return days


def _zone(text: str) -> tzinfo:
    if text in _HOURS:
        return timezone(timedelta(hours=_HOURS[text]))
    return zone_named(read_zone(re.sub(r"^(?=[+-])", "utc", text.partition(" (")[0])))


def _wall_times(text: str) -> Mapping[DateOrder, datetime]:
    """With no zone, where the text names none."""
    if _SERIAL.fullmatch(text):
        seconds = round(float(text.replace(",", ".")) * 86_400)
        return dict.fromkeys(_ORDERS, _SERIAL_ZERO + timedelta(seconds=seconds))
    if not (found := _STAMP.fullmatch(text)):
        return {}
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] == "p")
    zone = _zone(found["zone"]) if found["zone"] else None
    clock = time(hour, int(found["minute"]), int(found["second"] or 0), tzinfo=zone)
    return {order: datetime.combine(day, clock) for order, day in _days(found["date"]).items()}


def _readings(row: Submission, zone: str | None) -> Mapping[DateOrder, datetime]:
    text = " ".join(unicodedata.normalize("NFKC", row.stamp).casefold().split())
    walls: Mapping[DateOrder, datetime] = {}
    with suppress(InputError, ValueError):
        walls = {
            order: wall for order, wall in _wall_times(text).items() if 1970 < wall.year < 9000
        }
    if not walls:
        raise InputError(say("sheets.no_time", row=row.number, text=row.stamp[:60]))
    if zone is None and any(wall.tzinfo is None for wall in walls.values()):
        raise InputError(say("sheets.no_zone", row=row.number, text=row.stamp))
    return {
        order: wall.replace(tzinfo=wall.tzinfo or zone_named(zone or "UTC")).astimezone(UTC)
        for order, wall in walls.items()
    }


def read_stamps(
    rows: Sequence[Submission], span: Span, zone: str | None, dates: DateOrder | None
) -> list[datetime]:
    """Each row's time. `3/4` is read the one way that puts every row within the span."""
    readings = [_readings(row, zone) for row in rows]
    misfits = {
        order: [
            place
            for place, reading in enumerate(readings)
            if order not in reading or not span.start <= reading[order] <= span.end
        ]
        for order in ([dates] if dates else _ORDERS)
    }
    fitting = [[each[order] for each in readings] for order, out in misfits.items() if not out]
    if not fitting:
        row = rows[min(misfits.values(), key=len)[0]]
        start, end = (say_moment(moment, zone or "UTC") for moment in (span.start, span.end))
        raise InputError(
            say("sheets.outside", row=row.number, text=row.stamp, start=start, end=end)
        )
    for row, one, other in zip(rows, fitting[0], fitting[-1], strict=True):
        if one != other:
            raise InputError(say("sheets.two_dates", row=row.number, text=row.stamp))
    return fitting[0]
