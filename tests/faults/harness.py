"""Whole games on the practice board, through the real adapter, store and outbox, under faults.

Game N plays script N // 10 in weather N, so ten games share one game without faults.
"""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from modbot.host.bot import Bot
from modbot.host.config.gamefile import read_game_file
from modbot.practice.board import Board
from modbot.sites.http import mounted
from modbot.store import Store, StoreError
from modbot.store.outbox import Status
from tests.faults import audit
from tests.faults.players import Players
from tests.faults.script import Script
from tests.faults.timeline import SkewedClock, Timeline
from tests.faults.weather import FAULTS, Weather
from tests.host.rig import START, Crash, write_game
from tests.sites.stages.phpbb import PracticeStage

URL = "http://practice.invalid/"
GAMES_A_SCRIPT = 10
LONGEST_GAME = timedelta(days=2)


@dataclass(frozen=True)
class Outcome:
    problems: list[str]
    met: Counter
    """How often each kind of fault struck."""
    record: audit.Record
    story: list[str]
    """Every fault, post and message, by the board's time."""


class _Game:
    def __init__(self, folder, script, seed, kinds):
        self.timeline = Timeline(START)
        self.clock = SkewedClock(self.timeline)
        self.stage = PracticeStage(Board(self.timeline), URL, script.players)
        self.stage.board.join("Host")
        self.weather = Weather(self.stage.board, seed, kinds)
        self.weather.after_write = self._watch_thread
        self.players = Players(self.stage, script, None if kinds else self._write_scene)
        self.script, self.database = script, folder / "modbot.db"
        self.file = read_game_file(write_game(folder, self.stage, **script.game_file))
        self.bot = self.sqlite = None

    def _write_scene(self, label):
        self.script.write_scene(label, self.bot.games["game"])

    def _watch_thread(self):
        self.players.look()
        while self.players.deadlines:
            self.weather.threaten(self.players.deadlines.pop())

    def play(self):
        self.weather.calm = False
        if self.weather.strikes("skewed clock"):
            self.clock.error = self.weather.clock_error()
        # A new game is checked against its site with the host watching, so faults start after that.
        self.weather.calm = True
        while True:
            with Store.own(self.database) as store:
                try:
                    return self._live(store)
                except (Crash, StoreError):
                    pass
            self.timeline.sleep(self.weather.downtime())
            if self.weather.strikes("clock set anew"):
                self.clock.error = self.weather.clock_error()

    def _live(self, store):
        """From one start of the bot to the game's end, unless it dies first."""
        self.sqlite = store._db
        # No power is cut here, and waiting for the disk would take most of the time.
        self.sqlite.execute("pragma synchronous = off")
        self.bot = Bot(store, self.clock)
        self.bot.add(self.file, seed=f"seed {self.script.seed}")
        self.weather.calm = False
        self.sqlite.execute = self._mortal(self.sqlite.execute)
        while not self.bot.finished and self.timeline.now() < START + LONGEST_GAME:
            wake = self.bot.step(self.weather.checkpoint)
            self.clock.sleep((wake - self.clock.now()).total_seconds() if wake else 3600)
        self.weather.calm = True
        return store.outbox.of_game("game")

    def _mortal(self, execute):
        def mortal(statement, *values):
            if self.sqlite.conn.in_transaction:
                if self.weather.strikes("kill in mid-transaction", f"({statement[:30]})"):
                    raise Crash
                if self.weather.strikes("full disk"):
                    execute("pragma max_page_count = 1")
            return execute(statement, *values)

        return mortal

    def story(self):
        board = self.stage.board
        writings = [*board.posts(self.stage.topic.id), *board.mail(self.stage.host.name)]
        writings += board.mailbox(self.stage.host).sent
        lines = [(time, f"!! {text}") for time, text in self.weather.diary]
        for each in writings:
            to = " to " + each.to[0].name if hasattr(each, "to") else ""
            lines.append((each.time, f"{each.author.name}{to}: {each.text!r}"))
        return [f"{time:%H:%M:%S} {text}" for time, text in sorted(lines, key=lambda x: x[0])]


def _play(script, seed, kinds):
    with TemporaryDirectory() as folder:
        game = _Game(Path(folder), script, seed, kinds)
        with mounted(URL, game.weather):
            parcels = game.play()
    record = audit.record_of(game.stage)
    problems = [*game.players.complaints, *audit.faults_in(record, script)]
    problems += [
        f"Lost message: ref {parcel.reference}."
        for parcel in parcels
        if parcel.message.kind in ("post", "message", "alert")
        and parcel.reference not in record.references
        and not (parcel.status is Status.CANCELLED and parcel.message.topic)
    ]
    return Outcome(problems, game.weather.met, record, game.story())


@lru_cache(maxsize=8)
def unfaulted(seed):
    script = Script(seed)
    return script, _play(script, seed, ())


def play(number, kinds=tuple(FAULTS)):
    """One game under faults, checked against its own moves and against the game without them."""
    script, calm = unfaulted(number // GAMES_A_SCRIPT)
    outcome = _play(script, number, kinds)
    outcome.problems.extend(f"Without faults: {problem}" for problem in calm.problems)
    outcome.problems.extend(audit.differences(outcome.record, calm.record))
    return outcome
