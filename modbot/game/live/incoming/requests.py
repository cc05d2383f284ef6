"""What a player can ask of the bot, in the thread or by private message."""

from collections.abc import Callable
from dataclasses import dataclass

from modbot.game.ids import SeatId
from modbot.game.live.decision import Decision
from modbot.game.live.events.public import Cause, SeatChange
from modbot.game.live.events.secret import Readied, Requested, RequestKind
from modbot.game.live.flow import phases, queue, tallies
from modbot.game.live.players import activity, chats, seats
from modbot.game.live.state.public import Stage
from modbot.game.live.state.secret import Item, Matter
from parsers.commands import Request
from parsers.errors import InputError
from parsers.names import Fit
from parsers.times import length_in_words


@dataclass(frozen=True, slots=True)
class _Asked:
    seat: SeatId
    rest: str
    post: str | None


def _help(decision: Decision, asked: _Asked) -> None:
    decision.tell(
        asked.seat, "help", orders=list(decision.referee.card(decision.table, asked.seat).orders)
    )


def _status(decision: Decision, asked: _Asked) -> None:
    vote = decision.day.vote_of(asked.seat) if decision.phase.stage is Stage.DAY else None
    decision.tell(
        asked.seat,
        "status",
        lines=list(decision.referee.status(decision.table, asked.seat)),
        vote=decision.name(vote.target) if vote else None,
        ready=decision.secret.ready.get(asked.seat) == decision.phase.serial,
    )


def _role(decision: Decision, asked: _Asked) -> None:
    seats.send_role(decision, asked.seat)


def confirm(decision: Decision, seat: SeatId) -> None:
    if decision.phase.stage is Stage.DEALING and not decision.public.seats[seat].confirmed:
        decision.change_seat(seat, SeatChange.CONFIRMED, confirmed=True, seeking=False)


def _confirm(decision: Decision, asked: _Asked) -> None:
    confirm(decision, asked.seat)
    if asked.post is None:
        decision.tell(asked.seat, "confirmed")


def _ready(decision: Decision, asked: _Asked) -> None:
    if not decision.settings.clock.early_dawn:
        raise InputError("This game has no early dawn.")
    if decision.phase.stage is not Stage.NIGHT:
        raise InputError('Send "ready" at night, while orders are open.')
    decision.emit(Readied(asked.seat, decision.phase.serial))
    decision.tell(asked.seat, "ready")
    everyone = all(
        decision.secret.ready.get(s) == decision.phase.serial for s in decision.public.living
    )
    deadline = decision.phase.deadline
    if everyone and deadline and deadline > decision.now and not decision.public.paused:
        phases.end_early(decision, Cause.READY)


def _unready(decision: Decision, asked: _Asked) -> None:
    decision.emit(Readied(asked.seat, 0))
    decision.tell(asked.seat, "unready")


def _tally(decision: Decision, asked: _Asked) -> None:
    if asked.post is not None:
        tallies.request(decision)
    elif decision.phase.by_day:
        decision.tell(asked.seat, "tally")
    else:
        raise InputError("There is no vote now.")


def _say(decision: Decision, asked: _Asked) -> None:
    chats.say(decision, asked.seat, asked.rest)


def _host(decision: Decision, asked: _Asked) -> None:
    if not asked.rest:
        raise InputError('Write your question after "host".')
    queue.ask_host(decision, asked.seat, asked.rest, asked.post)
    if asked.post is None:
        decision.tell(asked.seat, "passed_on")


def _away(decision: Decision, asked: _Asked) -> None:
    activity.declare_absence(decision, asked.seat, asked.rest)
    decision.tell(asked.seat, "away", until=decision.public.seats[asked.seat].away_until)


def _back(decision: Decision, asked: _Asked) -> None:
    decision.record_posts()
    seat = decision.public.seats[asked.seat]
    if seat.away_until or seat.seeking:
        decision.change_seat(
            seat.id, SeatChange.BACK, away_until=None, seeking=False, quiet_since=decision.now
        )
    if asked.post is None:
        decision.tell(seat.id, "back")


def _prod(decision: Decision, asked: _Asked) -> None:
    target = decision.roster.match(asked.rest, prefer=decision.public.living, loosest=Fit.TYPO).seat
    if target is None or target not in decision.public.living:
        raise InputError(f'"{asked.rest[:80]}" is not one living player.')
    if decision.first_time("prod", target):
        decision.alert(f"{decision.name(asked.seat)} asks you to prod {decision.name(target)}.")
    decision.tell(asked.seat, "passed_on")


def _extension(decision: Decision, asked: _Asked) -> None:
    deadline = decision.phase.deadline
    if decision.phase.stage is not Stage.DAY or deadline is None:
        raise InputError("Only a day with a deadline can be extended.")
    if decision.first_time("extension", asked.seat):
        length = length_in_words(decision.settings.activity.extension)
        text = f"{decision.name(asked.seat)} asks for an extension. Add {length}?"
        if any(item.matter is Matter.EXTENSION for item in decision.secret.queue):
            decision.alert(f"{decision.name(asked.seat)} asks for an extension too.")
        else:
            decision.enqueue(
                Item(Matter.EXTENSION, text, "no", ("yes", "no"), deadline, seat=asked.seat)
            )
    decision.tell(asked.seat, "passed_on")


def _replace_me(decision: Decision, asked: _Asked) -> None:
    seats.replace_or_seek(decision, asked.seat)
    if decision.public.seats[asked.seat].seeking:
        decision.tell(asked.seat, "seeking")


def _discord(decision: Decision, asked: _Asked) -> None:
    chats.tie_discord(decision, asked.seat, asked.rest)


_Handler = Callable[[Decision, _Asked], None]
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
_KINDS = {kind.value: kind for kind in RequestKind} | {
    "replace me": RequestKind.REPLACE,
    "host": RequestKind.QUESTION,
}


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


def serve(decision: Decision, seat: SeatId, request: Request, post: str | None = None) -> None:
    """`post` is where it was asked, if in the thread. A refusal goes to the player alone."""
    name = request.verb.name
    handler = _ANYWHERE.get(name) or (_PRIVATE[name] if post is None else None)
    if handler is None:
        return
    try:
        if name in _FOR_THE_LIVING and not decision.public.seats[seat].alive:
            raise InputError("Only living players can ask for that.")
        handler(decision, _Asked(seat, request.rest, post))
    except InputError as error:
        decision.tell(seat, "refused", reason=error.text)
    if post is not None and name in _KINDS:
        until = decision.public.seats[seat].away_until if name == "away" else None
        decision.emit(Requested(seat, _KINDS[name], post, until))
