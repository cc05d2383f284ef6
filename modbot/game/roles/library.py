"""Turns names such as `Mafia Ninja 2-Shot Bus Driver` into factions and roles."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache
from typing import Any

from modbot.game.roles import compose
from modbot.game.roles.phrases import Phrasebook, listed, split
from modbot.game.roles.schema import Faction, Goal, Modifier, Role, Setup
from modbot.game.roles.vocabulary import Vocabulary
from parsers.errors import InputError
from parsers.names import name_key

_WORD = re.compile(r"[^\s(]+(?:\s*\([^)]*\))?")
_LONGEST_NAME = 6
_MOST_WORDS = 80


@dataclass(frozen=True, slots=True)
class Named:
    """A word of a role's name as it was written, with what stood in its brackets."""

    key: str
    written: str
    params: tuple[tuple[str, Any], ...] = ()
    bond: str = ""


@dataclass(frozen=True, slots=True)
class Part:
    """A role's full name, and the player that the setup keys it to."""

    name: str
    bond: str = ""


@dataclass(frozen=True, slots=True)
class Casting:
    faction: Part
    roles: tuple[Part, ...]


def _value(text: str) -> Any:
    if "/" in text:
        return tuple(part.strip() for part in text.split("/"))
    return int(text) if text.isdecimal() else text


def _bracketed(text: str) -> tuple[str, tuple[tuple[str, Any], ...], str]:
    """`Lich(Bob, phases=2)` as its name, parameters and bond."""
    name, _, inside = text.removesuffix(")").partition("(")
    pairs = [[side.strip() for side in part.split("=", 1)] for part in inside.split(",")]
    params = tuple((pair[0], _value(pair[1])) for pair in pairs if pair[1:])
    return name.strip(), params, next((pair[0] for pair in pairs if not pair[1:]), "")


def _with_params(name: str, params: Iterable[tuple[str, Any]]) -> str:
    pairs = [f"{k}={'/'.join(v) if isinstance(v, tuple) else v}" for k, v in params]
    return f"{name}({', '.join(pairs)})" if pairs else name


class Library:
    """A setup's roles and factions by name. Every lookup raises `InputError` for a bad one."""

    def __init__(self, setup: Setup, words: Vocabulary) -> None:
        self.setup = setup
        self.words = words
        self.phrases: Phrasebook[Any] = Phrasebook(words, self.is_role_or_tag)
        self._roles = {
            name_key(alias): key for key, role in setup.roles.items() for alias in role.aliases
        } | {name_key(key): key for key in setup.roles}
        self._factions = {
            name_key(alias): key for key, f in setup.factions.items() for alias in (key, *f.aliases)
        }
        modifiers = setup.modifiers.items()
        self._modifiers = {name_key(key): key for key, entry in modifiers if not entry.pattern}
        self._patterns = {key: entry.pattern for key, entry in modifiers if entry.pattern}
        self.role = cache(self._role)
        self.faction = cache(self._faction)
        self.parts = cache(self._parts)
        self.casting = cache(self._casting)
        self.included = cache(self._included)

    def is_role_or_tag(self, name: str) -> bool:
        entries: list[Role | Modifier] = [*self.setup.roles.values()]
        entries += self.setup.modifiers.values()
        named = name in self.setup.roles or name in self.setup.modifiers
        return named or any(name in entry.tags for entry in entries)

    def _as_role(self, text: str) -> Named | None:
        name, params, bond = _bracketed(text)
        if key := self._roles.get(name_key(name)):
            return Named(key, _with_params(key, params), params, bond)
        keys = [self._roles.get(name_key(piece), "") for piece in name.split("-")]
        return Named("\n".join(keys), "-".join(keys)) if all(keys) else None

    def _as_modifier(self, text: str) -> Named | None:
        name, params, bond = _bracketed(text)
        if key := self._modifiers.get(name_key(name)):
            return Named(key, _with_params(key, params), params, bond)
        for key, pattern in self._patterns.items():
            if found := re.fullmatch(pattern, name, re.I):
                groups = tuple((k, _value(v.lower())) for k, v in found.groupdict().items() if v)
                return Named(key, _with_params(name, params), groups + params, bond)
        return None

    def _read(self, phrase: str) -> list[tuple[bool, Named]]:
        """The longest names that make up a phrase, each with whether it is a role."""
        words, found = _WORD.findall(phrase), []
        if len(words) > _MOST_WORDS:
            raise InputError(f"A role's name may have at most {_MOST_WORDS} words.")
        while words:
            for size in range(min(len(words), _LONGEST_NAME), 0, -1):
                text = " ".join(words[:size])
                if "(" in " ".join(words[: size - 1]):
                    continue
                role, modifier = self._as_role(text), self._as_modifier(text)
                if named := (modifier if modifier and words[size:] else role or modifier):
                    found.append((named is role, named))
                    words = words[size:]
                    break
            else:
                known = [*self.setup.roles, *self.setup.modifiers]
                near = get_close_matches(" ".join(words).title(), known, 1) or get_close_matches(
                    words[0].title(), known, 1
                )
                fix = f'Did you mean "{near[0]}"?' if near else "`modbot roles` lists them."
                raise InputError(f'There is no role or modifier "{words[0]}" in "{phrase}". {fix}')
        return found

    def _params(self, named: Named, own: dict[str, Any]) -> dict[str, Any]:
        pattern = getattr(self.setup.modifiers.get(named.key), "pattern", "")
        for key, _ in named.params:
            if key not in own and f"<{key}>" not in pattern:
                offered = listed(list(own), "none")
                raise InputError(f'{named.key} has no parameter "{key}". It has: {offered}.')
        return self.setup.options | own | dict(named.params)

    def _role(self, name: str) -> Role:
        *modifiers, (is_role, base) = self._read(name) or [(False, Named("", ""))]
        if not is_role or any(flag for flag, _ in modifiers):
            raise InputError(f'"{name}" is not the name of one role.')
        roles = []
        for key in base.key.split("\n"):
            plain = self.setup.roles[key]
            params = self._params(base, plain.params)
            plain = replace(plain, params={key: params[key] for key in plain.params})
            roles.append(compose.completed(compose.substitute(plain, params), key, self.words))
        role = compose.merged(roles, base.written) if roles[1:] else roles[0]
        role = replace(role, name=base.written)
        # A modifier that makes a passive active must come first, wherever it was written.
        inward = [named for _, named in reversed(modifiers)]
        for named in sorted(inward, key=lambda n: not self.setup.modifiers[n.key].becomes):
            modifier = self.setup.modifiers[named.key]
            modifier = compose.substitute(modifier, self._params(named, modifier.params))
            role = compose.modified(role, named.key, named.written, modifier)
        return replace(role, shown=re.sub(r"\(.*?\)", "", role.shown))

    def _included(self, name: str) -> tuple[str, ...]:
        """The roles that come with one, under those of its modifiers that suit them."""
        outer = [named for _, named in self._read(name)[:-1]]
        names = []
        for inner in self.role(name).includes:
            *own, base = [named.written for _, named in self._read(inner)]
            kinds = compose.kinds(self.role(inner)) | set(self.role(name).tags)
            passed = [n.written for n in outer if kinds & set(self.setup.modifiers[n.key].applies)]
            names.append(" ".join([*passed, *own, base]))
        return tuple(names)

    def _suits(self, modifier: Named, role: Named, others: list[Named]) -> bool:
        built = self.role(" ".join([*(named.written for named in others), role.written]))
        kinds = compose.kinds(built)
        for inner in built.includes:
            kinds |= compose.kinds(self.role(inner))
        return bool(kinds & set(self.setup.modifiers[modifier.key].applies))

    def _parts(self, phrase: str) -> tuple[Part, ...]:
        """Each modifier goes to the next role that it suits."""
        parts = []
        for piece in split(phrase, "+"):
            waiting: list[Named] = []
            for is_role, named in self._read(piece):
                if not is_role:
                    waiting.append(named)
                    continue
                taken: list[Named] = []
                for modifier in reversed(waiting):
                    if self._suits(modifier, named, taken):
                        taken.insert(0, modifier)
                waiting = [modifier for modifier in waiting if modifier not in taken]
                self._check_groups(taken)
                bond = next((n.bond for n in (named, *taken) if n.bond), "")
                parts.append(Part(" ".join(n.written for n in (*taken, named)), bond))
            if waiting:
                suits = listed(self.setup.modifiers[waiting[0].key].applies, last="or")
                raise InputError(
                    f'"{waiting[0].written}" in "{phrase}" must precede a role that is {suits}.'
                )
        return tuple(parts)

    def _check_groups(self, modifiers: list[Named]) -> None:
        seen: dict[str, Named] = {}
        for named in modifiers:
            earlier = seen.setdefault(self.setup.modifiers[named.key].group or named.key, named)
            if earlier is not named:
                raise InputError(f"A role cannot be both {earlier.written} and {named.written}.")

    def _find_faction(self, text: str) -> Faction | None:
        name, params, _ = _bracketed(text)
        if key := self._factions.get(name_key(name)):
            plain = self.setup.factions[key]
            values = self._params(Named(key, name, params), plain.params)
            filled: Faction = compose.substitute(plain, values)
            return replace(filled, name=key, base=key)
        for key, prefix in self.setup.prefixes.items():
            rest = text[len(key) :].lstrip(" -")
            if text.casefold().startswith(key.casefold()) and (inner := self._find_faction(rest)):
                if prefix.applies and not {inner.base, inner.side} & set(prefix.applies):
                    suits = listed(prefix.applies, last="or")
                    raise InputError(f'"{key}" goes only before {suits}, not {inner.name}.')
                return self._prefixed(key, name, inner)
        colour, _, rest = name.partition(" ")
        key = self._factions.get(name_key(rest), "")
        if key and self.setup.factions[key].several and name_key(colour) not in self._factions:
            return replace(self.faction(key), name=f"{colour} {key}")
        return None

    def _prefixed(self, key: str, name: str, inner: Faction) -> Faction:
        prefix = self.setup.prefixes[key]
        plain = {"text": inner.goal.text, "when": f"({') and ('.join(inner.goal.when)})"}
        goal = prefix.goals.get(inner.base) or Goal(
            compose.substitute(prefix.text, plain),
            compose.substitute(prefix.when, plain) or inner.goal.when,
            inner.goal.ends and prefix.joins,
            inner.goal.also + prefix.also,
        )
        team = inner.name if prefix.joins else name
        return replace(inner, goal=goal, name=team, bond=prefix.bond or inner.bond)

    def _faction(self, text: str) -> Faction:
        """Its `name` is the team's, without a prefix that leaves the seat in it."""
        if faction := self._find_faction(text):
            return faction
        raise InputError(f'There is no faction "{text}". Use {listed([*self.setup.factions])}.')

    def _casting(self, phrase: str) -> Casting:
        words = _WORD.findall(phrase)
        for size in range(1, min(len(words), _LONGEST_NAME) + 1):
            text = " ".join(words[:size])
            if faction := self._find_faction(text):
                name, params, bond = _bracketed(text)
                plain = self._factions.get(name_key(name), name)
                roles = self.parts(" ".join(words[size:]))
                for part in roles:
                    self._check_holder(self.role(part.name), faction)
                return Casting(Part(_with_params(plain, params), bond), roles)
        factions = listed([*self.setup.factions], last="or")
        raise InputError(f'"{phrase}" must start with a faction: {factions}.')

    def _check_holder(self, role: Role, faction: Faction) -> None:
        if not may_hold(role, faction):
            raise InputError(
                f"{faction.name} cannot hold {role.base}, which is for: {', '.join(role.factions)}."
            )


def may_hold(role: Role, faction: Faction) -> bool:
    own = {faction.name, faction.base, faction.side}
    barred = {entry[4:] for entry in role.factions if entry.startswith("not ")}
    allowed = {entry for entry in role.factions if not entry.startswith("not ")}
    return not own & barred and (not allowed or bool(own & allowed))
