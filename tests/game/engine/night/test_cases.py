import tomllib
from pathlib import Path

import pytest

from tests.tables import Game

FILES = sorted((Path(__file__).parents[4] / "fixtures" / "nights").glob("*.toml"))
BOOKS = {file.stem: tomllib.loads(file.read_text(encoding="utf-8")) for file in FILES}
CASES = [
    pytest.param(book, case, id=f"{name}: {case['name']}")
    for name, book in BOOKS.items()
    for case in book["cases"]
]


def check_night(night, want):
    assert night.deaths == sorted(want.get("deaths", night.deaths))
    assert night.day_deaths == sorted(want.get("day_deaths", night.day_deaths))
    assert sorted(night.refused) == sorted(want["refused"])
    for player, flip in want.get("flips", {}).items():
        assert (night.flips[player] or "") == flip
    for player, killers in want.get("killers", {}).items():
        assert night.killers[player] == killers
    for player, results in want.get("results", {}).items():
        assert sorted(night.results[player]) == sorted(results)
    for player, word in want.get("results_mention", {}).items():
        assert word in " ".join(night.results[player])


@pytest.mark.parametrize(("book", "case"), CASES)
def test_a_worked_case(book, case):
    game = Game(book["rulebook"], book["players"] | case.get("players", {}))
    for cycle in case["nights"]:
        extras = {key: cycle[key] for key in ("lynch", "day", "replies") if key in cycle}
        check_night(game.night(refusals=True, **extras, **cycle["actions"]), cycle["expect"])
    want, end = case.get("expect", {}), game.report([])
    assert want.get("factions", {}).items() <= end["factions"].items()
    for player, items in want.get("items", {}).items():
        assert sorted(game.items(player)) == sorted(items)
    assert set(want.get("winners", ())) <= set(end["winners"])
    assert not set(want.get("losers", ())) & set(end["winners"])
