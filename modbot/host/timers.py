"""Each game's next dusk, dawn and reminder, as named jobs in APScheduler."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from apscheduler.executors.debug import DebugExecutor
from apscheduler.jobstores.base import JobLookupError
from apscheduler.schedulers.background import BackgroundScheduler

from modbot.clock import Clock
from modbot.game.live.flow import calendar
from modbot.host.games import Game

log = logging.getLogger(__name__)

JUMP = timedelta(seconds=5)
"""The computer's clock was set, or it slept, if it has moved by this much against the bot's."""


class Timer(NamedTuple):
    name: str
    line: str
    due: datetime
    """On the bot's clock."""


def timers_of(game: Game) -> Iterator[Timer]:
    public = game.state.public
    if public.over or public.paused:
        return
    ending = "dusk" if public.phase.by_day else "dawn"
    times = {ending: calendar.cutoff(public), "reminder": calendar.next_reminder(public)}
    for event, time in times.items():
        if time:
            due = game.connection.when_site_shows(time)
            yield Timer(f"{game.id}: {event}", game.record.account, due)


class Timers:
    """The deadlines live in the store, and the jobs are kept in line with them."""

    def __init__(self, clock: Clock, fire: Callable[[Timer], None]) -> None:
        """`fire` is called on the scheduler's thread."""
        self._clock = clock
        self._fire = fire
        self._set: set[Timer] = set()
        self._drift = clock.drift()
        # A job only wakes the deciding thread, so it needs no pool of threads.
        self.scheduler = BackgroundScheduler(
            timezone=UTC,
            executors={"default": DebugExecutor()},
            job_defaults={"misfire_grace_time": None},
        )
        logging.getLogger("apscheduler").setLevel(logging.ERROR)

    def follow(self, games: Iterable[Game]) -> None:
        wanted = {timer for game in games for timer in timers_of(game)}
        # The scheduler goes by the computer's clock, so after a jump all of its times are wrong.
        kept = set() if self._jumped() else self._set & wanted
        for timer in self._set - kept:
            with suppress(JobLookupError):
                self.scheduler.remove_job(timer.name)
        for timer in wanted - kept:
            seconds = self._clock.real_seconds((timer.due - self._clock.now()).total_seconds())
            ring = datetime.now(UTC) + timedelta(seconds=seconds)
            self.scheduler.add_job(
                self._fire, "date", [timer], id=timer.name, name=timer.name, run_date=ring
            )
        self._set = wanted

    def _jumped(self) -> bool:
        drift = self._clock.drift()
        if abs(drift - self._drift) < JUMP:
            return False
        seconds, self._drift = (drift - self._drift).total_seconds(), drift
        log.warning("The computer's clock jumped by %+.0f s. Deadlines go by the site's.", seconds)
        return True
