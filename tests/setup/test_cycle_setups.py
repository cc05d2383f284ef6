from math import sqrt

import pytest

from modbot.setup import load_setup, referee_for
from modbot.setup.simulation import simulate
from parsers.errors import InputError


def played(name, games):
    return simulate(referee_for(load_setup(name, None)), games, 1)


@pytest.mark.parametrize(
    ("name", "exact", "games"),
    [("lovers", 0.6, 600), ("nightless", 0.5, 200), ("white-flag", 0.478, 200)],
)
def test_random_play_comes_near_the_exact_odds(name, exact, games):
    share = played(name, games).wins["Town"] / games
    assert abs(share - exact) < 3 * sqrt(exact * (1 - exact) / games)


@pytest.mark.parametrize(
    ("name", "enemy"),
    [("double-day", "Mafia"), ("pick-your-poison", "Mafia"), ("werewolf", "Werewolf")],
)
def test_either_side_can_win(name, enemy):
    tallies = played(name, 25)
    assert ({"Town", enemy} <= set(tallies.wins), tallies.unfinished) == (True, 0)


def test_a_night_of_no_length_is_refused_with_its_file_and_key(tmp_path):
    (tmp_path / "own.toml").write_text('extends = "classic"\n[game.clock]\nnight = "0m"\n')
    with pytest.raises(InputError, match=r"own\.toml: game\.clock\.night: .*nightless"):
        load_setup("own.toml", tmp_path)
