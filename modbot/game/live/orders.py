"""Handing a player's orders to the referee, if they came in time."""

from datetime import datetime

from modbot.game.day.powers import SeatId
from modbot.game.live import calendar
from modbot.game.live.public import Stage
from modbot.game.live.turn import Turn
from modbot.game.referee import Ruling
from modbot.game.ruling import Channel, Reply, Verdict


def closed_because(turn: Turn, time: datetime, minutes_only: bool) -> str | None:
    """Why an order sent at `time` cannot be taken. Only public facts go into it."""
    phase = turn.phase
    if phase.stage is Stage.DEALING:
        return "The game has not begun."
    shut = phase.stage in (Stage.TWILIGHT, Stage.DAWN) and phase.deadline is None
    if shut or phase.stage is Stage.COUNT or calendar.is_late(turn.public, time):
        return "It came after the deadline."
    if phase.stage is Stage.DAY and calendar.is_before(time, phase.began, minutes_only):
        return "It came after orders had closed, and before the day began."
    if phase.stage is not Stage.NIGHT and calendar.in_gap(turn.public, time, minutes_only):
        return "The game was paused."
    return None


def submit(turn: Turn, seat: SeatId, text: str, channel: Channel | None) -> Ruling:
    """The ruling is not carried out. With no channel, the order is the host's."""
    if turn.phase.by_day:
        return turn.referee.submit(turn.table, seat, text, channel, turn.votes)
    return turn.referee.submit(turn.table, seat, text, channel)


def understood(ruling: Ruling) -> list[Reply]:
    return [reply for reply in ruling.replies if reply.verdict is not Verdict.INVALID]
