"""Ballots and orders from a form. They count by their own times, however late they are imported."""

import hashlib
import re
from dataclasses import replace
from datetime import datetime
from html import escape
from itertools import takewhile

from modbot.game.engine.referee import Ruling
from modbot.game.engine.ruling import Channel
from modbot.game.engine.table import Table
from modbot.game.ids import SeatId
from modbot.game.live.decision import Decision
from modbot.game.live.events.conduct import BallotCast
from modbot.game.live.events.form import OrdersDated, SheetImported
from modbot.game.live.events.secret import Told
from modbot.game.live.flow import calendar, count
from modbot.game.live.incoming import ballots, orders
from modbot.game.live.state import State
from modbot.game.live.state.conduct import Ballot
from modbot.game.live.state.marks import Once
from modbot.game.live.state.public import EPOCH, Stage
from parsers.markup import own_text
from parsers.orders import after_verb
from parsers.posts import Account, Letter
from parsers.sheets import Cell
from parsers.times import say_moment
from wording import say

_BALLOT, _ORDER, _END = "form:ballot", "form:order", "form:end"
_LONGEST_ANSWER = 5_000
_WORDED_BALLOT = re.compile(r"(?i)(?:un-?)?vote\b|(?:banish|lynch)\s+\S")


def _letter(kind: str, id: str, sender: Account, time: datetime, answer: Cell) -> Letter:
    text = escape(answer.text[:_LONGEST_ANSWER]).replace("\n", "<br>")
    return Letter(id, sender, text, time, answer.question, conversation=kind)


def ballot_letter(id: str, sender: Account, time: datetime, vote: str) -> Letter:
    return _letter(_BALLOT, id, sender, time, Cell(vote))


def order_letter(id: str, sender: Account, time: datetime, order: Cell) -> Letter:
    return _letter(_ORDER, id, sender, time, order)


def end_letter(id: str, saved: datetime) -> Letter:
    """It follows the rows of a sheet that was whole when it was saved."""
    return _letter(_END, id, Account(""), saved, Cell(""))


def is_from_form(letter: Letter) -> bool:
    return letter.conversation in (_BALLOT, _ORDER, _END)


def is_in_use(state: State) -> bool:
    dealt = state.secret.table is not None and not state.public.over
    return dealt and bool(state.public.settings.form.url)


def awaited_from(state: State) -> datetime | None:
    """The stage cannot end until a sheet is imported that was saved at this time or later."""
    public, phase = state.public, state.public.phase
    voting = phase.stage is Stage.DAY and public.settings.ballots.secret
    if not (is_in_use(state) and (voting or phase.takes_night_orders)):
        return None
    cutoff = calendar.cutoff(public)
    return cutoff if cutoff and state.secret.sheet_until < cutoff else None


def remind_host(decision: Decision) -> None:
    due = awaited_from(decision.state)
    if due and due <= decision.now and decision.first_time(Once.SHEET_AWAITED, "", str(due)):
        decision.alert(say("sheets.awaited", phase=decision.phase.title))


def _standing(decision: Decision, table: Table, seat: SeatId) -> list[str]:
    lines = decision.referee.status(table, seat)
    return [hashlib.sha256(repr(line).encode()).hexdigest()[:10] for line in lines]


def date_orders(decision: Decision) -> None:
    """Note what has changed by now, so that no older row can replace it when it is imported."""
    if not (decision.touched and is_in_use(decision.state)):
        return
    for seat in decision.public.seats:
        known = decision.secret.order_times.get(seat, {})
        lines = _standing(decision, decision.table, seat)
        if set(lines) != set(known):
            decision.emit(OrdersDated(seat, {x: known.get(x, decision.moment) for x in lines}))


def _is_overtaken(decision: Decision, seat: SeatId, ruling: Ruling) -> bool:
    kept, times = _standing(decision, ruling.table, seat), decision.secret.order_times.get(seat, {})
    return any(since > decision.moment for line, since in times.items() if line not in kept)


def _report(decision: Decision, seat: SeatId) -> None:
    time = say_moment(decision.moment, decision.settings.clock.zone)
    decision.alert(say("sheets.not_counted", name=decision.name(seat), time=time))


def _cast(decision: Decision, seat: SeatId, letter: Letter) -> Ballot | None:
    """The ballot, if the answer cast one."""
    text, before = " ".join(own_text(letter.html).split()), len(decision.events)
    ballots.take(decision, seat, letter, text if _WORDED_BALLOT.match(text) else f"vote {text}")
    return next((e.ballot for e in decision.events[before:] if isinstance(e, BallotCast)), None)


def _backdate(decision: Decision, held: Ballot, letter: Letter) -> None:
    """A later ballot stands. An older one can still change how long that has been held."""
    trial, phase = decision.fork(), decision.public.opened_by
    trial.emit(BallotCast(phase, Ballot(held.voter, None, EPOCH, EPOCH)))
    if (earlier := _cast(trial, held.voter, letter)) is None:
        return
    own = (
        each
        for each in decision.secret.ballots_sent.get(phase, (held,))
        if each.voter == held.voter
    )
    history = sorted([earlier, *own], key=lambda ballot: ballot.sent)
    *_, first = takewhile(lambda ballot: ballot.target == held.target, reversed(history))
    since = held.since if decision.public.rules.repeat_is_new else first.sent
    decision.emit(BallotCast(phase, replace(held, since=since), earlier))


def _take_ballot(decision: Decision, seat: SeatId, letter: Letter) -> None:
    held, before = count.ballot_of(decision, seat), len(decision.events)
    if held and held.sent > letter.time:
        _backdate(decision, held, letter)
    elif _cast(decision, seat, letter) is None:
        _report(decision, seat)
    elif not decision.settings.form.receipts:
        decision.events[before:] = [e for e in decision.events[before:] if not isinstance(e, Told)]


def _as_order(decision: Decision, seat: SeatId, letter: Letter) -> str | None:
    """A name under "Whom do you kill?" is an order only from a player who can kill."""
    text, verbs = own_text(letter.html), decision.referee.verbs(decision.table, seat).every
    if not letter.subject or after_verb(text, (*verbs, "pass", "cancel")) is not None:
        return text
    asked = (v for v in verbs if re.search(rf"(?i)\b{re.escape(v)}s?\b", letter.subject))
    verb = max(asked, key=len, default=None)
    return verb and f"{verb} {text}"


def _take_order(decision: Decision, seat: SeatId, letter: Letter) -> None:
    """A form may demand an answer of those who have no ability."""
    if not decision.referee.verbs(decision.table, seat).every:
        return
    text = _as_order(decision, seat, letter)
    ruling = orders.submit(decision, seat, text, Channel.PRIVATE) if text else None
    typed = own_text(letter.html)[:200]
    if text is None or ruling is None or not orders.understood(ruling):
        decision.tell(seat, "said", text=say("sheets.no_order", text=typed))
    elif why := orders.closed_because(decision, letter.time, minutes_only=False):
        decision.tell(seat, "too_late", reason=why)
    elif _is_overtaken(decision, seat, ruling):
        decision.tell(seat, "said", text=say("sheets.superseded", text=typed))
        return
    else:
        if decision.settings.form.receipts or not orders.accepted(ruling):
            orders.acknowledge(decision, seat, ruling)
        orders.carry_out(decision, seat, ruling, text)
        if orders.accepted(ruling):
            return
    _report(decision, seat)


def take_letter(decision: Decision, letter: Letter) -> None:
    if not is_in_use(decision.state):
        return
    if letter.conversation == _END:
        decision.emit(SheetImported(max(letter.time, decision.secret.sheet_until)))
    elif seat := decision.public.seat_of(letter.sender):
        take = _take_ballot if letter.conversation == _BALLOT else _take_order
        take(decision, seat.id, letter)
