"""A rig whose adapter makes no pages, for tests that need long threads or long waits."""

from contextlib import contextmanager

from modbot.practice.board import Board
from modbot.sites.http import mounted
from tests.faults.errands import ErrandSite
from tests.faults.timeline import Timeline
from tests.faults.weather import Weather
from tests.host.rig import CAST, PLAYERS, START, Rig
from tests.sites.stages.phpbb import PracticeStage

URL = "http://practice.invalid/"
ROLES = CAST | {"Ann": "Town Cop", "Bob": "Town Doctor"}


class QuickRig(Rig):
    def begin(self, cast=ROLES, poll="30s", **keys):
        """Day 1 has begun, and replies no longer wait."""
        keys = {"setup": "normal", "hosts": ["Host"], "players": list(cast), **keys}
        self.add(cast=cast, site={"poll": poll}, **keys)
        self.wait_for("Day 1")
        self.wait(4)
        return self

    def lynch(self, name):
        self.vote(name, *[other for other in PLAYERS if other != name][:5])
        self.wait_for("Night 1")

    def chatter(self, posts):
        for _ in range(posts):
            self.stage.say("Onlooker", "Well!")

    def mail(self, name, words=""):
        return [each for each in self.stage.board.mail(name) if words in each.text]

    def posts(self, words):
        return [post for post in self.stage.topic.visible if words in post.text]

    def requests(self):
        return len(self.weather.errands)


@contextmanager
def quick_rig(folder):
    board = Board(Timeline(START))
    stage, weather = PracticeStage(board, URL, [*PLAYERS, "Host", "Onlooker"]), Weather(board, 0)

    def connect(engine, config, clock):
        return ErrandSite(board, weather.errands, config, clock)

    with mounted(URL, weather), QuickRig(folder, stage, connect) as rig:
        rig.store._db.execute("pragma synchronous = off")
        rig.weather = weather
        yield rig
