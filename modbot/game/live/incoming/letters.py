"""What a private message, or a line in a private chat, brings about."""

from modbot.game.engine.referee import Ruling
from modbot.game.engine.ruling import Channel, Verdict
from modbot.game.ids import SeatId
from modbot.game.live import commands
from modbot.game.live.decision import Decision
from modbot.game.live.events.secret import FirstHeard, ToldInRoom, Wrote
from modbot.game.live.flow import calendar
from modbot.game.live.flow.rulings import intervene
from modbot.game.live.incoming import asks, ballots, confirmations, orders, requests
from modbot.game.live.players import chats, seats, signups
from modbot.game.live.state.marks import Once
from modbot.game.live.state.public import Stage
from modbot.game.live.state.secret import Burst, Room
from parsers.commands import is_prefixed, read_player_message, unprefixed
from parsers.markup import bold_lines, over_limit, own_text
from parsers.names import Fit
from parsers.places import NOWHERE, kind_of
from parsers.posts import Letter
from parsers.retyping import commands_in

MAX_LETTER_CHARS = 10_000
MAX_LETTER_LINES = 100


def _within_limit(decision: Decision, seat: SeatId, letter: Letter) -> bool:
    limit, old = decision.settings.activity.messages_per_minute, decision.secret.bursts.get(seat)
    if old is None or letter.time >= old.start + calendar.MINUTE:
        old = Burst(letter.time, 0)
    if old.count <= limit:
        decision.emit(Wrote(seat, letter.id, Burst(old.start, old.count + 1)))
    if old.count == limit:
        decision.tell(seat, "too_many", limit=limit)
    return old.count < limit


def _tell_partners(decision: Decision, seat: SeatId, ruling: Ruling) -> None:
    """Those who share an order hear when it changes, as it may have replaced their own."""
    if not decision.phase.takes_night_orders:
        return
    shared = (r.chat for r in decision.secret.rooms.values() if r.chat.takes_orders)
    members = {m for chat in shared if seat in chat.members for m in chat.members} - {seat}
    for partner in sorted(members.intersection(decision.public.living)):
        status = decision.referee.status(ruling.table, partner)
        if status != decision.referee.status(decision.table, partner):
            decision.tell(partner, "partner_ordered", status=status)


def _order(decision: Decision, seat: SeatId, letter: Letter, text: str) -> None:
    if why := orders.closed_because(decision, letter.time, letter.minutes_only):
        if not asks.take_message(decision, seat, text):
            decision.tell(seat, "too_late", reason=why)
        return
    ruling = orders.submit(decision, seat, text, Channel.PRIVATE)
    lines = list(dict.fromkeys(reply.text for reply in ruling.replies))
    if not orders.understood(ruling) and asks.take_message(decision, seat, text):
        return
    if not orders.understood(ruling):
        decision.tell(seat, "not_understood", lines=lines[:3])
        return
    clean = all(reply.verdict is Verdict.ACCEPTED for reply in ruling.replies)
    status = list(decision.referee.status(ruling.table, seat))
    decision.tell(seat, "accepted" if clean else "replies", lines=lines, status=status)
    _tell_partners(decision, seat, ruling)
    intervene(decision, ruling)


def _from_player(decision: Decision, seat: SeatId, letter: Letter) -> None:
    text = own_text(letter.html)
    if (
        over_limit(letter.html)
        or len(text) > MAX_LETTER_CHARS
        or text.count("\n") >= MAX_LETTER_LINES
    ):
        limits = f"{MAX_LETTER_CHARS:,} characters or {MAX_LETTER_LINES} lines"
        decision.tell(seat, "refused", reason=f"Your message was not read: it is over {limits}.")
        return
    if confirmations.take_reply(decision, seat, text):
        return
    first, rest, last = read_player_message(text)
    for request in first:
        requests.serve(decision, seat, request)
    if decision.phase.stage is Stage.DEALING and decision.settings.signups.confirm and not first:
        decision.tell(seat, "please_confirm")
    elif rest:
        if left := ballots.take(decision, seat, letter, rest):
            _order(decision, seat, letter, left)
    elif not first:
        decision.tell(seat, "not_understood", lines=[])
    for request in last if not decision.public.over else ():
        requests.serve(decision, seat, request)


def _order_lines(decision: Decision, room: Room, letter: Letter) -> list[str]:
    """In a shared chat only a bold or prefixed line is an order; on Discord, a bare name too."""
    lines = own_text(letter.html).splitlines()[:MAX_LETTER_LINES]
    marked = [*bold_lines(letter.html), *filter(is_prefixed, lines)]
    if kind_of(room.place).terse:
        living = decision.public.living
        marked += [
            x for x in lines if decision.roster.match(x, loosest=Fit.SPELLING).seat in living
        ]
    return [unprefixed(line) for line in dict.fromkeys(marked)][:MAX_LETTER_LINES]


def _in_room(decision: Decision, room: Room, letter: Letter) -> None:
    chat, seat = room.chat, chats.speaker_in(decision, room, letter.sender)
    if decision.public.is_host(letter.sender) or decision.public.over:
        return
    lines = _order_lines(decision, room, letter) if chat.takes_orders else []
    if seat is None or seat not in chat.speakers:
        announced = decision.phase.began < letter.time
        if (
            announced
            and (seat or lines)
            and decision.first_time(Once.CLOSED_CHAT, seat or "", chat.key)
        ):
            who = decision.name(seat) if seat else letter.sender.name
            text = f"{who} wrote in the {chat.title}, but may not now. It was ignored."
            decision.alert(text, own_text(letter.html))
            decision.emit(ToldInRoom(chat.key, chat.members, "chat_ignored", {"name": who}))
    elif lines and _within_limit(decision, seat, letter):
        ruling = orders.submit(decision, seat, "\n".join(lines), Channel.CHAT)
        if replies := [reply.text for reply in orders.understood(ruling)]:
            why = orders.closed_because(decision, letter.time, letter.minutes_only)
            facts = {"name": decision.name(seat), "lines": [why] if why else replies}
            decision.emit(ToldInRoom(chat.key, chat.members, "chat_replies", facts))
            if not why:
                intervene(decision, ruling)


def _from_host(decision: Decision, letter: Letter) -> None:
    def is_reply(quote: str) -> bool:
        """What the bot wrote to a host may be secret, so a quote of it is never passed on."""
        return "ref: " in quote or decision.public.venue.bot.name in " ".join(quote.split())[:80]

    text = commands_in(letter.html, commands.VERBS, is_reply)
    # The bot's own account also writes to players, and must not answer itself.
    if commands.VERBS.begin(text) or not letter.sender.same_as(decision.public.venue.bot):
        commands.obey(decision, letter.sender.name, text, reply_to=letter.sender)


def _first_word(decision: Decision, letter: Letter, seat: SeatId | None) -> bool:
    """True if this letter opens the way for a role PM."""
    if decision.state.can_write_to(letter.sender):
        return False
    decision.emit(FirstHeard(letter.sender))
    if seat is not None:
        seats.send_role(decision, seat)
    return seat is not None


def take_letter(decision: Decision, letter: Letter) -> None:
    public, place = decision.public, letter.conversation
    room = next((r for r in decision.secret.rooms.values() if place and r.place == place), None)
    if room:
        _in_room(decision, room, letter)
    elif kind_of(place) is not NOWHERE:
        return  # A chat that has closed or moved.
    elif public.is_host(letter.sender):
        _from_host(decision, letter)
    elif public.over:
        return
    elif seat := seats.seat_for(decision, letter.sender):
        if not decision.knows_roles or _first_word(decision, letter, seat.id):
            return
        if _within_limit(decision, seat.id, letter):
            _from_player(decision, seat.id, letter)
    elif signups.request_in(letter.html, private=True) or _listed(decision, letter):
        _first_word(decision, letter, None)
        signups.take_request(decision, letter.sender, letter.html, private=True)


def _listed(decision: Decision, letter: Letter) -> bool:
    public = decision.public
    return any(
        seats.holds(entrant, letter.sender) for entrant in (*public.entrants, *public.reserves)
    )


def makes_sense(decision: Decision, letter: Letter) -> bool:
    """Whether a letter could be meant for this game."""
    public, text = decision.public, own_text(letter.html)[:MAX_LETTER_CHARS]
    if public.is_host(letter.sender):
        return commands.VERBS.begin(text)
    seat = public.seat_of(letter.sender)
    if seat is None:
        return signups.are_open(public) and bool(signups.request_in(letter.html, private=True))
    if public.over or not decision.knows_roles:
        return False
    if confirmations.awaits(decision, seat.id, text) or ballots.holds_one(decision, seat.id, text):
        return True
    first, rest, _ = read_player_message(text)
    if first:
        return requests.is_timely(decision, seat.id, first[0])
    if public.phase.stage is Stage.DEALING:
        return False
    replies = orders.submit(decision, seat.id, rest, Channel.PRIVATE).replies
    return any(reply.verdict is Verdict.ACCEPTED for reply in replies)
