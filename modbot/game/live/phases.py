"""From one stage to the next: dusk, twilight, night, the question window and dawn."""

from dataclasses import replace
from datetime import datetime

from modbot.game.day.outcome import is_over, outcome
from modbot.game.day.powers import SeatId
from modbot.game.live import ballots, calendar
from modbot.game.live.events.public import (
    Cause,
    DeadlineMoved,
    Halted,
    PhaseBegan,
    SilenceExcused,
    VotingClosed,
)
from modbot.game.live.events.secret import Drafted
from modbot.game.live.public import Gap, Link, Phase, Stage
from modbot.game.live.rulings import carry_out, publish, save, writeup_of
from modbot.game.live.secret import Item, Matter
from modbot.game.live.settings import NEVER
from modbot.game.live.turn import Turn
from modbot.game.live.writeup import Occasion, Writeup
from modbot.game.referee import Ruling


def usual_deadline(turn: Turn, stage: Stage, number: int, at: datetime) -> datetime | None:
    """The end of a stage that is announced at this time."""
    clock = turn.settings.clock
    if stage is Stage.DAY:
        return calendar.dusk_after(clock, at, number)
    if stage is Stage.NIGHT:
        return calendar.orders_close_after(clock, at) if turn.knows_roles else None
    window = clock.twilight if stage is Stage.TWILIGHT else clock.question_window
    return calendar.next_minute(at + window)


def _begin(turn: Turn, stage: Stage, number: int, *, electing: bool = False) -> None:
    turn.record_posts()
    public = turn.public
    own_thread = public.venue.new_threads and turn.settings.hosting.threads == "each-phase"
    own_thread &= not public.silent
    phase = Phase(
        stage=stage,
        number=number,
        began=turn.now,
        deadline=usual_deadline(turn, stage, number, turn.now),
        serial=public.phase.serial + 1,
        announced=public.silent,
        since_post=None if own_thread else public.last_post,
        electing=electing,
    )
    turn.emit(PhaseBegan(phase, Link(phase.label, phase.key, thread=own_thread)))
    turn.touched = True


def _hand_night_to_host(turn: Turn) -> None:
    public = turn.public
    chosen = ", ".join(turn.name(seat) for seat in public.condemned if seat in public.living)
    turn.alert(
        f"{turn.phase.label} is yours to run. The vote condemned {chosen or 'nobody'}. "
        'Say who died, as in "dead NAME as ROLE". Send "end night" to start the next day.'
    )


def begin_night(turn: Turn, number: int) -> None:
    _begin(turn, Stage.NIGHT, number)
    if turn.knows_roles:
        carry_out(turn, turn.referee.begin_night(turn.table))
    else:
        _hand_night_to_host(turn)


def begin_day(turn: Turn, number: int) -> None:
    if turn.knows_roles and turn.table.skip_day:
        publish(turn, Writeup(Occasion.SKIPPED, f"Day {number}"))
        begin_night(turn, number)
        return
    ruling = turn.referee.begin_day(turn.table) if turn.knows_roles else None
    turn.record_posts()
    turn.emit(SilenceExcused(turn.now - turn.public.dusk))
    _begin(turn, Stage.DAY, number, electing=bool(ruling and ruling.table.electing))
    if ruling:
        carry_out(turn, ruling)
    hold_for_replacement(turn)


def hold_for_replacement(turn: Turn) -> None:
    phase, hold = turn.phase, turn.settings.activity.hold_deadline
    seeking = any(seat.seeking for seat in turn.public.seats.values())
    if seeking and phase.stage is Stage.DAY and phase.deadline and not phase.held_from:
        until = calendar.next_minute(turn.now + hold)
        if hold and until > phase.deadline:
            turn.emit(DeadlineMoved(until, Cause.REPLACEMENT, held_from=phase.deadline))


def _enter(turn: Turn, stage: Stage, deadline: datetime | None) -> None:
    """A later stage of the same day or night. A window with no deadline is already shut."""
    turn.record_posts()
    window = deadline is not None and stage is not Stage.COUNT
    phase = replace(
        turn.phase,
        stage=stage,
        deadline=deadline,
        serial=turn.phase.serial + 1,
        announced=turn.public.silent or not window,
    )
    turn.emit(PhaseBegan(phase))
    turn.touched = True


def _open_twilight(turn: Turn, condemned: tuple[SeatId, ...], closed: datetime) -> None:
    turn.drop([i for i in turn.secret.queue if i.matter in (Matter.VOTE, Matter.EXTENSION)])
    turn.emit(VotingClosed(condemned))
    length = turn.settings.clock.twilight
    _enter(turn, Stage.TWILIGHT, calendar.window_end(length, closed, turn.now) if length else None)
    if turn.knows_roles:
        carry_out(turn, turn.referee.close_day(turn.table, list(condemned), turn.votes))


def _condemned(turn: Turn) -> tuple[SeatId, ...]:
    return outcome(turn.day, turn.chance, turn.phase.number).condemned


def cut_day_short(turn: Turn) -> None:
    turn.day_cut_short = False
    _open_twilight(turn, (), turn.now)


def close_voting(turn: Turn, *, hammer: bool) -> None:
    """Voting closes at `turn.moment`. The flip waits if a doubtful vote could change it."""
    save(turn, f"end of {turn.phase.label}")
    if hammer:
        turn.emit(PhaseBegan(replace(turn.phase, hammered=turn.moment, announced=True)))
        ballots.doubt_edits_after(turn, turn.moment)
    deciding = ballots.deciding_doubts(turn)
    if not deciding:
        closed = turn.now if hammer else turn.moment - calendar.MINUTE
        _open_twilight(turn, _condemned(turn), closed)
        return
    turn.emit(VotingClosed(None))
    _enter(turn, Stage.COUNT, turn.phase.deadline)
    turn.alert("Voting has closed. The flip waits, as a doubtful vote could change who goes.")
    for item in deciding:
        turn.enqueue(replace(item, due=turn.now + turn.settings.hosting.wait))


def conclude_count(turn: Turn) -> None:
    """The doubts are settled. A hammer that did not survive them reopens the day."""
    phase = turn.phase
    if phase.hammered is None or is_over(turn.day):
        _open_twilight(turn, _condemned(turn), turn.now)
        return
    turn.emit(PhaseBegan(replace(phase, stage=Stage.DAY, hammered=None, serial=phase.serial + 1)))
    turn.emit(Halted(Gap(phase.hammered, turn.now)))
    lost = turn.now - phase.hammered
    turn.emit(
        DeadlineMoved(
            phase.deadline and calendar.next_minute(phase.deadline + lost), Cause.REOPENED
        )
    )
    turn.touched = True


def close_orders(turn: Turn) -> None:
    save(turn, f"end of {turn.phase.label}")
    length = turn.settings.clock.question_window if turn.knows_roles else NEVER
    closed = turn.moment - calendar.MINUTE
    _enter(turn, Stage.DAWN, calendar.window_end(length, closed, turn.now) if length else None)
    if turn.knows_roles:
        carry_out(turn, turn.referee.close_night(turn.table))


def shut_window(turn: Turn) -> None:
    _enter(turn, turn.phase.stage, None)


def final_ruling(turn: Turn) -> tuple[Ruling, Occasion]:
    """How the day or night ends with what is in so far. Nothing is changed."""
    referee, table, stage = turn.referee, turn.table, turn.phase.stage
    if stage in (Stage.DAY, Stage.COUNT):
        table = referee.close_day(table, list(_condemned(turn)), turn.votes).table
    elif stage is Stage.NIGHT:
        table = referee.close_night(table).table
    if turn.phase.by_day:
        return referee.end_day(table), Occasion.DUSK
    return referee.end_night(table), Occasion.DAWN


def _awaits_approval(turn: Turn) -> bool:
    hosting = turn.settings.hosting
    if not (hosting.approve and turn.knows_roles) or turn.secret.approved == turn.phase.serial:
        return False
    if not any(item.matter is Matter.APPROVAL for item in turn.secret.queue):
        turn.emit(Drafted(writeup_of(turn, *final_ruling(turn))))
        due = turn.now + hosting.approve_within if hosting.approve_within else None
        text = f"The writeup of {turn.phase.label} waits for your approval."
        turn.enqueue(Item(Matter.APPROVAL, text, "approve", ("approve",), due))
    return True


def finish_phase(turn: Turn) -> None:
    """After the window: the writeup and the next phase, unless the host must approve first."""
    if _awaits_approval(turn):
        return
    phase = turn.phase
    turn.drop([item for item in turn.secret.queue if item.matter is Matter.APPROVAL])
    if turn.knows_roles:
        carry_out(turn, *final_ruling(turn))
    elif turn.secret.flavour:
        publish(turn, Writeup(Occasion.SUDDEN, phase.label, flavour=turn.secret.flavour))
    if turn.public.over:
        return
    if phase.by_day:
        begin_night(turn, phase.number)
    else:
        begin_day(turn, phase.number + 1)


def end_early(turn: Turn, cause: Cause) -> None:
    """The stage still closes on a fresh read, at the end of this minute."""
    now = calendar.this_minute(turn.now)
    phase = turn.phase
    if phase.deadline is None or phase.deadline > now or not phase.announced:
        turn.emit(DeadlineMoved(min(phase.deadline or now, now), cause))


def retime_late_announcement(turn: Turn, posted: datetime) -> None:
    """A phase runs from its announcement, so one that was held up gets its time back."""
    phase = turn.phase
    if phase.deadline is None or turn.public.paused:
        return
    usual = usual_deadline(turn, phase.stage, phase.number, posted)
    windowed = phase.stage in (Stage.TWILIGHT, Stage.DAWN)
    if usual and usual - phase.deadline > max(
        5 * calendar.MINUTE, NEVER if windowed else (usual - posted) / 20
    ):
        moved = usual_deadline(turn, phase.stage, phase.number, turn.now)
        turn.emit(DeadlineMoved(moved, Cause.LATE))
