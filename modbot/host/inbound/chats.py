"""Reads a game's private threads and channels. Each fails alone."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from modbot.game.live.flow import calendar
from modbot.game.live.state.secret import Room
from modbot.host.connection import on_discord
from modbot.host.games import Game
from modbot.host.inbound.pages import read_within
from modbot.host.jobs import Failures
from modbot.sites.protocol import InboxRead, LoginFailed, ThreadRead
from modbot.store import Store, marks
from modbot.store.letters import Disposal
from parsers.places import DISCORD
from parsers.posts import Account, Letter, Post
from wording import say

PATIENCE = timedelta(minutes=15)
"""How long a chat may fail, while the thread can be read, before people are told."""
LONGEST_WAIT = timedelta(minutes=30)
"""How long a night's end waits for a chat that may hold orders."""
_MINUTES = LONGEST_WAIT // calendar.MINUTE
_HICCUP = timedelta(minutes=2)

Cursors = Mapping[str, str | None]
ChatReads = Mapping[str, ThreadRead | InboxRead | Exception]


@dataclass(slots=True)
class _Outage:
    trouble: Failures = field(default_factory=Failures)
    alone_since: datetime | None = None
    """Since when the game's thread has been readable, and this not."""
    reported: bool = False


@dataclass(slots=True)
class _Wait:
    cutoff: datetime
    began: datetime
    reported: bool = False


class ChatReader:
    def __init__(self, store: Store, game: Game) -> None:
        self._store = store
        self._game = game
        self._connection = game.connection
        self._outages: defaultdict[str, _Outage] = defaultdict(_Outage)
        self._wait: _Wait | None = None

    @property
    def _rooms(self) -> dict[str, Room]:
        rooms, places = self._game.state.secret.rooms.values(), self._game.wants.places
        return {room.place: room for room in rooms if room.place and room.place in places}

    def _failing(self) -> list[tuple[str, Room, _Outage]]:
        rooms = self._rooms if self._outages else {}
        return [(at, rooms[at], outage) for at, outage in self._outages.items() if at in rooms]

    @property
    def problem(self) -> str | None:
        """For the health check, which may not say what chats there are."""
        why = next((outage.trouble.problem for *_, outage in self._failing()), None)
        return why and str(say("running.chat_problem", why=why))

    def due(self, closing: bool) -> Cursors:
        """A phase's closing read is kept short, so it leaves out the chats that take no orders."""
        now, night = self._connection.clock.now(), self._game.state.public.phase.takes_night_orders
        resting = [at for at, outage in self._outages.items() if now < outage.trouble.retry_at]
        return {
            place: self._store.marks.get(marks.cursor(self._game.id, place))
            for place, room in self._rooms.items()
            if room.chat.takes_orders or not closing
            if place not in resting or (closing and night)
        }

    def fetch(self, cursors: Cursors) -> ChatReads:
        """This is a job's work."""
        reads: dict[str, ThreadRead | InboxRead | Exception] = {}
        for place, cursor in cursors.items():
            try:
                reads[place] = self._fetch_one(place, cursor)
            except LoginFailed:
                raise
            except Exception as error:
                reads[place] = error
        return reads

    def _fetch_one(self, place: str, cursor: str | None) -> ThreadRead | InboxRead:
        if not on_discord(place):
            return read_within(self._connection.site, place, cursor)
        with self._connection.discord() as discord:
            return discord.read(DISCORD.id_in(place), cursor)

    def take(self, reads: ChatReads) -> None:
        task = f"A chat of {self._game.id}"
        for place, read in reads.items():
            if isinstance(read, Exception):
                self._outages[place].trouble.note(task, read, self._connection.clock.now())
                continue
            self._keep(place, read)
            if outage := self._outages.pop(place, None):
                outage.trouble.clear(task)

    def _keep(self, place: str, read: ThreadRead | InboxRead) -> None:
        game, me = self._game, self._connection.me
        if isinstance(read, ThreadRead):
            new = self._store.posts.absorb(game.id, place, read.posts, None).new
            lines = [_as_letter(post, read.site_time) for post in new]
            lines = [line for line in lines if line.time >= game.began]
        else:
            lines = [replace(line, sender=_on_discord(line.sender)) for line in read.letters]
        overtaken = self._store.marks.get(marks.overtaken(game.id, place)) if lines else None
        for line in lines:
            if not ((me and me.same_as(line.sender)) or (overtaken and line.time < overtaken)):
                letter = replace(line, conversation=place)
                self._store.letters.add(f"{game.id} {place}", letter, game.id, Disposal.LEAVE)
        self._store.marks.set(marks.cursor(game.id, place), read.cursor)

    def lets_pass(self, letter: Letter) -> bool:
        """Whether a letter can be heard, though an earlier order may lie unread in a chat.

        Once the members have been asked to write instead, the letter replaces any such order.
        """
        if letter.conversation or not self._game.state.public.phase.takes_night_orders:
            return True
        theirs = [
            (place, outage)
            for place, room, outage in self._failing()
            if room.chat.takes_orders and any(map(letter.sender.same_as, _members(room)))
        ]
        if not all(outage.reported for _, outage in theirs):
            return False
        for place, _ in theirs:
            self._store.marks.set(marks.overtaken(self._game.id, place), letter.time)
        return True

    def report(self, thread_was_read: bool) -> None:
        """While the whole site is down, no chat is to blame."""
        now = self._connection.clock.now()
        for place, room, outage in self._failing():
            outage.alone_since = (outage.alone_since or now) if thread_was_read else None
            if outage.alone_since and now - outage.alone_since >= PATIENCE and not outage.reported:
                outage.reported = True
                self._tell_of(place, room, outage.trouble.problem)

    def _tell_of(self, place: str, room: Room, why: str | None) -> None:
        game, chat = self._game, room.chat
        facts = {"chat": chat.title, "place": place, "orders": chat.takes_orders}
        game.alert(say("running.cannot_read_chat", why=why, minutes=_MINUTES, **facts))
        if chat.takes_orders:
            members = [member for member in _members(room) if game.state.can_write_to(member)]
            lost = say("running.chat_lost", chat=chat.title)
            game.tell(members, say("running.chat_subject"), lost)

    def waiting_at(self, read_to: datetime) -> datetime | None:
        """The end of a night that all else has been read up to, while a chat may hold it back."""
        public, now = self._game.state.public, self._connection.clock.now()
        cutoff = calendar.cutoff(public) if public.phase.takes_night_orders else None
        unread = [(room, outage) for _, room, outage in self._failing() if room.chat.takes_orders]
        if cutoff is None or read_to < cutoff or not unread:
            return None
        if self._wait is None or self._wait.cutoff != cutoff:
            self._wait = _Wait(cutoff, now)
        (room, outage), waited = unread[0], now - self._wait.began
        facts = {"phase": public.phase.title, "chat": room.chat.title}
        if waited >= LONGEST_WAIT:
            self._game.alert(say("running.night_went_on", **facts))
            for _, each in unread:
                each.reported = True
            return None
        if waited >= _HICCUP and not self._wait.reported:
            self._wait.reported = True
            why = outage.trouble.problem
            self._game.alert(say("running.night_waits", why=why, minutes=_MINUTES, **facts))
        return cutoff


def _members(room: Room) -> list[Account]:
    return [account for accounts in room.holders.values() for account in accounts]


def _on_discord(sender: Account) -> Account:
    return Account(sender.name, DISCORD.address(sender.id or ""))


def _as_letter(post: Post, otherwise: datetime) -> Letter:
    time = post.time or otherwise
    return Letter(post.id, post.account, post.html, time, minutes_only=post.minutes_only)
