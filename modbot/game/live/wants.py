"""What a game needs from the bot that runs it."""

from dataclasses import dataclass
from datetime import datetime

from modbot.game.live.flow import calendar, opening, tallies
from modbot.game.live.players import activity, signups
from modbot.game.live.state import State
from modbot.game.live.state.public import Stage
from parsers.places import kind_of
from parsers.posts import Account


@dataclass(frozen=True, slots=True)
class Wants:
    wake: datetime | None
    """A read whose `at` is this or later has something to do, even if it holds nothing."""
    fresh_from: datetime | None
    """A read whose `at` is this or later must be fresh. It may be in the past."""
    since_post: str | None
    """A fresh read goes back to this post, or to the top of the thread."""
    senders: tuple[Account, ...]
    """Whose mail to read."""
    anyone: bool
    """Strangers' mail may hold a sign-up."""
    names: tuple[str, ...]
    """Accounts to look up."""
    places: tuple[str, ...]
    """Private threads and Discord channels to read."""
    thread: str | None
    """The address of the thread in use, unless that is the game's own."""
    finished: bool


def fresh_from(state: State) -> datetime | None:
    backlog = state.secret.backlog
    return backlog.until if backlog else calendar.cutoff(state.public)


def wake(state: State) -> datetime | None:
    public = state.public
    times = [fresh_from(state)]
    if not (public.paused or public.over or state.secret.backlog):
        times += [item.due for item in state.secret.queue]
        times.append(state.secret.digest.due if state.secret.digest else None)
        times += [proposal.due for proposal in state.secret.proposals]
        times += [calendar.next_reminder(public), tallies.next_tally(public)]
        times.append(activity.next_check(state))
        if public.phase.stage is Stage.DEALING:
            times.append(opening.next_confirmation_limit(state))
    return min(filter(None, times), default=None)


def _senders(state: State) -> tuple[Account, ...]:
    """Where the bot knows no roles, the players' mail is the human host's own."""
    public = state.public
    people = [*public.entrants, *public.reserves]
    if state.secret.setup is not None:
        people += [seat.holder for seat in public.seats.values()]
    players = [] if public.over else [a for entrant in people for a in entrant.accounts]
    spectators = public.spectators if players and state.secret.setup is not None else ()
    return tuple(dict.fromkeys([*public.hosts, *players, *spectators]))


def wants(state: State) -> Wants:
    public, secret = state.public, state.secret
    places = [] if public.over else [room.place for room in secret.rooms.values() if room.place]
    return Wants(
        wake=wake(state),
        fresh_from=fresh_from(state),
        since_post=public.phase.since_post,
        senders=_senders(state),
        anyone=signups.are_open(public),
        names=tuple(dict.fromkeys(lookup.name for lookup in secret.lookups)),
        places=tuple(place for place in places if not kind_of(place).in_mail),
        thread=public.address,
        finished=public.over,
    )
