import json
from datetime import timedelta

import pytest

from modbot.game.live.game import addressed
from parsers.posts import Letter
from tests.game.live.play import CAST, Play, account


def secret_game(cast=CAST, setup="normal", votes=(), **ballots):
    return Play(
        setup,
        cast,
        clock={"cycle": "combined", "day": "24h"},
        votes={"lynch": "plurality", **dict(votes)},
        ballots={"secret": True, **ballots},
    )


def send(game, **votes):
    for voter, target in votes.items():
        game.pm(voter, f"vote {target}")


def standing(game):
    names, cast = game.public.names, game.state.secret.ballots.get(game.public.opened_by, ())
    return {names[b.voter]: names.get(b.target, b.target) for b in cast if b.target}


def dead(game):
    return set(game.public.names.values()) - set(game.living)


def public_events(game):
    return [json.dumps(e.to_json()) for e in game.events if e.audience == "public"]


def test_a_ballot_is_acknowledged_and_can_be_changed_until_the_deadline():
    game = secret_game()
    assert "Your ballot is for Cyd" in game.pm("Ann", "vote Cyd")
    assert "no ballot standing" in game.pm("Ann", "unvote")
    game.pm("Ann", "Vote: Dee")
    assert "Dee" in game.pm("Ann", "status")
    game.sleep("25h")
    game.mail("Ann", "vote Eve")
    game.sleep("5m")
    game.read()
    assert (dead(game), standing(game)) == ({"Dee"}, {})
    assert "did not take that ballot" in game.inbox("Ann")
    assert game.replayed() == game.state


def test_one_message_holds_a_ballot_and_an_order():
    game = secret_game()
    game.pm("Ann", "vote Cyd and investigate Fay")
    game.pm("Fay", "Hi!\nkill Dee\nI vote for Cyd\nThanks")
    game.to_deadline()
    assert dead(game) == {"Cyd", "Dee"}
    assert "Cop on Fay" in game.inbox("Ann")


def test_a_ballot_with_a_greeting_gets_one_plain_answer():
    reply = secret_game().pm("Cyd", "Hello mod,\nI vote Fay because she is quiet.\nCheers, Cyd")
    assert reply.splitlines()[1:] == [
        "Your ballot is for Fay. You can change that until the deadline."
    ]


def test_the_text_of_an_order_is_never_read_as_a_ballot():
    game = secret_game(CAST | {"Ann": "Town Mailman"})
    game.pm("Ann", "vote Bob\nmail Cyd if I die,\nvote Fay")
    assert standing(game) == {"Ann": "Bob"}


def test_what_may_be_an_order_beside_a_ballot_is_answered():
    assert "Fay" in secret_game().pm("Ann", "Vote: Bob\nAction: Fay")


@pytest.mark.parametrize("text", ["cancel", "I don't want to vote Bob anymore"])
def test_a_message_that_leaves_the_ballot_as_it_was_says_so(text):
    game = secret_game()
    send(game, Cyd="Bob")
    assert "Your ballot is for Bob. To change that" in game.pm("Cyd", text)


def test_a_player_with_no_orders_who_names_someone_is_offered_a_ballot():
    assert "vote Bob" in secret_game().pm("Cyd", "It has got to be Bob")


@pytest.mark.parametrize("text", ["maybe vote Fay", "Fay", "vote Fay if she is quiet"])
def test_an_unclear_ballot_changes_nothing_until_it_is_confirmed(text):
    game = secret_game()
    send(game, Ann="Cyd")
    assert "vote Fay" in game.pm("Ann", text)
    assert standing(game) == {"Ann": "Cyd"}
    game.pm("Ann", "yes")
    assert standing(game) == {"Ann": "Fay"}
    assert not game.state.secret.queue


def test_the_flip_waits_for_an_unclear_ballot_that_could_decide_it():
    game = secret_game()
    send(game, Ann="Cyd", Bob="Fay", Dee="the quiet one")
    game.to_deadline()
    assert (game.phase.stage, dead(game)) == ("count", set())
    game.host(f"answer {game.state.secret.queue[0].number} Fay")
    assert dead(game) == {"Fay"}


def test_a_tie_goes_by_the_times_of_the_messages_however_they_were_read():
    game = secret_game()
    game.wait("1h")
    send(game, Ann="Cyd")
    game.pm("Bob", "vote Dee", time=game.now - timedelta(minutes=30))
    send(game, Bob="Dee")
    assert "a later one" in game.pm("Ann", "vote Eve", time=game.now - timedelta(minutes=40))
    game.to_deadline()
    assert dead(game) == {"Dee"}


def test_nothing_public_depends_on_ballots_until_voting_closes():
    games = [secret_game(), secret_game()]
    send(games[0], Ann="Fay", Bob="Fay", Cyd="Fay", Dee="Fay", Eve="Fay")
    send(games[1], Ann="Bob", Bob="Eve", Cyd="nobody at all", Dee="Ann", Eve="Gus")
    for game, target in zip(games, ("Bob", "Cyd"), strict=True):
        game.host(f"set vote Gus = {target}")
        game.post("Ann", "<b>votecount</b>")
        game.wait("23h")
    assert public_events(games[0]) == public_events(games[1])
    assert games[0].thread == games[1].thread
    assert standing(games[0])["Gus"] == "Bob"


@pytest.mark.parametrize(
    ("show", "rows"),
    [
        ("all", [("Fay", 3, 3), ("Gus", 2, 2), ("Dee", 1, 1), ("Cyd", 1, 1)]),
        ("totals", [("Fay", 3, 0), ("Gus", 2, 0), ("Cyd", 1, 0), ("Dee", 1, 0)]),
        ("top three", [("Fay", 3, 0), ("Gus", 2, 0), ("Cyd", 1, 0), ("Dee", 1, 0)]),
        ("result", []),
    ],
)
def test_only_what_the_setting_shows_reaches_a_public_event(show, rows):
    game = secret_game(show=show)
    send(game, Ann="Fay", Bob="Fay", Cyd="Fay", Dee="Gus", Eve="Gus", Fay="Dee", Gus="Cyd")
    game.to_deadline()
    count = next(event.count for event in game.events if event.name == "voting_closed")
    assert [(game.public.names[r.target], r.total, len(r.voters)) for r in count.rows] == rows
    assert dead(game) == {"Fay"}


def test_the_top_three_leave_out_a_fourth():
    game = secret_game(show="top-three")
    send(game, Ann="Fay", Bob="Fay", Cyd="Gus", Dee="Gus", Eve="Dee", Fay="Dee", Gus="Cyd")
    game.to_deadline()
    count = next(event.count for event in game.events if event.name == "voting_closed")
    assert [game.public.names[row.target] for row in count.rows] == ["Dee", "Fay", "Gus"]


def test_declared_votes_are_tallied_and_bind_nobody():
    game = secret_game(declare_with="WEREBOT VOTE", votes={"lynch": "majority"})
    game.lynch("Fay")
    game.post("Eve", "I have read it all.<br>werebot vote u/Gus")
    game.post("Ann", "WEREBOT UNVOTE")
    game.post("Gus", "<blockquote>WEREBOT VOTE Ann</blockquote>Really?")
    assert game.votes == {"Bob": "Fay", "Cyd": "Fay", "Dee": "Fay", "Eve": "Gus"}
    assert "you have sent no ballot" in game.inbox("Eve")
    game.to_deadline()
    assert dead(game) == set()


def test_a_death_by_day_voids_the_ballots_on_it_and_their_senders_are_told():
    game = secret_game()
    send(game, Ann="Cyd", Bob="Dee")
    game.host("modkill Cyd")
    assert standing(game) == {"Bob": "Dee"}
    assert "voided your ballot" in game.inbox("Ann")
    assert "no longer in the game" in game.pm("Ann", "vote Cyd")


def test_an_undo_brings_the_ballots_back():
    game = secret_game()
    send(game, Ann="Cyd")
    game.to_deadline()
    game.host("undo confirm")
    assert (standing(game), dead(game)) == ({"Ann": "Cyd"}, set())


def test_ballots_work_with_separate_nights():
    game = Play(ballots={"secret": True})
    send(game, Ann="Fay", Bob="Fay", Cyd="Fay", Dee="Fay")
    assert game.phase.label == "Day 1"
    game.to_deadline()
    assert (game.phase.label, dead(game)) == ("Night 1", {"Fay"})
    assert "Voting is closed" in game.pm("Ann", "vote Gus\ninvestigate Gus")
    game.to_deadline()
    assert "Cop on Gus" in game.inbox("Ann")


def test_a_ballot_is_recognised_for_a_player_in_several_games():
    game = secret_game()
    letter = Letter("1", account("Cyd"), "vote Fay", game.now)
    assert addressed(game.state, letter, game.referee)


def test_the_host_sees_the_ballots_and_can_withdraw_one():
    game = secret_game()
    send(game, Ann="Fay", Bob="Fay", Cyd="Dee")
    game.host("unvote Cyd")
    assert game.host("ballots") == "Fay (2): Ann, Bob\nNo ballot: Cyd, Dee, Eve, Fay, Gus"
    assert "Fay" not in game.host("status").partition("Cyd")[0]


def test_a_signature_under_a_ballot_is_no_order():
    assert "Cop" not in secret_game().pm("Ann", "I vote Bob. Thanks, Ann")
    assert "investigate Fay" in secret_game().pm("Ann", "I vote Bob\ninvestigate Fay\nAnn")


@pytest.mark.parametrize("text", ["vote with Gus", "vote whoever Gus votes", "vote Fy or Gus"])
def test_a_name_that_is_no_plain_target_casts_no_ballot(text):
    game = secret_game()
    game.pm("Dee", text)
    assert standing(game) == {}


def test_undoing_a_death_puts_the_ballots_back_and_tells_their_voters():
    game = secret_game()
    send(game, Ann="Fay", Bob="Gus")
    game.host("modkill Fay")
    send(game, Cyd="Ann")
    before = len(game.sent)
    assert "Cyd" in game.host("undo confirm")
    assert standing(game) == {"Ann": "Fay", "Bob": "Gus"}
    assert "Your ballot is for Fay" in game.inbox("Ann", before)
    assert "no ballot standing" in game.inbox("Cyd", before)
    assert game.inbox("Bob", before) == ""
    assert game.replayed() == game.state


def test_a_replacement_is_told_of_the_seats_ballot():
    game = secret_game()
    send(game, Ann="Fay")
    game.host("replace Ann with Rae")
    assert "Your ballot is for Fay" in game.inbox("Rae")


def test_a_vote_sent_in_private_is_sent_to_the_thread_where_votes_are_open():
    game = Play()
    assert "Votes go in the thread" in game.pm("Ann", "Vote: Gus")
    assert (game.votes, game.state.secret.queue) == ({}, ())
