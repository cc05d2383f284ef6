"""One module a platform, each with its `FACTS` and a `connect(config, clock)`."""

import importlib
import re
from urllib.parse import urlsplit

from modbot.clock import Clock
from modbot.sites.facts import EngineFacts
from modbot.sites.protocol import Site, SiteConfig
from parsers.errors import InputError

ENGINES = ("phpbb", "mybb", "smf", "vbulletin", "xenforo", "invision", "discourse", "reddit")


def connect(engine: str, config: SiteConfig, clock: Clock) -> Site:
    """An adapter for one account. Nothing is requested yet."""
    if engine not in ENGINES:
        raise InputError(f'There is no engine "{engine}". Use one of: {", ".join(ENGINES)}.')
    site: Site = importlib.import_module(f"{__name__}.{engine}").connect(config, clock)
    return site


def facts_of(engine: str | None) -> EngineFacts:
    """Those of a plain forum, for an engine that has no adapter."""
    if engine not in ENGINES:
        return EngineFacts(engine or "")
    facts: EngineFacts = importlib.import_module(f"{__name__}.{engine}").FACTS
    return facts


def guess_engine(thread: str) -> str | None:
    """The engine whose sign comes first in a thread's address. A title may hold any words."""
    address = urlsplit(thread.casefold())
    rest = f"{address.netloc}{address.path}?{address.query}"
    signs = {name: re.search(facts_of(name).address, rest) for name in ENGINES}
    starts = {name: sign.start() for name, sign in signs.items() if sign}
    return min(starts, key=starts.__getitem__, default=None)
