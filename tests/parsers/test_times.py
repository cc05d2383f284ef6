from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parsers.errors import InputError
from parsers.times import length_in_words, read_date, read_length, read_moment, read_time, read_zone

MONDAY = datetime(2027, 3, 1, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "time"),
    [
        *((text, "18:00") for text in ("18:00", "6pm", "6 P.M.", "18.00", "1800", "18h00", "18")),
        ("6 PM EST", "18:00 America/New_York"),
        ("6:30\u202fam (Europe/london)", "06:30 Europe/London"),
        ("12 pm", "12:00"),
        ("12am", "00:00"),
        ("noon UTC+5:30", "12:00 UTC+05:30"),
        ("24:00", "00:00"),
    ],
)
def test_times(text, time):
    assert str(read_time(text)) == time
    assert read_time(time) == read_time(text)


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("48h", 48),
        ("2 Days", 48),
        ("1 day and 12 hours", 36),
        ("1d12h", 36),
        ("1.5h", 1.5),
        ("a week", 168),
    ],
)
def test_lengths(text, hours):
    assert read_length(text) == timedelta(hours=hours)
    assert read_length(length_in_words(read_length(text))) == timedelta(hours=hours)


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("in 3h", "03-01 15:00"),
        ("6pm", "03-01 17:00"),
        ("9am", "03-02 08:00"),
        ("Friday at 18:00", "03-05 17:00"),
        ("6 pm EST on Monday", "03-08 23:00"),
        ("2027-04-01 18:00", "04-01 16:00"),
        ("March 3rd", "03-03 22:59"),
    ],
)
def test_moments_in_paris(text, moment):
    assert f"{read_moment(text, MONDAY, 'Europe/Paris'):%m-%d %H:%M}" == moment


def test_a_date_without_a_year_is_the_next_one():
    assert read_date("5 Jan", MONDAY.date()) == date(2028, 1, 5)


@pytest.mark.parametrize(
    ("read", "text"),
    [
        *((read_time, text) for text in ("6", "13 pm", "25:00", "18:60", "")),
        *((read_length, text) for text in ("48", "", "2 fortnights", "-1h", "999 weeks")),
        *((read_date, text) for text in ("1/5/2027", "2027-02-30", "5 Jan")),
        *((read_zone, text) for text in ("IST", "../etc/passwd", "UTC+99")),
    ],
)
def test_what_is_wrong_or_ambiguous_is_refused(read, text):
    with pytest.raises(InputError):
        read(text)


@given(
    st.lists(
        st.sampled_from(
            ["9999-12-31", "0001-01-01", "6", "pm", "29 feb", "99h", "٣", "utc-14", "noon"]
        )
    )
)
@settings(derandomize=True, max_examples=150, deadline=None)
def test_any_words_give_a_near_moment_or_a_plain_error(words):
    try:
        assert abs(read_moment(" ".join(words), MONDAY, "UTC") - MONDAY).days <= 366
    except InputError as error:
        assert "Write it like" in str(error)
