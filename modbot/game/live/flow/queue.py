"""Settling what waits for the host, by an answer or by its default."""

import re
from contextlib import suppress
from dataclasses import replace

from modbot.game.engine.ruling import Verdict
from modbot.game.ids import NO_LYNCH, SeatId
from modbot.game.live import proposals
from modbot.game.live.decision import Decision
from modbot.game.live.events.public import Announced, Cause, DeadlineMoved, SeatChange
from modbot.game.live.events.secret import Approved, Dequeued
from modbot.game.live.flow import calendar, phases
from modbot.game.live.flow.rulings import intervene
from modbot.game.live.incoming import confirmations, doubts, votes
from modbot.game.live.players import activity, seats
from modbot.game.live.state.marks import Counted
from modbot.game.live.state.proposal import ProposalKind
from modbot.game.live.state.public import Stage
from modbot.game.live.state.secret import UNVOTE, Item, Matter
from parsers.errors import InputError
from parsers.names import Fit
from parsers.times import say_length
from wording import say

NO_ANSWER = "no answer"
MOST_QUESTIONS = 5
_ALWAYS = re.compile(r"[\s,(]+always\W*$", re.IGNORECASE)
_NO_LYNCH = ("no lynch", "no elimination", "nl")


def vote_target(decision: Decision, text: str) -> str:
    """A living seat, `NO_LYNCH` or `UNVOTE`, in a host's words."""
    word, living = text.strip(" .").casefold(), decision.public.day.living
    match = decision.roster.match(text, prefer=living, loosest=Fit.SHORT)
    if match.fit > Fit.CASE and word in (*_NO_LYNCH, UNVOTE):
        return UNVOTE if word == UNVOTE else NO_LYNCH
    if match.seat is None or match.seat not in living:
        raise InputError(say("queue.no_target", text=text))
    return match.seat


def _waited_in_vain(decision: Decision, seat: SeatId) -> None:
    if not decision.count_of(Counted.IDLE_WAITS, seat):
        decision.set_count(Counted.IDLE_WAITS, seat, 1)
        length = say_length(min(phases.SECOND_WAIT, decision.settings.hosting.wait))
        decision.tell(seat, "said", text=say("seats.slow_doubt", length=length))


def _settle_vote(decision: Decision, item: Item, answer: str) -> None:
    decision.count_again()
    proposals.withdraw(decision, item.seat or "", ProposalKind.VOTE)
    if answer.casefold() == doubts.LEAVE and item.seat and decision.phase.stage is Stage.COUNT:
        _waited_in_vain(decision, item.seat)
    if answer.casefold() == doubts.LEAVE or not (item.seat and item.doubt):
        return
    always = (
        _ALWAYS.search(answer)
        if not decision.roster.match(answer, loosest=Fit.SPELLING).seat
        else None
    )
    target = vote_target(decision, answer[: always.start()] if always else answer)
    if always and not (item.doubt.name and target in decision.public.seats):
        raise InputError(say("votes.no_nickname"))
    held = decision.day.vote_of(item.seat)
    if held is None or held.target != target:
        votes.set_vote(decision, item.seat, target, item.post)
    if always:
        seats.add_nickname(decision, target, item.doubt.name)


def _settle_role_question(decision: Decision, item: Item, answer: str) -> None:
    ruling = decision.referee.answer(decision.table, item.key or "", answer)
    if refusals := [r.text for r in ruling.replies if r.verdict is not Verdict.ACCEPTED]:
        raise InputError(say("joined.paragraph", sentences=refusals))
    intervene(decision, ruling)


def _settle_question(decision: Decision, item: Item, answer: str) -> None:
    if answer != NO_ANSWER and item.post:
        decision.emit(Announced(answer, question=str(item.quote)))
    elif item.seat:
        decision.tell(
            item.seat, "unanswered" if answer == NO_ANSWER else "host_answer", text=answer
        )


def _choice(item: Item, answer: str) -> str:
    word = answer.strip(" .!").casefold()
    if word not in item.options:
        raise InputError(say("queue.answer_with", options=item.options))
    return word


def _settle_extension(decision: Decision, item: Item, answer: str) -> None:
    deadline, clock = decision.phase.deadline, decision.settings.clock
    if _choice(item, answer) == "yes" and deadline and decision.phase.stage is Stage.DAY:
        later = calendar.after_play(clock, deadline, decision.settings.activity.extension)
        decision.emit(DeadlineMoved(later, Cause.HOST))
    elif item.seat:
        decision.tell(item.seat, "no_extension")


def _settle_silence(decision: Decision, item: Item, answer: str) -> None:
    choice, seat = _choice(item, answer), item.seat or ""
    if choice == "modkill":
        seats.remove(decision, seat)
    elif choice == "replace" and item.matter is Matter.SILENCE:
        activity.offer_seat(decision, seat)
    elif choice == "replace":
        seats.replace_or_seek(decision, seat)
    else:
        decision.change_seat(seat, SeatChange.BACK, prods=0, prodded=None, quiet_since=decision.now)


def _settle_approval(decision: Decision, item: Item, answer: str) -> None:
    _choice(item, answer)
    decision.emit(Approved(decision.phase.serial))


_SETTLERS = {
    Matter.VOTE: _settle_vote,
    Matter.ROLE: _settle_role_question,
    Matter.QUESTION: _settle_question,
    Matter.EXTENSION: _settle_extension,
    Matter.SILENCE: _settle_silence,
    Matter.STRIKES: _settle_silence,
    Matter.APPROVAL: _settle_approval,
    Matter.PROPOSAL: confirmations.settle,
}


def settle(decision: Decision, item: Item, answer: str) -> None:
    decision.emit(Dequeued(item.number, answer))
    _SETTLERS[item.matter](decision, item, answer)


def apply_defaults(decision: Decision) -> None:
    for item in decision.secret.queue:
        if item.due and item.due <= decision.now and item in decision.secret.queue:
            # A default that the rules no longer take leaves them to their own.
            with suppress(InputError):
                settle(decision, item, item.default)


def ask_host(decision: Decision, seat: SeatId, text: str, post: str | None = None) -> None:
    """A question in the thread is answered there; one by PM, by PM."""
    asked = [i for i in decision.secret.queue if i.matter is Matter.QUESTION and i.seat == seat]
    if len(asked) >= MOST_QUESTIONS:
        raise InputError(say("queue.too_many_questions", most=MOST_QUESTIONS))
    heading = say("queue.question", name=decision.name(seat), in_thread=bool(post))
    item = Item(Matter.QUESTION, heading, NO_ANSWER, quote=text[:2000])
    decision.enqueue(replace(item, due=decision.now + calendar.DAY, seat=seat, post=post))
