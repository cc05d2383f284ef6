"""The games, and each one's events in order. Events are only ever added."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlite_utils import Database

from modbot.store import format_1
from modbot.store.codec import stamp


class Delivery(StrEnum):
    """What becomes of a game's messages."""

    SEND = "send"
    SHADOW = "shadow"
    """They are shown to the host, and go nowhere."""
    RELAY = "relay"
    """They wait for the host to copy them to the site."""


@dataclass(frozen=True, slots=True)
class GameRecord:
    id: str
    file: str
    account: str
    thread: str
    delivery: Delivery
    over: bool = False


class Journal:
    def __init__(self, db: Database) -> None:
        self._db = db

    def games(self) -> list[GameRecord]:
        """Oldest first."""
        rows = self._db.execute(
            "select id, file, account, thread, delivery, over from games order by rowid"
        )
        return [
            GameRecord(id, file, account, thread, Delivery(delivery), bool(over))
            for id, file, account, thread, delivery, over in rows
        ]

    def keep(self, game: GameRecord) -> None:
        """Add a game, or bring its record up to date."""
        self._db.execute(
            "insert into games values (?, ?, ?, ?, ?, ?) on conflict (id) do update set "
            "file = excluded.file, account = excluded.account, thread = excluded.thread, "
            "delivery = excluded.delivery, over = excluded.over",
            astuple(game),
        )

    def append(
        self, game: str, position: int, at: datetime, events: Sequence[Mapping[str, Any]]
    ) -> None:
        """`position` is the number of events so far; a wrong one can overwrite nothing."""
        for offset, event in enumerate(events):
            self._db.execute(
                "insert into events values (?, ?, ?, ?)",
                (game, position + offset, stamp(at), json.dumps(event)),
            )

    def events(self, game: str, start: int = 0) -> Iterator[dict[str, Any]]:
        rows = self._db.execute(
            "select body from events where game = ? and position >= ? order by position",
            (game, start),
        )
        return (format_1.completed(json.loads(body)) for (body,) in rows)
