"""One module a platform, each with a `connect(config, clock)` that returns a `Site`."""

import importlib

from modbot.clock import Clock
from modbot.sites.protocol import Site, SiteConfig
from parsers.errors import InputError

ENGINES = ("phpbb", "mybb", "smf", "vbulletin", "invision", "xenforo", "discourse", "reddit")


def connect(engine: str, config: SiteConfig, clock: Clock) -> Site:
    """An adapter for one account. Nothing is requested yet."""
    if engine not in ENGINES:
        raise InputError(f'There is no engine "{engine}". Use one of: {", ".join(ENGINES)}.')
    site: Site = importlib.import_module(f"{__name__}.{engine}").connect(config, clock)
    return site
