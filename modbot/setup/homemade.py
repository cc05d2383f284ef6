"""A role put together from choices: when, on whom, what happens, and its limits."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

from pydantic import TypeAdapter

from modbot.setup.shorthand import Raw
from parsers.errors import InputError

T = TypeVar("T")

MOST_USES = 99
_NAME = re.compile(r"[^\W\d_][\w' ]{0,39}")


@dataclass(frozen=True)
class Timing:
    label: str
    card: str = ""
    sets: Raw = field(default_factory=dict)
    event: str = ""
    """For a role that acts by itself: what sets it off, and in `whom`, on whom it then acts."""
    whom: str = ""


@dataclass(frozen=True)
class Aim:
    label: str
    words: str
    targets: tuple[str, ...]
    card: str = ""


@dataclass(frozen=True)
class Happens:
    group: str
    label: str
    does: str
    effects: tuple[Raw, ...]
    verb: str = ""
    when: tuple[str, ...] = ("night",)
    whom: tuple[str, ...] = ("two",)
    pair: bool = False
    """It is done between two players, and not to each."""
    needs: dict[str, Raw] = field(default_factory=dict)
    """The statuses and items that it hands out."""


@dataclass(frozen=True)
class Rider:
    """A limit or a trait."""

    label: str
    card: str
    sets: Raw = field(default_factory=dict)
    requires: Raw | None = None
    fails: str = ""
    clashes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Choices:
    when: dict[str, Timing]
    whom: dict[str, Aim]
    deeds: dict[str, Happens]
    limits: dict[str, Rider]
    traits: dict[str, Rider]
    words: dict[str, str]


@cache
def choices() -> Choices:
    text = (files("modbot.setup") / "homemade.toml").read_text("utf-8")
    return TypeAdapter(Choices).validate_python(tomllib.loads(text))


@dataclass(frozen=True)
class Recipe:
    """Each choice is a key of `homemade.toml`."""

    name: str = ""
    when: str = "night"
    whom: str = "other"
    deeds: tuple[str, ...] = ()
    uses: int = 0
    """Zero for no limit."""
    limits: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    verb: str = ""


def checked_name(name: str, of: str) -> str:
    """Brackets, `+`, `-` and the like mean something in a cast."""
    name = " ".join(name.replace("’", "'").split())
    if not _NAME.fullmatch(name):
        raise InputError(
            f"Give {of} of up to 40 letters, digits and spaces, starting with a letter."
        )
    return name


def _chosen(table: Mapping[str, T], key: str) -> T:
    if key not in table:
        raise InputError(f'"{key}" is not one of the choices.')
    return table[key]


def _riders(table: Mapping[str, Rider], keys: Sequence[str]) -> list[Rider]:
    riders = [_chosen(table, key) for key in keys]
    for rider in riders:
        for key in set(rider.clashes) & set(keys):
            raise InputError(f'"{rider.label}" and "{table[key].label}" cannot both hold.')
    return riders


def _deeds(recipe: Recipe) -> list[Happens]:
    deeds = [_chosen(choices().deeds, key) for key in dict.fromkeys(recipe.deeds)]
    if not deeds:
        raise InputError("Choose what happens.")
    for deed in deeds:
        if recipe.when not in deed.when:
            times = "; ".join(choices().when[key].label.lower() for key in deed.when)
            raise InputError(f'"{deed.label}" can happen only at these times: {times}.')
    return deeds


def aims_for(recipe: Recipe) -> list[str]:
    """On whom all of a recipe's deeds can be done."""
    deeds = [_chosen(choices().deeds, key) for key in recipe.deeds]
    return [key for key in choices().whom if all(key in deed.whom for deed in deeds)]


def _doing(deeds: Sequence[Happens], whom: str, again: str) -> str:
    names = [whom] + [again] * len(deeds)
    return (
        choices()
        .words["and"]
        .join(deed.does.replace("<whom>", name) for deed, name in zip(deeds, names, strict=False))
    )


def _ordered(recipe: Recipe, timing: Timing) -> tuple[Raw, list[str]]:
    deeds, words = _deeds(recipe), choices().words
    allowed = aims_for(recipe)
    if not allowed:
        raise InputError(" and ".join(f'"{deed.label}"' for deed in deeds) + " do not go together.")
    key = recipe.whom if recipe.whom in allowed else allowed[0]
    aim, limits = choices().whom[key], _riders(choices().limits, recipe.limits)
    two = len(aim.targets) > 1
    verb = checked_name(recipe.verb, "a word for the order").lower() if recipe.verb else ""
    role: Raw = {
        "verbs": [verb or deeds[0].verb],
        **timing.sets,
        "targets": list(aim.targets),
        "distinct": two,
        "shots": recipe.uses,
        "effects": [
            effect | ({"on": "targets"} if two and not deed.pair else {})
            for deed in deeds
            for effect in deed.effects
        ],
        "requires": [limit.requires for limit in limits if limit.requires],
        "fails": [limit.fails for limit in limits if limit.fails],
    }
    again = words["both"] if two else aim.words if key == "self" else words["again"]
    does = timing.card.replace("<does>", _doing(deeds, aim.words, again))
    return role, [does, aim.card, *(limit.card for limit in limits)]


def _triggered(recipe: Recipe, timing: Timing) -> tuple[Raw, list[str]]:
    deeds = _deeds(recipe)
    effects = [{"on": "other"} | effect for deed in deeds for effect in deed.effects]
    does = timing.card.replace("<does>", _doing(deeds, timing.whom, choices().words["again"]))
    return {"charges": recipe.uses, "triggers": [{"event": timing.event, "effects": effects}]}, [
        does
    ]


def roles_for(recipe: Recipe) -> dict[str, Raw]:
    """The role as a setup file has it, and after it any status or item that it hands out."""
    name, timing = (
        checked_name(recipe.name, "the role a name"),
        _chosen(choices().when, recipe.when),
    )
    traits, words = _riders(choices().traits, recipe.traits), choices().words
    if not 0 <= recipe.uses <= MOST_USES:
        raise InputError(f"A role may have from 1 to {MOST_USES} uses.")
    role: Raw = {}
    card: list[str] = []
    needs: dict[str, Raw] = {}
    if timing.card:
        role, card = (_triggered if timing.event else _ordered)(recipe, timing)
        needs = {key: entry for deed in _deeds(recipe) for key, entry in deed.needs.items()}
        if recipe.uses:
            card.append(words["uses" if recipe.uses > 1 else "once"])
    elif not traits:
        raise InputError("Choose at least one trait.")
    if "immune" in (sets := _joined(traits)) and role.get("charges"):
        raise InputError("A role that acts by itself cannot both have uses and survive kills.")
    text = " ".join(filter(None, [*card, *(trait.card for trait in traits)]))
    own = {"card": text.replace("<uses>", str(recipe.uses)), **role, **sets}
    return {name: {key: value for key, value in own.items() if value}, **needs}


def _joined(traits: Sequence[Rider]) -> Raw:
    sets: dict[str, Any] = {key: value for trait in traits for key, value in trait.sets.items()}
    standing = [trait.sets.get("traits", {}) for trait in traits]
    return sets | {"traits": {key: value for each in standing for key, value in each.items()}}


def chat_role(chat: str) -> Raw:
    """A status, so that membership shows in no flip."""
    card, members = (choices().words[key].replace("<chat>", chat) for key in ("chat", "members"))
    return {"kind": "status", "card": card, "knows": members, "chats": {"title": chat}}
