"""What settles a proposal: the player's yes, no or number, the host's, or time."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from modbot.game.ids import SeatId
from modbot.game.live import proposals
from modbot.game.live.decision import Decision
from modbot.game.live.events.secret import Proposed
from modbot.game.live.flow import calendar
from modbot.game.live.incoming import doubts
from modbot.game.live.players import chats, leaving
from modbot.game.live.state.proposal import Option, Proposal, ProposalKind, Unanswered
from modbot.game.live.state.public import Stage
from modbot.game.live.state.secret import Item, Matter
from parsers.errors import InputError
from parsers.markup import read_lines
from parsers.names import name_key
from parsers.posts import Letter
from parsers.replies import YesOrNo, read_reply
from wording import say

Handler = Callable[[Decision, Proposal, Option], None]
"""Carries out the chosen option and tells the player, or raises `InputError` with the reason."""


def _handler(topic: ProposalKind) -> Handler:
    # Imported here, as the handlers' modules lead back to the queue, which imports this one.
    from modbot.game.live.incoming import asks, ballots, orders, prose, votes

    handlers: dict[ProposalKind, Handler] = {
        ProposalKind.ORDER: orders.confirm,
        ProposalKind.TALK: prose.pass_on,
        ProposalKind.VOTE: votes.confirm,
        ProposalKind.BALLOT: ballots.confirm,
        ProposalKind.REQUEST: asks.confirm_absence,
        ProposalKind.LEAVING: leaving.confirm,
    }
    return handlers[topic]


def _chosen(proposal: Proposal, reply: YesOrNo) -> Option | None:
    if not reply.agrees:
        return None
    place = reply.place_among(len(proposal.options))
    if place is None:
        raise InputError(proposals.question(proposal))
    return proposal.options[place]


def _conclude(decision: Decision, proposal: Proposal, option: Option | None) -> None:
    proposals.withdraw(decision, proposal.seat, proposal.topic)
    if option:
        _handler(proposal.topic)(decision, proposal, option)


def awaits(decision: Decision, seat: SeatId, text: str) -> bool:
    """Whether a message would answer a question that is open in this game."""
    return bool(proposals.open_to(decision, seat) and read_reply(text, decision.name(seat)))


def _crossed(decision: Decision, proposal: Proposal, letter: Letter) -> bool:
    """The letter was written before the question was put."""
    asked = proposal.asked
    return asked is not None and (
        asked == decision.now or calendar.is_before(letter.time, asked, letter.minutes_only)
    )


def _quotes(letter: Letter, proposal: Proposal) -> bool:
    """A question about a request shows the player's own words in place of the option's."""
    lines = read_lines(letter.html, asides=True)
    whole = name_key(" ".join(line.text for line in lines))
    own = name_key(proposal.quote[:200]) if proposal.lasting else ""
    return bool(own and own in whole) or all(
        name_key(str(option.words)) in whole for option in proposal.options
    )


def _gives_way(decision: Decision, proposal: Proposal) -> bool:
    """A yes to a role's question must not cost the seat, nor be spent on a vote that has closed."""
    closed = (
        proposal.topic in (ProposalKind.VOTE, ProposalKind.BALLOT)
        and decision.phase.stage is not Stage.DAY
    )
    asked = any(question.seat == proposal.seat for question in decision.table.asked)
    return asked and (proposal.lasting or closed)


def take_reply(decision: Decision, seat: SeatId, letter: Letter, text: str) -> bool:
    """False if the message is no yes, no or number, or answers no question of the bot's.

    It answers the question that it quotes, or else the newest that it fits and can have seen.
    """
    asked = proposals.all_open_to(decision, seat)
    reply = read_reply(text, decision.name(seat)) if asked else None
    if reply is None:
        return False
    seen = [each for each in asked if not _crossed(decision, each, letter)]
    quoted = [each for each in seen if _quotes(letter, each)]
    if not quoted and chats.answered_in(decision, seat, letter):
        return False
    numbered = [each for each in seen if reply.number and each.options[1:]]
    proposal = (quoted or numbered or seen or asked)[0]
    if _gives_way(decision, proposal):
        return False
    if not seen or (reply.agrees and proposal.overtaken and len(quoted) != 1):
        unsure = say("proposals.to_be_sure", question=proposals.question(proposal))
        proposals.put_again(decision, proposal, unsure)
    else:
        _carry_out(decision, proposal, reply)
    return True


def _carry_out(decision: Decision, proposal: Proposal, reply: YesOrNo) -> None:
    seat = proposal.seat
    try:
        _conclude(decision, proposal, _chosen(proposal, reply))
    except InputError as error:
        decision.tell(seat, "refused", reason=error.text)
    if not reply.agrees:
        decision.tell(seat, "said", text=say("proposals.declined"))
        _pass_on_question(decision, proposal)
        leaving.report_staying(decision, proposal)
        if proposal.topic is ProposalKind.VOTE and decision.phase.stage is Stage.DAY:
            doubts.drop(decision, doubts.waiting(decision, seat))
    if (earlier := proposals.open_to(decision, seat)) and earlier.topic is not proposal.topic:
        again = say("proposals.still_open", question=proposals.question(earlier))
        proposals.put_again(decision, earlier, again)


def _pass_on_question(decision: Decision, proposal: Proposal) -> None:
    """What the bot took for an order, and was not, may have been a question for the host."""
    from modbot.game.live.incoming import prose

    if proposal.topic is ProposalKind.ORDER and not proposal.post and "?" in proposal.quote:
        prose.to_host(decision, proposal.seat, proposal.quote, say("letters.question_to_host"))


def settle(decision: Decision, item: Item, answer: str) -> None:
    """The host answers in the player's place."""
    proposal = proposals.open_to(decision, item.seat or "", ProposalKind(item.key or ""))
    reply = read_reply(answer)
    if reply is None:
        raise InputError(say("proposals.answer_with", options=item.options))
    if proposal:
        _conclude(decision, proposal, _chosen(proposal, reply))


def _pass_to_host(decision: Decision, proposal: Proposal) -> None:
    """The player can still answer."""
    decision.emit(Proposed(proposal.seat, proposal.topic, replace(proposal, due=None)))
    words = [option.words for option in proposal.options]
    answers = [str(number + 1) for number in range(len(words))] if words[1:] else ["yes"]
    item = Item(
        Matter.PROPOSAL,
        say("proposals.unconfirmed", name=decision.name(proposal.seat), options=words),
        default="no",
        options=(*answers, "no"),
        # Otherwise it goes when its phase does, however the deadline moves.
        due=decision.now + proposals.LONGEST_WAIT if proposal.lasting else None,
        quote=proposal.quote,
        seat=proposal.seat,
        post=proposal.post,
        key=proposal.topic,
    )
    decision.enqueue(item)


def follow_up(decision: Decision) -> None:
    """Deal with the proposals that have waited long enough."""
    proposals.drop_stale(decision)
    for proposal in decision.secret.proposals:
        if proposal.due is None or proposal.due > decision.now:
            continue
        if proposal.unanswered is Unanswered.TO_HOST:
            _pass_to_host(decision, proposal)
            continue
        stands = proposal.unanswered is Unanswered.STANDS
        # What the rules no longer allow lapses.
        with suppress(InputError):
            _conclude(decision, proposal, proposal.options[0] if stands else None)
