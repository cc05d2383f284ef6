"""Marked words cut into sentences and clauses."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from parsers.orders import cues, lexicon
from parsers.orders.words import ABILITY_MARKS, Token, WordKind

_STOPS = (".", "?", "\n")
_PAUSES = (",", ";", ":", "-", "(", ")", '"', "*")
_OPENERS = frozenset(
    [
        "but",
        "because",
        "since",
        "so",
        "though",
        "although",
        "however",
        "if",
        "unless",
        "otherwise",
        "else",
        "while",
        "before",
        "until",
        "which",
        "whereas",
        "provided",
        "assuming",
    ]
)
_NAME_FOLLOWERS = lexicon.FILLER | {"or", ",", ".", "?", "\n", ")", "(", "-", "because", "else", ""}
_NO_REASON = lexicon.LINKING | {
    WordKind.NAME,
    WordKind.CHOICE,
    WordKind.ANY,
    "tomorrow",
    "next",
    WordKind.OTHER_TIME,
}
_AFTER_A_SUBJECT = ("is", "s", "will", "can", "gets", "tomorrow", "next", WordKind.OTHER_TIME)
_FINDS_OUT = ("see", "know", "me", "out", "check", "learn", "sorry", "apologies", "even", "as")
_MOST_CLAUSES, _MOST_IN_A_SENTENCE, _MOST_WORDS = 200, 30, 100
_BULLET = re.compile(r"\s*(?:[-*•]|\d\d?[.):])\s")


@lru_cache(maxsize=8192)
def _found(cue: re.Pattern[str], text: str) -> bool:
    return bool(cue.search(text))


@dataclass(frozen=True)
class Clause:
    words: tuple[Token, ...]
    sentence: int
    line: int
    asks: bool = False
    """Its sentence ends in a question mark."""
    quoted: bool = False
    listed: bool = False
    """Its line has a bullet or a number."""
    introduces: bool = False
    """Its sentence ends in a colon."""

    @cached_property
    def shape(self) -> str:
        return " ".join(word.shape for word in self.words)

    @cached_property
    def text(self) -> str:
        """As `shape`, but with the words for abilities as they were written."""
        kept = (WordKind.NAME, WordKind.NOW, WordKind.OTHER_TIME)
        return " ".join(word.shape if word.mark in kept else word.text for word in self.words)

    @property
    def names(self) -> list[Token]:
        return [word for word in self.words if word.mark is WordKind.NAME]

    @property
    def verbs(self) -> list[Token]:
        return [word for word in self.words if word.mark in ABILITY_MARKS]

    @property
    def choices(self) -> list[Token]:
        """Less one that is turned down, as in "not the gun"."""
        return [
            word
            for place, word in enumerate(self.words)
            if word.mark is WordKind.CHOICE
            and not any(each.text in ("not", "of") for each in self.words[:place][-2:])
        ]

    def says(self, cue: re.Pattern[str]) -> bool:
        return _found(cue, self.text)


def _shape(words: Sequence[Token], place: int) -> str:
    return words[place].shape if 0 <= place < len(words) else ""


def _joins_names(words: Sequence[Token], place: int) -> bool:
    """In "Ann, Bob" it does, and in "Ann, Bob is town" it does not."""
    around = (_shape(words, place - 1), _shape(words, place + 1))
    return around == (WordKind.NAME, WordKind.NAME) and _shape(words, place + 2) in _NAME_FOLLOWERS


def _is_pause(words: Sequence[Token], place: int) -> bool:
    word, before, after = (_shape(words, place + step) for step in (0, -1, 1))
    if word not in _PAUSES or _joins_names(words, place):
        return False
    labels = word in ":-" and after == WordKind.NAME and before not in ("", WordKind.NAME)
    return not labels and not (word == ":" and cues.CANCELLING.fullmatch(before))


def _opens_clause(words: Sequence[Token], place: int) -> bool:
    word, before, after = (_shape(words, place + step) for step in (0, -1, 1))
    if word == "if":
        return words[place - 1].text not in _FINDS_OUT and before not in ("only", "or", "V")
    if word in ("and", "or", "then", "&"):
        if after == WordKind.NAME:
            return word != "&" and _shape(words, place + 2) in _AFTER_A_SUBJECT
        return after not in ("me", "myself", "the", WordKind.CHOICE, "") and word != "&"
    if word in ("to", "for") and before == WordKind.NAME:
        # "Watch Ann to catch Hal" and "shoot Bob for voting Ann" go on to give a reason.
        aimed = any(each.mark in ABILITY_MARKS for each in words[max(place - 4, 0) : place])
        return aimed and after.isalpha() and after not in _NO_REASON
    if "even" in (word, before):
        return word == "even" and after in ("though", "if")
    if word == "as":
        return after in lexicon.SUBJECTS or after in ("it", "long")
    if word == "i":
        return before in ("no", "wait", "actually")
    return word in _OPENERS and before not in ("anyone", "anybody", "everyone", "as", "or", "if")


def _split(words: Sequence[Token]) -> Iterator[tuple[list[Token], bool]]:
    """A sentence's clauses, and whether each is within quotation marks."""
    held: list[Token] = []
    quoted = False
    for place, word in enumerate(words):
        pause = _is_pause(words, place)
        if held and (pause or _opens_clause(words, place)):
            yield held, quoted
            held = []
        quoted ^= word.text == '"'
        if not pause:
            held.append(word)
    if held:
        yield held, quoted


def _sentences(words: Sequence[Token]) -> Iterator[tuple[list[Token], bool]]:
    held: list[Token] = []
    for place, word in enumerate(words):
        if word.shape not in _STOPS:
            held.append(word)
        elif held and not (word.text == "\n" and _runs_on(words, place)):
            yield held, word.text == "?"
            held = []
    if held:
        yield held, False


def _runs_on(words: Sequence[Token], place: int) -> bool:
    """A label with one name on the next line: "Target:", then "Bob"."""
    ahead = [_shape(words, place + step) for step in range(1, 5)]
    alone = ahead[0] == WordKind.NAME and ahead[1:3] != ["\n", WordKind.NAME]
    return _shape(words, place - 1) == ":" and alone


def clauses_of(text: str, words: Sequence[Token]) -> list[Clause]:
    found = []
    for number, (sentence, asks) in enumerate(_sentences(words)):
        start = text.rfind("\n", 0, sentence[0].start) + 1
        blank = Clause(
            (), number, text.count("\n", 0, start), asks, introduces=sentence[-1].text == ":"
        )
        listed = bool(_BULLET.match(text, start))
        found += [
            replace(blank, words=tuple(part), quoted=quoted, listed=listed)
            for part, quoted in _split(sentence)
        ]
    return [clause for clause in found if not (clause.listed and clause.text.isdigit())]


def is_readable(clauses: Sequence[Clause]) -> bool:
    """Weighing clauses against each other takes too long beyond these bounds."""
    longest = max(Counter(clause.sentence for clause in clauses).values(), default=0)
    wordiest = max((len(clause.words) for clause in clauses), default=0)
    return (
        len(clauses) <= _MOST_CLAUSES and longest <= _MOST_IN_A_SENTENCE and wordiest <= _MOST_WORDS
    )
