"""When a tally goes up, and when the idle are reminded."""

from datetime import datetime

from modbot.game.live import calendar
from modbot.game.live.events.public import Reminded, Tallied, TallyRequested
from modbot.game.live.public import Public, Stage
from modbot.game.live.turn import Turn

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


def request(turn: Turn) -> None:
    if turn.phase.stage is Stage.DAY and not turn.public.voting.requested:
        turn.emit(TallyRequested())


def post_tally(turn: Turn) -> None:
    turn.record_posts()
    turn.emit(Tallied(f"tally:{turn.phase.serial}" if _pins(turn.public) else None))


def _remind(turn: Turn) -> None:
    turn.emit(Reminded())
    if turn.phase.stage is Stage.DAY:
        post_tally(turn)
    elif turn.knows_roles:
        idle = sorted(turn.referee.idle(turn.table))
        for seat in turn.chance.shuffled(idle, "reminders", turn.phase.serial):
            turn.tell(seat, "reminder", until=turn.phase.deadline)


def check(turn: Turn) -> None:
    reminder = calendar.next_reminder(turn.public)
    if reminder and reminder <= turn.now and not turn.public.paused:
        _remind(turn)
    if (due := next_tally(turn.public)) and due <= turn.now:
        post_tally(turn)
