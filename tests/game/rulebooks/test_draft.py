from collections import Counter

import pytest

from modbot.game.engine.ruling import Verdict
from modbot.setup import load_setup, referee_for
from modbot.setup.simulation import simulate
from tests.tables import Game, referee

BASE = {"Hal": "Mafia Goon", "Mo": "Mafia Goon", "Dot": "Town Doctor"}
BASE |= dict.fromkeys(["Tam", "Uma", "Val", "Wes", "Yul"], "Town Vanilla")
DECK = load_setup("draft").deck
KILL = {"Hal": "kill Tam"}

# By a card's role: the orders, with Ann holding it, and who dies and what she learns.
SHOWS = {
    "Tracker": ({"Ann": "tracker Hal", **KILL}, ["Tam"], ["Tam"]),
    "Watcher": ({"Ann": "watcher Tam", **KILL}, ["Tam"], ["Hal"]),
    "Follower": ({"Ann": "follower Hal", **KILL}, ["Tam"], ["killing"]),
    "Voyeur": ({"Ann": "voyeur Tam", **KILL}, ["Tam"], ["killing"]),
    "Vigilante": ({"Ann": "vigilante Hal"}, ["Hal"], None),
    "Gunsmith": ({"Ann": "gunsmith Hal"}, [], ["yes"]),
    "Doctor": ({"Ann": "doctor Tam", **KILL}, [], None),
    "Jailkeeper": ({"Ann": "jailkeeper Hal", **KILL}, [], None),
    "Traffic Analyst": ({"Ann": "traffic analyst Hal"}, [], ["yes"]),
    "Psychologist": ({"Ann": "psychologist Mo", **KILL}, ["Tam"], ["yes"]),
    "Detective": ({"Ann": "detective Hal", **KILL}, ["Tam"], ["yes"]),
    "Hider": ({"Ann": "hider Tam", "Hal": "kill Ann"}, [], None),
    "Commuter": ({"Ann": "commuter", "Hal": "kill Ann"}, [], None),
    "Motion Detector": ({"Ann": "motion detector Dot", "Dot": "doctor Tam"}, [], ["yes"]),
    "Checker": ({"Ann": "checker Hal"}, [], ["yes"]),
    "Bulletproof": ({"Hal": "kill Ann"}, [], None),
    "Rolecop": ({"Ann": "rolecop Dot"}, [], ["Doctor"]),
    "Roleblocker": ({"Ann": "roleblocker Hal", **KILL}, [], None),
}


def table(cards, faction="Town", **others):
    return Game("draft", BASE | {"Ann": f"{faction} {cards}"} | others)


def first_night(card):
    words = card.split()
    return int(words[1]) if words[0] == "Night" else 1 + ("Even" in card or "Novice" in card)


def base(card):
    return referee("draft").library.role(card).base


SHOWN = [card for card in DECK if base(card) in SHOWS and not card.startswith(("Self", "Delayed"))]


@pytest.mark.parametrize("card", SHOWN)
def test_a_card_works_from_its_first_night_and_not_before(card):
    game, (orders, deaths, results) = table(card), SHOWS[base(card)]
    for _ in range(first_night(card) - 1):
        assert "Ann" in game.night(Ann=orders["Ann"], refusals=True).refused
    night = game.night(**orders)
    assert (night.deaths, night.results.get("Ann")) == (deaths, results)


@pytest.mark.parametrize("card", [c for c in SHOWN if "-shot" in c and "Bulletproof" not in c])
def test_shots_run_out(card):
    game, order = table(card), SHOWS[base(card)][0]["Ann"]
    for _ in range(first_night(card) - 1):
        game.night()
    for _ in range(int(card[0])):
        game.night(Ann=order)
    assert "no uses" in game.night(Ann=order, refusals=True).refused["Ann"]


@pytest.mark.parametrize("card", ["Night 1 Tracker", "Odd-Night Doctor", "Odd-Night Checker"])
def test_a_card_does_not_work_after_its_night(card):
    game = table(card)
    game.night()
    assert "Ann" in game.night(Ann=f"{base(card)} Tam", refusals=True).refused


def test_seeing_nobody_differs_from_no_result():
    game = table("Night 1 Tracker", Bob="Town Night 1 Watcher", Cy="Mafia 1-shot Roleblocker")
    night = game.night(Ann="track Tam", Bob="watch Uma", Cy="block Bob")
    assert night.results == {"Ann": ["nothing"], "Bob": ["failed"]}


def test_a_delayed_gunsmith_hears_a_night_later():
    game = table("Delayed Gunsmith")
    assert game.night(Ann="gunsmith Hal").results == {}
    assert game.night(Ann="gunsmith Tam").results == {"Ann": ["yes"]}
    assert game.night().results == {"Ann": ["no"]}


@pytest.mark.parametrize(
    ("role", "gun"),
    [
        ("Mafia 2-shot Doctor", "no"),
        ("Mafia 2-shot Doctor + Night 4 Vigilante", "yes"),
        ("Town Night 3 Gunsmith", "yes"),
        ("Town 1-shot Rolecop", "no"),
    ],
)
def test_who_has_a_gun(role, gun):
    assert table("Gunsmith", Bob=role).night(Ann="gunsmith Bob").results == {"Ann": [gun]}


def test_a_psychologist_clears_one_who_has_killed():
    assert table("Psychologist").night(Ann="check Hal", **KILL).results == {"Ann": ["no"]}


def test_a_doctor_stops_one_kill_and_bulletproof_one_in_the_game():
    game = table("1-shot Bulletproof", Bob="Town Vigilante")
    assert game.night(Dot="doctor Tam", Bob="vigilante Tam", **KILL).deaths == ["Tam"]
    assert game.night(Hal="kill Ann").deaths == []
    assert game.night(Hal="kill Ann").deaths == ["Ann"]


def test_a_hider_dies_with_the_host():
    assert table("1-shot Hider").night(Ann="hider Tam", **KILL).deaths == ["Ann", "Tam"]


def test_a_commuter_goes_before_a_roleblocker():
    game = table("1-shot Commuter", Bob="Mafia 1-shot Roleblocker")
    assert game.night(Ann="commute", Bob="block Ann", Hal="kill Ann").deaths == []


def test_a_strongman_beats_blocks_only_on_the_night_it_is_switched_on():
    game = table("1-shot Activated Strongman", "Mafia", Bob="Town Roleblocker")
    assert game.night(Ann="kill Tam", Bob="block Ann").deaths == []
    assert game.night(Ann=["strongman", "kill Tam"], Bob="block Ann").deaths == ["Tam"]
    assert game.night(Ann="kill Uma", Dot="doctor Uma").deaths == []


def test_an_activated_ascetic_shrugs_off_all_but_kills():
    game = table("1-shot Activated Ascetic", Bob="Town Checker")
    assert game.night(Bob="check Ann").results == {"Bob": ["yes"]}
    night = game.night(Ann="ascetic", Bob="check Ann", Dot="doctor Ann", Hal="kill Ann")
    assert (night.deaths, night.results) == (["Ann"], {"Bob": ["failed"]})


@pytest.mark.parametrize(
    ("card", "target", "told"),
    [
        ("3-shot Fruit Vendor", "Hal", "Somebody sold you some fruit in the night."),
        ("Loud Fruit Vendor", "Hal", "Ann visited you"),
        ("Simple Fruit Vendor", "Hal", "fruit"),
        ("Simple Fruit Vendor", "Dot", ""),
        ("1-shot Loyal Fruit Vendor", "Tam", "fruit"),
        ("1-shot Loyal Fruit Vendor", "Hal", ""),
        ("Announcing Checker", "Hal", "Checker"),
        ("Announcing Motion Detector", "Hal", "Motion Detector"),
    ],
)
def test_what_a_target_is_told(card, target, told):
    heard = table(card).night(Ann=f"{base(card)} {target}").told(target)
    assert told in heard
    assert bool(told) == bool(heard)
    assert ("Ann" in heard) == card.startswith("Loud")


@pytest.mark.parametrize(
    ("card", "target"), [("Complex Motion Detector", "Tam"), ("1-shot Disloyal Checker", "Tam")]
)
def test_a_picky_card_fails_on_the_wrong_player(card, target):
    assert table(card).night(Ann=f"{base(card)} {target}").results == {"Ann": ["failed"]}


def test_a_self_checker_targets_only_the_holder():
    game = table("Self Checker")
    assert game.night(Ann="checker Ann").results == {"Ann": ["yes"]}
    assert "Ann" in game.night(Ann="checker Tam", refusals=True).refused


def test_vengeful_kills_on_a_lynch_only():
    assert table("Vengeful").night(lynch="Ann", replies={"Ann": "kill Hal"}).day_deaths == [
        "Ann",
        "Hal",
    ]
    assert table("Vengeful").night(day={"Ann": "vengeful Mo"}, lynch="Ann").day_deaths == [
        "Ann",
        "Mo",
    ]
    assert table("Vengeful").night(replies={"Ann": "Hal"}, Hal="kill Ann").deaths == ["Ann"]


@pytest.mark.parametrize(("extra", "results"), [("", ["yes"]), (" + Multitasking", ["Tam", "yes"])])
def test_multitasking_lifts_the_limit_of_one_card(extra, results):
    night = table(f"Tracker + Checker{extra}").night(Ann=["track Hal", "checker Hal"], **KILL)
    assert night.results == {"Ann": results}


@pytest.mark.parametrize("card", ["1-shot Neighborizer", "Even-Night Neighborizer"])
def test_a_neighborizer_has_a_chat_apart_from_the_neighbors(card):
    game = table(card, Bob="Town Neighbor", Cy="Mafia Neighbor")
    game.night()
    game.night(Ann="neighborizer Bob")
    assert sorted(game.chats()) == [["Ann", "Bob"], ["Bob", "Cy"], ["Cy", "Hal", "Mo"]]


def test_a_rolecop_sees_spent_cards_and_no_faction():
    game = table("Rolecop", Bob="Mafia 1-shot Roleblocker + Neighbor")
    game.night(Bob="block Tam")
    assert game.night(Ann="rolecop Bob").results == {"Ann": ["1-shot Roleblocker", "Neighbor"]}
    assert game.night(Ann="rolecop Hal").results == {"Ann": ["Vanilla"]}


def drafting(**packs):
    """The rulebook's own example, in which the first player holds two cards."""
    cast = dict.fromkeys("ABCDEFG", "Town Vanilla") | {"E": "Mafia Goon"}
    game = Game("draft", cast, as_given=False)
    held = {name: ["Vanilla"] * 3 for name in cast} | {"A": ["Night 3 Tracker", "2-shot Doctor"]}
    game.table.data["packs"] = {game.id(name): cards for name, cards in (held | packs).items()}
    return game


def holder_of(game, card):
    return [game.name(seat) for seat, pack in game.table.data["packs"].items() if card in pack]


@pytest.mark.parametrize(("kill", "receiver"), [([], "C"), (["kill B"], "D")])
def test_packs_pass_by_the_mafias_number_and_skip_the_dead(kill, receiver):
    game = drafting()
    night = game.night(A="pick Night 3 Tracker", E=["pass 2", *kill])
    assert holder_of(game, "2-shot Doctor") == [receiver]
    assert holder_of(game, "Night 3 Tracker") == []
    assert "2 places" in night.writeup
    assert "Your pack: 2-shot Doctor" in game.night().told(receiver)


def test_a_dead_players_pack_is_lost_and_the_flip_shows_the_pick():
    game = drafting()
    assert game.night(A="pick night 3 tracker", E="kill A").flips == {"A": "Town Night 3 Tracker"}
    assert holder_of(game, "2-shot Doctor") == []


def test_the_pass_number_is_below_the_living_less_one():
    assert "E" in drafting().night(E="pass 6", refusals=True).refused
    assert "5 places" in drafting().night(E="pass 5").writeup


def test_a_pick_is_usable_that_night_unless_it_is_a_novice():
    assert drafting().night(A=["pick 2-shot Doctor", "doctor B"], E="kill B").deaths == []
    game = drafting(C=["Novice Fruit Vendor", "Vanilla"], B=["Vanilla", "Novice Fruit Vendor"])
    game.night(B="pick Vanilla", C="pick Vanilla")
    assert "C" in game.night(C=["pick Novice Fruit Vendor", "sell A"], refusals=True).refused
    assert "fruit" in game.night(C="sell A").told("A")


def test_a_changed_pick_takes_back_the_first_and_its_order():
    game = drafting()
    night = game.night(A=["pick 2-shot Doctor", "doctor B", "pick Night 3 Tracker"], E="kill B")
    assert (night.deaths, game.role("A")) == (["B"], "Town Night 3 Tracker")


def test_a_missed_pick_is_drawn_and_a_missed_number_is_one():
    game = drafting()
    assert "1 place " in game.night().writeup
    assert game.role("A") in ("Town Night 3 Tracker", "Town 2-shot Doctor")


def test_mason_is_void_for_the_mafia_and_no_chat_opens_on_a_pick_that_can_change():
    game = drafting(**{name: ["Mason", "Vanilla"] for name in "BCE"})
    game.step("begin_night")
    for name in "BCE":
        assert game.send(name, "pick Mason").replies[0].verdict is Verdict.ACCEPTED
    assert game.chats() == [["E"]]
    game.step("end_night")
    assert ["B", "C"] in game.chats()
    assert game.role("E") == "Mafia Goon"


def test_thirteen_packs_of_five_come_from_the_deck_of_104_and_last_five_nights():
    table_ = referee("draft").deal({str(n): f"P{n}" for n in range(13)}, "1").table
    packs = list(table_.data["packs"].values())
    assert sum(DECK.values()) == 104
    assert [len(pack) for pack in packs] == [5] * 13
    assert not Counter(card for pack in packs for card in pack) - Counter(DECK)
    assert sum(role.startswith("Mafia") for role in referee("draft").roles(table_).values()) == 3
    game = Game("draft", BASE, as_given=False)
    for _ in range(5):
        game.night()
    assert not any(game.table.data["packs"].values())


def test_a_hosts_booster_joins_the_deck_and_is_public(tmp_path):
    file = tmp_path / "boosted.toml"
    file.write_text(f'extends = "draft"\nboosters.extra = {["Night 6 Watcher"] * 13}')
    boosted = referee_for(load_setup(file))
    packs = boosted.deal({str(n): f"P{n}" for n in range(20)}, "1").table.data["packs"]
    assert any("Night 6 Watcher" in pack for pack in packs.values())
    assert any("Night 6 Watcher" in str(line) for line in boosted.public_roles())


def test_simulated_games_end():
    assert simulate(referee("draft"), 15, 1).unfinished == 0


def test_giving_multitasking_back_takes_back_the_extra_action():
    game = drafting(B=["Multitasking", "Vanilla"])
    for card in ("2-shot Doctor", "Night 1 Tracker"):
        game.step("give", game.id("B"), card)
    orders = ["pick Multitasking", "doctor C", "track E", "pick Vanilla"]
    night = game.night(B=orders, E="kill C")
    assert (night.deaths, night.results["B"]) == (["C"], ["C"])
    assert "no longer have room for: protect C" in night.told("B")


@pytest.mark.parametrize("pick", ["pick N3 Tracker", "pick the tracker"])
def test_a_card_may_be_picked_by_a_short_name(pick):
    game = drafting()
    game.night(A=pick)
    assert game.role("A") == "Town Night 3 Tracker"


def test_a_short_name_that_fits_two_cards_picks_neither():
    game = drafting(A=["Night 2 Tracker", "Night 3 Tracker"])
    assert "A" in game.night(A="pick tracker", refusals=True).refused


def test_a_mafia_member_cast_as_a_mason_is_none():
    game = table("Rolecop", Bob="Mafia Mason")
    assert game.night(Ann="rolecop Bob").results == {"Ann": ["Vanilla"]}


def test_a_hider_dies_behind_a_hider_who_dies():
    game = table("Hider", Bob="Town Hider")
    assert game.night(Ann="hide Bob", Bob="hide Tam", **KILL).deaths == ["Ann", "Bob", "Tam"]
