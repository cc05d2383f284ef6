from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from parsers.pages.times import Calendar, exact_time

NOW = datetime(2031, 3, 4, 12, 0, 30, tzinfo=UTC)
NEW_YORK = ZoneInfo("America/New_York")


def read(text, calendar=None):
    time = (calendar or Calendar(now=NOW)).read(text).time
    return time and time.strftime("%Y-%m-%d %H:%M")


@pytest.mark.parametrize(
    "text",
    [
        "Mon Mar 03, 2031 6:05 pm",
        "March 3rd, 2031, 06:05 PM",
        "3 Mar 2031, 18:05",
        "03-Mar-31, 18:05",
        "2031-03-03, 18:05",
        "03.03.2031 um 18:05 Uhr",
        "3/3/31 6:05 p.m.",
        "18:05, 3 March 2031",
        "Mo 3. Mär 2031, 18:05",
        "lun. 3 mars 2031 18h05",
        "Lun Mar 03, 2031 6:05 pm",
        "3 de marzo de 2031, 18:05",
        "Пн мар 03, 2031 18:05",
        "Yesterday,\xa006:05 PM",
        "Gestern um 18:05",
        "Hier à 18:05",
        "03-03-2031 ; Yesterday, 06:05 PM",
    ],
)
def test_formats_and_languages(text):
    assert read(text) == "2031-03-03 18:05"


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("Today at 12:01 AM", "2031-03-04 00:01"),
        ("Today at 12:00 PM", "2031-03-04 12:00"),
        ("2 minutes ago", "2031-03-04 11:58"),
        ("vor 5 Minuten", "2031-03-04 11:55"),
        ("less than a minute ago", "2031-03-04 12:00"),
        ("Mar Ene 07, 2031 9:00 am", "2031-01-07 09:00"),
        ("3 hours ago", None),
        ("1 hour 5 minutes ago", None),
        ("Mar 03, 2031", None),
        ("02-30-2031, 10:00", None),
        ("Today at 25:61", None),
        ("Smarch 3, 2031 10:00", None),
        ("", None),
    ],
)
def test_relative_and_unreadable_times(text, time):
    assert read(text) == time


def test_seconds_are_kept_where_shown():
    assert Calendar().read("March 03, 2031, 06:05:09 PM") == (
        datetime(2031, 3, 3, 18, 5, 9, tzinfo=UTC),
        False,
    )


def test_today_is_the_readers_day():
    late = Calendar(NEW_YORK, datetime(2031, 3, 4, 2, tzinfo=UTC))
    assert read("Today, 08:30 PM", late) == "2031-03-04 01:30"


def test_a_repeated_hour_is_never_put_in_the_future():
    first_pass = datetime(2031, 11, 2, 5, 45, tzinfo=UTC)
    assert read("Today, 01:30", Calendar(NEW_YORK, first_pass)) == "2031-11-02 05:30"
    second_pass = first_pass + timedelta(hours=1)
    assert read("Today, 01:30", Calendar(NEW_YORK, second_pass)) == "2031-11-02 06:30"


@pytest.mark.parametrize(
    ("line", "time"),
    [
        ("All times are GMT -5. The time now is 07:00 AM.", "15:00"),
        ("All times are GMT +5.5.", "04:30"),
        ("All times are UTC+05:45", "04:15"),
        ("All times are UTC - 6 hours [ DST ]", "15:00"),
        ("Alle Zeitangaben in WEZ +2. Es ist jetzt 14:00 Uhr.", "08:00"),
        ("America/New York ; All times are UTC-04:00", "15:00"),
        ("Current time: 03-04-2031, 04:00 AM", "18:00"),
        ("Current time: 03-04-2031, 09:30 PM", "00:30"),
        ("Current time: 03-04-2031, 11:53 AM", "10:00"),
    ],
)
def test_a_page_states_its_zone_or_shows_it_by_its_clock(line, time):
    assert read("2031-03-01 10:00", Calendar(now=NOW).set_by(line)) == f"2031-03-01 {time}"


def test_the_order_of_day_and_month_follows_the_evidence():
    calendar = Calendar(now=NOW)
    assert read("01-02-2031, 10:00", calendar) == "2031-01-02 10:00"
    for proved in (
        calendar.ordered_like(["01-02-2031", "28-01-2031"]),
        calendar.set_by("Current time: 04-03-2031, 12:00"),
    ):
        assert read("01-02-2031, 10:00", proved) == "2031-02-01 10:00"


def test_a_saved_page_dates_today_by_its_own_clock():
    assert read("Today at 09:00", Calendar().set_by("Mar 04, 2031, 11:00")) == "2031-03-04 09:00"


@pytest.mark.parametrize("value", ["2031-03-04T12:00", "9" * 40, "12:32 PM", 0, None, float("nan")])
def test_a_time_without_an_offset_is_not_exact(value):
    assert exact_time(value) is None
