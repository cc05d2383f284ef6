"""XenForo 2: through its REST API where the host has a key, and through its pages where not."""

from modbot.clock import Clock
from modbot.sites.facts import PASSWORD, TWO_STEP, Credential, EngineFacts, by_path
from modbot.sites.protocol import SiteConfig
from modbot.sites.xenforo.pages import XenForoPages
from modbot.sites.xenforo.rest import XenForoRest

FACTS = EngineFacts(
    "XenForo",
    "threads/",
    by_path("post-{0}"),
    merges_posts=True,
    credentials=(
        PASSWORD,
        TWO_STEP,
        Credential("api_key", "API key, in place of a password", optional=True),
    ),
)


def connect(config: SiteConfig, clock: Clock) -> XenForoRest | XenForoPages:
    return (XenForoRest if config.secrets.get("api_key") else XenForoPages)(config, clock)
