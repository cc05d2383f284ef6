"""What format 1 left unsaid. Its events stay as they were written, and are completed when read."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

_MERGING_ENGINES = ("mybb", "invision", "vbulletin", "xenforo")


@cache
def default_settings() -> dict[str, Any]:
    pinned = tomllib.loads((files("modbot.store") / "format_1.toml").read_text("utf-8"))
    return dict(pinned["settings"])


def _over(under: Mapping[str, Any], settings: Mapping[str, Any]) -> dict[str, Any]:
    return dict(under) | {
        key: _over(under.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in settings.items()
    }


def completed(event: dict[str, Any]) -> dict[str, Any]:
    """Later formats write every key, so their events pass unchanged."""
    if "settings" in event:
        event["settings"] = _over(default_settings(), event["settings"])
    if venue := event.get("venue"):
        venue.setdefault("merges_posts", venue["engine"] in _MERGING_ENGINES)
    return event
