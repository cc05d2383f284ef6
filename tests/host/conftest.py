import pytest

from modbot import sites
from modbot.clock import ManualClock
from tests.host.quick import quick_rig
from tests.host.rig import CAST, PLAYERS, START, Rig
from tests.sites.stages import phpbb


class Faults:
    """Stands between the bot and its adapter. `on[name]` replaces the method of that name."""

    def __init__(self):
        self.on, self.calls, self.site = {}, [], None

    def connect(self, engine, config, clock):
        self.site = sites.connect(engine, config, clock)
        return self

    def __getattr__(self, name):
        real = getattr(self.site, name)
        if not callable(real) or name == "post_url":
            return real

        def call(*arguments):
            self.calls.append(name)
            return self.on[name](real, *arguments) if name in self.on else real(*arguments)

        return call

    def once(self, name, error, landed=False):
        def fail(real, *arguments):
            if landed:
                real(*arguments)
            del self.on[name]
            raise error

        self.on[name] = fail

    def always(self, name, error):
        def fail(real, *arguments):
            raise error

        self.on[name] = fail


@pytest.fixture
def stage():
    with phpbb.stage(ManualClock(START), PLAYERS) as built:
        built.board.join("Host")
        yield built


@pytest.fixture
def faults():
    return Faults()


@pytest.fixture
def rig(tmp_path, stage, faults):
    with Rig(tmp_path, stage, faults.connect) as built:
        yield built


@pytest.fixture
def day(rig):
    """Day 1 has begun, and replies no longer wait. Hal and Ivy are the Mafia."""
    rig.add(cast=CAST, hosts=["Host"])
    rig.wait_for("Day 1")
    rig.wait(4)
    return rig


@pytest.fixture
def night(day):
    day.vote("Ann", "Bob", "Cyril", "Dee", "Eve", "Fay")
    day.wait_for("Night 1")
    return day


@pytest.fixture
def quick(tmp_path):
    with quick_rig(tmp_path) as built:
        yield built
