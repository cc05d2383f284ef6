"""The traps that are phpBB's own, on the practice board."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
import requests

from modbot.clock import ManualClock
from modbot.practice.board import Board, Rules, Transport
from modbot.practice.board.app import create_app
from modbot.sites import connect
from modbot.sites.http import mounted
from modbot.sites.protocol import Doubtful, Held, LoginFailed, Refused, Throttled, Unreachable
from parsers.errors import InputError
from parsers.posts import Account
from tests.sites.stages.phpbb import HOST, PracticeStage

URL = "http://practice.invalid/"
ANN = [Account("Ann")]


class Tap(Transport):
    """Lists the requests, and lets a test step in before or after each."""

    def __init__(self, board):
        super().__init__(create_app(board))
        self.requests = []
        self.before = self.after = lambda request: None
        self.rewrite = lambda page: page

    def send(self, request, **settings):
        self.requests.append(request)
        self.before(request)
        response = super().send(request)
        self.after(request)
        response._content = self.rewrite(response.content.decode()).encode()
        return response


@pytest.fixture
def board():
    return Board(ManualClock(datetime(2031, 3, 4, 12, tzinfo=UTC)), Rules(inbox_size=30))


@pytest.fixture
def tap(board):
    with mounted(URL, transport := Tap(board)):
        yield transport


@pytest.fixture
def stage(board, tap):
    return PracticeStage(board, URL, ["Ann", "Bob"])


@pytest.fixture
def site(stage):
    return connect("phpbb", stage.config, stage.clock)


def once(method, action):
    done = []

    def step(request):
        if request.method == method and not done:
            done.append(request)
            action()

    return step


def test_an_idle_poll_is_one_request_each_for_thread_and_inbox(stage, site, tap):
    for number in range(27):
        stage.say("Ann", "Chatter")
        stage.write_to_host("Bob", f"Not about the game {number}")
    thread, inbox = site.read_thread(stage.thread).cursor, site.read_inbox("[0]", ANN).cursor
    tap.requests.clear()
    assert site.read_thread(stage.thread, thread).cursor == thread
    assert site.read_inbox(inbox, ANN).cursor == inbox
    assert len(tap.requests) == 2


def test_posts_that_only_moderators_see_are_not_read(stage, site, board):
    cursor = site.read_thread(stage.thread).cursor
    for _ in range(25):
        board.delete(int(stage.say("Ann", "", bold="Vote Bob")), soft=True)
    board.member("Bob").needs_approval = True
    stage.say("Bob", "", bold="Vote Ann")
    read = site.read_thread(stage.thread, cursor)
    shown = stage.say("Ann", "Seen by all")
    assert [post.id for post in read.posts] == ["1"]
    assert site.read_thread(stage.thread, read.cursor).posts[-1].id == shown


def test_posts_and_messages_share_a_flood_limit(stage, site):
    site.post(stage.thread, "First")
    with pytest.raises(Throttled) as pause:
        site.message(ANN, "Role", "Cop")
    assert stage.mail("Ann") == []
    stage.clock.sleep(pause.value.wait)
    site.message(ANN, "Role", "Cop")
    assert stage.mail("Ann") == ["Cop"]


def test_a_refusal_in_another_language_gets_one_more_try(stage, site, tap):
    tap.rewrite = lambda page: page.replace('lang="en"', 'lang="de"')
    with pytest.raises(Throttled):
        site.post(stage.thread, "x" * 60_001)
    with pytest.raises(Refused, match="over the limit"):
        site.post(stage.thread, "x" * 60_001)


@pytest.mark.parametrize("meanwhile", ["a post", "a lapse"])
def test_a_reply_survives_what_happens_while_its_form_is_open(stage, site, tap, meanwhile):
    site.login()
    actions = {"a post": lambda: stage.say("Ann", "First!"), "a lapse": stage.drop_sessions}
    tap.before = once("POST", actions[meanwhile])
    site.post(stage.thread, "The count")
    assert stage.posts().count((HOST, "The count")) == 1


def test_a_lost_answer_is_doubtful_and_the_post_is_found(stage, site, tap):
    def lose():
        raise requests.ReadTimeout

    site.login()
    tap.after = once("POST", lose)
    with pytest.raises(Doubtful):
        site.post(stage.thread, "The count r3f")
    assert site.find_post(stage.thread, "r3f", None).id == "2"
    assert len(stage.posts()) == 2


def test_a_post_kept_for_approval_is_not_a_failure_to_retry(stage, site):
    stage.host.needs_approval = True
    with pytest.raises(Held):
        site.post(stage.thread, "The count")


def test_an_ordinary_member_is_told_what_it_may_not_do(stage, site):
    stage.host.moderator, stage.topic.locked = False, True
    with pytest.raises(Refused, match="cannot unlock"):
        site.set_locked(stage.thread, False)
    with pytest.raises(Refused, match="locked"):
        site.post(stage.thread, "Dawn")


def test_a_wrong_password_is_sent_only_once(stage):
    site = connect("phpbb", replace(stage.config, secrets={"password": "no"}), stage.clock)
    for _ in range(5):
        with pytest.raises(LoginFailed, match="Cannot log in as Mod Bot"):
            site.read_thread(stage.thread)
    assert stage.host.failed_logins == 1


def test_a_session_that_ends_as_it_begins_is_no_wrong_password(stage, site, tap):
    tap.after = once("POST", stage.drop_sessions)
    with pytest.raises(Unreachable):
        site.read_thread(stage.thread)
    assert site.read_thread(stage.thread).posts


def test_a_captcha_is_reported(stage, site):
    stage.host.failed_logins = 3
    with pytest.raises(LoginFailed, match="CAPTCHA"):
        site.login()


def test_the_password_does_not_follow_a_form_to_another_site(site, tap):
    tap.rewrite = lambda page: page.replace('action="ucp', 'action="http://other.invalid/ucp')
    with mounted("http://other.invalid/", tap), pytest.raises(Refused, match=r"other\.invalid"):
        site.login()
    assert [request.method for request in tap.requests] == ["GET"]


def test_maintenance_is_an_error_that_passes(stage, site, board):
    site.login()
    board.closed = True
    with pytest.raises(Unreachable, match="maintenance"):
        site.read_thread(stage.thread)
    with pytest.raises(Unreachable, match="maintenance"):
        site.read_inbox("[0]", ANN)
    with pytest.raises(Unreachable, match="maintenance"):
        site.post(stage.thread, "Dawn")
    board.closed = False
    assert site.read_thread(stage.thread).posts


@pytest.mark.parametrize("path", ["viewtopic.php?t=9", "viewtopic.php?p=9", "index.php"])
def test_a_missing_thread_is_refused(site, path):
    with pytest.raises(Refused, match=r"no such topic|not the address of a thread"):
        site.read_thread(URL + path)


def test_a_link_to_any_post_will_do_for_site_and_thread(stage):
    link = f"{URL}viewtopic.php?p={stage.say('Ann', 'Hello')}#p2"
    site = connect("phpbb", replace(stage.config, url=link), stage.clock)
    assert [post.id for post in site.read_thread(link).posts] == ["1", "2"]


def test_a_custom_theme_is_an_error_until_it_has_a_selector(stage, site, tap):
    tap.rewrite = lambda page: page.replace('class="content"', 'class="words"')
    stage.write_to_host("Ann", "cop Bob")
    with pytest.raises(Unreachable, match="selector"):
        site.read_thread(stage.thread)
    with pytest.raises(Unreachable, match="unknown layout"):
        site.read_inbox("[0]", ANN)
    config = replace(stage.config, selectors={"body": ".words", "letter_body": ".words"})
    themed = connect("phpbb", config, stage.clock)
    assert themed.read_thread(stage.thread).posts
    assert themed.read_inbox("[0]", ANN).letters[0].html == "cop Bob"


@pytest.mark.parametrize(
    "change",
    [
        {"selectors": {"error": "p["}},
        {"options": {"zone": "Mars"}},
        {"options": {"recipients": "x"}},
    ],
)
def test_bad_settings_are_named(stage, change):
    [name] = next(iter(change.values()))
    with pytest.raises(InputError, match=name):
        connect("phpbb", replace(stage.config, **change), stage.clock)


def test_other_mail_is_left_unopened(stage, site, board):
    private = board.send("Bob", [HOST], "Lunch", "Tomorrow?")
    order = board.send("Ann", [HOST], "Night", "cop Bob")
    order.read_by.add(stage.host)
    [letter] = site.read_inbox("[0]", ANN).letters
    site.discard([letter.id])
    assert list(board.mailbox(stage.host).inbox.values()) == [private]
    assert not private.read_by


def test_a_letter_has_the_time_of_its_last_change(stage, site, board):
    stage.clock.sleep(7)
    kept, changed, gone = (board.send("Ann", [HOST], "Night", "cop Bob") for _ in range(3))
    stage.clock.sleep(600)
    board.amend(changed, "cop Cy")
    board.amend(gone, None)
    stage.clock.sleep(600)
    letters = site.read_inbox("[0]", ANN).letters
    assert [(letter.html, letter.time) for letter in letters] == [
        ("cop Bob", kept.time),
        ("cop Cy", kept.time + timedelta(seconds=593)),
    ]


def test_a_full_inbox_is_not_read_as_fresh_until_all_is_let_in(stage, site, board):
    for batch in (range(30), range(30, 70)):
        for number in batch:
            stage.write_to_host("Ann", str(number))
        board.mailbox(stage.host).collect(30, release=False)
    stage.clock.sleep(600)
    deadline, cursor, got, fresh = stage.clock.now(), "[0]", [], []
    for _ in range(2):
        read = site.read_inbox(cursor, ANN)
        cursor = read.cursor
        got += [int(letter.html) for letter in read.letters]
        fresh.append(read.site_time >= deadline)
        site.discard([letter.id for letter in read.letters])
    assert got == list(range(70))
    assert fresh == [False, True]


def test_a_letter_that_falls_between_two_pages_is_not_passed_over(stage, site, tap):
    for number in range(1, 28):
        stage.write_to_host("Ann", str(number))
    tap.rewrite = lambda page: page.replace('[]" value="26"', '[]" value="25"')
    first = site.read_inbox("[0]", ANN)
    site.discard([letter.id for letter in first.letters])
    tap.rewrite = lambda page: page
    assert [letter.html for letter in site.read_inbox(first.cursor, ANN).letters] == ["26"]


def test_an_inbox_full_of_other_mail_is_reported_and_the_order_is_kept(stage, site, board):
    for _ in range(30):
        stage.write_to_host("Bob", "Old news")
    site.read_inbox(None, ANN)
    stage.clock.sleep(1)
    stage.write_to_host("Ann", "cop Bob")
    with pytest.raises(Unreachable, match="full"):
        site.read_inbox("[30]", ANN)
    del board.mailbox(stage.host).inbox[1]
    assert [letter.html for letter in site.read_inbox("[30]", ANN).letters] == ["cop Bob"]


def test_names_are_found_where_profiles_are_closed(site, tap, board, stage):
    tap.rewrite = lambda page: page.replace('id="viewprofile"', "")
    assert site.find_account("ann") == Account("Ann", str(board.member("Ann").id))
