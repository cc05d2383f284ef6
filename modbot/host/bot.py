"""Every game of one process. Only one thread may call a `Bot`."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count
from typing import Any

from modbot import sites, writeups
from modbot.clock import Clock
from modbot.host import commands, health
from modbot.host.account import BotAccount
from modbot.host.admission import ADMISSIONS, Admissions
from modbot.host.alerts import Alerts, Notify, notifier
from modbot.host.config.gamefile import GameFile
from modbot.host.config.preparing import Opening, check_unhosted, host_names, prepare
from modbot.host.connection import Connection
from modbot.host.games import ALERTS, Game
from modbot.host.jobs import Chore, Job, in_words
from modbot.host.outbound.sender import SETTLE
from modbot.host.relay import RelaySite
from modbot.sites import discord
from modbot.sites.protocol import LoginFailed, Site, SiteConfig
from modbot.store import Store, marks
from modbot.store.database import plain_errors
from modbot.store.journal import Delivery, GameRecord
from parsers.errors import InputError

log = logging.getLogger(__name__)

Connect = Callable[[str, SiteConfig, Clock], Site]
Probe = Callable[[str, str], None]
"""Called with `begun`, `performed` or `recorded` and a job's name. Raising here is a crash."""

_HEARTBEAT = timedelta(seconds=10)


def connection_for(file: GameFile, clock: Clock, connect: Connect = sites.connect) -> Connection:
    """Nothing is requested yet."""
    section = file.contents.site
    site = (
        RelaySite(file, clock)
        if section.relay
        else connect(section.engine, file.site_config, clock)
    )
    connection = Connection(file.account, site, clock)
    _add_discord(connection, file)
    return connection


def _add_discord(connection: Connection, file: GameFile) -> None:
    if connection.discord_client is None and (token := file.secrets.get("discord_token")):
        url = file.contents.site.options.get("discord_url", discord.API)
        connection.discord_client = discord.connect(token, connection.clock, url)


def _templates(file: GameFile) -> Mapping[str, str]:
    folder = file.contents.templates
    return writeups.load_overrides(file.beside(folder)) if folder else {}


def _notifier(file: GameFile) -> Notify | None:
    return notifier(file.secrets["alerts"]) if file.secrets.get("alerts") else None


def record_for(file: GameFile, records: Iterable[GameRecord]) -> GameRecord | None:
    """The stored game that a file describes. A shadow of a game is a game of its own."""
    shadow = file.delivery is Delivery.SHADOW
    alike = [record for record in records if (record.delivery is Delivery.SHADOW) == shadow]
    for record in reversed(alike):
        if record.thread == file.contents.thread:
            return record
    for record in alike:
        if record.file == str(file.path.resolve()) and not record.over:
            raise InputError(
                f"{file.path} now names another thread, but its game is not over. Put "
                f"{record.thread} back, or give the new game a file of its own. To go on in a "
                'continuation thread, give the command "new thread" with its address.'
            )
    return None


class Bot:
    """Run it with a `Runner`, or one job at a time on this thread with `step`."""

    def __init__(self, store: Store, clock: Clock, connect: Connect = sites.connect) -> None:
        self.store = store
        self.clock = clock
        self.games: dict[str, Game] = {}
        self.bot_accounts: dict[str, BotAccount] = {}
        self._connect = connect
        self._alerts = Alerts(store, clock)
        self._secrets_of: dict[str, str] = {}
        self._logins: dict[str, SiteConfig] = {}
        self._admissions = Admissions(self)
        self._unstarted: tuple[str, ...] = ()
        self._beat: datetime | None = None
        commands.withdraw_all(store)

    def known(self, file: GameFile, adopting: bool = False) -> GameRecord | None:
        """The file's stored game, or None if it is for a new one."""
        record = record_for(file, self.store.journal.games())
        if record and record.over and adopting:
            record = None
        if record is None and file.contents.adopt and not adopting:
            raise InputError(f"{file.path} has an [adopt] part: run `modbot adopt` on it first.")
        return record

    def add(
        self,
        file: GameFile,
        seed: str | None = None,
        adopting: bool = False,
        opening: Opening | None = None,
    ) -> Game:
        """Resume the file's game, or check a new one against its site and start it.

        Nothing is sent until the bot runs. A resumed game needs no request, so it also loads
        while its site is down.
        """
        record = self.known(file, adopting)
        if record and record.id in self.games:
            raise InputError(f"{file.path} is for the same thread as {record.file}.")
        templates, notify = _templates(file), _notifier(file)
        bot_account = self._bot_account(file)
        opening = None if record else opening or self._prepare(file, bot_account, seed)
        if opening and not adopting and file.delivery is Delivery.SEND:
            check_unhosted(opening, self.store.path)
        record = self._record(file, record)
        game = Game(self.store, record, bot_account.connection)
        game.templates, game.has_alert_services = templates, notify is not None
        with self.store.transaction():
            self.store.journal.keep(record)
            if opening:
                self._start(game, opening)
            else:
                self._resume(game, file, bot_account)
        bot_account.run(game, file.contents.site.poll)
        bot_account.inbox_reader.keeps_mail |= file.contents.site.keep_mail
        if notify:
            self._alerts.notifiers[game.id] = notify
        self.games[game.id] = game
        self._unstarted = tuple(each for each in self._unstarted if record.file not in each)
        return game

    def refile(self, game: Game, file: GameFile) -> None:
        """Take all that a running game's file now says."""
        templates, notify = _templates(file), _notifier(file)
        game.templates, game.has_alert_services = templates, notify is not None
        if notify:
            self._alerts.notifiers[game.id] = notify
        bot_account = self.bot_accounts[file.account]
        settings = file.settings(game.defaults)
        bot_account.reconfigure(game, settings, host_names(file))
        bot_account.inbox_reader.keeps_mail |= file.contents.site.keep_mail

    def fresh_connection(self, file: GameFile) -> Connection:
        """A session that no account's worker uses."""
        self._check_secrets(file)
        return connection_for(file, self.clock, self._connect)

    def needs_login(self, file: GameFile) -> bool:
        """Whether the file's account has no session, or one from other secrets."""
        bot_account = self.bot_accounts.get(file.account)
        if bot_account is None or bot_account.locked_out:
            return True
        return self._logins[file.account].secrets != file.secrets

    def take_connection(self, file: GameFile, fresh: Connection) -> None:
        """Let a session that has logged in serve its account, if that needs one."""
        if fresh.me is None or not self.needs_login(file):
            return
        bot_account = self._bot_account(file, fresh)
        self._logins[file.account] = file.site_config
        bot_account.connection.site = fresh.site
        bot_account.connection.discord_client = (
            fresh.discord_client or bot_account.connection.discord_client
        )
        bot_account.locked_out = False
        bot_account.trouble.clear(file.account)

    def _bot_account(self, file: GameFile, connection: Connection | None = None) -> BotAccount:
        if file.account not in self.bot_accounts:
            connection = connection or self.fresh_connection(file)
            if not (file.contents.site.secrets or file.contents.site.relay):
                self._secrets_of[file.secrets_source] = file.account
            self.bot_accounts[file.account] = BotAccount(self.store, connection)
            self._logins[file.account] = file.site_config
        bot_account = self.bot_accounts[file.account]
        _add_discord(bot_account.connection, file)
        return bot_account

    def _check_secrets(self, file: GameFile) -> None:
        """Secrets that merely lie at hand must not be sent to a second site."""
        section = file.contents.site
        if section.secrets or section.relay or file.account in self.bot_accounts:
            return
        owner = self._secrets_of.get(file.secrets_source, file.account)
        if owner != file.account:
            raise InputError(
                f"{file.path}: the secrets in {file.secrets_source} are for {owner}. Give this "
                'game its own, with secrets = "another-file.toml" under [site].'
            )

    def wake_sleepers(self) -> None:
        """Load the accounts' unfinished games that were not added, so that their mail keeps."""
        for record in self.store.journal.games():
            bot_account = self.bot_accounts.get(record.account)
            waits = not record.over and record.delivery is not Delivery.SHADOW
            if bot_account and waits and record.id not in bot_account.games:
                log.warning(
                    "%s is unfinished and not being run: its file is %s.", record.id, record.file
                )
                try:
                    bot_account.games[record.id] = Game(self.store, record, bot_account.connection)
                except Exception as error:
                    log.error("%s: %s", record.id, in_words(error))

    def note_unstarted(self, problems: Sequence[str]) -> None:
        """Why some games could not be added, for the log and the health check."""
        self._unstarted = tuple(problems)
        for problem in problems:
            log.error("%s The other games go on.", problem)

    def _prepare(self, file: GameFile, bot_account: BotAccount, seed: str | None) -> Opening:
        if bot_account.locked_out:
            raise LoginFailed(bot_account.trouble.problem)
        try:
            return prepare(file, bot_account.connection, seed)
        except LoginFailed as error:
            bot_account.locked_out, bot_account.trouble.problem = True, str(error)
            raise

    def _record(self, file: GameFile, known: GameRecord | None) -> GameRecord:
        path = str(file.path.resolve())
        if known:
            if known.account != file.account and not known.over:
                raise InputError(
                    f"{file.path}: this game is played as {known.account}, which cannot change."
                )
            return replace(known, file=path)
        taken = {record.id for record in self.store.journal.games()}
        stem = f"{file.name}-shadow" if file.delivery is Delivery.SHADOW else file.name
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        name = next(name for name in names if name not in taken)
        return GameRecord(name, path, file.account, file.contents.thread, file.delivery)

    def _start(self, game: Game, opening: Opening) -> None:
        store, thread, account = self.store, game.record.thread, game.record.account
        others = [
            each for each in store.journal.games() if each.account == account and not each.over
        ]
        if len(others) == 1:
            store.marks.set(marks.inbox_cursor(account), opening.inbox_cursor)
        store.posts.absorb(game.id, thread, opening.history, None)
        if opening.thread_cursor is not None:
            store.marks.set(marks.cursor(game.id, thread), opening.thread_cursor)
        store.marks.set(marks.began(game.id), opening.events[0].at)
        game.commit(opening.events)
        game.pin_defaults()

    def _resume(self, game: Game, file: GameFile, bot_account: BotAccount) -> None:
        self.store.outbox.resume(game.id, self.clock.now() + SETTLE)
        settings = file.settings(game.defaults)
        if not game.record.over:
            bot_account.reconfigure(game, settings, host_names(file))

    def _chores(self, line: str) -> Iterator[Chore]:
        if line == ADMISSIONS:
            return self._admissions.chores()
        return self._alerts.chores() if line == ALERTS else self.bot_accounts[line].chores()

    @property
    def lines(self) -> list[str]:
        """Each line does one job at a time: there is one for each account, and two besides."""
        return [*self.bot_accounts, ALERTS, ADMISSIONS]

    def begin(self, line: str) -> Job[Any] | datetime | None:
        """The line's next job, marked as begun; or else when it will have one, if ever."""
        with plain_errors(self.store.path):
            while True:
                chores = list(self._chores(line))
                now = self.clock.now()
                due = [chore for chore in chores if chore.due <= now]
                if not due:
                    return min((chore.due for chore in chores), default=None)
                if job := min(due, key=lambda chore: (chore.rank, chore.turn, chore.due)).begin():
                    bot_account = self.bot_accounts.get(line)
                    return bot_account.watched(job) if bot_account else job

    def attend(self) -> bool:
        """Answer waiting commands, and show that the bot is alive. True if there were any."""
        with plain_errors(self.store.path):
            answered = commands.serve(self.store, self.games)
            admitted = self._admissions.attend()
            now = self.clock.now()
            if admitted or self._beat is None or now - self._beat >= _HEARTBEAT:
                self._beat = now
                health.publish(self.store, self._health(now))
        return answered or admitted

    def _health(self, now: datetime) -> health.Health:
        games = tuple(
            bot_account.health(name)
            for bot_account in self.bot_accounts.values()
            for name in bot_account.thread_readers
        )
        return health.Health(now, games, self._unstarted, self.clock.drift())

    def step(self, checkpoint: Probe = lambda stage, job: None) -> datetime | None:
        """Do one due job on each line, on this thread. Returns when to step again, if ever."""
        self.attend()
        wakes = []
        for line in self.lines:
            job = self.begin(line)
            if not isinstance(job, Job):
                wakes.append(job)
                continue
            checkpoint("begun", job.name)
            sequel = job.perform()
            checkpoint("performed", job.name)
            with plain_errors(self.store.path):
                sequel()
            checkpoint("recorded", job.name)
            wakes.append(self.clock.now())
        return min(filter(None, wakes), default=None)

    def step_until(self, end: datetime, checkpoint: Probe = lambda stage, job: None) -> None:
        """Step, sleeping on the clock between jobs, until nothing is due before `end`."""
        while (wake := self.step(checkpoint)) is not None and wake <= end:
            self.clock.sleep((wake - self.clock.now()).total_seconds())
        self.clock.sleep((end - self.clock.now()).total_seconds())
        self.attend()

    @property
    def finished(self) -> bool:
        """Nothing is left to do: each game is over and delivered, or is locked out of its site."""
        return not (self._admissions.busy or any(self._alerts.chores())) and all(
            bot_account.locked_out
            or (bot_account.games[name].record.over and not bot_account.sender.backlog(name))
            for bot_account in self.bot_accounts.values()
            for name in bot_account.thread_readers
        )
