"""A whole game on the practice board, through the real adapter, store and runner."""

import json
import secrets
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from operator import attrgetter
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
from modbot.practice.board import Board, BoardRefused, Guide, Mail, Rules, Topic, TopicPost, serve
from modbot.practice.guiding import guide_for
from modbot.practice.pace import PLAYED, WATCHED, SkippingClock, Tempo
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
_TURNS_TO_FINISH = 4
"""What the scripted players need to vote, order and answer the bot."""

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
zone = "UTC"
strict = true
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
every = "{tallies} seconds"
request_gap = "{pace.turn} seconds"

[hosting]
wait = "{pace.window} seconds"
"""


@dataclass(frozen=True, slots=True)
class _Members:
    board: Board
    topic: Topic

    def say(self, player: str, text: str, bold: str = "") -> None:
        # The day may end while a scripted player is still typing.
        with suppress(BoardRefused):
            self.board.say(player, self.topic.id, f"{text}\n[b]{bold}[/b]" if bold else text)

    def write_to_host(self, player: str, text: str) -> None:
        self.board.send(player, [HOST], "Mafia", text)


@dataclass(slots=True)
class Demo:
    game: Game
    invitation: str | None
    """The address that logs a person in to their seat."""
    _bot: Bot
    _members: _Members
    _troupe: Troupe
    _pace: Tempo
    _serial: int = -1
    _hurried: int = 0
    """Turns of this phase since the guest asked to skip it."""
    _stopped: bool = False

    def play(self) -> Iterator[TopicPost]:
        """Play to the end, and give each post as it appears."""
        return (each for each in self.writings() if isinstance(each, TopicPost))

    def writings(self) -> Iterator[TopicPost | Mail]:
        """As `play`, with the private messages too."""
        bot, board = self._bot, self._members.board
        last_post = last_mail = 0
        with Runner(bot) as runner:
            while not (bot.finished or self._stopped):
                end = bot.clock.now() + timedelta(seconds=self._pace.turn)
                runner.run(until=end, done=self._is_interrupted)
                if isinstance(bot.clock, SkippingClock):
                    self._guide(bot.clock)
                self._prompt_troupe()
                posts = board.posts(self._members.topic.id, last_post)
                mail = [
                    m for each in board.members.values() for m in board.mail(each.name, last_mail)
                ]
                last_post = max((post.id for post in posts), default=last_post)
                last_mail = max((letter.id for letter in mail), default=last_mail)
                new: list[TopicPost | Mail] = [*sorted(mail, key=attrgetter("id")), *posts]
                yield from sorted(new, key=attrgetter("time"))
                self._check()

    def stop(self) -> None:
        """Safe from any thread."""
        self._stopped = True

    def linger(self) -> None:
        """Keep the board open until its guest closes it."""
        board = self._members.board
        if board.guide:
            board.pressed.clear()
            board.guide = replace(board.guide, button="Close the board")
            # A wait with no limit cannot be interrupted on Windows.
            while not board.pressed.wait(1):
                pass

    def _is_interrupted(self) -> bool:
        clock, pressed = self._bot.clock, self._members.board.pressed.is_set()
        newly_pressed = pressed and isinstance(clock, SkippingClock) and not clock.hurrying
        return self._bot.finished or self._stopped or newly_pressed

    def _prompt_troupe(self) -> None:
        state, now = self.game.state, self._bot.clock.now()
        thought = now >= state.public.phase.began + timedelta(seconds=self._pace.thinking)
        # A large table must still get its orders in on time.
        lines = self._pace.lines and self._pace.lines * (1 + len(state.public.living) // 8)
        hurried = self._members.board.pressed.is_set()
        self._troupe.act(state, self.game.referee, None if hurried else lines, thought or hurried)

    def _guide(self, clock: SkippingClock) -> None:
        public, board = self.game.state.public, self._members.board
        phase = public.phase
        if phase.serial != self._serial:
            self._serial, self._hurried = phase.serial, 0
            if GUEST in map(public.names.get, public.living) or public.over:
                board.pressed.clear()
            if phase.deadline and not board.pressed.is_set():
                # A deadline is rounded up to the minute, which would stretch so short a phase.
                clock.skip((phase.deadline - phase.began).total_seconds() % 60)
        clock.hurrying = board.pressed.is_set()
        self._hurried += clock.hurrying
        if self._hurried == _TURNS_TO_FINISH and phase.deadline:
            clock.skip((phase.deadline - clock.now()).total_seconds())
        board.guide = guide_for(public, GUEST)

    def _check(self) -> None:
        bot_account = self._bot.bot_accounts[self.game.record.account]
        if problem := self.game.trouble.problem or bot_account.trouble_of(self.game.id).problem:
            raise PlainError(f"The demo has stopped. {problem}")
        if self.game.state.public.phase.number > _MOST_DAYS:
            raise PlainError(f"Nobody has won in {_MOST_DAYS} days. Can this setup end?")


def _names(size: int) -> list[str]:
    names = _NAMES.split()
    return [f"{names[n % len(names)]} {n // len(names) or ''}".strip() for n in range(size)]


def _game_text(thread: str, name: str, setup: Setup, players: Sequence[str], pace: Tempo) -> str:
    usual = settings_of(setup).clock
    windows = {
        key: "none" if getattr(usual, key) == NEVER else f"{pace.window} seconds"
        for key in ("twilight", "question_window", "choice", "soft_deadline")
    }
    source = str(Path(name).resolve()) if Path(name).is_file() else name
    quoted = {"thread": thread, "setup": source, "players": players}
    values = {key: json.dumps(value, ensure_ascii=False) for key, value in quoted.items()}
    return _GAME_FILE.format(pace=pace, tallies=max(pace.turn, 30), **windows, **values)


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
    pace = PLAYED if with_person else WATCHED
    clock: Clock = SkippingClock() if with_person else ManualClock(RealClock().now())
    people = [GUEST] if with_person else []
    players = [*people, *_names(size - len(people))]
    board, password = (
        Board(clock, Rules(flood_seconds=pace.flood, posts_a_page=pace.page)),
        secrets.token_urlsafe(),
    )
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
        board.guide = Guide("The game is starting.", "") if with_person else None
        troupe = Troupe(members, seed, people)
        yield Demo(bot.add(file, seed), invitation, bot, members, troupe, pace)
