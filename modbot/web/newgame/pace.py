"""The fourth step: how long the phases last, seen on a calendar, and every other rule."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from itertools import count, islice
from typing import Any
from zoneinfo import available_timezones

import tzlocal

from modbot.game.live.flow import calendar, windows
from modbot.game.live.settings import ClockSettings
from modbot.setup import referee_for
from modbot.setup.simulation import usual_size
from modbot.web import settings_form
from modbot.web.newgame.visit import DraftVisit, Facts, Onward
from parsers.errors import InputError
from parsers.times import zone_named

_TIMES = ("day", "night", "first_day", "dusk", "dawn")
_ANY_TIME = {"dusk": "none", "dawn": "none"}
_DEADLINES_SHOWN = 6
_MOST_WEEKS = 6


@dataclass(frozen=True, slots=True)
class PacePreset:
    title: str
    about: str
    clock: Mapping[str, str] = field(default_factory=dict)
    preset: str | None = None


PACES = {
    "setup": PacePreset("The setup's own", "The deadlines that it was written for."),
    "daily": PacePreset(
        "Daily",
        "Votes close at 8 pm, and dawn is at 8 am.",
        {"day": "12h", "night": "12h", "dusk": "8pm", "dawn": "8am"},
    ),
    "brisk": PacePreset(
        "Brisk", "A day and a half, then a short night.", {"day": "36h", "night": "12h"} | _ANY_TIME
    ),
    "usual": PacePreset(
        "Usual",
        "Two days to talk, and one for the night.",
        {"day": "48h", "night": "24h"} | _ANY_TIME,
    ),
    "leisurely": PacePreset(
        "Leisurely",
        "A week to talk, for busy people.",
        {"day": "7 days", "night": "48h"} | _ANY_TIME,
    ),
    "reddit": PacePreset(
        "Reddit style",
        "One phase a day until 9 pm, with secret ballots, strikes and new threads.",
        preset="reddit",
    ),
    "own": PacePreset("My own", "Any lengths, or fixed times of day."),
}


@dataclass(frozen=True, slots=True)
class PhaseEnd:
    label: str
    by_day: bool
    at: datetime

    @property
    def day(self) -> date:
        return self.at.date()


def phase_ends(clock: ClockSettings, now: datetime) -> Iterator[PhaseEnd]:
    """For a game that starts now, if no day ends early. It stops at a day with no deadline."""
    zone = zone_named(clock.zone)
    now += clock.choice
    for number in count(0 if clock.night_zero else 1):
        for phase in clock.cycle if number else ("night",):
            if phase == "night":
                now = calendar.orders_close_after(clock, now) + clock.question_window
                yield PhaseEnd(f"Night {number}", False, now.astimezone(zone))
            elif dusk := calendar.dusk_after(clock, now, number):
                word = "Phase" if phase == "combined" else "Day"
                yield PhaseEnd(f"{word} {number}", True, dusk.astimezone(zone))
                now = dusk + clock.twilight
            else:
                return


def _weeks(today: date, last: date) -> list[list[date]]:
    monday = today - timedelta(days=today.weekday())
    weeks = range(min((last - monday).days // 7 + 1, _MOST_WEEKS))
    return [[monday + timedelta(days=7 * week + day) for day in range(7)] for week in weeks]


def _setup_has_pace(visit: DraftVisit) -> bool:
    setup = visit.draft.setup()
    return bool(setup and set(setup.game.get("clock", ())) & set(_TIMES))


def _chosen(visit: DraftVisit, written: Mapping[str, Any]) -> str:
    if visit.form:
        return visit.line("pace") if visit.line("pace") in PACES else "own"
    own = {key: written[key] for key in _TIMES if key in written}
    if not own and visit.draft.keys.get("preset") == "reddit":
        return "reddit"
    if not own:
        return "setup" if _setup_has_pace(visit) else "usual"
    return next((name for name, preset in PACES.items() if preset.clock == own), "own")


def _changes(visit: DraftVisit) -> dict[str, Any]:
    written = visit.draft.keys.get("clock", {})
    pace = _chosen(visit, written)
    if not visit.form:
        zone = written.get("zone") or (None if pace == "setup" else tzlocal.get_localzone_name())
        return {"clock": {**PACES[pace].clock, "zone": zone}}
    typed = _ANY_TIME | {key: visit.line(key) for key in _TIMES if visit.line(key)}
    skip = written.get("skip", [])
    others = [day for day in ([skip] if isinstance(skip, str) else skip) if day != "weekends"]
    # A host who changes only the times of a preset keeps the rest of it.
    preset = {} if pace == "own" else {"preset": PACES[pace].preset}
    return preset | {
        "clock": {
            **dict.fromkeys(_TIMES),
            **(typed if pace == "own" else PACES[pace].clock),
            "zone": visit.line("zone"),
            "skip": [*others, *["weekends"] * ("weekends" in visit.form)] or None,
        }
    }


def _warnings(visit: DraftVisit, clock: ClockSettings) -> list[object]:
    setup = visit.draft.setup()
    if setup is None:
        return []
    referee = referee_for(setup)
    size = visit.seats if visit.seats in referee.table_sizes() else usual_size(referee)
    table = referee.deal({str(n): f"Player {n}" for n in range(size)}, "").table
    return list(windows.warnings(referee, table, clock))


def show(visit: DraftVisit) -> Facts:
    written, own_pace = visit.draft.keys.get("clock", {}), _setup_has_pace(visit)
    facts: Facts = {"fault": None, "zone": visit.line("zone"), "clock": None}
    try:
        clock = visit.draft.settings(_changes(visit)).clock
        now = visit.clock.now().astimezone(zone_named(clock.zone))
        ends = list(islice(phase_ends(clock, now), _DEADLINES_SHOWN))
        weeks = _weeks(now.date(), ends[-1].at.date() if ends else now.date())
        facts |= {"clock": clock, "zone": clock.zone, "ends": ends, "weeks": weeks}
        facts |= {"today": now.date(), "warnings": _warnings(visit, clock)}
    except InputError as error:
        facts["fault"] = settings_form.in_words(visit.draft.plain(error))
    places = {zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc")}
    return facts | {
        "written": written,
        "pace": _chosen(visit, written),
        "paces": {name: each for name, each in PACES.items() if name != "setup" or own_pace},
        "zones": sorted({"UTC", facts["zone"] or "UTC", *places}),
    }


def take(visit: DraftVisit) -> Onward | None:
    if visit.action not in ("next", "rules"):
        return None
    try:
        visit.draft.change(_changes(visit))
    except InputError as error:
        raise settings_form.in_words(error) from None
    visit.draft.mark("pace")
    return Onward("style" if visit.action == "next" else "rules")


def show_rules(visit: DraftVisit) -> Facts:
    return {"sections": settings_form.sections(visit.draft.settings(), visit.form)}


def take_rules(visit: DraftVisit) -> Onward:
    try:
        visit.draft.change(settings_form.changes_in(visit.form))
    except InputError as error:
        raise settings_form.in_words(error) from None
    return Onward("pace")
