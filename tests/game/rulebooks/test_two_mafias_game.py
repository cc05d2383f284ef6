from collections import Counter
from datetime import timedelta

import pytest
from pydantic import TypeAdapter

from modbot.game.live.settings import Settings
from modbot.setup.simulation import simulate
from tests.game.rulebooks.two_mafias_tables import two_mafias
from tests.tables import Game, referee

POOLS = referee("two-mafias").setup.pools


def test_the_hidden_slots_come_evenly_from_their_lists():
    book, seen, deals = referee("two-mafias"), Counter(), 200
    for seed in range(deals):
        table = book.deal({str(n): f"P{n}" for n in range(13)}, str(seed)).table
        roles = Counter(book.roles(table).values())
        sides = Counter(role.split()[0] for role in roles.elements())
        assert sides == {"Red": 3, "Orange": 2, "Town": 8}
        assert (roles.pop("Town Citizen"), roles.pop("Red Mafia Godfather")) == (4, 1)
        assert set(roles.values()) == {1}
        seen += roles
    assert len(seen) == 23
    for role, count in seen.items():
        assert count / deals == pytest.approx(4 / 11 if "Town" in role else 1 / 3, abs=0.11)


def test_votes_and_clock():
    settings = TypeAdapter(Settings).validate_python(referee("two-mafias").setup.game)
    assert (settings.votes.lynch, settings.votes.majority_by_weight) == ("majority", True)
    assert settings.clock.day == settings.clock.night == timedelta(hours=24)
    assert settings.clock.early_dawn


def test_the_first_day_elects_a_mayor_with_three_votes():
    game = two_mafias()
    night = game.night("Tam")
    assert (night.day_deaths, game.power("Tam").weight) == ([], 3)
    assert "Tam is elected Mayor" in night.writeup
    assert game.night("Tam").day_deaths == ["Tam"]


def test_the_mafias_talk_only_at_night():
    game = two_mafias()
    game.step("begin_day")
    assert not any(chat.speakers for chat in game.referee.chats(game.table))
    game.step("begin_night")
    assert all(chat.speakers == chat.members for chat in game.referee.chats(game.table))


@pytest.mark.parametrize(
    "role",
    [f"Red Mafia {name}" for name in POOLS["red"] if name != "Associate"]
    + [f"Orange Mafia {name}" for name in POOLS["orange"]],
)
def test_each_member_may_make_the_kill(role):
    assert two_mafias(Ann=role).night(Ann="kill Tam").killers == {"Tam": ["Ann"]}


def test_the_kill_costs_its_sender_their_action_and_there_is_one():
    night = two_mafias(Ann="Red Mafia Tracker").night(Ann="kill Uma", Rex=["check Oz", "kill Tam"])
    assert (night.deaths, night.results) == (["Tam"], {})


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Orange Mafia Tailor", "Red Mafia Consort"),
        ("Orange Mafia Tailor", "Town Vigilante"),
        ("Red Mafia Consort", "Town Vigilante"),
    ],
)
class TestWins:
    def test_the_last_faction_standing_wins_with_its_dead(self, one, other):
        game = Game("two-mafias", {"Ann": one, "Bob": other, "Cy": other})
        game.night(Ann="kill Cy", Bob="kill Ann")
        assert game.winners == ["Bob", "Cy"]

    def test_when_the_last_die_together(self, one, other):
        game = Game("two-mafias", {"Bob": other, "Ann": one})
        game.night(Ann="kill Bob", Bob="kill Ann")
        assert game.winners == ["Ann"]

    def test_when_the_last_two_are_deadlocked(self, one, other):
        game = Game("two-mafias", {"Bob": other, "Ann": one})
        game.night()
        game.night()
        assert not game.table.over
        game.night()
        assert game.winners == ["Ann"]


def test_a_faction_that_died_earlier_wins_no_tie():
    cast = {"Oz": "Orange Mafia Tailor", "Rex": "Red Mafia Consort", "Ann": "Town Vigilante"}
    game = Game("two-mafias", cast)
    game.night(Ann="shoot Oz")
    game.night(Ann="shoot Rex", Rex="kill Ann")
    assert game.winners == ["Rex"]


def test_random_games_end():
    assert simulate(referee("two-mafias"), 25, "seed").unfinished == 0
