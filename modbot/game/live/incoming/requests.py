"""A player's commands to the bot. Those that are for the host go on to `asks`."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from modbot.game.ids import SeatId
from modbot.game.live.decision import Decision
from modbot.game.live.events.public import SeatChange
from modbot.game.live.events.secret import Readied
from modbot.game.live.flow import count, phases
from modbot.game.live.incoming import asks
from modbot.game.live.players import chats, seats
from modbot.game.live.state.public import Stage
from parsers.commands import Request, read_thread_request
from parsers.errors import InputError
from parsers.markup import bold_lines, own_text
from parsers.names import Fit
from parsers.posts import Post
from parsers.replies import is_confirmation
from parsers.requests import Ask, Wish, players_named
from wording import say


def _help(decision: Decision, seat: SeatId, rest: str) -> None:
    decision.tell(seat, "help", orders=list(decision.referee.card(decision.table, seat).orders))


def _status(decision: Decision, seat: SeatId, rest: str) -> None:
    vote = decision.day.vote_of(seat) if decision.phase.stage is Stage.DAY else None
    decision.tell(
        seat,
        "status",
        lines=list(decision.referee.status(decision.table, seat)),
        vote=count.candidate(decision, vote.target) if vote else None,
        ready=decision.secret.ready.get(seat) == decision.phase.serial,
    )


def _role(decision: Decision, seat: SeatId, rest: str) -> None:
    seats.send_role(decision, seat)


def _mark_confirmed(decision: Decision, seat: SeatId) -> None:
    if decision.phase.stage is Stage.DEALING and not decision.public.seats[seat].confirmed:
        decision.change_seat(seat, SeatChange.CONFIRMED, confirmed=True, seeking=False)


def confirm(decision: Decision, seat: SeatId, rest: str = "") -> None:
    _mark_confirmed(decision, seat)
    decision.tell(seat, "confirmed")


def _ready(decision: Decision, seat: SeatId, rest: str) -> None:
    if not decision.public.seats[seat].alive:
        raise InputError(say("requests.living_only"))
    if not decision.settings.clock.early_dawn:
        raise InputError(say("requests.no_early_dawn"))
    if decision.phase.stage is not Stage.NIGHT:
        raise InputError(say("requests.ready_at_night"))
    decision.emit(Readied(seat, decision.phase.serial))
    decision.tell(seat, "ready")
    phases.dawn_if_ready(decision)


def _unready(decision: Decision, seat: SeatId, rest: str) -> None:
    decision.emit(Readied(seat, 0))
    decision.tell(seat, "unready")


_PRIVATE: dict[str, Callable[[Decision, SeatId, str], None]] = {
    "help": _help,
    "status": _status,
    "role": _role,
    "confirm": confirm,
    "ready": _ready,
    "unready": _unready,
    "say": chats.take_line,
    "discord": chats.tie_discord,
}
_WISHES = {wish.value: wish for wish in Wish} | {"replace me": Wish.REPLACE, "host": Wish.QUESTION}


def _as_ask(decision: Decision, seat: SeatId, request: Request) -> Ask:
    wish = _WISHES[request.verb.name]
    if wish is Wish.QUESTION:
        if not request.rest:
            raise InputError(say("requests.no_question"))
        return Ask(wish, request.rest)
    if wish is Wish.AWAY and (found := asks.in_text(decision, seat, f"V/LA {request.rest}")):
        return replace(found[0], words=request.text)
    living = decision.public.living
    named = decision.roster.match(request.rest, prefer=living, loosest=Fit.TYPO).seat
    prodded = (named,) if named else players_named(decision.roster, seat, request.text)
    return Ask(wish, request.text, when=request.rest, seats=prodded)


def is_timely(decision: Decision, seat: SeatId, request: Request) -> bool:
    """Whether a request has any use in this game now, for a player who is in several."""
    match request.verb.name:
        case "confirm":
            return decision.phase.stage is Stage.DEALING
        case "ready" | "unready":
            return decision.phase.stage is Stage.NIGHT and decision.settings.clock.early_dawn
        case "say":
            return any(seat in room.chat.speakers for room in decision.secret.rooms.values())
        case "tally" | "extension":
            return decision.phase.by_day
    return True


def serve(decision: Decision, seat: SeatId, request: Request) -> None:
    """A command sent by private message."""
    try:
        if handler := _PRIVATE.get(request.verb.name):
            handler(decision, seat, request.rest)
        else:
            asks.serve(decision, seat, _as_ask(decision, seat, request))
    except InputError as error:
        decision.tell(seat, "refused", reason=error.text)


def serve_post(decision: Decision, seat: SeatId, post: Post, found: Sequence[Ask]) -> None:
    """What a post asks of the host, and its `confirm`, which must be marked or stand alone."""
    if decision.phase.stage is Stage.DEALING:
        bold = bold_lines(post.html)
        lines = (*bold, *own_text(post.html).splitlines())
        said = (read_thread_request(line, bold=line in bold) for line in lines)
        marked = any(request and request.verb.name == "confirm" for request in said)
        if marked or any(map(is_confirmation, lines)):
            _mark_confirmed(decision, seat)
            found = [ask for ask in found if ask.wish is not Wish.QUESTION or "?" in ask.words]
    for ask in found:
        if not decision.public.over:
            asks.serve(decision, seat, ask, post.id)
