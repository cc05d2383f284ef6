from dataclasses import replace

import pytest

from modbot.game.roles.schema import Effect, Goal, Modifier, Prefix, Role
from modbot.setup import load_setup, referee_for
from modbot.setup.reference import entries
from parsers.errors import InputError
from tests.game.rulebooks.glossary_script import play, scenarios
from tests.tables import referee

SCENARIOS = scenarios()
FIRST = {scenario.entry: scenario for scenario in reversed(SCENARIOS)}
# Other spellings of X-Shot, and the Drug Dealer's and Addict's mark on their items.
NOT_ENTRIES = {"One-Shot", "Two-Shot", "Laced"}


def without(name):
    """The rulebook, with one entry still there by name but doing nothing."""
    setup = load_setup("glossary")
    if name in setup.roles:
        role = setup.roles[name]
        idle = [replace(ability, effects=(Effect(),)) for ability in role.abilities]
        kept = [tag for tag in role.tags if tag != "vanilla"]
        inert = Role(role.card, abilities=tuple(idle), tags=tuple(kept), params=role.params)
        if name == "Phylactery":  # All that it does is to be there for its Lich.
            lich = setup.roles["Lich"]
            return replace(setup, roles=setup.roles | {"Lich": replace(lich, triggers=())})
        return replace(setup, roles=setup.roles | {name: inert})
    if name in setup.modifiers:
        old = setup.modifiers[name]
        inert = Modifier(pattern=old.pattern, applies=old.applies, params=old.params)
        return replace(setup, modifiers=setup.modifiers | {name: inert})
    if name in setup.prefixes:
        return replace(setup, prefixes=setup.prefixes | {name: Prefix()})
    hopeless = replace(setup.factions[name], goal=Goal("", ("no self",)))
    return replace(setup, factions=setup.factions | {name: hopeless})


@pytest.mark.parametrize("scenario", SCENARIOS, ids=str)
def test_a_scenario(scenario):
    play(scenario, referee("glossary"))


def test_every_entry_has_a_scenario():
    names = {entry.name for entry in entries("glossary") if entry.kind != "item"} - NOT_ENTRIES
    assert names == set(FIRST)
    assert len(names) == 14 + 82 + 128


@pytest.mark.parametrize("name", FIRST)
def test_the_scenario_fails_if_its_entry_does_nothing(name):
    with pytest.raises((AssertionError, InputError)):
        play(FIRST[name], referee_for(without(name)))
