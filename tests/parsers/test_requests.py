"""Requests in players' own words, and talk that only looks like one."""

import tomllib
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parsers.markup import read_lines
from parsers.names import Roster
from parsers.requests import read_requests
from parsers.requests.absences import read_absence

FILES = sorted((Path(__file__).parents[2] / "fixtures/requests").glob("*.toml"))
BOOKS = [tomllib.loads(file.read_text("utf-8")) for file in FILES]
ROSTER = Roster({name: [name] for name in BOOKS[0]["seats"]})
NOW = datetime(2031, 3, 5, 12, tzinfo=UTC)


def read(html):
    return read_requests(read_lines(html), ROSTER, author="Ann", hosts=["Hal"], colour="green")


@pytest.mark.parametrize("book", BOOKS, ids=[file.stem for file in FILES])
def test_the_cases(book):
    def meaning(case):
        # What a doubtful "back" or a "don't replace me" comes to depends on the game.
        asks = [ask for ask in read(case["html"]) if ask.sure or ask.wish != "back"]
        got = {"kind": " ".join(ask.wish.replace("stay", "question") for ask in asks) or "none"}
        if "until" in case and asks:
            got["until"] = read_absence(asks[0].when, NOW, "UTC").until.date().isoformat()
        return {"html": case["html"], **got}

    assert [meaning(case) for case in book["cases"]] == book["cases"]


def test_one_post_can_ask_for_several_things():
    asks = read("<b>@Mod: can we get a VC and a prod on Bob and Dee? Also, is there day talk?</b>")
    assert {ask.wish: ask.seats for ask in asks} == {
        "prod": ("Bob", "Dee"),
        "tally": (),
        "question": (),
    }


def test_the_last_word_on_leaving_stands():
    assert [a.wish for a in read("<b>Replace me. No, don't replace me.</b>")] == ["stay"]


def test_the_host_can_be_addressed_by_name():
    assert read("Hal, does a tie mean no lynch?")[0].words == "does a tie mean no lynch?"


@pytest.mark.parametrize(
    ("text", "start", "until"),
    [
        ("until friday 6pm", None, "03-07 23:00"),
        ("March 20-25", "03-20 04:00", "03-26 03:59"),
        ("from the 30th to the 2nd", "03-30 04:00", "04-03 03:59"),
        ("until Wednesday", None, "03-13 03:59"),
    ],
)
def test_an_absence_is_read_on_the_games_clock(text, start, until):
    absence = read_absence(text, NOW, "America/New_York")
    assert (absence.start and f"{absence.start:%m-%d %H:%M}") == start
    assert f"{absence.until:%m-%d %H:%M}" == until


PIECES = (
    "until for from the 31st 99 0 feb 30 13/13 - to next week weekend 999 months 9999-99-99 5pm"
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=6).map(" ".join))
def test_any_words_are_an_absence_that_ends_after_it_starts_or_else_none(text):
    absence = read_absence(text, NOW, "UTC")
    assert absence is None or absence.start is None or absence.start <= absence.until
