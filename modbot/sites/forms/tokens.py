"""Some forums refuse a form that comes back at once. An earlier form's token spares the wait."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from urllib.parse import urlsplit

from modbot.clock import Clock
from modbot.sites.forms.document import Changes, Form

LIFETIME = timedelta(minutes=100)
"""phpBB's are good for two hours, unless the admin says otherwise."""


@dataclass(frozen=True, slots=True)
class _Token:
    fields: Changes
    served: datetime


class Tokens:
    """The latest token from each of a site's scripts."""

    def __init__(self, clock: Clock, names: Sequence[str], delay: float) -> None:
        self._clock = clock
        self._names = names
        self._delay = timedelta(seconds=delay)
        self._kept: dict[str, _Token] = {}

    def ripened(self, form: Form) -> Form:
        """A form that was just served, made old enough to send: itself, if that took a wait."""
        now, script = self._clock.now(), urlsplit(form.action).path
        old = self._kept.get(script)
        if self._names:
            self._kept[script] = _Token({name: form.value(name) for name in self._names}, now)
        if old and self._delay <= now - old.served <= LIFETIME:
            return form.changed(old.fields)
        self._clock.sleep(self._delay.total_seconds())
        return form

    def forget(self) -> None:
        self._kept.clear()
