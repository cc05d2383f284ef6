"""What a death in mid-phase does to the orders that others have given."""

from collections.abc import Collection

from modbot.game.engine.table import Order
from modbot.game.ids import SeatId
from modbot.game.live.decision import Decision
from wording import Text, say


def _shared(decision: Decision, order: Order, team: Collection[SeatId]) -> bool:
    """Whether it is a faction's order, which all of its members can see and change."""
    holdings = decision.table.seats[order.seat].holdings
    return order.seat in team and any(
        (h.id, h.origin) == (order.holding, "faction") for h in holdings
    )


def notices(decision: Decision, gone: Collection[SeatId]) -> list[tuple[SeatId, Text]]:
    """For those whose orders name, or rest on, a seat that is about to leave in public."""
    if not gone or decision.table.closed:
        return []
    orders = [order for order in decision.table.orders if order.due is None]
    chats = [room.chat for room in decision.secret.rooms.values() if room.chat.takes_orders]
    found: list[tuple[SeatId, Text]] = []
    staying = [seat for seat in decision.public.living if seat not in gone]
    for seat in decision.chance.shuffled(staying, "lapses", decision.phase.serial):
        team = {
            seat,
            *(member for chat in chats if seat in chat.members for member in chat.members),
        }
        ours = [order for order in orders if order.seat == seat or _shared(decision, order, team)]
        named = {target for order in ours for target in order.targets if target in gone}
        givers = {order.seat for order in ours if order.seat in gone}
        for key, seats in (("seats.target_gone", named), ("seats.giver_gone", givers)):
            if seats:
                found.append((seat, say(key, names=[decision.name(s) for s in sorted(seats)])))
    return found
