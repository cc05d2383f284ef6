from collections import Counter

import pytest
from pydantic import TypeAdapter

from modbot.game.live.settings import Settings
from modbot.setup.simulation import simulate
from parsers.errors import InputError
from tests.tables import Game, referee

UNIQUE = [
    "Jester",
    "Turncoat",
    "Arsonist",
    "Assassin",
    "Mayor",
    "Seer",
    "Medium",
    "Godfather",
    "Mafioso",
    "Janitor",
]
KILLERS = ("Serial Killer", "Arsonist", "Assassin")


def deal(players, seed):
    salem = referee("salem")
    table = salem.deal({str(n): f"P{n}" for n in range(players)}, str(seed)).table
    return Counter(role.partition(" ")[2] for role in salem.roles(table).values())


def test_every_table_has_its_unique_roles_and_a_neutral_killer():
    seen, killers = set(), set()
    for players in range(9, 26):
        for seed in range(15):
            roles = deal(players, seed)
            assert roles.total() == players
            assert roles["Godfather"] == roles["Mafioso"] == 1
            assert all(roles[name] <= 1 for name in (*UNIQUE, *KILLERS))
            killers.add((players >= 17, sum(roles[name] for name in KILLERS)))
            seen |= set(roles)
    assert killers == {(False, 1), (True, 1), (True, 2)}
    assert len(seen) == 32


@pytest.mark.parametrize("players", [8, 26])
def test_other_sizes_are_refused(players):
    with pytest.raises(InputError, match="9 to 25"):
        deal(players, 1)


def test_votes_and_clock():
    settings = TypeAdapter(Settings).validate_python(referee("salem").setup.game)
    votes, clock = settings.votes, settings.clock
    assert (votes.style, votes.lynch, votes.tie) == ("red-caps", "plurality", "lhlv")
    assert votes.min_votes == 2
    assert (clock.zone, str(clock.dusk), str(clock.dawn)) == ("America/New_York", "18:00", "08:00")


@pytest.mark.parametrize(
    ("lynched", "left", "winners"),
    [
        ("Mafia Mafioso", "Town Villager, Neutral Survivor, Neutral Jester", "Villager Survivor"),
        ("Mafia Mafioso", "Town Villager, Neutral Amnesiac, Neutral Witch", "Villager"),
        ("Mafia Mafioso", "Town Villager, Mafia Turncoat", "Villager"),
        ("Mafia Mafioso", "Town Villager, Town Medium, Neutral Arsonist", ""),
        ("Mafia Mafioso", "Town Villager, Town Medium, Neutral Assassin", ""),
        ("Town Medium", "Town Villager, Mafia Mafioso, Mafia Godfather", ""),
        ("Town Medium", "Mafia Mafioso, Mafia Turncoat, Neutral Witch", "Mafioso Turncoat Witch"),
        ("Town Medium", "Mafia Mafioso, Neutral Survivor", "Mafioso Survivor"),
        ("Town Medium", "Mafia Mafioso, Neutral Arsonist", ""),
        ("Town Medium", "Neutral Serial Killer, Neutral Arsonist", "Killer Arsonist"),
        ("Town Medium", "Neutral Arsonist, Neutral Witch, Mafia Turncoat", "Arsonist Witch"),
        ("Town Medium", "Town Hunter, Mafia Mafioso", "Medium Hunter"),
        ("Town Medium", "Town Hunter, Neutral Serial Killer", "Medium Hunter"),
        ("Town Medium", "Town Villager, Neutral Serial Killer", ""),
        ("Neutral Survivor", "Mafia Mafioso, Neutral Jester", "Mafioso"),
    ],
)
def test_who_wins(lynched, left, winners):
    game = Game("salem", {role.split()[-1]: role for role in (lynched, *left.split(", "))})
    game.step("begin_day")
    game.step("remove", "1")
    assert game.winners == sorted(winners.split())
    assert game.table.over == bool(winners)


@pytest.mark.parametrize("players", [9, 25])
def test_random_games_end(players):
    assert simulate(referee("salem"), 15, "seed", players).unfinished == 0


def test_a_hosts_options_change_the_rules(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text('extends = "salem"\n[options]\nfirst_kill = 1\nguard_pierces = ["immunity"]\n')
    cast = {"Mo": "Mafia Mafioso", "Ann": "Town Bodyguard", "Bob": "Neutral Serial Killer"}
    game = Game(path, cast | dict.fromkeys(("Tam", "Uma"), "Town Villager"))
    night = game.night(Mo="kill Uma", Ann="guard Tam", Bob="kill Tam")
    assert night.deaths == ["Ann", "Bob", "Uma"]
