"""Holds each role's card to what the role does, and each modifier to doing something."""

import re
from dataclasses import replace

import pytest

from modbot.game.roles import compose
from modbot.game.roles.casting import may_hold
from parsers.errors import InputError
from tests.tables import Game, referee

BOOKS = ("normal", "glossary", "salem", "draft", "two-mafias", "mafia-vii")
OPENING = r"(?:Each night|At night|Three times in the game)[^,.]*, (?:you may )?"
PROMISES = {
    rf"^{OPENING}learn": lambda night: night.results.get("Ann", ["failed"]) != ["failed"],
    rf"^{OPENING}(?:kill|shoot) a player": lambda night: "Tam" in night.deaths,
    r"(?:They are|who is) not told|Nobody is told": lambda night: not night.told("Tam"),
    r"They are told|who is told|tell a player|send a player your": lambda night: night.told("Tam"),
    r"You die (?:too|as well)|you die too, even": lambda night: "Ann" in night.deaths,
}
USES = {r"^Each night": None, r"^(?:Once|On one night)": 1, r"^(?:Three times|On three nights)": 3}


def roles_of(book):
    library = referee(book).library
    names = [name for name, role in library.setup.roles.items() if role.kind != "status"]
    return [library.role(name) for name in names if not name.startswith("X ")]


def is_plainly_aimed(role):
    return [(a.phase, a.targets, a.choices) for a in role.abilities[:1]] == [
        ("night", ("other",), ())
    ]


def dealt(book, role):
    library = referee(book).library
    faction = next(f for f in library.setup.factions if may_hold(role, library.faction(f)))
    others = dict.fromkeys(("Tam", "Uma", "Val"), library.setup.sample)
    others |= {"Tam": "Town Visitor"} if book == "normal" else {}
    return Game(book, {"Ann": f"{faction} + {role.name}", **others})


def promised():
    for book in BOOKS:
        for role in filter(is_plainly_aimed, roles_of(book)):
            if role.kind == "role" and not role.abilities[0].fails:
                yield pytest.param(book, role, id=f"{book}: {role.name}")


@pytest.mark.parametrize(("book", "role"), list(promised()))
def test_the_order_on_a_card_does_what_the_card_says(book, role):
    game = dealt(book, role)
    game.night()
    orders = [str(order) for order in game.card("Ann").orders]
    verb = (*role.abilities[0].verbs, role.abilities[0].name)[0].lower()
    usage = next(order for order in orders if order.startswith(f"{verb} <player>"))
    night = game.night(Ann=re.sub(r"<.*?>", "hello", usage.replace("<player>", "Tam")))
    kept = {words: holds(night) for words, holds in PROMISES.items() if re.search(words, role.card)}
    assert all(kept.values()), (kept, night.log)
    assert "Tam" not in night.deaths or re.search(r"kill|shoot", role.card)
    assert "Ann" not in night.results or re.search(r"learn|clue|hint|gives|Yes means", role.card)


@pytest.mark.parametrize("book", BOOKS)
def test_a_card_states_when_where_and_how_often(book):
    for role in roles_of(book):
        for ability in role.abilities[:1]:
            said = [uses for words, uses in USES.items() if re.search(words, role.card)]
            assert said in ([], [ability.shots]) or not ability.shots, role.name
            assert not ability.shots or said, role.name
            if re.match(r"Each night|At night", role.card):
                assert ability.phase == "night", role.name
            if re.match(r"Each day|By day|Once, by day", role.card):
                assert ability.phase == "day", role.name
            assert ability.channel != "thread" or "in the thread" in role.card, role.name


def workings(library, name):
    role = library.role(name)
    abilities = tuple(replace(ability, tags=()) for ability in role.abilities)
    parts = [workings(library, part) for part in library.included(name)]
    is_counted = role.traits.keys() & compose.WEARING_TRAITS or any(t.spends for t in role.triggers)
    return abilities, role.triggers, role.active, is_counted and role.charges, parts


def is_limited(library, name):
    roles = [library.role(each) for each in (name, *library.included(name))]
    return any(role.charges or any(a.shots for a in role.abilities) for role in roles)


@pytest.mark.parametrize("book", ["normal", "glossary", "draft"])
def test_a_modifier_changes_each_kind_of_role_or_is_refused(book):
    library = referee(book).library
    kinds = {frozenset(library.kinds(role.name)): role.name for role in roles_of(book)}
    spelt = {"X-Shot": "2-Shot", "Night X": "Night 2", "Day X": "Day 2"}
    spelt["Night X Onward"] = "Night 2+"
    says_the_default = {"Night", "Sane", "Unlimited"}
    idle = []
    for key in library.setup.modifiers.keys() - says_the_default:
        for name in (name for name in kinds.values() if "Master of" not in name):
            try:
                (part,) = library.parts(f"{spelt.get(key, key)} {name}")
            except InputError:
                continue
            is_same = part.name != name and workings(library, part.name) == workings(library, name)
            if is_same and not ("Shot" in key and is_limited(library, name)):
                idle.append(part.name)
    assert not idle
