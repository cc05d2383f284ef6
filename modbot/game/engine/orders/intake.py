"""The orders that stand: how one is placed, replaced, withdrawn or carried out at once."""

from collections.abc import Sequence
from dataclasses import replace

from modbot.game.engine.night.actions import action_for, carry_out
from modbot.game.engine.orders import legality
from modbot.game.engine.orders.legality import Power
from modbot.game.engine.orders.reader import OrderRefused
from modbot.game.engine.orders.steps import Does, Step
from modbot.game.engine.round import Round
from modbot.game.engine.ruling import OrderReply, Verdict
from modbot.game.engine.table import Order, Seat, Word
from modbot.game.roles.tags import Tag
from wording import Sentence, say

TRAITS = {
    "actions": "How many abilities the holder may use in one phase, if not one.",
    "authority": "A number. The holder's faction order is not replaced by one from a lower number.",
    "silenced": "The holder can give no orders, and is told this text.",
}
_MOST_EARLY_ANSWERS = 10


def carry_out_step(run: Round, seat: Seat, step: Step) -> OrderReply:
    if step.does is not Does.ORDER:
        return _withdraw(run, seat, step)
    order = step.orders[0]
    power = legality.power_of(run, order)
    if power is None:
        raise OrderRefused(Verdict.ILLEGAL, say("orders.gone"))
    silenced = Tag.FREE_SPEECH not in power.ability.tags and run.trait(seat, "silenced")
    late = legality.too_soon_or_late(run, power, order)
    if reason := late or legality.objection(run, power, order) or silenced:
        raise OrderRefused(Verdict.ILLEGAL, reason)
    return place(run, power, order)


def in_words(run: Round, orders: Sequence[Order]) -> list[Sentence]:
    given = ((legality.power_of(run, order), order) for order in orders)
    return [legality.in_words(run, power, order) for power, order in given if power]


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


def withdrawable(run: Round, seat: Seat, only: Sequence[Power]) -> tuple[Order, ...]:
    """All that a seat gave or must carry out, or `only` those for some powers, a partner's too."""
    names = {power.ability.name for power in only}
    rank = run.trait(seat, "authority", 0)

    def is_own(order: Order, power: Power) -> bool:
        shared = bool(only) and power.ability.shared and run.allied(seat, power.seat)
        outranked = run.trait(power.seat, "authority", 0) > rank
        return seat.id in (order.seat, order.sender) or (shared and not outranked)

    return tuple(
        order
        for order, power in _standing(run)
        if is_own(order, power)
        and (order.ability in names if only else Tag.KEPT not in power.ability.tags)
    )


def _withdraw(run: Round, seat: Seat, step: Step) -> OrderReply:
    if run.table.closed and run.table.phase == "night":
        raise OrderRefused(Verdict.ILLEGAL, say("orders.closed", night=True))
    gone = [order for order in step.orders if order in run.table.orders]
    _drop(run, gone)
    if step.does is Does.CANCEL:
        return OrderReply(Verdict.ACCEPTED, say("orders.cancelled", orders=in_words(run, gone)))
    run.table.passes += (seat.id,)
    return OrderReply(Verdict.ACCEPTED, say("orders.passed"))


def place(run: Round, power: Power, order: Order) -> OrderReply:
    """Let a legal order stand, in place of those that it excludes."""
    words = legality.in_words(run, power, order)
    if power.ability.timing == "now":
        _check_room_now(run, power)
        if action := action_for(run, order, 0):
            carry_out(run, action)
        return OrderReply(Verdict.ACCEPTED, say("orders.done", order=words))
    power, order = _on_spare_copy(run, power, order)
    replaced = _excluded(run, power, order)
    for _, rival in replaced:
        if run.trait(rival.seat, "authority", 0) > run.trait(power.seat, "authority", 0):
            return OrderReply(
                Verdict.ACCEPTED, say("orders.overruled", name=rival.seat, order=words)
            )
    _drop(run, [earlier for earlier, _ in replaced])
    run.table.orders += (order,)
    run.table.passes = tuple(seat for seat in run.table.passes if seat != order.seat)
    before = [legality.in_words(run, rival, earlier) for earlier, rival in replaced]
    return OrderReply(Verdict.ACCEPTED, say("orders.understood", order=words, replaced=before))


def _on_spare_copy(run: Round, power: Power, order: Order) -> tuple[Power, Order]:
    """With two copies of an ability and room for both, a second target is a second use."""
    own = [earlier for earlier, rival in _standing(run) if rival.seat is power.seat]
    same = [earlier for earlier in own if earlier.ability == order.ability]
    if not any(map(power.gave, same)):
        return power, order
    for copy in legality.powers(run, power.seat):
        moved = replace(order, holding=copy.holding.id)
        if not copy.gave(moved) or legality.objection(run, copy, moved):
            continue
        is_repeat = any(copy.gave(each) and each.targets == order.targets for each in same)
        is_new = all(each.targets != order.targets for each in same)
        if is_repeat or (is_new and not _excluded(run, copy, moved)):
            return copy, moved
    return power, order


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
        if same and Tag.SEVERAL in ability.tags and order.targets[:1] != new.targets[:1]:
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
        raise OrderRefused(
            Verdict.ILLEGAL, say("orders.already_acted", night=run.table.phase == "night")
        )


def has_room_now(run: Round, power: Power) -> bool:
    """An ability that resolves at once cannot be taken back, so its slot is used for the phase."""
    slot = power.ability.slot
    return not slot or not any(
        (other.ability.slot, other.ability.timing) == (slot, "now")
        and run.table.tick in other.holding.used.get(other.ability.name, ())
        for other in legality.powers(run, power.seat)
    )
