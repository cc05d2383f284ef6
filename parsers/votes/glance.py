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
_MARKING = re.compile(r"<b[ >]|strong|bold|font-weight|code[_-]b|class=\S*vote")
_OPENS_LINE = re.compile(
    r"(?:^|[>\[#\n])[^\w<>]*(?:\d+\W+)?"
    r"(?:un[- ]?|re-?|(?:chang|switch|mov|retract|cancel|remov|withdraw)\w* (?:my )?)?$"
)
_OPENS_CLAUSE = re.compile(
    rf"(?:[^\w\s]|\b(?:{LIGHT_WORDS}|{_VERBS}(?: \w+)?|un|re|lock|locked|my(?: \w+)?))\s*$"
)
_COLON = re.compile(r"(?:\s|&nbsp;|</\w+>)*(?:[:;=\-–—→]|&[mn]dash)")
_STANDS_APART = re.compile(
    rf">[^\w<>]*(?:{_UNUSUAL}[^<>]{{0,120}}+"
    r"(?:(?<=[.!])|(?:</\w+>)*+\s*(?:$|<[bpdhl]|[.!]|(?<=[pi]>)|(?<=div>)(?=\w)))"
    r"|(?:v\w{0,9}|\w{1,2}te|\w?ot)\s*(?::|</)|fos|finger of)"
)
_UNUSUAL_START = re.compile(rf"\W*{_UNUSUAL}|\W*\w+(?: ?:| \w+$)|.* my vote", re.IGNORECASE)
_LOOK_BACK = 30
_MOST_GLANCES = 30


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
def _keywords(keyword: str) -> re.Pattern[str]:
    own = "" if keyword.lower() == "vote" else f"|{re.escape(keyword.lower())}"
    return re.compile(rf"v(?:ot(?:e(?![drs]\b| ?count)|(?<!not vot)ing|:)|toe|oet){own}")


def _holds_keyword(text: str, keyword: str, marked_from: int) -> bool:
    """Whether a keyword stands where it could be more than a word in prose."""
    for glance, found in enumerate(_keywords(keyword).finditer(text)):
        start = found.start()
        if glance >= _MOST_GLANCES or _COLON.match(text, found.end()):
            return True
        before = text[max(start - _LOOK_BACK, 0) : start]
        if _OPENS_LINE.search("x" * (start > _LOOK_BACK) + before):
            return True
        if marked_from < start and _OPENS_CLAUSE.search(before):
            return True
    return "v]" in text


def may_hold_keyword(line: str, keyword: str, *, marked: bool) -> bool:
    """For one line of a parsed post."""
    line = line.lower()
    if not marked:
        return _holds_keyword(line, keyword, len(line))
    return any(
        s in line
        for s in ("vot", "vtoe", "voet", "v]", "fos", "finger", "unlynch", keyword.lower())
    )


def may_be_unusual(marked: str) -> bool:
    """For one marked stretch."""
    return _UNUSUAL_START.match(marked) is not None


def may_hold_keyword_vote(lowered: str, keyword: str) -> bool:
    """For a whole post."""
    text = _unquoted(lowered)
    marking = _MARKING.search(text) if "</" in text or "<b>" in text else None
    if _holds_keyword(text, keyword, marking.start() if marking else len(text)):
        return True
    if marking is None:
        return False
    # Each letter may have a colour of its own.
    return (
        f">{keyword[0].lower()}<" in text or _STANDS_APART.search(text, marking.start()) is not None
    )
