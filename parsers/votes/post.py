"""Reading a whole post for votes."""

import functools
import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from parsers.markup import Line, Run, over_limit, read_lines
from parsers.names import Roster
from parsers.styles import Aside
from parsers.votes.capitals import read_capital_votes
from parsers.votes.keyword import read_keyword_votes
from parsers.votes.pasted import is_heading, is_tally_row, literal_asides
from parsers.votes.targets import Context, refused
from parsers.votes.values import Act, Fault, Reading, VoteFormat, VoteStyle

MAX_READINGS = 30
"""A post with more is a list of other people's votes."""

_CONCEALING = (Aside.SPOILER, Aside.UNREADABLE)
_MAY_CONCEAL = re.compile(r"spoil|<details|font-size|transparent")


@functools.cache
def _stems(keyword: str) -> tuple[str, ...]:
    return tuple({"vot", "fos", "finger of", "lynch:", "eliminate:", keyword.lower()})


def _line_readings(line: Line, context: Context) -> Iterator[tuple[int, Reading]]:
    if context.form.style == VoteStyle.BOLD:
        return read_keyword_votes(line, context)
    return read_capital_votes(line, context)


def _readings(lines: list[Line], context: Context) -> list[Reading]:
    readings: list[Reading] = []
    literal = list(literal_asides(lines))
    under_heading, rows = False, 0
    for number, line in enumerate(lines):
        under_heading = under_heading or is_heading(line)
        found = list(_line_readings(line, context))
        if found and is_tally_row(line, context, under_heading):
            rows += 1
            found = []
        for offset, reading in found:
            if any(start <= (number, offset) < end for start, end in literal):
                reading = refused(reading, "It is inside a quote, spoiler or like tag.", context)
            readings.append(reading)
        if len(readings) + rows > MAX_READINGS:
            break
    if len(readings) > MAX_READINGS:
        return [refused(readings[0], "The post holds too many votes to be meant.", context)]
    return readings


def _concealed(html: str, context: Context) -> list[Reading]:
    """A lone vote in a spoiler or in tiny text, whose author may think that it counts."""
    lines = []
    for line in read_lines(html, asides=True):
        if runs := tuple[Run, ...](run for run in line.runs if run.style.aside in _CONCEALING):
            lines.append(Line(runs, "".join(run.text for run in runs)))
    votes = [r for r in _readings(lines, context) if r.act != Act.UNVOTE and r.fault is None]
    if len(votes) != 1 or votes[0].act == Act.SUSPECT:
        return []
    return [refused(votes[0], "It is in a spoiler, or too small to read.", context)]


def _without_corrected(readings: list[Reading]) -> list[Reading]:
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
) -> list[Reading]:
    """Every vote, unvote and finger of suspicion in a post, in order. No input makes this raise.

    A name that fits a living and a dead seat equally means the living one. `author` is the
    poster's seat, for "Vote: myself".
    """
    form = form or VoteFormat()
    lowered = html.lower()
    if form.style == VoteStyle.BOLD and not any(stem in lowered for stem in _stems(form.keyword)):
        return []
    if why := over_limit(html):
        unread = Reading(Act.VOTE, "", fault=Fault.INVALID)
        return [replace(unread, reason=f"The post was not read: {why}. Vote in a shorter post.")]
    context = Context(roster, form, living, author)
    readings = _readings(read_lines(html), context)
    if not readings and _MAY_CONCEAL.search(lowered):
        return _concealed(html, context)
    return _without_corrected(readings)
