"""A command's arguments. A host's slip can kill, so names are matched more strictly than votes."""

import re
from dataclasses import dataclass
from datetime import datetime

from modbot.game.ids import SeatId
from modbot.game.live.decision import Decision
from modbot.game.live.state.public import Stage
from parsers.errors import InputError
from parsers.names import MAX_NAME_CHARS, Fit, Match, account_key
from parsers.posts import Account
from parsers.times import say_moment
from wording import Text, say

_JOINT = re.compile(r"(?i)\s*(?:=|:|,|->|→)\s*|\s+(?:with|as|to|for|on|by)\s+|\s+")
_MARK = re.compile(r"[=:,>→]")


class Unidentified(Exception):
    """The command names an account that the site must look up first."""

    def __init__(self, name: str) -> None:
        self.name = name


def _one(decision: Decision, match: Match, text: str) -> SeatId:
    if not decision.public.seats:
        raise InputError(say("host_commands.no_seats"))
    if match.seat is None and match.candidates:
        names = [decision.name(seat) for seat in match.candidates]
        raise InputError(say("host_commands.ambiguous", text=text, names=names))
    if match.seat is None:
        raise InputError(say("host_commands.no_player", text=text[:MAX_NAME_CHARS]))
    return match.seat


def _joins_two(decision: Decision, match: Match, text: str) -> bool:
    """Names are matched without their punctuation, but `Ann = Marie` is not Ann Marie."""
    own = _MARK.findall(decision.name(match.seat)) if match.seat else []
    return len(_MARK.findall(text)) > len(own)


@dataclass(frozen=True, slots=True)
class Arguments:
    text: str
    identified: Account | None = None
    spelling: str = ""

    def seat(self, decision: Decision) -> SeatId:
        return _one(decision, decision.roster.match(self.text, loosest=Fit.SHORT), self.text)

    def seat_and_rest(self, decision: Decision, needed: str | None = None) -> tuple[SeatId, str]:
        """The player, and what follows. `needed` is an example, if something must follow."""
        cuts = [(m.start(), m.end()) for m in _JOINT.finditer(self.text, 1, MAX_NAME_CHARS + 8)]
        readings = [
            (decision.roster.match(self.text[:start], loosest=Fit.SHORT), start, self.text[end:])
            for start, end in (*cuts, (len(self.text), len(self.text)))
        ]
        match, start, rest = min(
            readings,
            key=lambda r: (
                r[0].fit > Fit.SPELLING and r[0].fit,
                _joins_two(decision, r[0], self.text[: r[1]]),
                -r[1],
            ),
        )
        seat = _one(decision, match, self.text[:start])
        if needed and not rest:
            raise InputError(say("host_commands.needs_rest", example=needed))
        return seat, rest

    def account(self, decision: Decision, name: str) -> Account:
        # A name that was copied from one of the bot's posts has invisible gaps in it.
        name = name.replace("\u200b", "").removeprefix("@").strip()
        listed = (*decision.public.entrants, *decision.public.reserves)
        known = (a for e in listed for a in e.accounts if account_key(a.name) == account_key(name))
        if account := self.identified or next(known, None):
            return account
        if not 0 < len(name) <= MAX_NAME_CHARS:
            raise InputError(say("host_commands.no_account"))
        raise Unidentified(name)


def require_living(decision: Decision, seat: SeatId) -> None:
    if not decision.public.seats[seat].alive:
        raise InputError(say("host_commands.not_living", name=decision.name(seat)))


def require_play(decision: Decision) -> None:
    if decision.phase.stage in (Stage.SIGNUPS, Stage.DEALING):
        raise InputError(say("host_commands.not_begun"))


def require_running(decision: Decision) -> None:
    if decision.public.paused:
        raise InputError(say("host_commands.paused"))


def require_voting(decision: Decision) -> None:
    if decision.phase.stage not in (Stage.DAY, Stage.COUNT):
        raise InputError(say("host_commands.no_vote"))


def when(decision: Decision, moment: datetime | None) -> Text:
    zone = decision.settings.clock.zone
    return say_moment(moment, zone) if moment else say("host_commands.no_time")
