"""One game on the practice board, played to whichever point a test needs."""

import threading
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from modbot.clock import ManualClock
from modbot.host.bot import Bot
from modbot.host.config.gamefile import read_game_file
from modbot.store import Store
from modbot.web.history import history_of
from tests.host.rig import PLAYERS, START, Rig, release_commands
from tests.sites.stages import phpbb

CAST = dict.fromkeys(PLAYERS, "Town Vanilla") | {
    "Dee": "Town Cop",
    "Eve": "Town Doctor",
    "Hal": "Mafia Goon",
    "Ivy": "Mafia Roleblocker",
}
SEED = "a fixed seed"
SECRETS = ("Town Cop", "Doctor", "Roleblocker", SEED, "innocent", "guilty", "my own business")
"""None of these is public on Day 2."""
MARKUP = "<script>document.title='run'</script><img src=x>"
CLOCK = {"day": "3h", "night": "30m", "reminders": []}


@dataclass(frozen=True)
class Copy:
    database: Path
    now: datetime
    posts: list[str]

    @property
    def clock(self):
        return ManualClock(self.now)


@contextmanager
def table(folder, players=PLAYERS):
    folder.mkdir(exist_ok=True)
    with phpbb.stage(ManualClock(START), players) as stage, Rig(folder, stage) as rig:
        stage.board.join("Host")
        stage.board.join("Rae")
        yield rig


def begin(rig, cast=CAST, **keys):
    keys = {"title": "Murder at the Lighthouse", "clock": CLOCK, "hosts": ["Host"], **keys}
    rig.add(setup="normal", cast=cast, **keys)
    rig.wait_for("Day 1")


def votes(rig, *pairs):
    """Returns each vote's post."""
    posts = []
    for voter, target in map(str.split, pairs):
        rig.wait(10)
        posts += rig.vote(target, voter)
    rig.wait(6)
    return posts


def first_day(rig):
    """Hal is lynched."""
    opening = ("Ann Bob", "Hal Ann", "Ivy Ann", "Cyril Bob", "Dee Hal", "Gus Ann", "Bob Hal")
    posts = votes(rig, *opening, "Eve Hal", "Gus Hal", "Ann Hal")
    rig.wait_for("Night 1")
    return posts


def first_night(rig, investigated="Ivy"):
    """Ann is killed."""
    rig.stage.write_to_host("Dee", f"cop {investigated}")
    rig.stage.write_to_host("Eve", "protect Dee")
    rig.stage.write_to_host("Ivy", "kill Ann")
    rig.wait_for("Day 2")


def second_day(rig):
    """Two wagons, a claim, an unclear vote and a private question."""
    rig.wait(2)
    rig.stage.say("Fay", "Fine, here it is.", "I am a Vanilla Townie.")
    rig.stage.say("Gus", "That quiet one.", "Vote: the keeper")
    rig.stage.write_to_host("Dee", "host May I keep my own business to myself?")
    return votes(rig, "Ivy Fay", "Dee Ivy", "Cyril Fay", "Eve Ivy", "Bob Fay", "Cyril Ivy")


def to_second_day(rig, **keys):
    begin(rig, **keys)
    posts = first_day(rig)
    first_night(rig)
    return posts + second_day(rig)


def finish(rig):
    assert rig.command("answer 1 leave").ok
    votes(rig, "Fay Ivy")
    rig.wait(20)
    assert rig.public.over


def history(rig):
    return history_of(rig.store.journal.events(rig.game.id))


def _answer(bot):
    bot.attend()
    release_commands(bot)


def _work(bot):
    wake = bot.step()
    release_commands(bot)
    if wake and any(bot.store.outbox.open(g.id, g.record.account) for g in bot.games.values()):
        bot.step_until(wake)


def serving(rig):
    """The bot does all its work meanwhile. The clock moves only while a message waits."""
    return attended(rig, _work)


@contextmanager
def attended(rig, act=_answer):
    """Commands are answered meanwhile. The clock moves only while one waits for a read."""
    stop, ready = threading.Event(), threading.Event()

    def attend():
        with Store.visit(rig.database) as store:
            bot = Bot(store, rig.clock)
            for path in rig.files:
                bot.add(read_game_file(path))
            ready.set()
            while not stop.wait(0.02):
                act(bot)

    thread = threading.Thread(target=attend)
    thread.start()
    assert ready.wait(60)
    try:
        yield
    finally:
        stop.set()
        thread.join()
        rig.restart([Path(record.file) for record in rig.store.journal.games()])
