"""Handing a player's orders to the referee, if they came in time."""

from datetime import datetime

from modbot.game.engine.referee import Ruling
from modbot.game.engine.ruling import Channel, OrderReply, Verdict
from modbot.game.ids import SeatId
from modbot.game.live.decision import Decision
from modbot.game.live.flow import calendar
from modbot.game.live.state.public import Stage


def closed_because(decision: Decision, time: datetime, minutes_only: bool) -> str | None:
    """Why an order sent at `time` cannot be taken. Only public facts go into it."""
    phase = decision.phase
    if phase.stage is Stage.DEALING:
        return "The game has not begun."
    shut = phase.stage in (Stage.TWILIGHT, Stage.DAWN) and phase.deadline is None
    if shut or phase.stage is Stage.COUNT or calendar.is_late(decision.public, time):
        return "It came after the deadline."
    if phase.stage is Stage.DAY and calendar.is_before(time, phase.began, minutes_only):
        return "It came after orders had closed, and before the day began."
    if phase.stage is not Stage.NIGHT and calendar.in_gap(decision.public, time, minutes_only):
        return "The game was paused."
    return None


def submit(decision: Decision, seat: SeatId, text: str, channel: Channel | None) -> Ruling:
    """The ruling is not carried out. With no channel, the order is the host's."""
    if decision.phase.by_day:
        return decision.referee.submit(decision.table, seat, text, channel, decision.votes)
    return decision.referee.submit(decision.table, seat, text, channel)


def understood(ruling: Ruling) -> list[OrderReply]:
    return [reply for reply in ruling.replies if reply.verdict is not Verdict.INVALID]
