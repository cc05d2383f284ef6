"""Whole games on the practice board, through the real readers, store and outbox, under faults.

Game N plays script N // 10 in weather N, so ten games share one game without faults. One game in
twenty goes through the phpBB adapter and the board's pages; the others, for speed, by errands.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from modbot import sites
from modbot.host import commands
from modbot.host.bot import Bot
from modbot.host.config.gamefile import read_game_file
from modbot.practice.board import Board
from modbot.sites.http import mounted
from modbot.store import Store, StoreError
from tests.faults import audit
from tests.faults.errands import ErrandSite
from tests.faults.players import Players
from tests.faults.script import HOST, KINDS, NAMES, RESERVE, Script
from tests.faults.timeline import SkewedClock, Timeline
from tests.faults.weather import FAULTS, ONLOOKER, Weather
from tests.host.rig import START, Crash, write_game
from tests.sites.stages.phpbb import PracticeStage

URL = "http://practice.invalid/"
GAMES_A_SCRIPT = 10
LONGEST_GAME = timedelta(days=2)
_SHORT_RULES = {"rules": "It is {{ game.phase.label }}."}
"""The rules post is written anew at every ruling, which would take a fifth of the time."""
_COMPANION = next(seed for seed, kind in enumerate(KINDS) if kind.setup == "lovers")


@dataclass(frozen=True)
class Outcome:
    problems: list[str]
    met: Counter
    """How often each kind of fault struck."""
    records: list[audit.Record]
    messages: int
    story: list[str]
    """Every fault, post and message, by the board's time."""


class _World:
    def __init__(self, folder, seed, kinds, pages):
        self.timeline = Timeline(START)
        self.clock = SkewedClock(self.timeline)
        self.board = Board(self.timeline)
        self.stage = PracticeStage(self.board, URL, [*NAMES, HOST, RESERVE, ONLOOKER])
        self.weather = Weather(self.board, seed, kinds)
        self.weather.after_write = lambda: [each.look() for each in self.players]
        self.weather.before_read = lambda: [each.spring() for each in self.players]
        self.players, self.files = [], []
        self.bot = self.sqlite = None
        self.decided = defaultdict(list)
        """When each game's events were recorded. Their own times are those of the reads."""
        self.catch_up = self.commanded = False
        self._folder, self._pages = folder, pages

    def add(self, name, script, writing=False):
        topic = self.board.open_topic(self.stage.host.name, name, "The game starts soon.")
        players = Players(self, name, script, topic, writing)
        keys = script.game_file(players.chat and URL + players.chat.path)
        path = write_game(self._folder, self.stage, name, thread=URL + topic.path, **keys)
        self.players.append(players)
        self.files.append(read_game_file(path))

    def _connect(self, engine, config, clock):
        if self._pages:
            return sites.connect(engine, config, clock)
        return ErrandSite(self.board, self.weather.errands, config, clock)

    def command(self, game, text):
        """As from the console, perhaps in mid-request. False if the bot is not there to take it."""
        if self.bot is None or self.bot.games[game].connection.me is None:
            return False
        calm, self.weather.calm = self.weather.calm, True
        self.sqlite.execute("pragma max_page_count = 1000000")
        self.bot.store.commands.add(game, "the console", text)
        commands.serve(self.bot.store, self.bot.games)
        self.weather.calm, self.commanded = calm, True
        self.weather.diary.append((self.timeline.now(), f"console: {text}"))
        return True

    def play(self):
        """Returns each game's journal and outbox."""
        # A new game is checked against its site with the host watching, so faults start after that.
        self.weather.calm = True
        while True:
            with Store.own(self._folder / "modbot.db") as store:
                try:
                    self._live(store)
                except (Crash, StoreError):
                    self.bot = None
                else:
                    names = [players.name for players in self.players]
                    return [([*store.journal.events(n)], store.outbox.of_game(n)) for n in names]
            self.timeline.sleep(self.weather.downtime())
            if self.weather.strikes("clock set anew"):
                self.clock.error = self.weather.clock_error()

    def _live(self, store):
        """From one start of the bot to the end of its games, unless it dies first."""
        self.sqlite = store._db
        # No power is cut here, and waiting for the disk would take most of the time.
        self.sqlite.execute("pragma synchronous = off")
        bot = Bot(store, self.clock, self._connect)
        for file, players in zip(self.files, self.players, strict=True):
            game = bot.add(file, seed=f"seed {players.script.seed}")
            game.templates = {} if self._pages else _SHORT_RULES
        self.bot = bot
        self.weather.set_in()
        self.sqlite.execute = self._mortal(self.sqlite.execute)
        while not bot.finished and self.timeline.now() < START + LONGEST_GAME:
            self.commanded = False
            wake = bot.step(self._checkpoint)
            seconds = (wake - self.clock.now()).total_seconds() if wake else 3600
            self.timeline.doze(seconds, lambda: self.commanded or self.catch_up)
            if self.catch_up:
                self._hear_the_move()
        self.weather.calm = True

    def _hear_the_move(self):
        """The second read confirms a hammer, and the third whatever a command brought on."""
        self.catch_up, (game,) = False, self.bot.games.values()
        self.timeline.sleep(2 if game.held else 1.2)
        for _ in range(3):
            self.bot.bot_accounts[game.record.account].read_now(game)
            if not (game.held or game.state.secret.backlog):
                return
            self.timeline.sleep(0.3)

    def _checkpoint(self, stage, job):
        for name, game in self.bot.games.items():
            self.decided[name] += [self.timeline.now()] * (game._position - len(self.decided[name]))
        if (stage, job) == ("begun", "send post"):
            for players in self.players:
                players.expect(self.bot.store, self.bot.games[players.name])
        self.weather.checkpoint(stage, job)

    def _mortal(self, execute):
        left = None

        def mortal(statement, *values):
            nonlocal left
            if statement == "begin immediate":
                left = self.weather.statements_to_live()
                if self.weather.strikes("full disk"):
                    execute("pragma max_page_count = 1")
            elif left is not None and self.sqlite.conn.in_transaction and not self.weather.calm:
                if left == 0:
                    raise Crash
                left -= 1
            return execute(statement, *values)

        return mortal

    def story(self):
        board, bot = self.board, self.stage.host
        writings = [post for topic in board.topics.values() for post in topic.visible]
        writings += [*board.mail(bot.name), *board.mailbox(bot).sent]
        lines = [(time, f"!! {text}") for time, text in self.weather.diary]
        for each in (each for each in writings if each.author.name != ONLOOKER):
            to = each.to[0].name if hasattr(each, "to") else each.topic.title
            lines.append((each.time, f"{each.author.name} to {to}: {each.text!r}"))
        return [f"{time:%H:%M:%S} {text}" for time, text in sorted(lines, key=lambda x: x[0])]


def _play(script, seed, kinds, pages=False):
    with TemporaryDirectory() as folder:
        world = _World(Path(folder), seed, kinds, pages)
        world.add("game", script, writing=not kinds)
        world.weather.calm = False
        if world.weather.strikes("second game on the account"):
            world.add("other", unfaulted(_COMPANION)[0])
        if world.weather.strikes("skewed clock"):
            world.clock.error = world.weather.clock_error()
        with mounted(URL, world.weather):
            stored = world.play()
    return _judged(world, stored)


def _judged(world, stored):
    weather, records, problems = world.weather, [], []
    evidence = audit.Evidence(world.board, world.stage.host, weather.outages)
    people = sum(len(players.script.players) for players in world.players)
    for players, (journal, parcels) in zip(world.players, stored, strict=True):
        records.append(record := audit.record_of(journal, world.decided[players.name]))
        problems += [*players.complaints, *audit.miscounts(record, players.script)]
        problems += audit.undelivered(record, parcels, evidence, people)
        problems += audit.delays(record, parcels, evidence)
    posts = ([p for p in parcels if p.message.kind == "post"] for _, parcels in stored)
    ended = min(max(filter(None, (post.sent_at for post in each))) for each in posts)
    problems += audit.doubles(evidence, weather.met["accepted minutes later"], ended)
    return Outcome(problems, weather.met, records, len(evidence.writings), world.story())


@lru_cache(maxsize=20)
def unfaulted(seed):
    script = Script(seed)
    return script, _play(script, seed, ())


def play(number, kinds=tuple(FAULTS), pages=None):
    """One game under faults, checked against its own moves and against the game without them."""
    script, calm = unfaulted(number // GAMES_A_SCRIPT)
    pages = number % (2 * GAMES_A_SCRIPT) == 0 if pages is None else pages
    outcome = _play(script, number, kinds, pages)
    outcome.problems.extend(f"Without faults: {problem}" for problem in calm.problems)
    outcome.problems.extend(audit.differences(outcome.records[0], calm.records[0]))
    for record in outcome.records[1:]:
        outcome.problems.extend(audit.differences(record, unfaulted(_COMPANION)[1].records[0]))
    return outcome
