"""What a line in a private chat brings about."""

from modbot.game.engine.ruling import Channel
from modbot.game.ids import SeatId
from modbot.game.live import proposals
from modbot.game.live.decision import Decision
from modbot.game.live.events.chats import ToldInRoom
from modbot.game.live.incoming import confirmations, orders
from modbot.game.live.state.marks import Once
from modbot.game.live.state.proposal import ProposalKind
from modbot.game.live.state.secret import Room
from parsers.markup import own_text
from parsers.names import Fit
from parsers.orders import MAX_ORDER_LINES
from parsers.orders.marked import MarkedLine, marked_lines
from parsers.places import kind_of
from parsers.posts import Letter
from wording import Text, say


def order_lines(decision: Decision, room: Room, letter: Letter) -> list[MarkedLine]:
    """In a shared chat only a bold or prefixed line is an order; on Discord, a bare name too."""
    marked = marked_lines(letter.html)
    if kind_of(room.place).terse:
        lines = own_text(letter.html).splitlines()[:MAX_ORDER_LINES]
        named = ((line, decision.roster.match(line, loosest=Fit.SPELLING).seat) for line in lines)
        marked += [MarkedLine(line) for line, seat in named if seat in decision.public.living]
    return list(dict.fromkeys(marked))[:MAX_ORDER_LINES] if room.chat.takes_orders else []


def turn_away(decision: Decision, room: Room, seat: SeatId | None, letter: Letter) -> None:
    """The writer may not speak there now."""
    chat, announced = room.chat, decision.phase.began < letter.time
    if not (announced and (seat or order_lines(decision, room, letter))):
        return
    if decision.first_time(Once.CLOSED_CHAT, seat or "", chat.key):
        name = decision.name(seat) if seat else letter.sender.name
        text = say("chats.may_not_write", name=name, title=chat.title)
        decision.alert(text, own_text(letter.html))
        decision.emit(ToldInRoom(chat.key, chat.members, "chat_ignored", {"name": name}))


def _meant(decision: Decision, seat: SeatId, marked: list[MarkedLine]) -> str:
    """Bold in mid-sentence is mostly stress. If it is an order, the sentence may deny it."""
    lines = (
        each.within or each.text
        for each in marked
        if not each.within
        or orders.accepted(orders.submit(decision, seat, each.text, Channel.CHAT))
    )
    return "\n".join(dict.fromkeys(lines))


def _reply(decision: Decision, room: Room, seat: SeatId, lines: list[Text]) -> None:
    facts = {"name": decision.name(seat), "lines": lines}
    decision.emit(ToldInRoom(room.chat.key, room.chat.members, "chat_replies", facts))


def take_orders(
    decision: Decision, room: Room, seat: SeatId, letter: Letter, marked: list[MarkedLine]
) -> None:
    text = _meant(decision, seat, marked)
    newest = proposals.open_to(decision, seat)
    about_order = newest and newest.topic is ProposalKind.ORDER
    if about_order and confirmations.take_reply(decision, seat, letter, text):
        return
    if not text:
        return
    if why := orders.closed_because(decision, letter.time, letter.minutes_only):
        _reply(decision, room, seat, [why])
        return
    ruling = orders.submit(decision, seat, text, Channel.CHAT)
    asks = [say("chats.answer_in_bold") for reply in ruling.replies if reply.offers]
    _reply(decision, room, seat, [*(reply.text for reply in ruling.replies), *asks])
    orders.carry_out(decision, seat, ruling, text)
