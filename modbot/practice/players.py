"""Scripted players. They vote and send orders by chance, through the site like anyone."""

from collections import deque
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Protocol

from modbot.game.chance import Chance
from modbot.game.day.tally import majority, wagons
from modbot.game.engine.referee import Referee
from modbot.game.engine.ruling import Channel, Votes
from modbot.game.engine.table import Table
from modbot.game.ids import SeatId
from modbot.game.live.state import State
from modbot.game.live.state.proposal import ProposalKind
from modbot.game.live.state.public import Public, Stage
from modbot.practice.manners import Manner

_Line = Callable[[], object]
"""A post or a message that is yet to be sent."""
_REDRAWS = 5


class Typing(Protocol):
    """How players write on a site."""

    def say(self, player: str, text: str, bold: str = "") -> object: ...

    def write_to_host(self, player: str, text: str) -> None: ...


class Troupe:
    """Plays every seat but the people's. It looks at secrets only to order, and to say yes."""

    def __init__(self, voice: Typing, seed: str, people: Collection[str] = ()) -> None:
        self._voice = voice
        self._seed = seed
        self._chance = Chance(seed)
        self._people = people
        self._serial = -1
        self._lines: deque[_Line] = deque()
        self._gathered = False
        self._answered: set[tuple[SeatId, str]] = set()

    def act(
        self, state: State, referee: Referee | None, most: int | None = None, gather: bool = True
    ) -> None:
        """Take a turn, in which `most` posts and messages are sent.

        A day's votes are first scattered. Once they are, and `gather` allows, they close ranks.
        """
        public, phase = state.public, state.public.phase
        if not phase.announced or public.paused or not (phase.by_day or phase.by_night):
            return
        if phase.serial != self._serial:
            self._begin(state, referee)
        elif phase.stage is Stage.DAY and gather and not (self._lines or self._gathered):
            self._gathered = True
            self._lines += self._gathering(public)
        self._say_yes(state)
        for _ in range(min(len(self._lines), most or len(self._lines))):
            self._lines.popleft()()

    def _begin(self, state: State, referee: Referee | None) -> None:
        public = state.public
        self._serial, self._gathered = public.phase.serial, False
        self._lines.clear()
        self._answered.clear()
        if referee and state.secret.table:
            table = Table.from_json(dict(state.secret.table))
            for seat in self._scripted(public, public.seats):
                self._lines += self._orders(public, table, referee, seat)
        if public.phase.stage is Stage.DAY:
            self._lines += self._scattering(public)

    def _scripted(self, public: Public, seats: Collection[SeatId]) -> list[SeatId]:
        own = sorted(seat for seat in seats if public.seats[seat].name not in self._people)
        return list(self._chance.shuffled(own, "order", str(self._serial), str(self._gathered)))

    def _manner(self, seat: SeatId) -> Manner:
        return Manner(self._chance, f"{self._serial} {self._gathered} {seat}")

    def _say_yes(self, state: State) -> None:
        for asked in state.secret.proposals:
            name, key = state.public.names[asked.seat], (asked.seat, asked.quote)
            if name not in self._people and key not in self._answered:
                self._answered.add(key)
                single = len(asked.options) == 1 and asked.topic is not ProposalKind.TALK
                self._voice.write_to_host(name, self._manner(asked.seat).yes() if single else "1")

    def _drawn(
        self, public: Public, table: Table, referee: Referee, seat: SeatId
    ) -> list[tuple[Channel, str]]:
        """A person who came to play is left alone in the first night, where that can be done."""
        votes, spared = Votes(needed=majority(public.day)), self._people
        for attempt in range(_REDRAWS if public.phase.number < 2 else 1):
            orders = referee.random_orders(
                table, seat, f"{self._seed} {self._serial} {attempt}", votes
            )
            if not any(person in text for person in spared for _, text in orders):
                break
        return orders

    def _orders(
        self, public: Public, table: Table, referee: Referee, seat: SeatId
    ) -> Iterator[_Line]:
        name, orders = public.names[seat], self._drawn(public, table, referee, seat)
        for text in (text for channel, text in orders if channel is Channel.THREAD):
            yield partial(self._voice.say, name, "I have something to do.", text)
        private = [text for channel, text in orders if channel is not Channel.THREAD]
        plain = [_verb_and_name(table, referee, seat, text) for text in private]
        for words in filter(None, plain):
            others = [
                public.names[s] for s in public.living if public.names[s] not in (name, words[1])
            ]
            text = self._manner(seat + words[0]).order(
                *words, other=[*others, words[1]][0], me=name
            )
            yield partial(self._voice.write_to_host, name, text)
        if formal := [text for text, words in zip(private, plain, strict=True) if not words]:
            yield partial(self._voice.write_to_host, name, "\n".join(formal))

    def _scattering(self, public: Public) -> Iterator[_Line]:
        living, form = sorted(public.living), public.rules.format
        for voter in self._scripted(public, living)[: majority(public.day) - 1]:
            others = [seat for seat in living if seat != voter] or living
            name = public.names[self._chance.pick(others, "hunch", str(self._serial), voter)]
            manner, say = self._manner(voter), partial(self._voice.say, public.names[voter])
            if manner.forgets_tags():
                yield partial(say, f"{manner.hunch(name)}\n{form.keyword}: {name}")
                yield partial(say, manner.fix(), manner.vote(form, name))
            else:
                yield partial(say, manner.hunch(name), manner.vote(form, name, sloppy=True))

    def _suspect(self, public: Public) -> SeatId:
        """A person's vote leads the others, and a person is not lynched in the first two days."""
        scripted = self._scripted(public, public.living)
        suspects = scripted if public.phase.number < 3 else sorted(public.living)
        led = [vote.target for vote in public.day.standing if vote.voter not in scripted]
        leading = [wagon.target for wagon in wagons(public.day)]
        drawn = self._chance.pick(suspects or list(public.living), "suspect", str(self._serial))
        return next((seat for seat in (*led, *leading) if seat in suspects), drawn)

    def _gathering(self, public: Public) -> Iterator[_Line]:
        suspect, voters = self._suspect(public), self._scripted(public, public.living)
        name = public.names[suspect]
        if public.settings.ballots.secret:
            for voter in voters:
                others = [public.names[seat] for seat in public.living if seat != voter]
                text = self._manner(voter).ballot(others[0] if voter == suspect else name)
                yield partial(self._voice.write_to_host, public.names[voter], text)
            return
        if suspect in voters:
            yield partial(self._voice.say, name, self._manner(suspect).protest())
        aboard = {vote.voter for vote in public.day.standing if vote.target == suspect}
        joining = [voter for voter in voters if voter != suspect and voter not in aboard]
        for voter in joining[: max(majority(public.day) - len(aboard), 0)]:
            manner = self._manner(voter)
            vote = manner.vote(public.rules.format, name)
            yield partial(self._voice.say, public.names[voter], manner.agreement(name), vote)


def _verb_and_name(
    table: Table, referee: Referee, seat: SeatId, text: str
) -> tuple[str, str] | None:
    """A night order on one player, as its plainest verb and that player's name."""
    placed = referee.submit(table, seat, text).table.orders
    new = [order for order in placed if order not in table.orders]
    if len(new) != 1 or len(new[0].targets) != 1:
        return None
    name = table.seats[new[0].targets[0]].name
    for verb in referee.verbs(table, seat).every:
        if referee.submit(table, seat, f"{verb} {name}").table.orders == placed:
            return verb.lower(), name
    return None
