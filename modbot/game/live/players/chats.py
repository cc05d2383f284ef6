"""Private chats: in a place that the host supplies, in a group conversation, or relayed."""

from collections.abc import Mapping

from modbot.game.engine.ruling import Chat
from modbot.game.ids import SeatId
from modbot.game.live.decision import Decision
from modbot.game.live.events.chats import AccessSet, DiscordTied, Relayed, RoomChanged, ToldInRoom
from modbot.game.live.events.secret import Marked
from modbot.game.live.outgoing import OutgoingKind
from modbot.game.live.players import graveyard
from modbot.game.live.players.graveyard import GRAVEYARD
from modbot.game.live.state.secret import Room
from parsers.errors import InputError
from parsers.markup import own_text, read_lines
from parsers.names import name_key
from parsers.places import CONVERSATION, kind_of, read_place, web_address
from parsers.posts import Account, Letter
from wording import say
from wording.words import Words, unshielded


def _is_called(chat: Chat, name: str, words: Words | None = None) -> bool:
    title = name_key(unshielded(words.swapped(chat.title)) if words else chat.title)
    return name_key(name) in (name_key(chat.key), title, title.removesuffix("chat"))


def _given(decision: Decision, addresses: Mapping[str, str], chat: Chat) -> str | None:
    """Of two chats with one name, only the earlier gets the address."""
    for name, address in addresses.items():
        if _is_called(chat, name) and not _secretive(chat):
            namesakes = (
                key for key, r in decision.secret.rooms.items() if _is_called(r.chat, name)
            )
            return address if next(namesakes, chat.key) == chat.key else None
    return None


def _secretive(chat: Chat) -> bool:
    """Any shared place would show who is in it."""
    return bool(chat.aliases) or not chat.listed


def _hosts_place(decision: Decision, chat: Chat) -> str | None:
    place = _given(decision, decision.secret.filed.chats.places, chat)
    return read_place(place) if place else None


def _link(decision: Decision, chat: Chat) -> str | None:
    return _given(decision, decision.secret.filed.chats.links, chat)


def _has_use(decision: Decision, chat: Chat) -> bool:
    if len(chat.members) == 1:
        return bool(_secretive(chat) or _hosts_place(decision, chat) or _link(decision, chat))
    return bool(chat.members)


def _wanted(decision: Decision) -> dict[str, Chat]:
    chats = (
        {chat.key: chat for chat in decision.referee.chats(decision.table)}
        if decision.knows_roles
        else {}
    )
    wanted = {key: chat for key, chat in chats.items() if _has_use(decision, chat)}
    dead = _graveyard(decision)
    if (dead.members or decision.public.spectators) and has_graveyard(decision):
        wanted[GRAVEYARD] = dead
    return wanted


def _graveyard(decision: Decision) -> Chat:
    dead = tuple(s.id for s in decision.public.seats.values() if s.fate and not s.fate.missing)
    return Chat(GRAVEYARD, str(say("graveyard.title")), dead, dead)


def has_graveyard(decision: Decision) -> bool:
    """Whether the dead have a chat that is no part of the game, as a Medium's is."""
    roles = decision.referee.setup.roles.values() if decision.knows_roles else ()
    own = (Chat("", chat.title, (), ()) for role in roles for chat in role.chats)
    if any(_is_called(chat, GRAVEYARD) for chat in own):
        return False
    chat = _graveyard(decision)
    return bool(
        _hosts_place(decision, chat) or _link(decision, chat) or graveyard.is_kept(decision)
    )


def _spectators(decision: Decision, chat: Chat, place: str | None = None) -> tuple[Account, ...]:
    watched = chat.key == GRAVEYARD and not kind_of(place).own_accounts
    return decision.public.spectators if watched else ()


def _accounts(
    decision: Decision, place: str | None, seats: tuple[SeatId, ...]
) -> tuple[Account, ...]:
    if (kind := kind_of(place)).own_accounts:
        tied = decision.secret.discord
        return tuple(Account(decision.name(s), kind.address(tied[s])) for s in seats if s in tied)
    return tuple(account for s in seats for account in decision.public.seats[s].holder.accounts)


def _without(accounts: tuple[Account, ...], others: tuple[Account, ...]) -> tuple[Account, ...]:
    return tuple(a for a in accounts if not any(a.same_as(other) for other in others))


def _place(decision: Decision, chat: Chat, old: Room | None) -> str | None:
    if place := _hosts_place(decision, chat):
        return place
    public = decision.public
    accounts = _accounts(decision, None, chat.members) + _spectators(decision, chat)
    groups = decision.secret.filed.chats.groups and not (public.silent or _link(decision, chat))
    if not groups or _secretive(chat) or not 1 < len(accounts) <= public.venue.group_size:
        return None
    if old and kind_of(old.place).in_mail and not _without(old.readers, accounts):
        return old.place
    # Not every site can put somebody out of a conversation, so the others move to a new one.
    return CONVERSATION.address(f"{chat.key}:{decision.secret.rooms_opened + 1}")


def _set_access(decision: Decision, place: str, old: Room | None, new: Room | None) -> None:
    read, wrote = (old.readers, old.writers) if old and old.place == place else ((), ())
    read_now, write_now = (new.readers, new.writers) if new and new.place == place else ((), ())
    changes = {
        OutgoingKind.EXPEL: _without(read, read_now),
        OutgoingKind.ADMIT: _without(write_now, wrote),
        OutgoingKind.MUTE: _without(_without(read_now, write_now), _without(read, wrote)),
    }
    if kind_of(place).in_mail:
        changes = {OutgoingKind.ADMIT: _without(read_now, read) if read else ()}
    for access, accounts in changes.items():
        if accounts and kind_of(place).managed:
            decision.emit(AccessSet(place, access, accounts))


def _remind_host(decision: Decision, old: Room | None, new: Room | None) -> None:
    """The bot cannot set who reads a private thread or follows a link."""
    room = new or old
    if room is None or decision.public.over:
        return
    place = _hosts_place(decision, room.chat)
    if (place and not kind_of(place).managed) or (not place and _link(decision, room.chat)):
        before, after = old.readers if old else (), new.readers if new else ()
        title = room.chat.title
        if place and (new_names := [account.name for account in _without(after, before)]):
            decision.alert(say("chats.admit", names=new_names, title=title))
        if gone := [account.name for account in _without(before, after)]:
            decision.alert(say("chats.shut_out", names=gone, title=title))


def _invite(decision: Decision, room: Room, to: SeatId | Account, catch_up: bool) -> None:
    chat, place = room.chat, room.place or ""
    names = {s: chat.aliases.get(s) or decision.name(s) for s in chat.members if chat.listed}
    decision.tell(
        to,
        "chat_joined",
        title=chat.title,
        members=sorted(name for other, name in names.items() if other != to),
        link=web_address(place) or _link(decision, chat),
        discord=kind_of(place).own_accounts and to not in decision.secret.discord,
        relayed=not place,
        group=kind_of(place).in_mail,
        alias=None if isinstance(to, Account) else chat.aliases.get(to),
        recent=list(room.recent) if catch_up else [],
    )


def invite_again(decision: Decision, seat: SeatId) -> None:
    """For a player whom the bot could not write to until now."""
    for room in decision.secret.rooms.values():
        if seat in room.chat.members:
            _invite(decision, room, seat, catch_up=True)


def _post_mark(decision: Decision, room: Room) -> str:
    return f"post:{room.place}:{decision.public.opened_by}"


def _lacks_post(decision: Decision, room: Room) -> bool:
    """Whether the chat is on a board that has no post for this phase yet."""
    on_board = bool(kind_of(room.place).page)
    return on_board and _post_mark(decision, room) not in decision.secret.marks


def _open_post(decision: Decision, room: Room) -> None:
    chat = room.chat
    decision.emit(Marked(_post_mark(decision, room), 1))
    facts = {"title": chat.title, "open": bool(chat.speakers), "orders": chat.takes_orders}
    decision.emit(ToldInRoom(chat.key, chat.members, "chat_phase", facts))


def _welcome(decision: Decision, old: Room | None, room: Room) -> None:
    chat, place = room.chat, room.place or ""
    moved = old is None or old.place != room.place
    for seat in chat.members:
        known = old.holders.get(seat, ()) if old else ()
        if moved or _without(room.holders[seat], known):
            _invite(decision, room, seat, catch_up=bool(known) or chat.key == GRAVEYARD)
    for account in _without(_spectators(decision, chat, place), old.readers if old else ()):
        _invite(decision, room, account, catch_up=True)
    was_open = bool(old and old.chat.speakers)
    news = (moved or was_open != bool(chat.speakers)) and not _lacks_post(decision, room)
    if place and news and not decision.public.over:
        note = "chat_open" if chat.speakers else "chat_closed"
        decision.emit(ToldInRoom(chat.key, chat.members, note, {"orders": chat.takes_orders}))


def _arrange(decision: Decision, key: str, chat: Chat | None) -> None:
    old, room = decision.secret.rooms.get(key), None
    if chat:
        place = _place(decision, chat, old)
        room = Room(
            chat=chat,
            place=place,
            readers=_accounts(decision, place, chat.members) + _spectators(decision, chat, place),
            writers=_accounts(decision, place, chat.speakers) + _spectators(decision, chat, place),
            holders={seat: _accounts(decision, None, (seat,)) for seat in chat.members},
            recent=old.recent if old else (),
        )
    if room == old:
        return
    decision.emit(
        RoomChanged(key, room, opened=bool(room and (not old or old.place != room.place)))
    )
    for address in dict.fromkeys(r.place for r in (old, room) if r and r.place):
        _set_access(decision, address, old, room)
    _remind_host(decision, old, room)
    if room:
        _welcome(decision, old, room)


def follow(decision: Decision) -> None:
    """Bring every chat into line with the roles, the seats and the phase."""
    if not decision.public.seats or decision.public.over:
        return
    wanted = _wanted(decision)
    for key in {**decision.secret.rooms, **wanted}:
        _arrange(decision, key, wanted.get(key))
        if (room := decision.secret.rooms.get(key)) and _lacks_post(decision, room):
            _open_post(decision, room)


def _chosen(rooms: list[Room], text: str, wording: Words) -> tuple[list[Room], str]:
    """The chats that `mafia: hello` or `2: hello` may mean, and the words for them."""
    name, colon, words = text.partition(":")
    named = [
        room
        for number, room in enumerate(rooms, start=1)
        if colon
        and (
            _is_called(room.chat, name)
            or _is_called(room.chat, name, wording)
            or (rooms[1:] and name == str(number))
        )
    ]
    return (named, words.strip()) if named else (rooms, text)


def take_line(decision: Decision, seat: SeatId, text: str) -> None:
    own = [room for room in decision.secret.rooms.values() if seat in room.chat.members]
    if not own:
        raise InputError(say("chats.none"))
    rooms, text = _chosen(own, text, decision.settings.wording)
    chats = [room.chat for room in rooms if seat in room.chat.speakers]
    if not chats or decision.public.paused:
        raise InputError(say("chats.closed"))
    # Even if only one is open: words for a closed chat must not reach another.
    if len(rooms) > 1:
        raise InputError(say("chats.which", titles=[room.chat.title for room in own]))
    if not text:
        raise InputError(say("chats.no_words"))
    relay(decision, seat, chats[0].key, text)


def talking_in(decision: Decision, seat: SeatId) -> list[Chat]:
    """The relayed chats in which something has been said, and this seat may answer."""
    rooms = decision.secret.rooms.values() if not decision.public.paused else ()
    return [r.chat for r in rooms if r.recent and not r.place and seat in r.chat.speakers]


def answered_in(decision: Decision, seat: SeatId, letter: Letter) -> Room | None:
    """The relayed chat that a letter quotes a line of."""
    lines = read_lines(letter.html, asides=True) if own_text(letter.html) else []
    whole = name_key(" ".join(line.text for line in lines))
    for chat in talking_in(decision, seat):
        room = decision.secret.rooms[chat.key]
        said = (name_key(line.partition(": ")[2]) for line in room.recent)
        if name_key(chat.title) in whole and any(
            len(words) > 3 and words in whole for words in said
        ):
            return room
    return None


def relay_to_partners(decision: Decision, seat: SeatId, text: str) -> bool:
    """A faction has no secrets from its members, so their talk needs no "say" before it."""
    talking = talking_in(decision, seat)
    if plain := len(talking) == 1 and talking[0].takes_orders:
        relay(decision, seat, talking[0].key, text)
    return plain


def relay(decision: Decision, seat: SeatId, key: str, text: str) -> None:
    room = decision.secret.rooms.get(key)
    if room is None or seat not in room.chat.speakers or decision.public.paused:
        raise InputError(say("chats.closed"))
    chat = room.chat
    others = tuple(member for member in chat.members if member != seat)
    decision.emit(Relayed(chat.key, others, chat.aliases.get(seat) or decision.name(seat), text))
    decision.tell(seat, "relayed", title=chat.title, orders=chat.takes_orders)


def tie_discord(decision: Decision, seat: SeatId, text: str) -> None:
    user = text.strip("<@!> ")
    if not (user.isascii() and user.isdigit() and 15 <= len(user) <= 22):
        raise InputError(say("chats.bad_discord_id"))
    if any(tied == user and other != seat for other, tied in decision.secret.discord.items()):
        decision.alert(say("chats.discord_id_claimed", name=decision.name(seat)))
        raise InputError(say("chats.discord_id_taken"))
    decision.emit(DiscordTied(seat, user))
    decision.tell(seat, "discord_tied", user=user)
    decision.touched = True


def speaker_in(decision: Decision, room: Room, account: Account) -> SeatId | None:
    if (kind := kind_of(room.place)).own_accounts:
        tied = decision.secret.discord.items()
        return next((seat for seat, user in tied if kind.address(user) == account.id), None)
    seat = decision.public.seat_of(account)
    return seat.id if seat else None
