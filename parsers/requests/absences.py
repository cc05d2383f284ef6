"""How long a player will be away: `til the 10th`, `for the weekend`, `March 7-10`."""

import re
from calendar import monthrange
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from parsers.errors import InputError
from parsers.times import LONGEST, MONTHS, WEEKDAYS, TimeOfDay, read_moment, zone_named

_DAY = timedelta(days=1)
_SUNDAY = 6
_COUNTS = {
    "a": 1,
    "an": 1,
    "another": 1,
    "couple": 2,
    "few": 3,
    "several": 4,
    **dict(zip(["one", "two", "three", "four", "five", "six", "seven"], range(1, 8), strict=True)),
    "eight": 8,
    "nine": 9,
    "ten": 10,
    "twelve": 12,
}
_HOURS = {"h": 1, "d": 24, "n": 24, "w": 24 * 7, "f": 24 * 14, "m": 24 * 30}
_MONTH = rf"(?:{'|'.join(f'{m[:3]}(?:{m[3:]})?' for m in MONTHS)}|sept)\b\.?"
_COUNT = rf"\d{{1,3}}|(?:{'|'.join(_COUNTS)})\b"
_NTH = r"(?:st|nd|rd|th)"
_TO = r" ?(?:[-–—]|to|or|and|through|thru|till?|until) ?(?:the )?"
_MENTION = re.compile(
    rf"(?<![\w:])(?:(?P<iso>\d{{4}}-\d\d-\d\d)"
    rf"|(?P<count>{_COUNT})(?: of| more| full| or so)? ?"
    rf"(?P<unit>h(?:(?:ou)?rs?)?|d(?:ays?)?|nights?|w(?:ee)?ks?|fortnight|months?)"
    rf"(?P<more> or two)?"
    rf"|(?P<first>\d\d?)[/.](?P<second>\d\d?)(?:[/.]\d{{2,4}})?(?! ?[ap]m)"
    rf"|(?P<month>{_MONTH}) ?(?:the )?(?P<day>\d\d?){_NTH}?(?:{_TO}(?P<last>\d\d?){_NTH}?(?!:))?"
    rf"|(?:(?P<from>\d\d?){_NTH}?{_TO})?(?P<nth>\d\d?){_NTH}? ?(?:of )?(?P<of>{_MONTH})"
    rf"|(?P<ordinal>\d\d?){_NTH}|(?<=the )(?P<bare>\d\d?)(?![\d:/])"
    rf"|(?P<weekday>{'|'.join(WEEKDAYS)}|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)s?"
    rf"|(?P<word>today|tonight|this (?:evening|afternoon)|(?:the|all) (?:day|night)|"
    rf"(?:day after )?tom+or+ow|tmrw?|(?:next )?week-?ends?|(?:next|this|the|all) week|"
    rf"(?:the|this) month))(?!\w)"
)
_ORDINALS = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
    "eleventh",
    "twelfth",
    "thirteenth",
    "fourteenth",
    "fifteenth",
    "sixteenth",
    "seventeenth",
    "eighteenth",
    "nineteenth",
    "twentieth",
]
_SPELT_DAY = re.compile(rf"\bthe ({'|'.join(_ORDINALS)})\b(?! (?:week|day|time))")
_UNTIL = re.compile(r"\b(?:un)?till?\b|\b(?:through|thru|to|back|return\w*|end(?:s|ing)?)\b")
_FROM = re.compile(r"\b(?:from|start\w*|begin\w*|as of|leaving)(?: on| this| the)* $")
_LINK = re.compile(
    r"(?:[\W_]|\d\d?(?::\d\d)? ?[ap]m|\b(?:to|or|and|through|thru|till?|until|for|the|on|of|at|"
    r"maybe|possibly|probably|perhaps|about|around|least|next|this|late|early|most|all|part|back|"
    r"morning|afternoon|evening|night|noon|following|even)\b)*"
)
_MOST_CHARS = 300


@dataclass(frozen=True, slots=True)
class Absence:
    until: datetime
    start: datetime | None = None
    """None if it begins at once."""


def names_a_time(text: str) -> bool:
    return any(pattern.search(text.casefold()) for pattern in (_MENTION, _SPELT_DAY))


def _next(weekday: int, earliest: date) -> date:
    return earliest + (weekday - earliest.weekday()) % 7 * _DAY


def _dated(day: int, month: int | None, earliest: date) -> date:
    """The first such day to come. `ValueError` if the calendar has none."""
    days = (earliest + ahead * _DAY for ahead in range(LONGEST.days))
    return min(each for each in days if each.day == day and month in (None, each.month))


def _month(name: str) -> int:
    return [month[:3] for month in MONTHS].index(name[:3]) + 1


def _in_figures(first: int, second: int, earliest: date) -> date:
    """`3/10` is two dates, and an absence ends at the nearer."""
    dates = []
    for day, month in ((first, second), (second, first)):
        with suppress(ValueError):
            dates.append(_dated(day, month, earliest))
    return min(dates)


def _by_word(word: str, today: date, *, until: bool) -> tuple[date, ...]:
    sunday = _next(_SUNDAY, today)
    if word.endswith("month"):
        return (today.replace(day=monthrange(today.year, today.month)[1]),)
    if word == "next week":
        return (sunday + _DAY,) if until else (sunday + _DAY, sunday + 7 * _DAY)
    if word.endswith("week"):
        return (sunday,)
    if "week" in word:
        sunday += 7 * _DAY * word.startswith("next")
        return (sunday,) if until else (max(sunday - 2 * _DAY, today), sunday)
    return (today + _DAY * (word.startswith(("tom", "tmr")) + 2 * word.startswith("day after")),)


def _days(found: re.Match[str], today: date, earlier: date | None, until: bool) -> list[date]:
    """The day that a mention names, or the first and last of its days."""
    # A range may have begun already.
    recent = today - 14 * _DAY
    if found["iso"]:
        return [date.fromisoformat(found["iso"])]
    if found["first"]:
        return [_in_figures(int(found["first"]), int(found["second"]), recent)]
    if found["month"]:
        first = _dated(int(found["day"]), _month(found["month"]), recent)
        return [first, _dated(int(found["last"] or first.day), None, first)]
    if found["of"]:
        last = _dated(int(found["nth"]), _month(found["of"]), recent)
        return [_dated(int(found["from"] or last.day), None, last - 27 * _DAY), last]
    if found["weekday"]:
        weekday = [day[:3] for day in WEEKDAYS].index(found["weekday"][:3])
        return [_next(weekday, earlier or today + _DAY * until)]
    if found["word"]:
        return list(_by_word(found["word"], today, until=until))
    return [_dated(int(found["ordinal"] or found["bare"]), None, earlier or today)]


def _length(found: re.Match[str]) -> timedelta:
    count = 2 if found["more"] else _COUNTS.get(found["count"]) or int(found["count"])
    return timedelta(hours=count * _HOURS[found["unit"][0]])


def _chains(text: str) -> Iterator[tuple[str, list[re.Match[str]]]]:
    """Each run of mentions that belong together, and the words before it."""
    chain: list[re.Match[str]] = []
    lead, end = "", 0
    for found in _MENTION.finditer(text):
        if chain and not _LINK.fullmatch(text, end, found.start()):
            yield lead, chain
            chain = []
        lead = lead if chain else text[end : found.start()]
        chain.append(found)
        end = found.end()
    if chain:
        yield lead, chain


def _is_dated(found: re.Match[str], following: re.Match[str] | None) -> bool:
    """In `Tuesday, March 11th` the weekday adds nothing."""
    if not (found["weekday"] and following) or following["weekday"] or following["word"]:
        return False
    between = found.string[found.end() : following.start()]
    return not following["unit"] and between.strip(" ,(.") in ("", "the")


def _span(lead: str, chain: list[re.Match[str]], now: datetime, zone: str) -> Absence | None:
    today, until = now.astimezone(zone_named(zone)).date(), bool(_UNTIL.search(lead))
    until &= not re.search(r"\b(?:through|thru|end of)\b", lead) or not chain[0]["word"]
    days: list[date] = []
    lengths = [_length(found) for found in chain if found["unit"]]
    for found, following in zip(chain, [*chain[1:], None], strict=True):
        if not (found["unit"] or _is_dated(found, following)):
            days += _days(found, today, days[-1] if days else None, until)
    begins = days and not _UNTIL.search(lead) and days[0] > today
    start = TimeOfDay(0).on(days[0], zone) if begins else None
    if lengths and not (days and until):
        first = start - timedelta(minutes=1) if start else now
        return Absence(first + max(*lengths, timedelta(hours=1)), start)
    if _FROM.search(lead) and len(set(days)) == 1:
        return None
    last = today + 7 * _DAY if re.search(r"\bnext $", lead) and days == [today] else max(days)
    return Absence(TimeOfDay(23, 59).on(last, zone), start)


def read_absence(text: str, now: datetime, zone: str) -> Absence | None:
    """None if the words name no end. Of two possible ends, the later is taken."""
    words = " ".join(text[:_MOST_CHARS].casefold().split())
    words = _SPELT_DAY.sub(lambda day: f"the {_ORDINALS.index(day[1]) + 1}th", words)
    words = re.sub(r"\bthe next week\b(?!-?end)", "a week", words)
    if exact := re.fullmatch(
        r"(?:(?:un)?till? )?(.*(?:\d ?[ap]m|\d:\d\d|noon|midnight).*?)\.?", words
    ):
        with suppress(InputError):
            return Absence(read_moment(exact[1], now, zone))
    chains = sorted(_chains(words), key=lambda chain: not _UNTIL.search(chain[0][-25:]))
    for lead, chain in chains:
        with suppress(ValueError, OverflowError):
            if absence := _span(lead[-25:], chain, now, zone):
                return absence
    return None
