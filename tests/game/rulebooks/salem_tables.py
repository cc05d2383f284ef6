"""The table that the tests of the salem rulebook add their roles to."""

from tests.tables import Game

USUAL = {"Gus": "Mafia Godfather", "Mo": "Mafia Mafioso"}
USUAL |= dict.fromkeys(("Tam", "Uma", "Val", "Wes"), "Town Villager")
SEEDS = 300


def salem(seed=1, **cast):
    return Game("salem", USUAL | cast, seed)


def second_night(**cast):
    """A game in which the Mafia may now kill."""
    game = salem(**cast)
    game.night()
    return game


def share(trial):
    return sum(map(trial, range(SEEDS))) / SEEDS
