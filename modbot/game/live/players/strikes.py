"""Who earns a strike in a phase, and what the phase's ruling makes of it. One a phase at most."""

from collections.abc import Collection
from dataclasses import replace

from modbot.game.engine.referee import Ruling
from modbot.game.ids import SeatId
from modbot.game.live.decision import Decision
from modbot.game.live.events.conduct import Struck
from modbot.game.live.state.conduct import Lapse, Strike
from modbot.game.live.state.public import PhaseKind, PublicSeat, Stage
from wording import Sentence, say


def held(decision: Decision, seat: SeatId) -> list[Strike]:
    """The present holder's strikes. Those of a phase that an undo has reopened do not stand."""
    public = decision.public
    settled = public.phase.stage in (Stage.TWILIGHT, Stage.DAWN, Stage.OVER)
    phases = {link.key for link in (public.links if settled else public.links[:-1])}
    own = (seat, len(public.seats[seat].holder.former))
    return [s for s in decision.secret.strikes if (s.seat, s.holder) == own and s.phase in phases]


def earned_in(decision: Decision, phase: str) -> list[Strike]:
    living = decision.public.living
    return [strike for seat in living for strike in held(decision, seat) if strike.phase == phase]


def is_out(decision: Decision, seat: SeatId) -> bool:
    return len(held(decision, seat)) >= decision.settings.strikes.limit


def _excused(decision: Decision, seat: PublicSeat) -> bool:
    away = seat.away_until is not None and seat.away_until > decision.phase.began
    return away or seat.seeking or seat.id in decision.public.voting.newcomers


def lapses(decision: Decision, *, in_full: bool = True) -> dict[SeatId, tuple[Lapse, ...]]:
    """What each seat would be struck for now. A day that is cut short asks nothing of anyone."""
    rules, phase, public = decision.settings.strikes, decision.phase, decision.public
    acts = rules.missed_action and decision.knows_roles and phase.takes_night_orders
    idle = decision.referee.idle(decision.table) if acts else []
    voted = {vote.voter for vote in decision.day.standing}
    # A player who tried to vote, and whom the bot could not read, has not missed the vote.
    voted |= {item.seat for item in decision.secret.queue if item.doubt and item.seat}
    kings_only = public.rules.lynch == "monarchy"
    found = {}
    for seat in map(public.seats.__getitem__, public.living):
        posts, owes = public.voting.posted.get(seat.id, 0), in_full and not _excused(decision, seat)
        may_vote = phase.by_day and (not kings_only or decision.day.power(seat.id).king)
        faults = {
            Lapse.VOTE: owes and rules.missed_vote and may_vote and seat.id not in voted,
            Lapse.ACTION: owes and seat.id in idle and phase.kind is not PhaseKind.CHOICE,
            Lapse.FEW_POSTS: owes and phase.by_day and posts < rules.min_posts,
            Lapse.MANY_POSTS: phase.by_day and 0 < rules.max_posts < posts,
        }
        if own := tuple(lapse for lapse, holds in faults.items() if holds):
            found[seat.id] = own
    return found


def judge(decision: Decision, *, in_full: bool = True) -> None:
    """Record the strikes of the phase whose votes or orders are closing."""
    key = decision.public.opened_by
    stale = any(strike.phase == key for strike in decision.secret.strikes)
    if not (decision.settings.strikes.in_force or stale):
        return
    decision.record_posts()
    strikes = tuple(
        Strike(seat, len(decision.public.seats[seat].holder.former), key, own)
        for seat, own in lapses(decision, in_full=in_full).items()
    )
    if strikes or stale:
        decision.emit(Struck(key, strikes))


def leaving(decision: Decision) -> tuple[SeatId, ...]:
    """Those whom this phase's ruling removes."""
    if decision.settings.strikes.then != "modkill":
        return ()
    struck = earned_in(decision, decision.public.opened_by)
    return tuple(strike.seat for strike in struck if is_out(decision, strike.seat))


def announcement(decision: Decision, dying: Collection[SeatId] = ()) -> list[Sentence]:
    struck = [s for s in earned_in(decision, decision.public.opened_by) if s.seat not in dying]
    names = [decision.name(s.seat) for s in struck if set(s.lapses) - {Lapse.ACTION}]
    shown = names and decision.settings.strikes.announce
    return [say("strikes.announced", names=names)] if shown else []


def _notice(decision: Decision, strike: Strike) -> Sentence:
    rules = decision.settings.strikes
    reasons = [
        say("strikes.lapse", lapse=lapse.value, least=rules.min_posts, most=rules.max_posts)
        for lapse in strike.lapses
    ]
    return say(
        "strikes.earned",
        reasons=reasons,
        count=len(held(decision, strike.seat)),
        limit=rules.limit,
        penalty=say("strikes.penalty", then=rules.then),
    )


def added_to(decision: Decision, ruling: Ruling) -> Ruling:
    """The ruling, with the public word of the phase's strikes. Those who die in it are spared."""
    named = announcement(decision, [d.seat for d in ruling.deaths if d.manner != "strikes"])
    return replace(ruling, announcements=[*ruling.announcements, *named]) if named else ruling


def tell(decision: Decision, phase: str) -> None:
    """Not among the seat's results, since a replacement is sent those and starts clean."""
    struck = {strike.seat: strike for strike in decision.secret.strikes if strike.phase == phase}
    for seat in decision.chance.shuffled(sorted(struck), "strikes", phase):
        fate = decision.public.seats[seat].fate
        if struck[seat] in held(decision, seat) and (fate is None or fate.manner == "strikes"):
            decision.tell(seat, "said", text=_notice(decision, struck[seat]))
