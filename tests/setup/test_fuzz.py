"""A damaged setup is refused in words, or else plays."""

import copy
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from modbot.setup import load_setup, referee_for
from modbot.setup.simulation import simulate
from parsers.errors import InputError
from tests.host.rig import toml

SOUND = {
    "extends": "normal",
    "cast": ["Mafia Goon", "Town Quick Lamp", "Nan", "Town @extra", "2x Town Vanilla"],
    "pools": {"extra": ["Cop", "Doctor"]},
    "effects": {"dazzle": {"do": "block"}},
    "options": {"glow": 2},
    "night": {"order": "natural"},
    "game": {"clock": {"night_zero": True}},
    "characters": {"Nan": {"role": "Town Lamp", "conditions": ["Miller"]}},
    "modifiers": {
        "Quick": {"pattern": "quick", "sets": {"shots": 2}, "fails": "chance 1/2", "charges": 1}
    },
    "roles": {
        "Lamp": {
            "card": "Light {self}.",
            "target": "other",
            "effects": ["dazzle", {"do": "inspect", "what": "guilt", "when": "cycle $glow"}],
            "traits": {"actions": 2, "appears": {"guilt": "guilty"}, "flip": "Town"},
            "triggers": [{"event": "killed", "effects": {"do": "kill", "on": "other"}}],
            "chats": {"title": "Lamps"},
            "immune": "block",
        }
    },
}
JUNK = ["", "x", "(", "{x}", "@extra", "$glow", "all", 0, -1, 2.5, True, False, [], [[]], [1], {}]


def places(value, path=()):
    yield from [path] if path else []
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


def play(folder, data):
    file = folder / "mine.toml"
    file.write_text("\n".join(f"{key} = {toml(value)}" for key, value in data.items()))
    referee = referee_for(load_setup(file))
    return referee, simulate(referee, 2, 1)


def damaged(place, junk):
    data = inner = copy.deepcopy(SOUND)
    for key in place[:-1]:
        inner = inner[key]
    inner[place[-1]] = junk
    return data


def test_the_undamaged_setup_plays(tmp_path):
    assert play(tmp_path, SOUND)[1].unfinished == 0


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(place=st.sampled_from([*places(SOUND)]), junk=st.sampled_from(JUNK))
def test_a_damaged_setup_is_refused_or_plays(tmp_path_factory, place, junk):
    with suppress(InputError):
        assert play(tmp_path_factory.mktemp("setup"), damaged(place, junk))[1].unfinished == 0
