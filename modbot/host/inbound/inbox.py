"""Reads one account's inbox, and sorts the letters among its games."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from modbot.game.live.outgoing import Outgoing, OutgoingKind
from modbot.host.connection import Connection
from modbot.host.games import Game
from modbot.host.inbound.addressing import addressees, makes_sense
from modbot.host.jobs import AT_ONCE, Chore, Failures, Job, Rank, breather
from modbot.host.outbound.packing import references_in
from modbot.sites.protocol import InboxRead
from modbot.store import Store, marks
from modbot.store.journal import Delivery
from modbot.store.letters import Disposal
from modbot.store.outbox import Status
from parsers.markup import own_text
from parsers.posts import Account, Letter
from wording import say

_OWN_LETTERS_KEPT = 15
_VOTES_WAIT = timedelta(minutes=5)
_STALE = timedelta(seconds=30)


class InboxReader:
    """`games` includes the account's games that are not being run, whose mail must keep."""

    def __init__(self, store: Store, connection: Connection, games: Mapping[str, Game]) -> None:
        self.read_at: datetime | None = None
        """Every letter stamped before this, on the site's clock, is in the store."""
        self.interval = timedelta.max
        self.keeps_mail = False
        self.trouble = Failures()
        self.has_mail: set[str] = set()
        self._store = store
        self._connection = connection
        self._games = games
        self._task = f"The inbox of {connection.key}"
        self._due = AT_ONCE
        self._finished_at = self._rested_at = AT_ONCE
        self._stale_reads = 0
        self._untidy = True
        self._tidying = Failures()

    @property
    def _tidies(self) -> bool:
        return self._connection.site.limits.inbox_fills and not self.keeps_mail

    @property
    def ready_at(self) -> datetime:
        """The soonest that the inbox may be read again."""
        return max(self._rested_at, self.trouble.retry_at)

    @property
    def lags(self) -> bool:
        """A poll now should read the inbox first, which keeps the two in step."""
        now = self._connection.clock.now()
        return now >= self.ready_at and now - self._finished_at >= self.interval / 2

    @property
    def stuck(self) -> bool:
        """It has failed or held letters back for so long that votes no longer wait for it."""
        since = self.trouble.since
        failing = since is not None and self._connection.clock.now() - since >= _VOTES_WAIT
        return failing or self._stale_reads > 3

    def covers(self, time: datetime) -> bool:
        """Whether the inbox was read after this time, and just now: rulings are dated by it."""
        lately = self._connection.clock.now() - self._finished_at < _STALE
        return lately and self.read_at is not None and self.read_at >= time

    def chores(self, playing: bool) -> Iterator[Chore]:
        if self._untidy and self._tidies:
            # Only an inbox that holds letters back is worth a ruling's wait.
            rank = Rank.TIDY if self._stale_reads else Rank.POLL
            yield Chore(self._tidying.retry_at, rank, self._tidy)
        if playing:
            yield Chore(max(self._due, self.ready_at), Rank.POLL, self.read)

    def read(self) -> Job[InboxRead]:
        cursor = self._store.marks.get(marks.inbox_cursor(self._connection.key))
        games = [game for game in self._games.values() if not game.record.over]
        senders = list(dict.fromkeys(sender for game in games for sender in game.wants.senders))
        anyone = any(game.wants.anyone for game in games)
        work = partial(self._connection.site.read_inbox, cursor, None if anyone else senders)
        return Job("read inbox", work, self._take, self._failed)

    def _failed(self, error: Exception) -> None:
        self.trouble.note(self._task, error, self._connection.clock.now())

    def _take(self, read: InboxRead) -> None:
        key, now = self._connection.key, self._connection.clock.now()
        self._connection.saw(read.site_time)
        new = [letter for letter in read.letters if not self._store.letters.has(key, letter.id)]
        with self._store.transaction():
            for letter in new:
                self._sort(letter)
            for conversation in read.closed:
                self._reopen(conversation)
            self._store.marks.set(marks.inbox_cursor(key), read.cursor)
        self.trouble.clear(self._task)
        self._finished_at = now
        self._untidy |= bool(new)
        self.read_at = max(read.site_time, self.read_at or read.site_time)
        # An inbox that is holding letters back gives a time before the first of them.
        stale = read.site_time < self._connection.site_now() - _STALE
        self._stale_reads = self._stale_reads + 1 if stale else 0
        self._rested_at = now + breather(self._stale_reads + 1, self.interval)
        self._due = self._rested_at if stale else now + self.interval

    def _tidy(self) -> Job[None] | None:
        key = self._connection.key
        letters = self._store.letters.to_discard(key, _OWN_LETTERS_KEPT)
        if not letters:
            self._untidy = False
            return None

        def done(_: None) -> None:
            self._tidying.clear(self._task)
            with self._store.transaction():
                self._store.letters.discarded(key, letters)

        def failed(error: Exception) -> None:
            self._tidying.note(self._task, error, self._connection.clock.now())

        return Job("discard", partial(self._connection.site.discard, letters), done, failed)

    def _sort(self, letter: Letter) -> None:
        key = self._connection.key
        if self._is_own(letter):
            self._store.letters.add(key, letter, None, Disposal.EXPIRE)
            return
        games, letter = self._addressees(letter)
        if not games:
            # This is somebody's own mail, so only its id is kept.
            self._store.letters.add(key, replace(letter, html="", subject=""), None, Disposal.LEAVE)
            return
        game = games[0]
        fate = Disposal.DISCARD if self._may_discard(game, letter) else Disposal.LEAVE
        self._store.letters.add(key, letter, game.id if len(games) == 1 else None, fate)
        if len(games) > 1:
            choices = [(each.id, each.state.public.title) for each in games]
            lines = [say("running.game_choice", game=id, title=title) for id, title in choices]
            asked = say("running.which_game", choices=lines)
            game.tell([letter.sender], say("running.which_game_subject"), asked)
        else:
            self.has_mail.add(game.id)
        for each in games:
            self._retry_refused(each, letter.sender)

    def _reopen(self, conversation: str) -> None:
        """A line for a closed chat makes the adapter open another."""
        get = self._store.marks.get
        for game in self._games.values():
            place = get(marks.place_of(game.id, conversation))
            if not place or get(marks.conversation_at(game.id, place)) != conversation:
                continue
            waiting = self._store.outbox.open(game.id, self._connection.key)
            rooms = [room for room in game.state.secret.rooms.values() if room.place == place]
            if rooms and not game.record.over and all(x.message.place != place for x in waiting):
                text = game.marked_up(say("running.chat_reopened"))
                game.send([Outgoing(OutgoingKind.CHAT, text, to=rooms[0].readers, place=place)])

    def _retry_refused(self, game: Game, sender: Account) -> None:
        """On some sites a player's first letter is what lets the bot write to them."""
        for parcel in self._store.outbox.open(game.id, self._connection.key):
            if parcel.status is Status.REFUSED and any(map(sender.same_as, parcel.message.to)):
                self._store.outbox.mark(parcel, Status.REFUSED)

    def _is_me(self, letter: Letter) -> bool:
        return self._connection.me is not None and self._connection.me.same_as(letter.sender)

    def _is_own(self, letter: Letter) -> bool:
        references = references_in(own_text(letter.html)) if self._is_me(letter) else []
        return any(map(self._store.outbox.with_reference, references))

    def _may_discard(self, game: Game, letter: Letter) -> bool:
        """Where a human shares the account, only what was plainly meant for the game goes."""
        me = self._connection.me
        if game.record.delivery is Delivery.SHADOW or me is None:
            return False
        shared = not game.hosts or any(me.same_as(host) for host in game.hosts)
        return not shared or makes_sense(game, letter)

    def _addressees(self, letter: Letter) -> tuple[list[Game], Letter]:
        """The games that a letter could be for, and the letter as a game should get it."""
        games = [game for game in self._games.values() if not game.record.over]
        for game in games if letter.conversation else ():
            if place := self._store.marks.get(marks.place_of(game.id, letter.conversation or "")):
                return [game], replace(letter, conversation=place)
        return addressees(games, replace(letter, conversation=None))
