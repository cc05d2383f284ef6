"""Finds the answer in a player's reply to a question that an ability has asked."""

from modbot.game.engine.orders import reader
from modbot.game.engine.round import Round
from modbot.game.engine.ruling import Question
from modbot.game.engine.table import Seat
from parsers import orders
from parsers.orders.intent import read_intent
from parsers.orders.letter import own_words
from parsers.orders.moves import Certainty, MoveKind
from parsers.orders.verbs import Kind
from parsers.orders.words import SenderView, Usable


def answer_in(run: Round, seat: Seat, question: Question, message: str) -> str:
    """Where a player is to be named, it is empty unless the name is beyond doubt."""
    titles = tuple(run.role(holding).base for holding in seat.holdings)
    anything = Usable(("answer",), titles, tuple(Kind))
    sender = SenderView(seat.id, reader.roster(run), (anything,), run.table.living)
    text = own_words(message, sender.is_called)
    lines = [orders.after_answer(line.text) or line.text for line in orders.order_lines(text)]
    names_a_player = question.options and set(question.options) <= {s.name for s in run.seats}
    if not names_a_player or (len(lines) == 1 and orders.is_terse(lines[0])):
        return next(iter(lines), "")
    intent = read_intent(text, sender)
    named = [wish.names for wish in intent.wishes if wish.certainty is Certainty.SURE]
    if len(named) == 1 and len(named[0]) == 1 and len(seats := named[0][0].seats) == 1:
        return run.table.seats[seats[0]].name
    withdrawal = intent.withdrawal
    return "pass" if withdrawal and withdrawal.act is MoveKind.PASS and withdrawal.certainty else ""
