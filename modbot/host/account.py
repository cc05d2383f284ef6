"""One account's work: its login, its inbox, its outbox and its games' polls."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from modbot.game.live.inputs import Configured
from modbot.game.live.settings import Settings
from modbot.host import commands
from modbot.host.connection import Connection
from modbot.host.games import Game
from modbot.host.health import GameHealth
from modbot.host.inbound.inbox import InboxReader
from modbot.host.inbound.thread import Source, ThreadReader
from modbot.host.jobs import Chore, Failures, Job, Rank
from modbot.host.outbound.sender import Sender
from modbot.sites.protocol import InboxRead, LoginFailed
from modbot.store import Store
from modbot.store.outbox import Status
from parsers.errors import InputError
from parsers.posts import Account
from wording import say

log = logging.getLogger(__name__)


class BotAccount:
    def __init__(self, store: Store, connection: Connection) -> None:
        self.connection = connection
        self.games: dict[str, Game] = {}
        """Every unfinished game on the account, whether or not it is being run."""
        self.thread_readers: dict[str, ThreadReader] = {}
        self.inbox_reader = InboxReader(store, connection, self.games)
        self.sender = Sender(store, connection, self.games)
        self.locked_out = False
        """The site refused the login. Trying again could lock the account, so nothing is tried."""
        self.trouble = Failures()
        self._store = store
        self._changes: dict[str, tuple[Settings, Sequence[str]]] = {}

    def run(self, game: Game, interval: timedelta) -> None:
        self.games[game.id] = game
        self.thread_readers[game.id] = ThreadReader(self._store, game, self.inbox_reader, interval)
        self.inbox_reader.interval = min(self.inbox_reader.interval, interval)

    def reconfigure(self, game: Game, settings: Settings, hosts: Sequence[str]) -> None:
        """Bring a game in line with its file, before it reads anything more."""
        self._changes[game.id] = settings, hosts

    def chores(self) -> Iterator[Chore]:
        if not self.thread_readers:
            return
        online = self.connection.me is not None and not self.locked_out
        if self.connection.me is None and not self.locked_out:
            yield Chore(self.trouble.retry_at, Rank.LOGIN, self._log_in)
        playing = False
        for name, thread_reader in self.thread_readers.items():
            game = self.games[name]
            yield from self.sender.chores(game, online)
            if online and name in self._changes:
                due = max(self.trouble.retry_at, game.trouble.retry_at)
                yield Chore(due, Rank.LOGIN, partial(self._configure, game))
            elif online and not game.record.over:
                playing = True
                # Until that is known, a late vote could not be told from one in time.
                if not self.sender.doubts_deadline(game):
                    yield from thread_reader.chores()
        if online:
            yield from self.inbox_reader.chores(playing)

    def _log_in(self) -> Job[tuple[Account, datetime]]:
        site = self.connection.site

        def work() -> tuple[Account, datetime]:
            # Nothing may be dated until the site has told its time.
            return site.login(), site.read_inbox(None, ()).site_time

        def done(found: tuple[Account, datetime]) -> None:
            self.connection.me, site_time = found
            self.connection.saw(site_time)
            self.trouble.clear(self.connection.key)

        return Job("log in", work, done, self._failed)

    def _failed(self, error: Exception) -> None:
        self.trouble.note(self.connection.key, error, self.connection.clock.now())

    def _configure(self, game: Game) -> Job[Mapping[str, Account | None]]:
        settings, names = self._changes[game.id]
        # A host stays the same account, even if somebody else takes over the name.
        known = {host.name.casefold(): host for host in game.hosts}
        find = self.connection.site.find_account

        def done(found: Mapping[str, Account | None]) -> None:
            self.trouble.clear(self.connection.key)
            for name in (name for name, account in found.items() if account is None):
                log.warning('%s: the site has no member "%s" to be a host.', game.id, name)
            hosts = tuple(filter(None, found.values())) or game.hosts
            with game.deciding():
                try:
                    game.hear(Configured(self.connection.site_now(), settings, hosts))
                except InputError as error:
                    log.error("%s: the changes to its file were not taken. %s", game.id, error)
                del self._changes[game.id]

        def work() -> Mapping[str, Account | None]:
            return {name: known.get(name.casefold()) or find(name) for name in names}

        return Job("look up hosts", work, done, self._failed)

    def watched(self, job: Job[Any]) -> Job[Any]:
        """The same job, whose failure may also lock the account out or be reported to the hosts."""

        def failed(error: Exception) -> None:
            job.failed(error)
            if isinstance(error, LoginFailed):
                self.locked_out = True
                self._failed(error)
            self._report()

        def done(result: object) -> None:
            job.done(result)
            if isinstance(result, InboxRead):
                for game in (game for game in self.games.values() if game.given_at):
                    commands.redate(self._store, game)
            self._report()

        return replace(job, done=done, failed=failed)

    def _report(self) -> None:
        for name, thread_reader in self.thread_readers.items():
            trouble = self.trouble_of(name)
            if trouble.problem and not self.games[name].record.over:
                source = self._failing_source(thread_reader)
                thread_reader.report(trouble, source, at_once=self.locked_out)

    def _failing_source(self, thread_reader: ThreadReader) -> Source:
        inbox, thread = self.inbox_reader.trouble.problem, thread_reader.trouble.problem
        if self.trouble.problem or (inbox and thread):
            return "site"
        return "inbox" if inbox else "thread"

    def trouble_of(self, game: str) -> Failures:
        """What keeps this game from reading its site, if anything does."""
        troubles = (self.trouble, self.inbox_reader.trouble, self.thread_readers[game].trouble)
        return next((trouble for trouble in troubles if trouble.problem), self.trouble)

    def health(self, name: str) -> GameHealth:
        game, backlog = self.games[name], self.sender.backlog(name)
        problem = game.trouble.problem or self.trouble_of(name).problem
        problem = problem or self.thread_readers[name].chats.problem
        if any(parcel.status is Status.REFUSED or parcel.failures > 2 for parcel in backlog):
            problem = problem or str(say("running.stuck", game=name))
        phase, last_read = game.state.public.phase, self.thread_readers[name].last_read
        return GameHealth(name, phase.label, phase.deadline, last_read, len(backlog), problem)

    def read_now(self, game: Game) -> None:
        """Read the inbox and one game's thread on this thread. A site's error is raised."""
        job = self.inbox_reader.read()
        job.done(job.work())
        self.thread_readers[game.id].read_to_the_end()
