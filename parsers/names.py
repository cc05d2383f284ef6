"""Which player a piece of text names."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from rapidfuzz.distance import OSA, LCSseq, Prefix

MAX_NAME_CHARS = 80
MAX_NAME_WORDS = 8

_LOOK_ALIKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
_DIGITS_AS_LETTERS = str.maketrans("013457", "oieast")
_NOT_ALNUM = re.compile(r"[\W_]+")
_DIGITS = re.compile(r"\d+")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")
_TOKEN = re.compile(r"[^\s,;/]+")
_CLAUSE_END = re.compile(r"[,;:(!?]|\.(?:\s|\.|$)|\s[-–—/]|--")
_MENTION = re.compile(r"^(?:@|/?u/)")
_FILLERS = "a an and as at be by do for he her him his i if in is it me my no not of on or so the "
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
    def words(self) -> list[str]:
        return [key for word in _WORD.findall(_unaccented(self.text)) if (key := name_key(word))]

    @cached_property
    def tails(self) -> list[str]:
        """The name from each of its words on."""
        return ["".join(self.words[start:]) for start in range(len(self.words))]

    @cached_property
    def initials(self) -> set[str]:
        spaced = [key for word in re.split(r"[\s_.-]+", self.text) if (key := name_key(word))]
        lettered = [word for word in self.words if not word.isdigit()]
        weighty = [word for word in lettered if word not in ("the", "of", "a", "and")]
        forms = {"".join(w[0] for w in ws) for ws in (self.words, spaced, lettered, weighty)}
        forms.add("".join(word if word.isdigit() else word[0] for word in self.words))
        forms.add(name_key("".join(filter(str.isupper, self.text))))
        return {form for form in forms if len(form) > 1}


def _same_but_for_digits(said: _Name, name: _Name) -> bool:
    if len(said.key) < 2:
        return False
    return said.key in (name.letters, name.key.translate(_DIGITS_AS_LETTERS))


def _is_short_for(said: _Name, name: _Name) -> bool:
    if len(said.key) < 2:
        return False
    if name.key.startswith(said.key) or said.key in name.initials:
        return True
    return said.key in name.words or said.key in name.tails


def _is_part_of(said: _Name, name: _Name) -> bool:
    if len(said.key) < 3:
        return False
    return name.key.endswith(said.key) or (
        said.key in name.key
        and (len(said.key) > 3 or any(tail.startswith(said.key) for tail in name.tails))
    )


def _is_typo_of(said: _Name, name: _Name) -> bool:
    size = len(said.key)
    if size < 4:
        return False
    allowed = 1 + (size > 6) + (size > 10)
    forms = [name.key, name.letters, *name.words, *name.tails]
    if size > 4:
        forms.append(name.key[:size])
    return any(
        len(form) > 3 and OSA.distance(said.key, form, score_cutoff=allowed) <= allowed
        for form in forms
    )


def _is_loosely(said: _Name, name: _Name) -> bool:
    """Mangled after the first letters, or shortened by leaving letters out."""
    if len(said.key) < 2:
        return False
    if any(Prefix.similarity(said.key, tail) >= 4 for tail in name.tails):
        return True
    return said.key[0] == name.key[:1] and LCSseq.similarity(said.key, name.key) == len(said.key)


_TESTS: tuple[tuple[Fit, Callable[[_Name, _Name], bool]], ...] = (
    (Fit.EXACT, lambda said, name: said.text == name.text),
    (Fit.CASE, lambda said, name: said.folded == name.folded),
    (Fit.SPELLING, lambda said, name: said.key == name.key != ""),
    (Fit.DIGITS, _same_but_for_digits),
    (Fit.SHORT, _is_short_for),
    (Fit.PART, _is_part_of),
    (Fit.TYPO, _is_typo_of),
    (Fit.LOOSE, _is_loosely),
)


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
            (seat, _Name(name))
            for seat, accounts in names.items()
            for name in (*accounts, *(nicknames or {}).get(seat, ()))
        ]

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
        said = _Name(_MENTION.sub("", text))
        for fit, fits in _TESTS:
            if fit > loosest or (fit > Fit.DIGITS and said.key in _COMMON and not text.isupper()):
                break
            if seats := list(dict.fromkeys(s for s, name in self._names if fits(said, name))):
                seats = [seat for seat in seats if seat in prefer] or seats
                return Match(seats[0] if len(seats) == 1 else None, tuple(seats), fit)
        return Match()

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
        for end in sorted({*ends, stop}, reverse=True):
            limit = loosest if end <= stop else min(loosest, Fit.DIGITS)
            found = self.match(text[:end], prefer=prefer, loosest=limit)
            if found.fit <= Fit.SHORT:
                return found, text[end:].lstrip()
            if found.fit < best.fit or (found.fit == best.fit and found.seat and not best.seat):
                best, rest = found, text[end:].lstrip()
        return best, rest
