"""Ranking the living for a name that no plain rule settles."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from parsers.names import Fit, Match, Roster, model
from parsers.names.likeness import Features
from parsers.names.spelling import COMMON_WORDS

_NAME_ENDS = re.compile(
    r"(?:['’]?s)? (?:slot|spot|seat|replacement)\b|"
    r"[,;:!?]|(?<=\S)\s*\(|(?<=\w{4})\.\s|\.\.|\s[-–—/]|--|"
    r"\s(?:because|cause|since|for|again|until|till|please|now|he|she|you|i|it|lol)\b",
    re.IGNORECASE,
)
_MOST_WORDS = 4
_MOST_OFFERED = 3
_CLEAR_LEAD = 2
_SOME_LIKENESS = 0.02
"""Context alone counts no vote: by its spelling, a seat must have had this chance."""


@dataclass(frozen=True, slots=True)
class Guess:
    match: Match
    sure: bool = False


def name_part(words: str) -> str:
    """The first few words, up to where a reason seems to begin."""
    end = _NAME_ENDS.search(words, 1)
    part = words[: end.start() if end else None]
    gaps = [gap.start() for gap in re.finditer(" ", part)]
    return part[: gaps[_MOST_WORDS - 1]] if len(gaps) >= _MOST_WORDS else part


def guess(
    name: str,
    plain: Match,
    roster: Roster,
    living: Collection[str],
    clues: dict[str | None, Features],
) -> Guess:
    """`plain` is what the rules of spelling made of `name`. Without a seat, ask the voter."""
    parts = re.split(r"[\s/_]+", name)[:_MOST_WORDS]
    words = [word for word in parts if len(word) > 2 and word.lower() not in COMMON_WORDS]
    spelt = roster.evidence([name] if plain.candidates else list(dict.fromkeys([name, *words])))
    spelt = {seat: f for seat, f in spelt.items() if seat is None or seat in living or not living}
    by_spelling = model.chances("alone", spelt)
    chances = model.chances("in a thread", {s: f | clues.get(s, {}) for s, f in spelt.items()})
    ranked = [seat for seat in chances if seat is not None]
    if not ranked:
        return Guess(plain)
    best, fit = ranked[0], plain.fit if plain.candidates else Fit.LOOSE
    shared = len(plain.candidates) > 1
    enough = model.SURE if shared else model.POSSIBLE if plain.seat == best else model.PROBABLE
    if " " in name and not plain.candidates:
        enough = model.LIKELY  # Some word of a phrase will always be a little like some name.
    enough = max([enough, *(_CLEAR_LEAD * chances[seat] for seat in ranked[1:2])])
    if chances[best] >= enough and by_spelling[best] >= _SOME_LIKENESS:
        return Guess(Match(best, (best,), fit), chances[best] >= model.SURE and not shared)
    offered = [s for s in ranked if s in plain.candidates or chances[s] >= model.POSSIBLE]
    return Guess(Match(None, tuple(offered if shared else offered[:_MOST_OFFERED]), fit))
