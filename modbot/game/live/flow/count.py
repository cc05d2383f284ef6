"""The secret ballots of the phase in hand, and what is made known of them when voting closes."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from modbot.game.day.ledger import Entry, EntryKind
from modbot.game.day.tally import tally
from modbot.game.ids import NO_LYNCH, SeatId
from modbot.game.live import proposals
from modbot.game.live.decision import Decision
from modbot.game.live.events.conduct import BallotCast
from modbot.game.live.state.conduct import Ballot, BallotCount, CountRow
from modbot.game.live.state.proposal import ProposalKind
from modbot.game.live.state.secret import Matter
from wording import Sentence, Text, say

TOP = 3


def ballot_of(decision: Decision, seat: SeatId) -> Ballot | None:
    return next((ballot for ballot in decision.ballots if ballot.voter == seat), None)


def candidate(decision: Decision, target: str) -> Text:
    return say("ballots.no_lynch") if target == NO_LYNCH else decision.name(target)


def standing(decision: Decision, seat: SeatId) -> Sentence:
    """What a seat is told of its own ballot."""
    held = next((vote for vote in decision.day.standing if vote.voter == seat), None)
    if held is None or not decision.phase.by_day:
        return say("ballots.none_stands")
    return say("ballots.stands", name=candidate(decision, held.target))


def cast(
    decision: Decision, seat: SeatId, target: str | None, *, keeps_place: bool = False
) -> None:
    held, now = ballot_of(decision, seat), decision.moment
    since = held.since if held and keeps_place else now
    decision.emit(BallotCast(decision.public.opened_by, Ballot(seat, target, since, now)))
    proposals.withdraw(decision, seat, ProposalKind.BALLOT)
    decision.drop([i for i in decision.secret.queue if (i.matter, i.seat) == (Matter.VOTE, seat)])
    decision.count_again()


def overrule(decision: Decision, entries: Sequence[Entry]) -> None:
    """The host sets or withdraws ballots. The thread hears nothing, and each voter is told."""
    for entry in entries:
        reset = entry.kind is EntryKind.RESET
        for seat in [vote.voter for vote in decision.day.cast] if reset else [entry.voter]:
            cast(decision, seat, entry.target)
            ruled = say("ballots.ruled", standing=standing(decision, seat))
            decision.tell(seat, "said", text=ruled)


def void_after_deaths(decision: Decision, gone: Collection[SeatId]) -> None:
    """Those whose ballots a death has voided are told, as no tally will show them."""
    everyone = bool(gone) and decision.public.rules.reset_on_death
    for ballot in decision.ballots:
        if ballot.target and ballot.voter not in gone and (everyone or ballot.target in gone):
            cast(decision, ballot.voter, None)
            decision.tell(ballot.voter, "said", text=say("ballots.voided"))


def put_back(decision: Decision, saved: Sequence[Ballot]) -> None:
    """After an undo. Whoever's ballot changes by it is told, as no tally will show it."""
    then = {ballot.voter: ballot for ballot in saved}
    for held in decision.ballots:
        ballot = then.get(held.voter, replace(held, target=None))
        if ballot != held:
            decision.emit(BallotCast(decision.public.opened_by, ballot))
            decision.count_again()
        if ballot.target != held.target:
            restored = say("ballots.restored", standing=standing(decision, held.voter))
            decision.tell(held.voter, "said", text=restored)


def shown(decision: Decision) -> BallotCount | None:
    """Totals are of public weights, as in a tally. None where votes were open all along."""
    settings = decision.settings.ballots
    if not settings.secret:
        return None
    seen = tally(decision.day.as_seen())
    if settings.show == "all":
        rows = (CountRow(w.target, w.count, tuple(v.voter for v in w.votes)) for w in seen.wagons)
        return BallotCount(tuple(rows), seen.not_voting)
    if settings.show == "result" or not seen.wagons:
        return BallotCount()
    least = seen.wagons[:TOP][-1].count if settings.show == "top-three" else 0
    # In seat order where totals are equal: the tally's own order would tell who voted when.
    seating = [*decision.public.seats, NO_LYNCH]
    wagons = sorted(seen.wagons, key=lambda wagon: (-wagon.count, seating.index(wagon.target)))
    return BallotCount(tuple(CountRow(w.target, w.count) for w in wagons if w.count >= least))
