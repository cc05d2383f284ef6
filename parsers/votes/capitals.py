"""Votes that are a bare name in bold capitals, red or not.

Players mark names in the same way in their running tallies, and in passing. So a post is read
whole: every marked name is found, and then the one that is the vote.
"""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from parsers.markup import Line
from parsers.names import Fit, name_key
from parsers.styles import Style
from parsers.votes import pasted
from parsers.votes.keyword import MAX_KEYWORDS, read_keyword_votes
from parsers.votes.targets import MAX_QUOTED_CHARS, Surroundings, read_target, refused
from parsers.votes.values import Act, Fault, Place, VoteFormat, WrittenVote
from parsers.votes.vocabulary import NOT_VOTING, SECOND_THOUGHT, WITHDRAW, casting, withdrawing
from wording import say

_WITHDRAWING = rf"(?:{withdrawing('vote')}|{WITHDRAW})\b"
_UNVOTE = re.compile(rf"\W*(?:i |vote\W+)?{_WITHDRAWING}(?:.*?(?=\bvote\b)|.*)", re.IGNORECASE)
_LOCK = re.compile(r"^lock(?:ed)?\b[\s:]*|[\s,(\[-]*\b(?:lock(?:ed)?|nightfall)\W*$", re.I)
_NEW_VOTE = re.compile(r"[,;.]\s*(\w.*)")
_LEADING_COUNT = re.compile(r"[(\[]?\d{1,2}(?: ?x| votes?(?: for| on)?)?[\s.:)\]=–—-]+", re.I)
_CLAUSE_END = re.compile(r"[.,;!?]|\b(?:but|so|though|therefore|hence)\b", re.IGNORECASE)
_WITHDRAWN = re.compile(rf"\b{_WITHDRAWING}(?: on| for| from| of)?\W*$", re.IGNORECASE)
_SET_ASIDE = re.compile(r"\b(?:unlike|than|instead of|from|off|off of|not)\s*$", re.IGNORECASE)
_DENIED = re.compile(
    r"\b(?:(?<!why )not|never|\w+n['’]t|dont|wont|cant|refuse|no way|if|unless|might|maybe|"
    r"tempted|considering|yesterday|tomorrow|who|why (?:is|are|did|would)|should (?:i|we)|"
    r"(?:you|he|she|they) vote[sd]?)\b(?:\W+\w+){0,5}\W*$",
    re.IGNORECASE,
)
_PUT_OFF = re.compile(r"\s*(?:\?|,? ?(?:if|unless|tomorrow|yesterday)\b)", re.IGNORECASE)
_CAST = re.compile(
    rf"(?:\bvot(?:e|ing)(?: (?:is|goes))?(?: (?:for|to|on))?|\b{SECOND_THOUGHT}|"
    r"\b(?:chang|switch|mov)\w+(?: \w+){0,5} to)\W*$",
    re.IGNORECASE,
)


class _Use(Enum):
    """What the words around a marked name make of it."""

    CAST = auto()
    """They say that it is a vote, or there are none."""
    BARE = auto()
    """It has a line to itself."""
    IN_PROSE = auto()
    DENIED = auto()
    COUNTED = auto()
    """It has a count or voters beside it."""


@dataclass(frozen=True, slots=True)
class _Mention:
    place: Place
    reading: WrittenVote
    use: _Use = _Use.CAST

    @property
    def is_vote(self) -> bool:
        return self.reading.fault is None and self.reading.act in (Act.VOTE, Act.NO_LYNCH)


def _name_vote(
    text: str, alone: bool, context: Surroundings
) -> tuple[WrittenVote | None, str, bool]:
    """The vote in a marked stretch, the words after its name, and whether it has a keyword."""
    words, keyword, locked = text, None, 0
    if context.match(text, Fit.SPELLING).seat is None:
        words, locked = _LOCK.subn("", text)
        word = f"(?:{re.escape(context.form.keyword)}|vote|voting|lynch)"
        if keyword := re.match(rf"\W*(?:i )?(?:{casting(word)})\b[\s:-]*", words, re.IGNORECASE):
            words = words[keyword.end() :]
        if not words:
            return WrittenVote(Act.LOCK, text) if locked else None, "", False
    # Bold capitals are also how people shout, so there a name must be closer.
    meant = bool(keyword or context.form.ink)
    loosest = Fit.LOOSE if meant and alone and " " not in words else Fit.TYPO
    vote, rest = read_target(text, words, context, loosest if meant or alone else Fit.SHORT)
    reading: WrittenVote | None = replace(vote, locked=bool(locked))
    if vote.fault in (Fault.UNKNOWN, Fault.INVALID):
        reading = vote if (meant or alone) and words.isupper() and words.count(" ") < 3 else None
    elif name_key(rest) and not keyword and not rest.startswith("("):
        counted = pasted.is_count(rest, context)
        reading = vote if counted else refused(vote, "more_than_a_name", context) if meant else None
    elif vote.name != vote.name.upper() or (vote.act == Act.NO_LYNCH and words.islower()):
        reading = refused(vote, "not_capitals", context) if meant or alone else None
    return reading, rest, keyword is not None


def _use(before: str, after: str, keyword: bool, context: Surroundings) -> _Use:
    clause = _CLAUSE_END.split(before)[-1]
    if _DENIED.search(clause) or _SET_ASIDE.search(clause) or _PUT_OFF.match(after):
        return _Use.DENIED
    if pasted.reports_a_vote(before, context):
        return _Use.COUNTED
    if pasted.is_headed(before) or pasted.ends_in_count(before):
        return _Use.COUNTED
    if keyword or _CAST.search(before):
        return _Use.CAST
    if pasted.is_count(after, context):
        return _Use.COUNTED
    return _Use.IN_PROSE if name_key(before + after) else _Use.BARE


def _stretch(line: Line, place: Place, end: int, context: Surroundings) -> Iterator[_Mention]:
    text = line.text[place[1] : end].strip()[:MAX_QUOTED_CHARS]
    before, after = line.text[: place[1]][-MAX_QUOTED_CHARS:], line.text[end:][:MAX_QUOTED_CHARS]
    named = context.match(text, Fit.SPELLING).seat is not None
    if not named and (unvote := _UNVOTE.match(text) or NOT_VOTING.match(text)):
        counted = pasted.is_count(after, context) and "VOTING" in text.upper()
        reading = WrittenVote(Act.UNVOTE, unvote[0].strip(" ,;"))
        yield _Mention(place, reading, _Use.COUNTED if counted else _Use.CAST)
        then = _NEW_VOTE.search(text)
        text = text[unvote.end() :] or (then[1] if then else "")
    elif not named and (count := _LEADING_COUNT.match(text)):
        before, text = before + count[0], text[count.end() :]
    if not text or (not named and pasted.is_heading(text)):
        return
    vote, rest, keyword = _name_vote(text, len(before + after) < 3, context)
    if vote is None:
        return
    if vote.fault is None and _WITHDRAWN.search(before) and not _DENIED.search(before):
        yield _Mention(place, WrittenVote(Act.UNVOTE, text))
    else:
        yield _Mention(place, vote, _use(before, rest + after, keyword, context))


def _half_marked(style: Style, form: VoteFormat) -> bool:
    return not form.marks(style) and (style.bold or style.colour == form.ink is not None)


def _near_misses(line: Line, context: Surroundings) -> Iterator[tuple[int, WrittenVote]]:
    """Votes in another game's style, and names with only some of the marking."""
    form = context.form
    for start, reading in read_keyword_votes(line, replace(context, form=VoteFormat())):
        if reading.act == Act.SUSPECT:
            yield start, reading
        else:
            yield start, refused(reading, "other_style", context)
            return
    halves = line.stretches(lambda style: _half_marked(style, form))
    for start, end in [*itertools.islice(halves, 3)] or [(0, len(line.text))]:
        text = line.text[start:end].strip()
        if text.isupper() and (seat := context.match(text, Fit.DIGITS).seat):
            vote = WrittenVote(Act.VOTE, text, seat, text, (seat,))
            yield start, refused(vote, "not_marked", context)


def _mentions(lines: Sequence[Line], number: int, context: Surroundings) -> Iterator[_Mention]:
    line = lines[number]
    stretches = itertools.islice(line.stretches(context.form.marks), MAX_KEYWORDS)
    found = [m for at, end in stretches for m in _stretch(line, (number, at), end, context)]
    if not found:
        misses = list(_near_misses(line, context))
        if misses and not pasted.is_tally_row(lines, number, context):
            yield from (_Mention((number, at), reading) for at, reading in misses)
    for mention in found:
        bare = mention.use == _Use.BARE or NOT_VOTING.match(line.text)
        if bare and pasted.heads_voters(lines, number, context):
            mention = replace(mention, use=_Use.COUNTED)
        opening = line.text[: found[0].place[1]][-MAX_QUOTED_CHARS:]
        if context.form.line_start and name_key(opening):
            mention = replace(mention, reading=refused(mention.reading, "mid_line", context))
        yield mention


def _outside_tallies(
    mentions: list[_Mention], lines: Sequence[Line], context: Surroundings
) -> list[_Mention]:
    """A name with a count may be a vote only if it is the post's one name, under no heading."""
    headed = [m for m in mentions if pasted.under_heading(lines, m.place[0])]
    kept = [m for m in mentions if m.use != _Use.COUNTED]
    if any(m.is_vote for m in kept if m not in headed):
        kept = [m for m in kept if m not in headed or m.use == _Use.CAST]
    if len(mentions) != 1 or kept or headed or pasted.is_headed(lines[mentions[0].place[0]].text):
        return kept
    (only,) = mentions
    if only.reading.fault or pasted.is_warning(lines[only.place[0]].text):
        return [replace(only, use=_Use.CAST)]
    return [replace(only, reading=refused(only.reading, "like_a_tally", context), use=_Use.CAST)]


def _one_vote(mentions: list[_Mention], context: Surroundings) -> list[_Mention]:
    """Of several names, the vote is the last that is said to be one, or the one that is apart."""
    ends = [at for at, m in enumerate(mentions) if m.reading.act == Act.UNVOTE]
    settled, mentions = mentions[: max(ends, default=-1) + 1], mentions[max(ends, default=-1) + 1 :]
    settled = [m for m in settled if m.reading.act == Act.UNVOTE and m.use != _Use.DENIED]
    votes = [m for m in mentions if m.is_vote]
    others = [m for m in mentions if not m.is_vote]
    cast, bare, prose, denied = (
        [m for m in votes if m.use == use]
        for use in (_Use.CAST, _Use.BARE, _Use.IN_PROSE, _Use.DENIED)
    )
    chosen = cast[-1:] + [m for m in bare if not cast or m.place > cast[-1].place] or prose
    if len({m.reading.seat for m in chosen}) > 1:
        chosen = [replace(chosen[-1], reading=_several([m.reading for m in chosen], context))]
    elif denied and not chosen:
        chosen = [replace(denied[-1], reading=refused(denied[-1].reading, "not_meant", context))]
    return sorted(settled + others + chosen[-1:], key=lambda mention: mention.place)


def _several(votes: list[WrittenVote], context: Surroundings) -> WrittenVote:
    seats = tuple(dict.fromkeys(vote.seat for vote in votes if vote.seat))
    written = list(dict.fromkeys(vote.text for vote in votes))
    text, reason = ", ".join(written)[:MAX_QUOTED_CHARS], say("votes.several", players=written)
    return WrittenVote(Act.VOTE, text, candidates=seats, fault=Fault.AMBIGUOUS, reason=reason)


def read_capital_votes(
    lines: Sequence[Line], numbers: Sequence[int], context: Surroundings
) -> list[tuple[Place, WrittenVote]]:
    """Each reading in the numbered lines of a post, with where it starts."""
    live = itertools.takewhile(lambda _: not context.is_spent, numbers)
    mentions = [mention for number in live for mention in _mentions(lines, number, context)]
    mentions = _one_vote(_outside_tallies(mentions, lines, context), context)
    return [(mention.place, mention.reading) for mention in mentions]
