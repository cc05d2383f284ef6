"""A host's commands on the outbox: see what waits, mark it sent, try it again, or drop it."""

from collections.abc import Sequence

from modbot.game.live.outgoing import OutgoingKind
from modbot.host.games import Game
from modbot.host.outbound.packing import PRIVATE, WORDED
from modbot.store import Store
from modbot.store.commands import Answer
from modbot.store.outbox import Parcel, Receipt, Status

USAGE = "outbox, outbox show REF, outbox sent REF [POST ID], outbox retry REF, outbox drop REF"


def destination(parcel: Parcel) -> str:
    """Where a parcel goes, in a few words."""
    message = parcel.message
    names = ", ".join(account.name for account in message.to)
    if message.kind in PRIVATE:
        return f"PM to {names}"
    if message.kind is OutgoingKind.EDIT:
        return f"new text for the {message.post} post"
    if message.place:
        return f"{message.kind} in {message.place}" + (f" for {names}" if names else "")
    return f"{message.kind} in the thread"


def _listing(parcels: Sequence[Parcel]) -> str:
    lines = [
        f"{parcel.reference}  {destination(parcel)}"
        + (f"  ({parcel.problem})" if parcel.problem else "")
        for parcel in parcels
    ]
    return "\n".join([*lines, f"Commands: {USAGE}."]) if lines else "Nothing is waiting."


def _shown(parcel: Parcel) -> str:
    subject = f"Subject: {parcel.message.subject}\n" if parcel.message.kind in PRIVATE else ""
    return f"{destination(parcel)}\n{subject}\n{parcel.message.text}"


def command(store: Store, game: Game, text: str) -> Answer | None:
    """The answer, or None if this is no command on the outbox."""
    words = text.casefold().split()
    if words[:1] != ["outbox"]:
        return None
    parcels = store.outbox.open(game.id, game.record.account)
    waiting = {each.reference: each for each in parcels if each.status is not Status.LANDED}
    match words[1:]:
        case []:
            return Answer(True, _listing(list(waiting.values())))
        case [_, reference, *_] if reference not in waiting:
            return Answer(False, f'No waiting message has the reference "{reference}".')
        case ["show", reference]:
            return Answer(True, _shown(waiting[reference]))
        case ["sent", reference, *post] if len(post) < 2:
            receipt = Receipt(game.thread, *post)
            store.outbox.mark_sent(waiting[reference], receipt, game.connection.site_now())
            return Answer(True, "Marked as sent.")
        case ["retry", reference]:
            store.outbox.mark(waiting[reference], waiting[reference].status)
            return Answer(True, "It will be tried again now.")
        case ["drop", reference]:
            parcel = waiting[reference]
            if parcel.message.key and parcel.message.kind in WORDED:
                return Answer(
                    False,
                    "The game waits for this message. Send it yourself, then give: "
                    f"outbox sent {reference}",
                )
            store.outbox.mark(parcel, Status.CANCELLED)
            return Answer(True, "Dropped.")
    return Answer(False, f"Give one of: {USAGE}.")
