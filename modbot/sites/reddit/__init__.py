"""Reddit, through PRAW: a submission is the thread, and chat carries the private messages."""

from modbot.clock import Clock
from modbot.sites.protocol import SiteConfig
from modbot.sites.reddit.site import Reddit


def connect(config: SiteConfig, clock: Clock) -> Reddit:
    return Reddit(config, clock)
