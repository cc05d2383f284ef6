"""How fast one account may make requests, as learnt from the site's refusals."""

from collections import deque
from datetime import datetime, timedelta

from modbot.clock import Clock

USUAL_LIMIT = 480.0
"""Requests a minute, until the site has asked for fewer."""
_LEAST_TELLING = 12
"""A refusal after fewer requests in a minute than this says nothing of a limit by the minute."""
_MARGIN = 0.9
_BURST = 0.25
"""So much of a minute's requests may go at once. The rest are spread over it."""
_MINUTE = timedelta(minutes=1)
_RELENTS_AFTER = timedelta(hours=6)


class Pace:
    """A token bucket that lets no more than `limit` requests into any one minute."""

    def __init__(self, clock: Clock) -> None:
        self.limit = USUAL_LIMIT
        self._clock = clock
        self._tokens = self.limit * _BURST
        self._filled = self._learnt = clock.now()
        self._recent: deque[datetime] = deque()

    def wait_turn(self) -> None:
        now = self._clock.now()
        if now - self._learnt > _RELENTS_AFTER:
            self.limit, self._learnt = min(self.limit * 1.25, USUAL_LIMIT), now
        rate = self.limit * (1 - _BURST) / _MINUTE.total_seconds()
        earned = max((now - self._filled).total_seconds(), 0) * rate
        self._tokens, self._filled = min(self._tokens + earned, self.limit * _BURST) - 1, now
        if self._tokens < 0:
            self._clock.sleep(-self._tokens / rate)
        self._recent.append(self._clock.now())
        while self._recent[0] < self._recent[-1] - _MINUTE:
            self._recent.popleft()

    def learn(self) -> None:
        """The latest request was one too many."""
        allowed = len(self._recent) - 1
        if allowed >= _LEAST_TELLING:
            self.limit, self._learnt = min(self.limit, allowed) * _MARGIN, self._clock.now()
            self._tokens = min(self._tokens, 0)
        self._recent.clear()
