"""What players, chats and hosts are told in private."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from modbot.game.ids import SeatId
from modbot.game.live.events import SecretEvent
from modbot.game.live.events import secret as events
from modbot.game.live.events.chats import AccessSet, Relayed, ToldInRoom
from modbot.game.live.outgoing import Outgoing, OutgoingKind, Priority
from modbot.game.live.players.codes import code_of
from modbot.game.live.players.graveyard import GRAVEYARD
from modbot.game.live.proposals import ASKED
from modbot.game.live.state import State
from modbot.game.live.state.public import Stage
from modbot.game.live.state.secret import Room
from modbot.writeups.tally import live_tally
from modbot.writeups.texts import fill, writeup_text
from modbot.writeups.wording import Wording
from parsers.places import kind_of
from parsers.posts import Account
from wording import Sentence

_DOOR = ("chat_open", "chat_closed")
_LISTINGS = ("accepted", "partner_ordered")
_FLEETING = (*_LISTINGS, "reminder")
_URGENT = ("question", "chat_joined", "results_void", "died")


def _to(state: State, accounts: Iterable[Account], letter: Outgoing) -> Iterator[Outgoing]:
    """One message each, as recipients of a shared one would see each other."""
    for account in accounts:
        if state.can_write_to(account):
            topic = letter.topic and f"{letter.topic}:{account.name}"
            yield replace(letter, to=(account,), topic=topic)


def _holders(state: State, *seats: SeatId) -> list[Account]:
    return [account for seat in seats for account in state.public.seats[seat].holder.accounts]


def _in_room(room: Room, text: str, priority: Priority) -> Outgoing:
    return Outgoing(
        OutgoingKind.CHAT, text, room.chat.title, room.readers, priority, place=room.place
    )


def _note(wording: Wording, state: State, event: events.Told) -> Iterator[Outgoing]:
    if event.note == "tally":
        text = live_tally(wording, state.public, event.at)
    else:
        text = fill(wording, state.public, event.at, event.note, **event.facts)
    letter = Outgoing(
        OutgoingKind.MESSAGE,
        text,
        priority=Priority.RESULT if event.note in _URGENT else Priority.REPLY,
        # Each of these lists every standing order, so a later one makes an earlier one needless.
        topic=f"{event.note}:{state.public.phase.serial}" if event.note in _LISTINGS else None,
        revocable=event.note in ("question", "died"),
        timed=event.note == "question",
        moot_after=state.public.opened_by if event.note in _FLEETING else None,
    )
    asking = any((p.seat, p.asked) == (event.seat, event.at) for p in state.secret.proposals)
    if asking and event.note not in _URGENT:
        letter = replace(letter, key=f"{ASKED}{event.seat}")
    accounts = _holders(state, event.seat) if event.seat else filter(None, [event.account])
    yield from _to(state, accounts, letter)


def _for_players(wording: Wording, state: State, event: SecretEvent) -> Iterator[Outgoing]:
    say = partial(fill, wording, state.public, event.at)
    match event:
        case events.RoleSent():
            facts = {"card": event.card, "results": event.results, "status": event.status}
            text = say("role", sample=False, **facts)
            if state.public.settings.form.url:
                text += "\n\n" + say("form_code", code=code_of(state, event.seat))
            letter = Outgoing(
                OutgoingKind.MESSAGE,
                text,
                wording.plain(Sentence("posts.your_role")),
            )
            # One that a player asks for again must not get ahead of other people's results.
            if state.public.phase.stage is Stage.DEALING:
                letter = replace(letter, priority=Priority.RESULT)
            for key, account in event.to.items():
                yield from _to(state, [account], replace(letter, key=key))
        case events.ResultSent():
            text = say("results", label=event.label, lines=event.lines)
            letter = Outgoing(OutgoingKind.MESSAGE, text, priority=Priority.RESULT, revocable=True)
            yield from _to(state, _holders(state, event.seat), letter)
        case events.Told():
            yield from _note(wording, state, event)
        case Relayed():
            room = state.secret.rooms[event.key]
            text = say("chat_line", title=room.chat.title, speaker=event.speaker, text=event.text)
            if room.place:
                yield _in_room(room, text, Priority.CHATTER)
            else:
                letter = Outgoing(OutgoingKind.MESSAGE, text, priority=Priority.CHATTER)
                watching = state.public.spectators if event.key == GRAVEYARD else ()
                others = [account for account in watching if account.name != event.speaker]
                yield from _to(state, [*_holders(state, *event.to), *others], letter)
        case ToldInRoom(note="chat_phase"):
            room, public = state.secret.rooms[event.key], state.public
            about = Sentence("posts.subject", {"title": public.title, "about": public.phase.title})
            post = _in_room(room, say(event.note, **event.facts), Priority.RESULT)
            yield replace(post, kind=OutgoingKind.THREAD, subject=wording.plain(about))
        case ToldInRoom():
            room = state.secret.rooms[event.key]
            line = _in_room(room, say(event.note, **event.facts), Priority.REPLY)
            # A conversation's first line opens it, and so is never dropped.
            fleeting = event.note in _DOOR and not kind_of(room.place).in_mail
            yield replace(line, topic=f"door:{room.place}") if fleeting else line
        case AccessSet():
            access = Outgoing(event.access, to=event.accounts, place=event.place)
            yield replace(access, priority=Priority.RULING)


def _for_hosts(wording: Wording, state: State, event: SecretEvent) -> Iterator[Outgoing]:
    say = partial(fill, wording, state.public, event.at)
    alert = partial(Outgoing, OutgoingKind.ALERT, to=state.public.hosts, priority=Priority.RESULT)
    match event:
        case events.Alerted():
            yield alert(say("alert", text=event.text, quote=event.quote, post=event.post))
        case events.Queued():
            yield alert(say("queued", item=event.item))
        case events.Drafted():
            text = writeup_text(wording, state.public, event.at, event.writeup)
            yield alert(say("draft", text=Markup(text)))
        case events.Commanded() if event.reply_to:
            text = say("commanded", command=event.text, ok=event.ok, reply=event.reply)
            yield Outgoing(OutgoingKind.MESSAGE, text, to=(event.reply_to,))


def letters_for(wording: Wording, state: State, event: SecretEvent) -> list[Outgoing]:
    """`state` is the game as the event left it."""
    return [*_for_players(wording, state, event), *_for_hosts(wording, state, event)]


def _undone_together(first: Outgoing, second: Outgoing) -> bool:
    return first.revocable == second.revocable and (
        not first.revocable or first.step == second.step
    )


def bundled(letters: Sequence[Outgoing]) -> list[Outgoing]:
    """What one decision has for one recipient goes in one message, where that loses nothing."""
    bundles: list[Outgoing] = []
    last: dict[tuple[object, ...], int] = {}
    for letter in letters:
        address = (letter.kind, letter.to, letter.place)
        first = bundles[last[address]] if address in last else None
        if first and letter.text and not letter.key and _undone_together(first, letter):
            superseded = letter.topic is not None and first.topic == letter.topic
            bundles[last[address]] = replace(
                first,
                text=letter.text if superseded else f"{first.text}\n\n{letter.text}",
                priority=min(first.priority, letter.priority),
                topic=letter.topic if superseded else None,
                timed=first.timed or letter.timed,
                moot_after=letter.moot_after if first.moot_after else None,
            )
        else:
            last[address] = len(bundles)
            bundles.append(letter)
    return bundles
