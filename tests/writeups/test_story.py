import json
from collections import Counter
from dataclasses import replace

import pytest

from modbot.game.live.inputs import Configured
from modbot.game.live.looks import Theme
from modbot.setup import load_setup
from modbot.writeups.narrator import lines_of
from parsers.errors import InputError
from tests.game.live.play import CAST, Play

THEMES = [theme for theme in Theme if theme is not Theme.PLAIN]
PLAIN = {"theme": "plain"}
CHARACTERS = """
cast = ["Baker", "Miller", "5x Town Vanilla"]
characters.Baker.role = "Town Doctor"
characters.Miller.role = "Mafia Goon"
"""


def night(game, **orders):
    for name, order in orders.items():
        game.pm(name, order)
    game.to_deadline()
    return game.thread[-1]


@pytest.fixture
def village(tmp_path):
    (tmp_path / "village.toml").write_text(CHARACTERS)
    cast = dict.fromkeys(CAST, "Town Vanilla") | {"Bob": "Baker", "Fay": "Miller"}
    return lambda **options: Play(str(tmp_path / "village.toml"), cast, **options)


def test_a_story_written_ahead_is_told_at_its_moment_and_no_sooner():
    story = {
        "Opening": "{alive} guests.",
        "Day_1": "First light.",
        "N1": "Dark.",
        "each day": "Day {number} again.",
        "lynch": ["Off goes {name}.", "And {name}, a {flip}."],
        "quiet night": "Hush.",
        "Town wins": "Cheers for {winners}.",
        "mafia wins": "Boo.",
    }
    game = Play(flavour=story, posts=PLAIN)
    assert "7 guests." in game.opening
    assert "First light." in game.thread[-1]
    assert "Dark" not in json.dumps([e.to_json() for e in game.events if e.audience == "public"])
    game.lynch("Fay")
    assert "Off goes Fay." in game.thread[-1]
    assert "Dark." in game.thread[-1]
    assert "Hush.\n\nNobody died.\n" in night(game)
    assert "Day 2 again." in game.thread[-1]
    game.lynch("Gus")
    assert "And Gus, a Mafia Roleblocker." in game.thread[-1]
    assert "Cheers for Ann, Bob, Cyd, Dee and Eve." in game.thread[-1]
    assert "7 guests." in game.opening
    assert "Boo" not in "".join(game.thread)
    assert game.replayed() == game.state


def test_the_story_can_change_in_mid_game_by_command_or_by_file():
    game = Play(flavour={"night 1": "Old."}, posts=PLAIN)
    assert "kept" in game.host("story Night 1: By command.\nTwo lines.")
    game.host("story day 2: By command too.")
    assert "day 2: By command too." in game.host("story list")
    changed = {"night 1": "Old.", "day 2": "By file.", "opening": "A new start."}
    game.give(Configured(game.now, replace(game.plan.settings, flavour=changed), game.plan.hosts))
    assert "A new start." in game.opening
    game.lynch("Eve")
    assert "By command.\nTwo lines." in game.thread[-1]
    assert "By file." in night(game)
    assert "Day 2 has already begun" in game.host("story day 2: Late.")


@pytest.mark.parametrize(
    ("story", "cause"),
    [
        ({"lynhc": "x"}, 'flavour.lynhc: .*"lynch"'),
        ({"nigth 3": "x"}, '"night 3"'),
        ({"killed by Mafai": "x"}, '"killed by mafia"'),
        ({"day 1": "x", "D1": "y"}, 'the same as "day 1"'),
        ({"lynch": "{nmae} goes."}, "no {nmae}.*{name}"),
        ({"day 2": "{name} wakes."}, "no {name}"),
    ],
)
def test_a_slip_in_the_story_is_named(story, cause):
    with pytest.raises(InputError, match=cause):
        Play(flavour=story)


def test_a_slip_in_a_setups_story_names_its_file(tmp_path):
    path = tmp_path / "village.toml"
    path.write_text(f'{CHARACTERS}flavour.Bakre = ["Crumbs.", "Crusts."]')
    with pytest.raises(InputError, match=r'village\.toml: flavour\.Bakre: .*"baker"'):
        load_setup(str(path))


def test_a_rulebooks_own_kinds_of_death_are_topics():
    assert load_setup("two-mafias").flavour.keys() >= {"drowned", "strangled", "bombed"}


def test_a_killer_is_told_only_where_the_host_asks(village):
    def dawn(**options):
        game = village(**options)
        game.lynch("Eve")
        return night(game, Fay="kill Ann")

    assert "Miller" not in dawn()
    assert "Killed by: Miller." in dawn(posts={"killers": True})
    floury = dawn(flavour={"killed by Miller": "Flour on {name}.", "night": "Dead."})
    assert "Flour on Ann." in floury
    assert "Miller" not in floury


@pytest.mark.parametrize(
    ("posts", "told"),
    [
        ({}, "Night 1 is over.\n\nNobody died.\n\n─"),
        ({"failed_kills": "told"}, "A kill was tried, and failed."),
        ({"failed_kills": "named"}, "A kill failed on: Ann."),
        ({"hints": True}, "signs of an attack and a protection."),
    ],
)
def test_a_night_gives_away_as_much_as_the_host_chose(posts, told):
    game = Play(posts=PLAIN | posts)
    game.lynch("Eve")
    assert told in night(game, Fay="kill Ann", Bob="protect Ann")


@pytest.mark.parametrize("theme", THEMES)
def test_the_longest_game_of_thirteen_repeats_no_line(theme):
    cast = {f"Player{n}": "Town Vanilla" for n in "ABCDEFGHIJKL"} | {"Zed": "Mafia Goon"}
    game = Play(cast=cast, posts={"theme": theme})
    while not game.public.over:
        game.lynch(game.living[0])
        if not game.public.over:
            night(game)
    thread = "\n".join(game.thread)
    told = Counter()
    for topic, lines in lines_of(theme).items():
        for line in lines:
            told[topic, line] = thread.count(max(line.split("{name}"), key=len))
    assert max(told.values()) == 1
    assert Counter(topic for topic, _ in +told)["lynch"] == 11


def test_every_theme_has_the_same_topics():
    assert all(lines_of(theme).keys() == lines_of(Theme.VILLAGE).keys() for theme in THEMES)


def test_a_combined_phase_tells_both_the_vote_and_the_night():
    game = Play(clock={"cycle": "combined"}, flavour={"night": "Poor {name}."}, posts=PLAIN)
    post = night(game, Fay="kill Ann")
    assert "Poor Ann.\n\nNobody was lynched.\n\nAnn was killed. They were: Town Cop." in post


def test_the_last_post_tells_the_game_with_its_characters(village):
    game = village()
    game.lynch("Eve")
    night(game, Fay="kill Ann", Bob="protect Ann")
    game.lynch("Fay")
    for sentence in (
        "Miller went after Ann.",
        "Thanks to Baker, Miller did not get to Ann.",
        "Eve, the Town Vanilla, was lynched.",
    ):
        assert sentence in game.thread[-1]


def test_an_investigation_and_a_kill_are_each_told_with_what_came_of_them():
    game = Play()
    game.lynch("Eve")
    night(game, Ann="check Fay", Fay="kill Dee")
    game.host("finish")
    assert "Ann (Cop) looked into Fay, and learned: guilty." in game.thread[-1]
    assert "Fay killed Dee, the Town Vanilla." in game.thread[-1]
