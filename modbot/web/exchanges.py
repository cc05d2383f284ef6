"""Commands given from the console's pages, and what came of each of their lines."""

import hashlib
import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from itertools import islice
from typing import Any

from modbot.game.live.events import event_from_json
from modbot.game.live.events.secret import Commanded, LookupsSet
from modbot.host.games import load_state
from modbot.host.remote import ask
from modbot.store import Store
from modbot.store.commands import Answer
from modbot.web.forms import requests_in
from parsers.errors import PlainError
from wording import Text

BY = "the console"
SHEET = "Import the form's answers"
_KEPT = 200
_PATIENCE = 30


class Progress(StrEnum):
    DONE = "done"
    WAITING = "waiting"
    """For the site to be read, or to look a name up. It may yet be refused."""
    REFUSED = "refused"


@dataclass(frozen=True, slots=True)
class CommandLine:
    command: str
    outcome: Progress
    reply: Text


@dataclass(frozen=True, slots=True)
class Exchange:
    game: str
    command: str
    answer: Answer
    events: range
    """The places in the journal that were filled while it was being answered."""
    at: datetime
    loads: int = 0
    """How many times a page has been loaded with its answer."""


def _journalled(journal: Iterable[Mapping[str, Any]], expected: Sequence[str]) -> list[CommandLine]:
    lines: list[CommandLine] = []
    looked_up: set[str] = set()
    for body in journal:
        waiting = {x.command: n for n, x in enumerate(lines) if x.outcome is Progress.WAITING}
        stopped = any(line.outcome is Progress.REFUSED for line in lines)
        due = () if stopped else expected[len(lines) :][:1]
        if not (waiting or due):
            break
        match event_from_json(body):
            case LookupsSet(lookups=lookups):
                looked_up = {lookup.command for lookup in lookups}
            case Commanded(by=by, text=text, ok=ok, reply=reply) if by == BY:
                ended = Progress.DONE if ok else Progress.REFUSED
                line = CommandLine(
                    text, Progress.WAITING if ok and text in looked_up else ended, reply
                )
                if text in waiting and line.outcome is not Progress.WAITING:
                    lines[waiting[text]] = line
                elif text in due:
                    lines.append(line)
    return lines


def lines_of(store: Store, exchange: Exchange) -> list[CommandLine]:
    """As they stand now. The outbox's commands, and those that no game heard, are in no journal."""
    answer, events = exchange.answer, exchange.events
    journal = store.journal.events(exchange.game, events.start)
    expected = [request.text for request in requests_in(exchange.command)]
    lines = _journalled(islice(journal, len(events) if answer.final else None), expected)
    whole = Progress.DONE if answer.ok else Progress.REFUSED
    return lines or [
        CommandLine(exchange.command, whole if answer.final else Progress.WAITING, answer.text)
    ]


def left_to_do(command: str, lines: Sequence[CommandLine]) -> str:
    """The lines that were refused, or were never tried because of one that was."""
    taken = {n for n, line in enumerate(lines) if line.outcome is not Progress.REFUSED}
    if len(taken) in (0, len(lines)):
        return "" if taken or command == SHEET else command
    left = (request for n, request in enumerate(requests_in(command)) if n not in taken)
    return "\n".join(f"{request.spelling} {request.rest}".strip() for request in left)


class Exchanges:
    """A command is given once, however often its button is pressed. Safe across threads.

    An answer may hold secrets, so it stays here rather than in a cookie or an address.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._given: dict[str, Exchange] = {}

    def give(
        self, store: Store, game: str, form: str, command: str, now: datetime, shown: str = ""
    ) -> str:
        """`form` is unique to the page that was submitted. Returns the key to the answer.

        `shown` stands in on the page for a command that is too long or too secret to show.
        """
        key = hashlib.sha256(f"{game}\n{form}\n{command}".encode()).hexdigest()[:24]
        with self._lock:
            if key not in self._given:
                start = load_state(store, game)[1]
                answer = _answer(store, game, command)
                places = range(start, load_state(store, game)[1])
                self._given[key] = Exchange(game, shown or command, answer, places, now)
            # The page that a first tap led to was never seen.
            self._given[key] = replace(self._given[key], loads=0)
            if len(self._given) > _KEPT:
                del self._given[next(iter(self._given))]
        return key

    def find(self, key: str, game: str, loading: bool) -> Exchange | None:
        exchange = self._given.get(key)
        if exchange is None or exchange.game != game:
            return None
        self._given[key] = replace(exchange, loads=exchange.loads + loading)
        return self._given[key]


def _answer(store: Store, game: str, command: str) -> Answer:
    try:
        return ask(store, game, command, BY, _PATIENCE)
    except PlainError as error:
        return Answer(False, str(error))
