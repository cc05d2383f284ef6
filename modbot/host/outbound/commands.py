"""A host's commands on the outbox: see what waits, mark it sent, try it again, or drop it."""

from collections.abc import Sequence

from modbot.game.live.outgoing import OutgoingKind
from modbot.host.games import Game
from modbot.host.outbound.packing import PRIVATE, WORDED
from modbot.sites.post_ids import post_id_in
from modbot.store import Store
from modbot.store.commands import Answer
from modbot.store.journal import Delivery
from modbot.store.outbox import Parcel, Receipt, Status
from parsers.errors import InputError

USAGE = (
    "outbox, outbox show REF, outbox sent REF [POST ID], outbox unsent REF, outbox retry REF, "
    "outbox drop REF"
)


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


def _mark_sent(store: Store, game: Game, parcel: Parcel, post: str) -> Answer:
    try:
        post_id = post_id_in(game.state.public.venue.engine, post) if post else None
    except InputError as error:
        return Answer(False, str(error))
    store.outbox.mark_sent(parcel, Receipt(game.thread, post_id), game.connection.site_now())
    return Answer(True, "Marked as sent.")


def _take_back(store: Store, game: Game, reference: str) -> Answer:
    parcel = store.outbox.with_reference(reference)
    if game.record.delivery is not Delivery.RELAY:
        return Answer(False, "Only in relay mode can that be taken back: the bot would send twice.")
    if not (parcel and parcel.game == game.id and parcel.status in (Status.SENT, Status.LANDED)):
        return Answer(False, f'No sent message has the reference "{reference}".')
    store.outbox.take_back(parcel)
    went_on = " The game has gone on as if it were out, so send it soon, or pause."
    return Answer(True, "It is waiting again." + went_on * bool(parcel.message.key))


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
        case ["unsent", reference]:
            return _take_back(store, game, reference)
        case [_, reference, *_] if reference not in waiting:
            return Answer(False, f'No waiting message has the reference "{reference}".')
        case ["show", reference]:
            return Answer(True, _shown(waiting[reference]))
        case ["sent", reference, *post]:
            return _mark_sent(store, game, waiting[reference], " ".join(post))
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
