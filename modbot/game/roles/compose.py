"""Builds one role out of a base, its modifiers and its parameters."""

import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from modbot.game.roles.schema import Ability, Modifier, Role
from modbot.game.roles.vocabulary import Vocabulary

_NIGHTLY = re.compile(r"\b([Ee]ach) night\b")
_PARAMETER = re.compile(r"\$([a-z_]+)")


def substitute(value: Any, params: Mapping[str, Any]) -> Any:
    """Fill in each `$name`. Alone in a string, it keeps the parameter's own type."""
    if isinstance(value, str):
        if value[:1] == "$" and value[1:] in params:
            return params[value[1:]]
        return _PARAMETER.sub(lambda name: _written(params.get(name[1], name[0])), value)
    if isinstance(value, tuple | list):
        items: list[Any] = []
        for item in value:
            filled = substitute(item, params)
            spread = isinstance(item, str) and isinstance(filled, tuple | list)
            items += filled if spread else [filled]
        return type(value)(items)
    if isinstance(value, dict):
        return {key: substitute(inner, params) for key, inner in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        parts = {part.name: getattr(value, part.name) for part in fields(value)}
        return type(value)(
            **{key: substitute(part, params) if part else part for key, part in parts.items()}
        )
    return value


def _written(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, tuple | list) else str(value)


def completed(role: Role, name: str, words: Vocabulary) -> Role:
    """The role with the names and natures that its data leaves to be inferred."""
    abilities = tuple(_completed(ability, name, words) for ability in role.abilities)
    nature = role.nature or next((a.nature for a in abilities if a.nature), "")
    return replace(role, name=name, base=name, shown=name, abilities=abilities, nature=nature)


def _completed(ability: Ability, role: str, words: Vocabulary) -> Ability:
    natures = (
        effect.nature or words.effects[effect.do].nature
        for effect in ability.effects
        if effect.do in words.effects
    )
    nature = ability.nature or next(filter(None, natures), "")
    return replace(ability, name=ability.name or role, nature=nature)


KINDS = {
    "active": "It has an ability to order. A nature may follow: `active protective`.",
    "passive": "It has none.",
    "several": "It has more than one.",
    "aimed": "An ability takes a player as its target.",
    "worded": "An ability takes a text.",
    "spendable": "A passive that a limit on uses can use up.",
    "diurnal": "A passive that matters only by day. A role may have this as a tag.",
    "nocturnal": "It means nothing outside a night. A role has this as a tag.",
    **dict.fromkeys(("night", "day", "dusk", "any"), "An ability has this phase."),
}
WEARING_TRAITS = frozenset({"actions", "appears", "kills_pierce", "unseen", "vote"})
"""Traits that use up a charge whenever they matter."""


def kinds(role: Role) -> set[str]:
    """What a modifier's `applies` is matched against."""
    found = {role.nature, *role.tags, "active" if role.abilities else "passive"}
    found |= {ability.nature for ability in role.abilities}
    found |= {f"active {ability.nature}" for ability in role.abilities}
    found |= {ability.phase for ability in role.abilities}
    spends = any(trigger.spends for trigger in role.triggers) or WEARING_TRAITS & set(role.traits)
    facts = {
        "several": len(role.abilities) > 1,
        "aimed": any(set(ability.targets) - {"self"} for ability in role.abilities),
        "worded": any(ability.text for ability in role.abilities),
        "spendable": spends and not role.abilities,
        "diurnal": set(role.traits) == {"vote"} and not role.abilities,
    }
    return found | {kind for kind, holds in facts.items() if holds}


def suits(modifier: Modifier, role_kinds: set[str]) -> bool:
    barred = {kind[4:] for kind in modifier.applies if kind.startswith("not ")}
    return role_kinds.isdisjoint(barred) and not role_kinds.isdisjoint(modifier.applies)


def merged(roles: list[Role], name: str) -> Role:
    """`Cop-Doctor`: several abilities under one modifier."""
    return replace(
        roles[0],
        name=name,
        base=name,
        shown=name,
        card=" ".join(f"{role.name}: {role.card}" for role in roles),
        tags=tuple(tag for role in roles for tag in (role.base, *role.tags)),
        factions=tuple(bar for role in roles for bar in role.factions),
        abilities=tuple(ability for role in roles for ability in role.abilities),
        triggers=tuple(trigger for role in roles for trigger in role.triggers),
    )


def modified(role: Role, key: str, written: str, modifier: Modifier) -> Role:
    """The role under one more modifier, which is written before those that it has."""
    if modifier.becomes and not role.abilities:
        ability = substitute(replace(modifier.becomes, name=role.base), {"role": role.name})
        role = replace(role, abilities=(ability,), triggers=(), traits={}, includes=())
    passive = not role.abilities
    limits = (role.charges, modifier.charges if passive else None)
    shown = not modifier.hidden
    by_day = modifier.sets.get("phase") == "day"
    card = _NIGHTLY.sub(r"\1 day", role.card) if by_day else role.card
    return replace(
        role,
        name=f"{written} {role.name}",
        shown=f"{written} {role.shown}" if shown else role.shown,
        card=f"{card} {modifier.card}".strip() if shown else role.card,
        tags=(*role.tags, key, *modifier.tags),
        abilities=tuple(_modified(ability, modifier) for ability in role.abilities),
        triggers=role.triggers + modifier.triggers,
        active=role.active + (modifier.active if passive or modifier.conceals else ()),
        charges=min((int(limit) for limit in limits if limit is not None), default=None),
        bond=role.bond or modifier.bond,
        hidden=role.hidden or modifier.conceals,
    )


def _modified(ability: Ability, modifier: Modifier) -> Ability:
    sets = dict(modifier.sets)
    sets |= {key: tuple(value) for key, value in sets.items() if isinstance(value, list)}
    if sets.get("shots") == "unlimited":
        sets["shots"] = None
    sets["params"] = ability.params | sets.get("params", {})
    sets["tags"] = ability.tags + sets.get("tags", ())
    return replace(
        replace(ability, **sets),
        requires=ability.requires + modifier.requires,
        fails=ability.fails + modifier.fails,
        effects=ability.effects + modifier.effects,
    )
