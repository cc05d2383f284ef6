"""Taking back one command of the host's, and leaving alone what players have done since."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any, TypeVar

from modbot.game.day.ledger import Entry, EntryKind, Vote
from modbot.game.engine.table import Table
from modbot.game.ids import SeatId
from modbot.game.live.decision import Decision
from modbot.game.live.events import Event
from modbot.game.live.events.conduct import BallotCast
from modbot.game.live.events.public import (
    Announced,
    Cause,
    DeadlineMoved,
    Halted,
    Ruled,
    SeatChange,
    SeatChanged,
)
from modbot.game.live.events.secret import Approved, Logged, ResultSent
from modbot.game.live.events.undoing import Corrected, TakenBack
from modbot.game.live.events.voting import Tallied, Voted
from modbot.game.live.flow.rulings import show_powers
from modbot.game.live.state import State
from modbot.game.live.state.items import Matter
from modbot.game.live.state.patch import changes, patched
from modbot.game.live.state.public import Stage
from modbot.game.live.state.steps import Correction, Shift, TableShift
from modbot.game.live.undoing.rulings import put_table_back
from parsers.errors import InputError
from wording import say

T = TypeVar("T")

_SHARED_LISTS = (("orders",), ("passes",))
_ONLY_GROW = (("serial",), ("told",))


def _shift(before: T, after: T) -> Shift[T] | None:
    return None if before == after else Shift(before, after)


def _at(table: Any, path: Sequence[str]) -> Any:
    return reduce(lambda v, key: v.get(key) if isinstance(v, Mapping) else None, path, table)


def _is_final(event: Event) -> bool:
    """Whether it told somebody what cannot be untold, or changed what is not kept here."""
    told = isinstance(event, Announced | Ruled | ResultSent | BallotCast | Approved)
    return told or (isinstance(event, SeatChanged) and event.change is not SeatChange.NAMED)


def record(decision: Decision, command: str, before: State, since: int, *, undoable: bool) -> None:
    """Keep what a command changed. It began at `before`, when there were `since` events."""
    decision.record_table()
    events, phase = decision.events[since:], before.public.phase
    own_step = decision.secret.steps != before.secret.steps
    if own_step or not events or any(isinstance(event, Halted | Tallied) for event in events):
        return
    made = Correction(before.secret.steps.last + 1, command[:200], decision.moment, phase)
    if not undoable or any(map(_is_final, events)):
        decision.emit(Corrected(replace(made, final=True)))
        return
    old, new, table = before.public, decision.public, decision.secret.table
    waiting = {item.number for item in decision.secret.queue}
    correction = replace(
        made,
        votes=_shift(old.voting.cast, new.voting.cast),
        deadline=_shift(old.phase.deadline, new.phase.deadline),
        nicknames={
            seat.id: shift
            for seat in old.seats.values()
            if (shift := _shift(seat.holder.nicknames, new.seats[seat.id].holder.nicknames))
        },
        table=tuple(
            TableShift(path, value, _at(table, path))
            for path, value in changes(table, before.secret.table)
            if path not in _ONLY_GROW
        ),
        settled=tuple(
            item
            for item in before.secret.queue
            if item.number not in waiting and item.matter is not Matter.APPROVAL
        ),
    )
    decision.emit(Corrected(correction))


def within_reach(decision: Decision, correction: Correction) -> bool:
    """No ruling has been built on it."""
    then, now = correction.phase, decision.phase
    later = any(ruling.number > correction.number for ruling in decision.secret.steps.rulings)
    return not later and (then.stage, then.label) == (now.stage, now.label)


def _reverted(before: Sequence[T], after: Sequence[T], now: Sequence[T]) -> list[T]:
    """`now` less the change from `before` to `after`. What comes back gets its old place."""
    old = [each for each in before if each in now or each not in after]
    return old + [each for each in now if each not in old and each not in after]


def _changed_since(correction: Correction) -> InputError:
    return InputError(say("undo.changed_since", command=correction.command))


def _votes_back(decision: Decision, correction: Correction, shift: Shift[tuple[Vote, ...]]) -> None:
    """Whoever has voted since keeps that vote."""
    voting = decision.public.voting
    since = {vote.voter for vote in set(voting.cast) ^ set(shift.after)}
    since |= {
        s for s, last in voting.ballots.items() if last.post and last.time > correction.moment
    }
    before, after = ([v for v in c if v.voter not in since] for c in (shift.before, shift.after))
    cast = tuple(_reverted(before, after, voting.cast))
    if cast == voting.cast:
        raise _changed_since(correction)
    standing = {vote.voter: vote for vote in cast}
    for seat in sorted({vote.voter for vote in set(before) ^ set(after)}):
        vote = standing.get(seat)
        entry = (
            Entry(EntryKind.VOTE, None, seat, vote.target)
            if vote
            else Entry(EntryKind.UNVOTE, None, seat)
        )
        decision.emit(Voted((entry,), decision.moment, ruled=True, restored=cast))
    decision.count_again()


def _clashes(shift: TableShift, now: Any) -> bool:
    if shift.path not in _SHARED_LISTS:
        return bool(now != shift.after)
    if any(each not in now for each in shift.after if each not in shift.before):
        return True
    if shift.path != ("orders",):
        return False
    returning = [order for order in shift.before if order not in shift.after]
    return any(
        new["seat"] == old["seat"] or new["ability"] == old["ability"]
        for new in now
        if new not in shift.after
        for old in returning
    )


def _table_back(decision: Decision, correction: Correction) -> None:
    now, patch = decision.table.to_json(), []
    for shift in correction.table:
        value = _at(now, shift.path)
        if _clashes(shift, value):
            raise _changed_since(correction)
        shared = shift.path in _SHARED_LISTS
        patch.append(
            (shift.path, _reverted(shift.before, shift.after, value) if shared else shift.before)
        )
    table, status = Table.from_json(patched(now, patch)), decision.referee.status
    actors: list[SeatId] = [
        seat
        for seat in decision.public.living
        if status(table, seat) != status(decision.table, seat)
    ]
    put_table_back(decision, table, [] if correction.nicknames else actors)
    line = say("undo.logged_command", command=correction.command)
    decision.emit(Logged(decision.phase.label, (line,)))
    if decision.phase.stage is Stage.DAY:
        show_powers(decision)
    decision.count_again()


def _deadline_back(decision: Decision, correction: Correction) -> None:
    old, public = correction.phase, decision.public
    if correction.deadline is None:
        return
    if correction.deadline.after != public.phase.deadline:
        raise _changed_since(correction)
    if old.deadline and old.deadline <= decision.now and not public.paused:
        raise InputError(say("undo.deadline_passed"))
    timed_from = old.timed_from or (public.gap.start if public.gap else None)
    decision.emit(
        DeadlineMoved(old.deadline, Cause.HOST, old.held_from, old.fixed, old.latest, timed_from)
    )


def take_back(decision: Decision, correction: Correction) -> None:
    if correction.final:
        raise InputError(say("undo.final", command=correction.command))
    if not within_reach(decision, correction):
        raise InputError(say("undo.built_on", command=correction.command))
    for seat, names in correction.nicknames.items():
        holder = decision.public.seats[seat].holder
        kept = tuple(_reverted(names.before, names.after, holder.nicknames))
        decision.change_seat(seat, SeatChange.NAMED, holder=replace(holder, nicknames=kept))
    if correction.votes:
        _votes_back(decision, correction, correction.votes)
    if correction.table:
        _table_back(decision, correction)
    _deadline_back(decision, correction)
    for item in correction.settled:
        # The host gets time to answer again, or the default would apply at once.
        due = item.due and max(item.due, decision.now + decision.settings.hosting.wait)
        decision.enqueue(replace(item, due=due))
    decision.emit(TakenBack(correction.number))
