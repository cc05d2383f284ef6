"""Small games for tests of roles, played through the same referee as a live game."""

from dataclasses import replace
from functools import cache

from modbot.game.engine.ruling import Channel
from modbot.setup import load_setup, referee_for
from modbot.setup.scenario import Cycle, Playthrough


@cache
def referee(setup):
    return referee_for(load_setup(setup))


class Night:
    """One cycle's outcome, with players by name."""

    def __init__(self, game, outcome):
        report = game.report([outcome])["nights"][0]
        fallen = report["day_deaths"] + report["deaths"]
        self.deaths = sorted(death["player"] for death in report["deaths"])
        self.day_deaths = sorted(death["player"] for death in report["day_deaths"])
        self.flips = {death["player"]: death["flip"] for death in fallen}
        self.killers = {death["player"]: death["killers"] for death in fallen}
        self.results = report["results"]
        self.refused = report["refused"]
        self.questions = report["questions"]
        self.log = report["log"]
        self.writeup = report["writeup"]
        self.messages = report["messages"]
        self.outcome = outcome

    def told(self, name):
        return "\n".join(self.messages.get(name, ()))


class Game(Playthrough):
    def __init__(self, setup, players, seed=1, as_given=True):
        super().__init__(referee(setup), players, seed, as_given=as_given)

    def night(self, lynch="", day=None, replies=None, posts=None, refusals=False, **actions):
        """Play a day and its night. An order that is refused fails the test, unless `refusals`."""
        cycle = Cycle(day or {}, posts or {}, lynch, actions, replies or {})
        night = Night(self, self.play(cycle))
        assert refusals or not night.refused
        return night

    def step(self, method, *arguments):
        """Call one of the referee's steps, and keep its table."""
        ruling = getattr(self.referee, method)(self.table, *arguments)
        self.table = ruling.table
        return ruling

    def send(self, name, text, channel=Channel.PRIVATE):
        return self.step("submit", self.id(name), text, channel)

    def card(self, name):
        """With its sentences worded."""
        card = self.referee.card(self.table, self.id(name))
        lists = {
            key: tuple(map(str, getattr(card, key))) for key in ("rules", "orders", "knowledge")
        }
        return replace(card, win=str(card.win), **lists)

    def role(self, name):
        return self.referee.roles(self.table)[self.id(name)]

    def items(self, name):
        return self.referee.items(self.table, self.id(name))

    def power(self, name):
        return self.referee.powers(self.table)[self.id(name)]

    def chats(self):
        """Each chat's members."""
        return [sorted(map(self.name, chat.members)) for chat in self.referee.chats(self.table)]

    @property
    def alive(self):
        return [self.name(seat) for seat in self.table.living]

    @property
    def winners(self):
        return sorted(self.name(seat) for seat in self.table.winners)
