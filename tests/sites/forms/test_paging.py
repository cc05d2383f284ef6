from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modbot.sites.forms.paging import Leaf, Unreadable, read_on
from modbot.sites.protocol import Reach, Unreachable
from parsers.posts import Post

NOW = datetime(2031, 1, 1, tzinfo=UTC)
SIZE = 3


class Thread:
    def __init__(self, length, past_the_end):
        self.ids, self.past_the_end = list(range(1, length + 1)), past_the_end
        self.deletions, self.loads = [], 0

    def delete(self, place):
        if place is not None and len(self.ids) > 1:
            del self.ids[1 + place % (len(self.ids) - 1)]

    def load(self, url):
        self.loads += 1
        self.delete(self.deletions.pop() if self.deletions else None)
        page, last = int(url), (len(self.ids) - 1) // SIZE
        if page > last and self.past_the_end == "empty":
            raise Unreadable("No posts.")
        page = page if page <= last else {"first": 0, "last": last}[self.past_the_end]
        posts = [Post(str(each), "Ann", "") for each in self.ids[page * SIZE :][:SIZE]]
        return Leaf(posts, str(page + 1) if page < last else None, NOW)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    length=st.integers(1, 20),
    past_the_end=st.sampled_from(["first", "last", "empty"]),
    between=st.lists(st.integers(0, 30), max_size=15),
    added=st.integers(0, 10),
    during=st.lists(st.none() | st.integers(0, 30), max_size=8),
    reach=st.sampled_from([None, Reach(3)]),
)
def test_no_deletion_hides_a_new_post(length, past_the_end, between, added, during, reach):
    thread = Thread(length, past_the_end)
    cursor = read_on(thread.load, "0", None).cursor
    for place in between:
        thread.delete(place)
    thread.ids += range(length + 1, length + 1 + added)
    thread.deletions = during
    met, more = set(), True
    while more:
        try:
            read = read_on(thread.load, "0", cursor, reach)
        except Unreachable:
            thread.deletions = []
            continue
        met, cursor, more = met | {int(post.id) for post in read.posts}, read.cursor, read.more
    assert {each for each in thread.ids if each > length} <= met


def test_a_posts_own_cursor_leads_to_its_page_in_one_request():
    thread = Thread(100, "last")
    cursors = read_on(thread.load, "0", None).cursors
    thread.loads = 0
    read = read_on(thread.load, "0", cursors["50"], Reach(0))
    assert ([post.id for post in read.posts], read.more) == (["49", "50", "51"], True)
    assert thread.loads == 1


def test_a_failure_keeps_the_pages_that_came_before_it():
    thread = Thread(100, "last")

    def load(url):
        if url == "2":
            raise Unreachable("Down.")
        return thread.load(url)

    read = read_on(load, "0", None, Reach(5))
    assert (len(read.posts), read.more) == (2 * SIZE, True)
    with pytest.raises(Unreachable):
        read_on(load, "0", read.cursor, Reach(5))


@pytest.mark.parametrize("past_the_end", ["first", "last", "empty"])
def test_losing_the_last_page_does_not_mean_starting_over(past_the_end):
    thread = Thread(100 * SIZE + 1, past_the_end)
    cursor = read_on(thread.load, "0", None).cursor
    thread.ids.pop()
    thread.loads = 0
    cursor = read_on(thread.load, "0", cursor).cursor
    assert thread.loads <= 2


def test_pages_that_lead_in_a_circle_are_an_error():
    with pytest.raises(Unreachable, match="circle"):
        read_on(lambda url: Leaf([Post("1", "Ann", "")], "0", NOW), "0", None)
