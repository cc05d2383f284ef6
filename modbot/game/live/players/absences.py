"""Declared absences, during which nobody is prodded."""

from datetime import datetime, timedelta

from modbot.game.ids import SeatId
from modbot.game.live import digest
from modbot.game.live.decision import Decision
from modbot.game.live.events.public import SeatChange
from modbot.game.live.state.marks import Once
from parsers.errors import InputError
from parsers.requests import Ask
from parsers.requests.absences import Absence, read_absence
from parsers.times import TimeOfDay, say_length, say_moment, zone_named
from wording import say

UNDATED = timedelta(days=2)
"""How long an absence lasts whose end was not given."""


def named_in(decision: Decision, text: str) -> Absence | None:
    absence = read_absence(text, decision.moment, decision.settings.clock.zone)
    if absence and absence.until <= decision.moment:
        raise InputError(say("requests.time_passed"))
    return absence


def record(decision: Decision, seat: SeatId, absence: Absence) -> None:
    until, start = absence.until, absence.start
    # One that has yet to begin answers no prod.
    prodded = decision.public.seats[seat].prodded if start else None
    decision.change_seat(seat, SeatChange.AWAY, away_until=until, away_from=start, prodded=prodded)


def _latest_end(decision: Decision, absence: Absence) -> datetime:
    """Said on a Friday, "until Friday" is a week though it runs to that day's end."""
    zone = decision.settings.clock.zone
    limit = (absence.start or decision.moment) + decision.settings.activity.longest_absence
    return TimeOfDay(23, 59).on(limit.astimezone(zone_named(zone)).date(), zone)


def declare(decision: Decision, seat: SeatId, wish: Ask, post: str | None) -> datetime:
    """Grant as much as the settings allow, and return the end that was asked for."""
    zone, longest = decision.settings.clock.zone, decision.settings.activity.longest_absence
    named = named_in(decision, wish.when)
    asked = named or Absence(decision.moment + min(UNDATED, longest))
    granted = Absence(min(asked.until, _latest_end(decision, asked)), asked.start)
    record(decision, seat, granted)
    until, name = say_moment(granted.until, zone), decision.name(seat)
    if granted != asked:
        text = say("requests.away_cut_short", until=until, longest=say_length(longest))
        decision.tell(seat, "said", text=text)
        if decision.first_time(Once.LONG_ABSENCE, seat):
            digest.alert(
                decision, say("requests.long_absence", name=name, until=until), wish.words, post
            )
    elif named is None:
        decision.tell(seat, "said", text=say("requests.away_undated", until=until))
    elif asked.start:
        text = say("requests.away_later", start=say_moment(asked.start, zone), until=until)
        decision.tell(seat, "said", text=text)
    else:
        decision.tell(seat, "away", until=granted.until)
    return asked.until


def end(decision: Decision, seat: SeatId) -> bool:
    """False if the player was not away."""
    decision.record_posts()
    until = decision.public.seats[seat].away_until
    if until is None or until <= decision.moment:
        return False
    decision.change_seat(seat, SeatChange.BACK, away_until=None, quiet_since=decision.now)
    return True
