import json
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
import responses

from modbot.clock import ManualClock
from modbot.sites.protocol import Challenged, Refused, Unreachable
from modbot.sites.public import PublicThread, read_public_thread
from tests.parsers.pages.boards import LAYOUTS, NOW, engine_of, entries, render
from tests.parsers.pages.samples import (
    comment,
    discourse_post,
    listing,
    more_comments,
    submission,
    topic,
)

URL = "https://mill.test/thread"


@pytest.fixture
def web():
    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:
        yield mock


class Board:
    """Three posts a page. Past the end it gives the first page, as MyBB does."""

    def __init__(self, web, layout="mybb-1.8", count=8):
        self.layout, self.posts, self.backwards = layout, entries(count), False
        self.before_serving = lambda page: None
        web.add_callback("GET", URL, self.serve)

    def serve(self, request):
        page = int(parse_qs(urlsplit(request.url).query).get("page", ["1"])[0])
        self.before_serving(page)
        posts = self.posts[::-1] if self.backwards else self.posts
        page = page if posts[page * 3 - 3 :] else 1
        links = {
            "next": f"?page={page + 1}" if posts[page * 3 :] else None,
            "previous": f"?page={page - 1}" if page > 1 else None,
        }
        html = render(self.layout, posts[page * 3 - 3 : page * 3], page=page, **links)
        return 200, {"Content-Type": "text/html; charset=utf-8"}, html


def ids(read):
    return [int(post.id) for post in read.posts]


def thread(url=URL):
    return PublicThread(url, ManualClock(NOW))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_whole_thread_is_read_from_any_of_its_pages(web, layout):
    Board(web, layout)
    told = []
    read = read_public_thread(
        f"{URL}?page=2", ManualClock(NOW), progress=lambda *counts: told.append(counts)
    )
    assert (read.engine, ids(read)) == (engine_of(layout), list(range(101, 109)))
    assert told == [(1, 3), (2, 6), (3, 8)]


@pytest.mark.parametrize("start", [1, 2, 3])
def test_a_board_that_lists_newest_first(web, start):
    board = Board(web)
    board.posts, board.backwards = entries(11)[:7], True
    reader = thread(f"{URL}?page={start}")
    read = reader.read()
    assert ids(read) == list(range(101, 108))
    board.posts = entries(11)
    assert ids(reader.read(read.cursor))[-5:] == list(range(107, 112))


def test_an_idle_poll_is_one_request(web):
    Board(web)
    cursor = thread().read().cursor
    web.calls.reset()
    assert ids(thread().read(cursor)) == [107, 108]
    assert len(web.calls) == 1


@pytest.mark.parametrize("deleted", [1, 2, 4, 7])
def test_deletions_make_it_skip_nothing(web, deleted):
    board = Board(web)
    cursor = thread().read().cursor
    board.posts = board.posts[:1] + board.posts[1 + deleted :] + entries(5, start=109)
    assert ids(thread().read(cursor))[-5:] == list(range(109, 114))


def test_nor_does_a_deletion_between_two_requests(web):
    board = Board(web, count=2)
    cursor = thread().read().cursor
    board.posts = entries(6)

    def delete_one(page):
        if page == 2 and len(board.posts) == 6:
            del board.posts[0]

    board.before_serving = delete_one
    assert ids(thread().read(cursor))[-4:] == [103, 104, 105, 106]


def test_a_next_link_that_repeats_the_last_page_ends_the_read(web):
    web.add_callback(
        "GET", URL, lambda request: (200, {}, render("smf-2.1", entries(2), next=request.url + "?"))
    )
    assert ids(thread().read()) == [101, 102]


def test_a_link_to_another_host_is_not_followed(web):
    web.get(URL, body=render("smf-2.1", entries(2), next="https://elsewhere.test/thread"))
    with pytest.raises(Refused, match=r"elsewhere\.test"):
        thread().read()
    assert len(web.calls) == 1


@pytest.mark.parametrize(
    ("status", "body", "failure", "words"),
    [
        (200, '<title>Login</title><input type="password">', Refused, "asks for a login"),
        (404, "<title>Gone</title>", Refused, "HTTP 404"),
        (403, "<title>Making sure you're not a bot</title>", Challenged, "bot challenge"),
        (200, '<div id="message"><p>Back at noon.</p></div>', Unreachable, "Back at noon"),
    ],
)
def test_a_later_page_that_cannot_be_read_fails_the_whole_read(web, status, body, failure, words):
    web.get(URL, body=render("smf-2.1", entries(2), next="/later"))
    web.get("https://mill.test/later", status=status, body=body)
    with pytest.raises(failure, match=words):
        thread().read()


def test_a_short_pause_is_waited_out(web):
    web.get(URL, status=429, headers={"Retry-After": "20"})
    web.get(URL, body=render("smf-2.1", entries(2)))
    clock = ManualClock(NOW)
    assert ids(PublicThread(URL, clock).read()) == [101, 102]
    assert clock.now() >= NOW + timedelta(seconds=20)


@pytest.mark.parametrize("path", ["t/the-mill/7/12", "t/7", "t/2031-mill/7", "t/the-mill/7.json"])
def test_discourse_is_read_through_its_json(web, path):
    posts = {500 + n: discourse_post(n) for n in range(1, 46)}
    first = topic(list(posts.values())[:20], list(posts))

    def batch(request):
        wanted = parse_qs(urlsplit(request.url).query)["post_ids[]"]
        return 200, {}, json.dumps({"post_stream": {"posts": [posts[int(n)] for n in wanted]}})

    web.get(f"https://mill.test/forum/{path}", json=first | {"id": 7})
    web.get("https://mill.test/forum/t/7.json", json=first | {"id": 7})
    web.add_callback("GET", "https://mill.test/forum/t/7/posts.json", batch)
    reader = thread(f"https://mill.test/forum/{path}")
    read = reader.read()
    assert ids(read) == list(posts)
    web.calls.reset()
    assert ids(reader.read(read.cursor))[-1] == 545
    assert len(web.calls) == 2


def test_reddit_trees_are_completed(web):
    def tree(request):
        if "comment=b" in request.url:
            return 200, {}, json.dumps(submission(comment("b", 2, comment("d", 4))))
        deep = comment("a", 1, comment("b", 2, more_comments(parent="t1_b")))
        return 200, {}, json.dumps(submission(deep, more_comments("c")))

    web.add_callback("GET", "https://reddit.test/comments/game.json", tree)
    things = listing(comment("c", 3))["data"]["children"]
    web.get(
        "https://reddit.test/api/morechildren.json", json={"json": {"data": {"things": things}}}
    )
    read = thread("https://reddit.test/r/mafia/comments/game/the_mill/").read()
    assert [post.id for post in read.posts] == ["a", "b", "c", "d"]
