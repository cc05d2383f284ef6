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


def test_a_deletion_is_reported_once_and_the_post_may_come_back(posts):
    start = posts.bookmark("g", "t", "2")
    assert (start.cursor, posts.ids_from("g", "t", start.position)) == ("after 1", ["2"])
    posts.note_deleted("g", "t", ["2"])
    assert posts.take("g", "t").edits == (Edit(TWO, None),)
    assert posts.ids_between("g", "t", 1, None) == ["1"]
    assert posts.absorb("g", "t", [TWO], "after 1").new == ()
    assert list(posts.first_seen("g", "t")) == [ONE, TWO]


def test_what_a_read_in_steps_found_comes_together_with_any_text_in_it(posts):
    odd = replace(THREE, html="half a pair: \ud83d")
    assert posts.note("g", "t", [TWO, odd], "after 2")
    assert not posts.note("g", "t", [TWO], "after 2")
    four = replace(THREE, id="4")
    assert posts.absorb("g", "t", [four], "after 3").new == (odd, four)
