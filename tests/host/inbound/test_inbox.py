import pytest

from tests.host.rig import CAST

BOT = "Mod Bot"


def inbox(rig):
    return [mail.text for mail in rig.stage.board.mailbox(rig.stage.host).inbox.values()]


def test_game_letters_are_deleted_and_other_mail_is_left_alone(night):
    night.stage.board.join("A Friend")
    night.stage.board.send("A Friend", [BOT], "Hello", "Lunch?")
    night.stage.write_to_host("Hal", "kill Bob")
    night.wait(6)
    assert inbox(night) == ["Lunch?"]


def test_an_order_held_back_by_a_full_inbox_still_counts(night):
    for _ in range(50):
        night.stage.write_to_host("Gus", "status")
    night.stage.write_to_host("Hal", "kill Bob")
    night.clock.sleep(3600)
    night.wait_for("Day 2")
    assert night.dead() == ["Ann", "Bob"]


def test_a_human_on_the_same_account_gives_commands_and_keeps_their_mail(rig):
    rig.add(cast=CAST)
    rig.wait_for("Day 1")
    rig.stage.write_to_host("Ann", "Are you coming to the meetup?")
    rig.stage.board.send(BOT, [BOT], "Mafia", "pause")
    rig.wait(20)
    assert rig.public.paused
    assert "Are you coming to the meetup?" in inbox(rig)
    letters = len(rig.stage.board.mail(BOT))
    rig.wait(30)
    assert len(rig.stage.board.mail(BOT)) == letters, "the bot answers its own letters"


@pytest.fixture
def two(rig):
    """Two games on one account, both at Night 1, with the same Mafia."""
    other = rig.stage.board.open_topic(BOT, "Another", "Soon.")
    thread = rig.stage.config.url + other.path
    usual = {"cast": CAST, "hosts": ["Host"], "clock": {"day": "10m", "night": "2h"}}
    rig.add("east", title="East Wind", **usual)
    rig.add("west", title="West Wind", thread=thread, **usual)
    rig.wait(30)
    return rig


def victims(rig):
    rig.wait(120)
    return {
        name: [seat.name for seat in game.state.public.seats.values() if not seat.alive]
        for name, game in rig.bot.games.items()
    }


def test_a_player_in_two_games_is_asked_which_one(two, faults):
    two.stage.write_to_host("Hal", "kill Bob")
    two.wait(6)
    assert "east: your message" in two.stage.mail("Hal")[-1]
    assert inbox(two) == []
    two.stage.write_to_host("Hal", "West: kill Cyril")
    assert victims(two) == {"east": [], "west": ["Cyril"]}
    assert faults.calls.count("login") == 1


def test_a_reply_to_a_games_letter_is_for_that_game(two):
    two.stage.board.send("Hal", [BOT], "Re: East Wind: your role", "kill Bob")
    assert victims(two) == {"east": ["Bob"], "west": []}


def test_mail_keeps_for_a_game_that_is_not_being_run(two):
    two.restart(two.files[:1])
    two.stage.write_to_host("Hal", "west: kill Cyril")
    two.wait(6)
    two.restart()
    assert victims(two) == {"east": [], "west": ["Cyril"]}


def test_one_games_error_stalls_it_alone_and_loses_nothing(two, monkeypatch):
    def broken(events):
        raise ZeroDivisionError

    two.stage.write_to_host("Hal", "east: kill Bob")
    with monkeypatch.context() as patch:
        patch.setattr(two.bot.games["east"], "commit", broken)
        two.wait(120)
        labels = [game.state.public.phase.label for game in two.bot.games.values()]
    assert labels[0] == "Night 1" != labels[1]
    assert sum("east has met an error" in text for text in two.stage.mail("Host")) == 1
    assert victims(two)["east"] == ["Bob"]
