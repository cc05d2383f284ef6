"""A look at raw HTML that spares most posts from being parsed. It errs towards parsing."""

import functools
import re

_MARKING = re.compile(r"<(?:b[ >]|strong|[^<>]*(?:bold|font-weight|strong|code[_-]b|vote))")
_OPENS_LINE = re.compile(
    r"(?:^|[>\[#\n])[^\w<>]*(?:\d+\W+)?"
    r"(?:un[- ]?|re-?|(?:chang|switch|mov|retract|cancel|remov|withdraw)\w* (?:my )?)?$"
)
_COLON = re.compile(r"(?:\s|&nbsp;|</\w+>)*(?:[:;=\-–—→]|&[mn]dash)")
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
def _words(keyword: str) -> tuple[re.Pattern[str], ...]:
    return tuple(re.compile(rf"{re.escape(word)}(?![drs]\b| ?count)") for word in {keyword, "vote"})


def may_hold_unmarked_vote(lowered: str, keyword: str) -> bool:
    """Whether a keyword stands where it could be more than a word in prose, with no marking."""
    if "v]" in lowered:
        return True
    for word in _words(keyword.lower()):
        for glance, found in enumerate(word.finditer(lowered)):
            if glance >= _MOST_GLANCES or _COLON.match(lowered, found.end()):
                return True
            if _OPENS_LINE.search(lowered, max(found.start() - _LOOK_BACK, 0), found.start()):
                return True
    return False


def may_hold_keyword_vote(lowered: str, keyword: str) -> bool:
    """Whether a post's own words have any marking, or a keyword that looks like a vote."""
    text = _unquoted(lowered)
    return _MARKING.search(text) is not None or may_hold_unmarked_vote(text, keyword)
