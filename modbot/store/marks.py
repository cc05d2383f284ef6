"""Small facts about a game, an account or the bot. Each is declared with the type of its value."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any, Generic, TypeVar

from sqlite_utils import Database

from modbot.store.codec import decode, encode, stamp

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class StoredMark(Generic[T]):
    scope: str
    """A game's or an account's name; empty for the bot itself."""
    name: str
    read: Callable[[str], T]
    write: Callable[[T], str]


def shaped(scope: str, name: str, shape: type[T]) -> StoredMark[T]:
    """A mark that holds a dataclass."""
    return StoredMark(scope, name, partial(decode, shape), encode)


def _text(scope: str, name: str) -> StoredMark[str]:
    return StoredMark(scope, name, str, str)


def inbox_cursor(account: str) -> StoredMark[str]:
    return _text(account, "inbox")


def cursor(game: str, place: str) -> StoredMark[str]:
    """How far a thread or chat has been read."""
    return _text(game, f"cursor {place}")


def conversation_at(game: str, place: str) -> StoredMark[str]:
    """The site's id for the group conversation that the game calls `place`."""
    return _text(game, place)


def place_of(game: str, conversation: str) -> StoredMark[str]:
    return _text(game, f"chat {conversation}")


def overtaken(game: str, place: str) -> StoredMark[datetime]:
    """When a chat's member last wrote to the bot while the chat could not be read."""
    return StoredMark(game, f"overtaken {place}", datetime.fromisoformat, stamp)


def began(game: str) -> StoredMark[datetime]:
    return StoredMark(game, "began", datetime.fromisoformat, stamp)


def handed(game: str) -> StoredMark[bool]:
    """The game was handed to a running bot, and not named on its command line."""
    return StoredMark(game, "handed", bool, lambda handed: "yes" if handed else "")


def defaults(game: str) -> StoredMark[dict[str, Any]]:
    """The settings that lie under the game file's, as a game file has them."""
    return StoredMark(game, "defaults", json.loads, json.dumps)


@dataclass(frozen=True, slots=True)
class Snapshot:
    position: int
    """The number of events that `state` is the fold of."""
    state: dict[str, Any]


def snapshot(game: str) -> StoredMark[Snapshot]:
    return shaped(game, "snapshot", Snapshot)


@dataclass(frozen=True, slots=True)
class Sweep:
    """A second reading of a day's pages, under way."""

    phase: str
    cursor: str | None


def sweep(game: str) -> StoredMark[Sweep]:
    return shaped(game, "sweep", Sweep)


class Marks:
    def __init__(self, db: Database) -> None:
        self._db = db

    def _written(self, mark: StoredMark[Any]) -> str | None:
        query = "select value from marks where scope = ? and name = ?"
        row = self._db.execute(query, (mark.scope, mark.name)).fetchone()
        return row[0] if row else None

    def get(self, mark: StoredMark[T]) -> T | None:
        written = self._written(mark)
        return None if written is None else mark.read(written)

    def set(self, mark: StoredMark[T], value: T) -> None:
        """Setting the same value again touches no disk."""
        if (written := mark.write(value)) != self._written(mark):
            row = mark.scope, mark.name, written
            self._db.execute("replace into marks values (?, ?, ?)", row)
