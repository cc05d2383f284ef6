"""Which message goes next."""

from collections.abc import Hashable, Sequence

from modbot.game.live.outgoing import OutgoingKind, Priority
from modbot.host.jobs import SendOrder
from modbot.host.outbound.packing import PRIVATE
from modbot.store.outbox import Parcel


def _recipient(parcel: Parcel) -> Hashable:
    message = parcel.message
    if message.kind in PRIVATE:
        return parcel.game, "account", message.to[0].id or message.to[0].name.casefold()
    if message.kind is OutgoingKind.EDIT:
        return parcel.game, "post", message.post
    return parcel.game, "place", message.place


def by_priority(parcels: Sequence[Parcel]) -> list[tuple[SendOrder, Parcel]]:
    """Each recipient's oldest parcel, the most pressing first.

    A parcel is as pressing as anything that waits behind it. One ruling's results go in the order
    of their random references, so that no player learns from the timing who else had one.
    """
    heads: dict[Hashable, tuple[Priority, Parcel]] = {}
    unsent = {(parcel.game, parcel.message.key) for parcel in parcels if parcel.message.key}
    for parcel in parcels:
        if (
            parcel.message.kind is OutgoingKind.EDIT
            and (parcel.game, parcel.message.post) in unsent
        ):
            continue
        recipient = _recipient(parcel)
        priority, head = heads.get(recipient, (parcel.message.priority, parcel))
        heads[recipient] = min(priority, parcel.message.priority), head
    return sorted((_turn(priority, head), head) for priority, head in heads.values())


def _turn(priority: Priority, parcel: Parcel) -> SendOrder:
    lot = parcel.reference if parcel.message.kind is OutgoingKind.MESSAGE else ""
    return priority, parcel.batch, lot, parcel.id
