"""Votes that are a bare name in bold capitals, red or not."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

from parsers.markup import Line
from parsers.names import Fit, name_key
from parsers.styles import Style
from parsers.votes.keyword import MAX_KEYWORDS, read_keyword_votes
from parsers.votes.targets import MAX_QUOTED_CHARS, Context, read_target, refused
from parsers.votes.values import Act, Fault, VoteFormat, WrittenVote

_UNVOTE = re.compile(r"\W*(?:vote\W+)?un[- ]?vote\b(?:.*?(?=\bvote\b)|.*)", re.IGNORECASE)
_LOCK = re.compile(r"^lock(?:ed)?\b[\s:]*|[\s,(\[-]*\b(?:lock(?:ed)?|nightfall)\W*$", re.I)
_NEW_VOTE = re.compile(r"[,;.]\s*(\w.*)")


def _name_vote(text: str, alone: bool, context: Context) -> WrittenVote | None:
    """The vote in a marked stretch, unless it is only emphasis."""
    words, keyword, locked = text, None, 0
    if context.match(text, Fit.SPELLING).seat is None:
        words, locked = _LOCK.subn("", text)
        word = re.escape(context.form.keyword)
        if keyword := re.match(rf"\W*(?:i )?(?:{word}|vote|lynch)\b[\s:-]*", words, re.IGNORECASE):
            words = words[keyword.end() :]
        if not words:
            return WrittenVote(Act.LOCK, text) if locked else None
    # Bold capitals are also how people shout, so there a name must be closer.
    meant = bool(keyword or context.form.ink)
    reading, rest = read_target(text, words, context, Fit.TYPO if meant or alone else Fit.SHORT)
    if reading.fault in (Fault.UNKNOWN, Fault.INVALID):
        return reading if (meant or alone) and words.isupper() and words.count(" ") < 3 else None
    if name_key(rest) and not keyword and not rest.startswith("("):
        return refused(reading, "There is more in it than a name.", context) if meant else None
    if reading.name != reading.name.upper() or (reading.act == Act.NO_LYNCH and words.islower()):
        return refused(reading, "It is not in capitals.", context) if meant or alone else None
    return replace(reading, locked=bool(locked))


def _stretch_votes(text: str, alone: bool, context: Context) -> Iterator[WrittenVote]:
    if unvote := _UNVOTE.match(text):
        yield WrittenVote(Act.UNVOTE, unvote[0].strip(" ,;"))
        then = _NEW_VOTE.search(text)
        text = text[unvote.end() :] or (then[1] if then else "")
    if text and (reading := _name_vote(text, alone, context)):
        yield reading


def _half_marked(style: Style, form: VoteFormat) -> bool:
    return not form.marks(style) and (style.bold or style.colour == form.ink is not None)


def _near_misses(line: Line, context: Context) -> Iterator[tuple[int, WrittenVote]]:
    """Votes in another game's style, and names with only some of the marking."""
    form = context.form
    for start, reading in read_keyword_votes(line, replace(context, form=VoteFormat())):
        if reading.act == Act.SUSPECT:
            yield start, reading
        else:
            yield start, refused(reading, "That is not how this game votes.", context)
            return
    halves = line.stretches(lambda style: _half_marked(style, form))
    for start, end in [*itertools.islice(halves, 3)] or [(0, len(line.text))]:
        text = line.text[start:end].strip()
        if text.isupper() and (seat := context.match(text, Fit.DIGITS).seat):
            vote = WrittenVote(Act.VOTE, text, seat, text, (seat,))
            yield start, refused(vote, "The name is not marked as a vote.", context)


def read_capital_votes(line: Line, context: Context) -> Iterator[tuple[int, WrittenVote]]:
    """Each reading in a line, with where it starts."""
    opening: int | None = None
    for start, end in itertools.islice(line.stretches(context.form.marks), MAX_KEYWORDS):
        text = line.text[start:end].strip()[:MAX_QUOTED_CHARS]
        for reading in _stretch_votes(text, len(line.text) - len(text) < 3, context):
            opening = start if opening is None else opening
            if context.form.line_start and name_key(line.text[:opening][-MAX_QUOTED_CHARS:]):
                reading = refused(reading, "It does not start a line.", context)
            yield start, reading
    if opening is None:
        yield from _near_misses(line, context)
