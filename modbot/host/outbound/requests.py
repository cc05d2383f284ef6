"""The requests that put one parcel on its site, and that look for it afterwards."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NoReturn

from modbot.game.live.outgoing import Outgoing, OutgoingKind
from modbot.host.connection import in_conversation, on_discord
from modbot.host.games import Game
from modbot.host.outbound.packing import PRIVATE, signed
from modbot.sites.extras import HoldsGroupChats, KeepsPrivateBoards, OpensThreads, Pins
from modbot.sites.protocol import Refused, Sent
from modbot.store import Store, marks
from modbot.store.outbox import Parcel, Status
from parsers.dialects import Dialect, dialect_of
from parsers.places import DISCORD, kind_of
from wording import Sentence, say

_DISCORD = dialect_of("markdown", "discord")
_MEMBERSHIP = (OutgoingKind.ADMIT, OutgoingKind.MUTE, OutgoingKind.EXPEL)


@dataclass(frozen=True, slots=True)
class SendRequest:
    send: Callable[[bool], Sent | None]
    """Its argument says that the message may be a repeat."""
    find: Callable[[], Sent | None] | None = None
    """None where sending twice does no harm."""
    thread: str | None = None


def request_for(parcel: Parcel, game: Game, store: Store) -> SendRequest | None:
    """None if what the parcel refers to never reached the site."""
    message = parcel.message
    if on_discord(message.place):
        return _on_discord(parcel, game)
    if in_conversation(message.place):
        conversation = store.marks.get(marks.conversation_at(game.id, message.place or ""))
        return _in_conversation(parcel, game, conversation)
    if message.kind in PRIVATE:
        return _by_mail(parcel, game)
    if message.kind in _MEMBERSHIP:
        return SendRequest(partial(_set_members, game, message))
    if message.kind is OutgoingKind.RETRACT:
        edit = partial(game.connection.site.edit, message.place or "", message.post or "")
        return SendRequest(lambda _: edit(message.text))
    if message.kind in (OutgoingKind.EDIT, OutgoingKind.PIN):
        originals = store.outbox.with_key(game.id, message.post or "")
        original = next((each for each in originals if each.part == parcel.part), None)
        return _on_post(parcel, game, original) if original else None
    thread: str | None = message.place or game.record.thread
    if message.thread is not None:
        opened = next(iter(store.outbox.with_key(game.id, message.thread)), None)
        thread = opened.receipt.url if opened and opened.receipt else None
    if not message.place:
        thread = game.state.public.sequel_of(message.thread or "") or thread
    if not thread:
        return None
    return _in_thread(parcel, game, thread, _search_from(parcel, game, store, thread))


def _search_from(parcel: Parcel, game: Game, store: Store, thread: str) -> str | None:
    """A search starts again after any failure, so it leaves out the pages that polls have read."""
    in_doubt = parcel.doubted or parcel.status is Status.DOUBTFUL
    if not (in_doubt and game.connection.site.limits.paged and thread == game.thread):
        return parcel.cursor
    seen_at = store.posts.cursor_at(game.id, thread, parcel.reference)
    start = store.marks.get(marks.cursor(game.id, thread)) if seen_at is None else seen_at
    return start or parcel.cursor


def _dialect(game: Game) -> Dialect:
    return dialect_of(game.connection.site.limits.markup, game.state.public.venue.engine)


def _text(parcel: Parcel, game: Game, repeat: bool) -> str:
    note = game.marked_up(say("running.repeat")) if repeat else ""
    return signed(parcel.message.text, parcel.reference, _dialect(game), note)


def _refuse(why: Sentence) -> NoReturn:
    raise Refused(why)


def _set_members(game: Game, message: Outgoing, repeat: bool) -> None:
    """A board's members can all write. The game ignores what a muted one says."""
    site = game.connection.site
    if not (message.place and kind_of(message.place).page and isinstance(site, KeepsPrivateBoards)):
        names = [account.name for account in message.to]
        _refuse(say("running.by_hand", change=message.kind, names=names))
    for account in message.to:
        site.set_member(message.place, account, message.kind is not OutgoingKind.EXPEL)


def _in_thread(parcel: Parcel, game: Game, thread: str, cursor: str | None) -> SendRequest:
    site, message = game.connection.site, parcel.message
    if message.kind in (OutgoingKind.LOCK, OutgoingKind.UNLOCK):
        return SendRequest(lambda _: site.set_locked(thread, message.kind is OutgoingKind.LOCK))

    def send(repeat: bool) -> Sent:
        text = _text(parcel, game, repeat)
        if message.kind is not OutgoingKind.THREAD:
            return site.post(thread, text)
        if not isinstance(site, OpensThreads):
            _refuse(say("running.no_new_threads"))
        return site.open_thread(thread, message.subject, text)

    return SendRequest(send, partial(site.find_post, thread, parcel.reference, cursor), thread)


def _on_post(parcel: Parcel, game: Game, original: Parcel) -> SendRequest | None:
    site, landed = game.connection.site, original.receipt
    if landed is None or landed.thread is None or landed.post is None:
        return None
    thread, post = landed.thread, landed.post
    if parcel.message.kind is OutgoingKind.PIN:
        return SendRequest(lambda _: site.pin(thread, post)) if isinstance(site, Pins) else None
    text = signed(parcel.message.text, original.reference, _dialect(game))
    return SendRequest(lambda _: site.edit(thread, post, text))


def _by_mail(parcel: Parcel, game: Game) -> SendRequest:
    site, message = game.connection.site, parcel.message
    return SendRequest(
        lambda repeat: site.message(message.to, message.subject, _text(parcel, game, repeat)),
        partial(site.find_message, message.to, parcel.reference),
    )


def _in_conversation(parcel: Parcel, game: Game, conversation: str | None) -> SendRequest | None:
    site, message = game.connection.site, parcel.message
    if not isinstance(site, HoldsGroupChats):
        return SendRequest(lambda _: _refuse(say("running.no_group_chats")))
    if message.kind is OutgoingKind.MUTE:
        # No site can mute a member of a conversation. The game ignores what they write.
        return None
    if message.kind in _MEMBERSHIP:
        set_access = site.admit if message.kind is OutgoingKind.ADMIT else site.expel

        def change(_: bool) -> None:
            for account in message.to:
                set_access(conversation or "", account)

        return SendRequest(change) if conversation else None

    def send(repeat: bool) -> Sent:
        text = _text(parcel, game, repeat)
        if conversation:
            return site.message([], "", text, conversation)
        return site.open_chat(message.to, message.subject, text)

    return SendRequest(send, partial(site.find_message, message.to, parcel.reference))


def _on_discord(parcel: Parcel, game: Game) -> SendRequest:
    message = parcel.message
    channel = DISCORD.id_in(message.place or "")

    def send(repeat: bool) -> Sent | None:
        with game.connection.discord() as discord:
            if message.kind not in _MEMBERSHIP:
                note = game.worded(say("running.repeat")) if repeat else ""
                text = signed(message.text, parcel.reference, _DISCORD, note)
                return discord.post(channel, text, parcel.reference)
            changes = zip(_MEMBERSHIP, (discord.admit, discord.mute, discord.expel), strict=True)
            set_access = dict(changes)[message.kind]
            for account in message.to:
                set_access(channel, DISCORD.id_in(account.id or ""))
        return None

    def find() -> Sent | None:
        with game.connection.discord() as discord:
            return discord.find_post(channel, parcel.reference)

    return SendRequest(send, None if message.kind in _MEMBERSHIP else find)
