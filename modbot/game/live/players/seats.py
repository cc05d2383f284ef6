"""Who holds each seat: role PMs, replacements, hydras, renames and removals."""

from dataclasses import replace

from modbot.game.ids import SeatId
from modbot.game.live import proposals
from modbot.game.live.decision import Decision
from modbot.game.live.events.chats import DiscordTied
from modbot.game.live.events.public import Cause, DeadlineMoved, Listed, SeatChange, SeatChanged
from modbot.game.live.events.secret import Readied, RoleSent
from modbot.game.live.flow import calendar, count, phases, story
from modbot.game.live.flow.rulings import ask_again, intervene, publish, save
from modbot.game.live.plan import Entrant
from modbot.game.live.state.marks import Counted
from modbot.game.live.state.public import Exit, Public, PublicSeat, Stage
from modbot.game.live.state.secret import Matter
from modbot.game.live.state.writeup import Departure, Occasion, Writeup
from parsers.errors import InputError
from parsers.names import Fit, account_key
from parsers.posts import Account
from wording import Text, say

MAX_NICKNAMES = 20
_LEAST_NOTICE = 60 * calendar.MINUTE


def send_role(decision: Decision, seat: SeatId) -> None:
    """The role as it is now, with every result so far."""
    if not decision.knows_roles:
        return
    accounts = decision.public.seats[seat].holder.accounts
    keys = {f"role:{decision.secret.role_pms}:{n}": account for n, account in enumerate(accounts)}
    begun = decision.phase.stage is not Stage.DEALING
    status = tuple(decision.referee.status(decision.table, seat)) if begun else ()
    card = decision.referee.card(decision.table, seat)
    decision.emit(RoleSent(seat, card, keys, decision.secret.results.get(seat, ()), status))


def holds(entrant: Entrant, account: Account) -> bool:
    return any(account.same_as(own) for own in entrant.accounts)


def objection(public: Public, account: Account) -> Text | None:
    """Why an account may not take a seat."""
    if public.is_host(account):
        return say("seats.is_host", name=account.name)
    if public.is_spectator(account):
        return say("graveyard.has_watched", name=account.name)
    former = {account_key(n) for seat in public.seats.values() for n in seat.holder.former}
    if public.seat_of(account) or account_key(account.name) in former:
        return say("seats.had_seat", name=account.name)
    return None


def tell_referee_names(decision: Decision, seat: PublicSeat) -> None:
    if decision.knows_roles:
        holder = seat.holder
        others = [*holder.nicknames, *holder.former, *(a.name for a in holder.accounts[1:])]
        decision.table = decision.referee.rename(decision.table, seat.id, seat.name, others).table


def _rename(
    decision: Decision, seat: SeatId, holder: Entrant, change: SeatChange = SeatChange.NAMED
) -> None:
    decision.change_seat(seat, change, holder=holder)
    tell_referee_names(decision, decision.public.seats[seat])


def _unlist(decision: Decision, account: Account) -> None:
    reserves = tuple(reserve for reserve in decision.public.reserves if not holds(reserve, account))
    if reserves != decision.public.reserves:
        decision.emit(Listed(decision.public.entrants, reserves))


def add_nickname(decision: Decision, seat: SeatId, name: str) -> None:
    holder, taken = (
        decision.public.seats[seat].holder,
        decision.roster.match(name, loosest=Fit.SPELLING),
    )
    if taken.candidates:
        meant = decision.name(taken.candidates[0])
        raise InputError(say("seats.nickname_taken", nickname=name, name=meant))
    if len(holder.nicknames) >= MAX_NICKNAMES:
        raise InputError(say("seats.too_many_nicknames", most=MAX_NICKNAMES))
    _rename(decision, seat, replace(holder, nicknames=(*holder.nicknames, name)))


def drop_nickname(decision: Decision, name: str) -> SeatId:
    """Returns the seat that had it."""
    for seat in decision.public.seats.values():
        kept = tuple(n for n in seat.holder.nicknames if account_key(n) != account_key(name))
        if kept != seat.holder.nicknames:
            _rename(decision, seat.id, replace(seat.holder, nicknames=kept))
            return seat.id
    known = [n for seat in decision.public.seats.values() for n in seat.holder.nicknames]
    raise InputError(say("host_seats.no_such_nickname", nickname=name[:80], known=known))


def rename_account(decision: Decision, seat: SeatId, old: Account, new: Account) -> None:
    holder = decision.public.seats[seat].holder
    accounts = tuple(new if account == old else account for account in holder.accounts)
    earlier = () if account_key(old.name) == account_key(new.name) else (old.name,)
    _rename(decision, seat, Entrant(accounts, (*holder.nicknames, *earlier), holder.former))


def seat_for(decision: Decision, account: Account) -> PublicSeat | None:
    """The seat that an account holds, following it if its id shows a change of name."""
    seat = decision.public.seat_of(account)
    if seat is None or account.id is None:
        return seat
    known = next(held for held in seat.holder.accounts if held.same_as(account))
    if known != account:
        rename_account(decision, seat.id, known, account)
    return decision.public.seats[seat.id]


def add_head(decision: Decision, seat: SeatId, account: Account) -> None:
    if why := objection(decision.public, account):
        raise InputError(why)
    holder = decision.public.seats[seat].holder
    _unlist(decision, account)
    _rename(
        decision, seat, replace(holder, accounts=(*holder.accounts, account)), SeatChange.SHARED
    )
    send_role(decision, seat)


def _give_newcomer_time(decision: Decision) -> None:
    phase, promised = decision.phase, decision.settings.activity.newcomer_time
    if phase.deadline is None or phase.stage not in (Stage.DAY, Stage.NIGHT):
        return
    seeking = any(seat.seeking for seat in decision.public.seats.values())
    if phase.held_from and not seeking:
        deadline = max(phase.held_from, decision.now + max(promised, _LEAST_NOTICE))
        decision.emit(DeadlineMoved(calendar.next_minute(deadline), Cause.REPLACEMENT))
    elif promised and decision.now + promised > phase.deadline:
        deadline = calendar.next_minute(decision.now + promised)
        decision.emit(DeadlineMoved(deadline, Cause.REPLACEMENT, phase.held_from))


def hand_over(decision: Decision, seat: SeatId, newcomer: Entrant) -> None:
    """The seat keeps its role, vote and orders. The old holder loses all access."""
    for account in newcomer.accounts:
        if why := objection(decision.public, account):
            raise InputError(why)
    decision.record_posts()
    old = decision.public.seats[seat]
    former = (*old.holder.former, *(account.name for account in old.holder.accounts[::-1]))
    holder = Entrant(newcomer.accounts, (*old.holder.nicknames, *newcomer.nicknames), former)
    new = PublicSeat(seat, holder, decision.now, old.fate, old.posts)
    for account in newcomer.accounts:
        _unlist(decision, account)
    decision.emit(SeatChanged(new, SeatChange.REPLACED))
    tell_referee_names(decision, new)
    proposals.withdraw(decision, seat)
    for matter in (Counted.RETURNS, Counted.OFFERED_FOR_SILENCE, Counted.IDLE_WAITS):
        decision.set_count(matter, seat, 0)
    if seat in decision.secret.discord:
        decision.emit(DiscordTied(seat, None))
    if seat in decision.secret.ready:
        decision.emit(Readied(seat, 0))
    decision.drop(
        [i for i in decision.secret.queue if i.seat == seat and i.matter is Matter.SILENCE]
    )
    for account in old.holder.accounts:
        decision.tell(account, "replaced", name=new.name)
    send_role(decision, seat)
    decision.tell(seat, "took_over", name=old.name)
    if decision.phase.stage is Stage.DAY and count.ballot_of(decision, seat):
        decision.tell(seat, "said", text=count.standing(decision, seat))
    if sent := decision.knows_roles:
        ask_again(decision, seat)
    decision.alert(say("seats.replaced", name=new.name, old=old.name, role_sent=sent))
    _give_newcomer_time(decision)


def replace_or_seek(decision: Decision, seat: SeatId) -> None:
    """The first reserve takes the seat. With none, it seeks a replacement in public."""
    public = decision.public
    free = [r for r in public.reserves if not any(objection(public, a) for a in r.accounts)]
    if free:
        hand_over(decision, seat, free[0])
    elif not public.seats[seat].seeking:
        decision.change_seat(seat, SeatChange.SEEKING, seeking=True, prodded=None)
        decision.alert(say("seats.no_reserve", name=decision.name(seat)))
        phases.hold_for_replacement(decision)


def release_hold(decision: Decision) -> None:
    """Once no seat needs a replacement, the deadline is what it was, but for some notice."""
    phase, seeking = decision.phase, any(s.seeking for s in decision.public.seats.values())
    if phase.stage is Stage.DAY and phase.held_from and phase.deadline and not seeking:
        notice = min(calendar.next_minute(decision.now + _LEAST_NOTICE), phase.deadline)
        decision.emit(DeadlineMoved(max(phase.held_from, notice), Cause.REPLACEMENT))


def keep(decision: Decision, seat: SeatId) -> None:
    """The holder of a seat that seeks a replacement stays after all."""
    decision.change_seat(seat, SeatChange.BACK, seeking=False, quiet_since=decision.now)
    decision.set_count(Counted.RETURNS, seat, decision.count_of(Counted.RETURNS, seat) + 1)
    decision.set_count(Counted.OFFERED_FOR_SILENCE, seat, 0)
    decision.tell(seat, "said", text=say("seats.kept"))
    decision.alert(say("seats.stays", name=decision.name(seat)))
    release_hold(decision)


def remove(
    decision: Decision, seat: SeatId, flip: str | None = None, manner: str = "modkill"
) -> None:
    """`flip` is for a game whose roles the bot does not know."""
    if decision.knows_roles:
        intervene(decision, decision.referee.remove(decision.table, seat, "modkill"))
        release_hold(decision)
        phases.dawn_if_ready(decision)
        return
    save(decision, say("phases.ruling_on", names=[decision.name(seat)]))
    phase = decision.phase
    fate = Exit(phase.label, manner, flip)
    if not manner and phase.stage is not Stage.DAY and seat in decision.public.condemned:
        fate = Exit(f"Day {phase.number}", "lynch", flip)
    writeup = Writeup(Occasion.SUDDEN, fate.when, (Departure(seat, fate),))
    publish(decision, story.narrated(decision, writeup))
    release_hold(decision)


def revive(decision: Decision, seat: SeatId) -> None:
    if decision.knows_roles:
        intervene(decision, decision.referee.revive(decision.table, seat))
        return
    save(decision, say("phases.ruling_on", names=[decision.name(seat)]))
    publish(decision, Writeup(Occasion.SUDDEN, decision.phase.label, returned=(seat,)))
