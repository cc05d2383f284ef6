"""What `undo` says before it acts, what it takes back, and what it leaves alone."""

import pytest

from modbot.game.live.game import undo_forecast
from modbot.game.live.state.public import Stage
from tests.game.live.play import Play


def second_day():
    game = Play()
    game.lynch("Eve")
    game.pm("Fay", "kill Cyd")
    game.pm("Ann", "investigate Gus")
    game.to_deadline()
    return game


def test_undo_names_the_ruling_and_all_that_is_lost_before_it_acts():
    game = second_day()
    game.host("nickname Dee = Deedee")
    game.vote(Bob="Gus")
    before = game.public
    reply = game.host("undo 2")
    assert game.public == before
    for named in ("end of Night 1", "nickname Dee", "votes of Bob", "Cop on Gus", "undo 2 confirm"):
        assert named in reply
    text, command = undo_forecast(game.state, "2", game.now, game.referee)
    assert (f"REFUSED {text}", command) == (reply, "undo 2 confirm")
    game.host(command)
    assert (game.phase.label, game.public.paused) == ("Night 1", True)


def test_one_press_after_a_correction_takes_back_only_that_and_a_second_does_nothing():
    game = second_day()
    game.vote(Ann="Gus", Bob="Fay")
    game.host("set vote Ann = Dee")
    assert "taken back" in game.host("undo")
    assert list(game.votes.items()) == [("Ann", "Gus"), ("Bob", "Fay")]
    assert "Ann is voting for Gus" in game.thread[-1]
    assert "Nothing is undone yet" in game.host("undo")
    assert (game.phase.label, game.public.paused) == ("Day 2", False)
    assert game.replayed() == game.state


def test_an_earlier_correction_is_undone_alone_and_later_votes_stand():
    game = Play()
    game.vote(Ann="Gus", Bob="Fay")
    game.host("reset votes\ndeadline +1h")
    deadline = game.phase.deadline
    game.vote(Bob="Dee")
    assert '1. Your "reset votes"' in game.host("undo list")
    game.host("undo 1 confirm")
    assert (game.votes, game.phase.deadline) == ({"Ann": "Gus", "Bob": "Dee"}, deadline)


@pytest.mark.parametrize(
    "command",
    [
        "role Cyd = Town Tracker",
        "give Cyd: 1-Shot Doctor",
        "take Bob: Doctor",
        "order Bob: protect Cyd",
        "nickname Cyd = Sid",
        "deadline +3h",
    ],
)
def test_a_correction_is_taken_back_without_what_players_did_since(command):
    games = Play(clock={"night_zero": True}), Play(clock={"night_zero": True})
    assert "REFUSED" not in games[0].host(command)
    for game in games:
        game.pm("Ann", "investigate Fay")
    assert "taken back" in games[0].host("undo")
    undone, untouched = (
        (game.host("roles"), game.phase.deadline, game.seat("Cyd").holder) for game in games
    )
    assert undone == untouched


def test_an_order_that_its_owner_has_since_changed_is_left():
    game = Play(clock={"night_zero": True})
    game.host("order Bob: protect Cyd")
    game.pm("Bob", "protect Dee")
    assert "has changed since" in game.host("undo")


def test_what_cannot_be_undone_is_not_passed_over_for_something_else():
    game = second_day()
    game.host("replace Ann with Rae")
    assert '"replace Ann with Rae" cannot be undone' in game.host("undo")
    assert game.phase.label == "Day 2"


def test_undo_goes_back_several_rulings():
    game = second_day()
    game.host("undo confirm")
    game.host("undo confirm")
    assert (game.phase.label, len(game.living)) == ("Day 1", 7)
    game.host("strike Ann\nresume")
    game.lynch("Fay")
    assert ("Eve" in game.living, "Fay" in game.living) == (True, False)
    assert game.replayed() == game.state


def test_those_whose_orders_and_roles_go_with_a_ruling_are_told():
    game = Play(clock={"night_zero": True})
    game.host("modkill Eve")
    game.pm("Ann", "investigate Fay")
    game.host("role Dee = Town Doctor")
    assert "the orders of Ann" in game.host("undo 1")
    since = len(game.sent)
    game.host("undo 1 confirm")
    assert "Send again whatever you still want" in game.inbox("Ann", since)
    assert "undone a change to your role" in game.inbox("Dee", since)
    assert "you are in the game again" in game.inbox("Eve", since)
    assert game.inbox("Cyd", since) == ""


def waiting_flip(**options):
    game = Play(votes={"lynch": "plurality"}, **options)
    game.vote(Ann="Fay", Bob="Fay", Fay="Ann", Gus="Ann", Cyd="the quiet one")
    game.to_deadline()
    assert game.phase.stage is Stage.COUNT
    return game


def test_after_an_undo_the_hosts_answer_stands_until_it_is_undone_too():
    game = waiting_flip()
    game.host("answer 1 Ann")
    game.host("undo confirm\nresume")
    assert "Ann" not in game.living
    game.host("undo confirm")
    game.host("undo confirm")
    game.host("answer 1 Fay\nresume")
    assert ("Ann" in game.living, "Fay" in game.living) == (True, False)


def test_the_journal_of_an_undone_ending_opens_again():
    game = Play()
    game.host("role Cyd = Town Cop\nfinish\nundo confirm")
    assert not game.public.over
    assert game.replayed() == game.state


def test_talk_that_begins_with_undo_undoes_nothing():
    game = Play()
    game.host("set vote Ann = Bob")
    assert game.host("undo is a nice feature").startswith("REFUSED")
    assert game.votes == {"Ann": "Bob"}
