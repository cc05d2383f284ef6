"""Asking a player whether a likely reading is right. `incoming/confirmations` takes the answer."""

from dataclasses import replace
from datetime import datetime, timedelta

from modbot.game.ids import SeatId
from modbot.game.live.decision import Decision
from modbot.game.live.events.secret import Proposed
from modbot.game.live.state.proposal import Proposal, ProposalKind
from modbot.game.live.state.public import Stage
from modbot.game.live.state.secret import Matter
from wording import Sentence, Text, say

LONGEST_WAIT = timedelta(hours=12)
ASKED = "asked:"
"""With a seat, the key of the message that puts a question to it."""


def all_open_to(decision: Decision, seat: SeatId) -> list[Proposal]:
    """The questions that this seat can still answer, newest first."""
    own = (p for p in decision.secret.proposals[::-1] if p.seat == seat)
    return [p for p in own if _is_current(decision, p)]


def open_to(decision: Decision, seat: SeatId, topic: ProposalKind | None = None) -> Proposal | None:
    return next((p for p in all_open_to(decision, seat) if topic in (None, p.topic)), None)


def question(proposal: Proposal) -> Sentence:
    return say("proposals.question", options=[option.words for option in proposal.options])


def propose(
    decision: Decision, proposal: Proposal, *, before: Text = "", after: Text = "", ask: bool = True
) -> None:
    """Ask by PM, in place of any open question on that topic. Nothing else changes.

    `before` and `after` are lines around the question. Without `ask`, the caller words its own.
    """
    withdraw(decision, proposal.seat, proposal.topic)
    due = proposal.due or _halfway(decision)
    kept = replace(proposal, quote=proposal.quote[:2000], due=due, phase=decision.phase.label)
    decision.emit(Proposed(kept.seat, kept.topic, replace(kept, asked=decision.now)))
    if all_open_to(decision, kept.seat)[1:]:
        overtake(decision, kept.seat, ProposalKind.LEAVING)
    if ask:
        lines = [line for line in (before, question(kept), after) if line]
        decision.tell(kept.seat, "said", text=say("joined.lines", lines=lines))


def overtake(decision: Decision, seat: SeatId, topic: ProposalKind) -> None:
    """A bare yes will not settle this question until it has been put again."""
    if (proposal := open_to(decision, seat, topic)) and not proposal.overtaken:
        decision.emit(Proposed(seat, topic, replace(proposal, overtaken=True)))


def put_again(decision: Decision, proposal: Proposal, why: Text) -> None:
    """It becomes the newest question."""
    seat, topic = proposal.seat, proposal.topic
    decision.emit(Proposed(seat, topic, None))
    decision.emit(Proposed(seat, topic, replace(proposal, overtaken=False, asked=decision.now)))
    decision.tell(seat, "said", text=why)


def _halfway(decision: Decision) -> datetime:
    """The player and the host each get half of the time that is left."""
    deadline = decision.phase.deadline
    left = max(deadline - decision.now, timedelta()) / 2 if deadline else LONGEST_WAIT
    return decision.now + min(left, LONGEST_WAIT)


def reached(decision: Decision, seat: SeatId, time: datetime) -> None:
    """Questions that were slow to go out get that time back, up to the deadline."""
    deadline = decision.phase.deadline
    for proposal in decision.secret.proposals:
        if proposal.seat == seat and proposal.asked and proposal.due and proposal.asked <= time:
            due = proposal.due + (time - proposal.asked)
            if deadline and not proposal.lasting:
                due = min(due, max(deadline, proposal.due))
            decision.emit(Proposed(seat, proposal.topic, replace(proposal, due=due, asked=None)))


def withdraw(decision: Decision, seat: SeatId, topic: ProposalKind | None = None) -> None:
    """Close a seat's question on a topic, or all of them, and take it out of the host's queue."""
    for proposal in decision.secret.proposals:
        if proposal.seat == seat and topic in (None, proposal.topic):
            decision.emit(Proposed(seat, proposal.topic, None))
            waiting = (i for i in decision.secret.queue if i.matter is Matter.PROPOSAL)
            decision.drop([i for i in waiting if (i.seat, i.key) == (seat, proposal.topic)])


def _is_current(decision: Decision, proposal: Proposal) -> bool:
    phase = decision.phase
    return phase.stage is not Stage.OVER and (proposal.lasting or proposal.phase == phase.label)


def drop_stale(decision: Decision) -> None:
    for proposal in decision.secret.proposals:
        if not _is_current(decision, proposal):
            withdraw(decision, proposal.seat, proposal.topic)
