from html import escape

import pytest

from tests.game.live.play import CAST, Play


def quoting(message, words):
    return f"<blockquote><cite>Modbot wrote:</cite>{escape(message)}</blockquote>{words}"


def asked_by(game, name, html):
    before = len(game.sent)
    game.post(name, html)
    return game.inbox(name, before)


@pytest.fixture
def night():
    game = Play()
    game.lynch("Eve")
    game.pm("Fay", "maybe kill Bob")
    return game


def test_a_reply_answers_the_question_that_it_quotes():
    game = Play(reserves=["Rae"])
    about_vote = asked_by(game, "Ann", "Vote: Bob")
    about_seat = asked_by(game, "Ann", "<b>Replace me</b>")
    game.pm("Ann", "", html=quoting(about_vote, "yes"))
    assert game.votes == {"Ann": "Bob"}
    game.post("Ann", "Vote: Cyd")
    game.pm("Ann", "", html=quoting(about_seat, "yes"))
    assert game.votes == {"Rae": "Bob"}


def test_a_late_yes_to_a_vote_does_not_cost_the_seat():
    game = Play(reserves=["Rae"])
    game.post("Gus", "<b>Replace me</b>")
    game.post("Gus", "Vote: Bob")
    game.lynch("Eve")
    assert "give up the seat?" in game.pm("Gus", "yes")
    assert "Gus" in game.living
    game.pm("Gus", "yes")
    assert "Rae" in game.living
    assert game.replayed() == game.state


def test_a_yes_sent_twice_answers_one_question():
    game = Play(reserves=["Rae"])
    game.post("Ann", "<b>Replace me</b>")
    game.post("Ann", "Vote: Bob")
    game.mail("Ann", "yes")
    game.pm("Ann", "yes")
    assert game.votes == {"Ann": "Bob"}


def test_a_yes_does_not_answer_a_question_that_was_put_after_it():
    game = Play()
    game.post("Ann", "Vote: Bob")
    game.write("Ann", "Vote: Cyd")
    assert "not sure what that answers" in game.pm("Ann", "yes")
    assert game.votes == {}
    game.pm("Ann", "yes")
    assert game.votes == {"Ann": "Cyd"}


def test_a_number_answers_the_question_that_has_numbers():
    game = Play(clock={"cycle": "combined"}, ballots={"secret": True})
    game.pm("Ann", "vote Gus or Fay")
    game.pm("Ann", "maybe check Bob")
    assert "Your ballot is for Gus" in game.pm("Ann", "1")


def test_a_vote_that_has_closed_does_not_take_the_answer_to_a_roles_question():
    game = Play(cast={**CAST, "Cyd": "Town Vengeful"}, clock={"twilight": "1h"})
    game.post("Cyd", "Vote: Bob")
    game.lynch("Cyd")
    assert "Voting is not open" not in game.pm("Cyd", "yes")


def test_an_ok_to_a_partners_order_does_not_replace_it(night):
    night.pm("Gus", "kill Ann")
    assert "Do you mean: kill Bob?" in night.pm("Fay", "ok")
    assert "kill Ann" in night.pm("Gus", "status")


def test_a_yes_to_a_partners_line_goes_to_the_partner(night):
    before = len(night.sent)
    night.pm("Gus", "say Shall we take out Ann?")
    night.pm("Fay", "", html=quoting(night.inbox("Fay", before), "yes"))
    assert "yes" in night.inbox("Gus", before)
    assert "kill Bob" not in night.pm("Fay", "status")


def test_an_answer_that_cannot_be_read_is_no_silence():
    game = Play(reserves=["Rae"])
    game.post("Ann", "<b>Replace me</b>")
    game.pm("Ann", "hmm, let me see how tomorrow goes")
    game.wait("40h")
    assert "Ann" in game.living
    assert "give up the seat" in game.inbox("Hal")


@pytest.mark.parametrize(
    ("text", "subject", "confirmed"),
    [
        ("got it, thanks", "", True),
        ("ugh, vanilla again lol. confirm", "", True),
        ("Confirming. Can I check the dead?", "", True),
        (".", "confirm", True),
        ("how do I confirm?", "", False),
        ("I can't confirm, there is no role here", "", False),
    ],
)
def test_a_role_is_confirmed_in_a_players_own_words(text, subject, confirmed):
    game = Play(signups={"confirm": True})
    game.pm("Ann", text, subject=subject)
    assert game.seat("Ann").confirmed is confirmed
    assert ("check the dead" in game.inbox("Hal")) is ("check the dead" in text)


def test_a_plain_post_confirms_if_it_says_nothing_else():
    game = Play(signups={"confirm": True})
    game.post("Ann", "confirmed :D")
    game.post("Bob", "Ann is confirmed")
    assert (game.seat("Ann").confirmed, game.seat("Bob").confirmed) == (True, False)
