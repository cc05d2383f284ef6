"""How the bot is doing, left in the store for `modbot health` and the console. No secrets."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from pydantic import TypeAdapter

from modbot.store import Store, marks
from wording import say

SILENCE = timedelta(minutes=2)
"""A running bot reports far more often than this."""


@dataclass(frozen=True, slots=True)
class GameHealth:
    game: str
    phase: str
    deadline: datetime | None
    last_read: datetime | None
    unsent: int
    problem: str | None


@dataclass(frozen=True, slots=True)
class Health:
    at: datetime
    games: tuple[GameHealth, ...]
    unstarted: tuple[str, ...] = ()
    """Why each game file that is not being run was refused."""
    drift: timedelta = timedelta(0)
    """How far the computer's clock has been set since the bot began. `at` does not follow it."""

    def age(self, now: datetime) -> timedelta:
        """Whoever asks may have either clock."""
        return min(abs(now - self.at), abs(now - self.at - self.drift))


HEALTH = TypeAdapter(Health)
_MARK = marks.StoredMark(
    "", "health", HEALTH.validate_json, lambda it: HEALTH.dump_json(it).decode()
)


def publish(store: Store, report: Health) -> None:
    store.marks.set(_MARK, report)


def latest(store: Store) -> Health | None:
    return store.marks.get(_MARK)


def problems(store: Store, now: datetime) -> list[str]:
    """Empty when all is well."""
    report = latest(store)
    if not store.is_owned():
        return [str(say("running.not_running"))]
    if report is None or report.age(now) > SILENCE:
        return [str(say("running.silent"))]
    ailing = [f"{each.game}: {each.problem}" for each in report.games if each.problem]
    return [*report.unstarted, *ailing]
