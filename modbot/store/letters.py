"""Private messages to an account, from being read to being cleared off the site."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from sqlite_utils import Database

from modbot.store.codec import decode, encode
from parsers.posts import Letter


class Disposal(StrEnum):
    """What is to become of the site's copy."""

    LEAVE = "leave"
    DISCARD = "discard"
    EXPIRE = "expire"
    """The bot wrote it to a human who shares its account. It goes once enough newer ones came."""


@dataclass(frozen=True, slots=True)
class Unheard:
    position: int
    letter: Letter


class Letters:
    def __init__(self, db: Database) -> None:
        self._db = db

    def has(self, account: str, letter: str) -> bool:
        query = "select 1 from letters where account = ? and id = ?"
        return self._db.execute(query, (account, letter)).fetchone() is not None

    def add(self, account: str, letter: Letter, game: str | None, fate: Disposal) -> None:
        """Keep a letter for a game, or for none. One that comes twice is kept once."""
        self._db.execute(
            "insert or ignore into letters (account, id, game, body, heard, fate) "
            "values (?, ?, ?, ?, ?, ?)",
            (account, letter.id, game, encode(letter), game is None, fate),
        )

    def unheard(self, game: str) -> list[Unheard]:
        """The letters that the game has not yet been given, in the order of their arrival."""
        query = "select position, body from letters where game = ? and not heard order by position"
        rows = self._db.execute(query, (game,))
        return [Unheard(position, decode(Letter, body)) for position, body in rows]

    def mark_heard(self, letters: Iterable[Unheard]) -> None:
        for each in letters:
            self._db.execute("update letters set heard = 1 where position = ?", (each.position,))

    def to_discard(self, account: str, spare: int) -> list[str]:
        """The ids of letters to clear off the site, sparing so many of the bot's own."""
        query = "select id from letters where fate = ? and account = ? order by position desc"
        done = self._db.execute(query, (Disposal.DISCARD, account)).fetchall()
        own = self._db.execute(query, (Disposal.EXPIRE, account)).fetchall()
        return [id for (id,) in done + own[spare:]]

    def discarded(self, account: str, letters: Sequence[str]) -> None:
        for letter in letters:
            self._db.execute(
                "update letters set fate = ? where account = ? and id = ?",
                (Disposal.LEAVE, account, letter),
            )
