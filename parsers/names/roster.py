"""The seats of a game, and which of them a piece of text names."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from parsers.names import model
from parsers.names.likeness import Features, likeness, namelessness
from parsers.names.spelling import (
    COMMON_WORDS,
    Fit,
    may_be_short,
    name_of,
    part_of,
    short_for,
    typo_of,
)

MAX_NAME_CHARS = 80
MAX_NAME_WORDS = 8
MAX_SHORT_WORDS = 4
"""A name of more words must be spelt right."""
_CLEAR_LEAD = 0.15
"""How far the best score must be ahead of the next for a match to be beyond doubt."""
_TOKEN = re.compile(r"[^\s,;/-]+-*(?![^\s,;/])|[^\s,;/-]+")
_CLAUSE_END = re.compile(r"[,;:(!?]|(?<=\w{4})\.\s|\.\.|\s[-–—/]|--")
_MENTION = re.compile(r"^(?:@|/?u/)")
_WORD = re.compile(r"\w{2,}")
_ASCII_GAPS = re.sub(r"\W", " ", bytes(range(128)).decode())
"""A table that splits ASCII into the same words, several times as fast."""
_MAX_TALK_CHARS = 3000
_PLAIN_FITS = {Fit.SHORT: short_for, Fit.PART: part_of, Fit.TYPO: typo_of}
_FITS = tuple(Fit)


@dataclass(frozen=True, slots=True)
class Match:
    """`seat` is set when the text names one seat; else `candidates` are those it may mean."""

    seat: str | None = None
    candidates: tuple[str, ...] = ()
    fit: Fit = Fit.NONE


_NOBODY = Match()


def _among(seats: Sequence[str], fit: Fit) -> Match:
    distinct = tuple(dict.fromkeys(seats))
    return Match(distinct[0] if len(distinct) == 1 else None, distinct, fit)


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
            (seat, name_of(name))
            for seat, accounts in names.items()
            for name in (*accounts, *(nicknames or {}).get(seat, ()))
        ]
        self._fitting = lru_cache(maxsize=4096)(self._search)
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
            return _NOBODY
        found = self._fitting(text, loosest)
        if len(found.candidates) < 2:
            return found
        return _among([s for s in found.candidates if s in prefer] or found.candidates, found.fit)

    def _search(self, text: str, loosest: Fit) -> Match:
        said = name_of(_MENTION.sub("", text) if text[0] in "@/u" else text)
        if loosest <= Fit.DIGITS:
            spelt = (text, said.folded, said.key, said.key)
            for spelling in zip(_FITS[: loosest + 1], spelt, strict=False):
                if seats := self._spellings.get(spelling):
                    return _among(seats, spelling[0])
            return _NOBODY
        closer = self._fitting(text, _FITS[loosest - 1])
        if closer.candidates or not may_be_short(said):
            return closer
        if test := _PLAIN_FITS.get(loosest):
            scores = [(score, seat) for seat, name in self._names if (score := test(said, name))]
            if scores:
                least = max(scores)[0] - _CLEAR_LEAD
                return _among([seat for score, seat in scores if score > least], loosest)
        elif " " not in text:
            chances = model.chances("alone", self.evidence([said.text]))
            seats = [seat for seat, chance in chances.items() if seat and chance >= model.POSSIBLE]
            if sum(chances[seat] for seat in seats) >= model.LIKELY:
                return _among(seats, Fit.LOOSE)
        return _NOBODY

    def evidence(self, wordings: Sequence[str]) -> dict[str | None, Features]:
        """How like each seat's names the best of some wordings is. None stands for no player."""
        found: dict[str | None, Features] = {None: namelessness(wordings[0])}
        for seat, name in self._names:
            features = found.setdefault(seat, {})
            for wording in wordings:
                for feature, value in likeness(wording, name.text).items():
                    features[feature] = max(value, features.get(feature, 0))
        return found

    def named_in(self, text: str) -> frozenset[str]:
        """The seats that running text seems to speak of. It is quick, and rough."""
        text = text[:_MAX_TALK_CHARS].lower()
        words = text.translate(_ASCII_GAPS).split() if text.isascii() else _WORD.findall(text)
        called = (word for word in self._calls.keys() & words if len(word) > 1)
        return frozenset(seat for word in called for seat in self._calls[word])

    @cached_property
    def _calls(self) -> dict[str, list[str]]:
        calls: dict[str, list[str]] = {}
        for seat, name in self._names:
            starts = (name.key[:size] for size in range(4, len(name.key)))
            for word in {*name.forms, *name.initials, *starts} - COMMON_WORDS:
                calls.setdefault(word, []).append(seat)
        return calls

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
        best, rest = _NOBODY, text
        short = min(stop, ends[:MAX_SHORT_WORDS][-1]) if ends else 0
        for end in sorted({*ends, stop}, reverse=True):
            limit = loosest if end <= short else min(loosest, Fit.DIGITS)
            found = self.match(text[:end], prefer=prefer, loosest=limit)
            if found.fit <= Fit.SHORT:
                return found, text[end:].lstrip()
            if found.fit < best.fit or (found.fit == best.fit and found.seat and not best.seat):
                best, rest = found, text[end:].lstrip()
        return best, rest
