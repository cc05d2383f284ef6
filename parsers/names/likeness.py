"""The measures of likeness between written words and a name. The model says what each is worth."""

import re
from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import OSA, Indel, JaroWinkler, LCSseq, Postfix, Prefix

from parsers.names.spelling import (
    COMMON_WORDS,
    Name,
    name_key,
    name_of,
    part_of,
    starts_each,
    typo_of,
)

Features = dict[str, float]
"""Each is from 0 to 1, and those that are 0 are left out."""

_PET_ENDING = re.compile(r"(?:(?<=(\w))\1)?(?:s|z|y|ie|ey|o|ers?|ster|kins)$")
_STUTTER = re.compile(r"(..?)\1{2,}")
_THE = re.compile(r"^the[\W_]*(?=\w{3})", re.IGNORECASE)
_CAPITALS = re.compile(r"[A-Z]")
_SOUNDS = str.maketrans("cqzjxw", "kksgku")


@lru_cache(maxsize=4096)
def _sound(key: str) -> str:
    """What is left of a name spelt by ear: its first letter and its consonants, once each."""
    key = key.replace("ph", "f").translate(_SOUNDS)
    return key[:1] + "".join(
        [c for before, c in pairwise(key) if c != before and c not in "aeiouyh"]
    )


@lru_cache(maxsize=4096)
def _runs(key: str) -> frozenset[str]:
    return frozenset(key[at : at + 3] for at in range(len(key) - 2))


def _above(value: float, floor: float) -> float:
    return max(value - floor, 0) / (1 - floor)


def _could_be_initials(initials: str, name: str) -> bool:
    """Whether a name written without capitals splits into syllables that start so."""
    if not (initials and name.startswith(initials[0])):
        return not initials and not name
    vowel = next((at for at, letter in enumerate(name) if letter in "aeiouy"), len(name))
    ends = range(max(vowel + 1, 2), min(len(name), 12) + 1)
    return len(initials) < 7 and any(_could_be_initials(initials[1:], name[end:]) for end in ends)


def _as_abbreviation(said: Name, name: Name) -> Features:
    key = said.key
    in_order = key[0] == name.key[:1] and LCSseq.similarity(key, name.key) == len(key)
    capitals = "".join(_CAPITALS.findall(said.text)).lower()
    stems = {_PET_ENDING.sub("", key), capitals, said.letters}
    near = (i for i in name.initials if len(i) + len(key) > 4)
    return {
        "letters in order": in_order,
        "two letters in order": in_order and len(key) == 2,
        "many in order": in_order * min(len(key) - 2, 3) / 3,
        "could be its initials": in_order and _could_be_initials(key, name.letters),
        "capitals in order": in_order and said.text.isupper() and len(key) < 6,
        "in order, without vowels": in_order and set(key[1:]).isdisjoint("aeiou"),
        "in order, but it has other initials": in_order
        and any(len(i) == len(key) and i != key and i.isalpha() for i in name.initials),
        "starts of its words": 1 < len(name.words) < 5 and starts_each(key, name.words),
        "initials with more": not stems.isdisjoint(name.initials),
        "nearly its initials": any(
            OSA.distance(key, i) < 2 or sorted(key) == sorted(i) for i in near
        ),
        "its digits": key != said.letters and re.sub(r"\D", "", key) in name.key,
    }


def _as_mangling(said: Name, name: Name) -> Features:
    key = said.letters or said.key
    forms = [form for form in name.forms if len(form) > 2] or [name.key]
    stem, size = _PET_ENDING.sub("", key), len(key)
    cuts = {
        *forms,
        *(form[:size] for form in forms),
        name.letters[-size:],
        name.letters[1 - size :],
    }
    start = max(Prefix.similarity(key, form) for form in forms)
    held = max((len(form) for form in forms if form in key), default=0)
    tails = [name.letters[at:] for at in range(1, len(name.letters) - 2)]
    ends = (JaroWinkler.similarity(key, tail) for tail in tails if tail[0] == key[0])
    sound, letters = _sound(key), sorted(key)
    long_enough = min(size - 2, 3) / 3
    return {
        "first letter": key[0] == name.key[:1],
        "shared start": min(start, 5) / 5,
        "shared start, as a share": start / size * long_enough,
        "shared end": _above(min(max(Postfix.similarity(key, f) for f in forms), 5) / 5, 0.2),
        "shared runs": min(len(_runs(key) & _runs(name.letters)), 4) / 4,
        "holds a word of it": min(held, 6) / 6,
        "inside it": len(stem) > 2 and stem in name.key,
        "at an end of it": len(stem) > 2
        and stem in (name.key[: len(stem)], name.letters[-len(stem) :]),
        "shared letters": _above(max(Indel.normalized_similarity(key, f) for f in forms), 0.4),
        "few slips": _above(max(OSA.normalized_similarity(key, c) for c in cuts), 0.4)
        * long_enough,
        "alike from the start": _above(max(JaroWinkler.similarity(key, f) for f in forms), 0.6),
        "alike from a later start": _above(max(ends, default=0), 0.7) * long_enough,
        "sounds alike": len(sound) > 1 and sound in map(_sound, cuts),
        "jumbled": size > 3 and any(len(f) == size and sorted(f) == letters for f in forms),
    }


def _without_the(said: Name, name: Name) -> tuple[Name, Name]:
    """A leading "the" says nothing of who is meant, whether both have it or a writer added it."""
    rest = _THE.sub("", said.text)
    if rest != said.text and _THE.match(name.text):
        return name_of(rest), name_of(_THE.sub("", name.text))
    return name_of(rest) if name.key.startswith(name_key(rest)) else said, name


@lru_cache(maxsize=4096)
def likeness(written: str, name: str) -> Features:
    said, called = _without_the(name_of(written), name_of(name))
    if said.key[4:] and _STUTTER.search(said.key) and not _STUTTER.search(called.key):
        said = name_of(_STUTTER.sub(r"\1", said.key))
    if len(said.key) < 2 or not called.key:
        return {}
    if (
        len(_runs(said.key[::-1]) & _runs(called.key))
        > len(_runs(said.key) & _runs(called.key)) + 1
    ):
        said = name_of(said.key[::-1])  # Some names are a word spelt backwards.
    if LCSseq.similarity(said.key, called.key) < max(
        2, min(len(said.key), len(called.key), 8) // 2
    ):
        return {}
    features = _as_abbreviation(said, called)
    if said.key[2:]:  # Two letters are initials, and how they resemble a name is chance.
        features |= _as_mangling(said, called)
    features["part of it"] = part_of(said, called)
    features["typo of it"] = typo_of(said, called) > 0
    features["shares a word"] = any(len(w) > 2 and w in called.forms for w in said.words)
    return {feature: float(value) for feature, value in features.items() if value > 0}


def namelessness(written: str) -> Features:
    """The signs that words name no player."""
    said = name_of(written)
    features = {
        "no player": 1,
        "no player: several words": min(written.count(" "), 3) / 3,
        "no player: length": min(len(said.key), 12) / 12,
        "no player: everyday word": said.key in COMMON_WORDS,
        "no player: lower case": written.islower(),
    }
    return {feature: float(value) for feature, value in features.items() if value}
