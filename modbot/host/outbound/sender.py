"""Delivers one account's outbox, each message once."""

import logging
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from functools import partial
from typing import Any, NamedTuple

from modbot.game.live.inputs import Delivered, Undelivered
from modbot.game.live.outgoing import OutgoingKind, Priority
from modbot.host.connection import Connection, in_conversation, on_discord
from modbot.host.games import Game
from modbot.host.jobs import AT_ONCE, Chore, Job, Rank, SendOrder, back_off, in_words
from modbot.host.outbound.packing import PRIVATE, WORDED
from modbot.host.outbound.priority import by_priority
from modbot.host.outbound.requests import SendRequest, cursor_mark, request_for
from modbot.sites.protocol import Doubtful, Held, LoginFailed, Refused, Sent, Throttled, Unreachable
from modbot.store import Store
from modbot.store.journal import Delivery
from modbot.store.outbox import Parcel, Receipt, Status

log = logging.getLogger(__name__)

SETTLE = timedelta(seconds=20)
"""How long a site gets to finish a write whose answer was lost, before the bot looks for it."""
_LONGEST_SHARED_PAUSE = timedelta(minutes=2)
_FAILURES_BEFORE_REPORT = 6
_REFUSALS_OF_CHATTER = 2


class _Queue(NamedTuple):
    revision: int
    parcels: list[Parcel]
    landed: list[Parcel]
    heads: list[tuple[SendOrder, Parcel]]


class Sender:
    def __init__(self, store: Store, connection: Connection, games: Mapping[str, Game]) -> None:
        self._store = store
        self._connection = connection
        self._games = games
        self._free_at = AT_ONCE
        self._paced_at = AT_ONCE
        self._edit_at = AT_ONCE
        self._began = self._polls_until = AT_ONCE
        self._cannot_tell: set[int] = set()
        self._queues: dict[str, _Queue] = {}

    def _queue(self, game: str) -> _Queue:
        revision, queue = self._store.outbox.revision(game), self._queues.get(game)
        if queue is None or queue.revision != revision:
            parcels = self._store.outbox.open(game, self._connection.key)
            landed = [parcel for parcel in parcels if parcel.status is Status.LANDED]
            heads = [head for head in by_priority(parcels) if head[1].status is not Status.LANDED]
            queue = self._queues[game] = _Queue(revision, parcels, landed, heads)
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
        for parcel in queue.landed:
            yield Chore(game.trouble.retry_at, Rank.RULING, partial(self._report, parcel))
        if game.record.delivery is Delivery.RELAY:
            return
        for turn, parcel in queue.heads:
            rank, due = self._rank(turn), self._due(parcel)
            yield Chore(due, rank, partial(self._begin, parcel), turn)
            # No later turn could be chosen over this one.
            if due <= self._connection.clock.now():
                return

    def _rank(self, turn: SendOrder) -> Rank:
        if turn[0] == Priority.RULING:
            return Rank.RULING
        return Rank.SEND_LATER if self._connection.clock.now() < self._polls_until else Rank.SEND

    def _due(self, parcel: Parcel) -> datetime:
        due = parcel.not_before or AT_ONCE
        if on_discord(parcel.message.place):
            return due
        if parcel.message.kind is OutgoingKind.EDIT:
            due = max(due, self._edit_at)
        # Edits and locks wait their turn too, or they would overtake what matters more.
        overtakes = parcel.message.kind not in WORDED and parcel.message.priority is Priority.RULING
        return max(due, self._free_at, AT_ONCE if overtakes else self._paced_at)

    def _begin(self, parcel: Parcel) -> Job[Any] | None:
        try:
            request = request_for(parcel, self._games[parcel.game], self._store)
        except Exception as error:
            self._put_off(parcel, parcel.status, error)
            return None
        if request is None:
            self._store.outbox.mark(parcel, Status.CANCELLED)
            return None
        repeat = parcel.id in self._cannot_tell
        if parcel.status is Status.DOUBTFUL and request.find and not repeat:
            found, failed = partial(self._found, parcel, request), partial(self._not_told, parcel)
            return Job(f"find {parcel.message.kind}", request.find, found, failed)
        cursor = self._store.marks.get(parcel.game, cursor_mark(request.thread or ""))
        self._began, at = self._connection.clock.now(), self._connection.site_now()
        self._store.outbox.mark_attempt(parcel, cursor, at, self._began + SETTLE)
        self._cannot_tell.discard(parcel.id)
        sent, failed = partial(self._sent, parcel, request), partial(self._failed, parcel, repeat)
        return Job(f"send {parcel.message.kind}", partial(request.send, repeat), sent, failed)

    def _found(self, parcel: Parcel, request: SendRequest, sent: Sent | None) -> None:
        if sent is None:
            self._store.outbox.mark(parcel, Status.WAITING)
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
        self._pace(parcel)
        self._record(parcel, request.thread, sent or Sent())

    def _pace(self, parcel: Parcel) -> None:
        now, limits = self._connection.clock.now(), self._connection.site.limits
        # Polls get as much time as writes take, or a long queue would hide a hammer.
        self._polls_until = now + (now - self._began)
        if parcel.message.kind in WORDED and not on_discord(parcel.message.place):
            self._paced_at = now + timedelta(seconds=limits.spacing)
        if parcel.message.kind is OutgoingKind.EDIT and limits.edits_per_day:
            self._edit_at = now + timedelta(days=1) / limits.edits_per_day

    def _record(
        self, parcel: Parcel, thread: str | None, sent: Sent, at: datetime | None = None
    ) -> None:
        message = parcel.message
        thread = sent.url if message.kind is OutgoingKind.THREAD else thread
        receipt = Receipt(thread, sent.id, sent.url, sent.conversation)
        with self._store.transaction():
            self._store.outbox.mark_sent(parcel, receipt, at or self._connection.site_now())
            if message.place and in_conversation(message.place) and sent.conversation:
                self._store.marks.set(parcel.game, message.place, sent.conversation)
                self._store.marks.set(parcel.game, f"chat {sent.conversation}", message.place)

    def _report(self, parcel: Parcel) -> None:
        """Tell the game of a message, once its last part is out."""
        game, key = self._games[parcel.game], parcel.message.key or ""
        with game.deciding():
            self._store.outbox.mark(parcel, Status.SENT)
            parts = self._store.outbox.with_key(game.id, key)
            first = parts[0].receipt
            if first and all(part.status in (Status.SENT, Status.CANCELLED) for part in parts):
                where = first.post, first.url, first.conversation
                game.hear(Delivered(self._connection.site_now(), key, *where, parcel.sent_at))

    def _failed(self, parcel: Parcel, repeat: bool, error: Exception) -> None:
        if isinstance(error, Held):
            self._pace(parcel)
            self._record(parcel, None, Sent())
            self._complain(parcel, str(error))
        elif isinstance(error, Unreachable | LoginFailed):
            self._put_off(parcel, Status.DOUBTFUL if repeat else Status.WAITING, error)
        elif isinstance(error, Refused):
            self._refused(parcel, Status.DOUBTFUL if repeat else Status.REFUSED, str(error))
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
            self._free_at = now + wait
        if problem and parcel.failures + 1 == _FAILURES_BEFORE_REPORT:
            self._complain(parcel, problem)

    def _refused(self, parcel: Parcel, status: Status, problem: str) -> None:
        message = parcel.message
        chatter = message.kind is OutgoingKind.POST and message.priority is Priority.CHATTER
        spent = chatter or self._games[parcel.game].record.over
        if message.kind in (OutgoingKind.LOCK, OutgoingKind.UNLOCK):
            problem += " Ask the admin for the right, or put lock = false under [hosting]."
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
