"""A host's commands on the outbox: see what waits, mark it sent, try it again, or drop it."""

from collections.abc import Sequence

from modbot.game.live.outgoing import OutgoingKind
from modbot.game.live.proposals import ASKED
from modbot.host.games import Game
from modbot.host.outbound.packing import PRIVATE, WORDED
from modbot.sites.post_ids import post_id_in, submission_in
from modbot.store import Store
from modbot.store.commands import Answer
from modbot.store.journal import Delivery
from modbot.store.outbox import Parcel, Receipt, Status
from modbot.writeups.thread import POINTER
from parsers.errors import InputError
from wording import Sentence, say


def _answer(ok: bool, sentence: Sentence) -> Answer:
    return Answer(ok, str(sentence))


def destination(parcel: Parcel) -> str:
    """Where a parcel goes, in a few words."""
    message = parcel.message
    facts = {"kind": message.kind, "names": [account.name for account in message.to]}
    if message.kind in PRIVATE:
        return str(say("outbox.to_person", **facts))
    if message.kind is OutgoingKind.EDIT:
        return str(say("outbox.to_post", post=message.post))
    if message.kind is OutgoingKind.THREAD and not message.place:
        return str(say("outbox.new_thread"))
    if message.topic == POINTER:
        return str(say("outbox.old_thread"))
    return str(say("outbox.to_place", place=message.place, **facts))


def _listing(parcels: Sequence[Parcel]) -> Sentence:
    lines = [
        f"{parcel.reference}  {destination(parcel)}"
        + (f"  ({parcel.problem})" if parcel.problem else "")
        for parcel in parcels
    ]
    return say("outbox.listing", lines=lines, usage=say("outbox.usage"))


def _shown(parcel: Parcel) -> str:
    message = parcel.message
    titled = message.kind in (*PRIVATE, OutgoingKind.THREAD)
    subject = f"{say('outbox.subject', subject=message.subject)}\n" * titled
    return f"{destination(parcel)}\n{subject}\n{message.text}"


def _receipt(game: Game, parcel: Parcel, link: str) -> Receipt:
    if parcel.message.kind is not OutgoingKind.THREAD or parcel.message.place:
        return Receipt(
            game.thread, post_id_in(game.state.public.venue.engine, link) if link else None
        )
    submission = submission_in(link)
    if submission in (None, submission_in(game.thread)):
        raise InputError(say("outbox.needs_address", reference=parcel.reference))
    address = f"https://www.reddit.com/comments/{submission}/"
    return Receipt(address, f"t3_{submission}", address)


def _mark_sent(store: Store, game: Game, parcel: Parcel, link: str) -> Answer:
    try:
        receipt = _receipt(game, parcel, link)
    except InputError as error:
        return Answer(False, str(error))
    store.outbox.mark_sent(parcel, receipt, game.connection.site_now())
    return _answer(True, say("outbox.marked"))


def _take_back(store: Store, game: Game, reference: str) -> Answer:
    parcel = store.outbox.with_reference(reference)
    if game.record.delivery is not Delivery.RELAY:
        return _answer(False, say("outbox.only_in_relay"))
    if not (parcel and parcel.game == game.id and parcel.status in (Status.SENT, Status.LANDED)):
        return _answer(False, say("outbox.none_sent", reference=reference))
    store.outbox.take_back(parcel)
    return _answer(True, say("outbox.taken_back", went_on=_is_awaited(parcel)))


def _is_awaited(parcel: Parcel) -> bool:
    key = parcel.message.key
    return bool(key and not key.startswith(ASKED) and parcel.message.kind in WORDED)


def _drop(store: Store, parcel: Parcel) -> Answer:
    if _is_awaited(parcel):
        return _answer(False, say("outbox.awaited", reference=parcel.reference))
    store.outbox.mark(parcel, Status.CANCELLED)
    return _answer(True, say("outbox.dropped"))


def command(store: Store, game: Game, text: str) -> Answer | None:
    """The answer, or None if this is no command on the outbox."""
    words = text.casefold().split()
    if words[:1] != ["outbox"]:
        return None
    parcels = store.outbox.open(game.id, game.record.account)
    waiting = {each.reference: each for each in parcels if each.status is not Status.LANDED}
    match words[1:]:
        case []:
            return _answer(True, _listing(list(waiting.values())))
        case ["unsent", reference]:
            return _take_back(store, game, reference)
        case [_, reference, *_] if reference not in waiting:
            return _answer(False, say("outbox.none_waiting", reference=reference))
        case ["show", reference]:
            return Answer(True, _shown(waiting[reference]))
        case ["sent", reference, *post]:
            return _mark_sent(store, game, waiting[reference], " ".join(post))
        case ["retry", reference]:
            store.outbox.mark(waiting[reference], waiting[reference].status)
            return _answer(True, say("outbox.retrying"))
        case ["drop", reference]:
            return _drop(store, waiting[reference])
    return _answer(False, say("outbox.give_one_of", usage=say("outbox.usage")))
