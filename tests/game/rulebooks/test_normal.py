from pathlib import Path

import pytest

from modbot.setup import reference
from tests.tables import Game

BASE = {"Hal": "Mafia Goon", "Mo": "Mafia Goon", "Cal": "Town Cop", "Dot": "Town Doctor"}
BASE |= dict.fromkeys(["Tam", "Uma", "Val", "Wes"], "Town Vanilla")


def table(role, **others):
    return Game("normal", BASE | {"Ann": role} | others)


# Ann's role, the night's orders, who dies, and each investigator's results.
NIGHTS = [
    ("Town Vanilla", {"Hal": "kill Ann"}, ["Ann"], {}),
    ("Mafia Goon", {"Ann": "kill Tam", "Cal": "cop Ann"}, ["Tam"], {"Cal": ["guilty"]}),
    ("Serial Killer", {"Ann": "kill Hal", "Hal": "kill Tam"}, ["Hal", "Tam"], {}),
    ("Werewolf Goon", {"Ann": "kill Uma", "Hal": "kill Tam"}, ["Tam", "Uma"], {}),
    ("Town Cop", {"Ann": "cop Tam", "Hal": "kill Ann"}, ["Ann"], {"Ann": ["innocent"]}),
    ("Town Doctor", {"Ann": "protect Tam", "Hal": "kill Tam"}, [], {}),
    ("Town Vigilante", {"Ann": "shoot Tam", "Hal": "kill Tam", "Dot": "save Tam"}, ["Tam"], {}),
    ("Mafia Roleblocker", {"Ann": "block Dot", "Dot": "save Tam", "Hal": "kill Tam"}, ["Tam"], {}),
    (
        "Town Jailkeeper",
        {"Ann": "jail Cal", "Cal": "cop Hal", "Hal": "kill Cal"},
        [],
        {"Cal": ["failed"]},
    ),
    ("Town Tracker", {"Ann": "track Hal", "Hal": "kill Tam"}, ["Tam"], {"Ann": ["Tam"]}),
    (
        "Town Watcher",
        {"Ann": "watch Tam", "Dot": "save Tam", "Hal": "kill Tam"},
        [],
        {"Ann": ["Hal", "Dot"]},
    ),
    ("Town Follower", {"Ann": "follow Hal", "Hal": "kill Tam"}, ["Tam"], {"Ann": ["killing"]}),
    ("Town Voyeur", {"Ann": "voyeur Tam", "Dot": "save Tam"}, [], {"Ann": ["protective"]}),
    ("Town Motion Detector", {"Ann": "detect Tam", "Dot": "save Tam"}, [], {"Ann": ["yes"]}),
    ("Town Gunsmith", {"Ann": "check Cal"}, [], {"Ann": ["yes"]}),
    ("Town Rolecop", {"Ann": "check Hal"}, [], {"Ann": ["Vanilla"]}),
    ("Town Neapolitan", {"Ann": "check Hal"}, [], {"Ann": ["no"]}),
    ("Town Vanilla Cop", {"Ann": "check Hal"}, [], {"Ann": ["yes"]}),
    ("Town Traffic Analyst", {"Ann": "analyse Hal"}, [], {"Ann": ["yes"]}),
    ("Town Psychologist", {"Ann": "check Hal"}, [], {"Ann": ["yes"]}),
    ("Town Detective", {"Ann": "check Hal"}, [], {"Ann": ["no"]}),
    ("Town Checker", {"Ann": "check Hal"}, [], {"Ann": ["yes"]}),
    ("Mafia Godfather", {"Cal": "cop Ann"}, [], {"Cal": ["innocent"]}),
    ("Town Miller", {"Cal": "cop Ann"}, [], {"Cal": ["guilty"]}),
    ("Mafia Framer", {"Ann": "frame Tam", "Cal": "cop Tam"}, [], {"Cal": ["guilty"]}),
    ("Town Bodyguard", {"Ann": "guard Tam", "Hal": "kill Tam"}, ["Ann"], {}),
    ("Town Bus Driver", {"Ann": "swap Tam, Uma", "Hal": "kill Tam"}, ["Uma"], {}),
    ("Town Redirector", {"Ann": "redirect Hal, Hal", "Hal": "kill Tam"}, ["Hal"], {}),
    (
        "Town Rolestopper",
        {"Ann": "stop Tam", "Hal": "kill Tam", "Cal": "cop Tam"},
        [],
        {"Cal": ["failed"]},
    ),
    ("Town Commuter", {"Ann": "commute", "Hal": "kill Ann"}, [], {}),
    ("Town Hider", {"Ann": "hide Tam", "Hal": "kill Tam"}, ["Ann", "Tam"], {}),
    ("Town Bulletproof", {"Hal": "kill Ann"}, [], {}),
    ("Town Macho", {"Hal": "kill Ann", "Dot": "save Ann"}, ["Ann"], {}),
    ("Town Ascetic", {"Hal": "kill Ann", "Cal": "cop Ann"}, ["Ann"], {"Cal": ["failed"]}),
    ("Mafia Strongman", {"Ann": "kill Tam", "Dot": "save Tam"}, ["Tam"], {}),
    ("Town Jack of All Trades", {"Ann": "block Hal", "Hal": "kill Tam"}, [], {}),
    (
        "Town Multitasking Cop Vigilante",
        {"Ann": ["cop Hal", "shoot Mo"]},
        ["Mo"],
        {"Ann": ["guilty"]},
    ),
    (
        "Town Day Vigilante",
        {"day": {"Ann": "shoot Dot"}, "Cal": "cop Dot", "refusals": True},
        [],
        {},
    ),
    ("Town Weak Doctor", {"Ann": "protect Hal"}, ["Ann"], {}),
]


@pytest.mark.parametrize(
    ("role", "orders", "deaths", "results"), NIGHTS, ids=[n[0] for n in NIGHTS]
)
def test_a_role_at_night(role, orders, deaths, results):
    night = table(role).night(**orders)
    assert (night.deaths, night.results) == (deaths, results)


def test_a_blocker_who_is_bussed_onto_another_blocker_goes_first():
    game = table("Town Bus Driver", Bob="Town Roleblocker", Cy="Mafia Roleblocker")
    night = game.night(Ann="swap Tam, Cy", Bob="block Tam", Cy="block Cal", Cal="cop Hal")
    assert night.results == {"Cal": ["guilty"]}


def test_the_log_says_who_redirected_and_what_stopped():
    log = table("Town Bus Driver").night(Ann="swap Tam, Uma", Hal="kill Tam", Dot="save Tam").log
    assert "Hal uses Kill on Tam, redirected by Ann to Uma." in log
    assert "Hal's Kill on Uma is stopped by Protected on Uma, from Dot." in log


def test_a_redirected_cop_is_not_told_whom_they_reached():
    assert "Hal" not in table("Town Bus Driver").night(Ann="swap Tam, Hal", Cal="cop Tam").told(
        "Cal"
    )


def test_a_ninja_and_a_visitor_are_watched_differently():
    game = table("Mafia Ninja", Bob="Town Watcher", Cy="Town Visitor")
    assert game.night(Ann="kill Tam", Bob="watch Tam", Cy="visit Tam").results == {"Bob": ["Cy"]}


@pytest.mark.parametrize("role", ["Town Deputy", "Town Backup Cop"])
def test_a_backup_works_once_the_cop_is_dead(role):
    game = table(role)
    assert game.night(Ann="cop Hal", Hal="kill Cal").results == {"Ann": ["failed"]}
    assert game.night(Ann="cop Hal").results == {"Ann": ["guilty"]}


def test_a_nurse_works_once_the_doctor_is_dead():
    game = table("Town Nurse")
    assert game.night(Ann="protect Dot", Hal="kill Dot").deaths == ["Dot"]
    assert game.night(Ann="protect Tam", Hal="kill Tam").deaths == []


def test_a_universal_backup_takes_the_first_role_to_die():
    game = table("Town Universal Backup")
    game.night(lynch="Tam", Hal="kill Cal")
    game.night(Hal="kill Dot")
    assert game.role("Ann") == "Town Cop"


def test_non_consecutive_rests_a_night():
    game = table("Town Non-Consecutive Cop")
    game.night(Ann="cop Hal")
    assert "Ann" in game.night(Ann="cop Mo", refusals=True).refused
    assert game.night(Ann="cop Mo").results == {"Ann": ["guilty"]}


def test_a_traitor_knows_the_mafia_is_unknown_to_it_and_cannot_win_alone():
    game = table("Mafia Traitor")
    assert "Hal and Mo" in " ".join(game.card("Ann").knowledge)
    assert "Ann" not in " ".join(game.card("Hal").knowledge)
    assert game.chats() == [["Hal", "Mo"]]
    assert game.night(lynch="Hal", Ann="kill Tam", refusals=True).deaths == []
    game.night(lynch="Mo")
    assert game.table.winning == ("Town",)


@pytest.mark.parametrize(("role", "speakers"), [("Mafia Goon", 0), ("Mafia Encryptor", 3)])
def test_an_encryptor_opens_the_chat_by_day(role, speakers):
    game = table(role)
    game.step("begin_day")
    assert len(game.referee.chats(game.table)[0].speakers) == speakers


@pytest.mark.parametrize("role", ["Town Mason", "Town Neighbor"])
def test_masons_and_neighbors_share_a_chat(role):
    assert ["Ann", "Bob"] in table(role, Bob=role).chats()


def test_an_innocent_child_is_confirmed_once():
    game = table("Town Innocent Child")
    assert "Ann is confirmed to be Town" in game.night().writeup
    assert "Ann" not in game.night().writeup


def test_a_friendly_neighbor_is_vouched_for():
    assert table("Town Friendly Neighbor").night(Ann="visit Tam").told("Tam") == "Ann is Town."


def test_a_doublevoter_has_two_public_votes():
    assert table("Town Doublevoter").power("Ann").weight == 2


def test_a_jester_wins_by_the_lynch_and_a_survivor_with_the_winners():
    game = table("Jester", Bob="Survivor")
    game.night(lynch="Ann")
    assert (game.winners, game.table.over) == (["Ann"], False)
    game.night(lynch="Hal")
    game.night(lynch="Mo")
    assert game.winners == ["Ann", "Bob", "Cal", "Dot", "Tam", "Uma", "Val", "Wes"]


def test_the_mafia_win_at_parity_with_their_dead():
    game = Game("normal", {name: BASE[name] for name in ("Hal", "Mo", "Tam", "Uma", "Val")})
    game.night(lynch="Mo", Hal="kill Tam")
    assert not game.table.over
    game.night(lynch="Uma")
    assert game.winners == ["Hal", "Mo"]


def test_three_cycles_without_a_death_are_a_draw():
    game = table("Town Vanilla")
    game.night()
    game.night()
    assert not game.table.over
    game.night()
    assert (game.table.over, game.winners) == (True, [])


def test_every_listed_role_is_tested_here_or_with_the_draft():
    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_[nd]*.py"))
    names = [entry.name for entry in reference.entries("normal") if "X" not in entry.name]
    assert [name for name in names if name not in tests] == []
