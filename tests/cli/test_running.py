import io
import json
import logging
import sys

import pytest

from modbot.cli import main
from modbot.clock import ManualClock
from modbot.host.config.gamefile import read_game_file
from modbot.host.logs import logging_to
from modbot.store import Store
from tests.host.rig import CAST, PLAYERS, START, Rig, write_game
from tests.sites.stages import phpbb


@pytest.fixture
def stage(tmp_path, monkeypatch):
    clock = ManualClock(START)
    monkeypatch.setattr("modbot.clock.RealClock", lambda: clock)
    monkeypatch.setenv("MODBOT_DB", str(tmp_path / "modbot.db"))
    with phpbb.stage(clock, PLAYERS) as built:
        yield built


@pytest.fixture
def modbot(capsys, monkeypatch):
    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        status = main([str(argument) for argument in arguments])
        return status, "".join(capsys.readouterr())

    return run


def test_run_hosts_a_game_to_its_end_despite_a_bad_file_beside_it(modbot, stage, tmp_path):
    (tmp_path / "bad.toml").write_text("thread = 4")
    clock = {"day": "10m", "night": "10m"}
    status, log = modbot("run", write_game(tmp_path, stage, clock=clock), tmp_path / "bad.toml")
    assert status == 0
    assert "bad.toml: thread" in log
    assert "Night 2" in log
    assert "Every game is over." in log


def test_run_gives_one_sentence_for_a_wrong_password(modbot, stage, tmp_path):
    status, said = modbot("run", write_game(tmp_path, stage, secrets={"password": "hunter2"}))
    assert (status, said.count("\n")) == (1, 1)
    assert "hunter2" not in said


def test_the_log_hides_a_secret_that_an_error_quotes(stage, tmp_path):
    with logging_to(tmp_path / "log", [read_game_file(write_game(tmp_path, stage))]):
        logging.getLogger("urllib3").error("Failed", exc_info=ValueError(phpbb.PASSWORD))
    assert "ValueError: [secret]" in (tmp_path / "log").read_text()


def test_health_backup_and_host_beside_a_bot_and_without_one(modbot, stage, tmp_path):
    with Rig(tmp_path, stage) as rig:
        rig.add()
        rig.wait_for("Day 1")
        rig.wait(5)
        status, report = modbot("health", "--json")
        assert (status, json.loads(report)["games"][0]["phase"]) == (0, "Day 1")
        assert modbot("backup", tmp_path / "copy.db")[0] == 0
        assert "already running" in modbot("run", rig.files[0])[1]
    with Store.visit(tmp_path / "copy.db") as copy:
        assert [game.id for game in copy.journal.games()] == ["game"]
    assert modbot("health")[0] == 1
    assert "not running" in modbot("host", rig.files[0], "pause")[1]
    assert 'Did you mean "game"' in modbot("host", "gmae", "pause")[1]


def test_doctor_writes_in_the_thread_only_with_consent(modbot, stage, tmp_path):
    file = write_game(tmp_path, stage)
    assert modbot("doctor", file)[0] == 0
    assert len(stage.posts()) == 1
    assert modbot("doctor", file, "--post")[0] == 0
    assert "edited" in stage.posts()[-1][1]
    assert not stage.is_locked()
    assert not any(map(stage.mail, PLAYERS))
    with Rig(tmp_path, stage) as rig:
        assert rig.add().id == "game"


def test_doctor_says_what_to_ask_the_admin_for(modbot, stage, tmp_path):
    stage.host.moderator = False
    status, said = modbot("doctor", write_game(tmp_path, stage), "--post")
    assert status == 1
    assert "FAILED Locking" in said
    assert "make the account a moderator" in said


def test_adopt_shows_the_tally_and_stores_the_game_only_if_it_is_right(modbot, stage, tmp_path):
    stage.say("Gus", "Yesterday", "Vote: Ann")
    first = stage.say("Mod Bot", "Day 2 begins.")
    stage.clock.sleep(60)
    stage.say("Bob", "Today", "Vote: Hal")
    adopt = {"phase": "day", "number": 2, "first_post": first, "dead": {"Ann": "Town Vanilla"}}
    file = write_game(tmp_path, stage, cast=CAST, adopt=adopt)

    status, said = modbot("adopt", file, typed="n\n")
    assert (status, "Hal (1)" in said) == (0, True)
    assert "modbot adopt" in modbot("run", file)[1]
    assert "Adopted" in modbot("adopt", file, typed="y\n")[1]
    assert len(stage.posts()) == 4
    with Rig(tmp_path, stage) as rig:
        rig.restart([file])
        rig.wait(10)
        assert (rig.public.phase.label, rig.dead()) == ("Day 2", ["Ann"])
        assert rig.standing() == {"Bob": "Hal"}


@pytest.mark.filterwarnings("ignore::getpass.GetPassWarning")
def test_init_asks_again_after_a_bad_answer_and_writes_a_file_that_works(
    modbot, stage, tmp_path, monkeypatch
):
    monkeypatch.setattr("getpass.getpass", input)
    players = [f"{number}. {name}" for number, name in enumerate(PLAYERS, 1)]
    answers = ['The "Big" One', "not an address", stage.thread, "", "Mod Bot", "", "", *players]
    answers += ["", "Mars", "Europe/Paris", "3 days", "", phpbb.PASSWORD, ""]
    file = tmp_path / "game.toml"
    status, said = modbot("init", file, typed="\n".join(answers))
    assert (status, said.count("That will not do")) == (0, 2)
    assert read_game_file(file).contents.title == 'The "Big" One'
    assert phpbb.PASSWORD not in file.read_text()
    assert modbot("doctor", file)[0] == 0
    assert "exists already" in modbot("init", file)[1]


@pytest.mark.filterwarnings("ignore::getpass.GetPassWarning")
def test_init_refuses_a_table_of_the_wrong_size_and_can_open_sign_ups(
    modbot, stage, tmp_path, monkeypatch
):
    monkeypatch.setattr("getpass.getpass", input)
    answers = ["", stage.thread, "", "Mod Bot", "", "classic", "Ann", "Bob", "", "", "8", "7"]
    answers += ["UTC", "", "", phpbb.PASSWORD, ""]
    file = tmp_path / "game.toml"
    status, said = modbot("init", file, typed="\n".join(answers))
    assert (status, said.count("this game is for 7 players")) == (0, 2)
    assert "It can open sign-ups: 0 of 7 seats are taken." in modbot("doctor", file)[1]


def test_the_demo_plays_the_same_game_for_a_seed_on_screen_and_as_json(modbot):
    status, said = modbot("demo", "--seed", "2", "--json")
    result = json.loads(said)
    assert status == 0
    assert result["winners"]
    shown = modbot("demo", "--seed", "2")[1]
    assert "Do you mean:" in " ".join(shown.split()) and "Understood:" in shown
    assert f"Won by {', '.join(result['winners'])}, in {result['days']} days" in shown
