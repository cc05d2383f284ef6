"""What is particular to vBulletin. The rest is in test_contract.py."""

from dataclasses import replace

import pytest

from modbot.clock import ManualClock
from modbot.sites import connect
from modbot.sites.protocol import Doubtful, Held, LoginFailed, Refused, Throttled, Unreachable
from modbot.sites.vbulletin import VBulletin
from parsers.posts import Account
from tests.parsers.pages.boards import NOW
from tests.sites.stages import vbulletin
from tests.sites.stages.wire import Answer


@pytest.fixture(params=[3, 4])
def board(request):
    with vbulletin.stage(ManualClock(NOW), ["Ann", "Bob"], request.param) as built:
        yield built


@pytest.fixture
def site(board):
    return connect("vbulletin", board.config, board.clock)


def test_a_merged_post_is_edited_alone(board, site):
    sent = []
    for text in ("The first count", "The second count", "The third count"):
        sent.append(site.post(board.thread, text))
        board.clock.sleep(31)
    assert [each.id for each in sent] == ["102", "102.2", "102.3"]
    assert site.find_post(board.thread, "second", None).id == "102.2"
    site.edit(board.thread, "102.2", "A corrected count")
    parts = board.replies[-1].source.split(board.seam)
    assert parts == ["The first count", "A corrected count", "The third count"]
    with pytest.raises(Refused, match="rewritten"):
        site.edit(board.thread, "102.4", "Not one of mine")


def test_the_flood_limit_gives_its_wait(board, site):
    site.post(board.thread, "The first count")
    board.clock.sleep(10)
    with pytest.raises(Throttled) as pause:
        site.post(board.thread, "The second count")
    assert pause.value.wait == 21


def test_a_duplicate_is_in_doubt_and_a_long_post_is_refused(board, site):
    site.post(board.thread, "The very same words")
    board.clock.sleep(31)
    with pytest.raises(Doubtful):
        site.post(board.thread, "The very same words")
    with pytest.raises(Refused, match="too long"):
        site.post(board.thread, "x" * 10_001)


def test_a_post_that_landed_is_never_reported_as_unsent(board, site):
    board.wire.fail("GET", "showthread.php?p=", Answer("Busy", 502))
    with pytest.raises(Doubtful):
        site.post(board.thread, "Dawn breaks at last")
    assert site.find_post(board.thread, "Dawn breaks", None)


@pytest.mark.parametrize("moderator", [True, False])
def test_a_queued_post_is_held(board, site, moderator):
    board.queued, board.moderator = True, moderator
    with pytest.raises(Held):
        site.post(board.thread, "Dawn breaks at last")


def test_without_the_right_it_neither_locks_nor_posts_while_locked(board, site):
    board.moderator = False
    with pytest.raises(Refused, match="may not open or close"):
        site.set_locked(board.thread, True)
    board.locked = True
    with pytest.raises(Refused, match="thread is closed"):
        site.post(board.thread, "Dawn breaks at last")


def test_sent_copies_are_pruned_but_not_those_of_a_person(board, site):
    board.deliver(2, [3], "Lunch", "Are you free?", keep=True)
    ann, bob = Account("Ann", "3"), Account("Bob", "4")
    for n, to in enumerate([bob, ann, ann, ann, ann]):
        site.message([to], "Results", f"Your result number {n}")
        board.clock.sleep(61)
    kept = [copy.source for copy in board.held_by(2, -1)]
    assert kept == ["Are you free?", *(f"Your result number {n}" for n in (0, 3, 4))]


def test_mail_follows_a_member_through_a_change_of_name(board, site):
    ann = site.find_account("Ann")
    board.members[3], board.members[5] = "Annette", "Ann"
    site.message([ann], "Your role", "You are the Cop")
    assert (board.mail("Annette"), board.mail("Ann")) == (["You are the Cop"], [])


def test_a_full_mailbox_is_reported_in_the_sites_words(board, site):
    for _ in range(vbulletin.QUOTA):
        board.deliver(4, [3], "Spam", "More spam")
    with pytest.raises(Refused, match="Ann has exceeded"):
        site.message([Account("Ann", "3")], "Your role", "You are the Cop")


def test_a_list_in_an_unknown_theme_is_not_an_empty_inbox(board, site):
    board.write_to_host("Ann", "cop Bob")
    board.row = lambda copy: f'<p><a href="private.php?do=showpm&amp;pmid={copy.id}">Hi</a></p>'
    with pytest.raises(Unreachable, match="unknown layout"):
        site.read_inbox(None, [])


def test_a_missing_thread_is_an_error(board, site):
    with pytest.raises(Unreachable, match="Invalid Thread"):
        site.read_thread(f"{board.url}showthread.php?t=8")


def test_version_5_is_sent_to_relay_mode(board, site):
    board.wire.fail("GET", "usercp.php", Answer("Not found", 404))
    board.wire.fail("GET", board.url, Answer('<meta name="generator" content="vBulletin 5.7.5">'))
    with pytest.raises(LoginFailed, match="relay mode"):
        site.login()


@pytest.mark.parametrize(
    "path", ["showthread.php?t=7&page=2", "showthread.php/7-Mill/page3", "threads/7-Mill"]
)
def test_the_board_and_the_thread_are_found_from_an_address(board, path):
    site = VBulletin(replace(board.config, url=board.url + path), board.clock)
    assert site.read_thread(board.url + path).posts[0].id == "101"
