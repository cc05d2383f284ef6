"""Plays whole games by chance: each day removes a living player, and every ability is used."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import sqrt

from modbot.game.chance import Chance
from modbot.game.engine import autoplay, dealing, phases, pregame
from modbot.game.engine.orders import intake, legality
from modbot.game.engine.orders.legality import Power
from modbot.game.engine.referee import Referee
from modbot.game.engine.round import Round
from modbot.game.engine.ruling import Votes
from modbot.game.engine.table import Seat, Table
from modbot.game.ids import SeatId
from modbot.game.live.settings import Settings
from modbot.setup.presets import settings_of

MOST_CYCLES = 200
_ROUNDS_OF_QUESTIONS = 3
DRAW = "Draw"
_Z = 1.96


@dataclass
class Tallies:
    games: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    """Games by the faction that ended them."""
    side_wins: Counter[str] = field(default_factory=Counter)
    """Games in which a faction won without ending it."""
    unfinished: int = 0
    days: int = 0
    dealt: set[str] = field(default_factory=set)
    """Every faction, role and modifier that took part."""


class SimulatedGame:
    """Works on one table in place, which is several times as fast as through the referee.

    `observe`, `narrow` and `condemn` say how the players behave: here, by chance.
    """

    def __init__(self, referee: Referee, players: int, seed: str) -> None:
        self.library = referee.library
        self.luck = Chance(seed)
        self.whim = Chance(f"players {seed}")
        self.table = Table(
            seed, {str(n): Seat(str(n), f"Player {n}") for n in range(1, players + 1)}
        )
        dealing.deal(self.round(), None)

    def round(self, table: Table | None = None) -> Round:
        return Round(self.library, table or self.table, self.luck)

    def observe(self, run: Round) -> None:
        """The players see what has come of a step."""

    def narrow(self, run: Round, power: Power, pools: list[Sequence[Seat]]) -> list[Sequence[Seat]]:
        return autoplay.at_outsiders(run, power, pools)

    def condemn(self) -> SeatId:
        return self.whim.pick(self.table.living, self.table.tick, "lynch")

    def order(self, run: Round) -> None:
        for seat in run.seats:
            for power, order in autoplay.random_orders(run, seat, self.whim, self.narrow):
                if power.ability.timing != "now":
                    intake.place(run, power, order)
                elif not legality.unusable(run, power) and not (run.ends_day or self.table.over):
                    intake.place(run, power, order)
                    phases.finish(run)
                    self.observe(run)

    def close(self, end: Callable[[Round], None]) -> None:
        self.table.closed = True
        for rounds_left in reversed(range(_ROUNDS_OF_QUESTIONS)):
            run = self.round(self.table.copy())
            end(run)
            unanswered = [q for q in run.questions if q.key not in self.table.answers]
            if not unanswered or not rounds_left:
                phases.remember(run)
                self.table = run.table
                self.observe(run)
                return
            for question in unanswered:
                answer = autoplay.random_answer(self.round(), question, self.whim, self.narrow)
                self.table.answers[question.key] = answer

    def day(self) -> None:
        run = self.round()
        phases.begin_day(run)
        self.observe(run)
        living = self.table.living
        if self.table.over or not living:
            return
        target = self.condemn()
        standing = {voter: target for voter in living if voter != target}
        phases.count_votes(run, votes := Votes(standing, len(living) // 2 + 1))
        self.order(run)
        if not self.table.over:
            phases.close_day(run, [] if run.ends_day else [target], votes)
            self.close(phases.end_day)

    def night(self) -> None:
        run = self.round()
        phases.begin_night(run)
        self.observe(run)
        if not self.table.over:
            self.order(run)
            self.close(phases.end_night)

    def choice(self) -> None:
        run = self.round()
        phases.begin_choice(run)
        for seat in run.seats:
            if pick := pregame.random_pick(run, seat, self.whim):
                pregame.take(run, seat, pick)
        self.close(phases.end_night)

    def play(self, settings: Settings) -> None:
        self.table.cycle, self.table.switches = settings.clock.order, settings.switches.plain
        if "pregame" in self.round().heard:
            self.choice()
        at_night = settings.clock.night_zero
        for _ in range(2 * MOST_CYCLES):
            if self.table.over:
                return
            (self.night if at_night else self.day)()
            at_night = self.table.night_is_next


def usual_size(referee: Referee) -> int:
    """The table size nearest to 13 that the setup takes."""
    return min(referee.table_sizes(), key=lambda size: abs(size - 13), default=0)


def simulate(
    referee: Referee,
    games: int,
    seed: object,
    players: int | None = None,
    play: type[SimulatedGame] = SimulatedGame,
) -> Tallies:
    tallies, library = Tallies(games), referee.library
    settings = settings_of(referee.setup)
    for number in range(games):
        game = play(referee, players or usual_size(referee), f"{seed}/{number}")
        for seat in game.table.seats.values():
            roles = [library.role(holding.name) for holding in seat.holdings]
            tallies.dealt |= {seat.faction, *(t for role in roles for t in (role.base, *role.tags))}
        game.play(settings)
        table = game.table
        tallies.days += table.number
        tallies.unfinished += not table.over
        tallies.wins.update(table.winning or [DRAW] * table.over)
        winners = {library.faction(table.seats[key].faction).name for key in table.winners}
        tallies.side_wins.update(winners - set(table.winning))
    return tallies


def in_words(tallies: Tallies, play: str = "random") -> list[str]:
    """Each rate with its 95% interval, by Wilson's method."""
    games = tallies.games
    lines = [f"{games:,} games of {play} play, lasting {tallies.days / games:.1f} days on average"]
    alongside = [(f"{name} (alongside)", wins) for name, wins in tallies.side_wins.most_common()]
    for name, wins in [*tallies.wins.most_common(), *alongside]:
        middle = (wins + _Z**2 / 2) / (games + _Z**2)
        spread = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
        interval = f"{max(middle - spread, 0):.1%} to {middle + spread:.1%}"
        lines.append(f"  {name:<28}{wins / games:6.1%}  (95% interval {interval})")
    return lines + [f"  {tallies.unfinished} did not finish"] * bool(tallies.unfinished)
