"""What the referee decides, split by audience into events."""

from dataclasses import replace

from modbot.game.day.ledger import death_entries
from modbot.game.day.powers import SeatId, VotePower
from modbot.game.live.events.public import Ended, PowersShown, Ruled, Voted
from modbot.game.live.events.secret import FlavourSet, Logged, ResultSent, Saved
from modbot.game.live.public import Ending, Fate, Stage
from modbot.game.live.secret import Checkpoint, Item, Matter
from modbot.game.live.turn import Turn
from modbot.game.live.writeup import Departure, Occasion, Writeup
from modbot.game.referee import Ruling
from modbot.game.ruling import Death, Question


def save(turn: Turn, ruling: str) -> None:
    """Keep what `undo` needs to void the ruling that is about to be made."""
    turn.record_table()
    public, secret = turn.public, turn.secret
    checkpoint = Checkpoint(
        ruling=ruling,
        moment=turn.moment,
        phase=public.phase,
        voting=public.voting,
        fates={seat.id: seat.fate for seat in public.seats.values() if seat.fate},
        links=len(public.links),
        table=secret.table,
        results=secret.results,
        last_item=secret.last_item,
    )
    turn.emit(Saved(checkpoint))


def _story(turn: Turn, death: Death) -> str:
    """A character's own story goes by the flip, so that it tells no more than the flip does."""
    if death.missing:
        return ""
    stories, flip = turn.secret.stories, death.flip or ""
    named = (story for name, story in stories.items() if flip.endswith(f" ({name})"))
    return next(named, stories.get(death.manner, ""))


def writeup_of(turn: Turn, ruling: Ruling, occasion: Occasion) -> Writeup:
    label, plain = turn.phase.label, ruling.table.plain_writeups
    departures = tuple(
        Departure(
            death.seat,
            Fate(label, death.manner, death.flip, death.missing),
            death.will,
            "" if plain else _story(turn, death),
        )
        for death in ruling.deaths
    )
    flavour = "" if occasion is Occasion.SUDDEN else turn.secret.flavour
    return Writeup(
        occasion, label, departures, tuple(ruling.returned), tuple(ruling.announcements), flavour
    )


def publish(turn: Turn, writeup: Writeup) -> None:
    turn.record_posts()
    if turn.phase.stage is Stage.DAY:
        for departure in writeup.departures:
            turn.emit(Voted(death_entries(turn.public.rules, departure.seat), turn.moment))
        turn.count_again()
    turn.emit(Ruled(writeup))
    turn.touched = True
    if writeup.flavour:
        turn.emit(FlavourSet(""))
    gone = {departure.seat for departure in writeup.departures}
    personal = (Matter.VOTE, Matter.SILENCE)
    turn.drop([i for i in turn.secret.queue if i.seat in gone and i.matter in personal])


def _send_results(turn: Turn, ruling: Ruling) -> None:
    """Shuffled, so that the order in which they arrive says nothing of who acted."""
    lines: dict[SeatId, list[str]] = {}
    for notice in ruling.notices:
        lines.setdefault(notice.seat, []).append(notice.text)
    for seat in turn.chance.shuffled(sorted(lines), "results", turn.phase.serial):
        turn.emit(ResultSent(seat, turn.phase.label, tuple(lines[seat])))


def _ask(turn: Turn, question: Question) -> None:
    phase = turn.phase
    window = phase.stage in (Stage.TWILIGHT, Stage.DAWN)
    if window and phase.deadline is None:
        return
    if question.seat is None:
        due = phase.deadline if window else turn.now + turn.settings.hosting.wait
        item = Item(Matter.ROLE, question.text, question.default, question.options, due)
        turn.enqueue(replace(item, key=question.key))
    else:
        turn.tell(
            question.seat,
            "question",
            text=question.text,
            default=question.default,
            options=list(question.options),
            until=phase.deadline,
        )


def show_powers(turn: Turn) -> None:
    powers = {
        seat: shown
        for seat, power in turn.day.powers.items()
        if (shown := VotePower(power.weight, king=power.king, forced_onto=power.forced_onto))
        != VotePower()
    }
    if powers != turn.public.voting.powers:
        turn.emit(PowersShown(powers))


def end_game(turn: Turn, winning: tuple[str, ...], winners: tuple[SeatId, ...]) -> None:
    dealt = turn.knows_roles and bool(turn.public.seats)
    roles = turn.referee.careers(turn.table) if dealt else {}
    turn.record_posts()
    turn.drop(list(turn.secret.queue))
    turn.emit(Ended(Ending(winning, winners, roles, turn.secret.logs, turn.secret.seed)))
    turn.touched = True


def carry_out(turn: Turn, ruling: Ruling, occasion: Occasion = Occasion.SUDDEN) -> None:
    """Everything in a ruling but its replies, which are for whoever gave the order."""
    sudden = occasion is Occasion.SUDDEN
    eventful = bool(ruling.deaths or ruling.returned or ruling.announcements or ruling.ends_day)
    writeup = writeup_of(turn, ruling, occasion)
    turn.table = ruling.table
    if eventful or not sudden:
        publish(turn, writeup)
    if ruling.log:
        turn.emit(Logged(turn.phase.label, tuple(ruling.log)))
    _send_results(turn, ruling)
    for question in ruling.questions:
        _ask(turn, question)
    asked = {question.key for question in turn.table.asked}
    turn.drop([i for i in turn.secret.queue if i.matter is Matter.ROLE and i.key not in asked])
    if turn.table.over:
        end_game(turn, tuple(turn.table.winning), tuple(turn.table.winners))
    elif turn.phase.stage is Stage.DAY:
        show_powers(turn)
        turn.count_again()
        turn.day_cut_short |= ruling.ends_day


def intervene(turn: Turn, ruling: Ruling) -> None:
    """Carry out a ruling made in mid-phase. One that kills or revives can be undone alone."""
    if ruling.deaths or ruling.returned:
        seats = (*(death.seat for death in ruling.deaths), *ruling.returned)
        save(turn, f"ruling on {', '.join(map(turn.name, seats))}")
    if ruling.table is not turn.table:
        carry_out(turn, ruling)
