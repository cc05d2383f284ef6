"""How the bot is doing, left in the store for `modbot health` and the console. No secrets."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from pydantic import TypeAdapter

from modbot.store import Store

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


HEALTH = TypeAdapter(Health)


def publish(store: Store, report: Health) -> None:
    store.marks.set("", "health", HEALTH.dump_json(report).decode())


def latest(store: Store) -> Health | None:
    report = store.marks.get("", "health")
    return HEALTH.validate_json(report) if report else None


def problems(store: Store, now: datetime) -> list[str]:
    """Empty when all is well."""
    report = latest(store)
    if not store.is_owned():
        return ["The bot is not running."]
    if report is None or now - report.at > SILENCE:
        return ["The bot is running, but has not reported lately. It may be starting, or stuck."]
    ailing = [f"{each.game}: {each.problem}" for each in report.games if each.problem]
    return [*report.unstarted, *ailing]
