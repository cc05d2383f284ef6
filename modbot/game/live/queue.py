"""Settling what waits for the host, by an answer or by its default."""

from contextlib import suppress
from dataclasses import replace

from modbot.game.day.powers import NO_LYNCH, SeatId
from modbot.game.live import ballots, calendar, seats
from modbot.game.live.events.public import Announced, Cause, Change, DeadlineMoved
from modbot.game.live.events.secret import Approved, Dequeued
from modbot.game.live.public import Stage
from modbot.game.live.rulings import intervene
from modbot.game.live.secret import UNVOTE, Item, Matter
from modbot.game.live.turn import Turn
from modbot.game.ruling import Verdict
from parsers.errors import InputError
from parsers.names import Fit

NO_ANSWER = "no answer"
MOST_QUESTIONS = 5
_NO_LYNCH = ("no lynch", "no elimination", "nl")


def vote_target(turn: Turn, text: str) -> str:
    """A living seat, `NO_LYNCH` or `UNVOTE`, in a host's words."""
    word, living = text.strip(" .").casefold(), turn.public.living
    match = turn.roster.match(text, prefer=living, loosest=Fit.SHORT)
    if match.fit > Fit.CASE and word in (*_NO_LYNCH, UNVOTE):
        return UNVOTE if word == UNVOTE else NO_LYNCH
    if match.seat is None or match.seat not in living:
        raise InputError(f'"{text}" is not one living player, "no lynch" or "unvote".')
    return match.seat


def _settle_vote(turn: Turn, item: Item, answer: str) -> None:
    turn.count_again()
    if answer.casefold() == ballots.LEAVE or not (item.seat and item.doubt):
        return
    target = vote_target(turn, answer)
    held = turn.public.day.vote_of(item.seat)
    if held is None or held.target != target:
        ballots.set_vote(turn, item.seat, target, item.post)
    if item.doubt.name and target in turn.public.seats:
        with suppress(InputError):
            seats.add_nickname(turn, target, item.doubt.name)


def _settle_role_question(turn: Turn, item: Item, answer: str) -> None:
    ruling = turn.referee.answer(turn.table, item.key or "", answer)
    if refusals := [r.text for r in ruling.replies if r.verdict is not Verdict.ACCEPTED]:
        raise InputError(" ".join(refusals))
    intervene(turn, ruling)


def _settle_question(turn: Turn, item: Item, answer: str) -> None:
    if answer != NO_ANSWER and item.post:
        turn.emit(Announced(answer, question=item.quote))
    elif item.seat:
        turn.tell(item.seat, "unanswered" if answer == NO_ANSWER else "host_answer", text=answer)


def _choice(item: Item, answer: str) -> str:
    word = answer.strip(" .!").casefold()
    if word not in item.options:
        raise InputError(f"Answer with one of these: {', '.join(item.options)}.")
    return word


def _settle_extension(turn: Turn, item: Item, answer: str) -> None:
    deadline, clock = turn.phase.deadline, turn.settings.clock
    if _choice(item, answer) == "yes" and deadline and turn.phase.stage is Stage.DAY:
        later = calendar.after_play(clock, deadline, turn.settings.activity.extension)
        turn.emit(DeadlineMoved(later, Cause.HOST))
    elif item.seat:
        turn.tell(item.seat, "no_extension")


def _settle_silence(turn: Turn, item: Item, answer: str) -> None:
    choice, seat = _choice(item, answer), item.seat or ""
    if choice == "modkill":
        seats.remove(turn, seat)
    elif choice == "replace":
        seats.replace_or_seek(turn, seat)
    else:
        turn.change_seat(seat, Change.BACK, prods=0, prodded=None, quiet_since=turn.now)


def _settle_approval(turn: Turn, item: Item, answer: str) -> None:
    _choice(item, answer)
    turn.emit(Approved(turn.phase.serial))


_SETTLERS = {
    Matter.VOTE: _settle_vote,
    Matter.ROLE: _settle_role_question,
    Matter.QUESTION: _settle_question,
    Matter.EXTENSION: _settle_extension,
    Matter.SILENCE: _settle_silence,
    Matter.APPROVAL: _settle_approval,
}


def settle(turn: Turn, item: Item, answer: str) -> None:
    turn.emit(Dequeued(item.number, answer))
    _SETTLERS[item.matter](turn, item, answer)


def apply_defaults(turn: Turn) -> None:
    for item in turn.secret.queue:
        if item.due and item.due <= turn.now and item in turn.secret.queue:
            # A default that the rules no longer take leaves them to their own.
            with suppress(InputError):
                settle(turn, item, item.default)


def ask_host(turn: Turn, seat: SeatId, text: str, post: str | None = None) -> None:
    """A question in the thread is answered there; one by PM, by PM."""
    asked = [i for i in turn.secret.queue if i.matter is Matter.QUESTION and i.seat == seat]
    if len(asked) >= MOST_QUESTIONS:
        raise InputError(f"{MOST_QUESTIONS} of your questions wait for the host already.")
    where = "in the thread" if post else "in private"
    item = Item(Matter.QUESTION, f"{turn.name(seat)} asks {where}:", NO_ANSWER, quote=text[:2000])
    turn.enqueue(replace(item, due=turn.now + calendar.DAY, seat=seat, post=post))
