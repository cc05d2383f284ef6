"""A game that made-up players play by the real rules, with no site, store or clock."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from functools import reduce
from html import escape
from itertools import count

import modbot.game.live.game as live
from modbot.game.chance import Chance
from modbot.game.engine.referee import Referee
from modbot.game.engine.ruling import Channel
from modbot.game.engine.table import Table
from modbot.game.ids import SeatId
from modbot.game.live.inputs import Command, Delivered, Input, Read
from modbot.game.live.outgoing import Outgoing
from modbot.game.live.plan import Plan
from modbot.game.live.state.public import Public
from modbot.writeups import MarkupName, compose
from parsers.posts import Letter, Post
from parsers.votes import VoteStyle

_STEP = timedelta(minutes=1)
_MOST_READS = 50


class MockGame:
    def __init__(
        self,
        plan: Plan,
        referee: Referee | None,
        now: datetime,
        markup: MarkupName,
        overrides: Mapping[str, str],
    ) -> None:
        self._referee, self._markup, self._overrides = referee, markup, overrides
        self._now, self._state = now, live.State()
        self._sent: list[Outgoing] = []
        self._ids = map(str, count(1))
        self.faults: dict[str, None] = {}
        """What the host would be told of their own templates that failed."""
        self._commit(live.start(plan, now, referee))

    @property
    def public(self) -> Public:
        return self._state.public

    def take(self) -> list[Outgoing]:
        """What would have been sent since the last call."""
        sent, self._sent = self._sent, []
        return sent

    def _commit(self, events: list[live.Event]) -> None:
        sent = compose(self._state, events, self._markup, overrides=self._overrides)
        self._state = reduce(live.fold, events, self._state)
        self._sent += sent
        self.faults |= {e.text: None for e in sent if (e.topic or "").startswith("template:")}
        for key in filter(None, (each.key for each in sent)):
            self._give(Delivered(self._now, key))

    def _give(self, given: Input) -> None:
        self._commit(live.decide(self._state, given, self._referee))

    def command(self, text: str) -> None:
        self._give(Command(self._now, self.public.hosts[0].name, text))

    def _write(self, seat: SeatId, html: str, *, private: bool) -> None:
        self._now += _STEP
        account, number = self.public.seats[seat].holder.accounts[0], next(self._ids)
        if private:
            self._give(Read(self._now, letters=(Letter(number, account, html, self._now),)))
        else:
            self._give(Read(self._now, posts=(Post(number, account.name, html, self._now),)))

    def _vote(self, voter: SeatId, target: SeatId) -> None:
        name, form = self.public.names[target], self.public.rules.format
        if self.public.settings.ballots.secret:
            self._write(voter, escape(f"vote {name}"), private=True)
        words = f"{form.keyword}: {name}" if form.style is VoteStyle.BOLD else name.upper()
        html = f'<b><font color="{form.ink or "inherit"}">{escape(words)}</font></b>'
        self._write(voter, html, private=False)

    def _order(self) -> list[SeatId]:
        return Chance("mock").shuffled(self.public.living, self.public.phase.label)

    def vote(self) -> None:
        """Two wagons and a changed vote, one short of a majority."""
        first, second, *others = self._order()
        for voter in (first, *others[:1]):
            self._vote(voter, second)
        for voter in others[: len(self.public.living) // 2]:
            self._vote(voter, first)

    def give_orders(self) -> None:
        if self._referee and self._state.secret.table and self.public.phase.takes_night_orders:
            for seat in self.public.living:
                table = Table.from_json(dict(self._state.secret.table))
                for channel, text in self._referee.random_orders(table, seat, "mock"):
                    if channel is Channel.PRIVATE:
                        self._write(seat, escape(text), private=True)

    def end_phase(self) -> None:
        phase = self.public.phase
        if phase.by_day and len(self.public.living) > 1:
            first, second, *_ = self._order()
            self._vote(second, first)
        for _ in range(_MOST_READS):
            if self.public.phase.label != phase.label:
                break
            if live.wants(self._state).fresh_from is None:
                self.command("end day" if phase.by_day else "end night")
            self._now = max(self._now, live.wants(self._state).fresh_from or self._now)
            self._give(Read(self._now, fresh=True))
        if self._state.secret.table is None:
            for seat in set(self.public.condemned).intersection(self.public.living):
                self.command(f"dead {self.public.names[seat]} as Town")
