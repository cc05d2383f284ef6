"""Lines that report votes and cast none: pasted tallies, and quotes whose tags broke."""

import re
from collections.abc import Iterator, Sequence

from parsers.markup import Line
from parsers.names import Fit, name_key
from parsers.votes.targets import Surroundings
from parsers.votes.values import Place

_HEADING = re.compile(
    r"\W*(?:[\w'#.]+\W+){0,3}"
    r"(?:vote ?counts?|(?:the|current|running) count|tally|totals|standings|vote history|votes|vc)"
    r"(?:\W+(?:\d+|day|as|of|post|so|far|now|is|are|stands?|updated?))*\W*",
    re.IGNORECASE,
)
_COUNTED = re.compile(
    r"[(\[]\d{1,2}(?: votes?)?[)\]]\s*[-–—:(]|[-–—:=]\s*(?:\d{1,2}(?: votes)?|1 vote)\s*[-–—:(\[]",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"(?:[–—:=(\[]|\s[-x])\s*\d{1,2}\s*(?:[)\]:(]|votes?\b|$)|^\d{1,2}\b")
_BETWEEN_NAMES = re.compile(r"[,:()\[\]→←<>=]|\s[-–—]|\s(?:and|vote[sd]?(?: for)?|on)\b", re.I)
_NUMBER = r"(?:\d{1,2}(?: ?(?:/|of) ?\d{1,2})?|one|two|three|four|five|six|seven|eight|nine|ten)"
_COUNT_AFTER = re.compile(
    r"[\s:=.|(\[{>→–—-]*(?:(?:is|has|with|at|on|now|leads|leading|still|sits|gets|got) )*"
    rf"(?:(?:[x×+] ?|l-)?{_NUMBER}(?: ?x| votes?)?|(?-i:[|/*█●■✓]+|I{{1,3}}|I{{4,6}}|I?V))"
    r"(?=\s*$|\s*[^\w\s'’]| (?:and|to|vs|from|so far|now|each|while)\b| (?-i:[A-Z]))",
    re.IGNORECASE,
)
_COUNT_BEFORE = re.compile(
    rf"(?<![\w#])(?<!day )(?<!post )(?<!this )(?<!that )(?<!the )"
    rf"{_NUMBER}(?:(?: votes?)? (?:for|on|to)| votes?| ?[x×])?[\s:=.|)\]>→–—-]*$",
    re.IGNORECASE,
)
_TO_GO = re.compile(r"[^\d]*\b[le]-\d\b[^\d]*", re.IGNORECASE)
_VOTERS_FOLLOW = re.compile(r"\s*(?:[:(\[=←|–—]|<?-+|(?:voted )?by\b)", re.IGNORECASE)
_ARROW = re.compile(r"\s*(?:[-=]*>|→)")
_VOTES_FOR = re.compile(
    r"(?:\s(?:(?:is |are |has )?vot(?:es?|ed|ing)(?: for)?|(?:is |are )?on)"
    r"|[-=]*>|→|:|\s[-–—])\s*$",
    re.IGNORECASE,
)
_BULLET = "-–—•*·>+ "
_REPORTED = re.compile(r"([^:>→]{2,40}?)\s*(?::|-+>|→|\s[-–—])\s*(?:(?i:(?:un)?vote)\b|[A-Z]{2})")
_OWN_VOTE = re.compile(r"\W*(?:i |my )?(?:un)?vote\b", re.IGNORECASE)
_MAX_ROW_CHARS = 300
_MAX_ROWS = 30


def _players_in(text: str, context: Surroundings) -> int:
    """How many players a line lists, stopping at two."""
    count = 0
    for part in _BETWEEN_NAMES.split(text[:_MAX_ROW_CHARS])[:8]:
        count += bool(context.match(part, Fit.SHORT).candidates)
        if count == 2:
            break
    return count


def is_heading(text: str) -> bool:
    return len(text) < 60 and _HEADING.fullmatch(text) is not None


def _lists(text: str, context: Surroundings) -> bool:
    return _NUMBERED.search(text) is not None or _players_in(text, context) > 1


def under_heading(lines: Sequence[Line], number: int) -> bool:
    return any(is_heading(line.text) for line in lines[max(number - _MAX_ROWS, 0) : number])


def is_headed(before: str) -> bool:
    """Whether the words before a name hold a tally's heading, as in "Tally: Ann 2, "."""
    heading, colon, _ = before[:_MAX_ROW_CHARS].partition(":")
    return bool(colon) and is_heading(re.split(r"[.!?] ", heading)[-1])


def _are_players(text: str, context: Surroundings) -> bool:
    parts = [part for part in _BETWEEN_NAMES.split(text[:_MAX_ROW_CHARS]) if name_key(part)][:4]
    return bool(parts) and all(
        part.strip().lower() == "me" or context.match(part.strip(_BULLET), Fit.SHORT).candidates
        for part in parts
    )


def is_count(after: str, context: Surroundings) -> bool:
    """Whether the words after a name give its count or its voters, or make a voter of it."""
    if _COUNT_AFTER.match(after) or _ARROW.match(after):
        return True
    opening = _VOTERS_FOLLOW.match(after)
    voters = re.split(r"[)\];|]", after[opening.end() :])[0] if opening else ""
    return _are_players(voters, context) or _are_players(voters.replace(" ", ","), context)


def ends_in_count(before: str) -> bool:
    return _COUNT_BEFORE.search(before) is not None


def is_warning(text: str) -> bool:
    """Whether a line is like "BOB (L-1)", as a voter warns of how few votes are left to go."""
    return _TO_GO.fullmatch(text[:_MAX_ROW_CHARS]) is not None


def reports_a_vote(before: str, context: Surroundings) -> bool:
    """Whether the words before a name are like "Ann votes" or "Ann, Bob ->"."""
    link = _VOTES_FOR.search(before)
    voters = re.split(r"[.;,|]\s", before[: link.start()])[-1] if link else ""
    return _are_players(voters, context) and not (link and link[0].strip().lower() == "vote")


def heads_voters(lines: Sequence[Line], number: int, context: Surroundings) -> bool:
    """Whether the line under a name has its count or its voters."""
    if number + 1 == len(lines):
        return False
    below = lines[number + 1]
    if any(context.form.marks(run.style) for run in below.runs):
        return below.text[0] in _BULLET != lines[number].text[0] not in _BULLET
    text = re.sub(r"^\d{1,2}[.)] ", "", below.text)
    signed = context.match(text, Fit.SHORT).seat == context.author and number + 2 == len(lines)
    if signed and not any(context.form.marks(r.style) for x in lines[:number] for r in x.runs):
        return False
    return _are_players(text, context) or _COUNT_AFTER.fullmatch(text.rstrip(")")) is not None


def is_tally_row(lines: Sequence[Line], number: int, context: Surroundings) -> bool:
    """A row has a count and its voters. Under a heading, either of them is enough."""
    text = lines[number].text[:_MAX_ROW_CHARS]
    counted = _COUNTED.search(text)
    if counted is not None and _players_in(text[counted.end() :], context) > 0:
        return True
    if voter := _REPORTED.match(text):
        seat = context.match(voter[1], Fit.SHORT).seat
        if seat not in (None, context.author) and _reports(lines, number):
            return True
    return not _OWN_VOTE.match(text) and under_heading(lines, number) and _lists(text, context)


def _reports(lines: Sequence[Line], number: int) -> bool:
    """Whether a neighbour of "Ann: Vote Bob" has its shape too. Alone, it may address Ann."""
    return sum(bool(_REPORTED.match(n.text)) for n in lines[max(number - 1, 0) : number + 2]) > 1


_LITERAL_TAG = re.compile(r"\[(/?)(quote|spoiler|s|strike|code)(?:[= ][^\]\[]{0,200})?\]", re.I)


def literal_asides(lines: Sequence[Line]) -> Iterator[tuple[Place, Place]]:
    """From and to, what lies between BBCode tags that the forum left as text.

    Some boards know no spoiler or strike tag, and MyBB leaves an unclosed quote as it is.
    """
    opened: list[tuple[str, Place]] = []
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
