"""Commands that only tell the host something."""

from modbot.game.day.claims import claims_table
from modbot.game.live import phases
from modbot.game.live.hosting.order import Order, require_play, when
from modbot.game.live.public import Seat, Stage
from modbot.game.live.secret import Item
from modbot.game.live.turn import Turn
from modbot.game.ruling import Death
from parsers.commands import HOST_VERBS


def _help(turn: Turn, order: Order) -> str:
    return "\n".join(f"{verb.usage} — {verb.does}" for verb in HOST_VERBS)


def _standing(turn: Turn, seat: Seat) -> str:
    if seat.fate:
        return f"{seat.name}: out ({seat.fate.when}), {seat.fate.flip or 'no flip'}"
    vote = turn.public.day.vote_of(seat.id)
    dealing = turn.phase.stage is Stage.DEALING
    remarks = {
        f"posts: {seat.posts}": True,
        f"votes for {turn.name(vote.target)}" if vote else "": vote,
        f"prods: {seat.prods}": seat.prods,
        f"away until {when(turn, seat.away_until)}": (seat.away_until or turn.now) > turn.now,
        "seeks a replacement": seat.seeking,
        "role PM not delivered": seat.id in turn.secret.undelivered.values()
        and not turn.public.silent,
        "not confirmed": dealing and turn.settings.signups.confirm and not seat.confirmed,
    }
    return f"{seat.name}: {', '.join(remark for remark, holds in remarks.items() if holds)}"


def _status(turn: Turn, order: Order) -> str:
    turn.record_posts()
    public, phase = turn.public, turn.phase
    stage = f" ({phase.stage})" if phase.stage in (Stage.COUNT, Stage.TWILIGHT, Stage.DAWN) else ""
    lines = [
        f"{public.title}: {phase.label}{stage}{', paused' if public.paused else ''}.",
        f"Deadline: {when(turn, phase.deadline)}. In the queue: {len(turn.secret.queue)}.",
        *(_standing(turn, seat) for seat in public.seats.values()),
    ]
    for title, listed in (("Signed up", public.entrants), ("Reserves", public.reserves)):
        if listed:
            lines.append(f"{title}: {', '.join(entrant.name for entrant in listed)}")
    return "\n".join(lines)


def _roles(turn: Turn, order: Order) -> str:
    return "\n".join(
        f"{turn.name(seat)}: {role}. {' '.join(turn.referee.status(turn.table, seat))}".strip()
        for seat, role in turn.referee.roles(turn.table).items()
    )


def _claims(turn: Turn, order: Order) -> str:
    lines = [
        f"{turn.name(row.seat)}: {row.claim.value} ({row.claim.kind}, post {row.post}"
        f"{', retracted' if row.retracted else ''})"
        for row in claims_table(turn.public.claims)
    ]
    return "\n".join(lines) or "Nobody has claimed."


def _item(turn: Turn, item: Item) -> str:
    quote = f' "{" ".join(item.quote.split())[:200]}"' if item.quote else ""
    options = f" Choices: {', '.join(item.options)}." if item.options else ""
    limit = f", from {when(turn, item.due)}" if item.due else ""
    return f"{item.number}. {item.text}{quote}{options} Default: {item.default}{limit}."


def _queue(turn: Turn, order: Order) -> str:
    return "\n".join(_item(turn, item) for item in turn.secret.queue) or "Nothing waits for you."


def _death(turn: Turn, death: Death) -> str:
    verb = "dies" if death.real else "goes missing" if death.missing else "is found dead"
    return f"{turn.name(death.seat)} {verb} ({death.cause}). Flip: {death.flip or 'none'}."


def _preview(turn: Turn, order: Order) -> str:
    require_play(turn)
    ruling, _ = phases.final_ruling(turn)
    lines = [
        f"If {turn.phase.label} ended now, with the default answer to every question:",
        *([_death(turn, death) for death in ruling.deaths] or ["Nobody dies."]),
        *(f"Announced: {text}" for text in ruling.announcements),
        *(f"To {turn.name(notice.seat)}: {notice.text}" for notice in ruling.notices),
        *(f"Log: {line}" for line in ruling.log),
    ]
    if ruling.table.over:
        lines.append(f"The game ends. Winners: {', '.join(ruling.table.winning) or 'nobody'}.")
    return "\n".join(lines)


HANDLERS = {
    "help": _help,
    "status": _status,
    "roles": _roles,
    "claims": _claims,
    "queue": _queue,
    "preview": _preview,
}
