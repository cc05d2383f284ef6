"""What a player can ask of the bot, in the thread or by private message."""

from collections.abc import Callable
from dataclasses import dataclass

from modbot.game.day.powers import SeatId
from modbot.game.live import activity, chats, phases, queue, seats, tallies
from modbot.game.live.events.public import Cause, Change
from modbot.game.live.events.secret import Readied
from modbot.game.live.public import Stage
from modbot.game.live.secret import Item, Matter
from modbot.game.live.turn import Turn
from parsers.commands import Request
from parsers.errors import InputError
from parsers.names import Fit
from parsers.times import length_in_words


@dataclass(frozen=True, slots=True)
class _Asked:
    seat: SeatId
    rest: str
    post: str | None


def _help(turn: Turn, asked: _Asked) -> None:
    turn.tell(asked.seat, "help", orders=list(turn.referee.card(turn.table, asked.seat).orders))


def _status(turn: Turn, asked: _Asked) -> None:
    vote = turn.public.day.vote_of(asked.seat) if turn.phase.stage is Stage.DAY else None
    turn.tell(
        asked.seat,
        "status",
        lines=list(turn.referee.status(turn.table, asked.seat)),
        vote=turn.name(vote.target) if vote else None,
        ready=turn.secret.ready.get(asked.seat) == turn.phase.serial,
    )


def _role(turn: Turn, asked: _Asked) -> None:
    seats.send_role(turn, asked.seat)


def confirm(turn: Turn, seat: SeatId) -> None:
    if turn.phase.stage is Stage.DEALING and not turn.public.seats[seat].confirmed:
        turn.change_seat(seat, Change.CONFIRMED, confirmed=True, seeking=False)


def _confirm(turn: Turn, asked: _Asked) -> None:
    confirm(turn, asked.seat)
    if asked.post is None:
        turn.tell(asked.seat, "confirmed")


def _ready(turn: Turn, asked: _Asked) -> None:
    if not turn.settings.clock.early_dawn:
        raise InputError("This game has no early dawn.")
    if turn.phase.stage is not Stage.NIGHT:
        raise InputError('Send "ready" at night, while orders are open.')
    turn.emit(Readied(asked.seat, turn.phase.serial))
    turn.tell(asked.seat, "ready")
    everyone = all(turn.secret.ready.get(s) == turn.phase.serial for s in turn.public.living)
    deadline = turn.phase.deadline
    if everyone and deadline and deadline > turn.now and not turn.public.paused:
        phases.end_early(turn, Cause.READY)


def _unready(turn: Turn, asked: _Asked) -> None:
    turn.emit(Readied(asked.seat, 0))
    turn.tell(asked.seat, "unready")


def _tally(turn: Turn, asked: _Asked) -> None:
    if asked.post is not None:
        tallies.request(turn)
    elif turn.phase.by_day:
        turn.tell(asked.seat, "tally")
    else:
        raise InputError("There is no vote now.")


def _say(turn: Turn, asked: _Asked) -> None:
    chats.say(turn, asked.seat, asked.rest)


def _host(turn: Turn, asked: _Asked) -> None:
    if not asked.rest:
        raise InputError('Write your question after "host".')
    queue.ask_host(turn, asked.seat, asked.rest, asked.post)
    if asked.post is None:
        turn.tell(asked.seat, "passed_on")


def _away(turn: Turn, asked: _Asked) -> None:
    activity.declare_absence(turn, asked.seat, asked.rest)
    turn.tell(asked.seat, "away", until=turn.public.seats[asked.seat].away_until)


def _back(turn: Turn, asked: _Asked) -> None:
    turn.record_posts()
    seat = turn.public.seats[asked.seat]
    if seat.away_until or seat.seeking:
        turn.change_seat(seat.id, Change.BACK, away_until=None, seeking=False, quiet_since=turn.now)
    if asked.post is None:
        turn.tell(seat.id, "back")


def _prod(turn: Turn, asked: _Asked) -> None:
    target = turn.roster.match(asked.rest, prefer=turn.public.living, loosest=Fit.TYPO).seat
    if target is None or target not in turn.public.living:
        raise InputError(f'"{asked.rest[:80]}" is not one living player.')
    if turn.first_time("prod", target):
        turn.alert(f"{turn.name(asked.seat)} asks you to prod {turn.name(target)}.")
    turn.tell(asked.seat, "passed_on")


def _extension(turn: Turn, asked: _Asked) -> None:
    deadline = turn.phase.deadline
    if turn.phase.stage is not Stage.DAY or deadline is None:
        raise InputError("Only a day with a deadline can be extended.")
    if turn.first_time("extension", asked.seat):
        length = length_in_words(turn.settings.activity.extension)
        text = f"{turn.name(asked.seat)} asks for an extension. Add {length}?"
        if any(item.matter is Matter.EXTENSION for item in turn.secret.queue):
            turn.alert(f"{turn.name(asked.seat)} asks for an extension too.")
        else:
            turn.enqueue(
                Item(Matter.EXTENSION, text, "no", ("yes", "no"), deadline, seat=asked.seat)
            )
    turn.tell(asked.seat, "passed_on")


def _replace_me(turn: Turn, asked: _Asked) -> None:
    seats.replace_or_seek(turn, asked.seat)
    if turn.public.seats[asked.seat].seeking:
        turn.tell(asked.seat, "seeking")


def _discord(turn: Turn, asked: _Asked) -> None:
    chats.tie_discord(turn, asked.seat, asked.rest)


_Handler = Callable[[Turn, _Asked], None]
_PRIVATE: dict[str, _Handler] = {
    "help": _help,
    "status": _status,
    "role": _role,
    "ready": _ready,
    "unready": _unready,
    "say": _say,
    "discord": _discord,
}
_ANYWHERE: dict[str, _Handler] = {
    "confirm": _confirm,
    "tally": _tally,
    "host": _host,
    "away": _away,
    "back": _back,
    "prod": _prod,
    "extension": _extension,
    "replace me": _replace_me,
}
_FOR_THE_LIVING = ("ready", "away", "prod", "extension", "replace me")


def is_timely(turn: Turn, seat: SeatId, request: Request) -> bool:
    """Whether a request has any use in this game now, for a player who is in several."""
    match request.verb.name:
        case "confirm":
            return turn.phase.stage is Stage.DEALING
        case "ready" | "unready":
            return turn.phase.stage is Stage.NIGHT and turn.settings.clock.early_dawn
        case "say":
            return any(seat in room.chat.speakers for room in turn.secret.rooms.values())
        case "tally" | "extension":
            return turn.phase.by_day
    return True


def serve(turn: Turn, seat: SeatId, request: Request, post: str | None = None) -> None:
    """`post` is where it was asked, if in the thread. A refusal goes to the player alone."""
    name = request.verb.name
    handler = _ANYWHERE.get(name) or (_PRIVATE[name] if post is None else None)
    if handler is None:
        return
    try:
        if name in _FOR_THE_LIVING and not turn.public.seats[seat].alive:
            raise InputError("Only living players can ask for that.")
        handler(turn, _Asked(seat, request.rest, post))
    except InputError as error:
        turn.tell(seat, "refused", reason=str(error))
