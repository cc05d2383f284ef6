"""Warnings before a strike, and the penalties that are not part of a phase's ruling."""

from modbot.game.ids import SeatId
from modbot.game.live.decision import Decision
from modbot.game.live.players import seats, strikes
from modbot.game.live.state.conduct import Lapse
from modbot.game.live.state.public import Stage
from modbot.game.live.state.secret import Item, Matter
from wording import Sentence, say


def posted(decision: Decision, seat: SeatId) -> None:
    """Warn a player who nears the cap on posts, and again at the cap."""
    cap = decision.settings.strikes.max_posts
    if not cap or decision.phase.stage is not Stage.DAY:
        return
    decision.record_posts()
    left = cap - decision.public.voting.posted.get(seat, 0)
    if left in (0, cap // 5):
        decision.tell(seat, "said", text=say("strikes.near_cap", left=left, most=cap))


def remind(decision: Decision) -> None:
    """Before a day's deadline, tell each player what they have yet to do."""
    decision.record_posts()
    rules, public, phase = decision.settings.strikes, decision.public, decision.phase
    secret = decision.settings.ballots.secret
    lapses = strikes.lapses(decision) if rules.in_force else {}
    acting = phase.takes_night_orders and decision.knows_roles
    idle = decision.referee.idle(decision.table) if acting else []
    voted = {vote.voter for vote in decision.day.standing}
    for seat in decision.chance.shuffled(public.living, "warnings", phase.serial):
        own = set(lapses.get(seat, ())) - {Lapse.MANY_POSTS}
        lines: list[Sentence] = []
        # The form may hold a ballot or an order that has yet to be imported.
        by_form = bool(decision.settings.form.url)
        if (Lapse.VOTE in own or (secret and seat not in voted)) and not (by_form and secret):
            lines.append(say("strikes.no_vote", secret=secret))
        if seat in idle and not by_form:
            lines.append(say("strikes.no_order"))
        if Lapse.FEW_POSTS in own:
            posts = public.voting.posted.get(seat, 0)
            lines.append(say("strikes.few_posts", posts=posts, least=rules.min_posts))
        if lines:
            decision.tell(seat, "owing", lines=lines, until=phase.deadline, strike=bool(own))


def enforce(decision: Decision, phase: str) -> None:
    """After a phase's ruling: tell the struck, and replace or ask about those at the limit."""
    rules = decision.settings.strikes
    strikes.tell(decision, phase)
    for strike in strikes.earned_in(decision, phase):
        seat = strike.seat
        if not strikes.is_out(decision, seat):
            continue
        if rules.then == "replace":
            seats.replace_or_seek(decision, seat)
        elif not any((i.matter, i.seat) == (Matter.STRIKES, seat) for i in decision.secret.queue):
            text = say("strikes.at_limit", name=decision.name(seat), limit=rules.limit)
            due = decision.now + decision.settings.hosting.wait
            default = "modkill" if rules.then == "modkill" else "keep"
            options = ("replace", "modkill", "keep")
            decision.enqueue(Item(Matter.STRIKES, text, default, options, due, seat=seat))
