"""Commands that correct votes, roles and rulings, or speak for the host."""

from dataclasses import replace

from modbot.game.day.ledger import Entry, EntryKind
from modbot.game.day.powers import SeatId
from modbot.game.live import ballots, orders, queue, seats, tallies
from modbot.game.live.events.public import Announced, RulesChanged
from modbot.game.live.events.secret import FlavourSet
from modbot.game.live.hosting.order import Order, require_living, require_play, require_voting
from modbot.game.live.hosting.undo import undo
from modbot.game.live.public import Stage
from modbot.game.live.rulings import end_game, intervene, save
from modbot.game.live.secret import UNVOTE, Matter
from modbot.game.live.settings import NEVER
from modbot.game.live.turn import Turn
from modbot.game.referee import Ruling
from modbot.game.ruling import Verdict
from parsers.errors import InputError
from parsers.times import length_in_words, read_length


def _tally(turn: Turn, order: Order) -> str:
    require_voting(turn)
    tallies.post_tally(turn)
    return "A tally is on its way."


def _set_vote(turn: Turn, order: Order) -> str:
    require_voting(turn)
    seat, text = order.seat_and_rest(turn, "set vote Ann = Bob")
    require_living(turn, seat)
    target = queue.vote_target(turn, text)
    ballots.set_vote(turn, seat, target)
    return f"{turn.name(seat)} votes for {'nobody' if target == UNVOTE else turn.name(target)}."


def _strike(turn: Turn, order: Order) -> str:
    require_voting(turn)
    seat = order.seat(turn)
    if turn.public.day.vote_of(seat) is None:
        raise InputError(f"{turn.name(seat)} has no vote.")
    ballots.set_vote(turn, seat, UNVOTE)
    return f"{turn.name(seat)}'s vote is struck."


def _reset_votes(turn: Turn, order: Order) -> str:
    require_voting(turn)
    ballots.enter(turn, [Entry(EntryKind.RESET, None, "")], ruled=True)
    return "Every vote is withdrawn."


def _order(turn: Turn, order: Order) -> str:
    require_play(turn)
    seat, text = order.seat_and_rest(turn, "order Ann: protect Bob")
    ruling = orders.submit(turn, seat, text, None)
    said = " ".join(reply.text for reply in ruling.replies) or "Done."
    if any(reply.verdict is not Verdict.ACCEPTED for reply in ruling.replies):
        raise InputError(said)
    intervene(turn, ruling)
    turn.tell(seat, "ordered_by_host", text=said)
    return f"For {turn.name(seat)}: {said}"


def _change_role(turn: Turn, seat: SeatId, ruling: Ruling) -> None:
    """A change that the card does not show stays hidden from the player."""
    before = turn.referee.card(turn.table, seat), turn.referee.status(turn.table, seat)
    intervene(turn, ruling)
    after = turn.referee.card(turn.table, seat), turn.referee.status(turn.table, seat)
    if after != before and not turn.public.over:
        seats.send_role(turn, seat)
        turn.tell(seat, "role_changed")


def _role(turn: Turn, order: Order) -> str:
    seat, role = order.seat_and_rest(turn, "role Ann = Town Doctor")
    _change_role(turn, seat, turn.referee.recast(turn.table, seat, role))
    return f"{turn.name(seat)} is now: {turn.referee.roles(turn.table)[seat]}."


def _give(turn: Turn, order: Order) -> str:
    seat, item = order.seat_and_rest(turn, "give Ann: 1-Shot Doctor")
    _change_role(turn, seat, turn.referee.give(turn.table, seat, item))
    return f"Given: {item}."


def _take(turn: Turn, order: Order) -> str:
    seat, item = order.seat_and_rest(turn, "take Ann: Doctor")
    _change_role(turn, seat, turn.referee.take(turn.table, seat, item))
    return f"Taken: {item}."


def _answer(turn: Turn, order: Order) -> str:
    number, _, answer = order.text.lstrip("#").partition(" ")
    item = next((i for i in turn.secret.queue if str(i.number) == number.rstrip(".:,")), None)
    if item is None:
        raise InputError(f'The queue has no item {number[:20]}. Send "queue" to see it.')
    if not answer.strip():
        raise InputError(f'Add your answer, as in "answer {item.number} {item.default}".')
    queue.settle(turn, item, answer.strip())
    return f"Item {item.number} is settled."


def _announce(turn: Turn, order: Order) -> str:
    turn.emit(Announced(order.text))
    return "The announcement is on its way."


def _flavour(turn: Turn, order: Order) -> str:
    turn.emit(FlavourSet("" if order.text.casefold() == "none" else order.text))
    return "The next writeup opens with that." if turn.secret.flavour else "The flavour is dropped."


def _approval(turn: Turn, order: Order) -> str:
    if not turn.knows_roles:
        raise InputError("The bot knows no roles in this game, so the writeups are your own.")
    hosting, word = turn.settings.hosting, order.text.casefold().removeprefix("on ")
    if word in ("on", "off"):
        hosting = replace(hosting, approve=word == "on")
    else:
        within = NEVER if word == "unlimited" else read_length(word)
        hosting = replace(hosting, approve=True, approve_within=within)
    turn.emit(RulesChanged(replace(turn.settings, hosting=hosting), turn.public.hosts))
    if not hosting.approve:
        return "Writeups go out at once."
    limit = length_in_words(hosting.approve_within)
    return f"Writeups wait for you {f'for {limit}' if hosting.approve_within else 'without limit'}."


def _approve(turn: Turn, order: Order) -> str:
    item = next((i for i in turn.secret.queue if i.matter is Matter.APPROVAL), None)
    if item is None:
        raise InputError("No writeup waits for you.")
    queue.settle(turn, item, item.default)
    return "The writeup is on its way."


def _finish(turn: Turn, order: Order) -> str:
    if turn.phase.stage is not Stage.SIGNUPS:
        save(turn, "end of the game")
    end_game(turn, (order.text,) if order.text else (), ())
    return "The game is over."


HANDLERS = {
    "tally": _tally,
    "set vote": _set_vote,
    "strike": _strike,
    "reset votes": _reset_votes,
    "order": _order,
    "role": _role,
    "give": _give,
    "take": _take,
    "answer": _answer,
    "announce": _announce,
    "flavour": _flavour,
    "approval": _approval,
    "approve": _approve,
    "undo": undo,
    "finish": _finish,
}
