"""Which player a piece of text names."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import groupby

from rapidfuzz.distance import OSA, Indel, LCSseq, Prefix

MAX_NAME_CHARS = 80
MAX_NAME_WORDS = 8
MAX_SHORT_WORDS = 4
"""A name of more words must be spelt right."""
_CLEAR_LEAD = 0.15
"""How far the best score must be ahead of the next for a match to be beyond doubt."""
_NUMBER_WORDS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "seven": "7"}

_LOOK_ALIKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
_DIGITS_AS_LETTERS = str.maketrans("013457", "oieast")
_NOT_ALNUM = re.compile(r"[\W_]+")
_DIGITS = re.compile(r"\d+")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")
_TOKEN = re.compile(r"[^\s,;/-]+-*(?![^\s,;/])|[^\s,;/-]+")
_CLAUSE_END = re.compile(r"[,;:(!?]|(?<=\w{4})\.\s|\.\.|\s[-–—/]|--")
_CAPITALS_THEN_MORE = re.compile(r"[A-Z]{3,}(?=[a-z]{2})")
_PET_ENDING = re.compile(r"(?:(?<=(\w))\1)?(?:s|y|ie)$")
_MENTION = re.compile(r"^(?:@|/?u/)")
_FILLERS = "a an and as at be by do for he her him his i if in is it me my no of on or so the "
_FILLERS += "this that them they to up us we who you all any now one out"
_COMMON = frozenset(_FILLERS.split())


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
    NONE = 8


@dataclass(frozen=True, slots=True)
class Match:
    """`seat` is set when the text names one seat; else `candidates` are those it may mean."""

    seat: str | None = None
    candidates: tuple[str, ...] = ()
    fit: Fit = Fit.NONE


def _unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def name_key(text: str) -> str:
    """The letters and digits of a name, without case or accents."""
    return _NOT_ALNUM.sub("", _unaccented(text).casefold().translate(_LOOK_ALIKES))


def account_key(name: str) -> str:
    """What two spellings of one account share. `Zoe` and `Zoë` may be two people."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


class _Name:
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
        return [form for form in forms if form not in _COMMON]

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


_name = lru_cache(maxsize=4096)(_Name)


def _short_for(said: _Name, name: _Name) -> float:
    """Initials, a first word and a word set apart by spaces beat other ways of shortening."""
    if said.key in name.initials:
        return 1 if len(said.key) < 3 else 0.5
    if len(said.key) == 2 and said.text.isupper() and said.key not in name.words:
        return 0  # Two capitals are more likely initials, perhaps another player's.
    if name.key.startswith(said.key[:-1] if said.text.endswith(("'s", "’s")) else said.key):
        return 1 if name.words[:1] == [said.key] else 0.5
    if said.key in name.folded.split():
        return 1
    return 0.5 * (said.key in name.words or said.key in name.tails)


def _starts_each(text: str, words: Sequence[str]) -> bool:
    """Whether `text` is the starts of these words run together, as "CapTK" is."""
    if not words or not text:
        return not words and not text
    shared = Prefix.similarity(text, words[0])
    return any(_starts_each(text[size:], words[1:]) for size in range(shared, 0, -1))


def _part_of(said: _Name, name: _Name) -> float:
    if 1 < len(name.words) < 5 and len(said.key) > 2 and _starts_each(said.key, name.words):
        return 1
    if len(said.key) < 3 or said.key not in name.key:
        return 0
    at_an_edge = name.key.endswith(said.key) or any(t.startswith(said.key) for t in name.tails)
    return at_an_edge or len(said.key) > 3


def _typo_of(said: _Name, name: _Name) -> float:
    size = len(said.key)
    if size < 4:
        return 0
    allowed = 1 + (size > 6) + (size > 10)
    forms = [*name.forms, name.key[:size]] if size > 4 else name.forms
    slips = min((OSA.distance(said.key, form) for form in forms if len(form) > 3), default=size)
    return 1 - slips / 8 if slips <= allowed else 0


def _abbreviation(said: _Name, name: _Name) -> float:
    """Some of its letters in order, as the initials of words that no capital marks."""
    if len(said.key) > 2 and any(sorted(said.key) == sorted(i) for i in name.initials):
        return 0.8
    if said.key[0] != name.key[:1] or LCSseq.similarity(said.key, name.key) < len(said.key):
        return 0
    has_initials = any(len(i) == len(said.key) and i.isalpha() for i in name.initials)
    scattered = 3 < len(said.key) < len(name.key) / 2 and _skeleton(said.key) != said.key
    if scattered and len(said.key) < 5 and said.text[1:].islower():
        return 0
    ends_it = len(said.key) == 2 and said.key[1] not in name.key[1:-1]
    return 0.6 if has_initials or scattered or ends_it else 0.8


@lru_cache(maxsize=4096)
def _skeleton(key: str) -> str:
    """What is left of a name spelt by ear: its first letter and its consonants, once each."""
    letters = [letter for letter, _ in groupby(key)]
    return key[:1] + "".join(letter for letter in letters[1:] if letter not in "aeiouy")


def _likeness(said: str, form: str) -> float:
    """A mangled name keeps a long start, or the whole of it, or most of its letters."""
    start = Prefix.similarity(said, form)
    kept = len(form) if form in said else start
    if kept > 4 or (kept == 4 and len(said) <= 8) or (start == len(form) >= len(said) - 2):
        return 0.9
    if len(said) < 4:
        return 0.75 * (len(form) == 3 and start > 0 and OSA.distance(said, form) == 1)
    if len(_skeleton(said)) > 3 and _skeleton(said) == _skeleton(form):
        return 0.85
    if start and len(form) > 4 and sorted(said) == sorted(form):
        return 0.85
    if start and len(form) > 4 and LCSseq.similarity(said, form) == len(form):
        return 0.8
    if len(said) > 4 and any(OSA.distance(said, form[-len(said) + n :]) < 2 for n in (0, 1)):
        return 0.75
    shared = Indel.normalized_similarity(said, form)
    if start >= 3 or (start == 2 and len(said) > 6):
        shared = max(shared, Indel.normalized_similarity(said, form[: len(said)]))
    enough = 0.8 if not start else 0.7 if len(said) < 9 else 0.65
    return min(shared, 0.85) if shared >= enough else 0


def _resemblance(said: _Name, name: _Name) -> float:
    letters = said.letters.removeprefix("the") if len(said.letters) > 6 else said.letters
    if len(letters) > 2 and (letters in name.key or _PET_ENDING.sub("", letters) in name.initials):
        return 0.9
    if len(letters) > 3 and letters in name.key[::-1]:
        return 0.9
    capitals = _CAPITALS_THEN_MORE.match(said.text)
    stem = capitals[0].lower() if capitals else _PET_ENDING.sub("", letters)
    if len(stem) > 2 and (name.letters.endswith(stem) or name.letters.startswith(stem)):
        return 0.8
    likeness = (_likeness(letters, form) for form in name.forms if len(form) > 2 < len(letters))
    return max([_abbreviation(said, name), *likeness])


_TESTS: tuple[tuple[Fit, Callable[[_Name, _Name], float]], ...] = (
    (Fit.SHORT, _short_for),
    (Fit.PART, _part_of),
    (Fit.TYPO, _typo_of),
    (Fit.LOOSE, _resemblance),
)


def _may_be_short(said: _Name) -> bool:
    """A single letter, or an everyday word, names only a player who is called just that."""
    return len(said.key) > 1 and (said.key not in _COMMON or said.text.isupper())


class Roster:
    """The seats of a game, by every name that they answer to.

    `names` gives each seat's accounts, oldest first. Keep the dead in it, so that a dead
    player's name is not taken for a typo of a living one's.

    >>> roster = Roster({"1": ["QuietHeron"], "2": ["QuietHarbor"]})
    >>> roster.match("heron").seat, roster.match("Quiet").candidates
    ('1', ('1', '2'))
    """

    def __init__(
        self,
        names: Mapping[str, Sequence[str]],
        nicknames: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self._current = {seat: accounts[-1] for seat, accounts in names.items()}
        self._names = [
            (seat, _name(name))
            for seat, accounts in names.items()
            for name in (*accounts, *(nicknames or {}).get(seat, ()))
        ]
        self._fitting = lru_cache(maxsize=1024)(self._search)
        self._spellings: dict[tuple[int, str], list[str]] = {}
        for seat, name in self._names:
            for spelling in name.spellings:
                self._spellings.setdefault(spelling, []).append(seat)

    def name(self, seat: str) -> str:
        """The account that holds a seat now."""
        return self._current[seat]

    def match(self, text: str, *, prefer: Collection[str] = (), loosest: Fit = Fit.LOOSE) -> Match:
        """The seat that the whole of `text` names. The closest kind of fit decides.

        Where it fits several seats equally and only one is in `prefer` (the living), that is it.
        """
        text = text.strip()
        if not text or len(text) > MAX_NAME_CHARS:
            return Match()
        seats, fit = self._fitting(text, loosest)
        seats = tuple(seat for seat in seats if seat in prefer) or seats
        return Match(seats[0] if len(seats) == 1 else None, seats, fit)

    def _search(self, text: str, loosest: Fit) -> tuple[tuple[str, ...], Fit]:
        said = _name(_MENTION.sub("", text) if text[0] in "@/u" else text)
        for fit, spelling in enumerate((text, said.folded, said.key, said.key)[: loosest + 1]):
            if seats := self._spellings.get((fit, spelling)):
                return tuple(dict.fromkeys(seats)), Fit(fit)
        for fit, test in _TESTS:
            if fit > loosest or not _may_be_short(said):
                break
            scores = [(score, seat) for seat, name in self._names if (score := test(said, name))]
            if scores:
                least = max(scores)[0] - _CLEAR_LEAD
                return tuple(dict.fromkeys(s for score, s in scores if score > least)), fit
        return (), Fit.NONE

    def match_start(
        self, text: str, *, prefer: Collection[str] = (), loosest: Fit = Fit.LOOSE
    ) -> tuple[Match, str]:
        """The seat named at the start of `text`, and the text after the name.

        The longest run of words that is plainly a name wins; failing that, the closest fit.
        """
        text = text.strip()
        ends = [token.end() for token in _TOKEN.finditer(text, 0, MAX_NAME_CHARS)][:MAX_NAME_WORDS]
        clause = _CLAUSE_END.search(text, 1, MAX_NAME_CHARS)
        stop = clause.start() if clause else len(text)
        best, rest = Match(), text
        short = min(stop, ends[:MAX_SHORT_WORDS][-1]) if ends else 0
        for end in sorted({*ends, stop}, reverse=True):
            limit = loosest if end <= short else min(loosest, Fit.DIGITS)
            found = self.match(text[:end], prefer=prefer, loosest=limit)
            if found.fit <= Fit.SHORT:
                return found, text[end:].lstrip()
            if found.fit < best.fit or (found.fit == best.fit and found.seat and not best.seat):
                best, rest = found, text[end:].lstrip()
        return best, rest
