"""Handing a player's orders to the referee, if they came in time, and acting on the ruling."""

from collections.abc import Sequence
from datetime import datetime

from modbot.game.engine.referee import Ruling
from modbot.game.engine.ruling import Channel, OrderReply, Verdict, Votes
from modbot.game.ids import SeatId
from modbot.game.live import proposals
from modbot.game.live.decision import Decision
from modbot.game.live.flow import calendar
from modbot.game.live.flow.rulings import intervene
from modbot.game.live.state.proposal import Option, Proposal, ProposalKind
from modbot.game.live.state.public import Stage
from parsers.errors import InputError
from wording import Sentence, Text, say


def closed_because(decision: Decision, time: datetime, minutes_only: bool) -> Sentence | None:
    """Why an order sent at `time` cannot be taken. Only public facts go into it."""
    phase = decision.phase
    if phase.stage is Stage.DEALING:
        return say("letters.not_begun")
    shut = phase.stage in (Stage.TWILIGHT, Stage.DAWN) and phase.deadline is None
    if shut or phase.stage is Stage.COUNT or calendar.is_late(decision.public, time):
        return say("letters.after_deadline")
    if phase.stage is Stage.DAY and calendar.is_before(time, phase.began, minutes_only):
        return say("letters.between_phases")
    if phase.stage is not Stage.NIGHT and calendar.in_gap(decision.public, time, minutes_only):
        return say("letters.paused")
    return None


def _votes(decision: Decision) -> Votes:
    return decision.votes if decision.phase.by_day else Votes()


def submit(
    decision: Decision, seat: SeatId, text: str, channel: Channel | None, *, unsure: bool = False
) -> Ruling:
    """The ruling is not carried out. With no channel, the order is the host's."""
    referee, table = decision.referee, decision.table
    return referee.submit(table, seat, text, channel, _votes(decision), unsure=unsure)


def understood(ruling: Ruling) -> list[OrderReply]:
    return [reply for reply in ruling.replies if reply.verdict is not Verdict.INVALID]


def accepted(ruling: Ruling) -> bool:
    return any(reply.verdict is Verdict.ACCEPTED for reply in ruling.replies)


def carry_out(
    decision: Decision, seat: SeatId, ruling: Ruling, quote: str, post: str | None = None
) -> None:
    """What was taken is done, and what was offered waits for a yes. Nobody is told here."""
    offers = [offer for reply in ruling.replies for offer in reply.offers]
    if offers:
        options = tuple(Option(offer.words, offer.value) for offer in offers)
        proposals.propose(
            decision, Proposal(ProposalKind.ORDER, seat, options, quote, post), ask=False
        )
    elif accepted(ruling):
        proposals.withdraw(decision, seat, ProposalKind.ORDER)
    intervene(decision, ruling)


def _tell_partners(decision: Decision, seat: SeatId, ruling: Ruling) -> None:
    """Those who share an order hear when it changes, as it may have replaced their own."""
    if not decision.phase.takes_night_orders:
        return
    shared = (r.chat for r in decision.secret.rooms.values() if r.chat.takes_orders)
    members = {m for chat in shared if seat in chat.members for m in chat.members} - {seat}
    for partner in sorted(members.intersection(decision.public.living)):
        status = decision.referee.status(ruling.table, partner)
        if status != decision.referee.status(decision.table, partner):
            decision.tell(partner, "partner_ordered", status=status)
            proposals.overtake(decision, partner, ProposalKind.ORDER)


def acknowledge(
    decision: Decision, seat: SeatId, ruling: Ruling, before: Sequence[Text] = ()
) -> None:
    """Say by private message what was understood, and which orders stand."""
    lines = [*before, *dict.fromkeys(reply.text for reply in understood(ruling))]
    clean = all(reply.verdict is Verdict.ACCEPTED for reply in ruling.replies)
    status = list(decision.referee.status(ruling.table, seat))
    decision.tell(seat, "accepted" if clean else "replies", lines=lines, status=status)
    _tell_partners(decision, seat, ruling)


def confirm(decision: Decision, proposal: Proposal, option: Option) -> None:
    if why := closed_because(decision, decision.moment, True):
        raise InputError(why)
    seat = proposal.seat
    ruling = decision.referee.confirm(decision.table, seat, option.value, _votes(decision))
    acknowledge(decision, seat, ruling)
    intervene(decision, ruling)
