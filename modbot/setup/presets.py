"""A game's settings in layers: the setup's own, a preset over them, and the game file on top."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

import setups
from modbot.game.live.settings import Settings
from modbot.game.roles.schema import Setup
from modbot.setup.files import read_toml, suggestion, validate
from parsers.errors import InputError

_FOLDER = Path(setups.__file__).parent / "presets"
_USUAL_CYCLE = ["day", "night"]


@cache
def _adapter() -> TypeAdapter[Settings]:
    return TypeAdapter(Settings)


def laid_over(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(under)
    for key, value in over.items():
        if isinstance(value, Mapping):
            below = under.get(key)
            value = laid_over(below if isinstance(below, Mapping) else {}, value)
        elif key in ("dusk", "dawn") and str(value).casefold() in ("none", "false", ""):
            value = None
        merged[key] = value
    return merged


def _preset(layer: Mapping[str, Any], source: str) -> dict[str, Any]:
    name = str(layer.get("preset", "")).strip().casefold()
    if not name:
        return {}
    known = sorted(path.stem for path in _FOLDER.glob("*.toml"))
    if name not in known:
        fix = suggestion(name, known) or f" There is: {', '.join(known)}."
        raise InputError(f'{source}preset: there is no preset "{name}".{fix}')
    return read_toml(_FOLDER / f"{name}.toml")


def _is_unusual(cycle: object) -> bool:
    """The defaults that a running game keeps name the usual cycle too."""
    return re.findall(r"\w+", str(cycle).casefold()) != _USUAL_CYCLE


def _defining(layer: Mapping[str, Any]) -> dict[str, Any]:
    """What makes a setup the game that it is. A preset leaves it alone."""
    clock, votes = layer.get("clock"), layer.get("votes")
    kept: dict[str, Any] = {}
    if isinstance(clock, Mapping) and _is_unusual(clock.get("cycle", _USUAL_CYCLE)):
        kept["clock"] = {"cycle": clock["cycle"]}
    if isinstance(votes, Mapping) and votes.get("lynch") == "monarchy":
        kept["votes"] = {"lynch": "monarchy"}
    return kept


def layered(*layers: Mapping[str, Any], source: str, table: str = "") -> Settings:
    """Each layer lies over the preset that it names. Faults are reported as keys of `table`."""
    merged: dict[str, Any] = {}
    prefix = f"{source}: {table}." if table else f"{source}: "
    for layer in layers:
        preset = laid_over(_preset(layer, prefix), _defining(merged))
        merged = laid_over(laid_over(merged, preset), layer)
    try:
        return validate(_adapter(), merged, source)
    except InputError as error:
        lines = str(error).replace(f"{source}: ", prefix)
        raise InputError(lines) from None


def settings_of(setup: Setup, source: str = "") -> Settings:
    """How a setup is played if the game file changes nothing."""
    return layered(setup.game, source=source or setup.name, table="game")
