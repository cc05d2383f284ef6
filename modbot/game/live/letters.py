"""What a private message, or a line in a private chat, brings about."""

from modbot.game.day.powers import SeatId
from modbot.game.live import calendar, chats, hosting, orders, requests, seats, signups
from modbot.game.live.events.secret import FirstHeard, ToldInRoom, Wrote
from modbot.game.live.public import Stage
from modbot.game.live.rulings import intervene
from modbot.game.live.secret import CONVERSATION, DISCORD, Burst, Room
from modbot.game.live.turn import Turn
from modbot.game.referee import Ruling
from modbot.game.ruling import Channel, Verdict
from parsers.commands import (
    is_prefixed,
    read_player_message,
    starts_with_host_command,
    unprefixed,
)
from parsers.markup import bold_lines, over_limit, own_text
from parsers.names import Fit
from parsers.posts import Letter

MAX_LETTER_CHARS = 10_000
MAX_LETTER_LINES = 100


def _within_limit(turn: Turn, seat: SeatId, letter: Letter) -> bool:
    limit, old = turn.settings.activity.messages_per_minute, turn.secret.bursts.get(seat)
    if old is None or letter.time >= old.start + calendar.MINUTE:
        old = Burst(letter.time, 0)
    if old.count <= limit:
        turn.emit(Wrote(seat, letter.id, Burst(old.start, old.count + 1)))
    if old.count == limit:
        turn.tell(seat, "too_many", limit=limit)
    return old.count < limit


def _tell_partners(turn: Turn, seat: SeatId, ruling: Ruling) -> None:
    """Those who share an order hear when it changes, as it may have replaced their own."""
    if turn.phase.stage is not Stage.NIGHT:
        return
    shared = (r.chat for r in turn.secret.rooms.values() if r.chat.takes_orders)
    members = {m for chat in shared if seat in chat.members for m in chat.members} - {seat}
    for partner in sorted(members.intersection(turn.public.living)):
        status = turn.referee.status(ruling.table, partner)
        if status != turn.referee.status(turn.table, partner):
            turn.tell(partner, "partner_ordered", status=status)


def _order(turn: Turn, seat: SeatId, letter: Letter, text: str) -> None:
    if why := orders.closed_because(turn, letter.time, letter.minutes_only):
        turn.tell(seat, "too_late", reason=why)
        return
    ruling = orders.submit(turn, seat, text, Channel.PRIVATE)
    lines = list(dict.fromkeys(reply.text for reply in ruling.replies))
    if not orders.understood(ruling):
        turn.tell(seat, "not_understood", lines=lines[:3])
        return
    clean = all(reply.verdict is Verdict.ACCEPTED for reply in ruling.replies)
    status = list(turn.referee.status(ruling.table, seat))
    turn.tell(seat, "accepted" if clean else "replies", lines=lines, status=status)
    _tell_partners(turn, seat, ruling)
    intervene(turn, ruling)


def _from_player(turn: Turn, seat: SeatId, letter: Letter) -> None:
    text = own_text(letter.html)
    if (
        over_limit(letter.html)
        or len(text) > MAX_LETTER_CHARS
        or text.count("\n") >= MAX_LETTER_LINES
    ):
        limits = f"{MAX_LETTER_CHARS:,} characters or {MAX_LETTER_LINES} lines"
        turn.tell(seat, "refused", reason=f"Your message was not read: it is over {limits}.")
        return
    first, rest, last = read_player_message(text)
    for request in first:
        requests.serve(turn, seat, request)
    if turn.phase.stage is Stage.DEALING and turn.settings.signups.confirm and not first:
        turn.tell(seat, "please_confirm")
    elif rest:
        _order(turn, seat, letter, rest)
    elif not first:
        turn.tell(seat, "not_understood", lines=[])
    for request in last if not turn.public.over else ():
        requests.serve(turn, seat, request)


def _order_lines(turn: Turn, room: Room, letter: Letter) -> list[str]:
    """In a shared chat only a bold or prefixed line is an order; on Discord, a bare name too."""
    lines = own_text(letter.html).splitlines()[:MAX_LETTER_LINES]
    marked = [*bold_lines(letter.html), *filter(is_prefixed, lines)]
    if room.place and room.place.startswith(DISCORD):
        living = turn.public.living
        marked += [x for x in lines if turn.roster.match(x, loosest=Fit.SPELLING).seat in living]
    return [unprefixed(line) for line in dict.fromkeys(marked)][:MAX_LETTER_LINES]


def _in_room(turn: Turn, room: Room, letter: Letter) -> None:
    chat, seat = room.chat, chats.speaker_in(turn, room, letter.sender)
    if turn.public.is_host(letter.sender) or turn.public.over:
        return
    lines = _order_lines(turn, room, letter) if chat.takes_orders else []
    if seat is None or seat not in chat.speakers:
        announced = turn.phase.began < letter.time
        if announced and (seat or lines) and turn.first_time("chat", chat.key, seat or ""):
            who = turn.name(seat) if seat else letter.sender.name
            text = f"{who} wrote in the {chat.title}, but may not now. It was ignored."
            turn.alert(text, own_text(letter.html))
            turn.emit(ToldInRoom(chat.key, chat.members, "chat_ignored", {"name": who}))
    elif lines and _within_limit(turn, seat, letter):
        ruling = orders.submit(turn, seat, "\n".join(lines), Channel.CHAT)
        if replies := [reply.text for reply in orders.understood(ruling)]:
            why = orders.closed_because(turn, letter.time, letter.minutes_only)
            facts = {"name": turn.name(seat), "lines": [why] if why else replies}
            turn.emit(ToldInRoom(chat.key, chat.members, "chat_replies", facts))
            if not why:
                intervene(turn, ruling)


def _from_host(turn: Turn, letter: Letter) -> None:
    text = own_text(letter.html)
    # The bot's own account also writes to players, and must not answer itself.
    if starts_with_host_command(text) or not letter.sender.same_as(turn.public.venue.bot):
        hosting.obey(turn, letter.sender.name, text, reply_to=letter.sender)


def _first_word(turn: Turn, letter: Letter, seat: SeatId | None) -> bool:
    """True if this letter opens the way for a role PM."""
    if turn.state.can_write_to(letter.sender):
        return False
    turn.emit(FirstHeard(letter.sender))
    if seat is not None:
        seats.send_role(turn, seat)
    return seat is not None


def take_letter(turn: Turn, letter: Letter) -> None:
    public, place = turn.public, letter.conversation
    room = next((r for r in turn.secret.rooms.values() if place and r.place == place), None)
    if room:
        _in_room(turn, room, letter)
    elif place and place.startswith((DISCORD, CONVERSATION, "http")):
        return  # A chat that has closed or moved.
    elif public.is_host(letter.sender):
        _from_host(turn, letter)
    elif public.over:
        return
    elif seat := seats.seat_for(turn, letter.sender):
        if not turn.knows_roles or _first_word(turn, letter, seat.id):
            return
        if _within_limit(turn, seat.id, letter):
            _from_player(turn, seat.id, letter)
    elif signups.request_in(letter.html, private=True) or _listed(turn, letter):
        _first_word(turn, letter, None)
        signups.take_request(turn, letter.sender, letter.html, private=True)


def _listed(turn: Turn, letter: Letter) -> bool:
    public = turn.public
    return any(
        seats.holds(entrant, letter.sender) for entrant in (*public.entrants, *public.reserves)
    )


def makes_sense(turn: Turn, letter: Letter) -> bool:
    """Whether a letter could be meant for this game."""
    public, text = turn.public, own_text(letter.html)[:MAX_LETTER_CHARS]
    if public.is_host(letter.sender):
        return starts_with_host_command(text)
    seat = public.seat_of(letter.sender)
    if seat is None:
        return signups.are_open(public) and bool(signups.request_in(letter.html, private=True))
    if public.over or not turn.knows_roles:
        return False
    first, rest, _ = read_player_message(text)
    if first:
        return requests.is_timely(turn, seat.id, first[0])
    if public.phase.stage is Stage.DEALING:
        return False
    replies = orders.submit(turn, seat.id, rest, Channel.PRIVATE).replies
    return any(reply.verdict is Verdict.ACCEPTED for reply in replies)
