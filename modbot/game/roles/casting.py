"""Reads a seat's whole description, such as `macho town cop`, as a faction and its roles."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from modbot.game.roles import compose
from modbot.game.roles.phrases import split
from modbot.game.roles.schema import Faction, Role, Setup
from modbot.game.roles.spelling import (
    LONGEST_NAME,
    Named,
    Speller,
    bracketed,
    with_params,
    words_of,
)
from modbot.game.roles.tags import Tag
from parsers.errors import InputError
from parsers.names import name_key
from wording import say

_UNALIGNED = {"thirdparty", "3rdparty", "3p", "neutral", "independent", "selfaligned"}
_JOINERS = {"and", "with", "plus"}
_SEPARATOR = re.compile(r"(?:\bw/|[,/&;])(?![^(]*\))")
_ONWARD = re.compile(r"(?i)\b(n(?:ight)?[- ]?\d+)\+(?![^(]*\))")
_ABILITIES = "abilities"
"""The parameter that a plain list in brackets fills: `JOAT (Cop, Doctor)`."""


@dataclass(frozen=True, slots=True)
class Part:
    """A role's full name, and the player that the setup keys it to."""

    name: str
    bond: str = ""


@dataclass(frozen=True, slots=True)
class Casting:
    faction: Part
    roles: tuple[Part, ...]


class Shelf(Protocol):
    """As much of the library as reading a description needs."""

    setup: Setup
    speller: Speller

    def kinds(self, name: str) -> set[str]: ...
    def build_role(self, name: str) -> Role: ...
    def find_faction(self, text: str) -> Faction | None: ...
    def faction_key(self, name: str) -> str | None: ...


@dataclass(slots=True)
class _Description:
    """What has been found so far in one phrase."""

    phrase: str
    faction: Part | None = None
    unaligned: str = ""
    pieces: list[list[Named]] = field(default_factory=list)


def may_hold(role: Role, faction: Faction) -> bool:
    own = {faction.name, faction.base, faction.side}
    barred = {entry[4:] for entry in role.factions if entry.startswith("not ")}
    allowed = {entry for entry in role.factions if not entry.startswith("not ")}
    return not own & barred and (not allowed or bool(own & allowed))


class Caster:
    """Raises `InputError` rather than leave any word unread."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._setup = shelf.setup
        self._speller = shelf.speller

    def parts(self, phrase: str) -> tuple[Part, ...]:
        """Roles without a faction."""
        pieces = [self._speller.read(piece) for piece in _pieces(phrase)]
        return self._parts(_Description(phrase, pieces=pieces))

    def casting(self, phrase: str) -> Casting:
        found = _Description(phrase)
        for piece in _pieces(self._list_in_brackets(phrase)):
            found.pieces.append([])
            words = words_of(piece)
            while words:
                words = self._take(found, words)
        parts = self._parts(found)
        roles = [self._shelf.build_role(part.name) for part in parts]
        named = found.faction or Part(self._implied(found, roles))
        faction = self._shelf.find_faction(named.name)
        if faction is None:
            raise InputError(
                say("casts.no_faction", name=named.name, known=[*self._setup.factions])
            )
        if found.unaligned and (faction.side == "town" or faction.several):
            raise self._two_factions(found, found.unaligned, faction.name)
        for role in roles:
            if not may_hold(role, faction):
                raise InputError(
                    say("casts.barred", faction=faction.name, role=role.base, holders=role.factions)
                )
        return Casting(named, parts)

    def _list_in_brackets(self, phrase: str) -> str:
        """`JOAT: Cop, Doctor` is a Jack with those abilities, and no Cop besides."""
        head, colon, listed = phrase.partition(":")
        words = head.split()
        for start in range(len(words)) if colon and "(" not in phrase else ():
            named = self._speller.role(" ".join(words[start:]))
            if named and _ABILITIES in self._setup.roles[named.key].params:
                return f"{head}({listed})"
        return phrase

    def _take(self, found: _Description, words: list[str]) -> list[str]:
        """Read the name that the words start with, and return the rest."""
        name, name_size = self._speller.first(words) or (None, 0)
        faction, size = self._first_faction(words) or (None, 0)
        if faction and found.faction is None and (size >= name_size or not self._is_role(name)):
            found.faction = faction
            return words[size:]
        if name:
            found.pieces[-1] += [name]
            return words[name_size:]
        if faction and found.faction:
            if faction != found.faction:
                raise self._two_factions(found, found.faction.name, faction.name)
            return words[size:]
        for size in (1, 2):
            if name_key("".join(words[:size])) in _UNALIGNED:
                found.unaligned = " ".join(words[:size])
                return words[size:]
        if name_key(words[0]) in _JOINERS or not name_key(words[0]):
            return words[1:]
        if pieces := self._speller.unglued(words[0]):
            return pieces + words[1:]
        if mended := self._speller.mended(words):
            return mended
        raise self._speller.unknown(words, found.phrase)

    def _is_role(self, name: Named | None) -> bool:
        """`Town Crier` is one role, but `Mafia-Goon` is not."""
        return name is not None and not name.joined

    def _two_factions(self, found: _Description, *factions: str) -> InputError:
        return InputError(say("casts.two_factions", phrase=found.phrase, factions=factions))

    def _first_faction(self, words: Sequence[str]) -> tuple[Part, int] | None:
        for size in range(1, min(len(words), LONGEST_NAME) + 1):
            text = " ".join(words[:size])
            faction, written = self._shelf.find_faction(text), bracketed(text)
            if faction is None:
                continue
            key = self._shelf.faction_key(written.name)
            is_coloured = not key and faction.several and faction.name != faction.base
            if is_coloured and not self._is_colour(words[0]):
                return None
            if written.remarks[1:]:
                raise InputError(say("casts.one_player", name=written.name))
            name = with_params(key or written.name, written.params)
            return Part(name, "".join(written.remarks)), size
        return None

    def _is_colour(self, word: str) -> bool:
        """`Red Mafia` is a faction of its own, and `Ascetic Mafia`, even with a slip, is not."""
        speller = self._speller
        known = speller.first([word, "Mafia"]) or speller.unglued(word)
        is_slip = word[4:] and speller.nearest(word, likeness=0.85)
        return not (known or is_slip or name_key(word) in _UNALIGNED)

    def _implied(self, found: _Description, roles: Sequence[Role]) -> str:
        """The faction that a description without one must mean."""
        factions = self._setup.factions
        able = [key for key, f in factions.items() if all(self._may(r, key, f) for r in roles)]
        if found.unaligned:
            able = [key for key in able if factions[key].side != "town"]
            able = [key for key in able if not factions[key].several]
        usual = {role.usually for role in roles} & set(able)
        if roles and (len(able) == 1 or len(usual) == 1):
            return usual.pop() if len(usual) == 1 else able[0]
        raise InputError(say("casts.which_faction", phrase=found.phrase, known=able or [*factions]))

    def _may(self, role: Role, key: str, faction: Faction) -> bool:
        return may_hold(role, replace(faction, name=key, base=key))

    def _parts(self, found: _Description) -> tuple[Part, ...]:
        """A piece without a role goes with the next one, or else with the last: `Cop, 2-Shot`."""
        groups: list[list[Named]] = []
        loose: list[Named] = []
        for piece in found.pieces:
            loose += [each for named in piece for each in self._opened(found, named)]
            if any(named.is_role for named in loose):
                groups.append(loose)
                loose = []
        if not groups:
            return tuple(self._matched(found.phrase, loose))
        groups[-1] += loose
        return tuple(
            part for group in groups for part in self._matched(found.phrase, self._leading(group))
        )

    def _opened(self, found: _Description, named: Named) -> list[Named]:
        """A name, after any modifiers and further roles that stood in its brackets."""
        role = self._setup.roles[named.key] if named.is_role else None
        if role and named.remarks and _ABILITIES in role.params:
            listed = [entry for remark in named.remarks for entry in _entries(remark)]
            params = (*named.params, (_ABILITIES, tuple(map(self._ability, listed))))
            return [replace(named, written=with_params(named.key, params), remarks=())]
        before: list[Named] = []
        players = []
        for remark in named.remarks:
            key = self._shelf.faction_key(remark)
            if role and role.bond:
                players.append(remark)
            elif key and found.faction in (None, Part(key)):
                found.faction = Part(key)
            elif modifier := self._speller.modifier(remark):
                before.append(modifier)
            elif role and Tag.KEYED not in role.tags and (further := self._names_in(remark)):
                before[:0] = further
            else:
                players.append(remark)
        if players[1:]:
            raise InputError(say("casts.one_player", name=named.written))
        return [*before, replace(named, remarks=tuple(players))]

    def _names_in(self, remark: str) -> list[Named]:
        """Nothing if it is, or may be, somebody's name."""
        try:
            return [] if remark in self._setup.characters else self._speller.read(remark)
        except InputError:
            return []

    def _ability(self, entry: str) -> str:
        """One of a list of abilities, by its role or its verb. It has one use unless it says."""
        *before, last = entry.split()
        doers = self._doers(last.casefold())
        if len(doers) == 1 and not self._speller.role(last):
            entry = " ".join([*before, doers[0]])
        name = " ".join(named.written for named in self._speller.read(entry))
        role = self._shelf.build_role(name)
        switches = [key for key, modifier in self._setup.modifiers.items() if modifier.becomes]
        if switches and not role.abilities:
            name = f"{switches[0]} {name}"
        is_limited = role.charges is not None or any(a.shots for a in role.abilities)
        return name if is_limited else f"1-Shot {name}"

    def _doers(self, verb: str) -> list[str]:
        """The roles that a verb may stand for, by the strictest test that finds any."""
        abilities = [
            (key, ability)
            for key, role in self._setup.roles.items()
            if role.kind == "role" and not role.factions
            for ability in role.abilities
            if verb in ability.verbs
        ]
        leading = [key for key, a in abilities if a.verbs[0] == verb and not a.fails]
        plain = [
            key
            for key, ability in abilities
            if ability.phase == "night" and [effect.do for effect in ability.effects] == [verb]
        ]
        return leading or plain or [key for key, _ in abilities]

    def _leading(self, names: list[Named]) -> list[Named]:
        """`Cop 1-Shot` and `Cop Backup`, with the modifier moved before its role."""
        last = names[-1]
        if last.twin and last.key != last.twin.key and any(n.is_role for n in names[:-1]):
            names = [*names[:-1], last.twin]
        place = max(place for place, named in enumerate(names) if named.is_role)
        return [*names[:place], *names[place + 1 :], names[place]]

    def _matched(self, phrase: str, names: Sequence[Named]) -> list[Part]:
        """Each modifier goes to the next role that it suits."""
        parts: list[Part] = []
        waiting: list[Named] = []
        for place, named in enumerate(names):
            if not named.is_role:
                waiting.append(named)
                continue
            later = [other for other in names[place + 1 :] if other.is_role]
            is_adjective = Tag.ADJECTIVE in self._setup.roles[named.key].tags
            taken: list[Named] = []
            for modifier in reversed(waiting):
                passes = is_adjective and any(self._suits(modifier, role, []) for role in later)
                if not passes and self._suits(modifier, named, taken):
                    taken.insert(0, modifier)
            waiting = [modifier for modifier in waiting if modifier not in taken]
            self._check_groups(taken)
            bond = next((remark for n in (named, *taken) for remark in n.remarks), "")
            parts.append(Part(" ".join(n.written for n in (*taken, named)), bond))
        if waiting:
            applies = self._setup.modifiers[waiting[0].key].applies
            raise InputError(
                say(
                    "casts.idle_modifier",
                    modifier=waiting[0].written,
                    phrase=phrase,
                    suits=[kind for kind in applies if not kind.startswith("not ")],
                    bars=[kind[4:] for kind in applies if kind.startswith("not ")],
                )
            )
        return parts

    def _suits(self, modifier: Named, role: Named, others: Sequence[Named]) -> bool:
        kinds = self._shelf.kinds(" ".join(named.written for named in (*others, role)))
        return compose.suits(self._setup.modifiers[modifier.key], kinds)

    def _check_groups(self, modifiers: Sequence[Named]) -> None:
        seen: dict[str, Named] = {}
        for named in modifiers:
            earlier = seen.setdefault(self._setup.modifiers[named.key].group or named.key, named)
            if earlier is not named:
                raise InputError(say("casts.both", one=earlier.written, other=named.written))


def _pieces(phrase: str) -> list[str]:
    return split(_SEPARATOR.sub("+", _ONWARD.sub(r"\1 Onward", phrase)), "+")


def _entries(remark: str) -> list[str]:
    return [entry for entry in re.split(r"(?i)\s*(?:[/&+;]|\band\b)\s*", remark) if entry]
