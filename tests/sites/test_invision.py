"""What is particular to Invision. The rest is in test_contract.py."""

from dataclasses import replace

import pytest

from modbot.clock import ManualClock
from modbot.sites import connect
from modbot.sites.protocol import Doubtful, Held, Refused, Throttled, Unreachable
from parsers.markup import own_text
from parsers.posts import Account
from tests.parsers.pages.boards import NOW
from tests.sites.stages import invision
from tests.sites.stages.board import HOST
from tests.sites.stages.wire import Answer

ANN, BOB = Account("Ann", "3"), Account("Bob", "4")


@pytest.fixture(params=[4, 5])
def board(request):
    with invision.stage(ManualClock(NOW), ["Ann", "Bob"], request.param) as built:
        yield built


@pytest.fixture
def site(board):
    options = {"email": "bot@mill.test"} if board.version == 5 else {}
    config = replace(board.config, url=board.thread, options=options)
    return connect("invision", config, board.clock)


def texts(read):
    return [own_text(letter.html) for letter in read.letters]


def test_editing_a_merged_post_spares_what_a_person_wrote_around_it(board, site):
    board.say(HOST, "Good luck, all")
    sent = site.post(board.thread, "The first count")
    board.add_reply(HOST, "<p>Back soon</p>")
    assert sent.id == "102.2"
    site.edit(board.thread, sent.id, "A corrected count")
    lines = own_text(board.replies[-1].html).split("\n")
    assert list(filter(None, lines)) == ["Good luck, all", "A corrected count", "Back soon"]


def test_a_queued_post_is_held(board, site):
    board.queued = True
    with pytest.raises(Held):
        site.post(board.thread, "Dawn breaks")


def test_a_post_that_landed_is_never_reported_as_unsent(board, site):
    board.wire.fail("GET", "do=findComment", Answer("Busy", 502))
    with pytest.raises(Doubtful):
        site.post(board.thread, "Dawn breaks")
    assert site.find_post(board.thread, "Dawn breaks", None)


def test_without_the_right_it_neither_locks_nor_posts_while_locked(board, site):
    board.moderator = False
    with pytest.raises(Refused, match="cannot lock"):
        site.set_locked(board.thread, True)
    board.locked = True
    with pytest.raises(Refused, match="topic is closed"):
        site.post(board.thread, "Dawn breaks")


def test_the_cap_on_new_conversations_holds_up_nothing_else(board, site):
    site.message([ANN], "Your role", "Cop")
    board.clock.sleep(21)
    with pytest.raises(Throttled) as pause:
        site.message([BOB], "Your role", "Goon")
    assert pause.value.wait == 61
    site.message([ANN], "Night 1", "Guilty")
    assert site.read_thread(board.thread).posts
    assert len(board.talks) == 1


@pytest.mark.parametrize("change", ["invited", "left"])
def test_a_conversation_that_is_no_longer_private_is_not_used(board, site, change):
    first = site.message([ANN], "Your role", "Cop")
    talk = board.talks[int(first.conversation)]
    if change == "invited":
        talk.members.append(4)
    else:
        talk.left.add(3)
    board.clock.sleep(61)
    assert site.message([ANN], "Night 1", "Guilty").conversation != first.conversation
    assert len(talk.messages) == 1


def test_every_new_letter_comes_and_old_mail_never(board, site):
    board.write_to_host("Ann", "From the last game")
    board.clock.sleep(86400)
    cursor = site.read_inbox(None, [ANN, BOB]).cursor
    for pause in (0, 0, 5, 500):
        orders = [f"Order {n} after {pause}" for n in range(7 if pause else 1)]
        for order in orders:
            board.write_to_host("Ann", order)
        board.clock.sleep(pause)
        read = site.read_inbox(cursor, [ANN, BOB])
        assert texts(read)[-len(orders) :] == orders
        assert "From the last game" not in texts(read)
        cursor = read.cursor
    board.wire.calls.clear()
    assert texts(site.read_inbox(cursor, [ANN, BOB])) == []
    assert len(board.wire.calls) == 1


def test_a_strangers_conversation_stays_unopened(board, site):
    cursor = site.read_inbox(None, [ANN]).cursor
    board.write_to_host("Stranger", "Is Ann playing?")
    assert texts(site.read_inbox(cursor, [ANN])) == []
    assert not any(talk.opened for talk in board.talks.values())


def test_a_list_in_an_unknown_theme_is_not_an_empty_inbox(board, site):
    board.write_to_host("Ann", "cop Bob")
    board.row = lambda talk: f'<li><a href="{board.url}messenger/{talk.id}/">Orders</a></li>'
    with pytest.raises(Unreachable, match="no list of conversations"):
        site.read_inbox(None, [ANN])


def test_a_message_never_shows_players_to_each_other(site):
    with pytest.raises(Refused, match="one player at a time"):
        site.message([ANN, BOB], "Your role", "Vanilla")
