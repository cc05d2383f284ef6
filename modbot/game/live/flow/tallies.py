"""When a tally goes up, and when the idle are reminded."""

from datetime import datetime

from modbot.game.live.decision import Decision
from modbot.game.live.events.public import Reminded, Tallied, TallyRequested
from modbot.game.live.flow import calendar
from modbot.game.live.players import conduct
from modbot.game.live.state.public import Public, Stage

_PIN_GAP = 2 * calendar.MINUTE


def _pins(public: Public) -> bool:
    return public.venue.pinning and public.settings.tallies.pinned and not public.silent


def next_tally(public: Public) -> datetime | None:
    if public.phase.stage is not Stage.DAY or public.paused:
        return None
    voting, settings = public.voting, public.settings.tallies
    last = voting.tallied or public.phase.began
    times = []
    if voting.requested:
        times.append(last + settings.request_gap if voting.tallied else last)
    if voting.changed and _pins(public):
        times.append(last + _PIN_GAP)
    if voting.changed and settings.every:
        times.append(last + settings.every)
    if voting.changed and 0 < settings.every_posts <= voting.posts:
        times.append(last)
    return min(times, default=None)


def request(decision: Decision) -> None:
    if decision.phase.stage is Stage.DAY and not decision.public.voting.requested:
        decision.emit(TallyRequested())


def post_tally(decision: Decision) -> None:
    decision.record_posts()
    decision.emit(Tallied(f"tally:{decision.phase.serial}" if _pins(decision.public) else None))


def _remind(decision: Decision) -> None:
    decision.emit(Reminded())
    if decision.phase.stage is Stage.DAY:
        post_tally(decision)
        conduct.remind(decision)
    elif decision.knows_roles:
        idle = sorted(decision.referee.idle(decision.table))
        for seat in decision.chance.shuffled(idle, "reminders", decision.phase.serial):
            decision.tell(seat, "reminder", until=decision.phase.deadline)


def check(decision: Decision) -> None:
    reminder = calendar.next_reminder(decision.public)
    if reminder and reminder <= decision.now and not decision.public.paused:
        _remind(decision)
    if (due := next_tally(decision.public)) and due <= decision.now:
        post_tally(decision)
