"""A setup as the console's builder holds it, and the ordinary setup file that it comes to."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import tomlkit

from modbot.game.chance import Chance
from modbot.game.engine.dealing import MAX_PLAYERS, draw_slots
from modbot.game.engine.referee import Referee
from modbot.game.roles.library import Library
from modbot.setup.homemade import Recipe, chat_role, roles_for
from modbot.setup.loading import load_setup, referee_for
from parsers.errors import InputError
from parsers.names import name_key


@dataclass(frozen=True)
class Slot:
    """Seats of the cast that are alike."""

    faction: str
    role: str
    count: int = 1
    modifiers: tuple[str, ...] = ()
    second_role: str = ""
    chats: tuple[str, ...] = ()
    character: str = ""
    flavour: str = ""
    safe_claim: str = ""

    @property
    def key(self) -> str:
        """The same for any number of seats, so that it holds while a page lies open."""
        return hashlib.sha256(repr(replace(self, count=1)).encode()).hexdigest()[:10]

    @property
    def role_title(self) -> str:
        first = " ".join([*self.modifiers, self.role])
        return " + ".join(filter(None, [first, self.second_role]))

    @property
    def phrase(self) -> str:
        return " + ".join([f"{self.faction} {self.role_title}", *self.chats])


@dataclass(frozen=True)
class Blueprint:
    rulebook: str = "normal"
    title: str = "A home-made setup"
    reveal: Literal["closed", "semi-open", "open"] = "closed"
    flip: Literal["full", "faction", "none"] = "full"
    slots: tuple[Slot, ...] = ()
    recipes: tuple[Recipe, ...] = ()

    @property
    def size(self) -> int:
        return sum(slot.count for slot in self.slots)

    @property
    def chats(self) -> list[str]:
        return list(dict.fromkeys(chat for slot in self.slots for chat in slot.chats))

    def with_slot(self, new: Slot, in_place_of: int | None = None) -> "Blueprint":
        """Slots that are alike become one, and one with no seats goes."""
        slots = list(self.slots)
        if in_place_of is None:
            slots.append(new)
        else:
            slots[in_place_of] = new
        counts: Counter[Slot] = Counter()
        for slot in slots:
            counts[replace(slot, count=1)] += slot.count
        kept = tuple(replace(slot, count=count) for slot, count in counts.items() if count > 0)
        return replace(self, slots=kept)

    def with_recipe(self, new: Recipe, in_place_of: str = "") -> "Blueprint":
        def renamed(role: str) -> str:
            return new.name if in_place_of and role == in_place_of else role

        slots = tuple(
            replace(slot, role=renamed(slot.role), second_role=renamed(slot.second_role))
            for slot in self.slots
        )
        others = (recipe for recipe in self.recipes if recipe.name != in_place_of)
        return replace(self, slots=slots, recipes=(*others, new))

    def without_recipe(self, name: str) -> "Blueprint":
        slots = tuple(slot for slot in self.slots if name not in (slot.role, slot.second_role))
        recipes = tuple(recipe for recipe in self.recipes if recipe.name != name)
        return replace(self, slots=slots, recipes=recipes)


def blueprint_from(name: str, players: int) -> Blueprint:
    """One deal of a ready-made setup, to be changed."""
    library = referee_for(load_setup(name)).library
    setup = library.setup
    blueprint = Blueprint(name, f"{setup.title}, changed", setup.reveal, setup.flip)
    for phrase in draw_slots(library, players, Chance("blueprint")):
        casting = library.casting(getattr(setup.characters.get(phrase), "role", phrase))
        role = " + ".join(part.name for part in casting.roles)
        blueprint = blueprint.with_slot(Slot(casting.faction.name, role))
    return blueprint


def _inline(value: Any) -> Any:
    """A role's parts stay on its own lines, as in the shipped files."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(inner) for key, inner in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return value


def _cast(blueprint: Blueprint) -> Iterator[str]:
    for slot in blueprint.slots:
        yield slot.character or f"{slot.count}x {slot.phrase}".removeprefix("1x ")


def setup_text(blueprint: Blueprint, with_cast: bool = True) -> str:
    document = tomlkit.document()
    document.update(extends=blueprint.rulebook, title=blueprint.title)
    roles = {chat: chat_role(chat) for chat in blueprint.chats}
    for recipe in blueprint.recipes:
        roles |= roles_for(recipe)
    if with_cast:
        cast = _inline(list(_cast(blueprint))).multiline(True)
        document.update(reveal=blueprint.reveal, flip=blueprint.flip, cast=cast)
    if roles:
        document["roles"] = {
            name: {key: _inline(value) for key, value in role.items()}
            for name, role in roles.items()
        }
    if with_cast and (named := [slot for slot in blueprint.slots if slot.character]):
        document["characters"] = {slot.character: _character(slot) for slot in named}
    return tomlkit.dumps(document)


def _character(slot: Slot) -> dict[str, str]:
    told = {"role": slot.phrase, "flavour": slot.flavour, "safe_claim": slot.safe_claim}
    return {key: value for key, value in told.items() if value}


@lru_cache(maxsize=16)
def referee_of(text: str, scratch: Path) -> Referee:
    """For the text of a setup file. Its faults name no file, as the host has seen none."""
    with TemporaryDirectory(dir=scratch) as folder:
        path = Path(folder) / "setup.toml"
        path.write_text(text, encoding="utf-8")
        try:
            return referee_for(load_setup(path))
        except InputError as error:
            raise InputError(str(error).replace(f"{path}: ", "").replace(f"{path}, ", "")) from None


def checked(blueprint: Blueprint, scratch: Path) -> Referee:
    """A referee that knows the blueprint's roles, once each slot is known to make sense."""
    _check_names(blueprint, referee_for(load_setup(blueprint.rulebook)).library)
    if blueprint.size > MAX_PLAYERS:
        raise InputError(f"A game takes at most {MAX_PLAYERS} players.")
    referee = referee_of(setup_text(blueprint, with_cast=False), scratch)
    for slot in blueprint.slots:
        referee.library.casting(slot.phrase)
        if slot.character and slot.count > 1:
            raise InputError(f"There can be only one {slot.character}.")
    return referee


def _check_names(blueprint: Blueprint, library: Library) -> None:
    """A table of the same name would be merged into the rulebook's own."""
    setup = library.setup
    aliases = [alias for role in setup.roles.values() for alias in role.aliases]
    taken = {name_key(name) for name in (*setup.roles, *setup.modifiers, *setup.factions, *aliases)}
    characters = [slot.character for slot in blueprint.slots if slot.character]
    for names, used in (
        ([*(recipe.name for recipe in blueprint.recipes), *blueprint.chats], taken),
        (characters, {name_key(name) for name in setup.characters}),
    ):
        for name in names:
            if name_key(name) in used:
                raise InputError(f'The name "{name}" is taken in this setup. Choose another.')
            used.add(name_key(name))
