"""Private messages to an account, from being read to being cleared off the site."""

from collections.abc import Iterable
from enum import StrEnum

from sqlite_utils import Database

from modbot.store.codec import encode, letter_from
from parsers.posts import Letter


class Stage(StrEnum):
    UNSORTED = "unsorted"
    """Its sender was asked which game it is for."""
    WAITING = "waiting"
    HEARD = "heard"
    """The game has decided on it, and it is still in the site's inbox."""
    DONE = "done"


class Letters:
    def __init__(self, db: Database) -> None:
        self._db = db

    def has(self, account: str, letter: str) -> bool:
        query = "select 1 from letters where account = ? and id = ?"
        return self._db.execute(query, (account, letter)).fetchone() is not None

    def add(self, account: str, letter: Letter, game: str | None, stage: Stage) -> None:
        """A letter that comes twice is kept once."""
        self._db.execute(
            "insert or ignore into letters (account, id, game, body, state) values (?, ?, ?, ?, ?)",
            (account, letter.id, game, encode(letter), stage),
        )

    def at(self, stage: Stage, account: str, game: str | None = None) -> list[Letter]:
        """In the order of their arrival."""
        rows = self._db.execute(
            "select body from letters where state = ?1 and account = ?2 "
            "and (?3 is null or game = ?3) order by position",
            (stage, account, game),
        )
        return [letter_from(body) for (body,) in rows]

    def move(self, account: str, letters: Iterable[Letter], stage: Stage) -> None:
        for letter in letters:
            self._db.execute(
                "update letters set state = ? where account = ? and id = ?",
                (stage, account, letter.id),
            )
