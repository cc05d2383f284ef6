"""Lines that report votes and cast none: pasted tallies, and quotes whose tags broke."""

import re
from collections.abc import Iterator, Sequence

from parsers.markup import Line
from parsers.names import Fit
from parsers.votes.targets import Context
from parsers.votes.values import VoteStyle

_HEADING = re.compile(
    r"\W*(?:[\w'#.]+\W+){0,3}(?:vote ?counts?|tally|vote history|votes(?: so far)?|vc)"
    r"(?:\W+(?:\d+|day|as|of|post|so|far|now|is))*\W*",
    re.IGNORECASE,
)
_COUNTED = re.compile(
    r"[(\[]\d{1,2}(?: votes?)?[)\]]\s*[-–—:(]|[-–—:=]\s*(?:\d{1,2}(?: votes)?|1 vote)\s*[-–—:(\[]",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"(?:[–—:=(\[]|\s[-x])\s*\d{1,2}\s*(?:[)\]:(]|votes?\b|$)|^\d{1,2}\b")
_BETWEEN_NAMES = re.compile(r"[,:()\[\]→←<>=]|\s[-–—]|\s(?:and|vote[sd]?(?: for)?|on)\b", re.I)
_BARE_COUNT = re.compile(r"\s[-–—]\s*\d{1,2}(?: votes?)?$|:\s*\d{1,2}(?: votes?)?$")
_BRACKETED_COUNT = re.compile(r"[(\[]\d{1,2}(?: votes?)?[)\]]$|\sx\d{1,2}$")
_REPORTED = re.compile(r"([^:>→]{2,40}?)\s*(?::|-+>|→|\s[-–—])\s*(?:(?i:(?:un)?vote)\b|[A-Z]{2})")
_OWN_VOTE = re.compile(r"\W*(?:i |my )?(?:un)?vote\b", re.IGNORECASE)
_MAX_ROW_CHARS = 300
_MAX_ROWS = 30


def _players_in(text: str, context: Context) -> int:
    """How many players a line lists, stopping at two."""
    count = 0
    for part in _BETWEEN_NAMES.split(text[:_MAX_ROW_CHARS])[:8]:
        count += bool(context.match(part, Fit.SHORT).candidates)
        if count == 2:
            break
    return count


def _is_heading(text: str) -> bool:
    return len(text) < 60 and _HEADING.fullmatch(text) is not None


def _lists_votes(text: str, context: Context) -> bool:
    if _OWN_VOTE.match(text):
        return False
    return _NUMBERED.search(text) is not None or _players_in(text, context) > 1


def _under_heading(lines: Sequence[Line], number: int) -> bool:
    return any(_is_heading(line.text) for line in lines[max(number - _MAX_ROWS, 0) : number])


def _is_row_of_names(lines: Sequence[Line], number: int, context: Context) -> bool:
    """Where a vote is a bare name, players' running tallies differ from it only in layout."""
    text = lines[number].text[:_MAX_ROW_CHARS]
    near = [line.text[:_MAX_ROW_CHARS] for line in lines[max(number - 1, 0) : number + 2]]
    if _BARE_COUNT.search(text):
        return True
    if _BRACKETED_COUNT.search(text) and len([*filter(_BRACKETED_COUNT.search, near)]) > 1:
        return True
    parts = [part for part in _BETWEEN_NAMES.split(text) if part.strip()][:8]
    if len(parts) == 1 and number + 1 < len(lines) and _under_heading(lines, number):
        below = lines[number + 1]
        voter = not any(context.form.marks(run.style) for run in below.runs)
        return voter and context.match(below.text.strip("-•* "), Fit.SHORT).seat is not None
    return len(parts) > 1 and all(context.match(part, Fit.SHORT).candidates for part in parts)


def is_tally_row(lines: Sequence[Line], number: int, context: Context) -> bool:
    """A row has a count and its voters. Under a heading, either of them is enough."""
    text = lines[number].text[:_MAX_ROW_CHARS]
    counted = _COUNTED.search(text)
    if counted is not None and _players_in(text[counted.end() :], context) > 0:
        return True
    if context.form.style != VoteStyle.BOLD and _is_row_of_names(lines, number, context):
        return True
    if voter := _REPORTED.match(text):
        seat = context.match(voter[1], Fit.SHORT).seat
        if seat not in (None, context.author) and _reports(lines, number):
            return True
    return _under_heading(lines, number) and _lists_votes(text, context)


def _reports(lines: Sequence[Line], number: int) -> bool:
    """Whether a neighbour of "Ann: Vote Bob" has its shape too. Alone, it may address Ann."""
    return sum(bool(_REPORTED.match(n.text)) for n in lines[max(number - 1, 0) : number + 2]) > 1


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
