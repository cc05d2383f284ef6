"""Reading a whole post for votes."""

import itertools
import re
from collections.abc import Callable, Collection, Iterator
from operator import attrgetter

from parsers.markup import Line, over_limit, read_lines
from parsers.names import Roster
from parsers.styles import Aside
from parsers.votes.capitals import read_capital_votes
from parsers.votes.glance import may_be_unmarked, may_hold_keyword_vote
from parsers.votes.keyword import read_keyword_votes
from parsers.votes.pasted import is_tally_row, literal_asides
from parsers.votes.talk import Talk
from parsers.votes.targets import Surroundings, refused
from parsers.votes.unusual import read_unusual_votes
from parsers.votes.values import Act, Fault, Place, VoteFormat, VoteStyle, WrittenVote
from wording import Text, say

MAX_LINES = 120
"""Of those that could hold a vote."""

_CONCEALING = (Aside.SPOILER, Aside.UNREADABLE)
_MAY_CONCEAL = re.compile(r"spoil|<details|font-size: ?(?:[1-4]?\d\D|0?\.)|transparent")


def _likely(lines: list[Line], form: VoteFormat) -> Iterator[int]:
    """The numbers of the lines that could hold a vote."""
    capitals = form.style != VoteStyle.BOLD
    marked = (lambda style: style.bold or bool(style.colour)) if capitals else attrgetter("bold")
    for number, line in enumerate(lines):
        if (
            line.has(marked)
            or may_be_unmarked(line.text, form.keyword)
            or (capitals and line.text.isupper())
        ):
            yield number


def _unread(why: Text) -> WrittenVote:
    return WrittenVote(Act.VOTE, "", fault=Fault.INVALID, reason=say("votes.unread", why=why))


def _with_its_name(lines: list[Line], number: int, form: VoteFormat) -> Line:
    """A line that ends in the keyword, joined to the next if the marking runs on."""
    line, keyword = lines[number], form.keyword.lower()
    end = line.text[-40:].lower()
    bare = end.strip("#!/[:- ") == keyword or end.endswith(f" {keyword}:")
    below = lines[number + 1] if bare and number + 1 < len(lines) else None
    if below and form.marks(below.runs[0].style) and below.runs[0].text.count(" ") < 4:
        return line.joined(below)
    return line


def _keyword_votes(
    lines: list[Line], numbers: list[int], context: Surroundings
) -> Iterator[tuple[Place, WrittenVote]]:
    for number in itertools.takewhile(lambda _: not context.is_spent, numbers):
        line = _with_its_name(lines, number, context.form)
        found = list(read_keyword_votes(line, context))
        found = found or list(read_unusual_votes(line, context, whole_post=len(lines) == 1))
        if found and not is_tally_row(lines, number, context):
            yield from (((number, offset), reading) for offset, reading in found)


def _readings(lines: list[Line], context: Surroundings) -> list[WrittenVote]:
    numbers = list(_likely(lines, context.form))
    if len(numbers) > MAX_LINES and context.form.style == VoteStyle.BOLD:
        numbers = [n for n in numbers if context.form.keyword.lower() in lines[n].text.lower()]
    if len(numbers) > MAX_LINES:
        return [_unread(say("votes.too_many"))]
    read = _keyword_votes if context.form.style == VoteStyle.BOLD else read_capital_votes
    found = list(read(lines, numbers, context))
    typed = found and "[" in context.html
    literal = [*itertools.islice(literal_asides(lines), MAX_LINES)] if typed else []
    readings: list[WrittenVote] = []
    for place, reading in found:
        if any(start <= place < end for start, end in literal):
            reading = refused(reading, "in_a_tag", context)
        if readings[-1:] != [reading]:
            readings.append(reading)
    return [_unread(say("votes.too_many"))] if context.is_spent else readings


def _concealed(html: str, context: Surroundings) -> list[WrittenVote]:
    """A lone vote in a spoiler or in tiny text, whose author may think that it counts."""
    shown = read_lines(html, asides=True)
    lines = [part for line in shown if (part := line.only(lambda s: s.aside in _CONCEALING))]
    votes = [r for r in _readings(lines, context) if r.act != Act.UNVOTE and r.fault is None]
    if len(votes) != 1 or votes[0].act == Act.SUSPECT:
        return []
    return [refused(votes[0], "concealed", context)]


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
    talk: Callable[[], Talk] = Talk,
    usual_only: bool = False,
) -> list[WrittenVote]:
    """Every vote, unvote and finger of suspicion in a post, in order. No input makes this raise.

    A name that fits a living and a dead seat equally means the living one. `author` is the
    poster's seat, for "Vote: myself". `talk` is called only for a name that needs context.
    With `usual_only` it saves time by not looking for what is hidden or has no keyword.
    """
    form = form or VoteFormat()
    lowered = html.lower()
    if form.style == VoteStyle.BOLD and not may_hold_keyword_vote(
        lowered, form.keyword, usual_only=usual_only
    ):
        return []
    if why := over_limit(html):
        return [_unread(why)]
    context = Surroundings(roster, form, living, author, html, talk)
    readings = _readings(read_lines(html), context)
    if not readings and not usual_only and _MAY_CONCEAL.search(lowered):
        return _concealed(html, context)
    return _without_corrected(readings)
