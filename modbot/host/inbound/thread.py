"""Reads the end of one game's thread, and its chats, when the game needs it and between times."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any, Literal, NamedTuple
from zlib import crc32

from modbot.game.live.game import answer
from modbot.game.live.inputs import Identified
from modbot.host import commands
from modbot.host.games import Game
from modbot.host.inbound.chats import ChatReader, ChatReads, Cursors
from modbot.host.inbound.feed import Feed
from modbot.host.inbound.inbox import InboxReader
from modbot.host.inbound.pages import missing_from, read_within, start_of_phase, unheard_elsewhere
from modbot.host.inbound.recheck import Rechecker
from modbot.host.jobs import AT_ONCE, Chore, Failures, Job, Rank, breather
from modbot.sites.protocol import LoginFailed, ThreadRead
from modbot.store import Store, marks
from modbot.store.commands import Answer
from modbot.store.journal import Delivery
from modbot.store.posts import ResumePoint
from parsers.posts import Account
from wording import say

PATIENCE = timedelta(minutes=15)
"""How long reads may fail before the hosts are told."""
PATIENCE_AT_DEADLINE = timedelta(minutes=2)
_CLOCK_SLACK = timedelta(seconds=5)
_SHORT_PHASE = 100
"""On a site that is not paged, a phase of up to so many posts is read whole as it closes."""

Source = Literal["site", "inbox", "thread"]


class _Need(NamedTuple):
    """The times on the site's clock after which the game needs a read."""

    wake: datetime | None
    closing: datetime | None
    command: datetime | None
    post: datetime | None


@dataclass(frozen=True, slots=True)
class _Round:
    """One poll, as planned before its requests are made."""

    thread: str
    cursor: str | None
    again_from: ResumePoint | None
    chats: Cursors
    began: datetime
    mail_at: datetime
    fresh: bool
    need: _Need


_Findings = tuple[ThreadRead | Exception, ChatReads]


class ThreadReader:
    def __init__(
        self, store: Store, game: Game, inbox_reader: InboxReader, interval: timedelta
    ) -> None:
        self.trouble = Failures()
        self.last_read: datetime | None = None
        self.chats = ChatReader(store, game)
        self._store = store
        self._game = game
        self._connection = game.connection
        self._inbox_reader = inbox_reader
        self._feed = Feed(store, game, self.chats.lets_pass)
        self._rechecker = Rechecker(store, game)
        self._interval = interval
        # Accounts that start together would otherwise poll in one burst for ever.
        self._rest = interval * (1 - crc32(self._connection.key.encode()) / 2**33)
        self._served = _Need(None, None, None, None)
        self._kept_back: datetime | None = None
        """The time of a post that waits for the inbox to be read up to it."""
        self._not_before = AT_ONCE
        self._short_reads = 0
        self._behind = False
        """The latest poll stopped short of the end."""
        self._looking_up = Failures()
        self._reported: datetime | None = None
        self._page_asked: datetime | None = None

    @property
    def _need(self) -> _Need:
        game = self._game
        command = game.held[0].held_from if game.held else None
        return _Need(game.wants.wake, game.wants.fresh_from, command, self._kept_back)

    @property
    def _target(self) -> datetime | None:
        need, served = self._need, self._served
        unserved = (time for time, done in zip(need, served, strict=True) if time != done)
        return min(filter(None, unserved), default=None)

    def chores(self) -> Iterator[Chore]:
        game, inbox_reader = self._game, self._inbox_reader
        ready = max(game.trouble.retry_at, self.trouble.retry_at)
        for name in game.wants.names:
            due = max(game.trouble.retry_at, self._looking_up.retry_at)
            yield Chore(due, Rank.LOOKUP, partial(self._look_up, name))
        if (target := self._target) and not self._behind:
            due = max(ready, self._not_before, self._connection.when_site_shows(target))
            if not inbox_reader.covers(target):
                yield Chore(max(due, inbox_reader.ready_at), Rank.DEADLINE, inbox_reader.read)
            else:
                yield Chore(due, Rank.DEADLINE, self.poll)
        if inbox_reader.read_at is not None:
            pressed = self._behind or self._rechecker.found or game.id in inbox_reader.has_mail
            due = AT_ONCE if pressed or not self.last_read else self.last_read + self._rest
            yield Chore(max(due, ready), Rank.POLL, self._routine)
        if self.last_read and not (self._behind or self.trouble.problem):
            yield from self._rechecker.chores()

    def _routine(self) -> Job[Any]:
        return self._inbox_reader.read() if self._inbox_reader.lags else self.poll()

    def _look_up(self, name: str) -> Job[Account | None]:
        def done(account: Account | None) -> None:
            self._looking_up.clear(self._game.id)
            with self._game.deciding():
                events = self._game.hear(Identified(self._connection.site_now(), name, account))
                if request := self._game.lookups.pop(name, None):
                    self._store.commands.conclude(request, Answer(*answer(events)))

        failed = self._noter(self._looking_up)
        return Job("look up", partial(self._connection.site.find_account, name), done, failed)

    def _noter(self, trouble: Failures) -> Callable[[Exception], None]:
        return lambda error: trouble.note(self._game.id, error, self._connection.clock.now())

    def poll(self) -> Job[_Findings]:
        plan = self._plan()
        work, done = partial(self._fetch, plan), partial(self._take, plan)
        return Job("read thread", work, done, self._noter(self.trouble))

    def read_to_the_end(self) -> None:
        """On this thread. A site's error is raised."""
        while True:
            job = self.poll()
            findings = job.work()
            if isinstance(findings[0], Exception):
                raise findings[0]
            job.done(findings)
            if not self._behind:
                return

    def _plan(self) -> _Round:
        game, need = self._game, self._need
        mail_at = self._inbox_reader.read_at or AT_ONCE
        fresh = any(time and mail_at >= time for time in (need.closing, need.post))
        cursor, again_from = self._store.marks.get(marks.cursor(game.id, game.thread)), None
        if fresh and not self._connection.site.limits.paged:
            start = start_of_phase(self._store, game)
            if (
                len(self._store.posts.ids_from(game.id, game.thread, start.position))
                <= _SHORT_PHASE
            ):
                cursor, again_from = start.cursor, start
        chats, began = self.chats.due(fresh), self._connection.site_now()
        return _Round(game.thread, cursor, again_from, chats, began, mail_at, fresh, need)

    def _fetch(self, plan: _Round) -> _Findings:
        chats = self.chats.fetch(plan.chats)
        try:
            return read_within(self._connection.site, plan.thread, plan.cursor), chats
        except LoginFailed:
            raise
        except Exception as error:
            return error, chats

    def _take(self, plan: _Round, findings: _Findings) -> None:
        game, (thread, chats) = self._game, findings
        reads = [read for read in (thread, *chats.values()) if not isinstance(read, Exception)]
        at = min([plan.mail_at, *(read.site_time for read in reads)])
        self._behind = any(isinstance(read, ThreadRead) and read.more for read in reads)
        if isinstance(thread, Exception):
            self._noter(self.trouble)(thread)
        else:
            self.trouble.clear(game.id)
            self._connection.saw(thread.site_time)
        with game.deciding():
            self.chats.take(chats)
            self.chats.report(thread_was_read=isinstance(thread, ThreadRead))
            if isinstance(thread, ThreadRead):
                self._note(plan, thread)
                self._ask_for_page(plan, thread)
                if not self._behind:
                    self._give(plan, at, self._ahead_of_mail(plan, thread))
            elif not self._behind:
                self._feed.without_thread(at)
            self._release_relayed(plan)

    def _note(self, plan: _Round, read: ThreadRead) -> None:
        store, game = self._store, self._game
        if plan.thread == game.thread and not self._connection.is_stale(read.site_time, plan.began):
            gone = missing_from(store, game, read, plan.again_from)
            store.posts.note_deleted(game.id, plan.thread, gone)
        met = unheard_elsewhere(store, game, plan.thread, read)
        store.posts.note(game.id, plan.thread, met, plan.cursor, read.cursors)
        store.marks.set(marks.cursor(game.id, plan.thread), read.cursor)
        self._rechecker.polled(read)

    def _ahead_of_mail(self, plan: _Round, read: ThreadRead) -> datetime | None:
        """The latest post's time, if a letter from before it may be unread."""
        latest = max((post.time for post in read.posts if post.time), default=AT_ONCE)
        # A time in the future is a misread zone, and no reason to wait.
        plausible = latest <= self._connection.site_now() + _CLOCK_SLACK
        return (
            latest if plan.mail_at < latest and plausible and not self._inbox_reader.stuck else None
        )

    def _give(self, plan: _Round, at: datetime, ahead: datetime | None) -> None:
        target, now = self._target, self._connection.clock.now()
        # In a busy thread there is always a newer post, so only one extra poll is made for them.
        self._kept_back = None if plan.need.post and plan.fresh else ahead
        if cutoff := self.chats.waiting_at(at):
            self._feed.short_of(cutoff)
        else:
            self._feed.up_to(at, plan.fresh, ahead and plan.mail_at)
            wake, closing, *_ = (time if time and time <= at else None for time in plan.need)
            # Until the command has been carried out, it needs further reads.
            self._served = _Need(wake, closing, None, None)
        self._inbox_reader.has_mail.discard(self._game.id)
        self._rest = self._interval if self.last_read else self._rest
        self.last_read = now
        # A thread can lag behind the inbox's clock, when a cache or saved pages serve it.
        short = target is not None and target <= plan.mail_at and self._target == target
        self._short_reads = self._short_reads + 1 if short else 0
        self._not_before = now + breather(self._short_reads, self._interval)

    def _ask_for_page(self, plan: _Round, read: ThreadRead) -> None:
        game, closing = self._game, plan.need.closing
        saved_early = closing and plan.fresh and self._connection.is_stale(read.site_time, closing)
        if saved_early and game.record.delivery is Delivery.RELAY and closing != self._page_asked:
            self._page_asked = closing
            game.alert(say("relay.page_awaited", phase=game.state.public.phase.title))

    def _release_relayed(self, plan: _Round) -> None:
        """A host who relays a game also decides when it can be read, so one try must do."""
        game = self._game
        if game.record.delivery is Delivery.RELAY and not (
            self._behind or game.state.secret.backlog
        ):
            while game.held and (given := game.held[0].held_from) and given <= plan.mail_at:
                commands.release(self._store, game, given)

    def report(self, trouble: Failures, source: Source, at_once: bool = False) -> None:
        """Tell the hosts, once, that reads have been failing for long."""
        if trouble.since is None or trouble.since == self._reported:
            return
        site_now, target = self._connection.site_now(), self._target
        patience = PATIENCE_AT_DEADLINE if target and target <= site_now else PATIENCE
        if at_once or self._connection.clock.now() - trouble.since >= patience:
            self._reported = trouble.since
            alerts = {
                "site": say("running.cannot_read_site", why=trouble.cause or trouble.problem),
                "inbox": say("running.cannot_read_inbox", why=trouble.cause or trouble.problem),
                "thread": say("running.cannot_read_thread", why=trouble.cause or trouble.problem),
            }
            with self._game.deciding():
                self._game.alert(alerts[source])
