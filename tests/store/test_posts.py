from dataclasses import replace
from datetime import UTC, datetime

import pytest

from modbot.game.live.inputs import Edit
from modbot.store import Store
from parsers.posts import Post

ONE, TWO, THREE = (
    Post(str(n), "Zoë", f"post {n}", datetime(2030, 1, n, tzinfo=UTC)) for n in (1, 2, 3)
)


@pytest.fixture
def posts(tmp_path):
    with Store.own(tmp_path / "db") as store:
        store.posts.absorb("g", "t", [ONE], None)
        store.posts.absorb("g", "t", [ONE, TWO], "after 1")
        yield store.posts


def test_only_unseen_posts_are_new(posts):
    changes = posts.absorb("g", "t", [TWO, THREE], "after 2")
    assert (changes.new, changes.edits) == ((THREE,), ())


def test_an_edit_is_reported_once_and_the_first_text_is_kept(posts):
    edited = replace(TWO, html="second thoughts")
    assert posts.absorb("g", "t", [edited], "after 2").edits == (Edit(TWO, edited),)
    assert posts.absorb("g", "t", [edited], "after 2").edits == ()
    assert list(posts.first_seen("g", "t")) == [ONE, TWO]


def test_only_posts_that_a_read_should_have_met_count_as_deleted(posts):
    start = posts.bookmark("g", "t", "2")
    assert start.cursor == "after 1"
    assert posts.bury("g", "t", start, []) == [Edit(TWO, None)]
    assert posts.bury("g", "t", start, []) == []
    assert posts.absorb("g", "t", [TWO], "after 1").new == ()
    assert list(posts.first_seen("g", "t")) == [ONE, TWO]
