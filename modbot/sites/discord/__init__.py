"""Discord channels as private chats, by polling the REST API. Not a `Site`: it hosts no thread."""

from modbot.clock import Clock
from modbot.sites.discord.client import API, Discord

__all__ = ["API", "Discord", "connect"]


def connect(token: str, clock: Clock, url: str = API) -> Discord:
    """A client for one bot. Nothing is requested yet."""
    return Discord(token, clock, url)
