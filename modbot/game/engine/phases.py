"""The turning of days and nights, as far as roles care."""

from collections.abc import Sequence

from modbot.game.engine import holdings, switches
from modbot.game.engine.cycle import Nights
from modbot.game.engine.deaths import doom, settle
from modbot.game.engine.night.resolution import resolve
from modbot.game.engine.round import Round
from modbot.game.engine.ruling import Votes
from modbot.game.engine.scene import Happening
from modbot.game.engine.table import Life, Seat, Word
from modbot.game.engine.triggers import fire, fire_all
from modbot.game.engine.wins import judge
from wording import say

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
    if run.ends_day:
        run.table.more_votes = 0
    if run.table.switches.winners_leave and not run.table.over:
        switches.send_winners_home(run)
    if run.doomed:
        finish(run, phase_ends=phase_ends)


def _reopen(run: Round) -> None:
    table = run.table
    table.closed, table.passes, table.asked, table.answers = False, (), (), {}
    table.electing = table.day_goes_on = False


def _begin(run: Round, event: str) -> None:
    table = run.table
    _reopen(run)
    if event == "dawn":
        table.condemned, table.votes, table.needed = (), (), None
        table.electing = bool(run.setup.elects) and run.scene(run.seats[0]).holds(run.setup.elects)
    fire_all(run, event)
    if run.doomed or run.returned:
        finish(run)


def begin_choice(run: Round) -> None:
    _reopen(run)
    run.table.tick, run.table.choosing = 1, True


def _end_choice(run: Round) -> None:
    """What is picked is held since the deal, like every other role."""
    run.table.tick, run.table.choosing = 0, False
    fire_all(run, "pregame")
    finish(run)


def begin_day(run: Round) -> None:
    """The next vote: the same day's, if it has another, or else a new day's."""
    table = run.table
    if table.day_goes_on:
        passes = table.passes
        _reopen(run)
        table.passes, table.condemned, table.votes = passes, (), ()
        table.vote_number, table.more_votes = table.vote_number + 1, table.more_votes - 1
        return
    table.tick += 2 - table.tick % 2
    table.vote_number, table.more_votes = 1, table.more_votes + table.cycle.lynches - 1
    _begin(run, "dawn")


def begin_night(run: Round) -> None:
    if run.table.phase == "night":
        skip_day(run)
    run.table.tick += 1
    _begin(run, "nightfall")


def skip_day(run: Round) -> None:
    """A day that is not played still passes, for whatever ends with it."""
    run.table.tick += 1
    run.table.condemned, run.table.votes, run.table.skip_day = (), (), False
    _hold_vote(run)
    _end(run, "sunset")


def count_votes(run: Round, votes: Votes) -> None:
    run.table.votes, run.table.needed = tuple(votes.standing.items()), votes.needed


def close_day(run: Round, condemned: Sequence[str], votes: Votes) -> None:
    count_votes(run, votes)
    run.table.condemned = tuple(key for key in condemned if key in run.table.seats)
    run.table.closed = True


def _hold_vote(run: Round) -> None:
    table = run.table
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
            run.log.append(say("phases.lynch_stopped", name=seat, cause=stopped))
        else:
            doom(run, seat, "lynch", manner="lynch")


def end_day(run: Round, leaving: Sequence[str] = ()) -> None:
    """Settle the vote. After the day's last, the night too unless that is a phase of its own."""
    table = run.table
    table.skip_day &= table.vote_number > 1
    table.day_goes_on = table.more_votes > 0
    present = run.living if table.combined else []
    _hold_vote(run)
    settle(run)
    table.day_goes_on = table.more_votes > 0
    if not table.combined or table.day_goes_on:
        _strike_out(run, leaving)
    if table.day_goes_on:
        finish(run)
        _shut(run)
    elif table.cycle.night is Nights.SEPARATE:
        _end(run, "sunset")
    else:
        _wind_up(run, "sunset")
        _pass_night(run, [seat for seat in present if seat.life is Life.DEAD], leaving)


def _strike_out(run: Round, leaving: Sequence[str]) -> None:
    """They go before wins are judged, so that no side wins by a player who is already out."""
    for key in leaving:
        doom(run, run.table.seats[key], "strikes", manner="strikes")


def _pass_night(run: Round, lynched: Sequence[Seat], leaving: Sequence[str]) -> None:
    """A night that is not played still passes, for whatever ends with it."""
    table = run.table
    table.tick += 1
    if table.cycle.night is Nights.COMBINED and not table.over:
        fire_all(run, "nightfall")
        settle(run)
        _resolve_night(run, leaving, lynched)
    else:
        table.skip_day, table.early_answers = False, ()
        _end(run, "morning")


def end_night(run: Round, leaving: Sequence[str] = ()) -> None:
    run.table.closed = True
    if run.table.choosing:
        _end_choice(run)
    else:
        _resolve_night(run, leaving)


def _resolve_night(run: Round, leaving: Sequence[str], lynched: Sequence[Seat] = ()) -> None:
    """Those `lynched` in the same phase still act and are acted on, as all happens at once."""
    earlier = len(run.deaths)
    run.table.last_orders = run.table.orders
    if run.table.switches.mandatory_kill:
        switches.draw_missing_kills(run)
    for seat in lynched:
        seat.life = Life.ALIVE
    resolve(run, "night")
    for seat in lynched:
        seat.life = Life.DEAD
        run.doomed.pop(seat, None)
    _strike_out(run, leaving)
    _end(run, "morning")
    run.table.early_answers = ()
    # The order of falling would show whose death brought on whose.
    seating = list(run.table.seats)
    run.deaths[earlier:] = sorted(run.deaths[earlier:], key=lambda d: seating.index(d.seat))


def _wind_up(run: Round, event: str) -> None:
    table = run.table
    settle(run)
    fire_all(run, event)
    settle(run)
    for word in table.untold:
        if word.tick <= table.tick and table.seats[word.seat].alive:
            run.tell(table.seats[word.seat], word.text, word.values)
    table.untold = tuple(word for word in table.untold if word.tick > table.tick)
    holdings.expire(run)


def _end(run: Round, event: str) -> None:
    _wind_up(run, event)
    finish(run, phase_ends=True)
    _shut(run)


def _shut(run: Round) -> None:
    run.table.closed, run.table.asked = True, ()
    run.questions.sort(key=lambda question: question.key)


def remember(run: Round) -> None:
    """Keep what each seat was told, for replacements and for roles that dig it up."""
    tick = run.table.tick
    run.table.told += tuple(Word(tick, n.seat, n.text, n.values) for n in run.notices)
