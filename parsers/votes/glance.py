"""A look at raw HTML that spares most posts from being parsed. It errs towards parsing."""

import functools
import re
from collections.abc import Iterator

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
    if "<blockquote" not in lowered:
        return lowered
    kept, depth = [], 0
    for part in lowered.split("blockquote"):
        if not depth:
            kept.append(part)
        elif "postcontent" in (tag := part[: part.find(">")]) or "messagetext" in tag:
            return lowered  # This one wraps the whole body.
        if part[-1:] == "<":
            depth += 1
        elif depth and part[-2:] == "</":
            depth -= 1
    return "".join(kept)


@functools.cache
def _keywords(keyword: str) -> tuple[re.Pattern[str], ...]:
    """Each starts with plain letters, which are quick to search for."""
    own = () if keyword.lower() == "vote" else (re.compile(re.escape(keyword.lower())),)
    return (re.compile(r"vot(?:e(?![drs]\b| ?count)|(?<!not vot)ing|:)"), *own)


def _holds_keyword(text: str, keyword: str, *, marked: bool) -> bool:
    """Whether a keyword stands where it could be more than a word in prose."""
    for pattern in _keywords(keyword):
        glances = end = 0
        while found := pattern.search(text, end):
            (start, end), glances = found.span(), glances + 1
            if glances > _MOST_GLANCES or _COLON.match(text, end):
                return True
            if glances == 1 and "vote:" in text:  # A vote tag's attributes may come before it.
                return True
            before = text[start - _LOOK_BACK : start] if start > _LOOK_BACK else f">{text[:start]}"
            if _IN_PROSE.fullmatch(before):
                continue
            if _OPENS_LINE.search(before) or (marked and _OPENS_CLAUSE.search(before)):
                return True
    return "]" in text and "v]" in text


def may_be_unmarked(line: str, keyword: str) -> bool:
    """For one line of a parsed post."""
    line = line.lower()
    return ("v" in line or keyword.lower() in line) and _holds_keyword(line, keyword, marked=False)


@functools.cache
def _stems(keyword: str) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, (*_STEMS, keyword.lower()))))


def near_stems(pattern: re.Pattern[str], line: str, keyword: str) -> Iterator[re.Match[str]]:
    """A slow pattern's matches in a line, given that each holds the stem of some keyword."""
    lowered = line.lower()
    if len(lowered) != len(line):
        yield from pattern.finditer(line)
        return
    stems, at = _stems(keyword), 0
    while stem := stems.search(lowered, at):
        found = pattern.search(line, max(stem.start() - _KEYWORD_CHARS, at))
        if found is None:
            return
        yield found
        at = found.end()


def may_be_unusual(marked: str) -> bool:
    """For one marked stretch."""
    return _UNUSUAL_START.match(marked) is not None


def _has_marking(text: str) -> bool:
    return any(map(text.__contains__, _MARKINGS))


def may_hold_keyword_vote(lowered: str, keyword: str, *, usual_only: bool = False) -> bool:
    """For a whole post."""
    text = _unquoted(lowered)
    marked = "<" in text and ("</" in text or "<b>" in text) and _has_marking(text)
    if _holds_keyword(text, keyword, marked=marked):
        return True
    if usual_only or not marked:
        return False
    # Each letter may have a colour of its own.
    return f">{keyword[0].lower()}<" in text or _STANDS_APART.search(text) is not None
