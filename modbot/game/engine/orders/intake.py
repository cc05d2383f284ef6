"""Takes a player's message: orders are placed, changed, cancelled or carried out at once."""

from collections.abc import Sequence
from dataclasses import replace

from modbot.game.engine.night.actions import action_for, carry_out
from modbot.game.engine.orders import legality
from modbot.game.engine.orders.legality import Power
from modbot.game.engine.orders.reader import OrderReader, OrderRefused
from modbot.game.engine.round import Round
from modbot.game.engine.ruling import Channel, OrderReply, Verdict
from modbot.game.engine.table import Order, Seat, Word
from parsers import orders

TRAITS = {
    "actions": "How many abilities the holder may use in one phase, if not one.",
    "authority": "A number. The holder's faction order is not replaced by one from a lower number.",
    "silenced": "The holder can give no orders, and is told this text.",
}
_MOST_EARLY_ANSWERS = 10


def take(run: Round, seat: Seat, message: str, channel: Channel | None) -> list[OrderReply]:
    """One reply for each order. With no channel, every ability is heard."""
    lines = orders.order_lines(message)
    if len(message) > orders.MAX_ORDER_CHARS or len(lines) > orders.MAX_ORDER_LINES:
        limit = f"{orders.MAX_ORDER_CHARS:,} characters and {orders.MAX_ORDER_LINES} lines"
        return [
            OrderReply(Verdict.INVALID, f"That is too long to read as orders: keep to {limit}.")
        ]
    replies = []
    while lines:
        line = lines.pop(0)
        try:
            reply, lines = _take_line(run, seat, line, lines, channel)
        except OrderRefused as refusal:
            reply = refusal.reply
        replies.append(reply)
    return replies


def _take_line(
    run: Round,
    seat: Seat,
    line: orders.OrderLine,
    later: list[orders.OrderLine],
    channel: Channel | None,
) -> tuple[OrderReply, list[orders.OrderLine]]:
    powers = list(legality.powers(run, seat))
    if channel is Channel.THREAD:
        powers = [power for power in powers if power.ability.channel != "private"]
    reader = OrderReader(run, seat, powers, timed=True)
    if channel is not Channel.THREAD and (reply := _take_word(run, seat, line, reader, channel)):
        return reply, later
    bare = [
        power
        for power in powers
        if channel is not Channel.THREAD
        and (power.ability.shared or channel is not Channel.CHAT)
        and power.ability.timing != "now"
        and not (legality.untimely(run, power) or legality.unusable(run, power))
    ]
    reading = reader.read(line, bare=bare)
    ability = reading.power.ability
    if ability.channel == "thread" and channel not in (Channel.THREAD, None):
        raise OrderRefused(
            Verdict.ILLEGAL, f"Post that in bold in the game thread: {line.text[:80]}"
        )
    if "free speech" not in ability.tags and (reason := run.trait(seat, "silenced")):
        raise OrderRefused(Verdict.ILLEGAL, reason)
    reply = place(run, reading.power, reading.order)
    if ability.text and "long" in ability.tags:
        return reply, []
    return reply, [replace(line, text=reading.rest), *later] if reading.rest else later


def _take_word(
    run: Round, seat: Seat, line: orders.OrderLine, reader: OrderReader, channel: Channel | None
) -> OrderReply | None:
    """`pass`, `cancel`, and answers given ahead of their question."""
    text = orders.openings(line.text)[-1]
    rests = reader.by_verb(line.text)
    named = [power for power, rest in rests if orders.is_pass(rest) and not power.ability.text]
    if named or orders.is_pass(text):
        _withdraw(run, seat, named)
        run.table.passes += (seat.id,)
        return OrderReply(Verdict.ACCEPTED, "You pass. Send an order to change your mind.")
    if rests:
        return None
    if (rest := orders.after_cancel(text)) is not None:
        named = [power for power, _ in reader.by_verb(rest)]
        if rest and not named:
            raise OrderRefused(
                Verdict.AMBIGUOUS, 'Write "cancel", or "cancel" and the order\'s verb.'
            )
        dropped = _withdraw(run, seat, named)
        return OrderReply(Verdict.ACCEPTED, f"Cancelled: {'; '.join(dropped) or 'nothing stood'}.")
    answer = orders.after_answer(text) or orders.after_verb(text, _asking_roles(run, seat))
    if answer and channel is not Channel.CHAT:
        answer_early(run, seat, answer)
        return OrderReply(
            Verdict.ACCEPTED, f'If you are asked before dawn, your answer is "{answer}".'
        )
    return None


def _asking_roles(run: Round, seat: Seat) -> list[str]:
    roles = [run.role(holding) for holding in seat.holdings if holding.origin != "condition"]
    return [role.base for role in roles if "asks" in role.tags and not role.hidden]


def answer_early(run: Round, seat: Seat, text: str) -> None:
    """The newest early answer that fits a question is the one used."""
    words = run.table.early_answers
    own = [word for word in words if word.seat == seat.id][: _MOST_EARLY_ANSWERS - 1]
    others = [word for word in words if word.seat != seat.id]
    run.table.early_answers = (Word(run.table.tick, seat.id, text), *own, *others)


def _standing(run: Round) -> list[tuple[Order, Power]]:
    """Orders that can still be changed."""
    open_ = [order for order in run.table.orders if order.due is None]
    return [(order, power) for order in open_ if (power := legality.power_of(run, order))]


def _drop(run: Round, gone: Sequence[Order]) -> None:
    run.table.orders = tuple(order for order in run.table.orders if order not in gone)


def _withdraw(run: Round, seat: Seat, only: Sequence[Power]) -> list[str]:
    if run.table.closed and run.table.phase == "night":
        raise OrderRefused(Verdict.ILLEGAL, "Orders are closed for this night.")
    gone = [
        (order, power)
        for order, power in _standing(run)
        if order.seat == seat.id
        and (any(p.gave(order) for p in only) if only else "kept" not in power.ability.tags)
    ]
    _drop(run, [order for order, _ in gone])
    return [legality.in_words(run, power, order) for order, power in gone]


def place(run: Round, power: Power, order: Order) -> OrderReply:
    """Let a legal order stand, in place of those that it excludes."""
    words = legality.in_words(run, power, order)
    if power.ability.timing == "now":
        _check_room_now(run, power)
        if action := action_for(run, order, 0):
            carry_out(run, action)
        return OrderReply(Verdict.ACCEPTED, f"Done: {words}.")
    replaced = _excluded(run, power, order)
    for _, rival in replaced:
        if run.trait(rival.seat, "authority", 0) > run.trait(power.seat, "authority", 0):
            return OrderReply(
                Verdict.ACCEPTED, f"Noted, but {rival.seat}'s order overrules it: {words}."
            )
    _drop(run, [earlier for earlier, _ in replaced])
    run.table.orders += (order,)
    run.table.passes = tuple(seat for seat in run.table.passes if seat != order.seat)
    before = "; ".join(legality.in_words(run, rival, earlier) for earlier, rival in replaced)
    return OrderReply(
        Verdict.ACCEPTED, f"Understood: {words}." + (before and f" It replaces: {before}.")
    )


def capacity(run: Round, power: Power) -> int:
    """How many abilities of this one's slot its holder may use in a phase."""
    if power.ability.slot != "action" or power.ability.timing == "now":
        return 1
    return max((int(count) for _, count in run.traits(power.seat, "actions")), default=1)


def _excluded(run: Round, power: Power, new: Order) -> list[tuple[Order, Power]]:
    ability, gone = power.ability, []
    room = capacity(run, power) - ability.weight
    for order, rival in reversed(_standing(run)):
        same = rival.ability.name == ability.name
        if same and "several" in ability.tags and order.targets[:1] != new.targets[:1]:
            continue
        if power.gave(order) or (same and ability.shared and run.allied(rival.seat, power.seat)):
            gone.append((order, rival))
        elif rival.seat is power.seat and ability.slot and rival.ability.slot == ability.slot:
            room -= rival.ability.weight if rival.ability.timing == ability.timing else 0
            if room < 0 and rival.ability.timing == ability.timing:
                gone.append((order, rival))
    return gone


def _check_room_now(run: Round, power: Power) -> None:
    if not has_room_now(run, power):
        raise OrderRefused(Verdict.ILLEGAL, f"You have already acted this {run.table.phase}.")


def has_room_now(run: Round, power: Power) -> bool:
    """An ability that resolves at once cannot be taken back, so its slot is used for the phase."""
    slot = power.ability.slot
    return not slot or not any(
        (other.ability.slot, other.ability.timing) == (slot, "now")
        and run.table.tick in other.holding.used.get(other.ability.name, ())
        for other in legality.powers(run, power.seat)
    )
