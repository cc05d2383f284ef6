from datetime import UTC, datetime

import pytest

from parsers.errors import InputError
from parsers.sheets import Cell, Span, Submission, Titles, read_sheet, read_stamps

MARCH = Span(datetime(2031, 3, 1, tzinfo=UTC), datetime(2031, 3, 20, tzinfo=UTC))
SENT = datetime(2031, 3, 5, 2, 5, 12, tzinfo=UTC)
CLEAN = "Timestamp,Code,Vote,Action\n2031-03-04 21:05:12,BCDF,Ann,kill Bob\n"


def rows(text, **titles):
    sheet = read_sheet(text, Titles(**titles))
    return [(row.stamp, row.code, row.vote, row.orders) for row in sheet.rows]


def times(*stamps, span=MARCH, zone="America/New_York", dates=None):
    stamped = [
        Submission(number, stamp, "", "", ()) for number, stamp in enumerate(stamps, start=2)
    ]
    return read_stamps(stamped, span, zone, dates)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        f"Game 7, ballots and codes\n\n{CLEAN},,,\nTotal,,1,1\n",
        f"sep=,\n{CLEAN}{CLEAN.splitlines()[0]}\n",
        "ID,Start time,Completion time,Email,YOUR CODE (from your role PM),Who do you banish?,"
        "Why did you vote that way?,Action,Target\n"
        '1,2031-03-04 20:00:00,2031-03-04 21:05:12,anonymous,BCDF,Ann,"Well,\nkill me",kill,Bob',
        "Date,Time,Code,Vote,Action\n2031-03-04,21:05:12, BCDF ,Ann,kill Bob",
    ],
)
def test_a_sheet_reads_the_same_however_it_is_laid_out(text):
    assert rows(text) == [("2031-03-04 21:05:12", "BCDF", "Ann", (Cell("kill Bob"),))]


def test_targets_join_their_action_but_not_another_abilitys_column():
    head = "Timestamp,Code,Action,First target,Second target,Kill target\n"
    [(*_, both), (*_, kill)] = rows(f"{head}1,A,swap,Ann,Bob,Cy\n2,B,None,N/A,,Cy")
    assert both == (Cell("swap Ann, Bob"), Cell("Cy", "Kill target"))
    assert kill == (Cell("Cy", "Kill target"),)


def test_the_host_says_what_an_unclear_column_holds():
    text = "Timestamp,Code,Into the volcano,Seer,Mood\n1,A,Ann,Bob,Fine"
    with pytest.raises(InputError, match='"Into the volcano"'):
        rows(text)
    explained = rows(text, votes=["into the volcano"], orders=["Seer"], ignore=["Mood"])
    assert explained == [("1", "A", "Ann", (Cell("Bob", "Seer"),))]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "time of each answer"),
        ("Timestamp,Username,Vote\n1,Ann,Bob", "codes"),
        ("Timestamp,Code\n1,A", "ballots or orders"),
        ("PK\3\4\0\0", "unzip"),
        (f'{CLEAN}1,A,"Bo', "cut off at line 3"),
        (f"{CLEAN}1,A,Bob,swap Ann,Cy", "Row 3 has more cells"),
        ("Timestamp,Code,Vote,Second vote\n1,A,Ann,Bob", "Row 2 has different answers"),
    ],
)
def test_a_sheet_that_could_be_misread_is_refused(text, fault):
    with pytest.raises(InputError, match=fault):
        rows(text)


@pytest.mark.parametrize(
    "stamp",
    [
        "2031/03/04 9:05:12 PM EST",
        "2031/03/04 10:05:12 p.m. AST",
        "2031/03/05 3:05:12 am GMT+1",
        "2031-03-05T02:05:12.345Z",
        "2031-03-05 07:35:12+05:30",
        "3/4/2031 21:05:12",
        "04/03/31 21:05:12",
        "04.03.2031, 21.05.12",
        "Tuesday, March 4, 2031 at 9:05:12\u202fPM",
        "04-Mar-31 21:05:12",
        "47911.878611",
    ],
)
def test_a_time_is_read_however_it_is_spelt(stamp):
    assert times(stamp) == [SENT]


def test_a_date_that_fits_the_game_both_ways_needs_another_row_or_the_host():
    spring = Span(MARCH.start, datetime(2031, 4, 10, tzinfo=UTC))
    with pytest.raises(InputError, match="two different days"):
        times("3/4/2031 21:05:12", span=spring)
    assert times("3/4/2031 21:05:12", "3/14/2031 9:00", span=spring)[0] == SENT
    assert times("4/3/2031 21:05:12", span=spring, dates="day-first") == [SENT]


@pytest.mark.parametrize(
    ("stamp", "fault"),
    [
        ("2031-03-04 21:05", "names no time zone"),
        ("2031-03-04", "no date and time"),
        ("2031-03-04 21:05 IST", "no date and time"),
        ("2031-03-04 25:05 UTC", "no date and time"),
        ("2031-03-24 21:05 UTC", "not between"),
    ],
)
def test_a_time_is_never_guessed(stamp, fault):
    with pytest.raises(InputError, match=f"Row 2.*{fault}"):
        times(stamp, zone=None)
