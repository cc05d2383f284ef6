from datetime import timedelta

import pytest

from modbot.game.chance import seed_hash
from modbot.game.live.game import wants
from modbot.game.live.inputs import Undelivered
from modbot.game.live.outgoing import OutgoingKind
from modbot.game.live.plan import Adoption
from modbot.game.live.state.public import Stage
from parsers.errors import InputError
from tests.game.live.play import CAST, START, Play, account


def test_the_game_begins_only_when_every_role_pm_is_out():
    game = Play(delivering=False)
    key = next(m.key for m in game.sent if m.to == (account("Bob"),))
    game.undelivered.remove(key)
    game.deliver()
    game.give(Undelivered(game.now, "The inbox is full.", key, account("Bob")))
    game.wait("9 days")
    assert game.phase.stage is Stage.DEALING
    assert "Bob's role PM did not go out" in game.inbox("Hal")
    assert game.host("start").startswith("REFUSED")
    game.host("resend Bob")
    game.deliver()
    assert game.phase.label == "Day 1"


def test_the_opening_post_has_the_rules_and_is_kept_current():
    game = Play(rules=["Be kind."])
    assert all(x in game.opening for x in (seed_hash("seed"), "sample role PM", "Be kind."))
    assert not any(role in game.opening for role in ("Cop", "Doctor", "Roleblocker"))
    game.lynch("Fay")
    assert "Fay: Mafia Goon (Day 1)" in game.opening
    assert "Night 1\nUntil" in game.opening
    assert "Day 1 · Night 1" in game.opening


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        (["Ann", "Bob", "Cyd", "Dee", "Hal"], "Hal hosts this game"),
        (["Ann", "Bob", "Cyd", "Dee", "Modbot"], "Modbot hosts this game"),
        (["Ann", "Bob", "Cyd", "Dee", "ann"], "listed twice"),
        (["Ann", "Bob"], "3 to 100 players"),
    ],
)
def test_a_plan_that_cannot_be_played_is_refused(players, cause):
    with pytest.raises(InputError, match=cause):
        Play(cast=None, players=players)


def test_a_table_size_that_the_setup_lacks_is_refused_before_sign_ups():
    with pytest.raises(InputError):
        Play("mountainous", cast=None, players=[], signups={"seats": 50})


def test_sign_ups_fill_the_table_and_then_the_reserves():
    game = Play(cast=None, players=["Ann"], signups={"seats": 5})
    game.post("Bob", "/in for sure")
    game.post("Zed", "I am not in<br><blockquote>/in</blockquote>")
    game.pm("Cyd", "in")
    game.post("Rae", "<b>/reserve</b>")
    game.post("Cyd", "/out")
    game.post("Hal", "/in")
    assert "cannot play" in game.inbox("Hal")
    assert "Signed up (2 of 5): Ann, Bob" in game.opening
    for name in ("Dee", "Eve", "Fay", "Gus"):
        game.write(name, "/in")
    game.read()
    assert game.living == ["Ann", "Bob", "Dee", "Eve", "Fay"]
    assert [reserve.name for reserve in game.public.reserves] == ["Rae", "Gus"]
    assert game.phase.label == "Day 1"


def test_a_player_who_never_confirms_is_replaced():
    game = Play(signups={"confirm": True}, reserves=["Rae"])
    for name in list(CAST)[1:]:
        game.pm(name, "Confirm!")
    game.wait("49h")
    assert game.phase.stage is Stage.DEALING
    assert "Your role: Cop" in game.inbox("Rae")
    game.post("Rae", "/confirm")
    assert game.phase.label == "Day 1"


def test_where_players_must_write_first_each_role_pm_answers_a_message():
    game = Play(venue={"players_write_first": True})
    assert game.of_kind(OutgoingKind.MESSAGE) == []
    assert "any private message" in game.thread[-1]
    for name, role in CAST.items():
        assert game.phase.stage is Stage.DEALING
        assert role.split()[1] in game.pm(name, "hello")
    assert game.phase.label == "Day 1"


def test_each_phase_can_have_its_own_thread_with_a_pinned_tally():
    game = Play(venue={"new_threads": True, "pinning": True}, hosting={"threads": "each-phase"})
    (day,) = game.of_kind(OutgoingKind.THREAD)
    assert day.subject == "Test Mafia: Day 1"
    assert wants(game.state).thread == f"https://f.test/{day.key}"
    for voter in ("Ann", "Bob"):
        game.vote(**{voter: "Fay"})
        game.wait("3m")
    (pin,) = game.of_kind(OutgoingKind.PIN)
    edit = [m for m in game.of_kind(OutgoingKind.EDIT) if m.post == pin.post][-1]
    assert "Fay (2)" in edit.text
    assert edit.thread == pin.thread == day.key
    game.lynch("Fay")
    night = game.of_kind(OutgoingKind.THREAD)[-1]
    assert "Fay was lynched" in night.text
    assert [m.thread for m in game.of_kind(OutgoingKind.LOCK)] == [None, day.key, night.key]
    assert game.of_kind(OutgoingKind.POST)[-1].thread == day.key


def test_red_votes_become_bold_capitals_on_a_site_without_colour():
    game = Play(votes={"style": "Red Caps"}, venue={"colour": False})
    game.post("Ann", "<b>FAY</b>")
    assert game.votes == {"Ann": "Fay"}


def test_tally_mode_counts_and_leaves_the_rest_to_the_host():
    game = Play(setup=None, mode="tally")
    assert [a.name for a in wants(game.state).senders] == ["Hal"]
    game.lynch("Fay")
    game.wait("9 days")
    assert "Condemned: Fay" in game.thread[-1]
    assert (game.phase.label, len(game.living)) == ("Night 1", 7)
    game.host("dead Fay as Mafia Goon\ndead Ann\nend night")
    game.wait("1m")
    assert (game.phase.label, len(game.living)) == ("Day 2", 5)
    assert "Fay: Mafia Goon" in game.opening
    assert game.of_kind(OutgoingKind.MESSAGE) == []
    game.host("finish Town")
    assert "Victory: Town" in game.thread[-1]


@pytest.mark.parametrize("setup", ["normal", None])
def test_shadow_mode_sends_only_to_the_host(setup):
    game = Play(setup, mode="shadow")
    assert "Day 1" in game.pm("Hal", "status")
    game.post("Bob", "vote: Gus")
    game.lynch("Fay")
    assert {(m.kind, m.to) for m in game.sent} == {(OutgoingKind.ALERT, (account("Hal"),))}
    assert "I would post" in game.inbox("Hal")
    assert ("Fay was lynched" if setup else "Condemned: Fay") in game.inbox("Hal")
    assert "I would write to Bob" in game.inbox("Hal")


def test_an_adopted_game_goes_on_from_its_facts():
    facts = Adoption(
        phase="day",
        number=3,
        began=START - timedelta(days=1),
        deadline=START + timedelta(hours=5),
        dead={"Eve": "Town Vanilla", "gus": None},
        spent={"Ann": {"cop": 1}},
    )
    game = Play(cast={**CAST, "Ann": "Town 1-Shot Cop"}, adoption=facts)
    assert "Your role" not in game.inbox("Ann")
    game.write("Ann", "<b>Vote: Cyd</b>", time=START - timedelta(days=2))
    game.write("Bob", "<b>Vote: Dee</b>", time=START - timedelta(hours=2))
    game.read()
    assert game.votes == {"Bob": "Dee"}
    game.to_deadline()
    assert game.phase.label == "Night 3"
    assert "Understood" not in game.pm("Ann", "investigate Fay")
    game.pm("Fay", "kill Bob")
    game.to_deadline()
    assert (game.phase.label, game.living) == ("Day 4", ["Ann", "Cyd", "Dee", "Fay"])


def test_an_open_setup_lists_its_cast():
    game = Play("classic", cast=None, players=CAST)
    assert "1 × Town Doctor" in game.opening


@pytest.mark.parametrize(
    ("post", "joins"),
    [
        ("I'm /in", True),
        ("Sure, count me /in!", True),
        ("Just post /in", False),
        ("I'm /in if it is short?", False),
    ],
)
def test_a_sign_up_may_follow_a_few_words(post, joins):
    game = Play(cast=None, players=[], signups={"seats": 7})
    game.post("Rae", post)
    assert bool(game.public.entrants) == joins


def test_dropping_a_seated_player_points_to_replace():
    assert 'Send "replace Ann"' in Play().host("drop Ann")
