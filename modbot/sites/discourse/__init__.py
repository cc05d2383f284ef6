"""Discourse, through the JSON that its own pages use, with an API key or a password."""

from modbot.clock import Clock
from modbot.sites.discourse.site import Discourse
from modbot.sites.facts import PASSWORD, TWO_STEP, Credential, EngineFacts
from modbot.sites.protocol import SiteConfig

FACTS = EngineFacts(
    "Discourse",
    "/t/",
    lambda thread, post: f"{thread.partition('/t/')[0]}/p/{post}",
    markup="markdown",
    credentials=(
        PASSWORD,
        TWO_STEP,
        Credential("api_key", "API key, in place of a password", optional=True),
    ),
)


def connect(config: SiteConfig, clock: Clock) -> Discourse:
    return Discourse(config, clock)
