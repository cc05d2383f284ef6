"""Commands that the command line and the console leave for the running bot."""

from dataclasses import dataclass
from datetime import datetime

from sqlite_utils import Database

from modbot.store.codec import moment, stamp

NO_GAME = ""
"""In place of a game's name: the request hands the bot a game file."""


@dataclass(frozen=True, slots=True)
class QueuedCommand:
    id: int
    game: str
    by: str
    text: str
    held_from: datetime | None = None
    """When it was given, on the site's clock, while it waits for the site to be read up to then."""


@dataclass(frozen=True, slots=True)
class Answer:
    ok: bool
    text: str
    final: bool = True
    """False while the command is taken, but waits for something from the site."""


class Commands:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._table = db.table("commands")

    def add(self, game: str, by: str, text: str) -> int:
        return int(self._table.insert({"game": game, "by": by, "text": text}).last_pk or 0)

    def waiting(self) -> list[QueuedCommand]:
        return [request for request in self._unanswered() if request.game != NO_GAME]

    def handovers(self) -> list[QueuedCommand]:
        return [request for request in self._unanswered() if request.game == NO_GAME]

    def _unanswered(self) -> list[QueuedCommand]:
        query = "select id, game, by, text from commands where answer is null order by id"
        return [QueuedCommand(*row) for row in self._db.execute(query)]

    def hold(self, request: int, since: datetime | None) -> None:
        """Keep a command until the game can be given it, or with None let it go."""
        self._table.update(request, {"held_from": since and stamp(since)})

    def held(self, game: str) -> list[QueuedCommand]:
        rows = self._table.rows_where("game = ? and held_from is not null", [game], order_by="id")
        return [
            QueuedCommand(row["id"], game, row["by"], row["text"], moment(row["held_from"]))
            for row in rows
        ]

    def settle(self, request: int, answer: Answer) -> bool:
        """Take the command by answering it. False if it has been taken already."""
        query = "update commands set ok = ?, answer = ? where id = ? and answer is null"
        ok = answer.ok if answer.final else None
        return self._db.execute(query, (ok, answer.text, request)).rowcount == 1

    def conclude(self, request: int, answer: Answer) -> None:
        """Replace an answer that was not final."""
        query = "update commands set ok = ?, answer = ? where id = ? and ok is null"
        self._db.execute(query, (answer.ok if answer.final else None, answer.text, request))

    def answer(self, request: int) -> Answer | None:
        query = "select ok, answer from commands where id = ?"
        ok, text = self._db.execute(query, (request,)).fetchone()
        return None if text is None else Answer(ok != 0, text, final=ok is not None)
