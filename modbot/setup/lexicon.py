"""The plain words that a setup's data may name, such as the `Mafia` of `target in Mafia`."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import get_args

from modbot.game.engine.night.ordering import nested
from modbot.game.roles import compose
from modbot.game.roles.library import Library
from modbot.game.roles.schema import Ability, Effect, Modifier, Nature, Role
from modbot.game.roles.tags import Tag
from parsers.errors import InputError
from parsers.suggest import nearest, suggestion

ABILITY_PARAMS = ("example", "result_delay", "sanity", "synonyms", "whim")
"""Those that the built-in words read. Another package's words may read others."""
_SIDES = ("town", "anti-town", "independent")
_PHASES = ("day", "night")
_CAUSES = ("adoption", "lynch", "modkill", "strikes", "won")
_SLIP = 0.8
"""How alike two words must be for an otherwise lawful one to count as a slip for the other."""


class Lexicon:
    """Only words in `written`, a host's own text, are judged.

    An inherited role may name a faction or a tag that the host has removed, and is none the worse.
    """

    def __init__(self, library: Library, written: str) -> None:
        self._library = library
        self._setup = library.setup
        self._written = written

    def _is_written(self, word: str) -> bool:
        pattern = rf"(?<!\w){re.escape(word)}(?!\w)"
        return word in self._written and re.search(pattern, self._written) is not None

    def require(self, kind: str, words: Iterable[str]) -> None:
        """Raises `InputError` for a word that is no `kind`. A test's words may have their own."""
        for word in filter(self._is_written, words):
            known = self._known.get(kind)
            if known is not None and word not in known and not self._is_team(kind, word):
                listing = f" Use one of: {', '.join(sorted(known))}." if len(known) < 30 else ""
                fix = suggestion(word, sorted(known)) or listing
                raise InputError(f'There is no {kind} "{word}".{fix}')

    def refuse_slips(self, names: Iterable[str], meant: Iterable[str] = ()) -> None:
        """For parameters, which a host may also invent: one that nothing reads, near a real one."""
        for name in filter(self._is_written, names):
            if name not in (known := self._parameters | set(meant)) and (
                near := nearest(name, sorted(known), _SLIP)
            ):
                raise InputError(f'Nothing reads "{name}". Did you mean "{near}"?')

    def _is_team(self, kind: str, word: str) -> bool:
        """`Red Mafia` and `Unlyncher` are made from the setup's factions."""
        faction = self._library.find_faction(word) if kind == "faction" else None
        return faction is not None and faction.name == word

    @cached_property
    def _parameters(self) -> set[str]:
        return set(re.findall(r"\$([a-z_]+)", repr(self._setup)))

    @cached_property
    def _roles(self) -> list[Role]:
        roles = []
        for name in self._setup.roles:
            with suppress(InputError):
                roles.append(self._library.role(name))
        return roles

    def _abilities(self) -> Iterator[Ability]:
        yield from (ability for role in self._roles for ability in role.abilities)
        yield from (m.becomes for m in self._setup.modifiers.values() if m.becomes)

    def _effects(self) -> Iterator[Effect]:
        modifiers = self._setup.modifiers.values()
        entries: list[Role | Modifier] = [*self._roles, *modifiers]
        triggers = (trigger for entry in entries for trigger in entry.triggers)
        for group in (self._abilities(), triggers, modifiers):
            yield from nested([effect for each in group for effect in each.effects])

    def _labels(self, key: str) -> set[str]:
        return {str(effect.params[key]) for effect in self._effects() if key in effect.params}

    @cached_property
    def _known(self) -> dict[str, set[str]]:
        setup, words, modifiers = self._setup, self._library.words, self._setup.modifiers.values()
        entries: list[Role | Modifier] = [*self._roles, *modifiers]
        natures = set(filter(None, get_args(Nature)))
        role_tags = {*setup.modifiers, *(tag for entry in entries for tag in entry.tags)}
        actions = {*natures, *setup.roles, *role_tags}
        actions |= {word for a in self._abilities() for word in (a.name, *a.tags)}
        actions |= {tag for modifier in modifiers for tag in modifier.sets.get("tags", ())}
        causes = {*_CAUSES, *self._labels("cause"), *(a.name for a in self._abilities())}
        readings = {*words.readings, *self._labels("what"), "truth"}
        reading_tags = {tag for reading in words.readings.values() for tag in reading.tags}
        trigger_tags = {tag for e in entries for trigger in e.triggers for tag in trigger.tags}
        choices = {word for ability in self._abilities() for word in ability.choices}
        return {
            "faction": {*setup.factions, *_SIDES},
            "role or tag": {*setup.roles, *role_tags},
            "phase": set(_PHASES),
            "trait": set(words.traits),
            "reading": readings,
            "action": {*actions, *_PHASES, "dusk", "any", "anything", "same"},
            "way to die": {*causes, *setup.roles, *_PHASES, "now", "today"},
            "tag": {*actions, *causes, *readings, *reading_tags, *words.effects},
            "defence": {"all", "block", "disguise", *Tag, *role_tags, *trigger_tags},
            "choice": {*choices, *setup.roles, *setup.factions, *self._dressed_names()},
            "sanity": {"sane", "insane", "naive", "paranoid", "random", "strange"},
            "kind of role": {*compose.KINDS, *role_tags, *natures}
            | {f"active {nature}" for nature in natures},
        }

    def _dressed_names(self) -> set[str]:
        return {f"{side} {role.name}" for role in self._roles for side in role.factions}
