"""Voiding the last ruling. The journal keeps it: the undo is a new event."""

from dataclasses import replace

from modbot.game.engine.table import Table
from modbot.game.ids import SeatId
from modbot.game.live.commands.arguments import Arguments
from modbot.game.live.commands.declaring import command
from modbot.game.live.commands.forms import Form, Group
from modbot.game.live.decision import Decision
from modbot.game.live.events.public import Undone
from modbot.game.live.events.secret import Logged, Restored
from modbot.game.live.players import seats
from modbot.game.live.state.public import Gap
from modbot.game.live.state.secret import Checkpoint, Matter
from parsers.errors import InputError
from wording import Text, say


def _flips_since(decision: Decision, saved: Checkpoint) -> dict[SeatId, str]:
    public = decision.public
    if public.ending and public.ending.roles:
        return {seat: str(role) for seat, role in public.ending.roles.items()}
    return {
        seat.id: seat.fate.flip
        for seat in public.seats.values()
        if seat.fate and seat.fate.flip and seat.fate != saved.fates.get(seat.id)
    }


def _results_since(decision: Decision, saved: Checkpoint) -> dict[SeatId, tuple[Text, ...]]:
    return {
        seat: since
        for seat, results in decision.secret.results.items()
        if (since := results[len(saved.results.get(seat, ())) :])
    }


@command(
    "undo",
    say("undo.does"),
    Form(Group.CORRECTIONS, "Undo the last ruling", (), lambda game: bool(game.links)),
    warning="The last ruling is voided in public, and the game pauses. "
    "The answer lists what had been revealed, private results included.",
    after_the_end=True,
)
def _undo(decision: Decision, arguments: Arguments) -> str:
    saved = decision.secret.checkpoint
    if saved is None:
        raise InputError("There is no ruling to undo. Only the last one can be.")
    decision.record_posts()
    flips, results = _flips_since(decision, saved), _results_since(decision, saved)
    void = (Matter.VOTE, Matter.APPROVAL, Matter.ROLE)
    decision.drop(
        [i for i in decision.secret.queue if i.matter in void and i.number > saved.last_item]
    )
    phase = replace(saved.phase, serial=decision.phase.serial + 1, announced=True)
    decision.emit(
        Undone(
            saved.ruling, phase, saved.voting, saved.fates, saved.links, Gap(saved.moment), flips
        )
    )
    decision.emit(Restored(saved.results))
    decision.touched, decision.day_cut_short = True, False
    if saved.table is not None:
        decision.table = Table.from_json(dict(saved.table))
        decision.emit(Logged(phase.label, (f"The host undid the {saved.ruling}.",)))
        for seat in decision.public.seats.values():
            seats.tell_referee_names(decision, seat)
    for told in results:
        decision.tell(told, "results_void")
    revealed = [
        *(f"To everyone: {decision.name(seat)} is {flip}." for seat, flip in flips.items()),
        *(f"To {decision.name(seat)}: {line}" for seat, lines in results.items() for line in lines),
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
