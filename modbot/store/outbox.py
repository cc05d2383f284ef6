"""Messages as rendered, from the decision that caused them until the site has them."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlite_utils import Database

from modbot.game.live.outgoing import Outgoing
from modbot.store.codec import encode, moment, outgoing_from, stamp


class Status(StrEnum):
    WAITING = "waiting"
    """It is certainly not on the site."""
    DOUBTFUL = "doubtful"
    """An attempt began, and its result is not known."""
    REFUSED = "refused"
    SENT = "sent"
    CANCELLED = "cancelled"


_OPEN = "state in ('waiting', 'doubtful', 'refused')"
_COLUMNS = (
    "id, game, batch, reference, part, parts, body, state, failures, not_before, cursor, "
    "problem, sent, sent_at"
)


@dataclass(frozen=True, slots=True)
class Draft:
    """One request's worth of a message: part `part` of `parts`, for one recipient."""

    message: Outgoing
    reference: str
    part: int = 0
    parts: int = 1


@dataclass(frozen=True, slots=True)
class Receipt:
    """Where a message landed."""

    thread: str | None = None
    post: str | None = None
    url: str | None = None
    conversation: str | None = None


@dataclass(frozen=True, slots=True)
class Parcel:
    """A draft in the outbox. Parcels of one `batch` were caused by one decision."""

    id: int
    game: str
    batch: int
    reference: str
    part: int
    parts: int
    message: Outgoing
    status: Status
    failures: int
    not_before: datetime | None
    cursor: str | None
    """The thread's cursor before the latest attempt."""
    problem: str | None
    receipt: Receipt | None
    sent_at: datetime | None


def _parcel(row: Sequence[Any]) -> Parcel:
    values = list(row)
    values[6] = outgoing_from(row[6])
    values[7] = Status(row[7])
    values[9] = moment(row[9])
    values[12] = Receipt(**json.loads(row[12])) if row[12] else None
    values[13] = moment(row[13])
    return Parcel(*values)


class Outbox:
    def __init__(self, db: Database) -> None:
        self._db = db

    def _where(self, condition: str, *values: object) -> list[Parcel]:
        query = f"select {_COLUMNS} from outbox where {condition}"
        return [_parcel(row) for row in self._db.execute(query, values)]

    def add(self, game: str, account: str, cause: int, drafts: Iterable[Draft]) -> None:
        """`cause` is the journal position of the last event behind these messages."""
        batch = self._db.execute("select coalesce(max(id), 0) + 1 from outbox").fetchone()[0]
        for draft in drafts:
            message = draft.message
            self._db.execute(
                "insert into outbox (game, account, cause, batch, reference, part, parts, key, "
                "topic, body, state) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'waiting')",
                (
                    *(game, account, cause, batch, draft.reference, draft.part, draft.parts),
                    *(message.key, message.topic, encode(message)),
                ),
            )

    def supersede(self, game: str, topic: str) -> None:
        """Cancel messages on this topic, unless some part of one may be out."""
        self._db.execute(
            "update outbox set state = 'cancelled' "
            "where state in ('waiting', 'refused') and game = ?1 and topic = ?2 and not exists ("
            "select 1 from outbox as earlier where earlier.id between outbox.id - outbox.part "
            "and outbox.id - 1 and earlier.state in ('sent', 'doubtful'))",
            (game, topic),
        )

    def cancel_since(self, game: str, cause: int) -> None:
        """Cancel what the events from this position on have left unsent."""
        self._db.execute(
            f"update outbox set state = 'cancelled' where {_OPEN} and game = ? and cause >= ?",
            (game, cause),
        )

    def open(self, account: str) -> list[Parcel]:
        """Everything still to be sent, oldest first."""
        return self._where(f"{_OPEN} and account = ? order by id", account)

    def of_game(self, game: str) -> list[Parcel]:
        return self._where("game = ? order by id", game)

    def with_key(self, game: str, key: str) -> list[Parcel]:
        """The parcels of the latest message that had this key."""
        return self._where(
            "game = ?1 and key = ?2 and batch = "
            "(select max(batch) from outbox where game = ?1 and key = ?2) order by id",
            game,
            key,
        )

    def with_reference(self, reference: str) -> Parcel | None:
        return next(iter(self._where("reference = ?", reference)), None)

    def mark_attempt(self, parcel: Parcel, cursor: str | None, look_after: datetime) -> None:
        self._db.execute(
            "update outbox set state = 'doubtful', cursor = ?, not_before = ? where id = ?",
            (cursor, stamp(look_after), parcel.id),
        )

    def mark_sent(self, parcel: Parcel, receipt: Receipt, at: datetime) -> None:
        """This holds even for a parcel that was cancelled while on its way."""
        self._db.execute(
            "update outbox set state = 'sent', problem = null, sent = ?, sent_at = ? where id = ?",
            (json.dumps(asdict(receipt)), stamp(at), parcel.id),
        )

    def mark(
        self,
        parcel: Parcel,
        status: Status,
        problem: str | None = None,
        not_before: datetime | None = None,
    ) -> None:
        """A `problem` counts as a failure. A parcel that was cancelled meanwhile stays so."""
        self._db.execute(
            "update outbox set state = ?1, problem = coalesce(?2, problem), not_before = ?3, "
            f"failures = failures + (?2 is not null) where id = ?4 and {_OPEN}",
            (status, problem, not_before and stamp(not_before), parcel.id),
        )
