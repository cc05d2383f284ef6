"""The public page and exports never run ahead of the thread."""

import pytest

from modbot.cli import main
from modbot.web.console import create_app
from tests.web import story


@pytest.fixture
def shown(rig, capsys):
    story.begin(rig)
    client = create_app(rig.database, "token", rig.clock).test_client()

    def look():
        assert main(["export", "game", "--db", str(rig.database)]) == 0
        return client.get("/public/game").text + capsys.readouterr().out

    return look


def test_a_lynch_shows_once_its_post_is_out(rig, shown):
    rig.vote("Hal", "Ann", "Bob", "Cyril", "Dee", "Eve")
    rig.crash_at("begun", "send post")
    assert rig.dead() == ["Hal"]
    assert "Mafia Goon" not in shown()
    rig.wait_for("Night 1")
    assert shown().count("Mafia Goon") >= 2


@pytest.mark.parametrize("command", ["modkill Hal", "finish"])
def test_a_ruling_in_mid_phase_waits_for_its_post(rig, shown, command):
    assert rig.command(command).ok
    assert "Mafia Goon" not in shown()
    rig.wait(2)
    assert "Mafia Goon" in shown()


@pytest.mark.parametrize("command", ["modkill Hal", "finish"])
def test_a_flip_that_was_undone_before_its_post_went_out_is_never_shown(rig, shown, command):
    assert rig.command(f"{command}\nundo confirm").ok
    assert "Mafia Goon" not in shown()
    rig.wait(2)
    thread = " ".join(text for _, text in rig.stage.posts())
    assert "Correction" in thread
    assert "Mafia Goon" not in shown() + thread
