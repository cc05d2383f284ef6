"""Every wait and timestamp goes through one of these."""

import threading
import time
from datetime import UTC, datetime, timedelta
from typing import Protocol


class Clock(Protocol):
    def now(self) -> datetime:
        """The time, in UTC. It never jumps."""

    def drift(self) -> timedelta:
        """How far the computer's own clock is ahead of this one, by being set or by a sleep."""

    def sleep(self, seconds: float) -> None:
        """Let this many of the clock's seconds pass."""

    def real_seconds(self, seconds: float) -> float:
        """How long that takes in the world, for timers and waits that can be cut short."""


class RealClock:
    """Starts at the computer's time, and goes on by its monotonic clock."""

    def __init__(self) -> None:
        self._zero = time.time() - time.monotonic()

    def now(self) -> datetime:
        return datetime.fromtimestamp(self._zero + time.monotonic(), UTC)

    def drift(self) -> timedelta:
        return timedelta(seconds=time.time() - time.monotonic() - self._zero)

    def sleep(self, seconds: float) -> None:
        time.sleep(max(seconds, 0))

    def real_seconds(self, seconds: float) -> float:
        return seconds


class FastClock:
    """Runs `speed` times as fast as the world, from `start`."""

    def __init__(self, speed: float, start: datetime | None = None) -> None:
        self._speed = speed
        self._start = start or datetime.now(UTC)
        self._began = time.monotonic()

    def now(self) -> datetime:
        return self._start + timedelta(seconds=(time.monotonic() - self._began) * self._speed)

    def drift(self) -> timedelta:
        return timedelta(0)

    def sleep(self, seconds: float) -> None:
        time.sleep(max(self.real_seconds(seconds), 0))

    def real_seconds(self, seconds: float) -> float:
        return seconds / self._speed


class ManualClock:
    """Moves only when somebody sleeps on it, and then at once."""

    def __init__(self, start: datetime) -> None:
        self._now = start
        self._lock = threading.Lock()

    def now(self) -> datetime:
        return self._now

    def drift(self) -> timedelta:
        return timedelta(0)

    def sleep(self, seconds: float) -> None:
        with self._lock:
            self._now += timedelta(seconds=max(seconds, 0))

    def real_seconds(self, seconds: float) -> float:
        return 0.0
