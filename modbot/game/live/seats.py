"""Who holds each seat: role PMs, replacements, hydras, renames and removals."""

from dataclasses import replace

from modbot.game.day.powers import SeatId
from modbot.game.live import calendar, phases
from modbot.game.live.events.public import Cause, Change, DeadlineMoved, Listed, SeatChanged
from modbot.game.live.events.secret import DiscordTied, Readied, RoleSent
from modbot.game.live.plan import Entrant
from modbot.game.live.public import Fate, Public, Seat, Stage
from modbot.game.live.rulings import intervene, publish, save
from modbot.game.live.secret import Matter
from modbot.game.live.turn import Turn
from modbot.game.live.writeup import Departure, Occasion, Writeup
from parsers.errors import InputError
from parsers.names import Fit, account_key
from parsers.posts import Account

MAX_NICKNAMES = 20
_LEAST_NOTICE = 60 * calendar.MINUTE


def send_role(turn: Turn, seat: SeatId) -> None:
    """The role as it is now, with every result so far."""
    if not turn.knows_roles:
        return
    accounts = turn.public.seats[seat].holder.accounts
    keys = {f"role:{turn.secret.role_pms}:{n}": account for n, account in enumerate(accounts)}
    begun = turn.phase.stage is not Stage.DEALING
    status = tuple(turn.referee.status(turn.table, seat)) if begun else ()
    card = turn.referee.card(turn.table, seat)
    turn.emit(RoleSent(seat, card, keys, turn.secret.results.get(seat, ()), status))


def holds(entrant: Entrant, account: Account) -> bool:
    return any(account.same_as(own) for own in entrant.accounts)


def objection(public: Public, account: Account) -> str | None:
    """Why an account may not take a seat."""
    if public.is_host(account):
        return f"{account.name} hosts this game, and so cannot play in it."
    former = {account_key(n) for seat in public.seats.values() for n in seat.holder.former}
    if public.seat_of(account) or account_key(account.name) in former:
        return f"{account.name} has already held a seat in this game."
    return None


def tell_referee_names(turn: Turn, seat: Seat) -> None:
    if turn.knows_roles:
        holder = seat.holder
        others = [*holder.nicknames, *holder.former, *(a.name for a in holder.accounts[1:])]
        turn.table = turn.referee.rename(turn.table, seat.id, seat.name, others).table


def _rename(turn: Turn, seat: SeatId, holder: Entrant, change: Change = Change.NAMED) -> None:
    turn.change_seat(seat, change, holder=holder)
    tell_referee_names(turn, turn.public.seats[seat])


def _unlist(turn: Turn, account: Account) -> None:
    reserves = tuple(reserve for reserve in turn.public.reserves if not holds(reserve, account))
    if reserves != turn.public.reserves:
        turn.emit(Listed(turn.public.entrants, reserves))


def add_nickname(turn: Turn, seat: SeatId, name: str) -> None:
    holder, taken = turn.public.seats[seat].holder, turn.roster.match(name, loosest=Fit.SPELLING)
    if taken.candidates:
        raise InputError(f'"{name}" already means {turn.name(taken.candidates[0])}.')
    if len(holder.nicknames) >= MAX_NICKNAMES:
        raise InputError(f"A seat may have {MAX_NICKNAMES} nicknames at most.")
    _rename(turn, seat, replace(holder, nicknames=(*holder.nicknames, name)))


def rename_account(turn: Turn, seat: SeatId, old: Account, new: Account) -> None:
    holder = turn.public.seats[seat].holder
    accounts = tuple(new if account == old else account for account in holder.accounts)
    earlier = () if account_key(old.name) == account_key(new.name) else (old.name,)
    _rename(turn, seat, Entrant(accounts, (*holder.nicknames, *earlier), holder.former))


def seat_for(turn: Turn, account: Account) -> Seat | None:
    """The seat that an account holds, following it if its id shows a change of name."""
    seat = turn.public.seat_of(account)
    if seat is None or account.id is None:
        return seat
    known = next(held for held in seat.holder.accounts if held.same_as(account))
    if known != account:
        rename_account(turn, seat.id, known, account)
    return turn.public.seats[seat.id]


def add_head(turn: Turn, seat: SeatId, account: Account) -> None:
    if why := objection(turn.public, account):
        raise InputError(why)
    holder = turn.public.seats[seat].holder
    _unlist(turn, account)
    _rename(turn, seat, replace(holder, accounts=(*holder.accounts, account)), Change.SHARED)
    send_role(turn, seat)


def _give_newcomer_time(turn: Turn) -> None:
    phase, promised = turn.phase, turn.settings.activity.newcomer_time
    if phase.deadline is None or phase.stage not in (Stage.DAY, Stage.NIGHT):
        return
    seeking = any(seat.seeking for seat in turn.public.seats.values())
    if phase.held_from and not seeking:
        deadline = max(phase.held_from, turn.now + max(promised, _LEAST_NOTICE))
        turn.emit(DeadlineMoved(calendar.next_minute(deadline), Cause.REPLACEMENT))
    elif promised and turn.now + promised > phase.deadline:
        deadline = calendar.next_minute(turn.now + promised)
        turn.emit(DeadlineMoved(deadline, Cause.REPLACEMENT, phase.held_from))


def hand_over(turn: Turn, seat: SeatId, newcomer: Entrant) -> None:
    """The seat keeps its role, vote and orders. The old holder loses all access."""
    for account in newcomer.accounts:
        if why := objection(turn.public, account):
            raise InputError(why)
    turn.record_posts()
    old = turn.public.seats[seat]
    former = (*old.holder.former, *(account.name for account in old.holder.accounts[::-1]))
    holder = Entrant(newcomer.accounts, (*old.holder.nicknames, *newcomer.nicknames), former)
    new = Seat(seat, holder, turn.now, old.fate, old.posts)
    for account in newcomer.accounts:
        _unlist(turn, account)
    turn.emit(SeatChanged(new, Change.REPLACED))
    tell_referee_names(turn, new)
    if seat in turn.secret.discord:
        turn.emit(DiscordTied(seat, None))
    if seat in turn.secret.ready:
        turn.emit(Readied(seat, 0))
    turn.drop([i for i in turn.secret.queue if i.seat == seat and i.matter is Matter.SILENCE])
    for account in old.holder.accounts:
        turn.tell(account, "replaced", name=new.name)
    send_role(turn, seat)
    turn.tell(seat, "took_over", name=old.name)
    chore = "" if turn.knows_roles else " Send them the role."
    turn.alert(f"{new.name} replaces {old.name}.{chore}")
    _give_newcomer_time(turn)


def replace_or_seek(turn: Turn, seat: SeatId) -> None:
    """The first reserve takes the seat. With none, it seeks a replacement in public."""
    public = turn.public
    free = [r for r in public.reserves if not any(objection(public, a) for a in r.accounts)]
    if free:
        hand_over(turn, seat, free[0])
    elif not public.seats[seat].seeking:
        turn.change_seat(seat, Change.SEEKING, seeking=True, prodded=None)
        turn.alert(f"{turn.name(seat)}'s seat needs a replacement, and there is no reserve.")
        phases.hold_for_replacement(turn)


def remove(turn: Turn, seat: SeatId, flip: str | None = None, manner: str = "modkill") -> None:
    """`flip` is for a game whose roles the bot does not know."""
    if turn.knows_roles:
        intervene(turn, turn.referee.remove(turn.table, seat, "modkill"))
        return
    save(turn, f"ruling on {turn.name(seat)}")
    phase = turn.phase
    fate = Fate(phase.label, manner, flip)
    if not manner and phase.stage is not Stage.DAY and seat in turn.public.condemned:
        fate = Fate(f"Day {phase.number}", "lynch", flip)
    publish(turn, Writeup(Occasion.SUDDEN, fate.when, (Departure(seat, fate),)))


def revive(turn: Turn, seat: SeatId) -> None:
    if turn.knows_roles:
        intervene(turn, turn.referee.revive(turn.table, seat))
        return
    save(turn, f"ruling on {turn.name(seat)}")
    publish(turn, Writeup(Occasion.SUDDEN, turn.phase.label, returned=(seat,)))
