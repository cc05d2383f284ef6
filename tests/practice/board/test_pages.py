"""The board sets the traps that the adapter is tested on, and a person can play on it."""

import re
from datetime import UTC, datetime
from urllib.parse import urlsplit

import pytest
import requests

from modbot.clock import ManualClock
from modbot.practice.board import Board, BoardRefused, serve
from modbot.practice.board.app import create_app
from parsers.errors import PlainError

REPLY = "/posting.php?mode=reply&t=1"


@pytest.fixture
def board():
    board = Board(ManualClock(datetime(2031, 3, 4, 12, tzinfo=UTC)))
    board.join("Host", "pw", moderator=True)
    board.join("<i>Ann</i>", "pw")
    board.open_topic("Host", "A <game>", "Welcome")
    return board


def send(board, client, path, wait=1, **fields):
    tokens = dict(re.findall(r'"(creation_time|form_token)" value="(\w+)"', client.get(path).text))
    board.clock.sleep(wait)
    return client.post(path, data=tokens | fields)


def logged_in(board, name):
    client = create_app(board).test_client()
    send(board, client, "/ucp.php?mode=login", username=name, password="pw", login="1")
    return client


@pytest.mark.parametrize(("wait", "posts"), [(0, 1), (1, 2), (3000, 2)])
def test_a_form_is_refused_in_the_second_it_was_served(board, wait, posts):
    answer = send(board, logged_in(board, "Host"), REPLY, wait, message="Hello", post="1")
    assert (len(board.posts(1)), answer.status_code) == (posts, 302 if wait else 200)


@pytest.mark.parametrize("fields", [{}, {"post": "1", "topic_cur_post_id": "7"}])
def test_some_forms_come_back_with_no_error_and_no_post(board, fields):
    answer = send(board, logged_in(board, "Host"), REPLY, message="Hello", **fields)
    assert len(board.posts(1)) == 1
    assert 'class="error"' not in answer.text


def test_a_moderators_reply_unlocks_the_topic(board):
    board.topic(1).locked = True
    with pytest.raises(BoardRefused, match="locked"):
        board.say("<i>Ann</i>", 1, "Hello")
    send(board, logged_in(board, "Host"), REPLY, message="Hello", post="1")
    assert not board.topic(1).locked


def test_a_session_lapses_when_idle_or_in_another_browser(board):
    idle, moved = logged_in(board, "Host"), logged_in(board, "Host")
    assert 'id="login"' in moved.get(REPLY, headers={"User-Agent": "other"}).text
    assert 'id="postform"' in idle.get(REPLY).text
    board.clock.sleep(3601)
    assert 'id="login"' in idle.get(REPLY).text


def test_hidden_posts_are_served_to_moderators_alone(board):
    post = board.say("<i>Ann</i>", 1, "Regretted")
    board.delete(post.id, soft=True)
    ann = logged_in(board, "<i>Ann</i>")
    assert "Regretted" in logged_in(board, "Host").get("/viewtopic.php?t=1").text
    assert "Regretted" not in ann.get("/viewtopic.php?t=1").text
    assert "Regretted" not in ann.get("/posting.php?mode=quote&p=2").text
    board.approve(post.id)
    assert "Regretted" in ann.get("/viewtopic.php?t=1").text


def test_private_topics_and_others_mail_stay_private(board):
    board.join("Bob")
    board.open_topic("Host", "Den", "Secret", readers=["Bob"])
    board.send("Host", ["Bob"], "Role", "Secret")
    ann = logged_in(board, "<i>Ann</i>")
    for path in ("viewtopic.php?t=2", "posting.php?mode=quote&p=2", "ucp.php?i=pm&p=1"):
        assert "Secret" not in ann.get(f"/{path}").text
    assert "Den" not in ann.get("/").text


@pytest.mark.parametrize("path", ["/", "/viewtopic.php?t=1&start=²", "/memberlist.php?u=3"])
def test_names_and_titles_stay_text(board, path):
    page = logged_in(board, "<i>Ann</i>").get(path).text
    assert "&lt;i&gt;Ann" in page
    assert not re.search("<i>|<game>", page)


def test_an_invited_person_is_not_hurried_by_a_fast_clock(board):
    client = create_app(board).test_client()
    client.get("/" + board.invite("<i>Ann</i>"))
    send(board, client, REPLY, 86_400, message="[b]Vote Host[/b]", post="1")
    order = {"username_list": "host", "subject": "Night", "message": "cop Bob", "post": "1"}
    send(board, client, "/ucp.php?i=pm&mode=compose", 86_400, **order)
    assert [mail.text for mail in board.mail("Host")] == ["cop Bob"]
    assert client.get("/news.php?t=1").json == {"last": 2, "locked": False}


def test_it_is_served_on_loopback_with_its_own_time_and_gives_the_port_back(board):
    with requests.Session() as browser, serve(board) as url:
        browser.trust_env, port = False, urlsplit(url).port
        assert browser.get(url, timeout=10).headers["Date"] == "Tue, 04 Mar 2031 12:00:00 GMT"
        assert browser.get(url + "static/board.css", timeout=10).ok
        with pytest.raises(PlainError, match=str(port)), serve(board, port):
            pass
    with serve(board, port) as again:
        assert again == url
