"""Voiding the last ruling. The journal keeps it: the undo is a new event."""

from dataclasses import replace

from modbot.game.day.powers import SeatId
from modbot.game.live import seats
from modbot.game.live.events.public import Undone
from modbot.game.live.events.secret import Logged, Restored
from modbot.game.live.hosting.order import Order
from modbot.game.live.public import Gap
from modbot.game.live.secret import Checkpoint, Matter
from modbot.game.live.turn import Turn
from modbot.game.table import Table
from parsers.errors import InputError


def _flips_since(turn: Turn, saved: Checkpoint) -> dict[SeatId, str]:
    public = turn.public
    if public.ending and public.ending.roles:
        return dict(public.ending.roles)
    return {
        seat.id: seat.fate.flip
        for seat in public.seats.values()
        if seat.fate and seat.fate.flip and seat.fate != saved.fates.get(seat.id)
    }


def _results_since(turn: Turn, saved: Checkpoint) -> dict[SeatId, tuple[str, ...]]:
    return {
        seat: since
        for seat, results in turn.secret.results.items()
        if (since := results[len(saved.results.get(seat, ())) :])
    }


def undo(turn: Turn, order: Order) -> str:
    saved = turn.secret.checkpoint
    if saved is None:
        raise InputError("There is no ruling to undo. Only the last one can be.")
    turn.record_posts()
    flips, results = _flips_since(turn, saved), _results_since(turn, saved)
    void = (Matter.VOTE, Matter.APPROVAL, Matter.ROLE)
    turn.drop([i for i in turn.secret.queue if i.matter in void and i.number > saved.last_item])
    phase = replace(saved.phase, serial=turn.phase.serial + 1, announced=True)
    turn.emit(
        Undone(
            saved.ruling, phase, saved.voting, saved.fates, saved.links, Gap(saved.moment), flips
        )
    )
    turn.emit(Restored(saved.results))
    turn.touched, turn.day_cut_short = True, False
    if saved.table is not None:
        turn.table = Table.from_json(dict(saved.table))
        turn.emit(Logged(phase.label, (f"The host undid the {saved.ruling}.",)))
        for seat in turn.public.seats.values():
            seats.tell_referee_names(turn, seat)
    for told in results:
        turn.tell(told, "results_void")
    revealed = [
        *(f"To everyone: {turn.name(seat)} is {flip}." for seat, flip in flips.items()),
        *(f"To {turn.name(seat)}: {line}" for seat, lines in results.items() for line in lines),
    ]
    return "\n".join(
        [
            f'The {saved.ruling} is void, and the game is paused. Correct it, then send "resume".',
            "Already revealed, unless it was still unsent:"
            if revealed
            else "Nothing was revealed.",
            *revealed,
        ]
    )
