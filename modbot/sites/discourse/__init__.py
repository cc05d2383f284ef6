"""Discourse, through the JSON that its own pages use, with an API key or a password."""

from modbot.clock import Clock
from modbot.sites.discourse.site import Discourse
from modbot.sites.protocol import SiteConfig


def connect(config: SiteConfig, clock: Clock) -> Discourse:
    return Discourse(config, clock)
