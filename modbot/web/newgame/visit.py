"""What each step of a new game is given, and what it gives back."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from werkzeug.datastructures import MultiDict

from modbot.clock import Clock
from modbot.host import logs
from modbot.host.bot import connection_for
from modbot.host.config.drafts import GameDraft
from modbot.host.config.gamefile import GameFile
from modbot.host.connection import Connection
from modbot.sites.protocol import SiteConfig
from modbot.web.newgame.practising import PracticeRoom
from parsers.errors import InputError

Facts = dict[str, Any]


class SiteSessions:
    """The console's own logins, kept from step to step. A session serves one thread at a time."""

    def __init__(self, clock: Clock) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._kept: dict[tuple[str, str], tuple[SiteConfig, Connection]] = {}

    @contextmanager
    def of(self, file: GameFile) -> Iterator[Connection]:
        logs.hide(file.secrets.values())
        key = file.account, file.contents.site.engine
        with self._lock:
            config, connection = self._kept.pop(key, (None, None))
        if connection is None or config != file.site_config:
            connection = connection_for(file, self._clock)
        yield connection
        if connection.me:
            self._kept[key] = file.site_config, connection


@dataclass(frozen=True, slots=True)
class DraftVisit:
    draft: GameDraft
    form: "MultiDict[str, str]"
    """What was just submitted, if anything was."""
    query: Mapping[str, str]
    database: Path
    clock: Clock
    sessions: SiteSessions
    practice: PracticeRoom

    @property
    def action(self) -> str:
        return self.form.get("do", "")

    def line(self, name: str) -> str:
        return " ".join(self.form.get(name, "").split())

    def text(self, name: str) -> str:
        return self.form.get(name, "").replace("\r\n", "\n").strip()

    def number(self, name: str, label: str) -> int:
        """Zero for an empty field."""
        written = self.line(name) or "0"
        if not (written.isdecimal() and len(written) < 5):
            raise InputError(f'{label} must be a whole number, and "{written}" is not.')
        return int(written)

    @property
    def seats(self) -> int:
        """Zero until the players are known."""
        keys = self.draft.keys
        return int(keys.get("signups", {}).get("seats") or len(keys.get("players", ())))


@dataclass(frozen=True, slots=True)
class Onward:
    """A page to go to: one of the draft's, or else that of the game which it has become."""

    page: str = ""
    game: str = ""


@dataclass(frozen=True, slots=True)
class DraftPage:
    step: str
    show: Callable[[DraftVisit], Facts]
    take: Callable[[DraftVisit], Onward | None] = lambda visit: None
    """None shows the page again, with what was submitted. So does a `PlainError`."""
