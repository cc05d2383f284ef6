"""Moving a game on to a moment, through every deadline and hammer on the way."""

from datetime import datetime

from modbot.game.day.outcome import is_over
from modbot.game.live.decision import Decision
from modbot.game.live.events.public import Cause, DeadlineMoved
from modbot.game.live.flow import calendar, opening, phases
from modbot.game.live.incoming import doubts, form
from modbot.game.live.players import conduct
from modbot.game.live.state.public import Stage


class Unconfirmed(Exception):
    """A phase would end, which only a fresh read begun at `until` or later may decide."""

    def __init__(self, until: datetime) -> None:
        self.until = until


def _hammered(decision: Decision, moment: datetime, fresh_at: datetime | None) -> bool:
    if decision.recount is None or decision.recount > moment:
        return False
    decision.moment, decision.recount = decision.recount, None
    if not is_over(decision.day):
        return False
    # The inbox is read before the thread, and may lack an order that came before the hammer.
    if fresh_at is None or fresh_at < decision.moment:
        raise Unconfirmed(max(decision.now, decision.moment))
    return True


def _lacks_sheet(decision: Decision) -> bool:
    return form.awaited_from(decision.state) is not None


def _expired(decision: Decision, moment: datetime, fresh_at: datetime | None) -> bool:
    cutoff = calendar.cutoff(decision.public)
    if cutoff is None or cutoff > moment or _lacks_sheet(decision):
        return False
    if fresh_at is None or fresh_at < cutoff:
        raise Unconfirmed(cutoff)
    if later := calendar.softened(decision.public):
        decision.emit(DeadlineMoved(later.deadline, Cause.SOFT, latest=later.latest))
        return _expired(decision, moment, fresh_at)
    decision.moment = cutoff
    return True


def _settled(decision: Decision) -> bool:
    changed, decision.recount = decision.recount is not None, None
    return not doubts.waiting(decision) or (changed and not doubts.deciding(decision))


def _finish(decision: Decision) -> None:
    ended = decision.public.opened_by
    phases.finish_phase(decision)
    if decision.public.opened_by != ended and not decision.public.over:
        conduct.enforce(decision, ended)


def _step(decision: Decision, moment: datetime, fresh_at: datetime | None) -> bool:
    """Make the next change of stage that is due. False if none is."""
    before = decision.phase
    match before.stage:
        case Stage.SIGNUPS | Stage.DEALING:
            opening.proceed(decision)
        case Stage.DAY if decision.day_cut_short:
            phases.cut_day_short(decision)
        case Stage.DAY if _hammered(decision, moment, fresh_at):
            phases.close_voting(decision, hammer=True)
        case Stage.DAY if _expired(decision, moment, fresh_at):
            phases.close_voting(decision, hammer=False)
        case Stage.COUNT if _settled(decision):
            phases.conclude_count(decision)
        case Stage.NIGHT if _expired(decision, moment, fresh_at):
            phases.close_orders(decision)
        case Stage.TWILIGHT | Stage.DAWN if before.deadline is None:
            _finish(decision)
        case Stage.TWILIGHT | Stage.DAWN if _expired(decision, moment, fresh_at):
            phases.shut_window(decision)
    return decision.phase.serial != before.serial


def advance(decision: Decision, moment: datetime, fresh_at: datetime | None = None) -> None:
    """`fresh_at` is the time of the read in hand, if that is a fresh one."""
    try:
        while not decision.public.paused and _step(decision, moment, fresh_at):
            pass
    finally:
        decision.moment = moment
