"""How fast a practice game goes, and the clock that lets a person skip ahead."""

import threading
from dataclasses import dataclass
from datetime import datetime, timedelta

from modbot.clock import RealClock


@dataclass(frozen=True, slots=True)
class Tempo:
    """In seconds of the game's clock. Deadlines fall on whole minutes, and so do the lengths."""

    turn: int
    day: int
    night: int
    window: int
    flood: int
    page: int
    """Posts to a page."""
    lines: int | None
    """How many posts and messages the scripted players send in a turn, if not all."""
    thinking: int
    """How long a day runs before they close ranks."""


WATCHED = Tempo(
    turn=300, day=3600, night=1800, window=900, flood=15, page=10, lines=None, thinking=0
)
PLAYED = Tempo(turn=5, day=180, night=60, window=60, flood=0, page=50, lines=1, thinking=75)


class SkippingClock(RealClock):
    """Real time, but while it is `hurrying` every wait is over at once."""

    def __init__(self) -> None:
        super().__init__()
        self.hurrying = False
        self._skipped = timedelta()
        self._lock = threading.Lock()

    def now(self) -> datetime:
        return super().now() + self._skipped

    def skip(self, seconds: float) -> None:
        with self._lock:
            self._skipped += timedelta(seconds=max(seconds, 0))

    def sleep(self, seconds: float) -> None:
        (self.skip if self.hurrying else super().sleep)(seconds)

    def real_seconds(self, seconds: float) -> float:
        return 0.0 if self.hurrying else seconds
