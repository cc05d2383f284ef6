from datetime import UTC, datetime

import pytest

from modbot.game.live.flow.calendar import dusk_after, orders_close_after
from modbot.game.live.settings import ClockSettings, Settings
from modbot.game.live.state import adapter
from modbot.setup.files import validate
from parsers.errors import InputError
from parsers.times import moment_in_words, zone_named

ZONE = "America/New_York"
DAILY = {"dusk": "6pm", "dawn": "08:00"}


@pytest.mark.parametrize(
    ("phase", "settings", "now", "ends"),
    [
        ("day", DAILY, "2027-03-01 08:01", "Mon 1 Mar, 18:00 EST"),
        ("day", DAILY, "2027-03-01 17:00", "Tue 2 Mar, 18:00 EST"),
        ("night", DAILY, "2027-03-13 18:01", "Sun 14 Mar, 08:00 EDT"),
        ("night", DAILY, "2027-11-06 18:01", "Sun 7 Nov, 08:00 EST"),
        ("night", DAILY, "2027-03-02 07:00", "Wed 3 Mar, 08:00 EST"),
        ("night", {**DAILY, "question_window": "1h"}, "2027-03-01 18:01", "Tue 2 Mar, 07:00 EST"),
        ("night", {"dawn": "2:30 am", "night": "8h"}, "2027-03-13 18:30", "Sun 14 Mar, 03:30 EDT"),
        ("day", {"day": "24h"}, "2027-03-13 12:00", "Sun 14 Mar, 13:00 EDT"),
        ("day", {"dusk": "18:00", "day": "48h"}, "2027-03-01 18:01", "Wed 3 Mar, 18:00 EST"),
        ("day", {"dusk": "6 pm PT", "night": "12h"}, "2027-03-01 09:01", "Mon 1 Mar, 21:00 EST"),
        ("day", {"day": "48h", "skip": "weekends"}, "2027-03-05 12:00", "Tue 9 Mar, 12:00 EST"),
        ("night", {**DAILY, "skip": ["weekends"]}, "2027-03-05 18:01", "Mon 8 Mar, 08:00 EST"),
        ("day", {"day": "24h", "skip": "2027-03-02"}, "2027-03-01 12:00", "Wed 3 Mar, 12:00 EST"),
    ],
)
def test_when_a_phase_ends(phase, settings, now, ends):
    clock = adapter(ClockSettings).validate_python({"zone": ZONE, **settings})
    start = datetime.fromisoformat(now).replace(tzinfo=zone_named(ZONE)).astimezone(UTC)
    end = dusk_after(clock, start, 2) if phase == "day" else orders_close_after(clock, start)
    assert moment_in_words(end, ZONE) == ends


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"clock": {"day": 48}}, 'clock.day: "48" is not a length'),
        ({"clock": {"dusk": "6"}}, "not a time of day"),
        ({"clock": {"zone": "Mars"}}, "not a time zone"),
        ({"clock": {"night": "1h", "question_window": "2h"}}, "longer than question_window"),
        ({"clock": {"twilite": "1h"}}, 'Did you mean "twilight"'),
        ({"votes": {"lynch": "mob"}}, "votes.lynch"),
        ({"votes": {"edit": "void"}}, 'Did you mean "edits"'),
    ],
)
def test_bad_settings_name_the_key_and_the_fix(settings, cause):
    with pytest.raises(InputError, match=cause):
        validate(adapter(Settings), settings, "game.toml")
