"""Reads the names of roles and modifiers as hosts spell them: `One-Shot Dayvig`, `Role Cop`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from rapidfuzz.distance import OSA

from modbot.game.roles.schema import Setup
from parsers.errors import InputError
from parsers.names import name_key
from parsers.suggest import nearest
from wording import say

Value = str | int | tuple[str, ...]
Params = tuple[tuple[str, Value], ...]

WORD = re.compile(r"[^\s(]+(?:\s*\([^)]*\))?")
LONGEST_NAME = 6
ANY_ROLE = "X "
"""Starts the name of a role that is about another: `X Enabler` is written `Cop Enabler`."""
_MOST_WORDS = 80
_SHORTEST_MENDED = 7
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBERS)} | {"single": "1"}
_NUMBER = re.compile(rf"(?i)(?:\b|(?<=night)|(?<=day))({'|'.join(_DIGITS)})(?=shot|\b)")
_SHOTS = re.compile(r"(?i)(\d+)(?:[- ]?x|[- ]*(?:shots?|uses?|time))|x(\d+)")
_DASHES = str.maketrans("‐‑–—_", "-----")


@dataclass(frozen=True, slots=True)
class Named:
    """A role or modifier in a longer name, with what stood in its brackets."""

    key: str
    written: str
    is_role: bool = False
    params: Params = ()
    remarks: tuple[str, ...] = ()
    """What stood in its brackets without `=`: a player, more modifiers, or a list of abilities."""
    joined: tuple[str, ...] = ()
    """The further roles of `Cop-Doctor`."""
    twin: "Named | None" = None
    """The modifier that the same word also names: `Backup`."""


@dataclass(frozen=True, slots=True)
class Bracketed:
    """`Lich(Bob, phases=2)` taken apart."""

    name: str
    params: Params
    remarks: tuple[str, ...]


def _value(text: str) -> Value:
    if "/" in text:
        return tuple(part.strip() for part in text.split("/"))
    return int(text) if text.isdecimal() else text


def bracketed(text: str) -> Bracketed:
    name, _, inside = text.removesuffix(")").partition("(")
    entries = [entry.partition("=") for entry in inside.split(",")]
    return Bracketed(
        name.strip(),
        tuple((key.strip(), _value(value.strip())) for key, equals, value in entries if equals),
        tuple(word.strip() for word, equals, _ in entries if word.strip() and not equals),
    )


def with_params(name: str, params: Iterable[tuple[str, Value]]) -> str:
    pairs = [f"{k}={'/'.join(v) if isinstance(v, tuple) else v}" for k, v in params]
    return f"{name}({', '.join(pairs)})" if pairs else name


def _in_digits(name: str) -> str:
    name = _NUMBER.sub(lambda word: _DIGITS[word[1].casefold()], name.translate(_DASHES))
    shots = _SHOTS.fullmatch(name)
    return f"{shots[1] or shots[2]}-Shot" if shots else name


def _is_slip(written: str, known: str) -> bool:
    """A plural, or one slip in a name too long for it to be another role, as Lover is of Loved."""
    one, other = name_key(written), name_key(known)
    if one == f"{other}s":
        return True
    if len(other) < _SHORTEST_MENDED or one[0] != other[0] or OSA.distance(one, other) != 1:
        return False
    changed = set(Counter(one) - Counter(other)) | set(Counter(other) - Counter(one))
    return len(one) != len(other) or changed <= set("aeiou")


class Speller:
    """A setup's roles and modifiers under every spelling."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        roles = {key: role for key, role in setup.roles.items() if not key.startswith(ANY_ROLE)}
        self._roles = {name_key(a): key for key, role in roles.items() for a in role.aliases}
        self._roles |= {name_key(key): key for key in setup.roles}
        self._suffixes = {name_key(key[2:]): key for key in setup.roles if key not in roles}
        self._patterns = {key: m.pattern for key, m in setup.modifiers.items() if m.pattern}
        self._modifiers = {
            name_key(name): key
            for key, modifier in setup.modifiers.items()
            for name in (*modifier.aliases, key)
            if not modifier.pattern
        }

    def role(self, text: str) -> Named | None:
        found = bracketed(text)
        spelt = name_key(found.name)
        if key := self._roles.get(spelt):
            return Named(key, with_params(key, found.params), True, found.params, found.remarks)
        for suffix, key in self._suffixes.items():
            if spelt.endswith(suffix) and (about := self._roles.get(spelt.removesuffix(suffix))):
                params = (("role", about), *found.params)
                written = with_params(f"{about} {key[2:]}", found.params)
                return Named(key, written, True, params, found.remarks)
        keys = [self._roles.get(name_key(piece), "") for piece in found.name.split("-")]
        if not all(keys) or self.modifier(found.name.partition("-")[0]):
            return None
        return Named(keys[0], "-".join(keys), True, (), found.remarks, tuple(keys[1:]))

    def modifier(self, text: str) -> Named | None:
        found = bracketed(text)
        plain = Named("", "", False, found.params, found.remarks)
        if key := self._modifiers.get(name_key(found.name)):
            return replace(plain, key=key, written=with_params(key, found.params))
        for name in (found.name, _in_digits(found.name)):
            for key, pattern in self._patterns.items():
                if match := re.fullmatch(pattern, name, re.I):
                    groups = [(k, _value(v.lower())) for k, v in match.groupdict().items() if v]
                    written = with_params(name, found.params)
                    return replace(plain, key=key, written=written, params=(*groups, *found.params))
        return None

    def first(self, words: Sequence[str]) -> tuple[Named, int] | None:
        """The longest name that the words start with, and how many of them it takes."""
        for size in range(min(len(words), LONGEST_NAME), 0, -1):
            text = " ".join(words[:size])
            if "(" in " ".join(words[: size - 1]):
                continue
            role, modifier = self.role(text), self.modifier(text)
            if role and modifier and not words[size:]:
                return replace(role, twin=modifier), size
            if named := modifier or role:
                return named, size
        return None

    def unglued(self, word: str) -> list[str]:
        """`Odd-Night-Cop` or `Dayvig` as several words; nothing if it cannot be parted."""
        name, bracket, inside = word.translate(_DASHES).partition("(")
        if len(pieces := [piece for piece in name.split("-") if piece.strip()]) > 1:
            return [*pieces[:-1], pieces[-1] + bracket + inside]
        for cut in range(2, len(name) - 1):
            if self.modifier(name[:cut]) and self.role(name[cut:]):
                return [name[:cut], name[cut:] + bracket + inside]
        return []

    def mended(self, words: Sequence[str]) -> list[str]:
        """The words, with a plural or a plain slip at their start put right; else nothing."""
        for size in range(1, min(len(words), LONGEST_NAME) + 1):
            name, bracket, inside = " ".join(words[:size]).partition("(")
            if not re.fullmatch(r"[^\W\d]{2,}(?:[ -]+[^\W\d]{2,})*", name.strip()):
                break
            meant = {name_key(known): known for known in self._known() if _is_slip(name, known)}
            if len({self._roles.get(key, key) for key in meant}) == 1:
                return [meant.popitem()[1] + bracket + inside, *words[size:]]
        return []

    def read(self, phrase: str) -> list[Named]:
        """The names that make up a phrase. Every word of it must belong to one."""
        words, found = words_of(phrase), []
        while words:
            if start := self.first(words):
                found.append(start[0])
                words = words[start[1] :]
            elif pieces := self.unglued(words[0]):
                words = pieces + words[1:]
            elif mended := self.mended(words):
                words = mended
            else:
                raise self.unknown(words, phrase)
        return found

    def _known(self) -> Iterator[str]:
        for key, role in self._setup.roles.items():
            if role.kind != "status":
                yield from (key.removeprefix(ANY_ROLE), *role.aliases)
        yield from (key for key in self._setup.modifiers if key not in self._patterns)
        yield from self._setup.factions

    def nearest(self, word: str, likeness: float = 0.75) -> str:
        """A name that the word may be a slip for. One that is only a part of it is none."""
        known = {name_key(name): name for name in self._known()}
        spelt = name_key(word)
        alike = [key for key in known if abs(len(key) - len(spelt)) <= 2]
        return known.get(nearest(spelt, alike, likeness) or "", "")

    def unknown(self, words: Sequence[str], phrase: str) -> InputError:
        tried = [" ".join(words[:size]).partition("(")[0].strip() for size in (1, 2, 3, 4)]
        slips = [(text, near) for text in tried if (near := self.nearest(text))]
        whole = [(text, near) for text, near in slips if len(near.split()) >= len(text.split())]
        word, near = whole[-1] if whole else (tried[0], "")
        return InputError(say("casts.unknown", word=word, phrase=phrase, near=near))


def words_of(phrase: str) -> list[str]:
    words: list[str] = WORD.findall(phrase)
    if len(words) > _MOST_WORDS:
        raise InputError(say("casts.too_long", most=_MOST_WORDS))
    if re.sub(r"\s", "", phrase) != re.sub(r"\s", "", "".join(words)):
        raise InputError(say("casts.brackets", phrase=phrase))
    return words
