"""All that one post or message asks of the host."""

import re
from collections.abc import Collection, Sequence
from functools import partial

from parsers.markup import Line
from parsers.names import Fit, Roster
from parsers.requests.remarks import remarks_in
from parsers.requests.values import Ask, Remark, Wish
from parsers.requests.wishes import asks_in
from parsers.styles import colour_family

_MOST_LINES = 200
_NAME = re.compile(r"[^\s,;:.!?()&/]+")
_CALLED = re.compile(r"@ ?(\w{2,30})\b( ?[,:-])?")
_GROUP = re.compile(r"(?i)every\w*|any\w*|all|town\w*|scum\w*|mafia|wolves|people|others|you|\d+")
_QUESTION = re.compile(
    r"(?i)\W*(?:(?:also|and|so|btw|question|just to check)\W+)*(?:what|when|where|wh[oy]|which|how|"
    r"is|are|was|were|do|does|did|can|could|may|will|would|should|has|have|if|am)\b.*\?"
)
_NEW_MATTER = re.compile(r"(?i)\W*(?:also|and|btw|by the way|one more|second)\b")
_THANKS = re.compile(
    r"(?i)\W*(?:(?:many )?thanks?|thank you|thx|ty|cheers|ok(?:ay)?|got it)\b[^?]*"
)
_OPPOSITES = {
    Wish.REPLACE: Wish.STAY,
    Wish.STAY: Wish.REPLACE,
    Wish.AWAY: Wish.BACK,
    Wish.BACK: Wish.AWAY,
}


def players_named(roster: Roster, author: str | None, text: str) -> tuple[str, ...]:
    """A shortened name needs its capital, or any word might be one."""
    words = [word.removesuffix("'s") for word in _NAME.findall(text)][:30]
    seats = (
        roster.match(
            phrase, loosest=Fit.SHORT if place and phrase[0].isupper() else Fit.DIGITS
        ).seat
        for place in range(len(words))
        for phrase in (" ".join(words[place : place + size]) for size in (1, 2, 3))
    )
    return tuple(dict.fromkeys(seat for seat in seats if seat and seat != author))


def _short_names(lines: Sequence[Line], roster: Roster, hosts: Collection[str]) -> list[str]:
    """Names after an `@` that are a host's, or that head a bold question and are no player's."""
    found = []
    for line in lines:
        called = _CALLED.match(line.text)
        if called and not (_GROUP.fullmatch(called[1]) or roster.match(called[1]).candidates):
            known = Roster({host: [host] for host in hosts}).match(called[1]).candidates
            whole = list(line.stretches(lambda style: style.bold)) == [(0, len(line.text))]
            found += [called[1]] if known or (whole and called[2] and "?" in line.text) else []
    return found[:3]


def _question(remarks: Sequence[Remark], *, besides: bool) -> Ask | None:
    """Beside a request, the rest is taken for its reasons unless it is plainly another matter."""
    addressed = [remark.text for remark in remarks if remark.addressed]
    if besides:
        addressed = [text for text in addressed if "?" in text and _NEW_MATTER.match(text)]
    elif len(addressed) == 1 and len(addressed[0]) < 40 and _THANKS.fullmatch(addressed[0]):
        addressed = []
    coloured = [r.text for r in remarks if r.coloured and _QUESTION.match(r.text)]
    words = " ".join(dict.fromkeys([*addressed, *coloured]))
    return Ask(Wish.QUESTION, words) if words else None


def read_requests(
    lines: Sequence[Line],
    roster: Roster,
    *,
    author: str | None = None,
    hosts: Collection[str] = (),
    colour: str = "",
    private: bool = False,
) -> list[Ask]:
    """At most one of each kind, and the last word on leaving or being away stands.

    `hosts` are names by which the host may be addressed, and `colour` is one that is kept for them.
    """
    family, lines = colour_family(colour), lines[:_MOST_LINES]
    hosts = (*hosts, *_short_names(lines, roster, hosts))
    asks: dict[Wish, Ask] = {}
    unread = []
    for remark in remarks_in(lines, hosts, family, private=private):
        found = list(asks_in(remark, partial(players_named, roster, author)))
        unread += [] if found else [remark]
        for ask in found:
            _keep(asks, ask)
    if not private and (question := _question(unread, besides=bool(asks))):
        asks[Wish.QUESTION] = question
    return list(asks.values())


def _keep(asks: dict[Wish, Ask], ask: Ask) -> None:
    opposite = asks.get(_OPPOSITES.get(ask.wish, Wish.QUESTION))
    if opposite and opposite.sure > ask.sure:
        return
    if opposite:
        del asks[opposite.wish]
    same = asks.get(ask.wish)
    if same and ask.wish is Wish.PROD:
        seats = tuple(dict.fromkeys((*same.seats, *ask.seats)))
        asks[ask.wish] = Ask(ask.wish, f"{same.words} {ask.words}", seats=seats)
    elif same is None or (ask.sure, bool(ask.when)) > (same.sure, bool(same.when)):
        asks[ask.wish] = ask
