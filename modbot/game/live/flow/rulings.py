"""What the referee decides, split by audience into events."""

from dataclasses import replace

from modbot.game.day.ledger import death_entries
from modbot.game.day.powers import VotePower
from modbot.game.engine.referee import Ruling
from modbot.game.engine.ruling import Question
from modbot.game.ids import SeatId
from modbot.game.live import proposals
from modbot.game.live.decision import Decision
from modbot.game.live.events.public import Ended, Ruled
from modbot.game.live.events.secret import FlavourSet, Logged, ResultSent
from modbot.game.live.events.undoing import Saved
from modbot.game.live.events.voting import PowersShown, Voted
from modbot.game.live.flow import count, story
from modbot.game.live.players import graveyard, lapses
from modbot.game.live.state.proposal import ProposalKind
from modbot.game.live.state.public import Ending, Exit, PhaseKind, Stage
from modbot.game.live.state.secret import Item, Matter
from modbot.game.live.state.steps import Checkpoint
from modbot.game.live.state.writeup import Departure, Occasion, Writeup
from wording import Text, say


def save(decision: Decision, ruling: Text) -> None:
    """Keep what `undo` needs to void the ruling that is about to be made."""
    decision.record_table()
    decision.record_posts()
    public, secret = decision.public, decision.secret
    checkpoint = Checkpoint(
        ruling=ruling,
        moment=decision.moment,
        phase=public.phase,
        voting=public.voting,
        fates={seat.id: seat.fate for seat in public.seats.values() if seat.fate},
        links=len(public.links),
        table=secret.table,
        results=secret.results,
        last_item=secret.last_item,
        queue=tuple(i for i in secret.queue if i.matter in (Matter.VOTE, Matter.ROLE)),
        flavour=secret.flavour,
        condemned=public.condemned,
        ballots=decision.ballots,
    )
    decision.emit(Saved(checkpoint))


def writeup_of(decision: Decision, ruling: Ruling, occasion: Occasion) -> Writeup:
    phase, dusk = decision.phase, occasion is Occasion.DUSK
    departures = tuple(
        Departure(
            death.seat, Exit(phase.label, death.manner, death.flip, death.missing), death.will
        )
        for death in ruling.deaths
    )
    writeup = Writeup(
        occasion,
        phase.label,
        departures,
        tuple(ruling.returned),
        tuple(ruling.announcements),
        flavour="" if occasion is Occasion.SUDDEN else decision.secret.flavour,
        day_goes_on=dusk and ruling.table.day_goes_on and not ruling.table.over,
        combined=dusk and phase.kind is PhaseKind.COMBINED,
        election=phase.electing,
    )
    return story.narrated(decision, writeup, ruling)


def publish(decision: Decision, writeup: Writeup) -> None:
    decision.record_posts()
    if decision.phase.stage is Stage.DAY:
        for departure in writeup.departures:
            decision.emit(
                Voted(death_entries(decision.public.rules, departure.seat), decision.moment)
            )
        count.void_after_deaths(decision, [departure.seat for departure in writeup.departures])
        decision.count_again()
    decision.emit(Ruled(writeup))
    graveyard.tell_the_dead(decision, writeup)
    decision.touched = True
    if writeup.flavour:
        decision.emit(FlavourSet(""))
    gone = {departure.seat for departure in writeup.departures}
    personal = [Matter.SILENCE, Matter.STRIKES]
    if decision.phase.stage is not Stage.COUNT:
        personal.append(Matter.VOTE)
    for seat in sorted(gone):
        proposals.withdraw(decision, seat, ProposalKind.LEAVING)
    decision.drop([i for i in decision.secret.queue if i.seat in gone and i.matter in personal])


def _send_results(decision: Decision, ruling: Ruling) -> None:
    """Shuffled, so that the order in which they arrive says nothing of who acted."""
    lines: dict[SeatId, list[Text]] = {}
    for notice in ruling.notices:
        lines.setdefault(notice.seat, []).append(notice.text)
    for seat in decision.chance.shuffled(sorted(lines), "results", decision.phase.serial):
        decision.emit(ResultSent(seat, decision.phase.label, tuple(lines[seat])))


def _ask(decision: Decision, question: Question) -> None:
    phase = decision.phase
    window = phase.stage in (Stage.TWILIGHT, Stage.DAWN)
    if window and phase.deadline is None:
        return
    if question.seat is None:
        due = phase.deadline if window else decision.now + decision.settings.hosting.wait
        item = Item(Matter.ROLE, question.text, str(question.default), question.options, due)
        decision.enqueue(replace(item, key=question.key))
    else:
        decision.tell(
            question.seat,
            "question",
            text=question.text,
            default=question.default,
            options=list(question.options),
            until=phase.deadline,
        )


def ask_again(decision: Decision, seat: SeatId) -> None:
    """Put a seat's open questions to whoever holds it now."""
    table = decision.table
    for question in table.asked:
        if question.seat == seat and question.key not in table.answers:
            _ask(decision, question)


def show_powers(decision: Decision) -> None:
    powers = {
        seat: shown
        for seat, power in decision.day.powers.items()
        if (shown := VotePower(power.weight, king=power.king, forced_onto=power.forced_onto))
        != VotePower()
    }
    if powers != decision.public.voting.powers:
        decision.emit(PowersShown(powers))


def end_game(decision: Decision, winning: tuple[str, ...], winners: tuple[SeatId, ...]) -> None:
    dealt = decision.knows_roles and bool(decision.public.seats)
    roles = decision.referee.careers(decision.table) if dealt else {}
    decision.record_posts()
    decision.drop(list(decision.secret.queue))
    seats = decision.table.seats.values() if dealt else ()
    characters = {seat.id: seat.character for seat in seats if seat.character}
    secret, told = decision.secret, story.of_ending(decision, winning)
    decision.emit(
        Ended(
            Ending(
                winning, winners, roles, secret.logs, secret.seed, told, characters, secret.recasts
            )
        )
    )
    decision.touched = True


def carry_out(decision: Decision, ruling: Ruling, occasion: Occasion = Occasion.SUDDEN) -> None:
    """Everything in a ruling but its replies, which are for whoever gave the order."""
    sudden = occasion is Occasion.SUDDEN
    eventful = bool(ruling.deaths or ruling.returned or ruling.announcements or ruling.ends_day)
    writeup = writeup_of(decision, ruling, occasion)
    decision.table = ruling.table
    if eventful or not sudden:
        publish(decision, writeup)
    if ruling.log:
        decision.emit(Logged(decision.phase.label, tuple(ruling.log)))
    _send_results(decision, ruling)
    for question in ruling.questions:
        _ask(decision, question)
    asked = {question.key for question in decision.table.asked}
    decision.drop(
        [i for i in decision.secret.queue if i.matter is Matter.ROLE and i.key not in asked]
    )
    if decision.table.over:
        end_game(decision, tuple(decision.table.winning), tuple(decision.table.winners))
    elif decision.phase.stage is Stage.DAY:
        show_powers(decision)
        decision.count_again()
        decision.day_cut_short |= ruling.ends_day


def intervene(decision: Decision, ruling: Ruling) -> None:
    """Carry out a ruling made in mid-phase. One that kills or revives can be undone alone."""
    if ruling.deaths or ruling.returned:
        seats = (*(death.seat for death in ruling.deaths), *ruling.returned)
        save(decision, say("phases.ruling_on", names=[*map(decision.name, seats)]))
    if ruling.table is not decision.table:
        stranded = lapses.notices(decision, [death.seat for death in ruling.deaths])
        carry_out(decision, ruling)
        for seat, text in stranded if not decision.public.over else ():
            decision.tell(seat, "said", text=text)
