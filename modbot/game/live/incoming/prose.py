"""A player's private message that is no command: an order, a question, talk, or for the host."""

import re

from modbot.game.engine.referee import Ruling
from modbot.game.engine.ruling import Channel
from modbot.game.ids import SeatId
from modbot.game.live import proposals
from modbot.game.live.decision import Decision
from modbot.game.live.flow import queue
from modbot.game.live.incoming import asks, enquiries, orders
from modbot.game.live.players import chats
from modbot.game.live.state.proposal import Option, Proposal, ProposalKind
from modbot.game.live.state.public import Stage
from parsers.ballots import BallotReader
from parsers.enquiries import Enquiry, read_enquiries
from parsers.errors import InputError
from parsers.orders import after_verb, openings
from parsers.orders.letter import is_courtesy, own_words
from parsers.posts import Letter
from parsers.replies import read_reply
from parsers.requests import Wish
from wording import Text, say

_ANSWERING = re.compile(r"(?i)\W*(?:re|fwd?|aw|sv)\s*(?:\[\d+\])?\s*:")


def _tell(decision: Decision, seat: SeatId, *lines: Text) -> None:
    decision.tell(seat, "said", text=say("joined.lines", lines=lines))


def to_host(decision: Decision, seat: SeatId, text: str, *lines: Text) -> None:
    """`lines` are for the player, once it has gone."""
    try:
        queue.ask_host(decision, seat, text)
        _tell(decision, seat, *lines)
    except InputError as error:
        decision.tell(seat, "refused", reason=error.text)


def _has_free_text(decision: Decision, seat: SeatId, text: str) -> bool:
    """A question in a last will is not put to the bot."""
    verbs = decision.referee.verbs(decision.table, seat).with_text
    starts = (start for line in text.splitlines() for start in openings(line.strip()))
    return bool(verbs) and any(after_verb(start, verbs) is not None for start in starts)


def _ruling(decision: Decision, seat: SeatId, letter: Letter, text: str) -> Ruling:
    """The subject is read only if the message needs it, and never that of a reply."""
    ruling = orders.submit(decision, seat, text, Channel.PRIVATE)
    subject = letter.subject.replace(decision.public.title, " ").strip(" []():-|")
    if orders.accepted(ruling) or not subject or _ANSWERING.match(letter.subject):
        return ruling
    # A conversation keeps its title from night to night, so an order there may be stale.
    stale = letter.conversation is not None
    if not orders.accepted(orders.submit(decision, seat, subject, Channel.PRIVATE)):
        both = orders.submit(decision, seat, f"{subject}:\n{text}", Channel.PRIVATE)
        return both if orders.accepted(both) and not stale else ruling
    if stale and orders.understood(ruling):
        return ruling
    return orders.submit(decision, seat, f"{subject}\n{text}", Channel.PRIVATE, unsure=stale)


def take(decision: Decision, seat: SeatId, letter: Letter, text: str) -> None:
    private = _has_free_text(decision, seat, text)
    unanswered: list[Enquiry] = []
    left = text
    for enquiry in [] if private else read_enquiries(text):
        if enquiries.answer(decision, seat, enquiry):
            left = left.replace(enquiry.words, "")
        else:
            unanswered.append(enquiry)
    if left != text and _is_small_talk(decision, seat, left):
        return
    ruling = _ruling(decision, seat, letter, left)
    if orders.accepted(ruling):
        take_order(decision, seat, letter, ruling, left)
        if not (private or decision.public.over):
            _besides_an_order(decision, seat, left, unanswered)
    elif asks.take_message(decision, seat, left):
        return
    elif orders.understood(ruling):
        if any(reply.offers for reply in ruling.replies):
            chats.relay_to_partners(decision, seat, left)
        take_order(decision, seat, letter, ruling, left)
    else:
        _neither(decision, seat, left, ruling)


def take_order(decision: Decision, seat: SeatId, letter: Letter, ruling: Ruling, text: str) -> None:
    if why := orders.closed_because(decision, letter.time, letter.minutes_only):
        decision.tell(seat, "too_late", reason=why)
    else:
        orders.acknowledge(decision, seat, ruling)
        orders.carry_out(decision, seat, ruling, text or letter.subject)


def _besides_an_order(decision: Decision, seat: SeatId, text: str, asked: list[Enquiry]) -> None:
    for ask in asks.in_text(decision, seat, text):
        if ask.wish is not Wish.QUESTION:
            asks.serve(decision, seat, ask)
    if any(enquiry.words != own_words(text) for enquiry in asked):
        to_host(decision, seat, text, say("letters.question_to_host"))


def _is_small_talk(decision: Decision, seat: SeatId, text: str) -> bool:
    words = own_words(text, lambda name: decision.roster.match(name).seat == seat)
    return not words or is_courtesy(words)


def _is_misplaced_vote(decision: Decision, seat: SeatId, text: str) -> bool:
    voting = decision.phase.stage is Stage.DAY and seat in decision.public.living
    if not voting or decision.settings.ballots.secret:
        return False
    reader = BallotReader(decision.roster, decision.public.living, seat)
    ballot, rest = reader.read(text.splitlines())
    return bool(ballot and ballot.sure and not rest)


def _neither(decision: Decision, seat: SeatId, text: str, ruling: Ruling) -> None:
    """A chat is offered, since what was meant for the host must not reach a neighbour."""
    talking = chats.talking_in(decision, seat)
    if not text.strip():
        decision.tell(seat, "not_understood", lines=[])
    elif chats.relay_to_partners(decision, seat, text):
        return
    elif _is_misplaced_vote(decision, seat, text):
        how = decision.public.rules.format.instructions
        _tell(decision, seat, say("ballots.open_voting", how=how))
    elif talking:
        options = [Option(say("letters.option_chat", title=c.title), c.key) for c in talking]
        options.append(Option(say("letters.option_host")))
        proposals.propose(decision, Proposal(ProposalKind.TALK, seat, tuple(options), text))
    elif _is_small_talk(decision, seat, text):
        _tell(decision, seat, say("letters.noted"))
    elif read_reply(text, decision.name(seat)):
        _tell(decision, seat, say("letters.nothing_asked"))
    else:
        living = decision.public.seats[seat].alive
        hints = [reply.text for reply in ruling.replies if living and not read_enquiries(text)]
        to_host(decision, seat, text, *hints, say("letters.to_host", living=living))


def pass_on(decision: Decision, proposal: Proposal, option: Option) -> None:
    """The player has said whom their words were for."""
    if option.value:
        chats.relay(decision, proposal.seat, option.value, proposal.quote)
    else:
        to_host(decision, proposal.seat, proposal.quote, say("letters.to_host", living=False))
