"""Messages as rendered, from the decision that caused them until the site has them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlite_utils import Database

from modbot.game.live.outgoing import Outgoing
from modbot.store.codec import decode, encode, moment, stamp


class Status(StrEnum):
    WAITING = "waiting"
    """It is certainly not on the site."""
    DOUBTFUL = "doubtful"
    """An attempt began, and its result is not known."""
    REFUSED = "refused"
    LANDED = "landed"
    """The site has it, and the game has yet to hear so."""
    SENT = "sent"
    CANCELLED = "cancelled"


_UNSENT = "state in ('waiting', 'doubtful', 'refused')"
_OPEN = "state in ('waiting', 'doubtful', 'refused', 'landed')"
_COLUMNS = (
    "id, game, batch, reference, part, body, state, failures, not_before, cursor, "
    "problem, sent, sent_at, doubted"
)


@dataclass(frozen=True, slots=True)
class Draft:
    """One request's worth of a message: one part, counted from 0, for one recipient."""

    message: Outgoing
    reference: str
    part: int = 0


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
    message: Outgoing
    status: Status
    failures: int
    not_before: datetime | None
    cursor: str | None
    """The thread's cursor before the latest attempt."""
    problem: str | None
    receipt: Receipt | None
    sent_at: datetime | None
    """On the site's clock: when it landed, or until then when the latest attempt began."""
    doubted: bool = False
    """An attempt was lost without a trace, and may yet land."""


def _parcel(row: Sequence[Any]) -> Parcel:
    fields = dict(zip(_COLUMNS.split(", "), row, strict=True))
    sent = fields.pop("sent")
    return Parcel(
        message=decode(Outgoing, fields.pop("body")),
        status=Status(fields.pop("state")),
        not_before=moment(fields.pop("not_before")),
        receipt=decode(Receipt, sent) if sent else None,
        sent_at=moment(fields.pop("sent_at")),
        doubted=bool(fields.pop("doubted")),
        **fields,
    )


class Outbox:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._revisions: Counter[str] = Counter()

    def revision(self, game: str) -> int:
        """A number that rises whenever this connection changes the game's parcels."""
        return self._revisions[game]

    def _change(self, game: str, statement: str, values: Sequence[object]) -> None:
        self._revisions[game] += 1
        self._db.execute(statement, values)

    def _where(self, condition: str, *values: object) -> list[Parcel]:
        query = f"select {_COLUMNS} from outbox where {condition}"
        return [_parcel(row) for row in self._db.execute(query, values)]

    def add(self, game: str, account: str, drafts: Iterable[Draft]) -> None:
        """Queue what one decision caused."""
        batch = self._db.execute("select coalesce(max(id), 0) + 1 from outbox").fetchone()[0]
        for draft in drafts:
            message = draft.message
            self._change(
                game,
                "insert into outbox (game, account, revocable, batch, reference, part, key, "
                "topic, body, state) values (?, ?, ?, ?, ?, ?, ?, ?, ?, 'waiting')",
                (
                    *(game, account, message.revocable, batch, draft.reference, draft.part),
                    *(message.key, message.topic, encode(message)),
                ),
            )

    def supersede(self, game: str, topic: str) -> None:
        """Cancel messages on this topic, unless some part of one may be out."""
        self._change(
            game,
            "update outbox set state = 'cancelled' "
            "where state in ('waiting', 'refused') and game = ?1 and topic = ?2 and not exists ("
            "select 1 from outbox as earlier where earlier.id between outbox.id - outbox.part "
            "and outbox.id - 1 and earlier.state in ('sent', 'landed', 'doubtful'))",
            (game, topic),
        )

    def revoke(self, game: str, cancel: Outgoing) -> None:
        """Cancel the unsent messages of the rulings that were undone."""
        for parcel in self._where(f"{_UNSENT} and game = ? and revocable", game):
            if parcel.message.is_voided_by(cancel):
                self._change(
                    game, "update outbox set state = 'cancelled' where id = ?", [parcel.id]
                )

    def open(self, game: str, account: str) -> list[Parcel]:
        """Everything still to be sent, oldest first."""
        return self._where(f"{_OPEN} and game = ? and account = ? order by id", game, account)

    def of_game(self, game: str) -> list[Parcel]:
        return self._where("game = ? order by id", game)

    def last_sent(self, game: str, most: int) -> list[Parcel]:
        """The latest first."""
        condition = (
            "state in ('sent', 'landed') and game = ? order by sent_at desc, id desc limit ?"
        )
        return self._where(condition, game, most)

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

    def mark_attempt(
        self, parcel: Parcel, cursor: str | None, at: datetime, look_after: datetime
    ) -> None:
        self._change(
            parcel.game,
            "update outbox set state = 'doubtful', cursor = ?, sent_at = ?, not_before = ? "
            "where id = ?",
            (cursor, stamp(at), stamp(look_after), parcel.id),
        )

    def set_riders(self, carrier: Parcel, riders: Iterable[Parcel]) -> None:
        """Those that go out inside the carrier's next attempt, and are sent if it is."""
        statement = "update outbox set carrier = null where carrier = ?"
        self._change(carrier.game, statement, (carrier.id,))
        for rider in riders:
            self._db.execute("update outbox set carrier = ? where id = ?", (carrier.id, rider.id))

    def rewrite(self, parcel: Parcel, message: Outgoing) -> None:
        statement = "update outbox set body = ? where id = ?"
        self._change(parcel.game, statement, (encode(message), parcel.id))

    def mark_lost(self, parcel: Parcel) -> None:
        """The site shows no sign of the latest attempt."""
        self._db.table("outbox").update(parcel.id, {"doubted": True})
        self.mark(parcel, Status.WAITING)

    def resume(self, game: str, look_after: datetime) -> None:
        """Forget an earlier run's waits, as the clock may have been set since.

        That run's last request may still be on its way.
        """
        self._change(
            game,
            "update outbox set not_before = case state when 'doubtful' then ? end "
            f"where {_UNSENT} and game = ?",
            (stamp(look_after), game),
        )

    def mark_sent(self, parcel: Parcel, receipt: Receipt, at: datetime) -> None:
        """This holds even for a parcel that was cancelled while on its way."""
        self._change(
            parcel.game,
            "update outbox set state = case when key is null then 'sent' else 'landed' end, "
            "problem = null, not_before = null, sent = ?1, sent_at = ?2 "
            "where id = ?3 or (carrier = ?3 and sent is null)",
            (encode(receipt), stamp(at), parcel.id),
        )

    def take_back(self, parcel: Parcel) -> None:
        """For one that a person marked as sent by mistake."""
        statement = "update outbox set state = 'waiting', sent = null, sent_at = null where id = ?"
        self._change(parcel.game, statement, (parcel.id,))

    def mark(
        self,
        parcel: Parcel,
        status: Status,
        problem: str | None = None,
        not_before: datetime | None = None,
    ) -> None:
        """A `problem` counts as a failure. A parcel that was cancelled meanwhile stays so."""
        if status is not Status.DOUBTFUL:
            self.set_riders(parcel, ())
        self._change(
            parcel.game,
            "update outbox set state = ?1, problem = coalesce(?2, problem), not_before = ?3, "
            f"failures = failures + (?2 is not null) where id = ?4 and {_OPEN}",
            (status, problem, not_before and stamp(not_before), parcel.id),
        )
