"""One account's way to its site, and what is known of that site's clock."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from modbot.clock import Clock
from modbot.sites.discord import Discord
from modbot.sites.protocol import LoginFailed, Refused, Site
from parsers.places import CONVERSATION, DISCORD, kind_of
from parsers.posts import Account
from wording import say

_CLOCK_SLACK = timedelta(seconds=10)


def on_discord(place: str | None) -> bool:
    return kind_of(place) is DISCORD


def in_conversation(place: str | None) -> bool:
    return kind_of(place) is CONVERSATION


@dataclass(slots=True)
class Connection:
    key: str
    site: Site
    clock: Clock
    discord_client: Discord | None = None
    me: Account | None = None
    """None until the login is proved."""
    skew: timedelta = timedelta(0)
    """How far the site's clock is ahead of ours, at least."""
    _sightings: deque[timedelta] = field(default_factory=lambda: deque(maxlen=20))

    def saw(self, site_time: datetime) -> None:
        """Each time that the site tells is a little stale, so the best recent one counts."""
        self._sightings.append(site_time - self.clock.now())
        self.skew = max(self._sightings)

    def site_now(self) -> datetime:
        return self.clock.now() + self.skew

    def when_site_shows(self, time: datetime) -> datetime:
        return time - self.skew

    def is_stale(self, site_time: datetime, asked: datetime) -> bool:
        """Whether a page was made before it was asked for. What it lacks may still be there."""
        return site_time < asked - _CLOCK_SLACK

    @contextmanager
    def discord(self) -> Iterator[Discord]:
        """Discord's client. A bad token there is no reason to stop using the forum."""
        if self.discord_client is None:
            raise Refused(say("running.no_discord_token"))
        try:
            yield self.discord_client
        except LoginFailed as error:
            raise Refused(str(error)) from None
