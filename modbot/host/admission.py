"""Games that are handed to a running bot, and changes to those that it has.

The site is asked on a session and a line of their own, so that no running game waits for it.
"""

import logging
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import TypeAdapter

import modbot.game.live.game as live
from modbot.game.live.inputs import Configured
from modbot.host import logs
from modbot.host.config.gamefile import GameFile, amended, read_game_file
from modbot.host.config.preparing import Opening, host_names, look_up, prepare
from modbot.host.connection import Connection
from modbot.host.games import Game
from modbot.host.jobs import AT_ONCE, Chore, Job, Rank, in_words
from modbot.host.remote import ask
from modbot.store import Store, StoreError, marks
from modbot.store.commands import NO_GAME, Answer
from modbot.store.journal import GameRecord
from parsers.errors import InputError
from parsers.posts import Account
from wording import Text, say

if TYPE_CHECKING:
    from modbot.host.bot import Bot

log = logging.getLogger(__name__)

ADMISSIONS = "admissions"
"""The line on which handed games are checked against their sites."""
_PATIENCE = 600


@dataclass(frozen=True, slots=True)
class Handover:
    file: Path
    adopting: bool = False
    changes: Mapping[str, Any] = field(default_factory=dict)
    """Settings for a running game, as a game file has them, that its file is not to hold."""


_HANDOVER = TypeAdapter(Handover)


def hand_over(store: Store, handover: Handover, by: str) -> Answer:
    """Have the running bot start or resume a file's game, or read the file again."""
    return ask(store, NO_GAME, _HANDOVER.dump_json(handover).decode(), by, _PATIENCE)


def remembered(store: Store, only_handed: bool = False) -> list[GameRecord]:
    """The games that still have something to do."""
    return [
        record
        for record in store.journal.games()
        if not record.over or store.outbox.open(record.id, record.account)
        if not only_handed or store.marks.get(marks.handed(record.id))
    ]


@dataclass(frozen=True, slots=True)
class _Checked:
    """What the site had to say of a file."""

    connection: Connection
    opening: Opening | None = None
    hosts: tuple[Account, ...] = ()


class Admissions:
    def __init__(self, bot: "Bot") -> None:
        self._bot, self._store = bot, bot.store
        self._waiting: deque[tuple[int, Handover]] = deque()
        self._news = False
        self.busy = False
        with self._store.transaction():
            for request in self._store.commands.handovers():
                stale = Answer(False, str(say("running.restarted")))
                self._store.commands.settle(request.id, stale)

    def attend(self) -> bool:
        """Take what was handed over. True if any line may have new work."""
        news, self._news = self._news, False
        for request in self._store.commands.handovers():
            taken = Answer(True, str(say("admission.checking")), False)
            if self._store.commands.settle(request.id, taken):
                self._waiting.append((request.id, _HANDOVER.validate_json(request.text)))
                news = self.busy = True
        return news

    def chores(self) -> Iterator[Chore]:
        if self._waiting:
            yield Chore(AT_ONCE, Rank.LOGIN, self._begin)

    def _begin(self) -> Job[_Checked] | None:
        request, handover = self._waiting.popleft()
        failed = partial(self._refuse, request)
        try:
            file = read_game_file(handover.file)
            logs.hide(file.secrets.values())
            work = self._check(file, handover)
        except Exception as error:
            failed(error)
            return None

        def done(checked: _Checked) -> None:
            try:
                self._answer(request, Answer(True, str(self._admit(file, handover, checked))))
            except Exception as error:
                failed(error)

        return Job("check a game", work, done, failed)

    def _refuse(self, request: int, error: Exception) -> None:
        if isinstance(error, StoreError):
            raise error
        self._answer(request, Answer(False, in_words(error)))

    def _answer(self, request: int, answer: Answer) -> None:
        self._store.commands.conclude(request, answer)
        self._news, self.busy = True, bool(self._waiting)

    def _running(self, file: GameFile, handover: Handover) -> Game | None:
        record = self._bot.known(file, handover.adopting)
        game = self._bot.games.get(record.id) if record else None
        if record and record.over:
            raise InputError(say("admission.over", game=record.id))
        if record and handover.adopting:
            raise InputError(say("admission.adopted_already", game=record.id))
        if game and game.record.file != str(file.path.resolve()):
            raise InputError(say("admission.thread_taken", game=game.id))
        if game and game.record.account != file.account:
            raise InputError(say("admission.other_account", account=game.record.account))
        if handover.changes and not game:
            raise InputError(say("admission.not_running"))
        return game

    def _check(self, file: GameFile, handover: Handover) -> Callable[[], _Checked]:
        """The requests that a file needs, to be made on the line's thread."""
        game = self._running(file, handover)
        connection = self._bot.fresh_connection(file)
        if self._bot.known(file, handover.adopting) is None:
            return lambda: _Checked(connection, prepare(file, connection))
        if game is None:
            return lambda: _Checked(connection)
        # A host stays the same account, even if somebody else takes over the name.
        known = {host.name.casefold(): host for host in game.hosts}
        names = [host.name for host in game.hosts] if handover.changes else host_names(file)
        new = [name for name in names if name.casefold() not in known]
        logs_in = bool(new) or self._bot.needs_login(file)

        def work() -> _Checked:
            connection.me = connection.site.login() if logs_in else None
            found = look_up(connection, new)
            hosts = tuple(known.get(name.casefold()) or found[name] for name in names)
            return _Checked(connection, hosts=hosts)

        return work

    def _admit(self, file: GameFile, handover: Handover, checked: _Checked) -> Text:
        bot = self._bot
        running = self._running(file, handover)
        bot.take_connection(file, checked.connection)
        if running:
            self._reconfigure(running, file, handover, checked.hosts)
            return say("admission.changed", game=running.id)
        game = bot.add(file, adopting=handover.adopting, opening=checked.opening)
        self._store.marks.set(marks.handed(game.id), True)
        bot.wake_sleepers()
        log.info("%s: added, at %s", game.id, game.thread)
        return say("admission.hosting", game=game.id, thread=game.thread)

    def _reconfigure(
        self, game: Game, file: GameFile, handover: Handover, hosts: tuple[Account, ...]
    ) -> None:
        if handover.changes:
            settings = amended(game.state.public.settings, handover.changes)
        else:
            settings = file.settings(game.defaults)
        change = Configured(game.connection.site_now(), settings, hosts, not handover.changes)
        # A refusal inside `deciding` would count as a fault of the game's.
        live.decide(game.state, change, game.referee)
        if not handover.changes:
            self._bot.refile(game, file)
        with game.deciding():
            game.hear(change)
