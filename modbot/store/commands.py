"""Commands that the command line and the console leave for the running bot."""

from dataclasses import dataclass

from sqlite_utils import Database


@dataclass(frozen=True, slots=True)
class Request:
    id: int
    game: str
    by: str
    text: str


@dataclass(frozen=True, slots=True)
class Answer:
    ok: bool
    text: str


class Commands:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, game: str, by: str, text: str) -> int:
        query = "insert into commands (game, by, text) values (?, ?, ?)"
        return self._db.execute(query, (game, by, text)).lastrowid or 0

    def waiting(self) -> list[Request]:
        query = "select id, game, by, text from commands where answer is null order by id"
        return [Request(*row) for row in self._db.execute(query)]

    def settle(self, request: int, answer: Answer) -> bool:
        """Give the first and only answer. False if there already is one."""
        query = "update commands set ok = ?, answer = ? where id = ? and answer is null"
        return self._db.execute(query, (answer.ok, answer.text, request)).rowcount == 1

    def answer(self, request: int) -> Answer | None:
        query = "select ok, answer from commands where id = ?"
        ok, text = self._db.execute(query, (request,)).fetchone()
        return None if text is None else Answer(bool(ok), text)
