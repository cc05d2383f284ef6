"""Who has won, and whether the game is over."""

from modbot.game.engine.round import Round
from modbot.game.engine.scene import Happening, Scene
from modbot.game.engine.table import Holding, Seat
from modbot.game.engine.triggers import fire
from modbot.game.roles.schema import Goal
from wording import say

Aspiration = tuple[Seat, Goal, Holding | None]
"""A seat's goal, and the role that gives it if its faction does not."""


def _aspiration(run: Round, seat: Seat) -> Aspiration:
    library = run.library
    for holding in reversed(seat.holdings):
        goal = library.role(holding.name).goal
        if goal and run.is_active(seat, holding):
            return seat, goal, holding
    return seat, library.faction(seat.faction).goal, None


def goal_of(run: Round, seat: Seat) -> tuple[Goal, Scene]:
    """The goal of the seat's newest role that has one, or else of its faction."""
    _, goal, holding = _aspiration(run, seat)
    return goal, run.scene(seat, holding)


def judge(run: Round, *, phase_ends: bool = False) -> None:
    """Record wins. Goals that do not end the game are judged last, since some wait for its end."""
    if run.table.winning:
        return
    goals = [_aspiration(run, seat) for seat in run.seats]
    if met := _met_for_good(run, goals):
        _end_game(run, met)
    quiet = run.table.tick - run.table.last_death
    if not run.living or (phase_ends and 0 < 2 * run.setup.quiet_cycles <= quiet):
        run.table.over = True
    personal = [each for each in goals if not each[1].ends]
    for seat, goal, holding in 2 * personal:  # One seat's win can be another's goal.
        if not seat.won and run.scene(seat, holding).holds(goal.when + goal.also):
            _crown(run, seat)


def _met_for_good(run: Round, goals: list[Aspiration]) -> list[Aspiration]:
    """The goals that are met and end the game. Each is judged once for a whole faction."""
    verdicts: dict[tuple[str, tuple[str, ...]], bool] = {}
    met = []
    for seat, goal, holding in goals:
        if goal.ends:
            faction = run.library.faction(seat.faction)
            key = (seat.id if faction.solo else faction.name, goal.when)
            if key not in verdicts:
                verdicts[key] = run.scene(seat, holding).holds(goal.when)
            if verdicts[key]:
                met.append((seat, goal, holding))
    return met


def _end_game(run: Round, met: list[Aspiration]) -> None:
    teams = {seat: goal.team or run.faction(seat).name for seat, goal, _ in met}
    listed = list(run.setup.factions)
    first = min(
        teams, key=lambda seat: (run.faction(seat).rank, listed.index(run.faction(seat).base))
    )
    run.table.over, run.table.winning = True, (teams[first],)
    for seat, goal, holding in met:
        if teams[seat] == teams[first] and run.scene(seat, holding).holds(goal.also):
            _crown(run, seat)


def _crown(run: Round, seat: Seat) -> None:
    seat.won = True
    if not run.table.over:
        run.log.append(say("cards.has_won", name=seat))
        fire(run, Happening("won", seat))
