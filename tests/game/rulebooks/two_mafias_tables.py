"""The table that the tests of the two-mafias rulebook add their roles to."""

from tests.tables import Game

USUAL = {"Gus": "Red Mafia Godfather", "Rex": "Red Mafia Consigliere", "Oz": "Orange Mafia Framer"}
USUAL |= dict.fromkeys(("Tam", "Uma", "Val", "Wes"), "Town Citizen")


def two_mafias(**cast):
    return Game("two-mafias", USUAL | cast)


def second_day(**cast):
    """A game in which the vote now lynches."""
    game = two_mafias(**cast)
    game.night()
    return game


def manners(night):
    return [death.manner for death in night.outcome.deaths]


def wills(night):
    return [death.will for death in (*night.outcome.day_deaths, *night.outcome.deaths)]
