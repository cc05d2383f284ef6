"""A setup as a game stores it, so that it never reads a setup file, or a default, again.

A key that is at its default is left out, and the defaults themselves are stored beside the data:
written out in every role, they would make it ten times the size. Format 1 stored none, and
`format_1.json` has them.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from importlib.resources import files
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from modbot.game.roles.schema import Setup

Defaults = Mapping[str, Mapping[str, Any]]
"""By the name of a class in the schema, and then by key."""

_hints: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


@cache
def codec() -> TypeAdapter[Setup]:
    return TypeAdapter(Setup)


def _classes(hint: Any, seen: set[Any]) -> Iterator[Any]:
    inner = get_args(hint)
    if is_dataclass(hint) and hint not in seen:
        seen.add(hint)
        yield hint
        inner = tuple(_hints(hint).values())
    for each in inner:
        yield from _classes(each, seen)


@cache
def _todays_defaults() -> Defaults:
    return {
        kind.__name__: {
            key.name: to_jsonable_python(
                key.default if key.default_factory is MISSING else key.default_factory()
            )
            for key in fields(kind)
            if (key.default, key.default_factory) != (MISSING, MISSING)
        }
        for kind in _classes(Setup, set())
    }


@cache
def _format_1_defaults() -> Defaults:
    pinned: Defaults = json.loads((files("modbot.setup") / "format_1.json").read_text("utf-8"))
    return pinned


def _resolved(hint: Any, value: Any, defaults: Defaults) -> Any:
    """`value`, with the stored default for each key that it leaves out at any depth."""
    origin, inner = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return _resolved(next(filter(is_dataclass, inner), None), value, defaults)
    if isinstance(value, list) and inner:
        return [_resolved(inner[0], each, defaults) for each in value]
    if isinstance(value, dict) and inner:
        return {key: _resolved(inner[1], each, defaults) for key, each in value.items()}
    if isinstance(value, dict) and isinstance(hint, type) and is_dataclass(hint):
        whole = {**defaults.get(hint.__name__, {}), **value}
        return {key: _resolved(_hints(hint)[key], each, defaults) for key, each in whole.items()}
    return value


def freeze(setup: Setup) -> dict[str, Any]:
    data: dict[str, Any] = codec().dump_python(setup, mode="json", exclude_defaults=True)
    return data | {"defaults": _todays_defaults()}


def thaw(frozen: Mapping[str, Any]) -> Setup:
    data = dict(frozen)
    defaults = data.pop("defaults", None) or _format_1_defaults()
    return codec().validate_python(_resolved(Setup, data, defaults))
