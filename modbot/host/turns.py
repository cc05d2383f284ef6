"""Which message goes next."""

from collections.abc import Hashable, Iterable

from modbot.game.live.outgoing import Kind, Priority
from modbot.host.packing import PRIVATE
from modbot.store.outbox import Parcel


def _recipient(parcel: Parcel) -> Hashable:
    message = parcel.message
    if message.kind in PRIVATE:
        return parcel.game, "account", message.to[0].id or message.to[0].name.casefold()
    if message.kind is Kind.EDIT:
        return parcel.game, "post", message.post
    return parcel.game, "place", message.place


def in_turn(parcels: Iterable[Parcel]) -> list[tuple[Priority, Parcel]]:
    """Each recipient's oldest parcel, the most pressing first.

    A parcel is as pressing as anything that waits behind it. One ruling's results go in the order
    of their random references, so that no player learns from the timing who else had one.
    """
    heads: dict[Hashable, tuple[Priority, Parcel]] = {}
    for parcel in parcels:
        recipient = _recipient(parcel)
        priority, head = heads.get(recipient, (parcel.message.priority, parcel))
        heads[recipient] = min(priority, parcel.message.priority), head

    def turn(entry: tuple[Priority, Parcel]) -> tuple[Priority, int, str, int]:
        priority, parcel = entry
        lot = parcel.reference if parcel.message.kind is Kind.MESSAGE else ""
        return priority, parcel.batch, lot, parcel.id

    return sorted(heads.values(), key=turn)
