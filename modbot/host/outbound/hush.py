"""After a ruling, replies wait as long as they would if everybody had a result.

A reply that came as soon as the results were out would tell its reader how many there were.
"""

from collections.abc import Sequence
from dataclasses import replace

from modbot.game.live.events import Event
from modbot.game.live.events.secret import Wrote
from modbot.game.live.outgoing import Outgoing, Priority
from modbot.game.live.state import State


def slots_after(before: State, after: State) -> int:
    """For how many messages to wait: none, unless a stage began or private reminders went out."""
    old, new = before.public, after.public
    in_private = new.phase.takes_night_orders or new.settings.ballots.secret
    reminded = in_private and new.reminded != old.reminded
    if new.over or new.settings.hosting.steady_mail or after.secret.table is None:
        return 0
    if new.phase.serial == old.phase.serial and not reminded:
        return 0
    seats = {*old.living, *new.living}
    return sum(len(new.seats[seat].holder.accounts) for seat in seats) + len(new.hosts)


def unasked_first(
    messages: Sequence[Outgoing], events: Sequence[Event], state: State
) -> list[Outgoing]:
    """All else that such a ruling tells people goes with its results, inside the wait."""
    seats = state.public.seats
    writers = {
        account
        for event in events
        if isinstance(event, Wrote) and event.seat
        for account in seats[event.seat].holder.accounts
    }
    return [
        replace(message, priority=Priority.RESULT)
        if message.priority is Priority.REPLY and (message.place or writers.isdisjoint(message.to))
        else message
        for message in messages
    ]
