"""Marked words that mean a vote without its keyword: "No lynch", "Retract", "Voute: Bob"."""

import itertools
import re
from collections.abc import Iterator

from rapidfuzz.distance import OSA

from parsers.markup import Line
from parsers.names import Fit, name_key
from parsers.votes.glance import may_be_unusual
from parsers.votes.targets import MAX_QUOTED_CHARS, Surroundings, read_target, refused
from parsers.votes.values import Act, WrittenVote
from parsers.votes.vocabulary import MOVE_TO, NO_LYNCH, WITHDRAW

_MOST_STRETCHES = 10
_FIRST_WORD = re.compile(r"(\W*)([^\W\d_]+)\s*(:?)\s*(.*)")
_REAL_WORDS = re.compile(r"[dmnrt]ote|vol?te?[drs]|vole|volte|vo|vet[eo]?")
_LIKE_A_VOTE = re.compile(
    rf"\W*(?:i(?:['’]m| am)? )?(?:(?:lynch|elim(?:inate)?|hammer|hang|execute?|banish|exile|yeet|"
    rf"vtl|vte|v)(?:ing)?\b[\s:-]*|{MOVE_TO}\b)(?P<after>.+)"
    r"|(?P<before>.+) (?:gets|has|can have) my vote\W*",
    re.IGNORECASE,
)
_LIKE_AN_UNVOTE = re.compile(rf"\W*(?:i )?(?:{WITHDRAW}|uv|(?P<idle>not voting))\b(.*)", re.I)
_EVERYDAY = re.compile(r"\W*(?:sleep|skip|no ?kill)\b", re.IGNORECASE)
_AN_ANSWER = re.compile(r"\W*(?:none|nobody|no\W*one)\b", re.IGNORECASE)


def _is_slip(word: str, meant: str) -> bool:
    squeezed = re.sub(r"(.)\1+", r"\1", word)
    near = OSA.distance(word, meant) == 1 or (squeezed == meant != word)
    return near and not _REAL_WORDS.fullmatch(word.removeprefix("un"))


def _named(text: str, words: str, context: Surroundings) -> WrittenVote | None:
    """The vote, if the words are a name and no more."""
    reading, rest = read_target(text, words, context, Fit.TYPO)
    plain = reading.candidates or reading.act == Act.NO_LYNCH
    return reading if plain and not name_key(rest) and "?" not in text else None


def _misspelt(text: str, after: str, context: Surroundings) -> WrittenVote | None:
    """A keyword with a slip in it, or run into the name."""
    found, keyword = _FIRST_WORD.match(text), context.form.keyword.lower()
    if found is None:
        return None
    word, colon, words = found[2].lower(), found[3], found[4]
    if _is_slip(word, f"un{keyword}") and (not words or _named(text, words, context)):
        return WrittenVote(Act.UNVOTE, text)
    if _is_slip(word, keyword) and colon:
        return read_target(text, words or after, context, Fit.LOOSE)[0]
    if _is_slip(word, keyword) or (word.startswith(keyword) and len(word) > len(keyword) + 2):
        name = words if _is_slip(word, keyword) else text[found.start(2) + len(keyword) :]
        if reading := _named(text, name, context):
            return reading if reading.fault else refused(reading, "other_word", context)
    return None


def _no_lynch(text: str, context: Surroundings, *, whole_post: bool) -> WrittenVote | None:
    found = NO_LYNCH.match(text)
    if not found or name_key(text[found.end() :]) or "?" in text or _AN_ANSWER.match(text):
        return None
    if context.match(text, Fit.SPELLING).candidates:
        return None
    reading = WrittenVote(Act.NO_LYNCH, text)
    sure = whole_post or not _EVERYDAY.match(text)
    return reading if sure and not text.endswith(":") else refused(reading, "other_word", context)


def _in_other_words(text: str, context: Surroundings) -> WrittenVote | None:
    if found := _LIKE_AN_UNVOTE.match(text):
        reading = WrittenVote(Act.UNVOTE, text)
        if not name_key(found[2]) and "?" not in text:
            return None if found["idle"] and text.endswith(":") else reading
        if not found["idle"] and _named(text, found[2].strip(" :"), context):
            # "Remove Bob" may as well be a call for his head.
            sure = not text.lower().startswith("remov")
            return reading if sure else refused(reading, "other_word", context)
    elif (found := _LIKE_A_VOTE.fullmatch(text)) and (
        vote := _named(text, found["after"] or found["before"], context)
    ):
        return vote if vote.fault else refused(vote, "other_word", context)
    return None


def read_unusual_votes(
    line: Line, context: Surroundings, *, whole_post: bool
) -> Iterator[tuple[int, WrittenVote]]:
    """Each reading in a line that has no keyword, with where it starts.

    Bold is also emphasis, so all but a misspelt keyword must be a sentence of its own.
    """
    for start, end in itertools.islice(line.stretches(context.form.marks), _MOST_STRETCHES):
        if end - start > MAX_QUOTED_CHARS or not may_be_unusual(line.text[start:end]):
            continue
        text, before, after = line.text[start:end], line.text[:start], line.text[end:]
        opens = not name_key(before[-MAX_QUOTED_CHARS:])
        reading = _misspelt(text, after, context)
        apart = (opens or before.rstrip().endswith((".", "!", "?"))) and (
            not after or after.startswith((".", "!")) or text.endswith((".", "!"))
        )
        if reading is None and apart:
            alone = whole_post and opens and not name_key(after[:MAX_QUOTED_CHARS])
            reading = _no_lynch(text, context, whole_post=alone) or _in_other_words(text, context)
        if reading and context.form.line_start and not opens:
            reading = refused(reading, "mid_line", context)
        if reading:
            yield start, reading
