"""XenForo 2: through its REST API where the host has a key, and through its pages where not."""

from modbot.clock import Clock
from modbot.sites.protocol import SiteConfig
from modbot.sites.xenforo.pages import XenForoPages
from modbot.sites.xenforo.rest import XenForoRest


def connect(config: SiteConfig, clock: Clock) -> XenForoRest | XenForoPages:
    return (XenForoRest if config.secrets.get("api_key") else XenForoPages)(config, clock)
