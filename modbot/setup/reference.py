"""A rulebook's entries for people to read, in `modbot roles` and in the docs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from modbot.game.roles.compose import substitute
from modbot.game.roles.library import Library
from modbot.game.roles.schema import Ability, Role
from modbot.setup.loading import SHIPPED, load_setup, referee_for
from parsers.errors import InputError
from parsers.names import name_key

_KINDS = ("alignment", "role", "modifier", "item", "card")


@dataclass(frozen=True)
class RoleEntry:
    name: str
    kind: str
    rulebook: str
    card: str
    orders: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()


def _general(template: str) -> str:
    """A card's text, with no game to fill it in from."""
    return re.sub(r"\$[a-z_]+", "X", re.sub(r"\{[^{}]+\}", "[set in the game]", template))


def _order(ability: Ability) -> str:
    slots = ["<player>" for target in ability.targets if target != "self"]
    if ability.choices:
        plain = "{" not in "".join(ability.choices) and len(ability.choices) <= 12
        slots.append(f"<{' / '.join(ability.choices)}>" if plain else "<which>")
    slots += [f"<{ability.text}>"] * bool(ability.text)
    return f"{(*ability.verbs, ability.name)[0].lower()} {', '.join(slots)}".strip()


def _role(library: Library, role: Role, name: str, kind: str = "") -> RoleEntry:
    parts = [library.role(inner) for inner in library.included(role.name)]
    abilities = [ability for part in (role, *parts) for ability in part.abilities]
    facts = [f"Held by: {', '.join(role.factions)}."] if role.factions else []
    if role.params:
        facts.append(
            f"Settings: {', '.join(f'{k} = {_value(v)}' for k, v in role.params.items())}."
        )
    facts += ["Its holder is not told of it."] * role.hidden
    facts += ["It asks the host for a judgement."] * role.needs_host
    kind = kind or role.kind
    card = f"{role.card} {role.goal.text}" if role.goal else role.card
    orders = tuple(dict.fromkeys(map(_order, abilities)))[:8]
    return RoleEntry(name, kind, library.setup.rulebook, _general(card), orders, tuple(facts))


def _value(value: object) -> str:
    return "/".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def _entries(library: Library) -> Iterator[RoleEntry]:
    setup = library.setup
    for name in setup.factions:
        faction = library.faction(name)
        card = f"{faction.card} {faction.goal.text}".strip()
        yield RoleEntry(name, "alignment", setup.rulebook, _general(card))
    for name, prefix in setup.prefixes.items():
        yield RoleEntry(name, "alignment", setup.rulebook, prefix.card)
    for name, role in setup.roles.items():
        if role.kind != "status":
            yield _role(library, library.role(name), name)
    for name, modifier in setup.modifiers.items():
        card = substitute(modifier.card, {} if modifier.pattern else modifier.params)
        facts = ("Its holder is not told of it.",) * modifier.hidden
        yield RoleEntry(name, "modifier", setup.rulebook, _general(card), facts=facts)
    for name, copies in setup.deck.items():
        entry = _role(library, library.role(name), name, "card")
        yield RoleEntry(
            name, "card", setup.rulebook, entry.card, entry.orders, (f"Copies: {copies}.",)
        )


def entries_of(library: Library) -> list[RoleEntry]:
    found = _entries(library)
    return sorted(found, key=lambda entry: (_KINDS.index(entry.kind), name_key(entry.name)))


def entries(rulebook: str) -> list[RoleEntry]:
    return entries_of(referee_for(load_setup(rulebook)).library)


def explain(name: str, rulebook: str | None) -> list[RoleEntry]:
    """What a name, with any modifiers, means in one rulebook or in each that knows it."""
    found, faults = [], []
    for book in [rulebook] if rulebook else sorted(path.stem for path in SHIPPED.glob("*.toml")):
        listing = entries(book)
        named = [entry for entry in listing if name_key(entry.name) == name_key(name)]
        if not named:
            library = referee_for(load_setup(book)).library
            try:
                named = [_role(library, r, r.name) for r in _spelt(library, name)]
            except InputError as error:
                faults.append(str(error))
        found += named
    if not found:
        helpful = sorted(faults, key=lambda fault: "Did you mean" not in fault)
        raise InputError(next(iter(helpful), f'There is no role "{name}".'))
    return found


def _spelt(library: Library, name: str) -> list[Role]:
    """The roles in a name, with or without a faction."""
    try:
        parts = library.parts(name)
    except InputError:
        parts = library.casting(name).roles
    return [role for part in parts if (role := library.role(part.name)).kind != "status"]


def as_markdown(listing: Sequence[RoleEntry]) -> str:
    tables = []
    for kind, group in groupby(listing, key=lambda entry: entry.kind):
        rows = [f"### {kind.title()}s", "", "| Name | What it does |", "|---|---|"]
        for entry in group:
            orders = [f"`{order}`" for order in entry.orders]
            words = " ".join([entry.card, *entry.facts]).replace("<", "&lt;").replace("|", "/")
            rows.append(f"| {entry.name} | {words}{'<br>' * bool(orders)}{'; '.join(orders)} |")
        tables.append("\n".join(rows))
    return "\n\n".join(tables)
