"""A name in the forms that get compared, and the plain ways of shortening or mistyping one."""

import re
import unicodedata
from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property, lru_cache

from rapidfuzz.distance import OSA, LCSseq, Prefix

_NUMBER_WORDS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "seven": "7"}

_LOOK_ALIKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
_DIGITS_AS_LETTERS = str.maketrans("013457", "oieast")
_NOT_ALNUM = re.compile(r"[\W_]+")
_DIGITS = re.compile(r"\d+")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")
_FILLERS = "a an and as at be by do for he her him his i if in is it me my no of on or so the "
_FILLERS += "this that them they to up us we who you all any now one out"
COMMON_WORDS = frozenset(_FILLERS.split())


class Fit(IntEnum):
    """How closely text fits a name, closest first."""

    EXACT = 0
    CASE = 1
    SPELLING = 2
    """The same letters and digits, whatever the accents, spaces and punctuation."""
    DIGITS = 3
    SHORT = 4
    """Its start, its initials or some of its words."""
    PART = 5
    TYPO = 6
    LOOSE = 7
    """None of those, but the fitted model finds a likeness."""
    NONE = 8


def _unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def name_key(text: str) -> str:
    """The letters and digits of a name, without case or accents."""
    plain = text.lower() if text.isascii() else _unaccented(text).casefold().translate(_LOOK_ALIKES)
    return plain if plain.isalnum() or not plain else _NOT_ALNUM.sub("", plain)


def account_key(name: str) -> str:
    """What two spellings of one account share. `Zoe` and `Zoë` may be two people."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


class Name:
    """A name, or what a player wrote for one, in the forms that get compared."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.folded = account_key(text)
        self.key = name_key(text)

    @cached_property
    def letters(self) -> str:
        return _DIGITS.sub("", self.key)

    @cached_property
    def spellings(self) -> list[tuple[Fit, str]]:
        spelt = [(Fit.EXACT, self.text), (Fit.CASE, self.folded), (Fit.SPELLING, self.key)]
        if self.letters:
            spelt += (
                (Fit.DIGITS, self.letters),
                (Fit.DIGITS, self.key.translate(_DIGITS_AS_LETTERS)),
            )
        return [(fit, spelling) for fit, spelling in spelt if spelling]

    @cached_property
    def words(self) -> list[str]:
        return [key for word in _WORD.findall(_unaccented(self.text)) if (key := name_key(word))]

    @cached_property
    def tails(self) -> list[str]:
        """The name from each of its words on."""
        return ["".join(self.words[start:]) for start in range(len(self.words))]

    @cached_property
    def forms(self) -> list[str]:
        """What people may be trying to spell."""
        forms = {self.key, self.letters, *self.words, *self.tails}
        return [form for form in forms if form not in COMMON_WORDS]

    @cached_property
    def initials(self) -> set[str]:
        spaced = [key for word in re.split(r"[\s_.-]+", self.text) if (key := name_key(word))]
        lettered = [word for word in self.words if not word.isdigit()]
        weighty = [word for word in lettered if word not in ("the", "of", "a", "and")]
        forms = {"".join(w[0] for w in ws) for ws in (self.words, spaced, lettered, weighty)}
        forms.add("".join(word if word.isdigit() else word[0] for word in self.words))
        forms.add("".join(_NUMBER_WORDS.get(word, word[0]) for word in self.words))
        forms.add(name_key("".join(filter(str.isupper, self.text))))
        return {form for form in forms if len(form) > 1}


name_of = lru_cache(maxsize=4096)(Name)


def short_for(said: Name, name: Name) -> float:
    """Initials, a first word and a word set apart by spaces beat other ways of shortening."""
    if said.key in name.initials:
        return 1 if len(said.key) < 3 else 0.5
    if said.key[:-1] not in name.key:
        return 0
    if len(said.key) == 2 and said.text.isupper() and said.key not in name.words:
        return 0  # Two capitals are more likely initials, perhaps another player's.
    if name.key.startswith(said.key[:-1] if said.text.endswith(("'s", "’s")) else said.key):
        return 1 if name.words[:1] == [said.key] else 0.5
    if said.key in name.folded.split():
        return 1
    return 0.5 * (said.key in name.words or said.key in name.tails)


def starts_each(text: str, words: Sequence[str]) -> bool:
    """Whether `text` is the starts of these words run together, as "CapTK" is."""
    if not words or not text:
        return not words and not text
    shared = Prefix.similarity(text, words[0])
    return shared > 0 and any(starts_each(text[n:], words[1:]) for n in range(shared, 0, -1))


def part_of(said: Name, name: Name) -> float:
    if len(said.key) < 3 or said.key[0] not in name.key:
        return 0
    if 1 < len(name.words) < 5 and starts_each(said.key, name.words):
        return 1
    if said.key not in name.key:
        return 0
    at_an_edge = name.key.endswith(said.key) or any(t.startswith(said.key) for t in name.tails)
    return at_an_edge or len(said.key) > 3


def typo_of(said: Name, name: Name) -> float:
    size = len(said.key)
    if size < 4:
        return 0
    allowed = 1 + (size > 6) + (size > 10)
    if LCSseq.similarity(said.key, name.key) < size - allowed:
        return 0  # Every form's letters are in the key, in order.
    forms = [*name.forms, name.key[:size]] if size > 4 else name.forms
    slips = min((OSA.distance(said.key, form) for form in forms if len(form) > 3), default=size)
    return 1 - slips / 8 if slips <= allowed else 0


def may_be_short(said: Name) -> bool:
    """A single letter, or an everyday word, names only a player who is called just that."""
    return len(said.key) > 1 and (said.key not in COMMON_WORDS or said.text.isupper())
