"""Scripted players. They vote and send legal orders by chance, through the site like anyone."""

from collections.abc import Collection
from typing import Protocol

from modbot.game.chance import Chance
from modbot.game.day.tally import majority
from modbot.game.engine.referee import Referee
from modbot.game.engine.ruling import Channel, Votes
from modbot.game.engine.table import Table
from modbot.game.ids import SeatId
from modbot.game.live.state import State
from modbot.game.live.state.public import Public, Stage
from parsers.votes.values import VoteStyle

_HUNCHES = (
    "{} has been very quiet.",
    "I did not like how {} answered that.",
    "Nothing but a hunch, for now.",
    "{} is trying a little too hard.",
    "Let us see what some pressure does.",
)
_AGREEMENTS = (
    "All right, I am convinced.",
    "I have read it all again, and {} comes out worst.",
    "We need a result today.",
    "Sorry, {}.",
)


class Voice(Protocol):
    """How players write on a site."""

    def say(self, player: str, text: str, bold: str = "") -> object: ...

    def write_to_host(self, player: str, text: str) -> None: ...


class Troupe:
    """Plays every seat but the people's. It looks at the roles only to word legal orders."""

    def __init__(self, voice: Voice, seed: str, people: Collection[str] = ()) -> None:
        self._voice = voice
        self._seed = seed
        self._chance = Chance(seed)
        self._people = people
        self._serial = -1
        self._turn = 0

    def act(self, state: State, referee: Referee | None) -> None:
        """Take one turn. A day's first turn scatters the votes, and its second gathers them."""
        public, phase = state.public, state.public.phase
        if not phase.announced or public.paused or not (phase.by_day or phase.by_night):
            return
        self._turn = self._turn + 1 if phase.serial == self._serial else 0
        self._serial = phase.serial
        if self._turn == 0 and referee and state.secret.table:
            self._give_orders(public, Table.from_json(dict(state.secret.table)), referee)
        if phase.stage is Stage.DAY and self._turn < 2:
            self._vote(public, gather=self._turn == 1)

    def _scripted(self, public: Public, seats: Collection[SeatId]) -> list[SeatId]:
        own = [seat for seat in seats if public.seats[seat].name not in self._people]
        return list(self._chance.shuffled(own, "order", str(self._serial), str(self._turn)))

    def _give_orders(self, public: Public, table: Table, referee: Referee) -> None:
        votes = Votes(needed=majority(public.day))
        for seat in self._scripted(public, public.seats):
            name, seed = public.seats[seat].name, f"{self._seed} {self._serial}"
            orders = referee.random_orders(table, seat, seed, votes)
            for text in (text for channel, text in orders if channel is Channel.THREAD):
                self._voice.say(name, "I have something to do.", text)
            if private := [text for channel, text in orders if channel is not Channel.THREAD]:
                self._voice.write_to_host(name, "\n".join(private))

    def _vote(self, public: Public, gather: bool) -> None:
        living, day = sorted(public.living), str(public.phase.number)
        voters = self._scripted(public, living)
        # A person who came to play should see a night.
        suspects = sorted(voters) if public.phase.number == 1 else living
        suspect = self._chance.pick(suspects, "suspect", day)
        if gather and public.settings.ballots.secret:
            for voter in voters:
                others = [seat for seat in living if seat != voter] or living
                name = public.seats[others[0] if voter == suspect else suspect].name
                self._voice.write_to_host(public.seats[voter].name, f"vote {name}")
            return
        if gather:
            voters = [seat for seat in voters if seat != suspect][: majority(public.day)]
        else:
            voters = voters[: majority(public.day) - 1]
        for voter in voters:
            others = [seat for seat in living if seat != voter] or living
            target = suspect if gather else self._chance.pick(others, "hunch", day, voter)
            name = public.seats[target].name
            remark = self._chance.pick(_AGREEMENTS if gather else _HUNCHES, "remark", day, voter)
            self._voice.say(public.seats[voter].name, remark.format(name), _ballot(public, name))


def _ballot(public: Public, name: str) -> str:
    form = public.rules.format
    words = f"{form.keyword.capitalize()}: {name}" if form.style is VoteStyle.BOLD else name.upper()
    return f"[color={form.ink}]{words}[/color]" if form.ink else words
