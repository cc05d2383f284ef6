"""Every game at a glance."""

from dataclasses import dataclass
from datetime import UTC, datetime

from modbot.game.live.state import State
from modbot.game.live.state.public import Public
from modbot.host import health
from modbot.host.admission import remembered
from modbot.host.games import load_state
from modbot.store import Store
from modbot.store.journal import GameRecord
from modbot.store.outbox import Parcel, Status
from parsers.errors import PlainError

Reports = dict[str, health.GameHealth]

_NEVER = datetime.max.replace(tzinfo=UTC)
_UNREADABLE = "Its journal cannot be read: it is damaged, or from a newer modbot."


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
        return None if self.public.over else "It is not being run. Start it again under Settings."


def unsent(store: Store, record: GameRecord) -> list[Parcel]:
    parcels = store.outbox.open(record.id, record.account)
    return [parcel for parcel in parcels if parcel.status is not Status.LANDED]


def reports_in(store: Store) -> Reports:
    report = health.latest(store)
    return {each.game: each for each in report.games} if report else {}


def glance(store: Store, record: GameRecord, state: State, reports: Reports) -> Glance:
    waiting = len(state.secret.queue), len(unsent(store, record))
    return Glance(record, state.public, *waiting, reports.get(record.id))


def _urgency(game: Glance) -> tuple[bool, bool, bool, datetime]:
    public = game.public
    return not game.problem, public.over, public.paused, public.phase.deadline or _NEVER


def glances(store: Store) -> list[Glance]:
    """The games that still have something to do: those in trouble, then the nearest deadline."""
    return sorted(_glances(store, remembered(store)), key=_urgency)


def archived(store: Store) -> list[Glance]:
    """The games that are over and have sent everything, the latest to end first."""
    current = remembered(store)
    found = _glances(store, [record for record in store.journal.games() if record not in current])
    return sorted(found, key=lambda game: game.public.phase.began, reverse=True)


def _glances(store: Store, records: list[GameRecord]) -> list[Glance]:
    found, reports = [], reports_in(store)
    for record in records:
        try:
            found.append(glance(store, record, load_state(store, record.id)[0], reports))
        except (PlainError, ValueError):
            damage = health.GameHealth(record.id, "", None, None, 0, _UNREADABLE)
            found.append(Glance(record, Public(title=record.id), 0, 0, damage))
    return found


def general_problems(store: Store, now: datetime) -> list[str]:
    """What ails the bot, apart from what each game shows for itself."""
    own = {f"{each.game}: {each.problem}" for each in reports_in(store).values()}
    return [problem for problem in health.problems(store, now) if problem not in own]
