"""The histories that the console remembers between requests. Safe across threads."""

import gzip
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from modbot.store import Store
from modbot.store.journal import GameRecord
from modbot.web.history import History
from modbot.web.pages import public_page
from modbot.web.published import post_ids, published

_GAMES_KEPT = 12

_Source = Callable[[int], Iterable[Mapping[str, Any]]]


@dataclass(slots=True)
class _Shelved:
    history: History = field(default_factory=History)
    position: int = 0
    page: bytes | None = None
    posts: list[str] = field(default_factory=list)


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
            posts = post_ids(store, record, shelved.history.public)
            if shelved.page is None or posts != shelved.posts:
                page = public_page(shelved.history, record.thread, posts, live=True)
                shelved.page = gzip.compress(page.encode(errors="replace"), 6, mtime=0)
                shelved.posts = posts
            return shelved.page
