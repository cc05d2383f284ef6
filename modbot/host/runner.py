"""Runs a bot for real: this thread decides, each account has a worker, and timers only wake."""

import logging
import queue
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Self

from modbot.host.bot import Bot
from modbot.host.games import ALERTS
from modbot.host.jobs import Job, Sequel, Worker
from modbot.host.timers import Timer, Timers
from modbot.store.database import plain_errors

log = logging.getLogger(__name__)

TICK = 0.25
"""Real seconds between looks at the commands table."""
GRACE = 10.0
"""Real seconds that a request under way gets to finish when the bot is stopped."""


def _nothing() -> None:
    """Being woken is all that matters."""


class Runner:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._sequels: queue.SimpleQueue[Sequel] = queue.SimpleQueue()
        self._workers: dict[str, Worker] = {}
        self._busy: set[str] = set()
        self._wakes: dict[str, datetime | None] = {}
        """When each idle line is next due. A line that is missing must be asked again."""
        self._stopping = False
        self._followed = 0.0
        self.timers = Timers(bot.clock, lambda timer: self._sequels.put(partial(self._ring, timer)))

    def __enter__(self) -> Self:
        self.timers.scheduler.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.timers.scheduler.shutdown()
        for worker in self._workers.values():
            worker.dismiss()

    def stop(self) -> None:
        """Safe from any thread, and from a signal handler."""
        self._stopping = True
        self._sequels.put(_nothing)

    def run(self, until: datetime | None = None, done: Callable[[], bool] | None = None) -> None:
        """Work until stopped, until the clock shows `until`, or until `done` says so."""
        clock = self._bot.clock
        self._wakes.clear()
        while not self._stopping:
            if self._bot.attend():
                self._wakes.clear()
            if time.monotonic() >= self._followed + TICK:
                self._followed = time.monotonic()
                self.timers.follow(self._bot.games.values())
            late = until is not None and clock.now() >= until
            if not late:
                self._dispatch()
            if not self._busy and (late or (done and done())):
                return
            self._wait(
                None if late else min(filter(None, [until, *self._wakes.values()]), default=None)
            )
        with suppress(queue.Empty):
            give_up = time.monotonic() + GRACE
            while self._busy:
                self._sequels.get(timeout=max(give_up - time.monotonic(), 0))()

    def _dispatch(self) -> None:
        now = self._bot.clock.now()
        for line in self._bot.lines:
            wake = self._wakes.get(line, now)
            if line in self._busy or wake is None or wake > now:
                continue
            job = self._bot.begin(line)
            self._wakes[line] = None if isinstance(job, Job) else job
            if isinstance(job, Job):
                self._busy.add(line)
                self._worker(line).submit(job)

    def _worker(self, line: str) -> Worker:
        def report(sequel: Sequel) -> None:
            self._sequels.put(partial(self._finish, line, sequel))

        if line not in self._workers:
            self._workers[line] = Worker(line, report)
        return self._workers[line]

    def _finish(self, line: str, sequel: Sequel) -> None:
        self._busy.discard(line)
        # A job changes what its own line has to do, and may have raised an alert.
        self._wakes.pop(line, None)
        self._wakes.pop(ALERTS, None)
        with plain_errors(self._bot.store.path):
            sequel()

    def _ring(self, timer: Timer) -> None:
        log.debug("%s is due.", timer.name)
        self._wakes.pop(timer.line, None)

    def _wait(self, wake: datetime | None) -> None:
        """A queue's timeout is monotonic, so setting the computer's clock stops nothing."""
        clock, real = self._bot.clock, TICK
        if wake is not None:
            seconds = (wake - clock.now()).total_seconds()
            real = clock.real_seconds(seconds)
            if real <= 0 and not self._busy:
                clock.sleep(seconds)
                return
        try:
            sequel = self._sequels.get(timeout=real if 0 < real < TICK else TICK)
        except queue.Empty:
            return
        sequel()
