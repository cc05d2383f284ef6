"""Private lines and chats, on each site that has conversations."""

import importlib
from datetime import UTC, datetime

import pytest
import requests

from modbot.clock import ManualClock
from modbot.sites import connect
from modbot.sites.protocol import Doubtful, Refused
from parsers.markup import own_text
from parsers.posts import Account


@pytest.fixture(params=["discourse", "xenforo", "xenforo_api"])
def stage(request):
    module = importlib.import_module(f"tests.sites.stages.{request.param}")
    clock = ManualClock(datetime(2031, 3, 4, 12, tzinfo=UTC))
    with module.stage(clock, ["Ann", "Bob", "Cy"]) as built:
        yield built


@pytest.fixture
def site(stage):
    return connect(stage.engine, stage.config, stage.clock)


@pytest.fixture
def players(stage, site):
    return [site.find_account(name) for name in stage.players]


@pytest.fixture
def later(stage):
    def write(action, *arguments):
        stage.clock.sleep(31)
        return action(*arguments)

    return write


def knows(stage, player, text):
    return any(text in message for message in stage.mail(player))


def test_a_player_keeps_one_conversation_even_across_a_restart(stage, site, players, later):
    first = later(site.message, players[:1], "Your role", "You are the Cop")
    later(site.message, players[1:2], "Your role", "You are the Cop")
    restarted = connect(stage.engine, stage.config, stage.clock)
    second = later(restarted.message, players[:1], "Night 1", "Bob is guilty")
    assert second.conversation == first.conversation
    assert stage.mail("Ann") == [
        "Your role (for Ann)\nYou are the Cop",
        "Night 1 (for Ann)\nBob is guilty",
    ]


def test_a_subject_stays_text(stage, site, players, later):
    later(site.message, players[:1], "**[/PLAIN][s]<s>~~Mafia~~", "You are the Cop")
    assert "<s>~~Mafia~~ (for Ann)\nYou are the Cop" in stage.mail("Ann")[0]


def test_a_message_of_the_declared_length_fits(stage, site, players, later):
    later(site.message, players[:1], "Your role", "x" * site.limits.message_length)
    assert len(stage.mail("Ann")) == 1


def test_a_result_is_not_sent_where_an_outsider_has_been_let_in(stage, site, players, later):
    line = later(site.message, players[:1], "Your role", "You are the Cop").conversation
    stage.bring_in(line, "Bob")
    later(site.message, players[:1], "Night 1", "Cy is guilty", line)
    assert knows(stage, "Ann", "Cy is guilty")
    assert not knows(stage, "Bob", "Cy is guilty")


def test_a_chat_of_one_is_kept_apart_from_that_players_secrets(stage, site, players, later):
    ann, bob, _ = players
    chat = later(site.open_chat, [ann], "The graveyard", "Rest in peace").conversation
    line = later(site.message, [ann], "Your role", "You were the Cop").conversation
    for _ in range(2):
        later(site.admit, chat, bob)
    with pytest.raises(Refused, match="secrets"):
        site.admit(line, bob)
    assert [knows(stage, "Bob", text) for text in ("Rest in peace", "Cop")] == [True, False]


def test_a_chat_carries_orders_and_results(stage, site, players, later):
    chat = later(site.open_chat, players[:2], "Mafia chat", "Plot here, please").conversation
    cursor = site.read_inbox(None, players).cursor
    for number in range(45):
        stage.clock.sleep(10)
        stage.write_in(chat, "Bob", f"Plot {number}")
    later(site.message, [], "", "The kill is on Cy", chat)
    read = site.read_inbox(cursor, players)
    assert [own_text(each.html) for each in read.letters] == [f"Plot {n}" for n in range(45)]
    assert {each.conversation for each in read.letters} == {chat}
    assert not site.read_inbox(read.cursor, players).letters
    assert [knows(stage, name, "The kill") for name in stage.players] == [True, True, False]


def test_a_member_is_expelled_or_the_host_is_told_that_it_cannot_be(stage, site, players, later):
    chat = later(site.open_chat, players[:2], "Mafia chat", "Plot here, please").conversation
    if stage.engine == "xenforo":
        with pytest.raises(Refused, match="Open a new one"):
            site.expel(chat, players[0])
        return
    for _ in range(2):
        site.expel(chat, players[0])
    later(site.message, [], "", "The kill is on Cy", chat)
    assert [knows(stage, name, "The kill") for name in stage.players] == [False, True, False]


def test_a_chat_whose_answer_was_lost_is_found(stage, site, players):
    stage.wire.fail("POST", "", requests.ReadTimeout(), landed=True)
    with pytest.raises(Doubtful):
        site.open_chat(players[:2], "Mafia chat", "Plot here, please k7q2")
    stage.write_in(site.find_message(players[:2], "k7q2").conversation, "Ann", "I saw z9z9")
    assert site.find_message(players[:2], "z9z9") is None
    assert len(stage.mail("Bob")) == 1


def test_a_role_does_not_follow_a_name_to_its_new_owner(stage, site, players, later):
    stage.users["Ann_2"], stage.users["Ann"] = stage.users["Ann"], 9999
    try:
        later(site.message, players[:1], "Your role", "You are the Cop")
    except Refused as refusal:
        assert "renamed" in str(refusal)
    else:
        assert stage.mail("Ann_2")
    assert not stage.mail("Ann")


def test_an_unknown_recipient_is_refused(site, later):
    with pytest.raises(Refused, match="no player"):
        later(site.message, [Account("An")], "Your role", "You are the Cop")


def test_an_order_pages_down_is_read_and_strangers_mail_is_not_opened(stage, site, players):
    cursor = site.read_inbox(None, players).cursor
    stage.write_to_host("Ann", "cop Bob tonight")
    for number in range(35):
        stage.clock.sleep(60)
        stage.write_to_host(f"Stranger{number}", "About lunch")
    stage.wire.calls.clear()
    [letter] = site.read_inbox(cursor, players).letters
    assert own_text(letter.html) == "cop Bob tonight"
    assert len(stage.wire.calls) <= 5
    assert len(site.read_inbox(cursor, None).letters) == 36


def test_an_idle_inbox_takes_one_request(stage, site, players):
    cursor = site.read_inbox(None, players).cursor
    stage.write_to_host("Ann", "cop Bob tonight")
    stage.clock.sleep(120)
    cursor = site.read_inbox(cursor, players).cursor
    stage.wire.calls.clear()
    assert not site.read_inbox(cursor, players).letters
    assert len(stage.wire.calls) == 1
