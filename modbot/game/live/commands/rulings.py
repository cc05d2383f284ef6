"""Commands that correct votes, roles and rulings, or speak for the host."""

from dataclasses import replace

from modbot.game.day.ledger import Entry, EntryKind
from modbot.game.engine.referee import Ruling
from modbot.game.engine.ruling import Verdict
from modbot.game.ids import SeatId
from modbot.game.live.commands.arguments import (
    Arguments,
    require_living,
    require_play,
    require_voting,
)
from modbot.game.live.commands.undo import undo
from modbot.game.live.decision import Decision
from modbot.game.live.events.public import Announced, RulesChanged
from modbot.game.live.events.secret import FlavourSet
from modbot.game.live.flow import queue, tallies
from modbot.game.live.flow.rulings import end_game, intervene, save
from modbot.game.live.incoming import orders, votes
from modbot.game.live.players import seats
from modbot.game.live.settings import NEVER
from modbot.game.live.state.public import Stage
from modbot.game.live.state.secret import UNVOTE, Matter
from parsers.errors import InputError
from parsers.times import length_in_words, read_length


def _tally(decision: Decision, arguments: Arguments) -> str:
    require_voting(decision)
    tallies.post_tally(decision)
    return "A tally is on its way."


def _set_vote(decision: Decision, arguments: Arguments) -> str:
    require_voting(decision)
    seat, text = arguments.seat_and_rest(decision, "set vote Ann = Bob")
    require_living(decision, seat)
    target = queue.vote_target(decision, text)
    votes.set_vote(decision, seat, target)
    name = "nobody" if target == UNVOTE else decision.name(target)
    return f"{decision.name(seat)} votes for {name}."


def _strike(decision: Decision, arguments: Arguments) -> str:
    require_voting(decision)
    seat = arguments.seat(decision)
    if decision.public.day.vote_of(seat) is None:
        raise InputError(f"{decision.name(seat)} has no vote.")
    votes.set_vote(decision, seat, UNVOTE)
    return f"{decision.name(seat)}'s vote is struck."


def _reset_votes(decision: Decision, arguments: Arguments) -> str:
    require_voting(decision)
    votes.enter(decision, [Entry(EntryKind.RESET, None, "")], ruled=True)
    return "Every vote is withdrawn."


def _order(decision: Decision, arguments: Arguments) -> str:
    require_play(decision)
    seat, text = arguments.seat_and_rest(decision, "order Ann: protect Bob")
    ruling = orders.submit(decision, seat, text, None)
    said = " ".join(str(reply.text) for reply in ruling.replies) or "Done."
    if any(reply.verdict is not Verdict.ACCEPTED for reply in ruling.replies):
        raise InputError(said)
    intervene(decision, ruling)
    decision.tell(seat, "ordered_by_host", text=said)
    return f"For {decision.name(seat)}: {said}"


def _change_role(decision: Decision, seat: SeatId, ruling: Ruling) -> None:
    """A change that the card does not show stays hidden from the player."""
    before = (
        decision.referee.card(decision.table, seat),
        decision.referee.status(decision.table, seat),
    )
    intervene(decision, ruling)
    after = (
        decision.referee.card(decision.table, seat),
        decision.referee.status(decision.table, seat),
    )
    if after != before and not decision.public.over:
        seats.send_role(decision, seat)
        decision.tell(seat, "role_changed")


def _role(decision: Decision, arguments: Arguments) -> str:
    seat, role = arguments.seat_and_rest(decision, "role Ann = Town Doctor")
    _change_role(decision, seat, decision.referee.recast(decision.table, seat, role))
    return f"{decision.name(seat)} is now: {decision.referee.roles(decision.table)[seat]}."


def _give(decision: Decision, arguments: Arguments) -> str:
    seat, item = arguments.seat_and_rest(decision, "give Ann: 1-Shot Doctor")
    _change_role(decision, seat, decision.referee.give(decision.table, seat, item))
    return f"Given: {item}."


def _take(decision: Decision, arguments: Arguments) -> str:
    seat, item = arguments.seat_and_rest(decision, "take Ann: Doctor")
    _change_role(decision, seat, decision.referee.take(decision.table, seat, item))
    return f"Taken: {item}."


def _answer(decision: Decision, arguments: Arguments) -> str:
    number, _, answer = arguments.text.lstrip("#").partition(" ")
    item = next((i for i in decision.secret.queue if str(i.number) == number.rstrip(".:,")), None)
    if item is None:
        raise InputError(f'The queue has no item {number[:20]}. Send "queue" to see it.')
    if not answer.strip():
        raise InputError(f'Add your answer, as in "answer {item.number} {item.default}".')
    queue.settle(decision, item, answer.strip())
    return f"Item {item.number} is settled."


def _announce(decision: Decision, arguments: Arguments) -> str:
    decision.emit(Announced(arguments.text))
    return "The announcement is on its way."


def _flavour(decision: Decision, arguments: Arguments) -> str:
    decision.emit(FlavourSet("" if arguments.text.casefold() == "none" else arguments.text))
    return (
        "The next writeup opens with that."
        if decision.secret.flavour
        else "The flavour is dropped."
    )


def _approval(decision: Decision, arguments: Arguments) -> str:
    if not decision.knows_roles:
        raise InputError("The bot knows no roles in this game, so the writeups are your own.")
    hosting, word = decision.settings.hosting, arguments.text.casefold().removeprefix("on ")
    if word in ("on", "off"):
        hosting = replace(hosting, approve=word == "on")
    else:
        within = NEVER if word == "unlimited" else read_length(word)
        hosting = replace(hosting, approve=True, approve_within=within)
    decision.emit(RulesChanged(replace(decision.settings, hosting=hosting), decision.public.hosts))
    if not hosting.approve:
        return "Writeups go out at once."
    limit = length_in_words(hosting.approve_within)
    return f"Writeups wait for you {f'for {limit}' if hosting.approve_within else 'without limit'}."


def _approve(decision: Decision, arguments: Arguments) -> str:
    item = next((i for i in decision.secret.queue if i.matter is Matter.APPROVAL), None)
    if item is None:
        raise InputError("No writeup waits for you.")
    queue.settle(decision, item, item.default)
    return "The writeup is on its way."


def _finish(decision: Decision, arguments: Arguments) -> str:
    if decision.phase.stage is not Stage.SIGNUPS:
        save(decision, "end of the game")
    end_game(decision, (arguments.text,) if arguments.text else (), ())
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
