"""The journal's events: those that everyone may know, and those kept for seats or the host."""

from collections.abc import Mapping
from typing import Any

from modbot.game.live.events import chats, conduct, form, public, secret, threads, undoing, voting
from modbot.game.live.events.base import Event, PublicEvent, SecretEvent, read_event

KINDS: dict[str, type[Event]] = {
    kind.name: kind for kind in (*PublicEvent.__subclasses__(), *SecretEvent.__subclasses__())
}


def event_from_json(data: Mapping[str, Any]) -> Event:
    """The reverse of `Event.to_json`."""
    return read_event(KINDS, data)


__all__ = [
    "KINDS",
    "Event",
    "PublicEvent",
    "SecretEvent",
    "chats",
    "conduct",
    "event_from_json",
    "form",
    "public",
    "secret",
    "threads",
    "undoing",
    "voting",
]
