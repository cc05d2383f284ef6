"""A player's own wish to be replaced, which is asked about before it costs them the seat."""

from dataclasses import replace
from datetime import datetime

from modbot.game.ids import SeatId
from modbot.game.live import proposals
from modbot.game.live.decision import Decision
from modbot.game.live.events.secret import Proposed
from modbot.game.live.flow import calendar
from modbot.game.live.players import seats
from modbot.game.live.state.marks import Counted, Once
from modbot.game.live.state.proposal import Option, Proposal, ProposalKind, Unanswered
from parsers.errors import InputError
from parsers.requests import Ask
from parsers.times import say_moment
from wording import say

_STANDS_AFTER = calendar.DAY
_GOODBYES = 60 * calendar.MINUTE
"""For so long after asking to leave, a post is no sign of playing on."""


def _go(decision: Decision, seat: SeatId) -> None:
    if not decision.public.seats[seat].alive:
        raise InputError(say("requests.living_only"))
    decision.set_count(Counted.OFFERED_FOR_SILENCE, seat, 0)
    seats.replace_or_seek(decision, seat)
    if decision.public.seats[seat].seeking:
        decision.tell(seat, "seeking")


def confirm(decision: Decision, proposal: Proposal, option: Option) -> None:
    _go(decision, proposal.seat)


def ask(decision: Decision, seat: SeatId, wish: Ask, post: str | None) -> None:
    """Asking again by private message is as good as a yes."""
    asked = proposals.open_to(decision, seat, ProposalKind.LEAVING)
    if decision.public.seats[seat].seeking or (asked and post is None and wish.sure):
        proposals.withdraw(decision, seat, ProposalKind.LEAVING)
        _go(decision, seat)
        return
    if asked and (asked.unanswered is Unanswered.STANDS or not wish.sure):
        return
    due, options = decision.now + _STANDS_AFTER, (Option(say("requests.leave")),)
    then = Unanswered.STANDS if wish.sure else Unanswered.LAPSES
    proposal = Proposal(
        ProposalKind.LEAVING, seat, options, wish.words, post, then, due, lasting=True
    )
    proposals.propose(decision, proposal, ask=False)
    when = say_moment(due, decision.settings.clock.zone) if wish.sure else None
    key = "requests.leaving" if decision.knows_roles else "requests.leaving_in_thread"
    decision.tell(seat, "said", text=say(key, words=wish.words[:200], when=when))
    if when and decision.first_time(Once.LEAVING_ASKED, seat):
        text = say("requests.asks_to_leave", name=decision.name(seat), when=when)
        decision.alert(text, wish.words, post)


def report_staying(decision: Decision, declined: Proposal) -> None:
    """A host who was told of the wish must not go on to act on it."""
    if declined.topic is ProposalKind.LEAVING and declined.unanswered is not Unanswered.LAPSES:
        decision.alert(say("seats.stays", name=decision.name(declined.seat)))


def stay(decision: Decision, seat: SeatId) -> bool:
    """False if the player was not on the way out."""
    asked = proposals.open_to(decision, seat, ProposalKind.LEAVING)
    seeking = decision.public.seats[seat].seeking
    proposals.withdraw(decision, seat, ProposalKind.LEAVING)
    if seeking:
        seats.keep(decision, seat)
    elif asked:
        decision.tell(seat, "said", text=say("seats.kept"))
        report_staying(decision, asked)
    return bool(asked or seeking)


def _leave_to_host(decision: Decision, asked: Proposal) -> None:
    decision.emit(Proposed(asked.seat, asked.topic, replace(asked, unanswered=Unanswered.TO_HOST)))


def heard_from(decision: Decision, seat: SeatId, time: datetime) -> None:
    """A private message that is no plain yes or no may be a change of mind, and is no silence."""
    asked = proposals.open_to(decision, seat, ProposalKind.LEAVING)
    standing = asked and asked.unanswered is Unanswered.STANDS
    if asked and standing and not (asked.asked and time <= asked.asked):
        _leave_to_host(decision, asked)


def plays_on(decision: Decision, seat: SeatId) -> None:
    """Whoever goes on posting is not silent, so the host decides in place of the clock."""
    asked = proposals.open_to(decision, seat, ProposalKind.LEAVING)
    standing = asked and asked.unanswered is Unanswered.STANDS
    if asked and standing and asked.due and decision.moment > asked.due - _STANDS_AFTER + _GOODBYES:
        _leave_to_host(decision, asked)
