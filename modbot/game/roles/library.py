"""Turns names such as `Mafia Ninja 2-Shot Bus Driver` into factions and roles."""

import re
from dataclasses import replace
from functools import cache
from typing import Any

from modbot.game.roles import compose
from modbot.game.roles.casting import Caster
from modbot.game.roles.phrases import Phrasebook
from modbot.game.roles.schema import Faction, Goal, Modifier, Role, Setup
from modbot.game.roles.spelling import ANY_ROLE, Named, Speller, bracketed
from modbot.game.roles.vocabulary import Vocabulary
from parsers.errors import InputError
from parsers.names import name_key
from wording import say


class Library:
    """A setup's roles and factions by name. Every lookup raises `InputError` for a bad one."""

    def __init__(self, setup: Setup, words: Vocabulary) -> None:
        self.setup = setup
        self.words = words
        self.speller = Speller(setup)
        self.phrases: Phrasebook[Any] = Phrasebook(words, self.is_role_or_tag)
        self._factions = {
            name_key(alias): key for key, f in setup.factions.items() for alias in (key, *f.aliases)
        }
        caster = Caster(self)
        self.role = cache(self._role)
        self.faction = cache(self._faction)
        self.parts = cache(caster.parts)
        self.casting = cache(caster.casting)
        self.included = cache(self._included)

    def is_role_or_tag(self, name: str) -> bool:
        entries: list[Role | Modifier] = [*self.setup.roles.values()]
        entries += self.setup.modifiers.values()
        named = name in self.setup.roles or name in self.setup.modifiers
        return named or any(name in entry.tags for entry in entries)

    def build_role(self, name: str) -> Role:
        return self.role(name)

    def kinds(self, name: str) -> set[str]:
        """What a modifier's `applies` is matched against: the role's kinds, and its parts'."""
        role = self.role(name)
        return compose.kinds(role).union(*(compose.kinds(self.role(i)) for i in role.includes))

    def _params(self, named: Named, own: dict[str, Any]) -> dict[str, Any]:
        pattern = getattr(self.setup.modifiers.get(named.key), "pattern", "")
        for key, _ in named.params:
            if key not in own and f"<{key}>" not in pattern:
                raise InputError(say("casts.no_parameter", name=named.key, key=key, known=[*own]))
        return self.setup.options | own | dict(named.params)

    def _plain(self, key: str, named: Named) -> Role:
        plain = self.setup.roles[key]
        params = self._params(named, plain.params)
        plain = replace(plain, params={key: params[key] for key in plain.params})
        role = compose.completed(compose.substitute(plain, params), key, self.words)
        if not key.startswith(ANY_ROLE):
            return role
        shown = f"{params['role']} {key.removeprefix(ANY_ROLE)}" if named.params else key
        abilities = tuple(replace(ability, name=shown) for ability in role.abilities)
        return replace(role, shown=shown, abilities=abilities)

    def _role(self, name: str) -> Role:
        *modifiers, base = self.speller.read(name) or [Named("", "")]
        if not base.is_role or any(named.is_role for named in modifiers):
            raise InputError(say("casts.not_one_role", name=name))
        roles = [self._plain(key, base) for key in (base.key, *base.joined)]
        role = compose.merged(roles, base.written) if roles[1:] else roles[0]
        role = replace(role, name=base.written)
        # A modifier that makes a passive active must come first, wherever it was written.
        modifiers.reverse()
        for named in sorted(modifiers, key=lambda n: not self.setup.modifiers[n.key].becomes):
            modifier = self.setup.modifiers[named.key]
            modifier = compose.substitute(modifier, self._params(named, modifier.params))
            role = compose.modified(role, named.key, named.written, modifier)
        return replace(role, shown=re.sub(r"\(.*?\)", "", role.shown))

    def _included(self, name: str) -> tuple[str, ...]:
        """The roles that come with one, under those of its modifiers that suit them."""
        outer, modifiers = self.speller.read(name)[:-1], self.setup.modifiers
        names = []
        for inner in self.role(name).includes:
            own = [named.written for named in self.speller.read(inner)]
            kinds = compose.kinds(self.role(inner)) | set(self.role(name).tags)
            passed = [n.written for n in outer if compose.suits(modifiers[n.key], kinds)]
            names.append(" ".join([*passed, *own]))
        return tuple(names)

    def faction_key(self, name: str) -> str | None:
        """The setup's own name for a faction, by any spelling or alias."""
        return self._factions.get(name_key(name))

    def find_faction(self, text: str) -> Faction | None:
        written = bracketed(text)
        if key := self.faction_key(written.name):
            plain = self.setup.factions[key]
            values = self._params(Named(key, written.name, params=written.params), plain.params)
            filled: Faction = compose.substitute(plain, values)
            return replace(filled, name=key, base=key)
        for key, prefix in self.setup.prefixes.items():
            rest = text[len(key) :].lstrip(" -")
            if text.casefold().startswith(key.casefold()) and (inner := self.find_faction(rest)):
                if prefix.applies and not {inner.base, inner.side} & set(prefix.applies):
                    raise InputError(
                        say("casts.prefix", prefix=key, suits=prefix.applies, faction=inner.name)
                    )
                return self._prefixed(key, written.name, inner)
        colour, _, rest = written.name.partition(" ")
        key = self.faction_key(rest)
        if key and self.setup.factions[key].several and not self.faction_key(colour):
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
        if faction := self.find_faction(text):
            return faction
        raise InputError(say("casts.no_faction", name=text, known=[*self.setup.factions]))
