"""Lines that report votes and cast none: pasted tallies, and quotes whose tags broke."""

import re
from collections.abc import Iterator, Sequence

from parsers.markup import Line
from parsers.names import Fit
from parsers.votes.targets import Context

_HEADING = re.compile(
    r"\W*(?:[\w'#.]+\W+){0,3}(?:vote ?counts?|tally|vote history|votes(?: so far)?|vc)"
    r"(?:\W+(?:\d+|day|as|of|post|so|far|now|is))*\W*",
    re.IGNORECASE,
)
_COUNTED = re.compile(
    r"[(\[]\d{1,2}(?: votes?)?[)\]]\s*[-–—:(]|[-–—:=]\s*\d{1,2}(?: votes?)?\s*[-–—:(\[]",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"[-–—:=(\[x]\s*\d{1,2}\b|^\d{1,2}\b")
_BETWEEN_NAMES = re.compile(r"[,:()\[\]→←<>=]|\s[-–—]|\s(?:and|vote[sd]?(?: for)?|on)\b", re.I)
_MAX_ROW_CHARS = 300


def _players_in(text: str, context: Context) -> int:
    """How many players a line lists, stopping at two."""
    count = 0
    for part in _BETWEEN_NAMES.split(text[:_MAX_ROW_CHARS])[:8]:
        count += bool(context.match(part, Fit.SHORT).candidates)
        if count == 2:
            break
    return count


def is_heading(line: Line) -> bool:
    return len(line.text) < 60 and _HEADING.fullmatch(line.text) is not None


def is_tally_row(line: Line, context: Context, under_heading: bool) -> bool:
    """A row has a count and its voters. Under a heading, either of them is enough."""
    text = line.text[:_MAX_ROW_CHARS]
    if under_heading and (_NUMBERED.search(text) or _players_in(text, context) > 1):
        return True
    counted = _COUNTED.search(text)
    return counted is not None and _players_in(text[counted.end() :], context) > 0


_LITERAL_TAG = re.compile(r"\[(/?)(quote|spoiler|s|strike|code)(?:[= ][^\]\[]{0,200})?\]", re.I)


def literal_asides(lines: Sequence[Line]) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """From and to (line, offset), what lies between BBCode tags that the forum left as text.

    Some boards know no spoiler or strike tag, and MyBB leaves an unclosed quote as it is.
    """
    opened: list[tuple[str, tuple[int, int]]] = []
    for number, line in enumerate(lines):
        for tag in _LITERAL_TAG.finditer(line.text) if "[" in line.text else ():
            if not tag[1]:
                opened.append((tag[2].lower(), (number, tag.start())))
            elif opened and opened[-1][0] == tag[2].lower():
                yield opened.pop()[1], (number, tag.end())
    for name, start in opened:
        if name == "quote":
            yield start, (len(lines), 0)
            return
