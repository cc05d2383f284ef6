"""Which side a flip names. The setup is secret, so only the flip's own words can tell."""

import re
from collections import Counter

from modbot.game.day.ledger import EntryKind
from modbot.game.ids import NO_LYNCH, SeatId
from modbot.web.history import History
from modbot.writeups.sides import Side

_WORDS = {
    Side.TOWN: r"town(?:ie|sfolk|sperson)?|villagers?|village|citizens?|innocent|vt",
    Side.MAFIA: r"mafia|mafioso|scum|(?:were)?wol(?:f|ves)|cult(?:ist)?|goon|godfather",
    Side.OTHER: r"neutral|independent|serial|jester|survivor|third|3p",
}
_SIDE = re.compile(
    "|".join(rf"(?<![\w-])(?P<{side}>{words})\b" for side, words in _WORDS.items()), re.IGNORECASE
)


def side_of(flip: str | None) -> Side:
    """The first telling word decides, as a faction comes before its role."""
    if not flip:
        return Side.UNKNOWN
    found = _SIDE.search(flip)
    return Side(found.lastgroup) if found and found.lastgroup else Side.OTHER


def votes_by_side(history: History) -> dict[SeatId, Counter[Side]]:
    """How often each seat has voted to lynch somebody of each side."""
    counts: dict[SeatId, Counter[Side]] = {seat: Counter() for seat in history.public.seats}
    steps = (step for day in history.days if not day.electing for step in day.steps)
    for entry in (entry for step in steps for entry in step.entries):
        if entry.kind is EntryKind.VOTE and entry.target and entry.target != NO_LYNCH:
            counts[entry.voter][side_of(history.role(entry.target))] += 1
    return counts
