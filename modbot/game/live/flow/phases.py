"""From one stage to the next: dusk, twilight, night, the question window and dawn."""

from dataclasses import replace
from datetime import datetime

from modbot.game.day.outcome import is_over, outcome
from modbot.game.engine.cycle import CycleRules, Nights
from modbot.game.engine.referee import Ruling
from modbot.game.ids import SeatId
from modbot.game.live.decision import Decision
from modbot.game.live.events.public import Cause, DeadlineMoved, Halted, PhaseBegan, SilenceExcused
from modbot.game.live.events.secret import Drafted
from modbot.game.live.events.voting import VotingClosed
from modbot.game.live.flow import calendar, count, story
from modbot.game.live.flow.rulings import carry_out, publish, save, writeup_of
from modbot.game.live.incoming import doubts, votes
from modbot.game.live.players import strikes
from modbot.game.live.settings import NEVER
from modbot.game.live.state.marks import Counted
from modbot.game.live.state.public import Gap, Link, Phase, PhaseKind, Stage
from modbot.game.live.state.secret import Item, Matter
from modbot.game.live.state.writeup import Occasion, Writeup
from wording import say

SECOND_WAIT = 10 * calendar.MINUTE
"""The longest that a flip waits for a seat whose doubtful vote has held one up for nothing."""


def usual_deadline(decision: Decision, phase: Phase, at: datetime) -> datetime | None:
    """The end of a stage that is announced at this time."""
    clock, stage = decision.settings.clock, phase.stage
    if stage is Stage.DAY:
        return calendar.dusk_after(clock, at, phase.number)
    if phase.kind is PhaseKind.CHOICE:
        return calendar.next_minute(calendar.after_play(clock, at, clock.choice))
    if stage is Stage.NIGHT:
        return calendar.orders_close_after(clock, at) if decision.knows_roles else None
    window = calendar.twilight(clock) if stage is Stage.TWILIGHT else clock.question_window
    return calendar.next_minute(at + window)


def kind_of(decision: Decision, stage: Stage) -> PhaseKind:
    combined = stage is Stage.DAY and decision.settings.clock.order.night is Nights.COMBINED
    return PhaseKind.COMBINED if combined else PhaseKind.PLAIN


def _first_deadline(decision: Decision, phase: Phase) -> datetime | None:
    """A night that ends at a fixed time gets back what the flip's wait took from it."""
    usual, waited = usual_deadline(decision, phase, decision.now), decision.phase.waited
    if usual and waited and phase.stage is Stage.NIGHT and decision.settings.clock.dawn:
        planned = usual_deadline(decision, phase, decision.now - waited) or usual
        return calendar.next_minute(planned + waited)
    return usual


def _begin(decision: Decision, phase: Phase) -> None:
    decision.record_posts()
    public = decision.public
    own_thread = public.venue.new_threads and decision.settings.hosting.threads == "each-phase"
    own_thread &= not public.silent
    phase = replace(
        phase,
        began=decision.now,
        deadline=_first_deadline(decision, phase),
        serial=public.phase.serial + 1,
        announced=public.silent,
        since_post=None if own_thread else public.last_post,
    )
    link = Link(phase.label, phase.key, thread=own_thread)
    decision.emit(PhaseBegan(phase, link, story.of_phase(decision, phase)))
    decision.touched = True


def _hand_to_host(decision: Decision) -> None:
    public = decision.public
    chosen = [decision.name(seat) for seat in public.condemned if seat in public.living]
    key = "phases.say_who_died" if decision.phase.by_day else "phases.yours_to_run"
    decision.alert(say(key, phase=decision.phase.title, condemned=chosen))


def begin_choice(decision: Decision) -> None:
    _begin(decision, Phase(Stage.NIGHT, kind=PhaseKind.CHOICE))
    carry_out(decision, decision.referee.begin_choice(decision.table))
    for seat in decision.referee.idle(decision.table):
        usage = decision.referee.status(decision.table, seat)
        decision.tell(seat, "said", text=say("joined.lines", lines=usage))


def begin_first(decision: Decision) -> None:
    if decision.public.over:
        return
    if decision.settings.clock.night_zero:
        begin_night(decision, 0)
    else:
        begin_day(decision, 1)


def _begin_next(decision: Decision, ended: Phase) -> None:
    """Go one step round the cycle."""
    cycle = decision.table.cycle if decision.knows_roles else decision.settings.clock.order
    more = decision.table.day_goes_on if decision.knows_roles else ended.vote_number < cycle.lynches
    if ended.kind is PhaseKind.CHOICE:
        begin_first(decision)
    elif ended.by_day and more:
        begin_day(decision, ended.number, ended.vote_number + 1)
    elif ended.by_day and cycle.night is Nights.SEPARATE:
        begin_night(decision, ended.number)
    else:
        begin_day(decision, ended.number + 1)
    if ended.by_day and decision.phase.by_day and not decision.knows_roles:
        _hand_to_host(decision)


def begin_night(decision: Decision, number: int) -> None:
    _begin(decision, Phase(Stage.NIGHT, number))
    if decision.knows_roles:
        carry_out(decision, decision.referee.begin_night(decision.table))
    else:
        _hand_to_host(decision)


def begin_day(decision: Decision, number: int, vote_number: int = 1) -> None:
    phase = Phase(Stage.DAY, number, kind=kind_of(decision, Stage.DAY), vote_number=vote_number)
    if decision.knows_roles and decision.table.cycle != decision.settings.clock.order:
        decision.table = replace(decision.table, cycle=decision.settings.clock.order)
    if decision.knows_roles and decision.table.skip_day and vote_number == 1:
        publish(decision, Writeup(Occasion.SKIPPED, Phase(Stage.DAY, number).label))
        begin_night(decision, number)
        return
    ruling = decision.referee.begin_day(decision.table) if decision.knows_roles else None
    decision.record_posts()
    decision.emit(SilenceExcused(decision.now - decision.public.dusk))
    _begin(decision, replace(phase, electing=bool(ruling and ruling.table.electing)))
    if ruling:
        carry_out(decision, ruling)
    hold_for_replacement(decision)


def hold_for_replacement(decision: Decision) -> None:
    phase, hold = decision.phase, decision.settings.activity.hold_deadline
    # A seat that was kept after all holds no deadline again, or it could hold them all.
    seeking = any(
        seat.seeking and not decision.count_of(Counted.RETURNS, seat.id)
        for seat in decision.public.seats.values()
    )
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
        electorate=decision.public.living if stage is Stage.COUNT else (),
    )
    decision.emit(PhaseBegan(phase))
    decision.touched = True


def _open_twilight(decision: Decision, condemned: tuple[SeatId, ...], closed: datetime) -> None:
    strikes.judge(decision, in_full=not (decision.phase.hammered or decision.day_cut_short))
    decision.day_cut_short = False
    decision.drop([i for i in decision.secret.queue if i.matter in (Matter.VOTE, Matter.EXTENSION)])
    decision.emit(VotingClosed(condemned, count.shown(decision)))
    length = calendar.twilight(decision.settings.clock)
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
    return outcome(decision.day, decision.chance, *decision.phase.tie_draw).condemned


def cut_day_short(decision: Decision) -> None:
    """A combined phase gets a night of its own, or everyone who had yet to act would lose out."""
    if decision.phase.kind is PhaseKind.COMBINED:
        decision.table = replace(decision.table, cycle=CycleRules(night=Nights.SEPARATE))
    _open_twilight(decision, (), decision.now)


def close_voting(decision: Decision, *, hammer: bool) -> None:
    """Voting closes at `turn.moment`. The flip waits if a doubtful vote could change it."""
    save(decision, say("phases.end_of", phase=decision.phase.title))
    if hammer:
        decision.emit(PhaseBegan(replace(decision.phase, hammered=decision.moment, announced=True)))
        votes.doubt_edits_after(decision, decision.moment)
    doubts.drop_undisputed(decision)
    deciding = doubts.deciding(decision)
    if not deciding:
        closed = decision.now if hammer else decision.moment - calendar.MINUTE
        _open_twilight(decision, _condemned(decision), closed)
        return
    decision.emit(VotingClosed(None))
    _enter(decision, Stage.COUNT, decision.phase.deadline)
    decision.alert(say("phases.flip_waits"))
    for item in deciding:
        wait = decision.settings.hosting.wait
        if decision.count_of(Counted.IDLE_WAITS, item.seat or ""):
            wait = min(wait, SECOND_WAIT)
        decision.enqueue(replace(item, due=decision.now + wait))


def conclude_count(decision: Decision) -> None:
    """The doubts are settled. A hammer that did not survive them reopens the day."""
    phase = decision.phase
    if phase.hammered is None or is_over(decision.day):
        # Saved anew, so that an undo keeps the host's answers.
        save(decision, say("undo.count_of", phase=phase.title))
        if phase.hammered is None and decision.now > decision.public.dusk + calendar.MINUTE:
            decision.emit(PhaseBegan(replace(phase, waited=decision.now - decision.public.dusk)))
        _open_twilight(decision, _condemned(decision), decision.now)
        return
    decision.emit(
        PhaseBegan(
            replace(phase, stage=Stage.DAY, hammered=None, electorate=(), serial=phase.serial + 1)
        )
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
    save(decision, say("phases.end_of", phase=decision.phase.title))
    strikes.judge(decision)
    asks = decision.knows_roles and decision.phase.kind is not PhaseKind.CHOICE
    length = decision.settings.clock.question_window if asks else NEVER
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
        table = referee.close_day(table, list(_condemned(decision)), decision.binding_votes).table
    elif stage is Stage.NIGHT:
        table = referee.close_night(table).table
    end = referee.end_day if decision.phase.by_day else referee.end_night
    ruling = strikes.added_to(decision, end(table, strikes.leaving(decision)))
    if decision.phase.kind is PhaseKind.CHOICE:
        return ruling, Occasion.SUDDEN
    return ruling, Occasion.DUSK if decision.phase.by_day else Occasion.DAWN


def _awaits_approval(decision: Decision) -> bool:
    hosting = decision.settings.hosting
    if (
        not (hosting.approve and decision.knows_roles)
        or decision.phase.kind is PhaseKind.CHOICE
        or decision.secret.approved == decision.phase.serial
    ):
        return False
    if not any(item.matter is Matter.APPROVAL for item in decision.secret.queue):
        decision.emit(Drafted(writeup_of(decision, *final_ruling(decision))))
        due = decision.now + hosting.approve_within if hosting.approve_within else None
        text = say("phases.awaits_approval", phase=decision.phase.title)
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
    elif (struck := tuple(strikes.announcement(decision))) or decision.secret.flavour:
        flavour = decision.secret.flavour
        publish(decision, Writeup(Occasion.SUDDEN, phase.label, (), (), struck, flavour))
    if not decision.public.over:
        _begin_next(decision, phase)


def end_early(decision: Decision, cause: Cause) -> None:
    """The stage still closes on a fresh read, at the end of this minute."""
    now = calendar.this_minute(decision.now)
    phase = decision.phase
    if phase.deadline is None or phase.deadline > now or not phase.announced:
        decision.emit(DeadlineMoved(min(phase.deadline or now, now), cause, latest=now))


def dawn_if_ready(decision: Decision) -> None:
    phase, ready = decision.phase, decision.secret.ready
    everyone = all(ready.get(seat) == phase.serial for seat in decision.public.living)
    open_ = phase.stage is Stage.NIGHT and phase.deadline and phase.deadline > decision.now
    if everyone and open_ and not decision.public.paused:
        end_early(decision, Cause.READY)


def retime_late_announcement(decision: Decision, posted: datetime) -> None:
    """A phase runs from its announcement, so one that was held up gets its time back."""
    phase = decision.phase
    if phase.deadline is None or decision.public.paused:
        return
    usual = usual_deadline(decision, phase, posted)
    windowed = phase.stage in (Stage.TWILIGHT, Stage.DAWN)
    if usual and usual - phase.deadline > max(
        5 * calendar.MINUTE, NEVER if windowed else (usual - posted) / 20
    ):
        moved = usual_deadline(decision, phase, decision.now)
        decision.emit(DeadlineMoved(moved, Cause.LATE))
