"""One day of an old thread, played through the live game's own rules with nothing sent."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import Any

import modbot.game.live.game as live
from modbot.game.live.events.public import PhaseBegan
from modbot.game.live.events.secret import Requested, RequestKind
from modbot.game.live.events.voting import NotCounted, VotingClosed
from modbot.game.live.flow.calendar import MINUTE, next_minute
from modbot.game.live.inputs import Delivered, Input, Read
from modbot.game.live.outgoing import Outgoing, OutgoingKind
from modbot.game.live.plan import Adoption, Entrant, Plan, Venue
from modbot.game.live.settings import Settings, SignupSettings
from modbot.game.live.state.public import Public, Stage
from modbot.game.live.wants import fresh_from, wake
from modbot.host.counting import seat_finder
from modbot.writeups import compose
from modbot.writeups.thread import OPENING
from parsers.errors import InputError
from parsers.players import Player
from parsers.posts import Account, Post
from parsers.times import zone_named
from wording import Text

_BOT, _HOST = Account("modbot", " bot"), Account("Host", " host")
"""A player's id is their name, which never starts with a space."""
_UNDATED_START = datetime(2000, 1, 3, 12, tzinfo=UTC)
UNDATED_GAP = 5 * MINUTE
"""How long after the post before it one without a time is taken to come."""


class Recipient(StrEnum):
    THREAD = "thread"
    HOST = "host"
    PLAYER = "player"


@dataclass(frozen=True, slots=True)
class Unsent:
    """A message that the bot would have sent, in plain text."""

    after_post: str | None
    time: datetime
    to: Recipient
    player: str
    text: str


@dataclass(frozen=True, slots=True)
class HeardRequest:
    post: str
    player: str
    kind: RequestKind
    until: date | None
    """An absence's last day, in the game's time zone."""


@dataclass(frozen=True, slots=True)
class RefusedVote:
    post: str
    player: str
    text: str
    reason: Text


@dataclass(frozen=True, slots=True)
class Doubted:
    post: str | None
    why: Text


@dataclass(slots=True)
class Rehearsal:
    """What the bot would have done."""

    public: Public
    """The game as the day left it."""
    posts: int = 0
    """The players' posts that were played."""
    undated: int = 0
    passed_over: dict[str, int] = field(default_factory=dict)
    """How many posts each author has who is no living player."""
    requests: list[HeardRequest] = field(default_factory=list)
    uncounted: list[RefusedVote] = field(default_factory=list)
    messages: list[Unsent] = field(default_factory=list)
    flip_waited: bool = False
    waited_for: list[Doubted] = field(default_factory=list)
    hammer: str | None = None
    """The post that ended the day early."""
    eliminated: tuple[str, ...] = ()

    def sent_to(self, recipient: Recipient) -> list[Unsent]:
        return [message for message in self.messages if message.to is recipient]

    def to_json(self) -> dict[str, Any]:
        return {
            "requests": [
                {"post": request.post, "player": request.player, "kind": request.kind}
                | ({"until": request.until.isoformat()} if request.until else {})
                for request in self.requests
            ],
            "bot_posts": len(self.sent_to(Recipient.THREAD)),
            "to_host": len(self.sent_to(Recipient.HOST)),
            "to_players": len(self.sent_to(Recipient.PLAYER)),
            "flip_waited": self.flip_waited,
            "player_posts": self.posts,
            "ended_at": self.hammer,
            "eliminated": self.eliminated,
            "ignored": [
                {"post": v.post, "author": v.player, "text": v.text, "reason": str(v.reason)}
                for v in self.uncounted
            ],
            "messages": [
                {"after_post": m.after_post, "time": m.time.isoformat(), "to": m.to, "text": m.text}
                | ({"player": m.player} if m.player else {})
                for m in self.messages
            ],
        }


def _recipient(message: Outgoing) -> Recipient | None:
    if message.kind in (OutgoingKind.POST, OutgoingKind.THREAD):
        return None if message.key == OPENING else Recipient.THREAD
    if message.kind in (OutgoingKind.MESSAGE, OutgoingKind.ALERT):
        for_host = message.kind is OutgoingKind.ALERT or message.to[0].id == _HOST.id
        return Recipient.HOST if for_host else Recipient.PLAYER
    return None


class _Stand:
    """Stands in for the running bot: every message lands at once, and nobody answers."""

    def __init__(self, plan: Plan, now: datetime) -> None:
        self.state, self.now, self.closed = live.State(), now, False
        self.last_post: str | None = None
        self.result = Rehearsal(self.state.public)
        self._commit(live.start(plan, now, None))

    def _commit(self, events: Sequence[live.Event]) -> None:
        night = (n for n, e in enumerate(events) if isinstance(e, PhaseBegan) and e.phase.by_night)
        events = events[: next(night, None)]
        messages = compose(self.state, events, "plain")
        for event in events:
            self.state = live.fold(self.state, event)
            self._note(event)
        for message in messages:
            if to := _recipient(message):
                player = message.to[0].name if to is Recipient.PLAYER else ""
                self.result.messages.append(
                    Unsent(self.last_post, self.now, to, player, message.text)
                )
        self.result.public = self.state.public
        for key in filter(None, (message.key for message in messages)):
            self._give(Delivered(self.now, key))

    def _note(self, event: live.Event) -> None:
        public, result = self.state.public, self.result
        match event:
            case Requested():
                zone = zone_named(public.settings.clock.zone)
                end = event.until and (event.until - timedelta.resolution).astimezone(zone).date()
                name = public.names[event.seat]
                result.requests.append(HeardRequest(event.post, name, event.kind, end))
            case NotCounted(vote=vote):
                name = public.names[vote.voter]
                result.uncounted.append(RefusedVote(vote.post, name, vote.text, vote.reason))
            case VotingClosed():
                if public.phase.stage is Stage.DAY:
                    result.hammer = self.last_post if public.phase.hammered else None
                if event.condemned is None:
                    result.flip_waited = True
                    queue = self.state.secret.queue
                    result.waited_for += (Doubted(i.post, i.text) for i in queue if i.doubt)
                result.eliminated = tuple(public.names[seat] for seat in event.condemned or ())
                self.closed = event.condemned is not None

    def _give(self, given: Input) -> None:
        if not self.closed:
            self._commit(live.decide(self.state, given, None))

    def _read(self, *posts: Post) -> None:
        self._give(Read(self.now, posts, fresh=True))

    def wait(self, until: datetime | None) -> None:
        """Let the game's timers run, up to a time or else to the day's end."""
        while not self.closed and (due := wake(self.state)) and (until is None or due < until):
            before, self.now = self.state, max(self.now, due)
            self._read()
            if self.state == before:
                break

    def take(self, post: Post) -> None:
        self.wait(post.time)
        if not self.closed:
            self.now = max(self.now, post.time or self.now)
            if self.state.public.phase.stage is Stage.DAY:
                self.last_post = post.id
            self.result.posts += 1
            self._read(post)
            if (since := fresh_from(self.state)) and since <= self.now:
                self._read()


def _timed(posts: Sequence[Post]) -> Iterator[Post]:
    """The thread's order is truer than its times, which step back when the clocks change."""
    latest = next((post.time for post in posts if post.time), _UNDATED_START)
    for post in posts:
        latest = max(latest, post.time) if post.time else latest + UNDATED_GAP
        yield replace(post, time=latest)


def _plan(
    players: Sequence[Player], dead: frozenset[str], settings: Settings, day: Adoption
) -> Plan:
    entrants = tuple(
        Entrant((Account(player.name, player.name),), player.nicknames, player.accounts[:-1])
        for player in players
    )
    return Plan(
        "Rehearsal",
        replace(settings, mode="tally", signups=SignupSettings()),
        Venue(_BOT),
        (_HOST,),
        entrants,
        seed="rehearsal",
        adoption=replace(day, dead=dict.fromkeys(sorted(dead))),
    )


def settings_in(game_file: Path) -> Settings:
    """A game file's rules, laid over its setup's."""
    from modbot.host.config.gamefile import read_game_file
    from modbot.setup import load_setup

    file = read_game_file(game_file)
    name = file.contents.setup
    return file.settings(load_setup(name, file.path.parent).game if name else {})


def rehearse_day(
    posts: Iterable[Post],
    players: Sequence[Player],
    settings: Settings | None = None,
    dead: Iterable[str] = (),
) -> Rehearsal:
    """The day opens just before the first post, and closes after the last or at a hammer.

    No roles are dealt. Any account that has held a seat posts for it. `dead` names seats that are
    out of the game, besides those that the player list calls dead.
    """
    gone = frozenset({*dead, *(player.name for player in players if player.dead)})
    seat_of, thread = seat_finder(players, gone), list(posts)
    if not thread:
        raise InputError("There are no posts to rehearse.")
    timed = list(_timed(thread))
    first, last = timed[0].time or _UNDATED_START, timed[-1].time or _UNDATED_START
    day = Adoption("day", 1, first - MINUTE, next_minute(last))
    stand = _Stand(_plan(players, gone, settings or Settings(), day), day.began)
    result = stand.result
    for post in timed:
        if (seat := seat_of(post.author)) is None or seat in gone:
            result.passed_over[post.author] = result.passed_over.get(post.author, 0) + 1
        else:
            stand.take(replace(post, author=seat, author_id=seat))
    stand.wait(None)
    result.undated = sum(post.time is None for post in thread)
    return result
