"""What a private message, or a line in a private chat, brings about."""

from modbot.game.engine.ruling import Channel
from modbot.game.ids import SeatId
from modbot.game.live import commands
from modbot.game.live.decision import Decision
from modbot.game.live.events.secret import FirstHeard, Wrote
from modbot.game.live.flow import calendar
from modbot.game.live.incoming import ballots, confirmations, orders, prose, requests, rooms
from modbot.game.live.players import chats, graveyard, leaving, seats, signups
from modbot.game.live.state.public import Stage
from modbot.game.live.state.secret import Burst, Room
from parsers.commands import read_player_message
from parsers.markup import over_limit, own_text
from parsers.places import NOWHERE, kind_of
from parsers.posts import Letter
from parsers.replies import confirms_role, is_confirmation
from parsers.retyping import commands_in
from wording import say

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


def _from_player(decision: Decision, seat: SeatId, letter: Letter) -> None:
    text = own_text(letter.html)
    if (
        over_limit(letter.html)
        or len(text) > MAX_LETTER_CHARS
        or text.count("\n") >= MAX_LETTER_LINES
    ):
        why = say("letters.too_long", characters=MAX_LETTER_CHARS, lines=MAX_LETTER_LINES)
        decision.tell(seat, "refused", reason=why)
        return
    if confirmations.take_reply(decision, seat, letter, text):
        return
    leaving.heard_from(decision, seat, letter.time)
    first, rest, last = read_player_message(text)
    if not first and (room := chats.answered_in(decision, seat, letter)):
        _answer_chat(decision, room, seat, letter)
        return
    for request in first:
        requests.serve(decision, seat, request)
    if decision.phase.stage is Stage.DEALING and decision.settings.signups.confirm and not first:
        _before_the_game(decision, seat, letter, text)
    elif rest:
        if left := ballots.take(decision, seat, letter, rest):
            prose.take(decision, seat, letter, left)
    elif not first:
        prose.take(decision, seat, letter, "")
    for request in last if not decision.public.over else ():
        requests.serve(decision, seat, request)


def _before_the_game(decision: Decision, seat: SeatId, letter: Letter, text: str) -> None:
    """While roles wait to be confirmed, a question about one still gets its answer."""
    waiting = not decision.public.seats[seat].confirmed
    if waiting and (confirms_role(text, decision.name(seat)) or is_confirmation(letter.subject)):
        requests.confirm(decision, seat)
    elif waiting:
        decision.tell(seat, "please_confirm")
    if "?" in text or not waiting:
        prose.take(decision, seat, letter, text)


def _answer_chat(decision: Decision, room: Room, seat: SeatId, letter: Letter) -> None:
    """A reply to a relayed line is a line in that chat, where only a marked order is one."""
    chats.relay(decision, seat, room.chat.key, own_text(letter.html))
    if text := "\n".join(
        each.within or each.text for each in rooms.order_lines(decision, room, letter)
    ):
        ruling = orders.submit(decision, seat, text, Channel.CHAT)
        if orders.understood(ruling):
            prose.take_order(decision, seat, letter, ruling, text)


def _in_room(decision: Decision, room: Room, letter: Letter) -> None:
    seat = chats.speaker_in(decision, room, letter.sender)
    if decision.public.is_host(letter.sender) or decision.public.over:
        return
    if seat is None or seat not in room.chat.speakers:
        rooms.turn_away(decision, room, seat, letter)
    elif (marked := rooms.order_lines(decision, room, letter)) and _within_limit(
        decision, seat, letter
    ):
        rooms.take_orders(decision, room, seat, letter, marked)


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
        chats.invite_again(decision, seat)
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
    elif public.is_spectator(letter.sender):
        graveyard.take_letter(decision, letter)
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
    if public.is_spectator(letter.sender):
        return any(request.verb.name == "say" for request in read_player_message(text)[0])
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
    ruling = orders.submit(decision, seat.id, rest, Channel.PRIVATE)
    return orders.accepted(ruling) or any(reply.offers for reply in ruling.replies)
