"""A vote count that is pasted as the player list. Its voters and non-voters are the living."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from parsers.names import account_key
from parsers.players.entries import ListedSeat, ListError
from parsers.players.notes import section_of

_TITLE = re.compile(r"\bvote ?(?:count|tally)\b|^VC\W*\d", re.IGNORECASE)
_IDLE = re.compile(r"not voting(?: ?[(\[]\d+[)\]])?(?::| [-–—]) ?(?P<names>\S.*)", re.IGNORECASE)
_WAGON = re.compile(r"(?P<target>.+?) ?[(\[]\d+(?: votes?)?[)\]](?::| [-–—]) ?(?P<names>\S.*)")
_NOBODY = re.compile(r"(?:none|nobody|no one|n/a|-)\W*", re.IGNORECASE)


def _voters_in(row: ListedSeat) -> re.Match[str] | None:
    text = row.text.replace("**", "").strip()
    wagon = _WAGON.fullmatch(text)
    return _IDLE.fullmatch(text) or (None if wagon and section_of(wagon["target"]) else wagon)


def without_targets(
    rows: Sequence[ListedSeat], is_prose: Callable[[ListedSeat], bool]
) -> tuple[list[ListedSeat], list[ListedSeat]] | None:
    """Each line of voters, and the count's other lines. None if the rows are no vote count."""
    lines = [(row, _voters_in(row)) for row in rows]
    found = [match for _, match in lines if match]
    named = {account_key(name.strip()) for match in found for name in match["names"].split(",")}
    targets = [match["target"] for match in found if match.re is _WAGON]
    has_idle = len(targets) < len(found)
    titled = bool(found) and any(_TITLE.search(row.text) for row in rows)
    unnamed = [target for target in targets if account_key(target) not in named]
    if not (has_idle or titled or len(unnamed) < len(targets)):
        return None
    if unnamed and not has_idle:
        cause = 'this vote count may leave players out. Add a line like "Not voting: Cy, Dee".'
        raise ListError(rows[-1].line, cause)
    others = [row for row, match in lines if not match]
    for row in others:
        if not (_TITLE.search(row.text) or is_prose(row)):
            cause = 'in a vote count, write this line like "Cy (2): Ann, Bob", or take it out.'
            raise ListError(row.line, cause)
    voters = [replace(row, text=match["names"]) for row, match in lines if match]
    return [row for row in voters if not _NOBODY.fullmatch(row.text)], others
