from datetime import timedelta

import pytest

from modbot.game.engine.table import Table
from modbot.game.live.settings import Settings
from modbot.game.live.state import adapter
from modbot.setup.presets import layered
from parsers.errors import InputError
from tests.game.live.play import CAST, START, Play

COMBINED = {"cycle": "combined", "dusk": "9pm"}
PLURALITY = {"lynch": "plurality"}
TWELVE = [f"Player{letter}" for letter in "ABCDEFGHIJKL"]
POISONED = {name: "Mafia Goon" if n < 3 else "Town Vanilla" for n, name in enumerate(TWELVE)}


def labels(game):
    return [link.label for link in game.public.links]


def table(game):
    return Table.from_json(dict(game.state.secret.table))


def roles(game):
    return sorted(game.referee.roles(table(game)).values())


def test_a_nightless_day_follows_a_day_and_the_thread_is_never_locked():
    game = Play("nightless", POISONED, clock={"cycle": "nightless"})
    game.lynch("PlayerL")
    game.lynch("PlayerK")
    assert labels(game) == ["Day 1", "Day 2", "Day 3"]
    assert not game.of_kind("lock")
    assert len(game.living) == 10


def test_the_host_is_warned_of_night_roles_in_a_nightless_game():
    assert "can be used only at night" in Play(clock={"cycle": "nightless"}).inbox("Hal")


def test_a_double_day_has_two_votes_before_each_night():
    game = Play("double-day", POISONED, clock={"cycle": "double-day"})
    game.lynch("PlayerL")
    assert game.votes == {}
    assert "at night" in game.pm("PlayerA", "kill PlayerJ")
    game.lynch("PlayerK")
    game.pm("PlayerA", "kill PlayerJ")
    game.to_deadline()
    assert labels(game) == ["Day 1", "Day 1.2", "Night 1", "Day 2"]
    assert len(game.living) == 9
    assert game.replayed() == game.state


def test_a_count_only_game_goes_round_the_cycle_too():
    game = Play(None, mode="tally", clock={"cycle": ["day", "day"]})
    game.lynch("Cyd")
    assert "The vote condemned Cyd" in game.inbox("Hal")
    game.host("dead Cyd as Town")
    game.lynch("Dee")
    assert labels(game) == ["Day 1", "Day 1.2", "Day 2"]


def test_a_role_adds_a_lynch_to_the_next_day_only():
    cast = dict.fromkeys(TWELVE, "Town Villager") | {
        "PlayerA": "Werewolf Wolf",
        "PlayerB": "Town Troublemaker",
    }
    game = Play("werewolf", cast, votes={"lynch": "majority"})
    game.lynch("PlayerL")
    game.pm("PlayerB", "stir")
    game.to_deadline()
    for name in ("PlayerK", "PlayerJ"):
        game.lynch(name)
    game.to_deadline()
    game.lynch("PlayerI")
    assert labels(game)[2:] == ["Day 2", "Day 2.2", "Night 2", "Day 3", "Night 3"]


def test_a_combined_phase_resolves_votes_and_orders_together_at_its_fixed_time():
    game = Play(clock=COMBINED, votes=PLURALITY)
    first = game.phase.deadline
    game.pm("Fay", "kill Cyd")
    game.pm("Ann", "investigate Gus")
    game.lynch("Fay")
    assert len(game.living) == 7
    game.to_deadline()
    assert set(CAST) - set(game.living) == {"Fay", "Cyd"}
    assert "guilty" in game.inbox("Ann").rpartition("Gus")[2]
    assert labels(game) == ["Phase 1", "Phase 2"]
    assert (first.hour, game.phase.deadline) == (21, first + timedelta(days=1))
    assert not game.of_kind("lock")
    assert game.replayed() == game.state


def test_a_player_who_is_both_lynched_and_killed_dies_once_by_the_lynch():
    game = Play(clock=COMBINED, votes=PLURALITY)
    game.pm("Fay", "kill Cyd")
    game.vote(Ann="Cyd")
    game.to_deadline()
    assert game.seat("Cyd").fate.manner == "lynch"
    assert len(game.living) == 6


def test_nobody_wins_on_half_of_a_combined_phase():
    cast = {"Ann": "Town Vigilante", "Bob": "Town Vanilla", "Cyd": "Town Vanilla"}
    game = Play(cast=cast | {"Fay": "Mafia Goon", "Gus": "Mafia Goon"}, clock=COMBINED)
    game.pm("Ann", "shoot Fay")
    game.lynch("Bob")
    game.to_deadline()
    assert (game.living, game.public.over) == (["Ann", "Cyd", "Gus"], False)


def test_a_majority_is_still_needed_at_the_deadline_of_a_combined_phase():
    game = Play(clock=COMBINED)
    game.vote(Ann="Fay", Bob="Fay", Cyd="Fay")
    game.to_deadline()
    assert len(game.living) == 7


def test_a_rule_about_nights_running_is_applied_when_the_order_is_sent():
    game = Play(cast=CAST | {"Ann": "Town Non-Consecutive Cop"}, clock=COMBINED)
    game.pm("Ann", "investigate Fay")
    game.to_deadline()
    assert "two nights running" in game.pm("Ann", "investigate Gus")
    game.to_deadline()
    game.pm("Ann", "investigate Gus")
    game.to_deadline()
    assert "Cop on Gus" in game.inbox("Ann")


def test_the_mafia_chat_is_open_in_a_combined_phase():
    game = Play(clock=COMBINED)
    game.pm("Fay", "say let us take Ann")
    assert "let us take Ann" in game.inbox("Gus")


def test_the_mafia_pick_the_towns_roles_before_the_game():
    game = Play("pick-your-poison", POISONED, clock={"choice": "48h"})
    assert (game.phase.label, game.phase.deadline) == ("Pre-game", START + timedelta(hours=48))
    assert "nothing to choose" in game.pm("PlayerL", "pick Cop, Doctor, Tracker")
    assert "That is 2" in game.pm("PlayerA", "pick Cop and Doctor")
    assert "could not tell" in game.pm("PlayerA", "Cop, Doctor, Tracker or Vigilante")
    game.pm("PlayerA", "pick Cop, Doctor, Tracker")
    game.pm("PlayerB", "Hi!\nWe'll pick the vigilante, cop & roleblocker.\nB")
    posts = len(game.thread)
    game.to_deadline()
    picked = ["Town Cop", "Town Roleblocker", "Town Vigilante"]
    assert [role for role in roles(game) if role not in POISONED.values()] == picked
    assert all("The Mafia have picked" in game.inbox(name) for name in TWELVE[3:])
    assert labels(game) == ["Pre-game", "Day 1"]
    assert "Roleblocker" not in "".join(game.thread[posts:])


@pytest.mark.parametrize("choice", ["48h", "none"])
def test_a_pick_that_is_not_sent_is_drawn(choice):
    game = Play("pick-your-poison", POISONED, clock={"choice": choice})
    game.wait("49h" if choice == "48h" else "1m")
    assert len(set(roles(game)) - set(POISONED.values())) == 3
    assert "was drawn" in game.inbox("PlayerA")
    assert game.phase.label == "Day 1"


def test_a_majority_ends_no_day_before_the_given_one():
    game = Play(votes={"majority_from": 2})
    game.lynch("Cyd")
    assert game.phase.label == "Day 1"
    game.post("Ann", "<b>Unvote</b>")
    game.to_deadline()
    game.to_deadline()
    game.lynch("Dee")
    assert (game.phase.label, len(game.living)) == ("Night 2", 5)


SOFT = {"day": "10h", "soft_deadline": "30m", "soft_limit": "1h"}


def test_late_votes_put_off_a_soft_deadline_up_to_its_limit():
    game = Play(clock=SOFT, votes=PLURALITY)
    game.wait("590m")
    for name in ("Bob", "Cyd", "Dee"):
        game.vote(Ann=name)
        game.wait("25m")
    assert (game.phase.label, game.living.count("Dee")) == ("Night 1", 0)
    assert game.public.dusk == START + timedelta(hours=11, minutes=1)


def test_a_soft_deadline_is_played_out_on_the_posts_times_after_an_outage():
    game = Play(clock=SOFT, votes=PLURALITY)
    for gap, name in (("590m", "Bob"), ("20m", "Cyd"), ("40m", "Dee")):
        game.sleep(gap)
        game.write("Ann", f"<b>Vote: {name}</b>")
    game.sleep("5h")
    game.read()
    assert set(CAST) - set(game.living) == {"Cyd"}


def test_neither_a_repeated_vote_nor_a_vote_before_the_host_ends_the_day_puts_it_off():
    game = Play(clock=SOFT, votes=PLURALITY)
    game.vote(Ann="Cyd")
    game.wait("595m")
    game.vote(Ann="Cyd")
    game.wait("7m")
    assert game.phase.label == "Night 1"
    game.to_deadline()
    game.vote(Ann="Dee")
    game.host("end phase")
    game.wait("2m")
    assert game.phase.label == "Night 2"


def test_a_mandatory_kill_is_drawn_from_outside_the_faction():
    game = Play(switches={"mandatory_kill": True}, clock={"night_zero": True})
    game.pm("Fay", "pass")
    game.to_deadline()
    assert len(game.living) == 6
    assert {"Fay", "Gus"} < set(game.living)
    assert "mandatory" in game.inbox("Gus")


def test_a_mandatory_kill_that_was_ordered_is_the_only_one():
    game = Play(switches={"mandatory_kill": True}, clock={"night_zero": True})
    game.pm("Fay", "kill Cyd")
    game.to_deadline()
    assert set(CAST) - set(game.living) == {"Cyd"}


@pytest.mark.parametrize("leaves", [True, False])
def test_an_independent_who_has_won_leaves_if_the_switch_is_on(leaves):
    cast = dict.fromkeys(CAST, "Town Vanilla") | {
        "Eve": "Lyncher(Cyd) Vanilla",
        "Fay": "Mafia Vanilla",
    }
    game = Play("glossary", cast, switches={"winners_leave": leaves})
    game.vote(Eve="Cyd", Ann="Cyd", Bob="Cyd", Dee="Cyd")
    assert "s05" in table(game).winners
    assert ("Eve" not in game.living) == leaves


@pytest.mark.parametrize(
    "settings",
    [
        {"clock": {"cycle": ["night", "day"]}},
        {"clock": {"cycle": "combined"}, "votes": {"lynch": "monarchy"}},
        {"clock": {"soft_deadline": "1h"}, "ballots": {"secret": True}},
        {"strikes": {"min_posts": 5, "max_posts": 4}},
    ],
)
def test_settings_that_cannot_be_played_are_refused(settings):
    with pytest.raises(ValueError, match=r"night_zero|monarchy|soft deadline|max_posts"):
        Play(**settings)


def test_secret_ballots_need_a_setup():
    with pytest.raises(InputError, match="need a setup"):
        Play(None, mode="tally", ballots={"secret": True})


def in_preset(**options):
    settings = adapter(Settings).dump_python(layered({"preset": "Reddit"}, source=""), mode="json")
    return Play(**settings | options)


def test_the_reddit_preset_opens_a_post_for_each_phase_and_links_to_it():
    game = in_preset(venue={"new_threads": True})
    game.pm("Ann", "banish Fay")
    game.pm("Fay", "vote Cyd\nkill Dee")
    game.pm("Bob", "vote Fay")
    game.to_deadline()
    first, second = game.of_kind("thread")
    assert (first.subject, second.subject) == ("Test Mafia: Phase 1", "Test Mafia: Phase 2")
    assert "Fay (2)\nCyd (1)" in second.text
    assert "Fay was banished" in second.text
    assert "A strike goes to Cyd, Eve and Gus" in second.text
    assert any(post.thread == first.key and "Phase 2" in post.text for post in game.of_kind("post"))
    assert "lynch" not in "".join(message.text for message in game.sent).casefold()


def test_the_opening_post_describes_the_game_that_is_played():
    opening = in_preset().opening
    assert all(said in opening for said in ("one phase", "Ballots are secret", "get a strike"))
    assert not any(said in opening for said in ("Nights", "at night", "at once"))


def test_a_day_is_not_called_over_before_its_last_vote():
    game = Play("double-day", POISONED, clock={"cycle": "double-day"})
    game.lynch("PlayerL")
    assert "the day goes on" in game.thread[-1]
    game.lynch("PlayerK")
    assert "Day 1 is over" in game.thread[-1]


def test_a_role_that_ends_a_combined_phase_costs_nobody_their_action():
    cast = dict.fromkeys(TWELVE[:5], "Town Vanilla") | {
        "Ann": "Town Cop",
        "Bob": "Town King",
        "Fay": "Mafia Hitman",
    }
    game = Play("glossary", cast, clock=COMBINED, votes=PLURALITY)
    game.pm("Ann", "cop Fay")
    game.post("Bob", "<b>decree PlayerA</b>")
    game.pm("Fay", "hitman PlayerB")
    assert game.phase.deadline.hour == 21
    game.to_deadline()
    assert "guilty" in game.inbox("Ann").rpartition("Fay")[2]
    game.pm("Fay", "hitman PlayerC")
    game.to_deadline()
    assert labels(game) == ["Phase 1", "Night 1", "Phase 2", "Phase 3"]
    assert game.living == ["PlayerD", "PlayerE", "Ann", "Bob", "Fay"]


@pytest.mark.parametrize(("blocked", "dies"), [("Fay", True), ("Gus", False)])
def test_the_member_who_is_named_makes_the_kill(blocked, dies):
    cast = CAST | {"Bob": "Town Roleblocker"}
    game = Play(cast=cast, switches={"name_killer": True}, clock={"night_zero": True})
    game.pm("Fay", "kill Cyd by Gus")
    game.pm("Bob", f"block {blocked}")
    game.to_deadline()
    assert ("Cyd" not in game.living) == dies
