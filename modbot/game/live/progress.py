"""Moving a game on to a moment, through every deadline and hammer on the way."""

from datetime import datetime

from modbot.game.day.outcome import is_over
from modbot.game.live import ballots, calendar, opening, phases
from modbot.game.live.public import Stage
from modbot.game.live.turn import Turn


class Unconfirmed(Exception):
    """A phase would end, which only a fresh read begun at `until` or later may decide."""

    def __init__(self, until: datetime) -> None:
        self.until = until


def _hammered(turn: Turn, moment: datetime, fresh_at: datetime | None) -> bool:
    if turn.recount is None or turn.recount > moment:
        return False
    turn.moment, turn.recount = turn.recount, None
    if not is_over(turn.day):
        return False
    # The inbox is read before the thread, and may lack an order that came before the hammer.
    if fresh_at is None or fresh_at < turn.moment:
        raise Unconfirmed(max(turn.now, turn.moment))
    return True


def _expired(turn: Turn, moment: datetime, fresh_at: datetime | None) -> bool:
    cutoff = calendar.cutoff(turn.public)
    if cutoff is None or cutoff > moment:
        return False
    if fresh_at is None or fresh_at < cutoff:
        raise Unconfirmed(cutoff)
    turn.moment = cutoff
    return True


def _settled(turn: Turn) -> bool:
    changed, turn.recount = turn.recount is not None, None
    return not ballots.doubts(turn) or (changed and not ballots.deciding_doubts(turn))


def _step(turn: Turn, moment: datetime, fresh_at: datetime | None) -> bool:
    """Make the next change of stage that is due. False if none is."""
    before = turn.phase
    match before.stage:
        case Stage.SIGNUPS | Stage.DEALING:
            opening.proceed(turn)
        case Stage.DAY if turn.day_cut_short:
            phases.cut_day_short(turn)
        case Stage.DAY if _hammered(turn, moment, fresh_at):
            phases.close_voting(turn, hammer=True)
        case Stage.DAY if _expired(turn, moment, fresh_at):
            phases.close_voting(turn, hammer=False)
        case Stage.COUNT if _settled(turn):
            phases.conclude_count(turn)
        case Stage.NIGHT if _expired(turn, moment, fresh_at):
            phases.close_orders(turn)
        case Stage.TWILIGHT | Stage.DAWN if before.deadline is None:
            phases.finish_phase(turn)
        case Stage.TWILIGHT | Stage.DAWN if _expired(turn, moment, fresh_at):
            phases.shut_window(turn)
    return turn.phase.serial != before.serial


def advance(turn: Turn, moment: datetime, fresh_at: datetime | None = None) -> None:
    """`fresh_at` is the time of the read in hand, if that is a fresh one."""
    try:
        while not turn.public.paused and _step(turn, moment, fresh_at):
            pass
    finally:
        turn.moment = moment
