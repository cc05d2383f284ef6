"""Whether a setup is fair, judged from games of informed play.

Simulated players cannot read each other as people do, so the Town wins less here than at a real
table. The bands are therefore set by real casts, which reviewers had passed as fair.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil, log2, sqrt
from statistics import fmean, stdev
from typing import Literal

from modbot.game.engine import holdings
from modbot.game.engine.cycle import Nights
from modbot.game.engine.referee import Referee
from modbot.game.engine.round import Round
from modbot.game.engine.table import Holding, Seat, Table
from modbot.game.roles.tags import Tag
from modbot.setup.informed.game import InformedGame
from modbot.setup.informed.worst_case import WorstCase
from modbot.setup.presets import settings_of
from modbot.setup.simulation import DRAW, SimulatedGame, usual_size
from wording import Sentence, say

Favours = Literal["enemies", "neither", "town"]

EVEN = (0.18, 0.50)
"""The Town's share of wins in a setup that favours neither side, against one enemy faction."""
FAIR = (0.12, 0.62)
"""Outside these shares, a setup is unbalanced."""
_WORST_CASES = 20
_FEWEST_TO_COMPARE = 10


@dataclass(frozen=True, slots=True)
class Pivot:
    role: str
    shift: float
    """What it adds to the Town's share of wins, in the games that have it."""


@dataclass(frozen=True, slots=True)
class Assessment:
    games: int
    wins: dict[str, int]
    town: float
    """The Town's share of the games that somebody won."""
    even: tuple[float, float]
    """The shares that favour neither side, given how many sides there are."""
    favours: Favours
    balanced: bool
    good_start: float | None
    """The Town's share when an enemy has died before the second vote."""
    bad_start: float | None
    earliest_loss: Sentence | None
    pivot: Pivot | None


@dataclass(frozen=True, slots=True)
class _Outcome:
    seed: str
    roles: frozenset[str]
    enemies: int
    """How many factions were against the Town."""
    winner: str
    town_won: bool
    good_start: bool
    tick: int


class _Watched(InformedGame):
    """Notes how the game starts, and can be played without one role's powers."""

    good_start = False
    _votes = 0

    def condemn(self) -> str:
        self._votes += 1
        return super().condemn()

    def observe(self, run: Round) -> None:
        super().observe(run)
        if self._votes <= 1:
            dead = [run.table.seats[death.seat] for death in run.deaths]
            self.good_start |= any(run.faction(seat).side == "anti-town" for seat in dead)

    def strip(self, role: str) -> None:
        """The opening post no longer lists it either, or its claim would be a free one."""
        run = self.round()
        for seat in run.seats:
            for held in holdings.own_roles(run, seat):
                if _label(run, seat, held) == role:
                    holdings.lose(seat, [held])
                    if run.faction(seat).side == "town":
                        self.thread.setup = self.thread.setup.less(run.role(held).base)


def _label(run: Round, seat: Seat, held: Holding) -> str:
    return f"{run.faction(seat).name} {run.role(held).name}"


def _powers(run: Round) -> frozenset[str]:
    return frozenset(
        _label(run, seat, held)
        for seat in run.seats
        for held in holdings.own_roles(run, seat)
        if Tag.VANILLA not in run.role(held).tags
    )


def _town_won(game: SimulatedGame) -> bool:
    run = game.round()
    towns = {run.faction(seat).name for seat in run.seats if run.faction(seat).side == "town"}
    return bool(towns.intersection(game.table.winning))


class _Trials:
    def __init__(self, referee: Referee, players: int) -> None:
        self._referee, self._players = referee, players
        self._settings = settings_of(referee.setup)

    def play(self, seed: str, without: str = "") -> _Outcome:
        game = _Watched(self._referee, self._players, seed)
        game.strip(without)
        run = game.round()
        roles, factions = _powers(run), [run.faction(seat) for seat in run.seats]
        enemies = len({faction.name for faction in factions if faction.side == "anti-town"})
        game.play(self._settings)
        winner, tick = next(iter(game.table.winning), DRAW), game.table.tick
        return _Outcome(seed, roles, enemies, winner, _town_won(game), game.good_start, tick)

    def losing_ticks(self, seed: str) -> Iterator[int]:
        for number in range(_WORST_CASES):
            game = WorstCase(self._referee, self._players, f"{seed}/{number}")
            game.play(self._settings)
            if game.table.winning and not _town_won(game):
                yield game.table.tick

    def pivot(self, outcomes: Sequence[_Outcome]) -> Pivot | None:
        """Replays the same deals without each role, dropping the lesser half after each round."""
        dealt = Counter(role for outcome in outcomes for role in outcome.roles)
        shifts: dict[str, list[int]] = {role: [] for role in sorted(dealt)}
        roles = [role for role in shifts if dealt[role] >= max(2, len(outcomes) // 10)]
        rounds = ceil(log2(len(roles) + 1))
        for _ in range(rounds):
            more = max(2, len(outcomes) // rounds // len(roles))
            for role in roles:
                deals = [outcome for outcome in outcomes if role in outcome.roles]
                for outcome in deals[len(shifts[role]) :][:more]:
                    shifts[role].append(outcome.town_won - self.play(outcome.seed, role).town_won)
            roles.sort(key=lambda role: -abs(fmean(shifts[role])))
            del roles[ceil(len(roles) / 2) :]
        if not roles:
            return None
        best = shifts[roles[0]]
        beyond_luck = abs(fmean(best)) > 2 * stdev(best) / sqrt(len(best))
        return Pivot(roles[0], fmean(best)) if beyond_luck else None

    def phase(self, tick: int) -> Sentence:
        table = Table("", {}, tick=tick, cycle=self._settings.clock.order)
        if table.cycle.night is Nights.SEPARATE:
            return say(f"phases.{table.phase}", number=table.number, vote=1)
        kind = "combined" if table.cycle.night is Nights.COMBINED else "day"
        return say(f"phases.{kind}", number=table.number, vote=1)


def _share(outcomes: Sequence[_Outcome]) -> float | None:
    enough = len(outcomes) >= _FEWEST_TO_COMPARE
    return fmean(outcome.town_won for outcome in outcomes) if enough else None


def usual_games(referee: Referee) -> int:
    """Fewer where roles are drawn from a rulebook, as those games take longer to play."""
    setup = referee.setup
    return 200 if setup.dealer or setup.deck or setup.pools else 500


def judge(
    referee: Referee,
    players: int | None = None,
    games: int | None = None,
    seed: str = "1",
    *,
    with_pivot: bool = True,
) -> Assessment:
    """Finding the pivot plays as many games again."""
    games = games or usual_games(referee)
    trials = _Trials(referee, players or usual_size(referee))
    outcomes = [trials.play(f"{seed}/{number}") for number in range(games)]
    decided = [outcome for outcome in outcomes if outcome.winner != DRAW] or outcomes
    town = fmean(outcome.town_won for outcome in decided)
    # Each further enemy faction has a claim to its share of the wins.
    scale = 2 / (1 + max(1, fmean(outcome.enemies for outcome in outcomes)))
    lost = [o.tick for o in outcomes if o.winner != DRAW and not o.town_won]
    earliest = min([*lost, *trials.losing_ticks(seed)], default=None)
    return Assessment(
        games,
        dict(Counter(outcome.winner for outcome in outcomes).most_common()),
        town,
        (EVEN[0] * scale, EVEN[1]),
        "enemies" if town < EVEN[0] * scale else "town" if town > EVEN[1] else "neither",
        FAIR[0] * scale <= town <= FAIR[1],
        _share([outcome for outcome in decided if outcome.good_start]),
        _share([outcome for outcome in decided if not outcome.good_start]),
        None if earliest is None else trials.phase(earliest),
        trials.pivot(outcomes) if with_pivot else None,
    )


def _percent(share: float) -> int:
    return round(100 * share)


def headline(verdict: Assessment) -> Sentence:
    return say("balance.headline", balanced=verdict.balanced, favours=verdict.favours)


def reasons(verdict: Assessment) -> Iterator[Sentence]:
    least, most = map(_percent, verdict.even)
    town = _percent(verdict.town)
    yield say("balance.estimate", town=town, games=verdict.games, least=least, most=most)
    if verdict.good_start is not None and verdict.bad_start is not None:
        good, bad = _percent(verdict.good_start), _percent(verdict.bad_start)
        yield say("balance.swing", good=good, bad=bad)
    if verdict.earliest_loss:
        yield say("balance.earliest_loss", phase=verdict.earliest_loss)
    if pivot := verdict.pivot:
        yield say("balance.pivot", role=pivot.role, points=_percent(pivot.shift))
