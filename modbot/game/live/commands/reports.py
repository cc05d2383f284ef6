"""Commands that only tell the host something."""

from modbot.game.day.claims import claims_table
from modbot.game.engine.ruling import Death
from modbot.game.live.commands.arguments import Arguments, require_play, when
from modbot.game.live.commands.declaring import command
from modbot.game.live.decision import Decision
from modbot.game.live.flow import phases
from modbot.game.live.state.labels import titled
from modbot.game.live.state.public import PublicSeat, Stage
from modbot.game.live.state.secret import Item
from wording import Text, say


def _standing(decision: Decision, seat: PublicSeat) -> Text:
    if seat.fate:
        phase = titled(seat.fate.when)
        return say("host_reports.out", name=seat.name, when=phase, flip=seat.fate.flip)
    vote = decision.public.day.vote_of(seat.id)
    confirming = decision.phase.stage is Stage.DEALING and decision.settings.signups.confirm
    away = seat.away_until and seat.away_until > decision.now
    return say(
        "host_reports.standing",
        name=seat.name,
        posts=seat.posts,
        vote=vote and decision.name(vote.target),
        prods=seat.prods,
        away=away and when(decision, seat.away_until),
        seeking=seat.seeking,
        undelivered=seat.id in decision.secret.undelivered.values() and not decision.public.silent,
        unconfirmed=confirming and not seat.confirmed,
    )


@command("status", say("host_reports.status_does"), after_the_end=True)
def _status(decision: Decision, arguments: Arguments) -> Text:
    decision.record_posts()
    public = decision.public
    return say(
        "host_reports.status",
        title=public.title,
        phase=public.phase.title,
        stage=public.phase.stage.value,
        paused=public.paused,
        deadline=when(decision, public.phase.deadline),
        queued=len(decision.secret.queue),
        seats=[_standing(decision, seat) for seat in public.seats.values()],
        entrants=[entrant.name for entrant in public.entrants],
        reserves=[reserve.name for reserve in public.reserves],
    )


@command("roles", say("host_reports.roles_does"), after_the_end=True)
def _roles(decision: Decision, arguments: Arguments) -> Text:
    referee, table = decision.referee, decision.table
    lines = [
        say("host_reports.role", name=decision.name(s), role=role, status=referee.status(table, s))
        for s, role in referee.roles(table).items()
    ]
    return say("joined.lines", lines=lines)


@command("claims", say("host_reports.claims_does"), after_the_end=True)
def _claims(decision: Decision, arguments: Arguments) -> Text:
    lines = [
        say(
            "host_reports.claim",
            name=decision.name(row.seat),
            value=row.claim.value,
            kind=str(row.claim.kind),
            post=row.post,
            retracted=bool(row.retracted),
        )
        for row in claims_table(decision.public.claims)
    ]
    return say("joined.lines", lines=lines) if lines else say("host_reports.no_claims")


def _item(decision: Decision, item: Item) -> Text:
    return say(
        "host_reports.item",
        number=item.number,
        text=item.text,
        quote=" ".join(item.quote.split())[:200] if isinstance(item.quote, str) else item.quote,
        options=item.options,
        default=item.default,
        due=item.due and when(decision, item.due),
    )


@command("queue", say("host_reports.queue_does"), after_the_end=True)
def _queue(decision: Decision, arguments: Arguments) -> Text:
    lines = [_item(decision, item) for item in decision.secret.queue]
    return say("joined.lines", lines=lines) if lines else say("host_reports.empty_queue")


def _death(decision: Decision, death: Death) -> Text:
    return say(
        "host_reports.death",
        name=decision.name(death.seat),
        real=death.real,
        missing=death.missing,
        cause=death.cause,
        flip=death.flip,
    )


@command("preview", say("host_reports.preview_does"))
def _preview(decision: Decision, arguments: Arguments) -> Text:
    require_play(decision)
    ruling, _ = phases.final_ruling(decision)
    return say(
        "host_reports.preview",
        phase=decision.phase.title,
        deaths=[_death(decision, death) for death in ruling.deaths],
        announcements=list(ruling.announcements),
        notices=[
            say("host_reports.notice", name=decision.name(notice.seat), text=notice.text)
            for notice in ruling.notices
        ],
        log=list(ruling.log),
        over=ruling.table.over,
        winners=list(ruling.table.winning),
    )
