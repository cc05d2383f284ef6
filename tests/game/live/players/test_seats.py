"""Prods, absences, replacements, hydras and renames."""

from datetime import timedelta

from modbot.game.live.game import wants
from tests.game.live.play import CAST, Play

WATCHFUL = {"prod_after": "20h", "answer_within": "10h"}
LONG_DAYS = {"day": "10 days"}


def quiet(game, name, hours):
    """Everyone else keeps posting."""
    for _ in range(hours // 5):
        game.wait("5h")
        for other in game.living:
            if other != name:
                game.write(other, "still here")
        game.read()


def test_silence_earns_a_prod_and_then_a_replacement_with_a_fresh_clock():
    game = Play(activity=WATCHFUL, clock=LONG_DAYS, reserves=["Rae"])
    game.vote(Ann="Fay")
    quiet(game, "Ann", 25)
    assert "This is a prod" in game.inbox("Ann")
    quiet(game, "Ann", 10)
    assert "Rae replaces Ann" in game.thread[-1]
    assert game.votes == {"Rae": "Fay"}
    quiet(game, "Rae", 10)
    assert "prod" not in game.inbox("Rae")


def test_a_post_answers_a_prod():
    game = Play(activity=WATCHFUL, clock=LONG_DAYS, reserves=["Rae"])
    quiet(game, "Ann", 25)
    game.post("Ann", "sorry")
    quiet(game, "Ann", 15)
    assert "Ann" in game.living


def test_silence_can_end_in_a_modkill_or_with_the_host():
    game = Play(activity={**WATCHFUL, "then": "modkill"}, clock=LONG_DAYS)
    quiet(game, "Ann", 35)
    assert game.seat("Ann").fate.manner == "modkill"
    game = Play(activity={**WATCHFUL, "then": "ask"}, clock=LONG_DAYS, hosting={"wait": "9h"})
    quiet(game, "Ann", 35)
    game.host("answer 1 keep")
    quiet(game, "Ann", 15)
    assert (game.seat("Ann").alive, game.seat("Ann").seeking) == (True, False)


def test_nights_and_pauses_are_not_silence():
    game = Play(activity=WATCHFUL, clock={"day": "12h", "night": "3 days"})
    game.to_deadline()
    game.to_deadline()
    game.host("pause")
    game.wait("2 days")
    game.host("resume")
    game.wait("7h")
    assert "prod" not in game.inbox("Ann")
    game.wait("2h")
    assert "This is a prod" in game.inbox("Ann")


def test_a_declared_absence_holds_prods_off_within_its_limit():
    game = Play(activity=WATCHFUL, clock=LONG_DAYS)
    assert "7 days at most" in game.pm("Ann", "away for 3 weeks")
    game.post("Ann", "<b>V/LA until Wednesday</b>")
    quiet(game, "Ann", 75)
    assert "This is a prod" not in game.inbox("Ann")
    quiet(game, "Ann", 10)
    assert "This is a prod" in game.inbox("Ann")


def test_a_replacement_gets_the_role_and_results_and_the_old_holder_loses_access():
    game = Play(clock={"night_zero": True})
    game.pm("Ann", "investigate Fay")
    game.to_deadline()
    game.host("replace Ann with Rae")
    assert "Your role: Cop" in game.inbox("Rae")
    assert "Night 0: Cop on Fay: guilty" in game.inbox("Rae")
    assert game.pm("Ann", "role") == ""
    assert "Ann" not in [account.name for account in wants(game.state).senders]
    game.vote(Ann="Fay", Bob="Ann")
    assert game.votes == {"Bob": "Rae"}
    assert "already held a seat" in game.pm("Hal", "replace Bob with Ann")


def test_with_no_reserve_the_deadline_waits_and_the_newcomer_gets_time():
    game = Play(activity={"hold_deadline": "5 days", "newcomer_time": "12h"})
    game.pm("Ann", "replace me")
    game.pm("Ann", "yes")
    assert "seeks a replacement" in game.opening
    game.wait("3 days")
    assert game.phase.label == "Day 1"
    game.post("Rae", "/in")
    assert "Rae" in game.living
    assert timedelta(hours=12) <= game.phase.deadline - game.now < timedelta(hours=13)


def test_both_heads_of_a_hydra_play_one_seat():
    game = Play()
    game.host("hydra Ann = Ana")
    assert "Your role: Cop" in game.inbox("Ana")
    game.vote(Ann="Fay", Ana="Gus")
    assert game.votes == {"Ann": "Gus"}


def test_a_renamed_account_is_followed_by_its_id():
    game = Play(clock={"night_zero": True})
    game.post("Zelda", "new name", author_id="id-ann")
    assert "Zelda" in game.pm("Fay", "kill Zelda")
    assert "Zelda" in game.pm("Fay", "kill Ann")


def test_requests_for_a_prod_or_an_extension_reach_the_host():
    game = Play()
    deadline = game.phase.deadline
    game.post("Ann", "<b>Prod Eve</b><br>@mod extension")
    assert "Ann asks you to prod Eve" in game.inbox("Hal")
    game.host("answer 1 yes")
    assert game.phase.deadline == deadline + timedelta(hours=24)


def test_a_messy_game_from_sign_up_to_the_end():
    game = Play(
        cast=None,
        players=[],
        signups={"seats": 7, "confirm": True},
        activity=WATCHFUL,
        clock={"day": "3 days"},
    )
    for name in (*CAST, "Rae"):
        game.post(name, "/in")
    for name in CAST:
        game.pm(name, "confirm")

    quiet(game, "Eve", 35)
    assert "This is a prod" in game.inbox("Eve")
    assert "Rae" in game.living
    mafia = [name for name in game.living if "Your side: Mafia" in game.inbox(name)]
    town = [name for name in game.living if name not in mafia]

    deadline = game.phase.deadline
    game.pm("Hal", "pause The forum is moving.")
    game.wait("2 days")
    game.pm("Hal", "resume")
    assert game.phase.deadline >= deadline + timedelta(days=2)

    game.vote(**{town[1]: town[2]})
    game.pm("Hal", f"set vote {town[1]} = {town[0]}")
    game.vote(**dict.fromkeys((*mafia, town[2], town[3])[:3], town[0]))
    assert town[0] not in game.living

    assert f"To everyone: {town[0]} is Town" in game.pm("Hal", "undo confirm")
    assert "Correction" in game.thread[-1]
    game.pm("Hal", "reset votes\nresume")
    assert (game.phase.label, len(game.living), game.votes) == ("Day 1", 7, {})

    for name in mafia:
        game.lynch(name)
        if not game.public.over:
            game.to_deadline()
    assert set(game.public.winners) == set(town)
    assert game.replayed() == game.state


def test_advice_to_leave_replaces_nobody():
    game = Play(reserves=["Rae"])
    game.post("Ann", "Bob, you should <b>replace out</b>")
    assert "Rae" not in game.living
    assert "give up your seat" not in game.inbox("Ann")
    game.post("Ann", "Sorry, all.<br><b>Replace me</b>")
    game.pm("Ann", "yes")
    assert "Rae" in game.living


def test_a_name_copied_from_the_bots_own_post_is_the_same_name():
    game = Play(cast={**CAST, "jo [away]": "Town Vanilla"})
    game.vote(Ann="jo [\u200baway]")
    game.host("replace Bob with [\u200bx] Rae")
    assert game.votes == {"Ann": "jo [away]"}
    assert "[x] Rae" in game.living


def test_in_tally_mode_the_condemned_die_by_that_days_lynch():
    game = Play(None, mode="tally")
    game.lynch("Fay")
    game.host("dead Fay as Mafia Goon\ndead Ann")
    assert "Fay was lynched" in game.thread[-2]
    assert [game.seat(name).fate.when for name in ("Fay", "Ann")] == ["Day 1", "Night 1"]


def test_an_absence_until_todays_weekday_is_within_a_week():
    assert "You are away until Mon 8 Mar" in Play().pm("Ann", "away until Monday")


def test_a_replacement_is_told_whose_seat_it_is_and_where_the_game_stands():
    game = Play()
    game.host("replace Ann with Rae")
    assert "You replace Ann.\nIt is Day 1, until Wed 3 Mar" in game.inbox("Rae")


def test_the_thread_hears_of_a_second_head():
    game = Play()
    game.host("hydra Ann = Rae")
    assert "Rae now shares Ann's seat" in game.thread[-1]
