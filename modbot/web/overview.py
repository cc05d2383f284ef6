"""Every game at a glance."""

from dataclasses import dataclass
from datetime import UTC, datetime

from modbot.game.live.public import Public
from modbot.host import health
from modbot.host.games import load_state
from modbot.store import Store
from modbot.store.journal import GameRecord
from modbot.store.outbox import Parcel, Status

_NEVER = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Glance:
    record: GameRecord
    public: Public
    queued: int
    unsent: int
    health: health.GameHealth | None
    """None for a game that the bot is not running."""

    @property
    def problem(self) -> str | None:
        if self.health:
            return self.health.problem
        return None if self.public.over else "It is not being run: give its file to `modbot run`."


def unsent(store: Store, record: GameRecord) -> list[Parcel]:
    parcels = store.outbox.open(record.id, record.account)
    return [parcel for parcel in parcels if parcel.status is not Status.LANDED]


def _reports(store: Store) -> dict[str, health.GameHealth]:
    report = health.latest(store)
    return {each.game: each for each in report.games} if report else {}


def glances(store: Store, records: list[GameRecord]) -> list[Glance]:
    """Games in trouble come first, then the nearest deadline. Finished ones come last."""
    reports, found = _reports(store), []
    for record in records:
        state = load_state(store, record.id)[0]
        waiting = len(state.secret.queue), len(unsent(store, record))
        found.append(Glance(record, state.public, *waiting, reports.get(record.id)))
    return sorted(
        found,
        key=lambda g: (
            g.public.over,
            not g.problem,
            g.public.paused,
            g.public.phase.deadline or _NEVER,
        ),
    )


def general_problems(store: Store, now: datetime) -> list[str]:
    """What ails the bot, apart from what each game shows for itself."""
    own = {f"{each.game}: {each.problem}" for each in _reports(store).values()}
    return [problem for problem in health.problems(store, now) if problem not in own]
