"""Commands that the command line and the console leave for the running bot."""

from dataclasses import dataclass

from sqlite_utils import Database

NO_GAME = ""
"""In place of a game's name: the request hands the bot a game file."""


@dataclass(frozen=True, slots=True)
class QueuedCommand:
    id: int
    game: str
    by: str
    text: str


@dataclass(frozen=True, slots=True)
class Answer:
    ok: bool
    text: str
    final: bool = True
    """False while the command is taken, but waits for something from the site."""


class Commands:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, game: str, by: str, text: str) -> int:
        query = "insert into commands (game, by, text) values (?, ?, ?)"
        return self._db.execute(query, (game, by, text)).lastrowid or 0

    def waiting(self) -> list[QueuedCommand]:
        return [request for request in self._unanswered() if request.game != NO_GAME]

    def handovers(self) -> list[QueuedCommand]:
        return [request for request in self._unanswered() if request.game == NO_GAME]

    def _unanswered(self) -> list[QueuedCommand]:
        query = "select id, game, by, text from commands where answer is null order by id"
        return [QueuedCommand(*row) for row in self._db.execute(query)]

    def settle(self, request: int, answer: Answer) -> bool:
        """Take the command by answering it. False if it has been taken already."""
        query = "update commands set ok = ?, answer = ? where id = ? and answer is null"
        ok = answer.ok if answer.final else None
        return self._db.execute(query, (ok, answer.text, request)).rowcount == 1

    def conclude(self, request: int, answer: Answer) -> None:
        """Replace an answer that was not final."""
        query = "update commands set ok = ?, answer = ? where id = ? and ok is null"
        self._db.execute(query, (answer.ok, answer.text, request))

    def answer(self, request: int) -> Answer | None:
        query = "select ok, answer from commands where id = ?"
        ok, text = self._db.execute(query, (request,)).fetchone()
        return None if text is None else Answer(ok != 0, text, final=ok is not None)
