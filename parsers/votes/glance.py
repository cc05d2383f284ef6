"""A look at raw HTML that spares most posts from being parsed. It errs towards parsing."""

import functools
import re
from collections.abc import Iterator

from parsers.votes.keyword import LIGHT_WORDS

_MARKING = re.compile(r"<b[ >]|strong|bold|font-weight|mycode_b|bbcode-b|bbvote|class=\S*vote")
_OPENS_LINE = re.compile(r"[>\[#\n][^\w<>]*(?:\d+\W+)?(?:un[- ]?)?$")
_OPENS_CLAUSE = re.compile(rf"(?:[^\w\s]|\b(?:{LIGHT_WORDS}|un|re|lock|locked))\s*$")
_COLON = re.compile(r"\w{0,3}(?:\s|&nbsp;|</\w+>)*(?:[:;=\-–—→]|&[mn]dash)")
_NO_COMMAND = re.compile(r"(?<!un)vote(?:[drs]| ?counts?\b)|(?<=not )voting")
_LOOK_BACK = 30
_MOST_GLANCES = 30


@functools.cache
def stems(keyword: str) -> tuple[str, ...]:
    """A line with a keyword vote in it holds one of these, once lower-cased."""
    common = ("vot", "vtoe:", "voet:", "fos", "finger of", "lynch:", "eliminate:")
    return common if keyword.lower() == "vote" else (*common, keyword.lower())


def _unquoted(lowered: str) -> str:
    if "<blockquote" not in lowered or "postcontent" in lowered or "messagetext" in lowered:
        return lowered
    kept, depth = [], 0
    for part in lowered.split("blockquote"):
        if depth <= 0:
            kept.append(part)
        depth = max(depth + part.endswith("<") - part.endswith("</"), 0)
    return "".join(kept)


def _places(text: str, keyword: str) -> Iterator[tuple[int, int]]:
    for stem in stems(keyword):
        at = text.find(stem)
        while at >= 0:
            yield at, at + len(stem.rstrip(":"))
            at = text.find(stem, at + 1)


def may_hold_keyword_vote(lowered: str, keyword: str) -> bool:
    """Whether a keyword stands, outside quotes, where it could be more than a word in prose."""
    if f">{keyword[0].lower()}<" in lowered:  # Each letter may have a colour of its own.
        return True
    if not any(map(lowered.__contains__, stems(keyword))):
        return False
    text = ">" + _unquoted(lowered)
    for glance, (start, end) in enumerate(_places(text, keyword)):
        if _NO_COMMAND.match(text, start):
            continue
        before = text[max(start - _LOOK_BACK, 0) : start]
        if glance >= _MOST_GLANCES or _COLON.match(text, end) or _OPENS_LINE.search(before):
            return True
        if _MARKING.search(text, 0, start) and _OPENS_CLAUSE.search(before):
            return True
    return False
