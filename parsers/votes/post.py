"""Reading a whole post for votes."""

import itertools
import re
from collections.abc import Collection, Iterator

from parsers.markup import Line, over_limit, read_lines
from parsers.names import Roster
from parsers.styles import Aside
from parsers.votes.capitals import read_capital_votes
from parsers.votes.glance import may_hold_keyword_vote, stems
from parsers.votes.keyword import read_keyword_votes
from parsers.votes.pasted import is_tally_row, literal_asides
from parsers.votes.targets import Context, refused
from parsers.votes.values import Act, Fault, VoteFormat, VoteStyle, WrittenVote

MAX_LINES = 120
"""Of those that could hold a vote."""

_TOO_MANY = "it holds too many things that look like votes"
_CONCEALING = (Aside.SPOILER, Aside.UNREADABLE)
_MAY_CONCEAL = re.compile(r"spoil|<details|font-size: ?(?:[1-4]?\d\D|0?\.)|transparent")


def _likely(lines: list[Line], form: VoteFormat) -> Iterator[int]:
    """The numbers of the lines that could hold a vote."""
    for number, line in enumerate(lines):
        if any(map(line.text.lower().__contains__, stems(form.keyword))) or (
            form.style != VoteStyle.BOLD
            and (line.text.isupper() or any(r.style.bold or r.style.colour for r in line.runs))
        ):
            yield number


def _unread(why: str) -> WrittenVote:
    reason = f"The post was not read for votes: {why}. Vote in a shorter post."
    return WrittenVote(Act.VOTE, "", fault=Fault.INVALID, reason=reason)


def _line_readings(line: Line, context: Context) -> Iterator[tuple[int, WrittenVote]]:
    if context.form.style == VoteStyle.BOLD:
        return read_keyword_votes(line, context)
    return read_capital_votes(line, context)


def _readings(lines: list[Line], context: Context) -> list[WrittenVote]:
    readings: list[WrittenVote] = []
    literal = [*itertools.islice(literal_asides(lines), MAX_LINES)]
    for looked, number in enumerate(_likely(lines, context.form)):
        if looked == MAX_LINES or context.is_spent:
            return [_unread(_TOO_MANY)]
        found = list(_line_readings(lines[number], context))
        if found and is_tally_row(lines, number, context):
            continue
        for offset, reading in found:
            if any(start <= (number, offset) < end for start, end in literal):
                reading = refused(reading, "It is inside a quote, spoiler or like tag.", context)
            if readings[-1:] != [reading]:
                readings.append(reading)
    return [_unread(_TOO_MANY)] if context.is_spent else readings


def _concealed(html: str, context: Context) -> list[WrittenVote]:
    """A lone vote in a spoiler or in tiny text, whose author may think that it counts."""
    shown = read_lines(html, asides=True)
    lines = [part for line in shown if (part := line.only(lambda s: s.aside in _CONCEALING))]
    votes = [r for r in _readings(lines, context) if r.act != Act.UNVOTE and r.fault is None]
    if len(votes) != 1 or votes[0].act == Act.SUSPECT:
        return []
    return [refused(votes[0], "It is in a spoiler, or too small to read.", context)]


def _without_corrected(readings: list[WrittenVote]) -> list[WrittenVote]:
    """Drop what is badly marked from a post that also has a proper vote."""
    if any(r.fault is None and r.act in (Act.VOTE, Act.NO_LYNCH) for r in readings):
        return [reading for reading in readings if reading.fault != Fault.INVALID]
    return readings


def read_votes(
    html: str,
    roster: Roster,
    form: VoteFormat | None = None,
    *,
    living: Collection[str] = (),
    author: str | None = None,
) -> list[WrittenVote]:
    """Every vote, unvote and finger of suspicion in a post, in order. No input makes this raise.

    A name that fits a living and a dead seat equally means the living one. `author` is the
    poster's seat, for "Vote: myself".
    """
    form = form or VoteFormat()
    lowered = html.lower()
    if form.style == VoteStyle.BOLD and not may_hold_keyword_vote(lowered, form.keyword):
        return []
    if why := over_limit(html):
        return [_unread(why)]
    context = Context(roster, form, living, author)
    readings = _readings(read_lines(html), context)
    if not readings and _MAY_CONCEAL.search(lowered):
        return _concealed(html, context)
    return _without_corrected(readings)
