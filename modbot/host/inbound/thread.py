"""Reads one game's thread and chats, when the game needs it and between times."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any
from zlib import crc32

from modbot.game.live.game import answer
from modbot.game.live.inputs import Identified, Read, Undelivered
from modbot.host.connection import on_discord
from modbot.host.games import Game
from modbot.host.inbound.inbox import InboxReader
from modbot.host.jobs import AT_ONCE, Chore, Failures, Job, Rank, breather
from modbot.host.outbound.requests import cursor_mark
from modbot.sites.protocol import InboxRead, ThreadRead
from modbot.store import Store
from modbot.store.commands import Answer
from modbot.store.letters import Disposal
from modbot.store.posts import ResumePoint
from parsers.places import DISCORD
from parsers.posts import Account, Letter, Post

PATIENCE = timedelta(minutes=15)
"""How long reads may fail before the hosts are told."""
PATIENCE_AT_DEADLINE = timedelta(minutes=2)

Need = tuple[datetime | None, datetime | None]


@dataclass(frozen=True, slots=True)
class _Round:
    """One poll, as planned before its requests are made."""

    thread: str
    cursor: str | None
    again_from: ResumePoint | None
    chats: Mapping[str, str | None]
    mail_at: datetime
    fresh: bool
    need: Need


_Findings = tuple[ThreadRead, Mapping[str, ThreadRead | InboxRead]]


class ThreadReader:
    def __init__(
        self, store: Store, game: Game, inbox_reader: InboxReader, interval: timedelta
    ) -> None:
        self.trouble = Failures()
        self.last_read: datetime | None = None
        self._store = store
        self._game = game
        self._connection = game.connection
        self._inbox_reader = inbox_reader
        self._interval = interval
        # Accounts that start together would otherwise poll in one burst for ever.
        self._rest = interval * (1 - crc32(self._connection.key.encode()) / 2**33)
        self._served: Need | None = None
        self._not_before = AT_ONCE
        self._short_reads = 0
        self._looking_up = Failures()
        self._reported: datetime | None = None

    @property
    def _need(self) -> Need:
        return self._game.wants.wake, self._game.wants.fresh_from

    @property
    def _target(self) -> datetime | None:
        """The time on the site's clock after which the game needs a read."""
        need = self._need
        return None if need == self._served else min(filter(None, need), default=None)

    def chores(self) -> Iterator[Chore]:
        game, inbox_reader = self._game, self._inbox_reader
        ready = max(game.trouble.retry_at, self.trouble.retry_at)
        for name in game.wants.names:
            due = max(ready, self._looking_up.retry_at)
            yield Chore(due, Rank.LOOKUP, partial(self._look_up, name))
        if target := self._target:
            due = max(ready, self._not_before, self._connection.when_site_shows(target))
            if not inbox_reader.covers(target):
                yield Chore(max(due, inbox_reader.ready_at), Rank.DEADLINE, inbox_reader.read)
            else:
                yield Chore(due, Rank.DEADLINE, self.poll)
        if inbox_reader.read_at is not None:
            rests = self.last_read if game.id not in inbox_reader.has_mail else None
            due = rests + self._rest if rests else AT_ONCE
            yield Chore(max(due, ready), Rank.POLL, self._routine)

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

    def poll(self) -> Job[Any]:
        game, wants = self._game, self._game.wants
        mail_at = self._inbox_reader.read_at or AT_ONCE
        fresh = wants.fresh_from is not None and mail_at >= wants.fresh_from
        again_from = None
        if fresh and wants.since_post is None:
            again_from = ResumePoint(None, 0)
        elif fresh and wants.since_post is not None:
            again_from = self._store.posts.bookmark(game.id, game.thread, wants.since_post)
        cursor = again_from.cursor if again_from else self._cursor(game.thread)
        chats = {place: self._cursor(place) for place in wants.places}
        plan = _Round(game.thread, cursor, again_from, chats, mail_at, fresh, self._need)
        work, done = partial(self._fetch, plan), partial(self._take, plan)
        return Job("read thread", work, done, self._noter(self.trouble))

    def _cursor(self, place: str) -> str | None:
        return self._store.marks.get(self._game.id, cursor_mark(place))

    def _fetch(self, plan: _Round) -> _Findings:
        site = self._connection.site
        chats: dict[str, ThreadRead | InboxRead] = {}
        for place, cursor in plan.chats.items():
            if on_discord(place):
                with self._connection.discord() as discord:
                    chats[place] = discord.read(DISCORD.id_in(place), cursor)
            else:
                chats[place] = site.read_thread(place, cursor)
        return site.read_thread(plan.thread, plan.cursor), chats

    def _take(self, plan: _Round, findings: _Findings) -> None:
        game, (thread, chats) = self._game, findings
        at = min(plan.mail_at, thread.site_time, *(chat.site_time for chat in chats.values()))
        target, now = self._target, self._connection.clock.now()
        self.trouble.clear(game.id)
        self._connection.saw(thread.site_time)
        with game.deciding():
            changes = self._store.posts.absorb(game.id, plan.thread, thread.posts, plan.cursor)
            edits = list(changes.edits)
            if plan.again_from:
                edits += self._store.posts.bury(game.id, plan.thread, plan.again_from, thread.posts)
            self._store.marks.set(game.id, cursor_mark(plan.thread), thread.cursor)
            for place, chat in chats.items():
                self._take_chat(place, chat)
            letters = self._store.letters.take(game.id)
            game.hear(Read(at, changes.new, tuple(edits), tuple(letters), plan.fresh))
            self._inbox_reader.has_mail.discard(game.id)
            self._rest = self._interval if self.last_read else self._rest
            self.last_read = now
            if all(time is None or time <= at for time in plan.need):
                self._served = plan.need
            # A thread can lag behind the inbox's clock, when a cache or saved pages serve it.
            short = target is not None and at < target <= plan.mail_at
            self._short_reads = self._short_reads + 1 if short else 0
            self._not_before = now + breather(self._short_reads, self._interval)

    def _take_chat(self, place: str, chat: ThreadRead | InboxRead) -> None:
        game = self._game
        if isinstance(chat, ThreadRead):
            new = self._store.posts.absorb(game.id, place, chat.posts, None).new
            lines = [_as_letter(post, chat.site_time) for post in new]
            lines = [line for line in lines if line.time >= game.began]
        else:
            lines = [
                replace(
                    line, sender=Account(line.sender.name, DISCORD.address(line.sender.id or ""))
                )
                for line in chat.letters
            ]
        me = self._connection.me
        for line in lines:
            if me is None or not me.same_as(line.sender):
                letter = replace(line, conversation=place)
                self._store.letters.add(f"{game.id} {place}", letter, game.id, Disposal.LEAVE)
        self._store.marks.set(game.id, cursor_mark(place), chat.cursor)

    def report(self, trouble: Failures, at_once: bool = False) -> None:
        """Tell the hosts, once, that reads have been failing for long."""
        if trouble.since is None or trouble.since == self._reported:
            return
        site_now, target = self._connection.site_now(), self._target
        patience = PATIENCE_AT_DEADLINE if target and target <= site_now else PATIENCE
        if at_once or self._connection.clock.now() - trouble.since >= patience:
            self._reported = trouble.since
            with self._game.deciding():
                self._game.hear(Undelivered(site_now, trouble.problem or ""))


def _as_letter(post: Post, otherwise: datetime) -> Letter:
    time = post.time or otherwise
    return Letter(post.id, post.account, post.html, time, minutes_only=post.minutes_only)
