import json
from collections import Counter

import pytest

from modbot.cli import main
from modbot.setup import load_setup, referee_for, shipped_setups
from modbot.setup.simulation import simulate
from parsers.errors import InputError
from tests.tables import Game, referee

CAST = 'cast = ["Mafia Goon", "Town Cop", "3x Town Vanilla"]\n'
ROLE = '[roles.Spy]\ncard = "Look."\ntarget = "other"\n'


def dealt(name, players, seed):
    table = referee(name).deal({str(n): f"P{n}" for n in range(players)}, str(seed)).table
    return tuple(sorted(referee(name).roles(table).values()))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('cast = ["Mafia Goon", "Town Docter", "Town Cop"]', ["cast", "Docter", '"Doctor"']),
        ('cast = ["Tracker", "Town Cop", "Town Cop"]', ["does not say which faction"]),
        ('cast = ["Town Godfather", "Mafia Goon", "Town Cop"]', ["Town cannot hold Godfather"]),
        ('cast = ["Town Loud Miller", "Mafia Goon", "Town Cop"]', ['"Loud"', "active"]),
        ('cast = ["Town Odd-Night Even-Night Cop", "2x Mafia Goon"]', ["both Odd-Night and Even"]),
        ('cast = ["Town @eyes", "2x Mafia Goon"]', ['no pool "eyes"']),
        ('cast = ["999x Town Cop"]', ["3 to 200"]),
        (CAST + 'revel = "open"', ["revel", '"reveal"']),
        (CAST + 'extends = "normel"', ["extends", '"normal"']),
        (CAST + 'extends = "mine.toml"', ["extends itself"]),
        (CAST + ROLE + 'effects = "kil"', ["roles.Spy", '"kill"']),
        (CAST + ROLE + 'effects = { do = "inspect" }', ["roles.Spy", 'needs "what"']),
        (CAST + ROLE + 'effects = { do = "kill", on = "nobody"}', ["names no players"]),
        (CAST + ROLE + 'effects = { do = "kill", when = "has Cpo"}', ['no role or tag "Cpo"']),
        (CAST + ROLE + 'effects = { do = "kill", when = "chance often"}', ["roles.Spy", "often"]),
        (CAST + ROLE + 'effects = { do = "kill", when = "cycle last"}', ["roles.Spy", "last"]),
        (CAST + ROLE + 'effects = "kill"\nshots = "two"', ["roles.Spy", "shots", "integer"]),
        (CAST + ROLE, ["needs effects"]),
        (CAST + '[roles.A]\nincludes = "A"', ["roles.A", "includes itself"]),
        (CAST + '[roles.A]\nlike = "Cpo"', ["roles.A", "like", '"Cop"']),
        (CAST + "[roles.A]\ntraits = { vote = { weight = 'x' } }", ["roles.A", "weight"]),
        (CAST + "[roles.A]\ntraits = { unsen = true }", ["roles.A", '"unseen"']),
    ],
)
def test_a_fault_names_the_file_the_key_and_the_fix(tmp_path, text, words):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError) as error:
        load_setup("mine.toml", tmp_path)
    assert [word for word in ["mine.toml", *words] if word not in str(error.value)] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_setup_reads_the_same_as_windows_saves_it(tmp_path, encoding):
    text = "Title = “Zoë’s game”\r\ncast = [“mafia goon”, “TOWN COP”, “3x town vanilla”]\r\n"
    (tmp_path / "mine.toml").write_bytes((text + 'reveal = "Open"').encode(encoding))
    mine = referee_for(load_setup(tmp_path / "mine.toml"))
    table = mine.deal({name: name for name in "ABCDE"}, "1").table
    assert (mine.setup.title[:3], mine.setup.reveal) == ("Zoë", "open")
    assert Counter(mine.roles(table).values()) == {
        "Mafia Goon": 1,
        "Town Cop": 1,
        "Town Vanilla": 3,
    }


def test_a_renamed_role_is_still_the_role_for_others(tmp_path):
    (tmp_path / "mine.toml").write_text(CAST + '[roles.Seer]\nlike = "Cop"\ncard = "Gaze."')
    cast = {"Ann": "Town Seer", "Bob": "Town Deputy", "Cy": "Town Vanilla", "Hal": "Mafia Goon"}
    game = Game(str(tmp_path / "mine.toml"), cast)
    assert game.card("Ann").rules == ("Seer: Gaze.",)
    assert game.night(lynch="Ann", Bob="deputy Hal").results == {"Bob": ["guilty"]}


@pytest.mark.parametrize(
    ("flip", "shown"), [("full", "Town Cop"), ("faction", "Town"), ("none", None)]
)
def test_flips(tmp_path, flip, shown):
    (tmp_path / "mine.toml").write_text(f'{CAST}flip = "{flip}"')
    game = Game(str(tmp_path / "mine.toml"), {"Ann": "Town Cop", "Hal": "Mafia Goon"})
    assert game.night(lynch="Ann").flips == {"Ann": shown}


@pytest.mark.parametrize(
    ("reveal", "public"),
    [
        ("closed", []),
        ("semi-open", ["Roles that may appear: Mafia Goon, Town Cop, Town Vanilla"]),
        ("open", ["1 × Mafia Goon, 1 × Town Cop, 3 × Town Vanilla"]),
    ],
)
def test_what_a_setup_makes_public(tmp_path, reveal, public):
    (tmp_path / "mine.toml").write_text(f'{CAST}reveal = "{reveal}"')
    lines = referee_for(load_setup(tmp_path / "mine.toml")).public_roles()
    assert list(map(str, lines)) == public


@pytest.mark.parametrize(
    ("name", "players", "casts"), [("matrix6", 9, 6), ("c9", 7, 4), ("f11", 9, 4)]
)
def test_a_semi_open_setup_deals_each_of_its_casts(name, players, casts):
    seen = {dealt(name, players, seed) for seed in range(60)}
    assert len(seen) == casts
    assert all(sum(role.startswith("Mafia") for role in cast) == 2 for cast in seen)


def test_a_pool_is_drawn_without_putting_back():
    for seed in range(20):
        powers = [
            r for r in dealt("mixed-bag", 17, seed) if r.split()[-1] not in ("Goon", "Vanilla")
        ]
        assert len(set(powers)) == len(powers) == 8


def test_a_hosts_own_cast_is_closed_though_it_extends_an_open_setup(tmp_path):
    (tmp_path / "mine.toml").write_text(f'extends = "classic"\n{CAST}')
    mine = referee_for(load_setup(tmp_path / "mine.toml"))
    assert mine.public_roles() == mine.role_names() == []


def test_the_ending_shows_what_a_changed_role_was_dealt_as():
    game = Game("normal", {"Ann": "Town Cop", "Bob": "Town Cop", "Hal": "Mafia Goon"})
    game.step("recast", game.id("Ann"), "Town Doctor")
    careers = list(map(str, game.referee.careers(game.table).values()))
    assert careers[:2] == ["Town Doctor, dealt as Town Cop", "Town Cop"]


def test_the_wrong_number_of_players_is_refused():
    with pytest.raises(InputError, match="takes 5 to 17 players, and there are 4"):
        dealt("normal", 4, 1)


@pytest.mark.parametrize("name", shipped_setups())
def test_every_ready_made_setup_plays_to_an_end_at_its_smallest_and_largest(name):
    sizes = referee(name).table_sizes()
    for size in {sizes[0], sizes[-1]}:
        assert simulate(referee(name), 2, 1, size).unfinished == 0


def test_mountainous_is_near_its_exact_odds(capsys):
    assert main(["simulate", "mountainous", "--games", "1000", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["wins"]["Town"] / 1000 == pytest.approx(
        94 / 315, abs=0.04
    )


def test_check_weighs_a_setup_by_the_guides_points(capsys):
    assert main(["check", "classic", "--games", "5", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert [(team["faction"], team["points"]) for team in report["factions"]] == [
        ("Town", 8),
        ("Mafia", 8),
    ]
    assert (report["expected_length"], report["investigated_in"]) == (4.5, 12)
    assert report["parity_in"] == {"Mafia": 3}


def test_roles_explains_a_name_with_modifiers(capsys):
    assert main(["roles", "2-shot", "cop", "--rulebook", "normal"]) == 0
    assert "2-shot Cop" in capsys.readouterr().out
    assert main(["roles", "Docter", "--rulebook", "normal"]) == 1
    assert 'Did you mean "Doctor"' in capsys.readouterr().err


def test_a_hosts_role_can_write_to_the_log_and_nowhere_else(tmp_path):
    effect = 'effects = { do = "log", text = "{self} peered at {target}." }'
    (tmp_path / "mine.toml").write_text(CAST + ROLE + effect)
    game = Game(str(tmp_path / "mine.toml"), {"Ann": "Town Spy", "Hal": "Mafia Goon"})
    night = game.night(Ann="spy Hal")
    assert "Ann peered at Hal." in night.log
    assert (night.messages, night.writeup) == ({}, "Nobody died.")


def test_a_hosts_own_role_takes_nothing_from_a_spare_one_of_its_name(cast):
    def hunter(more):
        rules = cast("Town Hunter", "Mafia Goon", "3x Town Vanilla", more=f"[roles.Hunter]\n{more}")
        return rules.library.role("Hunter")

    own = hunter('card = "Follow a player."\ntarget = "other"\neffects = "block"')
    assert (len(own.abilities), own.triggers, own.tags) == (1, (), ())
    assert hunter('like = "Cop"').triggers == ()
    assert hunter('card = "The same, in other words."').triggers
