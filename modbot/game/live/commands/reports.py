"""Commands that only tell the host something."""

from modbot.game.day.claims import claims_table
from modbot.game.engine.ruling import Death
from modbot.game.live.commands.arguments import Arguments, require_play, when
from modbot.game.live.decision import Decision
from modbot.game.live.flow import phases
from modbot.game.live.state.public import PublicSeat, Stage
from modbot.game.live.state.secret import Item
from parsers.commands import HOST_VERBS


def _help(decision: Decision, arguments: Arguments) -> str:
    return "\n".join(f"{verb.usage} — {verb.does}" for verb in HOST_VERBS)


def _standing(decision: Decision, seat: PublicSeat) -> str:
    if seat.fate:
        return f"{seat.name}: out ({seat.fate.when}), {seat.fate.flip or 'no flip'}"
    vote = decision.public.day.vote_of(seat.id)
    dealing = decision.phase.stage is Stage.DEALING
    remarks = {
        f"posts: {seat.posts}": True,
        f"votes for {decision.name(vote.target)}" if vote else "": vote,
        f"prods: {seat.prods}": seat.prods,
        f"away until {when(decision, seat.away_until)}": (seat.away_until or decision.now)
        > decision.now,
        "seeks a replacement": seat.seeking,
        "role PM not delivered": seat.id in decision.secret.undelivered.values()
        and not decision.public.silent,
        "not confirmed": dealing and decision.settings.signups.confirm and not seat.confirmed,
    }
    return f"{seat.name}: {', '.join(remark for remark, holds in remarks.items() if holds)}"


def _status(decision: Decision, arguments: Arguments) -> str:
    decision.record_posts()
    public, phase = decision.public, decision.phase
    stage = f" ({phase.stage})" if phase.stage in (Stage.COUNT, Stage.TWILIGHT, Stage.DAWN) else ""
    lines = [
        f"{public.title}: {phase.label}{stage}{', paused' if public.paused else ''}.",
        f"Deadline: {when(decision, phase.deadline)}. In the queue: {len(decision.secret.queue)}.",
        *(_standing(decision, seat) for seat in public.seats.values()),
    ]
    for title, listed in (("Signed up", public.entrants), ("Reserves", public.reserves)):
        if listed:
            lines.append(f"{title}: {', '.join(entrant.name for entrant in listed)}")
    return "\n".join(lines)


def _roles(decision: Decision, arguments: Arguments) -> str:
    referee, table = decision.referee, decision.table
    return "\n".join(
        f"{decision.name(seat)}: {role}. {' '.join(map(str, referee.status(table, seat)))}".strip()
        for seat, role in decision.referee.roles(decision.table).items()
    )


def _claims(decision: Decision, arguments: Arguments) -> str:
    lines = [
        f"{decision.name(row.seat)}: {row.claim.value} ({row.claim.kind}, post {row.post}"
        f"{', retracted' if row.retracted else ''})"
        for row in claims_table(decision.public.claims)
    ]
    return "\n".join(lines) or "Nobody has claimed."


def _item(decision: Decision, item: Item) -> str:
    quote = f' "{" ".join(item.quote.split())[:200]}"' if item.quote else ""
    options = f" Choices: {', '.join(item.options)}." if item.options else ""
    limit = f", from {when(decision, item.due)}" if item.due else ""
    return f"{item.number}. {item.text}{quote}{options} Default: {item.default}{limit}."


def _queue(decision: Decision, arguments: Arguments) -> str:
    return (
        "\n".join(_item(decision, item) for item in decision.secret.queue)
        or "Nothing waits for you."
    )


def _death(decision: Decision, death: Death) -> str:
    verb = "dies" if death.real else "goes missing" if death.missing else "is found dead"
    return f"{decision.name(death.seat)} {verb} ({death.cause}). Flip: {death.flip or 'none'}."


def _preview(decision: Decision, arguments: Arguments) -> str:
    require_play(decision)
    ruling, _ = phases.final_ruling(decision)
    lines = [
        f"If {decision.phase.label} ended now, with the default answer to every question:",
        *([_death(decision, death) for death in ruling.deaths] or ["Nobody dies."]),
        *(f"Announced: {text}" for text in ruling.announcements),
        *(f"To {decision.name(notice.seat)}: {notice.text}" for notice in ruling.notices),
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
