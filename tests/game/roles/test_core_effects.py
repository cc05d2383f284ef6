"""Plays each example in the table of core effects in docs/roles.md."""

import re
from pathlib import Path

import pytest

from tests.tables import Game

PAGE = (Path(__file__).parents[3] / "docs" / "roles.md").read_text(encoding="utf-8")
TABLE = PAGE.partition("### The core effects")[2].partition("\n## ")[0]
EXAMPLES = dict(re.findall(r"^\| `(\w+)` \|.*\| `(.*)` \|$", TABLE, re.M))
KEYS = {"revive": 'target = "dead"', "spare": 'target = "other"\nphase = "dusk"'}
OTHERS = {"Hal": "Mafia Goon", "Mo": "Mafia Goon", "Cy": "Town Cop", "Bo": "Town Bulletproof"}
OTHERS |= dict.fromkeys(("Tam", "Uma", "Val"), "Town Vanilla")
# What is sent, and then the deaths and a piece of the messages, the writeup or the log.
PLAYS = {
    "kill": ({"Ann": "try Hal"}, ["Hal"], "Ann kills Hal"),
    "die": ({"Ann": "try Tam"}, ["Ann", "Tam"], "Ann kills Tam"),
    "afflict": ({"Ann": "try Bo"}, [], "stopped by Bulletproof"),
    "protect": ({"Ann": "try Tam", "Hal": "kill Ann"}, [], "stopped by Protected"),
    "revive": ({"Ann": "try Tam", "lynch": "Tam"}, [], "Tam is back"),
    "block": ({"Ann": "try Cy", "Cy": "cop Hal"}, [], "no result"),
    "redirect": ({"Ann": "try Hal", "Hal": "kill Tam"}, ["Ann"], "redirected"),
    "deflect": ({"Ann": "try Tam", "Hal": "kill Ann"}, ["Tam"], "redirected"),
    "swap": ({"Ann": "try Tam", "Hal": "kill Tam"}, ["Ann"], "redirected"),
    "inspect": ({"Ann": "try Hal"}, [], "on Hal: yes"),
    "grant": ({"Ann": "try Tam"}, [], "Ann uses"),
    "strip": ({"Ann": "try Bo", "Hal": "kill Bo"}, ["Bo"], "Hal kills Bo"),
    "become": ({"Ann": "try Cy"}, [], "You are now: Town Vanilla"),
    "convert": ({"Ann": "try Tam"}, [], "You are now: Survivor"),
    "tell": ({"Ann": "try Tam"}, [], "Ann called on you."),
    "brief": ({"Ann": "try Tam"}, [], "You have been changed."),
    "announce": ({"Ann": "try Hal"}, [], "Hal is Mafia."),
    "choose": ({"Ann": "try Tam", "replies": {"Tam": "yes"}}, [], "Tam joins Survivor"),
    "choose_player": ({"Ann": "try Tam", "replies": {"Tam": "Mo"}}, ["Mo"], "Ann kills Mo"),
    "extra_action": ({"Ann": "try Cy", "replies": {"Cy": "cop Mo"}}, [], "on Mo: guilty"),
    "gamble": ({"Ann": "try Bo"}, [], "comes up"),
    "spare": ({"day": {"Ann": "try Tam"}, "lynch": "Tam"}, [], "Tam is pardoned."),
    "stop": ({"lynch": "Ann"}, [], "Nobody died."),
    "divert": ({"Hal": "kill Ann"}, ["Hal"], "diverted to Hal"),
    "falsify": ({"Cy": "cop Ann"}, [], "on Ann: guilty"),
}


@pytest.fixture(scope="module")
def setup(tmp_path_factory):
    path = tmp_path_factory.mktemp("core") / "core.toml"
    entries = []
    for name, example in EXAMPLES.items():
        keys = KEYS.get(name, 'target = "other"')
        ability = f'verbs = "try"\n{keys}\neffects = {example}'
        body = f"triggers = {example}" if example.startswith("{ event") else ability
        entries.append(f'[roles."Try {name}"]\ncard = "An example."\n{body}')
    path.write_text("\n".join(entries), encoding="utf-8")
    return str(path)


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_does_what_its_row_says(setup, name):
    sent, deaths, words = PLAYS[name]
    faction = "Town" if name == "falsify" else "Survivor"
    game = Game(setup, {"Ann": f"{faction} Try {name}"} | OTHERS)
    night = game.night(**sent)
    assert night.deaths == deaths
    assert words in "\n".join([*map(night.told, night.messages), night.writeup, *night.log])
    assert name != "grant" or game.power("Tam").weight == 2
