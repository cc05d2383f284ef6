from dataclasses import replace
from datetime import timedelta

import pytest

from modbot.game.live.game import addressed, wants
from modbot.game.live.outgoing import OutgoingKind
from modbot.game.live.state.public import Stage
from parsers.posts import Letter
from tests.game.live.play import Play, account


def night(**options):
    game = Play(**options)
    game.lynch("Eve")
    return game


def test_orders_are_answered_changed_and_resolved():
    game = night()
    assert "Ann" in game.pm("Fay", "kill Ann")
    game.pm("Fay", "kill Cyd")
    game.pm("Ann", "investigate Gus")
    assert "Cyd" in game.pm("Fay", "status")
    game.to_deadline()
    assert set(game.living) == {"Ann", "Bob", "Dee", "Fay", "Gus"}
    assert "guilty" in game.inbox("Ann")
    assert not any("guilty" in post for post in game.thread)


def test_a_message_that_is_no_order_changes_nothing_and_says_so():
    game = night()
    game.pm("Fay", "kill Ann")
    assert "Nothing has changed" in game.pm("Fay", "hmm, let me think")
    assert "protect" in game.pm("Bob", "help")
    game.to_deadline()
    assert "Ann" not in game.living


def test_letters_are_judged_by_their_own_time():
    game = night()
    game.mail("Fay", "kill Cyd")
    game.sleep("30h")
    game.mail("Bob", "protect Cyd")
    game.sleep("1h")
    game.read()
    assert "Cyd" not in game.living
    assert "after orders had closed" in game.inbox("Bob")


def test_an_early_letter_listed_after_a_late_one_still_counts():
    game = night()
    early = game.now
    game.sleep("30h")
    game.mail("Bob", "protect Cyd")
    game.mail("Fay", "kill Cyd", time=early)
    game.read()
    assert "Cyd" not in game.living


def test_only_the_idle_are_reminded():
    game = night()
    game.pm("Ann", "investigate Gus")
    game.wait("23h")
    reminded = [name for name in game.living if "no order for tonight" in game.inbox(name)]
    assert reminded == ["Bob", "Fay", "Gus"]


def test_dawn_comes_early_only_when_everyone_living_is_ready():
    game = night(clock={"early_dawn": True})
    for name in game.living[:-1]:
        game.pm(name, "ready")
    game.wait("1h")
    assert game.phase.stage is Stage.NIGHT
    game.pm("Gus", "kill Dee\nready")
    game.wait("1m")
    assert game.phase.label == "Day 2"
    assert "Dee" not in game.living


@pytest.mark.parametrize("downtime", ["0", "9h"])
def test_the_question_window_runs_in_full_though_nobody_is_asked(downtime):
    game = night(clock={"question_window": "1h"})
    game.now = game.phase.deadline + timedelta(minutes=1)
    game.sleep(downtime)
    game.read()
    game.pm("Fay", "kill Ann")
    game.wait("58m")
    assert game.phase.stage is Stage.DAWN
    game.wait("4m")
    assert game.phase.label == "Day 2"
    assert "Ann" in game.living


def test_a_game_can_open_with_night_zero():
    game = Play(clock={"night_zero": True})
    assert game.phase.label == "Night 0"
    game.pm("Ann", "investigate Fay")
    game.to_deadline()
    assert game.phase.label == "Day 1"
    assert "guilty" in game.inbox("Ann")


def test_where_the_thread_cannot_be_locked_night_posts_are_reported_once():
    game = night(venue={"locking": False})
    game.wait("1h")
    game.vote(Ann="Fay")
    game.vote(Ann="Gus")
    assert game.of_kind(OutgoingKind.LOCK) == []
    game.wait("12h")
    assert game.inbox("Hal").count("Ann posted at night") == 1
    game.to_deadline()
    assert game.votes == {}


def test_a_flood_of_messages_is_cut_off_with_one_warning():
    game = night(activity={"messages_per_minute": 3})
    for target in ["Ann"] * 3 + ["Dee"] * 30:
        game.mail("Fay", f"kill {target}")
    game.read()
    assert game.inbox("Fay").count("more than 3 messages") == 1
    assert "Dee" not in game.inbox("Fay")
    game.wait("1m")
    assert "Dee" in game.pm("Fay", "kill Dee")


def test_a_huge_message_is_refused():
    assert "was not read" in night().pm("Fay", "kill Ann\n" + "x" * 20_000)


def with_table(game, **facts):
    secret = game.state.secret
    game.state = replace(game.state, secret=replace(secret, table={**secret.table, **facts}))


def test_a_skipped_day_leads_straight_to_the_next_night():
    game = night()
    with_table(game, skip_day=True)
    game.to_deadline()
    assert game.phase.label == "Night 2"
    assert "Day 2 is skipped" in game.thread[-1]
    assert game.of_kind(OutgoingKind.UNLOCK) == []


def test_only_the_games_own_people_are_read_and_a_letter_knows_its_game():
    game = night()
    assert {a.name for a in wants(game.state).senders} == {"Hal", *game.plan.cast}

    def fits(sender, text):
        return addressed(game.state, Letter("x", account(sender), text, game.now), game.referee)

    assert fits("Fay", "kill Ann")
    assert not fits("Fay", "kill Quentin")
    assert not fits("Zed", "kill Ann")


def test_the_end_shows_every_role_each_log_and_the_seed():
    game = night(seed="our-seed")
    game.pm("Fay", "kill Ann")
    game.to_deadline()
    game.lynch("Bob")
    ending = game.thread[-1]
    assert game.public.winners == ("Fay", "Gus")
    assert all(role in ending for role in game.plan.cast.values())
    assert "Night 1\nFay" in ending
    assert "our-seed" in ending
    assert not any("our-seed" in message.text for message in game.sent if message.text != ending)
    assert wants(game.state).finished


def test_a_request_is_for_the_game_in_which_it_has_a_use():
    dealing, night = Play(signups={"confirm": True}), Play(clock={"early_dawn": True})
    night.lynch("Eve")

    def fits(sender, text):
        letter = Letter("x", account(sender), text, night.now)
        return [addressed(game.state, letter, game.referee) for game in (dealing, night)]

    assert fits("Ann", "Confirmed!") == [True, False]
    assert fits("Ann", "ready") == [False, True]
    assert fits("Ann", "say hello") == [False, False]
    assert fits("Ann", "status") == [True, True]


def test_partners_alone_hear_when_a_shared_order_changes():
    game = night()
    game.pm("Fay", "kill Ann")
    before = len(game.sent)
    game.pm("Gus", "block Ann")
    assert game.inbox("Fay", before) == ""
    game.pm("Gus", "kill Bob")
    assert "Order (from Gus): kill Bob." in game.inbox("Fay", before)
    assert {to.name for message in game.sent[before:] for to in message.to} == {"Fay", "Gus"}
