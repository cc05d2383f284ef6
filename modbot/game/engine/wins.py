"""Who has won, and whether the game is over."""

from modbot.game.engine.round import Round
from modbot.game.engine.scene import Happening, Scene
from modbot.game.engine.table import Seat
from modbot.game.engine.triggers import fire
from modbot.game.roles.schema import Goal
from wording import say


def goal_of(run: Round, seat: Seat) -> tuple[Goal, Scene]:
    """The goal of the seat's newest role that has one, or else of its faction."""
    for holding in reversed(seat.holdings):
        goal = run.role(holding).goal
        if goal and run.is_active(seat, holding):
            return goal, run.scene(seat, holding)
    return run.faction(seat).goal, run.scene(seat)


def judge(run: Round, *, phase_ends: bool = False) -> None:
    """Record wins. Goals that do not end the game are judged last, since some wait for its end."""
    if run.table.winning:
        return
    goals = {seat: goal_of(run, seat) for seat in run.seats}
    _end_if_won(run, goals)
    quiet = run.table.tick - run.table.last_death
    if not run.living or (phase_ends and 0 < 2 * run.setup.quiet_cycles <= quiet):
        run.table.over = True
    for _ in range(2):  # One seat's win can be another's goal.
        for seat, (goal, scene) in goals.items():
            if not goal.ends and not seat.won and scene.holds(goal.when + goal.also):
                _crown(run, seat)


def _end_if_won(run: Round, goals: dict[Seat, tuple[Goal, Scene]]) -> None:
    verdicts: dict[tuple[str, tuple[str, ...]], bool] = {}
    met = []
    for seat, (goal, scene) in goals.items():
        if goal.ends:
            faction = run.faction(seat)
            key = (seat.id if faction.solo else faction.name, goal.when)
            if key not in verdicts:
                verdicts[key] = scene.holds(goal.when)
            if verdicts[key]:
                met.append(seat)
    if not met:
        return
    teams = {seat: goals[seat][0].team or run.faction(seat).name for seat in met}
    listed = list(run.setup.factions)
    first = min(
        met, key=lambda seat: (run.faction(seat).rank, listed.index(run.faction(seat).base))
    )
    run.table.over, run.table.winning = True, (teams[first],)
    for seat in met:
        goal, scene = goals[seat]
        if teams[seat] == teams[first] and scene.holds(goal.also):
            _crown(run, seat)


def _crown(run: Round, seat: Seat) -> None:
    seat.won = True
    if not run.table.over:
        run.log.append(say("cards.has_won", name=seat))
        fire(run, Happening("won", seat))
