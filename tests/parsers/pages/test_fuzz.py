"""Damaged input gives posts or a plain error, and nothing else."""

import json
import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parsers.errors import InputError
from parsers.pages import PageError, read_page
from parsers.pages.thread_file import dumps, from_json
from parsers.pages.times import Calendar
from tests.parsers.pages.boards import LAYOUTS, NOW, entries, render
from tests.parsers.pages.samples import comment, discourse_post, more_comments, submission, topic

SPLINTERS = [
    b"<",
    b"</div>",
    b'"',
    b"\0",
    b"\xff",
    b"9" * 30,
    b"<table>",
    b"<!--",
    b"[",
    b"\\ud800",
]
ODD_VALUES = [None, True, -1, 1e400, 10**30, "", "x", "\ud800", [], [[]], {}, {"kind": "t1"}]
SAMPLES = [
    topic([discourse_post(1), discourse_post(2, version=3)]),
    submission(comment("a", 1, comment("b", 2)), more_comments("c")),
    json.loads(dumps("mybb", read_page(render("mybb-1.8", entries(2))).posts)),
]


def damaged(content, chance):
    for _ in range(chance.randint(1, 12)):
        start = chance.randrange(len(content) + 1)
        end = start + chance.choice([0, 1, 5, 60, 400])
        filling = chance.choice([b"", content[start:end] * 3, *SPLINTERS])
        content = content[:start] + filling + content[end:]
    return content


def with_an_odd_value(value, chance):
    if not isinstance(value, dict | list) or not value or chance.random() < 0.1:
        return chance.choice(ODD_VALUES)
    copy = value.copy()
    key = chance.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    copy[key] = with_an_odd_value(copy[key], chance)
    return copy


def assert_sound(posts):
    assert all(post.id and (post.time is None or post.time.tzinfo) for post in posts)
    assert all((post.author + post.html).encode() is not None for post in posts)
    assert len(from_json(json.loads(dumps(None, posts))).posts) == len(posts)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_damaged_pages(layout):
    chance = random.Random(layout)
    content = render(layout, entries(3), next="?page=2").encode()
    read = 0
    for _ in range(80):
        with suppress(PageError):
            assert_sound(read_page(damaged(content, chance), "https://mill.test/", now=NOW).posts)
            read += 1
    assert read > 20


@pytest.mark.parametrize("sample", SAMPLES, ids=["discourse", "reddit", "thread file"])
def test_json_with_values_of_the_wrong_kind(sample):
    chance = random.Random(1)
    for _ in range(600):
        data = with_an_odd_value(sample, chance)
        is_file = isinstance(data, dict) and "posts" in data
        with suppress(InputError):
            assert_sound((from_json(data) if is_file else read_page(json.dumps(data))).posts)


PIECES = [*"-./:, ", "0", "12", "31", "0001", "9999", "²", "٣", "may", "pm", "today", "GMT+", "ago"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.sampled_from([NOW, None]))
def test_any_text_gives_a_time_with_a_zone_or_none(text, now):
    time = Calendar(now=now).ordered_like([text]).set_by(text).read(text).time
    assert time is None or time.tzinfo
