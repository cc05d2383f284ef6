"""A choice of several things from a list, as in "pick Cop and Doctor"."""

import re
from collections.abc import Sequence

_VERB = re.compile(r"\b(?:pick|choose|take|select|choices?|picks)\b", re.I)
_FILLER = re.compile(
    r"\b(?:i|we|ll|will|d|like|want|to|our|my|is|are|and|the|a|an|plus|both|please|pls|thanks"
    r"|ok|okay|so|actually|instead|give|them|town|hi|hello|pick|choose|take|select|choices?|picks)\b"
    r"|[^\w?]",
    re.I,
)
_NOTHING = re.compile(r"none|nothing|pass", re.I)


def _in_line(line: str, options: Sequence[str]) -> tuple[str, ...] | None:
    named = set()
    for option in sorted(options, key=len, reverse=True):
        words = r"[\s-]*".join(map(re.escape, re.split(r"[\s-]+", option)))
        line, times = re.subn(rf"(?i)(?<!\w){words}(?!\w)", " ", line)
        named |= {option} if times else set()
    left = _FILLER.sub("", line)
    if named:
        return None if left else tuple(option for option in options if option in named)
    return () if _NOTHING.fullmatch(left) else None


def read_picks(message: str, options: Sequence[str]) -> tuple[str, ...] | None:
    """The options that a message picks, in the list's order. None unless that is beyond doubt.

    A greeting or a signature on a line of its own is passed over.
    """
    folded = [option.casefold() for option in options]
    lines = [
        line
        for line in message.splitlines()
        if _VERB.search(line) or any(option in line.casefold() for option in folded)
    ]
    if sum(bool(_VERB.search(line)) for line in lines) > 1:
        return None
    return _in_line(" ".join(lines) or message, options)
