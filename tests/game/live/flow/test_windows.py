import inspect
import re
from pathlib import Path

import pytest

import setups
from tests.game.live.play import CAST, Play, rules_of

ROOT = Path(setups.__file__).parent
VENGEFUL = {**CAST, "Cyd": "Town Vengeful"}


def test_the_host_alone_is_warned_of_a_role_that_needs_twilight():
    game = Play(cast=VENGEFUL)
    assert "Vengeful may raise a question at the end of a day" in game.inbox("Hal")
    assert [m.to[0].name for m in game.sent if "may raise a question" in m.text] == ["Hal"]


@pytest.mark.parametrize("game", [{"cast": VENGEFUL, "clock": {"twilight": "1h"}}, {}])
def test_there_is_no_warning_with_the_window_or_without_the_role(game):
    assert "may raise a question" not in Play(**game).inbox("Hal")


def test_the_warning_comes_before_anyone_signs_up():
    game = Play("vengeful", cast=None, players=[], signups={"seats": 5})
    assert "set twilight to 1h" in game.inbox("Hal")


def test_a_question_at_night_needs_the_question_window():
    cast = dict.fromkeys(CAST, "Town Vanilla") | {"Fay": "Mafia Motivator"}
    told = Play("glossary", cast, clock={"twilight": "1h"}).inbox("Hal")
    assert "Motivator may raise a question during a night" in told


@pytest.mark.parametrize("name", sorted(path.stem for path in ROOT.glob("open/*.toml")))
def test_ready_made_setups_have_the_windows_that_they_need(name):
    referee = rules_of(name)[1]
    clock, seats = referee.setup.game.get("clock", {}), referee.table_sizes()[-1]
    game = Play(name, cast=None, players=[], signups={"seats": seats}, clock=clock)
    assert game.inbox("Hal") == ""


def test_every_effect_that_asks_declares_it():
    effects = rules_of("normal")[1].library.words.effects
    asks = re.compile(r"\bask(_order)?\(")
    assert {name for name in effects if asks.search(inspect.getsource(effects[name].call))} == {
        name for name in effects if effects[name].asks
    }
