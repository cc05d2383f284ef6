"""Unique roles, and the limits on a card that hold under a Witch."""

import pytest

from tests.game.rulebooks.salem_tables import salem, second_night


def test_a_mafioso_who_has_a_successor_returns_as_a_henchman():
    game = salem(Ann="Town Retributionist", Bob="Mafia Consort")
    night = game.night(lynch="Mo", Ann="revive Mo")
    assert (game.role("Mo"), game.role("Bob")) == ("Mafia Henchman", "Mafia Mafioso")
    assert "You are now: Mafia Henchman." in night.told("Mo")
    game.night(lynch="Bob")
    assert game.role("Mo") == "Mafia Mafioso"


def test_nobody_remembers_being_the_godfather():
    game = salem(Ann="Neutral Amnesiac")
    game.night(lynch="Gus")
    night = game.night(day={"Ann": "remember Gus"})
    assert game.role("Ann") == "Mafia Henchman"
    assert "has joined the Mafia" in night.told("Mo")
    assert "remembered their role: Henchman" in night.writeup


def test_a_unique_role_that_is_taken_is_neither_remembered_nor_revived():
    roles = {"Bob": "Neutral Amnesiac", "Cy": "Town Seer", "Di": "Town Retributionist"}
    game = salem(Ann="Neutral Amnesiac", **roles)
    game.night(lynch="Cy")
    night = game.night(day={"Ann": "remember Cy", "Bob": "remember Cy"}, Di="revive Cy")
    assert (game.role("Ann"), game.role("Bob")) == ("Town Seer", "Neutral Amnesiac")
    assert "Cy" not in game.alive
    assert night.told("Bob") == "You cannot take the role of Cy: a living player has it."
    assert night.told("Di") == "Cy could not be brought back: a living player has their role."


@pytest.mark.parametrize(
    "first", [{"Bob": "heal Tam"}, {"Bob": "heal Val", "Ann": "control Bob, Tam"}]
)
def test_a_witch_cannot_make_a_doctor_heal_one_player_twice_running(first):
    game = salem(Ann="Neutral Witch", Bob="Town Doctor")
    game.night(**first)
    assert game.night(Ann="control Bob, Tam", Bob="heal Uma", Mo="kill Tam").deaths == ["Tam"]


def test_a_witch_cannot_make_a_trapper_trap_their_own_home():
    game = salem(Ann="Neutral Witch", Bob="Town Trapper")
    game.night(Ann="control Bob, Bob", Bob="trap Tam")
    assert game.night(Mo="kill Bob").deaths == ["Bob"]


def test_a_survivor_whom_a_witch_turns_on_another_keeps_the_vest_off():
    game = second_night(Ann="Neutral Witch", Bob="Neutral Survivor")
    assert game.night(Ann="control Bob, Tam", Mo="kill Bob").deaths == ["Bob"]


def test_a_witch_cannot_make_an_idle_doctor_heal_themselves_a_second_time():
    game = salem(Ann="Neutral Witch", Bob="Town Doctor")
    game.night(Bob="heal Bob")
    game.night()
    assert game.night(Ann="control Bob, Bob", Mo="kill Bob").deaths == ["Bob"]
