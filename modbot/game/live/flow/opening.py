"""From a plan to the first day: sign-ups, the deal, confirmations, or a game taken over."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from modbot.game.chance import seed_hash
from modbot.game.engine.cycle import Nights
from modbot.game.engine.referee import Ruling
from modbot.game.ids import SeatId
from modbot.game.live.decision import Decision
from modbot.game.live.events.public import (
    Listed,
    Opened,
    PhaseBegan,
    RolesListed,
    SeatChange,
    Seated,
)
from modbot.game.live.events.secret import Sealed
from modbot.game.live.flow import phases, story, windows
from modbot.game.live.flow.rulings import carry_out, show_powers
from modbot.game.live.plan import Adoption, Plan, Venue
from modbot.game.live.players import seats
from modbot.game.live.players.signups import MAX_RESERVES
from modbot.game.live.settings import ChatSettings, Settings
from modbot.game.live.state import State, labels
from modbot.game.live.state.public import Exit, Link, Phase, PublicSeat, Stage
from parsers.errors import InputError
from parsers.names import Fit, account_key
from parsers.votes import VoteStyle
from wording import say

FEWEST_PLAYERS = 3
MOST_PLAYERS = 100


def published(settings: Settings, venue: Venue) -> Settings:
    """The settings as they apply on this site, less the story and the addresses of chats."""
    votes = settings.votes
    if not venue.colour:
        style = VoteStyle.BOLD_CAPS if votes.style == VoteStyle.RED_CAPS else votes.style
        votes = replace(votes, style=style, colour=None)
    return replace(settings, votes=votes, chats=ChatSettings(), flavour={})


def _check(decision: Decision, plan: Plan) -> None:
    accounts = [a for entrant in (*plan.players, *plan.reserves) for a in entrant.accounts]
    for number, account in enumerate(accounts):
        if why := seats.objection(decision.public, account):
            raise InputError(why)
        if any(account_key(a.name) == account_key(account.name) for a in accounts[:number]):
            raise InputError(say("opening.listed_twice", name=account.name))
    if len(plan.reserves) > MAX_RESERVES:
        raise InputError(
            say("seats.too_many_reserves", count=len(plan.reserves), most=MAX_RESERVES)
        )
    wanted = 0 if plan.adoption else plan.settings.signups.seats
    size = wanted or len(plan.players)
    if not FEWEST_PLAYERS <= size <= MOST_PLAYERS:
        raise InputError(say("opening.size", least=FEWEST_PLAYERS, most=MOST_PLAYERS, size=size))
    if len(plan.players) > size:
        raise InputError(say("opening.overbooked", players=len(plan.players), seats=size))
    if plan.settings.mode == "full" and not decision.knows_roles:
        raise InputError(say("opening.needs_setup"))
    if plan.settings.votes.lynch == "monarchy" and not decision.knows_roles:
        raise InputError(say("opening.monarchy_needs_setup"))
    if plan.settings.ballots.secret and not decision.knows_roles:
        raise InputError(say("opening.ballots_need_setup"))
    nightless = plan.settings.clock.order.night is not Nights.SEPARATE
    if nightless and plan.adoption and plan.adoption.phase == "night" and plan.adoption.number:
        raise InputError(say("opening.no_night_to_adopt"))
    if decision.knows_roles and not plan.cast and (plan.adoption or plan.settings.mode == "shadow"):
        raise InputError(say("opening.needs_cast"))
    if plan.cast and len(plan.players) < size:
        raise InputError(say("opening.cast_before_signups"))


def seat_id(number: int) -> SeatId:
    """Seats are numbered from 1, in the order of the player list."""
    return f"s{number:02}"


def _try_the_deal(decision: Decision, plan: Plan) -> None:
    """Refuse a table size, and warn of roles that lack a window, before anyone has signed up."""
    trial = decision.fork()
    if plan.cast:
        _seat_everyone(trial)
    size = plan.settings.signups.seats or len(plan.players)
    names = trial.public.names or {seat_id(n + 1): f"Player {n + 1}" for n in range(size)}
    table = decision.referee.deal(names, plan.seed, _cast(trial)).table
    for warning in windows.warnings(decision.referee, table, plan.settings.clock):
        decision.alert(warning)


def _list_roles(decision: Decision, size: int) -> None:
    lines = tuple(decision.referee.public_roles(size)) if decision.knows_roles else ()
    if lines != decision.public.possible_roles:
        decision.emit(RolesListed(lines, tuple(decision.referee.explained_roles(size))))


def open_game(decision: Decision, plan: Plan) -> None:
    referee = decision.referee if decision.knows_roles else None
    setup = plan.setup if referee else None
    decision.emit(Sealed(plan.seed, setup, plan.settings, plan.cast, plan.flavour))
    decision.emit(
        Opened(
            title=plan.title,
            settings=published(plan.settings, plan.venue),
            venue=plan.venue,
            hosts=plan.hosts,
            billing=plan.billing,
            seed_hash=seed_hash(plan.seed),
            sample=referee.sample_card() if referee else None,
        )
    )
    _check(decision, plan)
    story.check(decision, plan.settings.flavour)
    story.show_opening(decision)
    decision.emit(Listed(plan.players, plan.reserves))
    _list_roles(decision, plan.settings.signups.seats or len(plan.players))
    if referee:
        _try_the_deal(decision, plan)
    if plan.adoption:
        _adopt(decision, plan.adoption)


def _named(decision: Decision, name: str) -> SeatId:
    seat = decision.roster.match(name, loosest=Fit.SPELLING).seat
    if seat is None:
        raise InputError(say("opening.not_a_player", name=name))
    return seat


def _seat_everyone(decision: Decision) -> None:
    _list_roles(decision, len(decision.public.entrants))
    entrants = enumerate(decision.public.entrants, start=1)
    decision.emit(
        Seated(tuple(PublicSeat(seat_id(n), entrant, decision.now) for n, entrant in entrants))
    )


def _cast(decision: Decision) -> Mapping[SeatId, str] | None:
    cast = decision.secret.cast
    return {_named(decision, name): role for name, role in cast.items()} if cast else None


def _dealt(decision: Decision) -> Ruling:
    ruling = decision.referee.deal(decision.public.names, decision.secret.seed, _cast(decision))
    cycle, switches = decision.settings.clock.order, decision.settings.switches.plain
    return replace(ruling, table=replace(ruling.table, cycle=cycle, switches=switches))


def deal(decision: Decision) -> None:
    _seat_everyone(decision)
    decision.emit(
        PhaseBegan(Phase(Stage.DEALING, began=decision.now, serial=decision.phase.serial + 1))
    )
    if decision.knows_roles:
        ruling = _dealt(decision)
        decision.table = ruling.table
        for seat in decision.chance.shuffled(sorted(decision.public.seats), "role PMs"):
            seats.send_role(decision, seat)
        carry_out(decision, ruling)
        _share_nicknames(decision)


def _share_nicknames(decision: Decision) -> None:
    for seat in decision.public.seats.values():
        if seat.holder.nicknames or seat.holder.former or seat.holder.accounts[1:]:
            seats.tell_referee_names(decision, seat)


def begin_play(decision: Decision) -> None:
    if decision.knows_roles and decision.settings.clock.choice:
        phases.begin_choice(decision)
        return
    if decision.knows_roles and decision.referee.offers_choice(decision.table):
        choosing = decision.referee.begin_choice(decision.table).table
        carry_out(decision, decision.referee.end_night(choosing))
    phases.begin_first(decision)


def _unconfirmed(state: State) -> list[PublicSeat]:
    public = state.public
    if not public.settings.signups.confirm or public.silent:
        return []
    return [seat for seat in public.seats.values() if not (seat.confirmed or seat.seeking)]


def _limit(state: State, seat: PublicSeat) -> datetime | None:
    within = state.public.settings.signups.confirm_within
    return seat.quiet_since + within if within else None


def _lagging(state: State) -> list[PublicSeat]:
    """Those who have not confirmed, or have not written where they must write first."""
    mute = [
        seat
        for seat in state.public.seats.values()
        if not seat.seeking and not all(state.can_write_to(a) for a in seat.holder.accounts)
    ]
    return [*_unconfirmed(state), *(mute if state.secret.undelivered else ())]


def next_confirmation_limit(state: State) -> datetime | None:
    return min(filter(None, (_limit(state, seat) for seat in _lagging(state))), default=None)


def replace_laggards(decision: Decision) -> None:
    for seat in {seat.id: seat for seat in _lagging(decision.state)}.values():
        if (limit := _limit(decision.state, seat)) and limit <= decision.now:
            seats.replace_or_seek(decision, seat.id)


def proceed(decision: Decision) -> None:
    """Deal once the table is full; begin once every role PM is out and confirmed."""
    public = decision.public
    if public.phase.stage is Stage.SIGNUPS:
        if len(public.entrants) >= public.settings.signups.seats:
            deal(decision)
    elif (public.silent or not decision.secret.undelivered) and not _unconfirmed(decision.state):
        begin_play(decision)


def _adopt_roles(decision: Decision, adoption: Adoption) -> None:
    referee = decision.referee
    decision.table = _dealt(decision).table
    _share_nicknames(decision)
    table = decision.table
    for name in adoption.dead:
        table = referee.remove(table, _named(decision, name), "adoption").table
    for name, shots in adoption.spent.items():
        for ability, times in shots.items():
            table = referee.spend(table, _named(decision, name), ability, times).table
    if table.over:
        raise InputError(say("opening.already_over"))
    night = adoption.phase == "night"
    table = replace(table, tick=max(2 * adoption.number + night - 1, 0), last_death=adoption.number)
    decision.table = (referee.begin_night if night else referee.begin_day)(table).table


def _adopt(decision: Decision, adoption: Adoption) -> None:
    _seat_everyone(decision)
    for name, flip in adoption.dead.items():
        decision.change_seat(
            _named(decision, name), SeatChange.ADOPTED, fate=Exit(labels.EARLIER, flip=flip)
        )
    if decision.knows_roles:
        _adopt_roles(decision, adoption)
    phase = Phase(
        stage=Stage(adoption.phase),
        number=adoption.number,
        began=adoption.began,
        deadline=adoption.deadline,
        serial=1,
        since_post=adoption.first_post,
        kind=phases.kind_of(decision, Stage(adoption.phase)),
        electing=decision.knows_roles and decision.table.electing,
    )
    decision.emit(PhaseBegan(phase, Link(phase.label, phase.key)))
    if decision.knows_roles and phase.stage is Stage.DAY:
        show_powers(decision)
