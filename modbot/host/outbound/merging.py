"""Fewer private messages: all that waits for one person goes as one, or not at all if moot."""

from collections.abc import Sequence
from dataclasses import replace

from modbot.host.outbound.packing import fits
from modbot.host.outbound.priority import recipient_of
from modbot.store.outbox import Parcel, Status


def merged(head: Parcel, waiting: Sequence[Parcel], limit: int) -> tuple[Parcel, list[Parcel]]:
    """The head with the text of as many later parcels as fit, and those parcels."""
    recipient, title = recipient_of(head), head.message.text.partition("\n")[0] + "\n"
    texts, riders = [head.message.text.removeprefix(title)], []
    lead = title if head.message.text.startswith(title) else ""
    for parcel in waiting:
        if parcel.id > head.id and recipient_of(parcel) == recipient:
            # Of two that say the same, the later has the place, as it may undo what lies between.
            text = parcel.message.text.removeprefix(title)
            longer = [*(each for each in texts if each != text), text]
            if parcel.status is not Status.WAITING or not fits(lead + "\n\n".join(longer), limit):
                break
            texts = longer
            riders.append(parcel)
    chief = min((each.message for each in (head, *riders)), key=lambda each: each.priority)
    message = replace(head.message, text=lead + "\n\n".join(texts), subject=chief.subject)
    return replace(head, message=message), riders


def moot_among(waiting: Sequence[Parcel], phase: str) -> list[Parcel]:
    """Those of an earlier phase that would take a message of their own."""
    moot = [
        parcel
        for parcel in waiting
        if parcel.message.moot_after not in (None, phase) and parcel.status is Status.WAITING
    ]
    written_to = {recipient_of(parcel) for parcel in waiting if parcel not in moot} if moot else ()
    return [parcel for parcel in moot if recipient_of(parcel) not in written_to]
