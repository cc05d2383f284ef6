"""The normal rulebook's further roles: what happens, and what each player is told of it."""

import pytest

from tests.game.rulebooks.test_normal import table
from tests.tables import Game

KILL_ANN, KILL_TAM = {"Hal": "kill Ann"}, {"Hal": "kill Tam"}

# Ann's role, the night's orders, who dies, and every message that anyone gets.
NIGHTS = [
    ("Town Seer", {"Ann": "scry Hal"}, [], {"Ann": "Seer on Hal: no."}),
    ("Town FBI Agent", {"Ann": "check Hal"}, [], {"Ann": "FBI Agent on Hal: no."}),
    ("Town Goon Cop", {"Ann": "check Hal"}, [], {"Ann": "Goon Cop on Hal: yes."}),
    ("Town PT Cop", {"Ann": "check Hal"}, [], {"Ann": "PT Cop on Hal: yes."}),
    ("Town Flavor Cop", {"Ann": "check Cal"}, [], {"Ann": "Flavor Cop on Cal: Cop."}),
    ("Town Doctor Finder", {"Ann": "find Dot"}, [], {"Ann": "Doctor Finder on Dot: yes."}),
    ("Town Reporter", {"Ann": "report Hal", **KILL_TAM}, ["Tam"], {"Ann": "Reporter on Hal: yes."}),
    ("Mafia Tailor", {"Ann": "suit Hal", "Cal": "cop Hal"}, [], {"Cal": "Cop on Hal: innocent."}),
    ("Mafia Tailor", {"Ann": "suit Tam", "Cal": "cop Tam"}, [], {"Cal": "Cop on Tam: guilty."}),
    ("Mafia Lawyer", {"Ann": "defend Mo", "Cal": "cop Mo"}, [], {"Cal": "Cop on Mo: innocent."}),
    ("Mafia Investigation Immune", {"Cal": "cop Ann"}, [], {"Cal": "Cop: you got no result."}),
    ("Town Sane Cop", {"Ann": "cop Hal"}, [], {"Ann": "Cop on Hal: guilty."}),
    ("Town Insane Cop", {"Ann": "cop Hal"}, [], {"Ann": "Cop on Hal: innocent."}),
    ("Town Insane Cop", {"Ann": "cop Tam"}, [], {"Ann": "Cop on Tam: guilty."}),
    ("Town Naive Cop", {"Ann": "cop Hal"}, [], {"Ann": "Cop on Hal: innocent."}),
    ("Town Paranoid Cop", {"Ann": "cop Tam"}, [], {"Ann": "Cop on Tam: guilty."}),
    ("Town Paranoid Gun Owner", {"Cal": "cop Ann"}, ["Cal"], {"Cal": "Cop on Ann: innocent."}),
    ("Town Untargetable", {"Cal": "cop Ann", **KILL_ANN}, [], {"Cal": "Cop: you got no result."}),
    ("Town Reflexive Doctor", {"Dot": "protect Ann", "Hal": "kill Dot"}, [], {}),
    ("Town Quack Doctor", {"Ann": "heal Tam"}, ["Tam"], {}),
    ("Town Bomb", KILL_ANN, ["Ann", "Hal"], {}),
    ("Town Suicide Bomber", {"Ann": "bomb Hal"}, ["Ann", "Hal"], {}),
    ("Town Elite Bodyguard", {"Ann": "guard Tam", **KILL_TAM}, ["Ann", "Hal"], {}),
    ("Town Babysitter", {"Ann": "babysit Tam", **KILL_TAM}, [], {}),
    ("Town Babysitter", {"Ann": "babysit Tam", **KILL_ANN}, ["Ann", "Tam"], {}),
    ("Town CPR Doctor", {"Ann": "save Tam", **KILL_TAM}, [], {}),
    ("Town CPR Doctor", {"Ann": "save Tam"}, ["Tam"], {}),
    ("Town Shield", {"Ann": "shield Hal", **KILL_TAM}, ["Ann"], {}),
    (
        "Town Alien",
        {"Ann": "abduct Hal", "Cal": "cop Hal", **KILL_TAM},
        [],
        {"Cal": "Cop: you got no result."},
    ),
    ("Town Deflector", {"Ann": "deflect Tam, Uma", **KILL_TAM}, ["Uma"], {}),
    ("Town Lightning Rod", {"Ann": "attract", **KILL_TAM}, ["Ann"], {}),
    ("Town Nexus", KILL_ANN, ["Ann"], {}),
    ("Town Mailman", {"Ann": "mail Tam hello"}, [], {"Tam": "You have a letter: hello"}),
    ("Town Veteran", {"Ann": "alert", **KILL_ANN}, ["Hal"], {}),
    ("Town Hunter", {"replies": {"Ann": "Mo"}, **KILL_ANN}, ["Ann", "Mo"], {}),
    ("Town Daykiller", {"day": {"Ann": "kill Hal"}, "Mo": "kill Tam"}, ["Tam"], {}),
    ("Town Martyr", {"Ann": "cover Tam", **KILL_TAM}, ["Ann"], {}),
    (
        "Town Armorer",
        {"Ann": "armor Tam"},
        [],
        {"Tam": "You have been given a vest.\nIt stops one kill."},
    ),
    ("Town Deathproof", {"lynch": "Ann", **KILL_ANN}, [], {}),
    (
        "Town Role Watcher",
        {"Ann": "watch Tam", **KILL_TAM},
        ["Tam"],
        {"Ann": "Role Watcher on Tam: Goon."},
    ),
    ("Town Unaware Miller", {"Cal": "cop Ann"}, [], {"Cal": "Cop on Ann: guilty."}),
    ("Town Lover(Tam)", KILL_TAM, ["Ann", "Tam"], {}),
    ("Town Night Vigilante", {"Ann": "shoot Mo"}, ["Mo"], {}),
    ("Town Lazy Vigilante", {"Ann": "shoot Mo"}, ["Mo"], {}),
    ("Town Lazy Vigilante", {"Ann": "shoot Mo", "lynch": "Hal"}, [], {}),
    ("Town Unlimited Vigilante", {"Ann": "shoot Mo"}, ["Mo"], {}),
]


@pytest.mark.parametrize(("role", "orders", "deaths", "told"), NIGHTS, ids=[n[0] for n in NIGHTS])
def test_a_night_and_all_that_is_told_of_it(role, orders, deaths, told):
    night = table(role).night(**orders)
    assert (night.deaths, {name: night.told(name) for name in night.messages}) == (deaths, told)


def outcomes(role, read, **orders):
    players = {"Ann": role, "Hal": "Mafia Goon", "Tam": "VT", "Uma": "VT"}
    return {str(read(Game("normal", players, seed).night(**orders))) for seed in range(12)}


def test_roles_of_chance_go_both_ways():
    assert len(outcomes("Town Random Cop", lambda night: night.results, Ann="cop Hal")) == 2
    assert len(outcomes("Town Faith Healer", lambda n: n.deaths, Ann="heal Tam", **KILL_TAM)) == 2


def test_a_nexus_sends_a_check_elsewhere():
    game = Game("normal", {"Ann": "Mafia Nexus", "Cal": "Town Cop", "Tam": "VT"})
    assert game.night(Cal="cop Ann").told("Cal") == "Cop on Ann: innocent."


def test_a_parity_cop_compares_with_the_last_reading():
    game = table("Town Parity Cop")
    found = [game.night(Ann=f"check {name}").results["Ann"] for name in ("Hal", "Mo", "Tam")]
    assert found == [["marked"], ["same"], ["different"]]


def test_a_coroner_names_the_killer():
    game = table("Town Coroner")
    game.night(**KILL_TAM)
    assert game.night(Ann="examine Tam").told("Ann") == "Coroner on Tam: Hal."


def test_the_informed_know_one_true_thing():
    game = table("Mafia Informed Goon")
    (fact,) = (str(line) for line in game.card("Ann").knowledge if "is Town" in str(line))
    assert game.role(fact.split()[3]).startswith("Town")


def test_flips_that_lie_or_say_nothing():
    assert table("Mafia Janitor").night(Ann="clean Tam", **KILL_TAM).flips == {"Tam": None}
    assert table("Town Death Miller").night(**KILL_ANN).flips == {"Ann": "Mafia Goon"}


def test_a_named_townie_is_not_vanilla():
    game = table("Named Townie", Bob="Town Neapolitan")
    assert game.night(Bob="check Ann").results == {"Bob": ["no"]}


@pytest.mark.parametrize(("target", "dies"), [("Hal", "Hal"), ("Tam", "Ann")])
def test_a_desperado_or_the_target_dies(target, dies):
    assert table("Town Desperado").night(day={"Ann": f"shoot {target}"}).day_deaths == [dies]


def test_lynches_that_go_wrong():
    assert table("Town Supersaint").night(lynch="Ann").day_deaths == ["Ann", "Wes"]
    assert table("Town Unlynchable").night(lynch="Ann").writeup == "The lynch of Ann fails."
    pardoned = table("Town Governor").night(lynch="Tam", day={"Ann": "pardon Tam"})
    assert pardoned.writeup == "Tam is pardoned."


@pytest.mark.parametrize(("cure", "deaths"), [({}, ["Tam"]), ({"Bob": "cure Tam"}, [])])
def test_poison_kills_a_night_later_unless_it_is_cured(cure, deaths):
    game = table("Mafia Poisoner", Bob="Town Poison Doctor")
    night = game.night(Ann="poison Tam")
    assert (night.deaths, night.messages) == ([], {})
    assert game.night(Dot="save Tam", **cure).deaths == deaths


def test_an_arsonist_burns_those_whom_no_firefighter_hosed():
    game = table("Arsonist", Bob="Town Firefighter")
    game.night(Ann="douse Tam")
    game.night(Ann="douse Uma", Hal="kill Val")
    assert game.night(Ann="ignite", Bob="hose Uma", Dot="save Tam").deaths == ["Tam"]


def test_a_seraph_knight_protects_for_life():
    game = table("Town Seraph Knight")
    game.night(Ann="protect Tam")
    assert game.night(**KILL_TAM).deaths == []
    assert game.night(lynch="Ann", **KILL_TAM).deaths == ["Tam"]


def test_a_motivated_player_acts_twice():
    night = table("Town Motivator").night(Ann="motivate Cal", Cal="cop Tam", replies={"Cal": "Hal"})
    assert sorted(night.results["Cal"]) == ["guilty", "innocent"]


def test_a_vanillaizer_takes_a_role_and_its_holder_is_told():
    game = table("Mafia Vanillaizer")
    assert "Town Vanilla" in game.night(Ann="vanillaize Cal").told("Cal")


def test_an_inventors_items_work_once():
    game = table("Town Inventor")
    for item, name in [("vest", "Tam"), ("gun", "Uma"), ("medkit", "Val"), ("lens", "Wes")]:
        assert item in game.night(Ann=f"give {name}, {item}").told(name)
    night = game.night(Uma="shoot Cal", Val="heal Cal", Wes="check Mo", **KILL_TAM)
    assert (night.deaths, night.results) == ([], {"Wes": ["guilty"]})
    assert not any(game.items(name) for name in game.alive)


@pytest.mark.parametrize(
    ("role", "power", "value"),
    [
        ("Hated", "extra_needed", -1),
        ("Loved", "extra_needed", 1),
        ("Voteless", "weight", 0),
        ("Triplevoter", "weight", 3),
        ("Priest", "never_hammers", True),
        ("Actor", "only_hammers", True),
    ],
)
def test_a_role_that_bends_the_vote(role, power, value):
    assert getattr(table(f"Town {role}").power("Ann"), power) == value


@pytest.mark.parametrize(("role", "own"), [("Vote Blocker", 1), ("Vote Thief", 2)])
def test_a_vote_is_taken_for_one_day(role, own):
    game = table(f"Mafia {role}")
    game.night(Ann=f"{role} Tam")
    assert (game.power("Tam").weight, game.power("Ann").weight) == (0, own)
    game.night()
    assert (game.power("Tam").weight, game.power("Ann").weight) == (1, 1)


def test_the_day_after_a_beloved_princess_dies_is_skipped():
    game = table("Town Beloved Princess")
    game.night(**KILL_ANN)
    assert game.table.skip_day


@pytest.mark.parametrize("role", ["Town Cop Enabler", "Town Enabler(Cal)"])
def test_an_enablers_death_stops_a_role_without_a_word(role):
    game = table(role)
    assert game.night(Cal="cop Hal", **KILL_ANN).messages == {"Cal": ["Cop on Hal: guilty."]}
    night = game.night(Cal="cop Hal", Dot="save Tam", **KILL_TAM)
    assert (night.results, night.deaths) == ({"Cal": ["failed"]}, [])
    assert game.night(lynch="Cal").flips == {"Cal": "Town Cop"}


def test_an_enabler_of_a_passive():
    game = table("Town Bulletproof Enabler", Bob="Town Bulletproof")
    assert game.night(lynch="Ann", Hal="kill Bob").deaths == ["Bob"]


def test_backups_of_passives_and_of_the_other_sides_roles():
    game = table(
        "Town Backup Innocent Child", Bob="Town IC", Cy="Town Backup Rolecop", Mo="Mafia Rolecop"
    )
    assert "Ann" not in game.night(Hal="kill Bob").writeup
    night = game.night(lynch="Mo", Cy="check Cal")
    assert "Ann is confirmed to be Town." in night.writeup
    assert night.results == {"Cy": ["Cop"]}


def test_a_compulsive_role_acts_without_an_order():
    assert len(table("Town Compulsive Vigilante").night(Ann="pass").deaths) == 1
    assert table("Town Compulsive Vigilante").night(Ann="shoot Mo").deaths == ["Mo"]


def test_a_jack_has_the_abilities_that_the_cast_lists():
    game = table("Town JOAT (track, vig)")
    assert list(map(str, game.card("Ann").orders)) == ["track <player>", "shoot <player>"]
    assert game.night(Ann="shoot Mo").deaths == ["Mo"]
    assert game.night(Ann="shoot Hal", refusals=True).deaths == []


def test_roles_that_win_players_over():
    night = table("Town Friendly Neighborizer").night(Ann="invite Tam")
    assert "Ann is Town." in night.told("Tam")
    game = table("Town Masonizer", Bob="Town Psychiatrist", Cy="Serial Killer")
    night = game.night(Ann="recruit Tam", Bob="treat Cy")
    assert ["Ann", "Tam"] in game.chats()
    assert "Town Vanilla" in night.told("Cy")
    assert game.night(Ann="recruit Hal").messages == {}


def test_a_recruitable_traitor_joins_when_shot():
    game = table("Mafia Recruitable Traitor")
    night = game.night(**KILL_ANN)
    assert (night.deaths, night.told("Mo")) == ([], "Ann was your Traitor, and has joined you.")
    assert game.chats() == [["Ann", "Hal", "Mo"]]


def test_a_cult_recruits_only_the_town_that_can_be():
    game = table("Cult Recruiter", Bob="Town Unrecruitable")
    assert game.night(Ann="recruit Bob").messages == game.night(Ann="recruit Hal").messages == {}
    night = game.night(Ann="recruit Tam", Hal="kill Uma")
    assert night.told("Ann") == "Tam has joined your Cult."
    assert "Cult" in night.told("Tam")


def test_a_lyncher_wins_by_the_lynch_of_the_mark():
    game = table("Lyncher(Tam)")
    game.night(lynch="Tam")
    assert game.winners == ["Ann"]


@pytest.mark.parametrize(("role", "third"), [("Indecisive", {}), ("Roaming", {"Ann"})])
def test_modifiers_against_repeated_targets(role, third):
    game = table(f"Town {role} Doctor")
    game.night(Ann="save Tam")
    assert "Ann" in game.night(Ann="save Tam", Hal="kill Uma", refusals=True).refused
    assert set(game.night(Ann="save Tam", refusals=True).refused) == set(third)


def test_a_strong_willed_cop_ignores_a_block():
    game = table("Town Strong-Willed Cop", Mo="Mafia Roleblocker")
    assert game.night(Ann="cop Hal", Mo="block Ann").results == {"Ann": ["guilty"]}


@pytest.mark.parametrize(("role", "day"), [("Odd-Day", 1), ("Even-Day", 2), ("Day 2", 2)])
def test_a_day_ability_on_its_own_days(role, day):
    game = table(f"Town {role} Cop")
    nights = [game.night(day={"Ann": "cop Hal"}, refusals=True) for _ in (1, 2)]
    assert [bool(night.results) for night in nights] == [day == 1, day == 2]


def test_a_limited_passive_wears_out_when_it_matters():
    game = table("Mafia 1-Shot Strongman", Bob="Town 1-Shot Doublevoter", Cy="Town 1-Shot Hated")
    game.night(**KILL_TAM)
    assert game.power("Bob").weight == 2
    assert game.night(lynch="Val", Ann="kill Uma", Dot="save Uma").deaths == ["Uma"]
    assert (game.power("Bob").weight, game.power("Cy").extra_needed) == (1, -1)
    assert game.night(Ann="kill Wes", Dot="save Wes").deaths == []


def test_fire_and_ice_cannot_kill_each_other_and_cancel_out():
    game = Game(
        "fire-and-ice",
        {"Fay": "Fire Mafia Goon", "Ida": "Ice Mafia Goon"} | dict.fromkeys("ABCD", "VT"),
    )
    assert game.night(Fay="kill Ida", Ida="kill A").deaths == ["A"]
    assert game.night(Fay="kill B", Ida="kill B").deaths == []


def test_in_jungle_republic_only_the_werewolves_kill_and_are_seen():
    players = {"Hal": "Mafia Goon", "Wil": "Werewolf Goon", "Sam": "Town Seer", "Tam": "VT"}
    night = Game("jungle-republic", players).night(Hal="kill Tam", Sam="scry Wil", refusals=True)
    assert (list(night.refused), night.results) == (["Hal"], {"Sam": ["yes"]})


def test_a_reviver_brings_the_dead_back():
    game = table("Town Reviver")
    assert "brought back to life" in game.night(lynch="Cal", Ann="revive Cal").told("Cal")
    assert "Cal" in game.alive


def test_a_role_that_starts_on_a_later_night():
    game = table("Town Night 2+ Cop")
    assert game.night(Ann="cop Hal", refusals=True).refused == {"Ann": "That works from Night 2."}
    assert (
        game.night(Ann="cop Hal").results == game.night(Ann="cop Mo").results == {"Ann": ["guilty"]}
    )


def test_roles_that_have_the_thread_told():
    assert "Hal is Mafia Goon." in table("Town Oracle").night(Ann="divine Hal", **KILL_ANN).writeup
    night = table("Town Activated Innocent Child").night(day={"Ann": "reveal"})
    assert "Ann is confirmed to be Town." in night.writeup


def test_the_roleblock_immune_act_and_a_daykill_lands_by_day():
    cast = {"Ann": "Town Roleblock Immune Daykiller Cop", "Hal": "Mafia Roleblocker", "Mo": "Goon"}
    night = Game("normal", cast).night(day={"Ann": "kill Mo"}, Ann="cop Hal", Hal="block Ann")
    assert (night.day_deaths, night.results) == (["Mo"], {"Ann": ["guilty"]})


@pytest.mark.parametrize(("lynch", "winners"), [("Tam", ["Gus"]), ("Gus", ["Ann", "Gus"])])
def test_a_usurper_wins_only_without_the_godfather(lynch, winners):
    game = Game("normal", {"Ann": "Usurper", "Gus": "Godfather", "Tam": "VT"})
    game.night(lynch=lynch)
    assert game.winners == winners
