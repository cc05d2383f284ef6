"""The turning of days and nights, as far as roles care."""

from collections.abc import Sequence

from modbot.game.engine import holdings
from modbot.game.engine.deaths import doom, settle
from modbot.game.engine.night.resolution import resolve
from modbot.game.engine.round import Round
from modbot.game.engine.ruling import Votes
from modbot.game.engine.scene import Happening
from modbot.game.engine.table import Word
from modbot.game.engine.triggers import fire, fire_all
from modbot.game.engine.wins import judge

EVENTS = {
    "dealt": "Roles have been dealt.",
    "gained": "This role has just been dealt or given.",
    "expiring": "This role's last phase is being resolved.",
    "dawn": "A day begins.",
    "posted": "The seat has posted in the thread; `{said}` is the text.",
    "voted": "The votes on the seat have changed.",
    "dusk": "The vote has closed, and nobody has been lynched yet.",
    "elected": "The seat has won an election.",
    "lynching": "The seat is about to be lynched; `other` is the last voter. Can be stopped.",
    "sunset": "The day's lynch, if any, is over.",
    "nightfall": "A night begins.",
    "resolving": "The night's orders are in, and none has been resolved.",
    "acting": "The seat's action has been declared, and can still be altered or foiled.",
    "targeted": "An action of `other` arrives. Can be stopped or diverted.",
    "visited": "An action of `other` has reached the seat.",
    "acted": "The seat's action has set out unblocked.",
    "affected": "One effect of `other`, no kill, is about to land. Can be stopped or diverted.",
    "attacked": "A kill by `other` is about to land. Can be stopped or diverted.",
    "survived": "A kill by `other` was stopped.",
    "killed": "A kill by `other` has landed; the seat dies when the step ends.",
    "inspected": "`other` is reading the seat, and the result can be rewritten.",
    "learning": "The seat is reading `other`, and the result can be rewritten.",
    "resolved": "Every action of the night is over, and the doomed are yet to die.",
    "died": "The seat has died; `other` is its killer.",
    "returned": "The seat is back in play.",
    "converted": "The seat has changed faction.",
    "won": "The seat has won, and the game goes on.",
    "morning": "The night's dead have fallen.",
}


def finish(run: Round, *, phase_ends: bool = False) -> None:
    """Settle deaths and wins. The doomed may trigger more of either."""
    settle(run)
    judge(run, phase_ends=phase_ends)
    if run.doomed:
        finish(run, phase_ends=phase_ends)


def _begin(run: Round, event: str) -> None:
    table = run.table
    table.closed, table.passes, table.asked, table.answers = False, (), (), {}
    table.electing = False
    if event == "dawn":
        table.condemned, table.votes, table.needed = (), (), None
        table.electing = bool(run.setup.elects) and run.scene(run.seats[0]).holds(run.setup.elects)
    fire_all(run, event)
    if run.doomed or run.returned:
        finish(run)


def begin_day(run: Round) -> None:
    run.table.tick += 2 - run.table.tick % 2
    _begin(run, "dawn")


def begin_night(run: Round) -> None:
    if run.table.phase == "night":
        skip_day(run)
    run.table.tick += 1
    _begin(run, "nightfall")


def skip_day(run: Round) -> None:
    """A day that is not played still passes, for whatever ends with it."""
    run.table.tick += 1
    run.table.condemned, run.table.votes = (), ()
    end_day(run)


def count_votes(run: Round, votes: Votes) -> None:
    run.table.votes, run.table.needed = tuple(votes.standing.items()), votes.needed


def close_day(run: Round, condemned: Sequence[str], votes: Votes) -> None:
    count_votes(run, votes)
    run.table.condemned = tuple(key for key in condemned if key in run.table.seats)
    run.table.closed = True


def end_day(run: Round) -> None:
    table = run.table
    table.skip_day = False
    if table.orders or "expiring" in run.heard:
        resolve(run, "dusk")
    fire_all(run, "dusk")
    for seat in [table.seats[key] for key in table.condemned]:
        if not seat.alive:
            continue
        hammer = next(
            (run.seat(v) for v, target in reversed(table.votes) if target == seat.id), None
        )
        if table.electing:
            fire(run, Happening("elected", seat, hammer))
        elif stopped := fire(run, Happening("lynching", seat, hammer)).stopped:
            run.log.append(f"The lynch of {seat} is stopped by {stopped}.")
        else:
            doom(run, seat, "lynch", manner="lynch")
    _end(run, "sunset")


def end_night(run: Round) -> None:
    run.table.closed = True
    resolve(run, "night")
    _end(run, "morning")
    run.table.early_answers = ()
    # The order of falling would show whose death brought on whose.
    seating = list(run.table.seats)
    run.deaths.sort(key=lambda death: seating.index(death.seat))


def _end(run: Round, event: str) -> None:
    table = run.table
    settle(run)
    fire_all(run, event)
    settle(run)
    for word in table.untold:
        if word.tick <= table.tick and table.seats[word.seat].alive:
            run.tell(table.seats[word.seat], word.text, word.values)
    table.untold = tuple(word for word in table.untold if word.tick > table.tick)
    holdings.expire(run)
    finish(run, phase_ends=True)
    table.closed, table.asked = True, ()
    run.questions.sort(key=lambda question: question.key)


def remember(run: Round) -> None:
    """Keep what each seat was told, for replacements and for roles that dig it up."""
    tick = run.table.tick
    run.table.told += tuple(Word(tick, n.seat, n.text, n.values) for n in run.notices)
