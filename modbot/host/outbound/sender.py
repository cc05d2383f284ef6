"""Delivers one account's outbox, each message once."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any, NamedTuple

from modbot.game.live.inputs import Delivered, Undelivered
from modbot.game.live.outgoing import OutgoingKind, Priority
from modbot.game.live.state.public import Stage
from modbot.host.connection import Connection, in_conversation, on_discord
from modbot.host.games import Game
from modbot.host.jobs import AT_ONCE, Chore, Job, Rank, SendOrder, back_off, in_words
from modbot.host.outbound.merging import merged, moot_among
from modbot.host.outbound.packing import PRIVATE, WORDED, fits
from modbot.host.outbound.priority import Urgency, by_priority, is_whole_tally
from modbot.host.outbound.requests import SendRequest, request_for
from modbot.host.outbound.timetable import Timetable
from modbot.sites.protocol import Doubtful, Held, LoginFailed, Refused, Sent, Throttled, Unreachable
from modbot.store import Store, marks
from modbot.store.journal import Delivery
from modbot.store.outbox import Parcel, Receipt, Status
from wording import say

log = logging.getLogger(__name__)

SETTLE = timedelta(seconds=20)
"""How long a site gets to finish a write whose answer was lost, before the bot looks for it."""
_LONGEST_SHARED_PAUSE = timedelta(minutes=2)
_FAILURES_BEFORE_REPORT = 6
_REFUSALS_OF_CHATTER = 2


class _Queue(NamedTuple):
    made_for: tuple[int, str, bool]
    parcels: list[Parcel]
    landed: list[Parcel]
    moot: list[Parcel]
    heads: list[tuple[SendOrder, Parcel]]


class Sender:
    def __init__(self, store: Store, connection: Connection, games: Mapping[str, Game]) -> None:
        self._store = store
        self._connection = connection
        self._games = games
        self._timetable = Timetable(connection, games)
        self._just_sought: set[int] = set()
        """Those that this run has looked for in vain. An earlier run's look may be hours old."""
        self._cannot_tell: set[int] = set()
        self._queues: dict[str, _Queue] = {}

    def _queue(self, name: str) -> _Queue:
        game, queue = self._games[name], self._queues.get(name)
        phase, closing = game.state.public.opened_by, self._timetable.nears_deadline(game)
        made_for = self._store.outbox.revision(name), phase, closing
        if queue is None or queue.made_for != made_for:
            parcels = self._store.outbox.open(name, self._connection.key)
            landed = [parcel for parcel in parcels if parcel.status is Status.LANDED]
            heads = [x for x in by_priority(parcels, closing) if x[1].status is not Status.LANDED]
            queue = _Queue(made_for, parcels, landed, moot_among(parcels, phase), heads)
            self._queues[name] = queue
        return queue

    def backlog(self, game: str) -> list[Parcel]:
        return self._queue(game).parcels

    def doubts_deadline(self, game: Game) -> bool:
        """Whether a deadline has passed, and the post that gave it may or may not be there."""
        phase = game.state.public.phase
        if (
            phase.announced
            or phase.deadline is None
            or self._connection.site_now() < phase.deadline
        ):
            return False
        return any(
            parcel.message.key == phase.key
            and parcel.status is Status.DOUBTFUL
            and parcel.sent_at is not None
            and parcel.sent_at < phase.deadline
            for parcel in self.backlog(game.id)
        )

    def chores(self, game: Game, online: bool) -> Iterator[Chore]:
        if not online:
            return
        queue = self._queue(game.id)
        if queue.landed:
            yield Chore(game.trouble.retry_at, Rank.RULING, partial(self._report, queue.landed))
        if game.record.delivery is Delivery.RELAY:
            return
        if queue.moot:
            yield Chore(AT_ONCE, Rank.RULING, partial(self._drop, queue.moot))
        if game.hush_slots and all(turn[0] != Urgency.RULING for turn, _ in queue.heads):
            yield Chore(AT_ONCE, Rank.RULING, partial(self._timetable.begin_hush, game))
        for turn, parcel in queue.heads:
            urgency = Urgency(turn[0])
            due = self._timetable.due(game, parcel, urgency)
            yield Chore(due, self._timetable.rank(urgency), partial(self._begin, parcel), turn)
            # No later turn could be chosen over this one.
            if due <= self._connection.clock.now():
                return

    def _drop(self, parcels: Sequence[Parcel]) -> None:
        with self._store.transaction():
            for parcel in parcels:
                self._store.outbox.mark(parcel, Status.CANCELLED)

    def _begin(self, parcel: Parcel) -> Job[Any] | None:
        game = self._games[parcel.game]
        try:
            whole, riders = self._as_of_now(game, parcel)
            request = request_for(whole, game, self._store)
        except Exception as error:
            self._put_off(parcel, parcel.status, error)
            return None
        if request is None:
            self._store.outbox.mark(parcel, Status.CANCELLED)
            return None
        blind = parcel.id in self._cannot_tell
        may_have_landed = parcel.doubted and parcel.id not in self._just_sought
        if (parcel.status is Status.DOUBTFUL or may_have_landed) and request.find and not blind:
            found, failed = partial(self._found, parcel, request), partial(self._not_told, parcel)
            return Job(f"find {parcel.message.kind}", request.find, found, failed)
        self._mark_attempt(parcel, riders, request)
        # A double in the thread will be seen and retracted. One in somebody's inbox will not.
        repeat = blind or (parcel.doubted and parcel.message.kind is not OutgoingKind.POST)
        sent, failed = partial(self._sent, parcel, request), partial(self._failed, parcel, blind)
        return Job(f"send {parcel.message.kind}", partial(request.send, repeat), sent, failed)

    def _as_of_now(self, game: Game, parcel: Parcel) -> tuple[Parcel, list[Parcel]]:
        """A tally is counted as it goes out, and a letter takes along all that waits behind it."""
        limits, waiting = self._connection.site.limits, self.backlog(game.id)
        if parcel.message.kind in PRIVATE:
            return merged(parcel, waiting, limits.message_length)
        voting = game.state.public.phase.stage is Stage.DAY and not game.state.secret.backlog
        if voting and is_whole_tally(parcel, waiting) and parcel.status is not Status.DOUBTFUL:
            message = replace(parcel.message, text=game.tally())
            if message.text and fits(message.text, limits.post_length):
                self._store.outbox.rewrite(parcel, message)
                return replace(parcel, message=message), []
        return parcel, []

    def _mark_attempt(self, parcel: Parcel, riders: Sequence[Parcel], request: SendRequest) -> None:
        cursor = self._store.marks.get(marks.cursor(parcel.game, request.thread or ""))
        now, at = self._connection.clock.now(), self._connection.site_now()
        with self._store.transaction():
            self._store.outbox.set_riders(parcel, riders)
            self._store.outbox.mark_attempt(parcel, cursor, at, now + SETTLE)
        self._cannot_tell.discard(parcel.id)
        self._just_sought.discard(parcel.id)
        self._timetable.began()

    def _found(self, parcel: Parcel, request: SendRequest, sent: Sent | None) -> None:
        if sent is None:
            with self._store.transaction():
                self._store.outbox.mark_lost(parcel)
            self._just_sought.add(parcel.id)
        else:
            log.info("%s: a message in doubt (%s) had arrived.", parcel.game, parcel.message.kind)
            self._record(parcel, request.thread, sent, parcel.sent_at)

    def _not_told(self, parcel: Parcel, error: Exception) -> None:
        if isinstance(error, Held):
            self._failed(parcel, False, error)
        elif isinstance(error, Doubtful):
            self._cannot_tell.add(parcel.id)
        else:
            self._put_off(parcel, Status.DOUBTFUL, error)

    def _sent(self, parcel: Parcel, request: SendRequest, sent: Sent | None) -> None:
        self._timetable.sent(parcel)
        self._record(parcel, request.thread, sent or Sent())

    def _record(
        self, parcel: Parcel, thread: str | None, sent: Sent, at: datetime | None = None
    ) -> None:
        message = parcel.message
        thread = sent.url if message.kind is OutgoingKind.THREAD else thread
        receipt = Receipt(thread, sent.id, sent.url, sent.conversation)
        with self._store.transaction():
            self._store.outbox.mark_sent(parcel, receipt, at or self._connection.site_now())
            if message.place and in_conversation(message.place) and sent.conversation:
                self._store.marks.set(
                    marks.conversation_at(parcel.game, message.place), sent.conversation
                )
                self._store.marks.set(marks.place_of(parcel.game, sent.conversation), message.place)

    def _report(self, landed: Sequence[Parcel]) -> None:
        """Tell the game of each message whose last part is out."""
        game = self._games[landed[0].game]
        with game.deciding():
            for parcel in landed:
                key = parcel.message.key or ""
                self._store.outbox.mark(parcel, Status.SENT)
                parts = self._store.outbox.with_key(game.id, key)
                first = parts[0].receipt
                if first and all(part.status in (Status.SENT, Status.CANCELLED) for part in parts):
                    where = first.post, first.url, first.conversation
                    game.hear(Delivered(self._connection.site_now(), key, *where, parcel.sent_at))

    def _failed(self, parcel: Parcel, blind: bool, error: Exception) -> None:
        if isinstance(error, Held):
            self._timetable.sent(parcel)
            self._record(parcel, None, Sent())
            self._complain(parcel, self._games[parcel.game].worded(error.text))
        elif isinstance(error, Unreachable | LoginFailed):
            self._put_off(parcel, Status.DOUBTFUL if blind else Status.WAITING, error)
        elif isinstance(error, Refused):
            problem = self._games[parcel.game].worded(error.text)
            self._refused(parcel, Status.DOUBTFUL if blind else Status.REFUSED, problem)
        else:
            self._put_off(parcel, Status.DOUBTFUL, error)

    def _put_off(self, parcel: Parcel, status: Status, error: Exception) -> None:
        now = self._connection.clock.now()
        if isinstance(error, Throttled):
            wait, problem = timedelta(seconds=error.wait), None
        else:
            wait = back_off(parcel.failures + 1, SETTLE.total_seconds(), 300)
            problem = in_words(error)
            log.warning(
                "%s: a request (%s) must wait. %s", parcel.game, parcel.message.kind, problem
            )
        self._store.outbox.mark(parcel, status, problem, now + wait)
        # A long pause is a cap on one kind of request, and repeated failure is this parcel's own.
        shared = wait <= _LONGEST_SHARED_PAUSE and (problem is None or parcel.failures < 3)
        if shared and not on_discord(parcel.message.place):
            self._timetable.pause_until(now + wait)
        if problem and parcel.failures + 1 == _FAILURES_BEFORE_REPORT:
            self._complain(parcel, problem)

    def _refused(self, parcel: Parcel, status: Status, problem: str) -> None:
        game, message = self._games[parcel.game], parcel.message
        chatter = message.kind is OutgoingKind.POST and message.priority is Priority.CHATTER
        spent = chatter or game.record.over
        if message.kind in (OutgoingKind.LOCK, OutgoingKind.UNLOCK):
            problem = game.worded(say("running.no_right_to_lock", why=problem))
        # A lock that the account may not make must not keep the writeup from the thread.
        if message.kind not in WORDED or (spent and parcel.failures >= _REFUSALS_OF_CHATTER):
            self._store.outbox.mark(parcel, Status.CANCELLED, problem)
        else:
            again = self._connection.clock.now() + back_off(parcel.failures + 1, 60, 1800)
            self._store.outbox.mark(parcel, status, problem, again)
        if problem != parcel.problem:
            log.warning("%s: the site refused a request (%s).", parcel.game, message.kind)
            self._complain(parcel, problem)

    def _complain(self, parcel: Parcel, problem: str) -> None:
        game, message = self._games[parcel.game], parcel.message
        # An alert about an alert would never end.
        if message.kind is OutgoingKind.ALERT:
            return
        # Given a writeup's key, the game would stop waiting for it, though it is still to go out.
        key, to = (message.key, message.to[0]) if message.kind in PRIVATE else (None, None)
        with game.deciding():
            game.hear(Undelivered(self._connection.site_now(), problem, key, to))
