"""What the console remembers between requests. Both classes are safe across threads."""

import gzip
import hashlib
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from modbot.store import Store
from modbot.store.commands import Answer
from modbot.store.journal import GameRecord
from modbot.web.history import History
from modbot.web.pages import public_page
from modbot.web.published import published

_GAMES_KEPT = 12
_ANSWERS_KEPT = 200

_Source = Callable[[int], Iterable[Mapping[str, Any]]]


@dataclass(slots=True)
class _Shelved:
    history: History = field(default_factory=History)
    position: int = 0
    page: bytes | None = None


class Histories:
    """The games last looked at. A visit costs the bot only the events since the one before."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._games: dict[tuple[str, str], _Shelved] = {}

    def _current(self, key: tuple[str, str], events_from: _Source) -> _Shelved:
        shelved = self._games.pop(key, None) or _Shelved()
        for body in events_from(shelved.position):
            shelved.history.read([body])
            shelved.position += 1
            if body["audience"] == "public":
                shelved.page = None
        self._games[key] = shelved
        if len(self._games) > _GAMES_KEPT:
            del self._games[next(iter(self._games))]
        return shelved

    @contextmanager
    def of(self, store: Store, game: str) -> Iterator[History]:
        with self._lock:
            yield self._current((game, "console"), partial(store.journal.events, game)).history

    def zipped_page(self, store: Store, record: GameRecord) -> bytes:
        """The public page repeats itself for each vote, and so shrinks to a fraction."""
        with self._lock:
            shelved = self._current((record.id, "public"), partial(published, store, record))
            if shelved.page is None:
                page = public_page(shelved.history, record.thread).encode(errors="replace")
                shelved.page = gzip.compress(page, 6, mtime=0)
            return shelved.page


@dataclass(frozen=True, slots=True)
class Exchange:
    command: str
    answer: Answer


_SHOWN = Exchange("", Answer(True, "That command has been answered. It was not given again."))


class Exchanges:
    """A command is given once, however often its button is pressed, and answered once.

    An answer may hold secrets, so it stays here rather than in a cookie or an address.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._given: dict[str, Exchange] = {}

    def give(self, form: str, command: str, ask: Callable[[], Answer]) -> str:
        """`form` is unique to the page that was submitted. Returns the key to the answer."""
        key = hashlib.sha256(f"{form}\n{command}".encode()).hexdigest()[:24]
        with self._lock:
            if key not in self._given:
                self._given[key] = Exchange(command, ask())
            if len(self._given) > _ANSWERS_KEPT:
                del self._given[next(iter(self._given))]
        return key

    def take(self, key: str) -> Exchange | None:
        exchange = self._given.get(key)
        if exchange:
            self._given[key] = _SHOWN
        return exchange
