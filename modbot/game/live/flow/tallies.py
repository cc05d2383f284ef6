"""When a tally goes up, and when the idle are reminded."""

from datetime import datetime, timedelta

from modbot.game.day.tally import tally
from modbot.game.live.decision import Decision
from modbot.game.live.events.public import Reminded
from modbot.game.live.events.voting import Tallied, TallyRequested
from modbot.game.live.flow import calendar
from modbot.game.live.incoming import doubts
from modbot.game.live.players import conduct
from modbot.game.live.state.public import Public, Stage

_HOUR = 60 * calendar.MINUTE
_PIN_GAP = 2 * calendar.MINUTE


def _pins(public: Public) -> bool:
    return public.venue.pinning and public.settings.tallies.pinned and not public.silent


def _longest_gap(public: Public) -> timedelta:
    every, phase = public.settings.tallies.every, public.phase
    if every is not None:
        return every
    quarter = (phase.deadline - phase.began) / 4 if phase.deadline else calendar.DAY
    return min(max(quarter, _HOUR), calendar.DAY)


def _neared_hammer(public: Public, since: datetime) -> bool:
    """Whether a vote cast since then has left a wagon one short. With few alive, any vote would."""
    if len(public.voting.cast) < 2:
        return False
    count, cast = tally(public.day), public.voting.ballots
    close = (w for w in count.wagons if w.count > 1 and w.count + 1 == count.needed)
    newest = (cast.get(wagon.votes[-1].voter) for wagon in close)
    return any(vote and vote.time > since for vote in newest)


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
    if voting.changed and (every := _longest_gap(public)):
        times.append(last + every)
    if voting.changed and settings.before_hammer and _neared_hammer(public, last):
        times.append(last + settings.request_gap)
    if voting.changed and 0 < settings.every_posts <= voting.posts:
        times.append(last)
    return min(times, default=None)


def request(decision: Decision) -> None:
    if decision.phase.stage is Stage.DAY and not decision.public.voting.requested:
        decision.emit(TallyRequested())


def post_tally(decision: Decision) -> None:
    decision.record_posts()
    doubts.drop_undisputed(decision)
    decision.emit(Tallied(f"tally:{decision.phase.serial}" if _pins(decision.public) else None))


def _remind(decision: Decision) -> None:
    decision.emit(Reminded())
    if decision.phase.stage is Stage.DAY:
        post_tally(decision)
        conduct.remind(decision)
    elif decision.knows_roles and not decision.settings.form.url:
        idle = sorted(decision.referee.idle(decision.table))
        for seat in decision.chance.shuffled(idle, "reminders", decision.phase.serial):
            decision.tell(seat, "reminder", until=decision.phase.deadline)


def check(decision: Decision) -> None:
    reminder = calendar.next_reminder(decision.public)
    if reminder and reminder <= decision.now and not decision.public.paused:
        _remind(decision)
    if (due := next_tally(decision.public)) and due <= decision.now:
        post_tally(decision)
