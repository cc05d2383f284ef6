"""A look at raw HTML that spares most posts from being parsed. It errs towards parsing."""

import functools
import re

from parsers.votes.vocabulary import LIGHT_WORDS

_VERBS = (
    r"(?:cancel|retract|remov|withdr|rescind|revok|clear|drop|lift|pull|undo|void|delet|scratch|"
    r"chang|switch|mov|shift|swap|cast|plac|put|tak)\w*"
)
_UNUSUAL = (
    rf"(?:i(?:\W+a?m)? )?(?:{_VERBS}|no\W*(?:lynch|elim|lim|hang|ex|kill|ban|yeet)|not [tv]|nl\b|"
    r"sleep|skip|abstain|lynch|elim|hammer|hang|ex[ei]|banish|yeet|u[nv]|v)"
)
_MARKINGS = (
    "bold",
    'vote"',
    "bbvote",
    "vote'",
    "=vote",
    'class="vote',
    "<b>",
    "<b ",
    "<strong",
    "-strong",
    "weight:",
    "_b",
    "e-b",
)
_STEMS = ("vot", "vtoe", "voet", "v]", "fos", "finger of", "unlynch")
_OPENS_LINE = re.compile(
    r"[>\[#\n][^\w<>]*(?:\d+\W+)?"
    r"(?:un[- ]?|re-?|(?:chang|switch|mov|retract|cancel|remov|withdraw)\w* (?:my )?)?$"
)
_OPENS_CLAUSE = re.compile(
    rf"(?:[^\w\s]|\b(?:{LIGHT_WORDS}|{_VERBS}(?: \w+)?|ll|will|gonna|going to|"
    r"un|re|lock|locked|my(?: \w+)?))\s*$"
)
_IN_PROSE = re.compile(r"(?s).* (?:(?<!going )to|your|his|her|their|you|not|we|of|for|was|is) ")
"""The commonest words before "vote", which spare the slower patterns."""
_COLON = re.compile(r"(?:\s|&nbsp;|</\w+>)*(?:[:;=\-–—→]|&[mn]dash)")
_STANDS_APART = re.compile(
    rf">[^\w<>]*(?:{_UNUSUAL}[^<>]{{0,120}}+"
    r"(?:(?<=[.!])|(?:</\w+>)*+\s*(?:$|<[bpdhl]|[.!]|(?<=[pi]>)|(?<=div>)(?=\w)))"
    r"|(?:v\w{0,9}|\w{1,2}te|\w?ot)\s*(?::|</)|fos|finger of)"
)
_UNUSUAL_START = re.compile(rf"\W*{_UNUSUAL}|\W*\w+(?: ?:| \w+$)|.* my vote", re.IGNORECASE)
_LOOK_BACK = 30
_MOST_GLANCES = 30
_KEYWORD_CHARS = 40


def _unquoted(lowered: str) -> str:
    if "<blockquote" not in lowered or "postcontent" in lowered or "messagetext" in lowered:
        return lowered
    kept, depth = [], 0
    for part in lowered.split("blockquote"):
        if depth <= 0:
            kept.append(part)
        depth = max(depth + part.endswith("<") - part.endswith("</"), 0)
    return "".join(kept)


@functools.cache
def _keywords(keyword: str) -> tuple[re.Pattern[str], ...]:
    """Each starts with plain letters, which are quick to search for."""
    own = () if keyword.lower() == "vote" else (re.compile(re.escape(keyword.lower())),)
    return (re.compile(r"vot(?:e(?![drs]\b| ?count)|(?<!not vot)ing|:)"), *own)


def _holds_keyword(text: str, keyword: str, *, marked: bool) -> bool:
    """Whether a keyword stands where it could be more than a word in prose."""
    for pattern in _keywords(keyword):
        for glance, found in enumerate(pattern.finditer(text)):
            if glance >= _MOST_GLANCES or _COLON.match(text, found.end()):
                return True
            start = found.start()
            before = text[start - _LOOK_BACK : start] if start > _LOOK_BACK else f">{text[:start]}"
            if _IN_PROSE.fullmatch(before):
                continue
            if _OPENS_LINE.search(before) or (marked and _OPENS_CLAUSE.search(before)):
                return True
    return "v]" in text


def may_be_unmarked(line: str, keyword: str) -> bool:
    """For one line of a parsed post."""
    line = line.lower()
    return ("v" in line or keyword.lower() in line) and _holds_keyword(line, keyword, marked=False)


def keyword_span(line: str, keyword: str) -> tuple[int, int]:
    """The part of a line outside which no keyword can be, with the words that belong to it."""
    lowered = line.lower()
    if len(line) < _KEYWORD_CHARS or len(lowered) != len(line):
        return 0, len(line)
    stems = [stem for stem in (*_STEMS, keyword.lower()) if stem in lowered]
    if not stems:
        return 0, 0
    first, last = min(map(lowered.find, stems)), max(map(lowered.rfind, stems))
    return max(first - _KEYWORD_CHARS, 0), last + 2 * _KEYWORD_CHARS


def may_be_unusual(marked: str) -> bool:
    """For one marked stretch."""
    return _UNUSUAL_START.match(marked) is not None


def may_hold_keyword_vote(lowered: str, keyword: str, *, usual_only: bool = False) -> bool:
    """For a whole post."""
    text = _unquoted(lowered)
    marked = ("</" in text or "<b>" in text) and any(map(text.__contains__, _MARKINGS))
    if _holds_keyword(text, keyword, marked=marked):
        return True
    if usual_only or not marked:
        return False
    # Each letter may have a colour of its own.
    return f">{keyword[0].lower()}<" in text or _STANDS_APART.search(text) is not None
