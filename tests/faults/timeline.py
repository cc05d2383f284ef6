"""The world's time, in which things happen while the bot works, sleeps or lies dead."""

import heapq
from datetime import timedelta
from itertools import count

from modbot.clock import ManualClock


class Timeline(ManualClock):
    """The board's clock. Whatever was arranged happens, at its own time, as sleepers pass it."""

    def __init__(self, start):
        super().__init__(start)
        self._agenda, self._serial = [], count()

    def at(self, time, action):
        heapq.heappush(self._agenda, (time, next(self._serial), action))

    def after(self, seconds, action):
        self.at(self.now() + timedelta(seconds=seconds), action)

    def doze(self, seconds, woken):
        """Sleep, but only until something happens that makes `woken` true."""
        end = self.now() + timedelta(seconds=seconds)
        while self.now() < end and not woken():
            step = min(self._agenda[0][0], end) if self._agenda else end
            self.sleep((step - self.now()).total_seconds())

    def sleep(self, seconds):
        end = self.now() + timedelta(seconds=max(seconds, 0))
        while self._agenda and self._agenda[0][0] <= end:
            time, _, action = heapq.heappop(self._agenda)
            super().sleep((time - self.now()).total_seconds())
            action()
        super().sleep((end - self.now()).total_seconds())


class SkewedClock:
    """The bot's clock, which is `error` ahead of the board's."""

    def __init__(self, timeline):
        self.error = timedelta(0)
        self.sleep, self.real_seconds = timeline.sleep, timeline.real_seconds
        self._timeline = timeline

    def drift(self):
        return timedelta(0)

    def now(self):
        return self._timeline.now() + self.error
