"""Each choice for a home-made role does what its card says."""

from dataclasses import replace

import pytest

from modbot.game.engine.referee import Referee
from modbot.setup import homemade
from modbot.setup.blueprint import Blueprint, checked
from modbot.setup.homemade import Recipe
from modbot.setup.scenario import Cycle, Playthrough
from parsers.errors import InputError

CHOICES = homemade.choices()
OTHERS = {"Cop": "Town Cop", "Tam": "Town Vanilla", "Val": "Town Vanilla", "Hal": "Mafia Goon"}
TIMED = {
    f"{deed} {when}": Recipe(f"{deed} {when}", when, deeds=(deed,), verb="use")
    for deed, each in CHOICES.deeds.items()
    for when in each.when
}
GUILT = TIMED["guilt night"]
RECIPES = [
    *TIMED.values(),
    *(replace(GUILT, name=f"only {key}", limits=(key,)) for key in CHOICES.limits),
    *(Recipe(f"being {key}", "never", traits=(key,)) for key in CHOICES.traits),
    replace(GUILT, name="guilt once", uses=1),
    replace(GUILT, name="guilt of two", whom="two"),
    replace(GUILT, name="jail both", deeds=("protect", "block")),
]


@pytest.fixture(scope="module")
def referee(tmp_path_factory) -> Referee:
    return checked(Blueprint(recipes=tuple(RECIPES)), tmp_path_factory.mktemp("scratch"))


@pytest.fixture
def game(referee):
    return lambda role, **cast: Playthrough(referee, {"Ann": f"Town {role}", **OTHERS, **cast})


def night(game, **actions):
    report = game.play(Cycle(actions=actions))
    assert report.refused == {}
    return report


def dead(game):
    return [seat.name for seat in game.table.seats.values() if not seat.alive]


@pytest.mark.parametrize(
    ("role", "order", "others", "learner", "result"),
    [
        ("guilt night", "use Hal", {}, "Ann", ["guilty"]),
        ("guilt of two", "use Hal, Tam", {}, "Ann", ["guilty", "innocent"]),
        ("sides night", "use Hal, Tam", {}, "Ann", ["different sides"]),
        ("sides night", "use Cop, Tam", {}, "Ann", ["same side"]),
        ("faction night", "use Hal", {}, "Ann", ["Mafia"]),
        ("role night", "use Cop", {}, "Ann", ["Cop"]),
        ("track night", "use Cop", {"Cop": "cop Tam"}, "Ann", ["Tam"]),
        ("watch night", "use Tam", {"Cop": "cop Tam"}, "Ann", ["Cop"]),
        ("block night", "use Cop", {"Cop": "cop Tam"}, "Cop", ["failed"]),
        ("frame night", "use Tam", {"Cop": "cop Tam"}, "Cop", ["guilty"]),
        ("swap night", "use Tam, Hal", {"Cop": "cop Tam"}, "Cop", ["guilty"]),
        ("redirect night", "use Cop, Hal", {"Cop": "cop Tam"}, "Cop", ["guilty"]),
        ("guilt visited", None, {"Cop": "cop Ann"}, "Ann", ["innocent"]),
        ("role visited", None, {"Cop": "cop Ann"}, "Ann", ["Cop"]),
        ("being guilty", None, {"Cop": "cop Ann"}, "Cop", ["guilty"]),
    ],
)
def test_what_is_learned(game, role, order, others, learner, result):
    own = {"Ann": order} if order else {}
    assert night(game(role), **own, **others).results[learner] == result


@pytest.mark.parametrize(
    ("role", "cycles", "fallen"),
    [
        ("kill night", [Cycle(actions={"Ann": "use Tam"})], ["Tam"]),
        ("kill day", [Cycle(day={"Ann": "use Tam"})], ["Tam"]),
        ("kill thread", [Cycle(day={"Ann": "use Tam"})], ["Tam"]),
        ("kill visited", [Cycle(actions={"Cop": "cop Ann"})], ["Cop"]),
        ("kill killed", [Cycle(actions={"Hal": "kill Ann"})], ["Ann", "Hal"]),
        ("kill lynched", [Cycle(lynch="Ann")], ["Ann", "Hal"]),
        ("protect night", [Cycle(actions={"Ann": "use Tam", "Hal": "kill Tam"})], []),
        ("jail both", [Cycle(actions={"Ann": "use Hal", "Hal": "kill Tam"})], []),
        ("being bulletproof", [Cycle(actions={"Hal": "kill Ann"})], []),
        ("revive night", [Cycle(lynch="Tam", actions={"Ann": "use Tam"}), Cycle()], []),
        ("vest night", [Cycle(actions={"Ann": "use Tam"}), Cycle(actions={"Hal": "kill Tam"})], []),
    ],
)
def test_who_dies(game, role, cycles, fallen):
    played = game(role)
    for cycle in cycles:
        assert played.play(cycle).refused == {}
    assert dead(played) == fallen


@pytest.mark.parametrize(
    ("role", "cycle", "hearer", "words"),
    [
        ("notice visited", Cycle(actions={"Cop": "cop Ann"}), "Ann", "Cop visited you"),
        ("confide night", Cycle(actions={"Ann": "use Tam"}), "Tam", "Ann is Town"),
        ("confide visited", Cycle(actions={"Cop": "cop Ann"}), "Cop", "Ann is Town"),
        ("guilt day", Cycle(day={"Ann": "use Hal"}), "Ann", "guilty"),
        ("expose night", Cycle(actions={"Ann": "use Hal"}), None, "Hal is Mafia"),
        ("expose killed", Cycle(actions={"Hal": "kill Ann"}), None, "Hal is Mafia"),
    ],
)
def test_who_is_told(game, role, cycle, hearer, words):
    report = game(role).play(cycle)
    assert words in " ".join(report.messages[hearer] if hearer else report.public)


@pytest.mark.parametrize(
    ("role", "allowed"),
    [
        ("guilt once", [True, False, False]),
        ("only odd", [True, False, True]),
        ("only even", [False, True, False]),
        ("only later", [False, True, True]),
        ("only rest", [True, False, True]),
        ("only fresh", [True, False, True]),
    ],
)
def test_limits_hold(game, role, allowed):
    played = game(role)
    assert [not played.play(Cycle(actions={"Ann": "use Hal"})).refused for _ in allowed] == allowed


def test_an_unreliable_role_fails_by_chance(referee):
    cast = {"Ann": "Town only chancy", **OTHERS}
    games = (Playthrough(referee, cast, seed) for seed in range(12))
    assert {night(game, Ann="use Hal").results["Ann"][0] for game in games} == {"guilty", "failed"}


def test_votes_sides_and_sightings_change(game, referee):
    gagging = game("mute night", Val="Town being double")
    night(gagging, Ann="use Tam")
    powers = referee.powers(referee.begin_day(gagging.table).table)
    assert [powers[gagging.id(name)].weight for name in ("Tam", "Val")] == [0, 2]

    cult = game("Vanilla", Hal="Mafia recruit night + being innocent")
    assert night(cult, Hal="use Tam", Cop="cop Hal").results["Cop"] == ["innocent"]
    assert cult.report([])["factions"]["Tam"] == "Mafia"

    watching = game("watch night", Cop="Town Cop + being unseen")
    assert night(watching, Ann="use Tam", Cop="cop Tam").results["Ann"] == ["nothing"]


@pytest.mark.parametrize(
    ("recipe", "cause"),
    [
        (Recipe("Cop", deeds=("kill",)), "is taken"),
        (Recipe("A + B", deeds=("kill",)), "letters, digits and spaces"),
        (Recipe("Idler"), "Choose what happens"),
        (Recipe("Mender", deeds=("revive", "kill")), "do not go together"),
        (Recipe("Mender", "day", deeds=("protect",)), "only at these times"),
        (Recipe("Clock", deeds=("kill",), limits=("odd", "even")), "cannot both hold"),
    ],
)
def test_choices_that_make_no_role_are_refused(tmp_path, recipe, cause):
    with pytest.raises(InputError, match=cause):
        checked(Blueprint(recipes=(recipe,)), tmp_path)
