"""Requests in a live game: done, asked about, or passed to the host."""

from datetime import timedelta

from tests.game.live.play import Play
from tests.game.live.players.test_seats import LONG_DAYS, WATCHFUL, quiet


def leaving(**options):
    game = Play(reserves=["Rae"], clock=LONG_DAYS, **options)
    game.post("Ann", "Ugh. <b>Replace me</b>")
    assert "Ann" in game.living
    assert "Ann asks to be replaced" in game.inbox("Hal")
    return game


def test_a_yes_gives_up_the_seat_and_a_no_keeps_it():
    game = leaving()
    game.pm("Ann", "yes please")
    assert "Rae" in game.living
    game = leaving()
    game.pm("Ann", "no, just kidding")
    assert "Ann stays after all" in game.inbox("Hal")
    game.wait("2 days")
    assert "Ann" in game.living


def test_leaving_stands_after_a_days_silence():
    game = leaving()
    game.post("Ann", "Goodbye, all.")
    game.wait("23h")
    assert "Ann" in game.living
    game.wait("2h")
    assert "Rae" in game.living
    assert game.replayed() == game.state


def test_a_joker_who_plays_on_is_left_to_the_host():
    game = leaving()
    game.wait("3h")
    game.vote(Ann="Fay")
    game.wait("3 days")
    assert "Ann" in game.living
    assert "give up the seat" in game.inbox("Hal")


def test_where_no_mail_is_read_a_post_keeps_the_seat():
    game = leaving(setup=None, mode="tally")
    assert 'post "Don\'t replace me"' in game.inbox("Ann")
    game.post("Ann", "<b>Don't replace me</b>")
    game.wait("2 days")
    assert "Ann" in game.living


def test_a_newcomer_does_not_inherit_the_wish_to_leave():
    game = leaving()
    game.host("replace Ann with Sam")
    game.wait("2 days")
    assert "Sam" in game.living


def test_unmarked_words_change_nothing_until_they_are_confirmed():
    game = Play(reserves=["Rae"], clock=LONG_DAYS)
    game.post("Ann", "I'm replacing out")
    game.post("Bob", "I'll be away until Thursday.")
    assert game.seat("Bob").away_until is None
    assert "You are away until Thu 4 Mar, 23:59" in game.pm("Bob", "yes")
    game.wait("2 days")
    assert "Unless you reply yes" in game.inbox("Ann")
    assert "Ann" in game.living


def test_ordinary_sentences_work_by_private_message_too():
    game = Play()
    assert "Fri 5 Mar" in game.pm("Ann", "Hi, I'm out of town til the 5th, sorry")
    assert "give up your seat" in game.pm("Bob", "I'm afraid I need a replacement.")


def test_an_absence_without_a_date_is_short_and_says_so():
    game = Play()
    game.post("Ann", "<b>V/LA</b>")
    assert game.seat("Ann").away_until == game.now + timedelta(days=2)
    assert "I found no date" in game.inbox("Ann")
    game.post("Ann", "<b>V/LA over</b>")
    assert game.seat("Ann").away_until is None


def test_an_absence_declared_ahead_excuses_no_silence_before_it():
    game = Play(activity=WATCHFUL, clock=LONG_DAYS)
    game.post("Ann", "<b>V/LA March 20-25</b>")
    quiet(game, "Ann", 25)
    assert "away from Sat 20 Mar" in game.inbox("Ann")
    assert "This is a prod" in game.inbox("Ann")


def test_the_host_is_told_whom_to_prod_and_the_asker_that_it_went():
    game = Play()
    game.post("Ann", "can we get a prod on Dee and Gus?")
    assert "Ann asks you to prod Dee and Gus" in game.inbox("Hal")
    assert "passed that on" in game.inbox("Ann")


def test_a_seat_offered_for_silence_is_kept_by_posting():
    game = Play(activity=WATCHFUL, clock=LONG_DAYS)
    quiet(game, "Ann", 35)
    assert game.seat("Ann").seeking
    assert "To keep it, post" in game.inbox("Ann")
    game.post("Ann", "Sorry, here now.")
    assert not game.seat("Ann").seeking
    assert "You keep your seat" in game.inbox("Ann")


def test_leaving_and_coming_back_buys_an_hour_once():
    game = Play(activity={"hold_deadline": "24h"}, clock={"day": "30m"})
    deadline = game.phase.deadline
    game.pm("Ann", "replace me\nback")
    assert game.phase.deadline == deadline
    for _ in range(2):
        game.wait("25m")
        game.pm("Ann", "replace me\nreplace me")
        assert game.seat("Ann").seeking
        game.pm("Ann", "back")
    assert deadline < game.phase.deadline < deadline + timedelta(hours=1)
