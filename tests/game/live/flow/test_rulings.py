"""A host's rulings, and players' tricks, against what has been announced."""

from datetime import timedelta

import pytest

from modbot.game.live.state.public import Stage
from parsers.errors import InputError
from tests.game.live.commands.test_undo import waiting_flip
from tests.game.live.play import CAST, Play

HOUR = timedelta(hours=1)


def left(game):
    return round((game.phase.deadline - game.now) / HOUR)


@pytest.mark.parametrize("removed", ["Fay", "Bob", "Cyd"])
def test_a_modkill_while_the_flip_waits_leaves_the_closed_vote_as_it_was(removed):
    game = waiting_flip(cast={**CAST, "Ivy": "Town Vanilla", "Jo": "Town Vanilla"})
    game.host(f"modkill {removed}")
    game.wait("3h")
    assert game.phase.label == "Night 1"
    assert {seat.name for seat in game.public.seats.values() if not seat.alive} == {removed, "Fay"}


def test_a_fixed_dawn_makes_up_for_the_wait_and_the_same_trick_buys_minutes():
    game = waiting_flip(clock={"dusk": "18:00", "dawn": "08:00"})
    game.wait("2h")
    assert (game.phase.label, left(game)) == ("Night 1", 14)
    assert "10 minutes at most" in game.inbox("Cyd")
    game.to_deadline()
    game.vote(Ann="Eve", Gus="Dee", Cyd="the loud one")
    game.to_deadline()
    assert game.phase.stage is Stage.COUNT
    game.wait("11m")
    assert game.phase.label == "Night 2"


@pytest.mark.parametrize(
    ("command", "hours"),
    [("deadline +2h", 50), ("deadline in 5h", 5), ("deadline tomorrow 12:00", 24)],
)
def test_a_deadline_moved_in_a_pause_keeps_its_time(command, hours):
    game = Play()
    game.host("pause")
    game.wait("3 days")
    assert "REFUSED" not in game.host(command)
    game.wait("3 days")
    game.host("resume")
    assert (game.phase.label, left(game)) == ("Day 1", hours)


def test_a_time_named_in_a_pause_stands_if_it_is_still_ahead():
    game = Play()
    game.host("pause\ndeadline friday 18:00")
    named = game.phase.deadline
    game.wait("1 day")
    game.host("resume")
    assert game.phase.deadline == named


def test_lines_after_a_replacement_wait_for_it_and_fall_with_it():
    game = Play()
    game.pm("Hal", "replace Ann with Rae\nset vote Rae = Fay")
    assert game.votes == {"Rae": "Fay"}
    reply = game.pm("Hal", "replace Bob with Nobody\nmodkill Bob")
    assert "Not done: modkill Bob" in reply
    assert "Bob" in game.living


def test_a_failure_is_named_beside_a_success():
    reply = Play().host("prod Ann\nmodkill Zebedee")
    assert reply.startswith("REFUSED")
    assert 'Not done: "modkill Zebedee"' in reply


def test_a_command_that_fails_halfway_leaves_nothing_behind():
    game = Play()
    game.post("Ann", "@mod extension please")
    assert game.host("answer 1 perhaps").startswith("REFUSED")
    assert len(game.state.secret.queue) == 1


def test_a_replacement_in_twilight_is_asked_the_open_question():
    game = Play(cast={**CAST, "Eve": "Town Vengeful"}, clock={"twilight": "1h"})
    game.lynch("Eve")
    game.host("replace Eve with Rae")
    assert "Without an answer" in game.inbox("Rae")
    game.pm("Rae", "Fay")
    game.to_deadline()
    assert "Fay" not in game.living


def test_those_whose_orders_a_modkill_strands_are_told():
    game = Play(clock={"night_zero": True})
    game.pm("Ann", "investigate Eve")
    game.pm("Fay", "kill Cyd")
    game.host("modkill Eve")
    assert "Eve has left the game, and your order named them" in game.inbox("Ann")
    game.host("modkill Fay")
    assert "the order that you shared" in game.inbox("Gus")
    assert "left the game" not in game.inbox("Bob")


def test_dawn_comes_early_when_the_last_holdout_is_modkilled():
    game = Play(clock={"night_zero": True, "early_dawn": True})
    for name in set(CAST) - {"Eve"}:
        game.pm(name, "ready")
    game.host("modkill Eve")
    game.wait("2m")
    assert game.phase.label == "Day 1"


@pytest.mark.parametrize(
    ("words", "winners"),
    [("Town", "Ann Bob Cyd Dee Eve"), ("the mafia wins", "Fay Gus"), ("Ann and Gus", "Ann Gus")],
)
def test_finish_marks_the_winners_seats(words, winners):
    game = Play()
    game.host("modkill Eve")
    assert 'Did you mean "Town"' in game.host("finish Twon")
    game.host(f"finish {words}")
    assert game.public.winners == tuple(winners.split())


def test_a_game_file_may_list_no_more_reserves_than_may_sign_up():
    with pytest.raises(InputError, match="60 reserves are listed"):
        Play(reserves=[f"Spare{n}x" for n in range(60)])
