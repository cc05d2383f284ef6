import json

import pytest

from modbot.cli import main
from modbot.web.exports import as_json
from modbot.web.history import history_of
from tests.game.live.play import CAST, Play


@pytest.fixture
def verify(tmp_path, capsys):
    def run(game, *arguments, **changes):
        export = json.loads(as_json(history_of(e.to_json() for e in game.events), "https://f.test"))
        (tmp_path / "game.json").write_text(json.dumps(export | changes))
        status = main(["verify", str(tmp_path / "game.json"), *arguments])
        return status, "".join(capsys.readouterr())

    return run


def finished(setup="classic", cast=None, players=CAST):
    game = Play(setup, cast, players)
    game.host("finish")
    return game


@pytest.mark.parametrize("setup", ["classic", "salem", "draft", "two-mafias"])
def test_the_seed_deals_the_roles_that_were_played(verify, setup):
    size = 7 if setup == "classic" else 13
    game = finished(setup, players=[f"Player{chr(65 + n)}" for n in range(size)])
    status, said = verify(game, setup, "--hash", game.public.seed_hash)
    assert status == 0
    assert f"PlayerA: {game.public.ending.roles['s01']}\n" in said


def test_a_replacement_and_a_changed_role_leave_the_deal_as_it_was_and_the_change_is_named(verify):
    game = Play("classic", None, CAST)
    for command in ("replace Ann with Rae", "role Bob = Town Tracker", "finish"):
        assert "REFUSED" not in game.host(command)
    status, said = verify(game, "classic")
    assert status == 0
    assert "the host then changed some:\n  Bob, Day 1: role Bob = Town Tracker" in said


def test_a_cast_that_the_host_chose_is_not_the_seeds(verify):
    status, said = verify(finished(cast={**CAST, "Cyd": "Town Tracker"}), "classic")
    assert status == 1
    assert "(but played Town Tracker)" in said


def test_a_changed_seed_or_hash_is_caught(verify):
    game = finished()
    assert "does not have the hash" in verify(game, "classic", seed="another")[1]
    assert "does not have the hash" in verify(game, "classic", "--hash", "0" * 64)[1]


def test_only_a_finished_games_export_will_do(verify):
    assert "was not over" in verify(Play(), "classic")[1]
    assert "not a game's JSON export" in verify(finished(), "classic", seats=7)[1]
