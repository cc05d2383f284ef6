"""From one stage to the next: dusk, twilight, night, the question window and dawn."""

from dataclasses import replace
from datetime import datetime

from modbot.game.day.outcome import is_over, outcome
from modbot.game.engine.referee import Ruling
from modbot.game.ids import SeatId
from modbot.game.live.decision import Decision
from modbot.game.live.events.public import (
    Cause,
    DeadlineMoved,
    Halted,
    PhaseBegan,
    SilenceExcused,
    VotingClosed,
)
from modbot.game.live.events.secret import Drafted
from modbot.game.live.flow import calendar
from modbot.game.live.flow.rulings import carry_out, publish, save, writeup_of
from modbot.game.live.incoming import votes
from modbot.game.live.settings import NEVER
from modbot.game.live.state.public import Gap, Link, Phase, Stage
from modbot.game.live.state.secret import Item, Matter
from modbot.game.live.state.writeup import Occasion, Writeup


def usual_deadline(decision: Decision, stage: Stage, number: int, at: datetime) -> datetime | None:
    """The end of a stage that is announced at this time."""
    clock = decision.settings.clock
    if stage is Stage.DAY:
        return calendar.dusk_after(clock, at, number)
    if stage is Stage.NIGHT:
        return calendar.orders_close_after(clock, at) if decision.knows_roles else None
    window = clock.twilight if stage is Stage.TWILIGHT else clock.question_window
    return calendar.next_minute(at + window)


def _begin(decision: Decision, stage: Stage, number: int, *, electing: bool = False) -> None:
    decision.record_posts()
    public = decision.public
    own_thread = public.venue.new_threads and decision.settings.hosting.threads == "each-phase"
    own_thread &= not public.silent
    phase = Phase(
        stage=stage,
        number=number,
        began=decision.now,
        deadline=usual_deadline(decision, stage, number, decision.now),
        serial=public.phase.serial + 1,
        announced=public.silent,
        since_post=None if own_thread else public.last_post,
        electing=electing,
    )
    decision.emit(PhaseBegan(phase, Link(phase.label, phase.key, thread=own_thread)))
    decision.touched = True


def _hand_night_to_host(decision: Decision) -> None:
    public = decision.public
    chosen = ", ".join(decision.name(seat) for seat in public.condemned if seat in public.living)
    decision.alert(
        f"{decision.phase.label} is yours to run. The vote condemned {chosen or 'nobody'}. "
        'Say who died, as in "dead NAME as ROLE". Send "end night" to start the next day.'
    )


def begin_night(decision: Decision, number: int) -> None:
    _begin(decision, Stage.NIGHT, number)
    if decision.knows_roles:
        carry_out(decision, decision.referee.begin_night(decision.table))
    else:
        _hand_night_to_host(decision)


def begin_day(decision: Decision, number: int) -> None:
    if decision.knows_roles and decision.table.skip_day:
        publish(decision, Writeup(Occasion.SKIPPED, f"Day {number}"))
        begin_night(decision, number)
        return
    ruling = decision.referee.begin_day(decision.table) if decision.knows_roles else None
    decision.record_posts()
    decision.emit(SilenceExcused(decision.now - decision.public.dusk))
    _begin(decision, Stage.DAY, number, electing=bool(ruling and ruling.table.electing))
    if ruling:
        carry_out(decision, ruling)
    hold_for_replacement(decision)


def hold_for_replacement(decision: Decision) -> None:
    phase, hold = decision.phase, decision.settings.activity.hold_deadline
    seeking = any(seat.seeking for seat in decision.public.seats.values())
    if seeking and phase.stage is Stage.DAY and phase.deadline and not phase.held_from:
        until = calendar.next_minute(decision.now + hold)
        if hold and until > phase.deadline:
            decision.emit(DeadlineMoved(until, Cause.REPLACEMENT, held_from=phase.deadline))


def _enter(decision: Decision, stage: Stage, deadline: datetime | None) -> None:
    """A later stage of the same day or night. A window with no deadline is already shut."""
    decision.record_posts()
    window = deadline is not None and stage is not Stage.COUNT
    phase = replace(
        decision.phase,
        stage=stage,
        deadline=deadline,
        serial=decision.phase.serial + 1,
        announced=decision.public.silent or not window,
    )
    decision.emit(PhaseBegan(phase))
    decision.touched = True


def _open_twilight(decision: Decision, condemned: tuple[SeatId, ...], closed: datetime) -> None:
    decision.drop([i for i in decision.secret.queue if i.matter in (Matter.VOTE, Matter.EXTENSION)])
    decision.emit(VotingClosed(condemned))
    length = decision.settings.clock.twilight
    _enter(
        decision,
        Stage.TWILIGHT,
        calendar.window_end(length, closed, decision.now) if length else None,
    )
    if decision.knows_roles:
        carry_out(
            decision, decision.referee.close_day(decision.table, list(condemned), decision.votes)
        )


def _condemned(decision: Decision) -> tuple[SeatId, ...]:
    return outcome(decision.day, decision.chance, decision.phase.number).condemned


def cut_day_short(decision: Decision) -> None:
    decision.day_cut_short = False
    _open_twilight(decision, (), decision.now)


def close_voting(decision: Decision, *, hammer: bool) -> None:
    """Voting closes at `turn.moment`. The flip waits if a doubtful vote could change it."""
    save(decision, f"end of {decision.phase.label}")
    if hammer:
        decision.emit(PhaseBegan(replace(decision.phase, hammered=decision.moment, announced=True)))
        votes.doubt_edits_after(decision, decision.moment)
    deciding = votes.deciding_doubts(decision)
    if not deciding:
        closed = decision.now if hammer else decision.moment - calendar.MINUTE
        _open_twilight(decision, _condemned(decision), closed)
        return
    decision.emit(VotingClosed(None))
    _enter(decision, Stage.COUNT, decision.phase.deadline)
    decision.alert("Voting has closed. The flip waits, as a doubtful vote could change who goes.")
    for item in deciding:
        decision.enqueue(replace(item, due=decision.now + decision.settings.hosting.wait))


def conclude_count(decision: Decision) -> None:
    """The doubts are settled. A hammer that did not survive them reopens the day."""
    phase = decision.phase
    if phase.hammered is None or is_over(decision.day):
        _open_twilight(decision, _condemned(decision), decision.now)
        return
    decision.emit(
        PhaseBegan(replace(phase, stage=Stage.DAY, hammered=None, serial=phase.serial + 1))
    )
    decision.emit(Halted(Gap(phase.hammered, decision.now)))
    lost = decision.now - phase.hammered
    decision.emit(
        DeadlineMoved(
            phase.deadline and calendar.next_minute(phase.deadline + lost), Cause.REOPENED
        )
    )
    decision.touched = True


def close_orders(decision: Decision) -> None:
    save(decision, f"end of {decision.phase.label}")
    length = decision.settings.clock.question_window if decision.knows_roles else NEVER
    closed = decision.moment - calendar.MINUTE
    _enter(
        decision, Stage.DAWN, calendar.window_end(length, closed, decision.now) if length else None
    )
    if decision.knows_roles:
        carry_out(decision, decision.referee.close_night(decision.table))


def shut_window(decision: Decision) -> None:
    _enter(decision, decision.phase.stage, None)


def final_ruling(decision: Decision) -> tuple[Ruling, Occasion]:
    """How the day or night ends with what is in so far. Nothing is changed."""
    referee, table, stage = decision.referee, decision.table, decision.phase.stage
    if stage in (Stage.DAY, Stage.COUNT):
        table = referee.close_day(table, list(_condemned(decision)), decision.votes).table
    elif stage is Stage.NIGHT:
        table = referee.close_night(table).table
    if decision.phase.by_day:
        return referee.end_day(table), Occasion.DUSK
    return referee.end_night(table), Occasion.DAWN


def _awaits_approval(decision: Decision) -> bool:
    hosting = decision.settings.hosting
    if (
        not (hosting.approve and decision.knows_roles)
        or decision.secret.approved == decision.phase.serial
    ):
        return False
    if not any(item.matter is Matter.APPROVAL for item in decision.secret.queue):
        decision.emit(Drafted(writeup_of(decision, *final_ruling(decision))))
        due = decision.now + hosting.approve_within if hosting.approve_within else None
        text = f"The writeup of {decision.phase.label} waits for your approval."
        decision.enqueue(Item(Matter.APPROVAL, text, "approve", ("approve",), due))
    return True


def finish_phase(decision: Decision) -> None:
    """After the window: the writeup and the next phase, unless the host must approve first."""
    if _awaits_approval(decision):
        return
    phase = decision.phase
    decision.drop([item for item in decision.secret.queue if item.matter is Matter.APPROVAL])
    if decision.knows_roles:
        carry_out(decision, *final_ruling(decision))
    elif decision.secret.flavour:
        publish(decision, Writeup(Occasion.SUDDEN, phase.label, flavour=decision.secret.flavour))
    if decision.public.over:
        return
    if phase.by_day:
        begin_night(decision, phase.number)
    else:
        begin_day(decision, phase.number + 1)


def end_early(decision: Decision, cause: Cause) -> None:
    """The stage still closes on a fresh read, at the end of this minute."""
    now = calendar.this_minute(decision.now)
    phase = decision.phase
    if phase.deadline is None or phase.deadline > now or not phase.announced:
        decision.emit(DeadlineMoved(min(phase.deadline or now, now), cause))


def retime_late_announcement(decision: Decision, posted: datetime) -> None:
    """A phase runs from its announcement, so one that was held up gets its time back."""
    phase = decision.phase
    if phase.deadline is None or decision.public.paused:
        return
    usual = usual_deadline(decision, phase.stage, phase.number, posted)
    windowed = phase.stage in (Stage.TWILIGHT, Stage.DAWN)
    if usual and usual - phase.deadline > max(
        5 * calendar.MINUTE, NEVER if windowed else (usual - posted) / 20
    ):
        moved = usual_deadline(decision, phase.stage, phase.number, decision.now)
        decision.emit(DeadlineMoved(moved, Cause.LATE))
