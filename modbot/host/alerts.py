"""Copies of the hosts' alerts, sent through Apprise, which works when the forum does not."""

import logging
from collections.abc import Callable, Iterator
from functools import partial

from modbot.clock import Clock
from modbot.host.games import ALERTS
from modbot.host.jobs import AT_ONCE, Chore, Job, Rank, back_off
from modbot.store import Store
from modbot.store.outbox import Parcel, Receipt, Status
from parsers.errors import InputError
from wording import say

log = logging.getLogger(__name__)

Notify = Callable[[str, str], bool]
"""Sends a title and a text, and says whether that worked."""

_MOST_FAILURES = 5


def notifier(addresses: str) -> Notify:
    try:
        import apprise
    except ImportError:
        raise InputError("Alerts need Apprise: install modbot as modbot[alerts].") from None
    # Its messages quote the addresses, which hold tokens.
    logging.getLogger("apprise").disabled = True
    services = apprise.Apprise()
    for number, address in enumerate(addresses.split(), 1):
        if not services.add(address):
            raise InputError(f"Apprise cannot use address {number} of the secret `alerts`.")
    return lambda title, text: bool(services.notify(text, title, body_format="text"))


class Alerts:
    """An alert may come twice after a crash: these services cannot show what was sent."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self.notifiers: dict[str, Notify] = {}
        self._store = store
        self._clock = clock
        self._open: dict[str, tuple[int, list[Parcel]]] = {}

    def chores(self) -> Iterator[Chore]:
        for game in self.notifiers:
            revision = self._store.outbox.revision(game)
            if game not in self._open or self._open[game][0] != revision:
                self._open[game] = revision, self._store.outbox.open(game, ALERTS)
            for parcel in self._open[game][1][:1]:
                yield Chore(parcel.not_before or AT_ONCE, Rank.SEND, partial(self._begin, parcel))

    def _begin(self, parcel: Parcel) -> Job[bool]:
        def done(worked: bool) -> None:
            now = self._clock.now()
            if worked:
                self._store.outbox.mark_sent(parcel, Receipt(), now)
                return
            problem = str(say("running.alert_not_taken"))
            log.warning("%s: %s", parcel.game, problem)
            status = Status.WAITING if parcel.failures + 1 < _MOST_FAILURES else Status.CANCELLED
            again = now + back_off(parcel.failures + 1, 10, 600)
            self._store.outbox.mark(parcel, status, problem, again)

        work = partial(self.notifiers[parcel.game], parcel.message.subject, parcel.message.text)
        return Job("alert", work, done, lambda _: done(False))
