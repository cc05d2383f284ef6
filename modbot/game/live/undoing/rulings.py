"""Voiding a ruling, with everything that followed it."""

from dataclasses import dataclass, replace

from modbot.game.engine.table import Table
from modbot.game.ids import SeatId
from modbot.game.live.decision import Decision
from modbot.game.live.events.public import Undone
from modbot.game.live.events.secret import FlavourSet, Logged
from modbot.game.live.events.undoing import Restored
from modbot.game.live.flow import count
from modbot.game.live.players import seats
from modbot.game.live.state.items import Matter
from modbot.game.live.state.public import Gap, Stage
from modbot.game.live.state.steps import Checkpoint
from wording import Text, say

_VOIDED_ITEMS = (Matter.VOTE, Matter.APPROVAL, Matter.ROLE)


@dataclass(frozen=True, slots=True)
class Losses:
    """What goes with a ruling, and what it has given away."""

    rulings: list[Text]
    commands: list[str]
    voters: list[SeatId]
    actors: list[SeatId]
    """Those who have given, changed or withdrawn an order."""
    flips: dict[SeatId, Text]
    results: dict[SeatId, tuple[Text, ...]]

    def lost(self, decision: Decision) -> Text:
        return say(
            "undo.lost",
            rulings=self.rulings,
            commands=self.commands,
            voters=[decision.name(seat) for seat in self.voters],
            actors=[decision.name(seat) for seat in self.actors],
        )

    def revealed(self, decision: Decision) -> Text:
        flips = [say("undo.flip", name=decision.name(s), flip=f) for s, f in self.flips.items()]
        results = [
            say("undo.result", name=decision.name(seat), result=line)
            for seat, lines in self.results.items()
            for line in lines
        ]
        return say("undo.revealed", lines=[*flips, *results])


def _flips_since(decision: Decision, saved: Checkpoint) -> dict[SeatId, Text]:
    public = decision.public
    if public.ending and public.ending.roles:
        return dict(public.ending.roles)
    return {
        seat.id: seat.fate.flip
        for seat in public.seats.values()
        if seat.fate and seat.fate.flip and seat.fate != saved.fates.get(seat.id)
    }


def _actors(then: Table, later: Table) -> set[SeatId]:
    """Orders that a ruling used up are not among them: they come back."""
    orders, passes = set(later.orders) - set(then.orders), set(later.passes)
    if later.tick == then.tick:
        passes -= set(then.passes)
        orders |= set() if later.closed else set(then.orders) - set(later.orders)
    deeds = () if later.closed else later.deeds[len(then.deeds) :]
    return {
        *(order.seat for order in orders if order.due is None),
        *(deed.seat for deed in deeds if deed.tick == later.tick),
        *(seat.id for seat in later.seats.values() if seat.will != then.seats[seat.id].will),
        *passes,
    }


def _writeup_since(decision: Decision, saved: Checkpoint) -> list[Text]:
    """A ruling made after voting or orders closed takes the end of that phase with it."""
    windowed = saved.phase.stage in (Stage.TWILIGHT, Stage.DAWN)
    ended = windowed and len(decision.public.links) > saved.links
    return [say("phases.end_of", phase=saved.phase.title)] if ended else []


def losses(decision: Decision, saved: Checkpoint) -> Losses:
    steps = decision.secret.steps
    later = [ruling for ruling in steps.rulings if ruling.number > saved.number]
    voters = {
        seat
        for voting in (*(ruling.voting for ruling in later), decision.public.voting)
        for seat, ballot in voting.ballots.items()
        if ballot != saved.voting.ballots.get(seat)
    }
    if saved.ballots is not None and saved.links:
        cast = decision.secret.ballots.get(decision.public.links[saved.links - 1].key, ())
        voters |= {b.voter for b in cast if b.target and b not in saved.ballots}
    for link in decision.public.links[saved.links :]:
        voters |= {ballot.voter for ballot in decision.secret.ballots.get(link.key, ())}
    actors: set[SeatId] = set()
    if saved.table is not None:
        then = Table.from_json(dict(saved.table))
        tables = [Table.from_json(dict(ruling.table)) for ruling in later if ruling.table]
        actors = {seat for table in (*tables, decision.table) for seat in _actors(then, table)}
    return Losses(
        rulings=[*_writeup_since(decision, saved), *(ruling.ruling for ruling in later)],
        commands=[c.command for c in steps.corrections if c.number > saved.number and not c.final],
        voters=sorted(voters),
        actors=sorted(actors),
        flips=_flips_since(decision, saved),
        results={
            seat: since
            for seat, results in decision.secret.results.items()
            if (since := results[len(saved.results.get(seat, ())) :])
        },
    )


def put_table_back(decision: Decision, table: Table, actors: list[SeatId]) -> None:
    """Whoever's role or orders change by it is told what stands now."""
    referee, living = decision.referee, decision.public.living
    cards = {seat: referee.card(decision.table, seat) for seat in living}
    decision.table = table
    for holder in decision.public.seats.values():
        seats.tell_referee_names(decision, holder)
    for seat in decision.chance.shuffled(sorted(living), "undo", decision.phase.serial):
        if referee.card(decision.table, seat) != cards[seat]:
            seats.send_role(decision, seat)
            decision.tell(seat, "said", text=say("undo.role_void"))
        if seat in actors:
            status = list(referee.status(decision.table, seat))
            decision.tell(seat, "said", text=say("undo.orders_void", status=status))


def _restore_queue(decision: Decision, saved: Checkpoint) -> None:
    kept = {item.number for item in saved.queue}
    since = [i for i in decision.secret.queue if i.number > saved.last_item]
    decision.drop([i for i in since if i.matter in _VOIDED_ITEMS and i.number not in kept])
    for item in saved.queue:
        open_vote = item.matter is Matter.VOTE and saved.phase.stage is Stage.DAY
        restored = replace(item, due=None) if open_vote else item
        if restored not in decision.secret.queue:
            decision.enqueue(restored)


def void(decision: Decision, saved: Checkpoint, lost: Losses) -> None:
    """The game goes back to the moment before the ruling, and is paused."""
    decision.record_posts()
    living = decision.public.living
    phase = replace(saved.phase, serial=decision.phase.serial + 1, announced=True, timed_from=None)
    # This comes first, so that the correction cancels the messages of every later step.
    decision.emit(Restored(saved.results, saved.number))
    decision.emit(
        Undone(
            ruling=saved.ruling,
            phase=phase,
            voting=replace(saved.voting, changed=True),
            fates=saved.fates,
            links=saved.links,
            gap=Gap(saved.moment),
            revealed=lost.flips,
            condemned=saved.condemned,
        )
    )
    decision.touched, decision.day_cut_short = True, False
    _restore_queue(decision, saved)
    if saved.flavour and not decision.secret.flavour:
        decision.emit(FlavourSet(saved.flavour))
    for seat in decision.public.living:
        if seat not in living:
            decision.tell(seat, "said", text=say("undo.back_in_play"))
    for seat in lost.results:
        decision.tell(seat, "results_void")
    if saved.table is not None:
        put_table_back(decision, Table.from_json(dict(saved.table)), lost.actors)
        decision.emit(Logged(phase.label, (say("undo.logged", ruling=saved.ruling),)))
    if saved.ballots is not None:
        count.put_back(decision, saved.ballots)
