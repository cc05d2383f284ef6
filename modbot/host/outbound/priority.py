"""Which message goes next."""

from collections.abc import Hashable, Sequence
from enum import IntEnum

from modbot.game.live.outgoing import Outgoing, OutgoingKind
from modbot.host.jobs import SendOrder
from modbot.host.outbound.packing import PRIVATE
from modbot.store.outbox import Parcel

TALLY_TOPIC = "tally"


class Urgency(IntEnum):
    """Each `Priority`, and what goes between them."""

    RULING = 0
    QUESTION = 1
    LAST_TALLY = 2
    RESULT = 3
    REPLY = 4
    CHATTER = 5


def recipient_of(parcel: Parcel) -> Hashable:
    message = parcel.message
    if message.kind in PRIVATE:
        return "account", message.to[0].id or message.to[0].name.casefold()
    if message.kind in (OutgoingKind.EDIT, OutgoingKind.RETRACT):
        return "post", message.post
    return "place", message.place


def is_whole_tally(parcel: Parcel, waiting: Sequence[Parcel]) -> bool:
    """Whether it is a tally, and one that needed no cutting."""
    parts = [x for x in waiting if x.batch == parcel.batch and x.message.topic == TALLY_TOPIC]
    return parts == [parcel] and parcel.part == 0


def _urgency(message: Outgoing, closing: bool) -> Urgency:
    if message.topic == TALLY_TOPIC:
        return Urgency.LAST_TALLY if closing else Urgency.REPLY
    return Urgency.QUESTION if message.timed else Urgency[message.priority.name]


def by_priority(parcels: Sequence[Parcel], closing: bool = False) -> list[tuple[SendOrder, Parcel]]:
    """Each recipient's oldest parcel in one game, the most pressing first.

    A parcel is as pressing as anything that waits behind it. One ruling's results go in the order
    of their random references, which has nothing to do with roles or seats.
    """
    heads: dict[Hashable, tuple[Urgency, Parcel]] = {}
    unsent = {parcel.message.key for parcel in parcels if parcel.message.key}
    for parcel in parcels:
        if parcel.message.kind is OutgoingKind.EDIT and parcel.message.post in unsent:
            continue
        recipient, own = recipient_of(parcel), _urgency(parcel.message, closing)
        urgency, head = heads.get(recipient, (own, parcel))
        heads[recipient] = min(urgency, own), head
    return sorted((_turn(urgency, head), head) for urgency, head in heads.values())


def _turn(urgency: Urgency, parcel: Parcel) -> SendOrder:
    lot = parcel.reference if parcel.message.kind is OutgoingKind.MESSAGE else ""
    return urgency, parcel.batch, lot, parcel.id
