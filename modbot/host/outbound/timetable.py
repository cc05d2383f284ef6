"""When one account's messages may go: the site's limits, and the waits that keep secrets."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from modbot.game.live.outgoing import OutgoingKind
from modbot.host.connection import Connection, on_discord
from modbot.host.games import Game
from modbot.host.jobs import AT_ONCE, Rank
from modbot.host.outbound.packing import PRIVATE, WORDED
from modbot.host.outbound.priority import Urgency
from modbot.store.outbox import Parcel

LAST_MINUTES = timedelta(minutes=15)
"""For so long before a deadline, a tally goes ahead of all notices."""
_CLOSING_READ = timedelta(seconds=30)
_SLOT_OPEN = timedelta(seconds=4)
"""A message may begin so long after its slot does, as a read may be under way."""
_ONE_WRITE = timedelta(seconds=1.5)


class Timetable:
    def __init__(self, connection: Connection, games: Mapping[str, Game]) -> None:
        self._games = games
        self._connection = connection
        self._clock = connection.clock
        self._free_at = self._paced_at = self._edit_at = AT_ONCE
        self._began = self._polls_until = AT_ONCE
        self._hushed_until: dict[str, datetime] = {}

    @property
    def _spacing(self) -> timedelta:
        return timedelta(seconds=self._connection.site.limits.spacing)

    def nears_deadline(self, game: Game) -> bool:
        deadline = game.state.public.phase.deadline
        return deadline is not None and self._connection.site_now() >= deadline - LAST_MINUTES

    def rank(self, urgency: Urgency) -> Rank:
        if urgency is Urgency.RULING:
            return Rank.RULING
        return Rank.SEND_LATER if self._clock.now() < self._polls_until else Rank.SEND

    def due(self, game: Game, parcel: Parcel, urgency: Urgency) -> datetime:
        message, due = parcel.message, parcel.not_before or AT_ONCE
        if on_discord(message.place):
            return due
        if message.kind is OutgoingKind.EDIT:
            due = max(due, self._edit_at)
        if urgency is Urgency.RULING:
            return max(due, self._free_at, self._paced_at if message.kind in WORDED else AT_ONCE)
        to_host = message.kind in PRIVATE and game.state.public.is_host(message.to[0])
        if urgency >= Urgency.REPLY and not to_host:
            due = max(due, self._hushed_until.get(game.id, AT_ONCE))
        # Edits wait their turn too, or they would overtake what matters more.
        due = max(due, self._free_at, self._paced_at, self._clear_of_closing(game))
        if game.state.public.settings.hosting.steady_mail:
            return self._own_slot(parcel, max(due, self._clock.now()))
        return due

    def _own_slot(self, parcel: Parcel, earliest: datetime) -> datetime:
        """Time goes round in slots: one for the threads, one for all other places, one a person."""
        people = self._people()
        message, slots = parcel.message, 2 + len(people)
        own = 1 if message.place else 0
        if message.kind in PRIVATE:
            name = message.to[0].name.casefold()
            own = 2 + people.index(name) if name in people else 1
        length = self._spacing + _SLOT_OPEN + _ONE_WRITE
        since_opened = (earliest - AT_ONCE - own * length) % (slots * length)
        return earliest if since_opened < _SLOT_OPEN else earliest - since_opened + slots * length

    def _people(self) -> list[str]:
        publics = [game.state.public for game in self._games.values() if not game.record.over]
        accounts = [host for public in publics for host in public.hosts]
        accounts += [a for p in publics for seat in p.seats.values() for a in seat.holder.accounts]
        return sorted({account.name.casefold() for account in accounts})

    def _clear_of_closing(self, game: Game) -> datetime:
        """A message sent just before a writeup would delay it, for all to see."""
        if game.wants.fresh_from is None:
            return AT_ONCE
        closing = self._connection.when_site_shows(game.wants.fresh_from)
        near = self._clock.now() >= closing - self._spacing - _ONE_WRITE
        return closing + _CLOSING_READ if near else AT_ONCE

    def begin_hush(self, game: Game) -> None:
        start = max(self._clock.now(), self._paced_at)
        self._hushed_until[game.id] = start + game.hush_slots * (self._spacing + _ONE_WRITE)
        game.hush_slots = 0

    def pause_until(self, time: datetime) -> None:
        self._free_at = time

    def began(self) -> None:
        self._began = self._clock.now()

    def sent(self, parcel: Parcel) -> None:
        now, limits = self._clock.now(), self._connection.site.limits
        # Polls get as much time as writes take, or a long queue would hide a hammer.
        self._polls_until = now + (now - self._began)
        if parcel.message.kind in WORDED and not on_discord(parcel.message.place):
            self._paced_at = now + self._spacing
        if parcel.message.kind is OutgoingKind.EDIT and limits.edits_per_day:
            self._edit_at = now + timedelta(days=1) / limits.edits_per_day
