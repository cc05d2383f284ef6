"""From a plan to the first day: sign-ups, the deal, confirmations, or a game taken over."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from modbot.game.chance import seed_hash
from modbot.game.day.powers import SeatId
from modbot.game.live import phases, seats, windows
from modbot.game.live.events.public import Change, Listed, Opened, PhaseBegan, RolesListed, Seated
from modbot.game.live.events.secret import Sealed
from modbot.game.live.plan import Adoption, Plan, Venue
from modbot.game.live.public import Fate, Link, Phase, Seat, Stage
from modbot.game.live.rulings import carry_out, show_powers
from modbot.game.live.settings import ChatSettings, Settings
from modbot.game.live.state import State
from modbot.game.live.turn import Turn
from parsers.errors import InputError
from parsers.names import Fit, account_key
from parsers.votes import VoteStyle

FEWEST_PLAYERS = 3
MOST_PLAYERS = 100


def published(settings: Settings, venue: Venue) -> Settings:
    """The settings as they apply on this site, less the addresses of private chats."""
    votes = settings.votes
    if not venue.colour:
        style = VoteStyle.BOLD_CAPS if votes.style == VoteStyle.RED_CAPS else votes.style
        votes = replace(votes, style=style, colour=None)
    return replace(settings, votes=votes, chats=ChatSettings())


def _check(turn: Turn, plan: Plan) -> None:
    accounts = [a for entrant in (*plan.players, *plan.reserves) for a in entrant.accounts]
    for number, account in enumerate(accounts):
        if why := seats.objection(turn.public, account):
            raise InputError(why)
        if any(account_key(a.name) == account_key(account.name) for a in accounts[:number]):
            raise InputError(f"{account.name} is listed twice.")
    wanted = 0 if plan.adoption else plan.settings.signups.seats
    size = wanted or len(plan.players)
    if not FEWEST_PLAYERS <= size <= MOST_PLAYERS:
        raise InputError(f"A game needs {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {size}.")
    if len(plan.players) > size:
        raise InputError(f"{len(plan.players)} players are listed for {size} seats.")
    if plan.settings.mode == "full" and not turn.knows_roles:
        raise InputError('The game needs a setup, or else mode = "tally".')
    if plan.settings.votes.lynch == "monarchy" and not turn.knows_roles:
        raise InputError("A monarchy needs a setup, which says who is King.")
    if turn.knows_roles and not plan.cast and (plan.adoption or plan.settings.mode == "shadow"):
        raise InputError("The roles of a game that the bot did not deal must be given.")
    if plan.cast and len(plan.players) < size:
        raise InputError("Roles cannot be given by name to players who have yet to sign up.")


def seat_id(number: int) -> SeatId:
    """Seats are numbered from 1, in the order of the player list."""
    return f"s{number:02}"


def _try_the_deal(turn: Turn, plan: Plan) -> None:
    """Refuse a table size, and warn of roles that lack a window, before anyone has signed up."""
    trial = turn.fork()
    if plan.cast:
        _seat_everyone(trial)
    size = plan.settings.signups.seats or len(plan.players)
    names = trial.public.names or {seat_id(n + 1): f"Player {n + 1}" for n in range(size)}
    table = turn.referee.deal(names, plan.seed, _cast(trial)).table
    for warning in windows.warnings(turn.referee, table, plan.settings.clock):
        turn.alert(warning)


def _list_roles(turn: Turn, size: int) -> None:
    lines = tuple(turn.referee.public_roles(size)) if turn.knows_roles else ()
    if lines != turn.public.possible_roles:
        turn.emit(RolesListed(lines))


def open_game(turn: Turn, plan: Plan) -> None:
    referee = turn.referee if turn.knows_roles else None
    setup = plan.setup if referee else None
    turn.emit(Sealed(plan.seed, setup, plan.settings, plan.cast, plan.flavour))
    turn.emit(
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
    _check(turn, plan)
    turn.emit(Listed(plan.players, plan.reserves))
    _list_roles(turn, plan.settings.signups.seats or len(plan.players))
    if referee:
        _try_the_deal(turn, plan)
    if plan.adoption:
        _adopt(turn, plan.adoption)


def _named(turn: Turn, name: str) -> SeatId:
    seat = turn.roster.match(name, loosest=Fit.SPELLING).seat
    if seat is None:
        raise InputError(f'"{name}" is not one of the players.')
    return seat


def _seat_everyone(turn: Turn) -> None:
    _list_roles(turn, len(turn.public.entrants))
    entrants = enumerate(turn.public.entrants, start=1)
    turn.emit(Seated(tuple(Seat(seat_id(n), entrant, turn.now) for n, entrant in entrants)))


def _cast(turn: Turn) -> Mapping[SeatId, str] | None:
    cast = turn.secret.cast
    return {_named(turn, name): role for name, role in cast.items()} if cast else None


def deal(turn: Turn) -> None:
    _seat_everyone(turn)
    turn.emit(PhaseBegan(Phase(Stage.DEALING, began=turn.now, serial=turn.phase.serial + 1)))
    if turn.knows_roles:
        ruling = turn.referee.deal(turn.public.names, turn.secret.seed, _cast(turn))
        turn.table = ruling.table
        for seat in turn.chance.shuffled(sorted(turn.public.seats), "role PMs"):
            seats.send_role(turn, seat)
        carry_out(turn, ruling)
        _share_nicknames(turn)


def _share_nicknames(turn: Turn) -> None:
    for seat in turn.public.seats.values():
        if seat.holder.nicknames or seat.holder.former or seat.holder.accounts[1:]:
            seats.tell_referee_names(turn, seat)


def begin_play(turn: Turn) -> None:
    if turn.settings.clock.night_zero:
        phases.begin_night(turn, 0)
    else:
        phases.begin_day(turn, 1)


def _unconfirmed(state: State) -> list[Seat]:
    public = state.public
    if not public.settings.signups.confirm or public.silent:
        return []
    return [seat for seat in public.seats.values() if not (seat.confirmed or seat.seeking)]


def _limit(state: State, seat: Seat) -> datetime | None:
    within = state.public.settings.signups.confirm_within
    return seat.quiet_since + within if within else None


def _lagging(state: State) -> list[Seat]:
    """Those who have not confirmed, or have not written where they must write first."""
    mute = [
        seat
        for seat in state.public.seats.values()
        if not seat.seeking and not all(state.can_write_to(a) for a in seat.holder.accounts)
    ]
    return [*_unconfirmed(state), *(mute if state.secret.undelivered else ())]


def next_confirmation_limit(state: State) -> datetime | None:
    return min(filter(None, (_limit(state, seat) for seat in _lagging(state))), default=None)


def replace_laggards(turn: Turn) -> None:
    for seat in {seat.id: seat for seat in _lagging(turn.state)}.values():
        if (limit := _limit(turn.state, seat)) and limit <= turn.now:
            seats.replace_or_seek(turn, seat.id)


def proceed(turn: Turn) -> None:
    """Deal once the table is full; begin once every role PM is out and confirmed."""
    public = turn.public
    if public.phase.stage is Stage.SIGNUPS:
        if len(public.entrants) >= public.settings.signups.seats:
            deal(turn)
    elif (public.silent or not turn.secret.undelivered) and not _unconfirmed(turn.state):
        begin_play(turn)


def _adopt_roles(turn: Turn, adoption: Adoption) -> None:
    referee = turn.referee
    turn.table = referee.deal(turn.public.names, turn.secret.seed, _cast(turn)).table
    _share_nicknames(turn)
    table = turn.table
    for name in adoption.dead:
        table = referee.remove(table, _named(turn, name), "before the bot took over").table
    for name, shots in adoption.spent.items():
        for ability, times in shots.items():
            table = referee.spend(table, _named(turn, name), ability, times).table
    if table.over:
        raise InputError("With those deaths the game is already over.")
    night = adoption.phase == "night"
    table = replace(table, tick=max(2 * adoption.number + night - 1, 0), last_death=adoption.number)
    turn.table = (referee.begin_night if night else referee.begin_day)(table).table


def _adopt(turn: Turn, adoption: Adoption) -> None:
    _seat_everyone(turn)
    for name, flip in adoption.dead.items():
        turn.change_seat(_named(turn, name), Change.ADOPTED, fate=Fate("earlier", flip=flip))
    if turn.knows_roles:
        _adopt_roles(turn, adoption)
    phase = Phase(
        stage=Stage(adoption.phase),
        number=adoption.number,
        began=adoption.began,
        deadline=adoption.deadline,
        serial=1,
        since_post=adoption.first_post,
        electing=turn.knows_roles and turn.table.electing,
    )
    turn.emit(PhaseBegan(phase, Link(phase.label, phase.key)))
    if turn.knows_roles and phase.stage is Stage.DAY:
        show_powers(turn)
