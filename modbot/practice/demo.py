"""A whole game on the practice board, through the real adapter, store and runner."""

import json
import secrets
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from modbot.clock import Clock, ManualClock, RealClock
from modbot.game.live.settings import NEVER
from modbot.game.roles.schema import Setup
from modbot.host.bot import Bot
from modbot.host.config.gamefile import game_file_from
from modbot.host.games import Game
from modbot.host.runner import Runner
from modbot.practice.board import Board, BoardRefused, Rules, Topic, TopicPost, serve
from modbot.practice.players import Troupe
from modbot.setup import load_setup, referee_for
from modbot.setup.presets import laid_over, settings_of
from modbot.setup.simulation import usual_size
from modbot.store import Store
from parsers.errors import PlainError

HOST = "Mod Bot"
GUEST = "Guest"
_NAMES = (
    "Alder Briar Cedar Dahlia Elm Fern Gorse Hazel Iris Juniper Kelp Laurel Maple Nettle Olive "
    "Poppy Quince Rowan Sorrel Thistle Ulex Violet Willow Xyris Yarrow Zinnia"
)
_MOST_DAYS = 60

_GAME_FILE = """
title = "A practice game"
thread = {thread}
setup = {setup}
players = {players}

[site]
engine = "phpbb"
username = "Mod Bot"
poll = "{pace.turn} seconds"
options = {{ flood_seconds = {pace.flood} }}

[clock]
dusk = "none"
dawn = "none"
day = "{pace.day} seconds"
first_day = "{pace.day} seconds"
night = "{pace.night} seconds"
twilight = "{twilight}"
question_window = "{question_window}"
choice = "{choice}"
soft_deadline = "{soft_deadline}"
reminders = []

[tallies]
every = "{pace.turn} seconds"
request_gap = "{pace.turn} seconds"

[hosting]
wait = "{pace.window} seconds"
"""


@dataclass(frozen=True, slots=True)
class _Pace:
    """In seconds of the game's clock."""

    turn: int
    day: int
    night: int
    window: int
    flood: int
    thinking: int
    """Turns between the scripted players' moves."""


_WATCHED = _Pace(turn=300, day=3600, night=1800, window=900, flood=15, thinking=1)
_PLAYED = _Pace(turn=5, day=180, night=90, window=30, flood=0, thinking=12)


@dataclass(frozen=True, slots=True)
class _Members:
    board: Board
    topic: Topic

    def say(self, player: str, text: str, bold: str = "") -> None:
        # The day may end while a scripted player is still typing.
        with suppress(BoardRefused):
            self.board.say(player, self.topic.id, f"{text}\n[b]{bold}[/b]" if bold else text)

    def write_to_host(self, player: str, text: str) -> None:
        self.board.send(player, [HOST], "Orders", text)


@dataclass(frozen=True, slots=True)
class Demo:
    game: Game
    invitation: str | None
    """The address that logs a person in to their seat."""
    _bot: Bot
    _members: _Members
    _troupe: Troupe
    _pace: _Pace

    def play(self) -> Iterator[TopicPost]:
        """Play to the end, and give each post as it appears."""
        bot, seen = self._bot, 0
        with Runner(bot) as runner:
            for turn in count():
                end = bot.clock.now() + timedelta(seconds=self._pace.turn)
                runner.run(until=end, done=lambda: bot.finished)
                if turn % self._pace.thinking == 0:
                    self._troupe.act(self.game.state, self.game.referee)
                for post in self._members.board.posts(self._members.topic.id, seen):
                    seen = post.id
                    yield post
                if bot.finished:
                    return
                self._check()

    def _check(self) -> None:
        bot_account = self._bot.bot_accounts[self.game.record.account]
        if problem := self.game.trouble.problem or bot_account.trouble_of(self.game.id).problem:
            raise PlainError(f"The demo has stopped. {problem}")
        if self.game.state.public.phase.number > _MOST_DAYS:
            raise PlainError(f"Nobody has won in {_MOST_DAYS} days. Can this setup end?")


def _names(size: int) -> list[str]:
    names = _NAMES.split()
    return [f"{names[n % len(names)]} {n // len(names) or ''}".strip() for n in range(size)]


def _game_text(thread: str, name: str, setup: Setup, players: Sequence[str], pace: _Pace) -> str:
    usual = settings_of(setup).clock
    windows = {
        key: "none" if getattr(usual, key) == NEVER else f"{pace.window} seconds"
        for key in ("twilight", "question_window", "choice", "soft_deadline")
    }
    source = str(Path(name).resolve()) if Path(name).is_file() else name
    quoted = {"thread": thread, "setup": source, "players": players}
    values = {key: json.dumps(value, ensure_ascii=False) for key, value in quoted.items()}
    return _GAME_FILE.format(pace=pace, **windows, **values)


@contextmanager
def demo(
    setup_name: str,
    seed: str,
    with_person: bool = False,
    size: int = 0,
    rules: Mapping[str, Any] | None = None,
) -> Iterator[Demo]:
    """A game that is ready to play. With no person in it, its clock skips every wait.

    `rules` are a game file's keys. The demo's own, which set its pace, lie over them.
    """
    setup = load_setup(setup_name, Path.cwd())
    size = size or usual_size(referee_for(setup))
    if not size:
        raise PlainError(f'The setup "{setup_name}" has no cast to deal.')
    pace = _PLAYED if with_person else _WATCHED
    clock: Clock = RealClock() if with_person else ManualClock(RealClock().now())
    people = [GUEST] if with_person else []
    players = [*people, *_names(size - len(people))]
    board, password = Board(clock, Rules(flood_seconds=pace.flood)), secrets.token_urlsafe()
    board.join(HOST, password, moderator=True)
    for player in players:
        board.join(player)
    members = _Members(board, board.open_topic(HOST, "A practice game", "The game starts soon."))
    with ExitStack() as stack:
        url = stack.enter_context(serve(board))
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="modbot-demo-")))
        text = _game_text(url + members.topic.path, setup_name, setup, players, pace)
        keys = laid_over(rules or {}, tomllib.loads(text))
        file = replace(game_file_from(keys, folder / "demo.toml"), secrets={"password": password})
        bot = Bot(stack.enter_context(Store.own(folder / "demo.db")), clock)
        invitation = url + board.invite(GUEST) if with_person else None
        troupe = Troupe(members, seed, people)
        yield Demo(bot.add(file, seed), invitation, bot, members, troupe, pace)
