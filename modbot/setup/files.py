"""TOML files that hosts write, with errors that name the file, the key and the fix."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from parsers.errors import InputError
from parsers.suggest import suggestion as suggestion
from parsers.toml import parse_toml as parse_toml
from parsers.toml import read_toml as read_toml

T = TypeVar("T")


def _keys(schema: object) -> set[str]:
    if isinstance(schema, list):
        return set().union(*map(_keys, schema))
    if not isinstance(schema, dict):
        return set()
    return set(schema.get("properties", ())) | _keys(list(schema.values()))


def validate(adapter: TypeAdapter[T], data: Mapping[str, Any], source: str) -> T:
    """Check `data` against a model, and report every fault, one a line."""
    try:
        return adapter.validate_python(data)
    except ValidationError as error:
        faults = []
        for fault in error.errors():
            key = ".".join(map(str, fault["loc"]))
            if fault["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
                near = suggestion(str(fault["loc"][-1]), _keys(adapter.json_schema()))
                why = f"there is no such setting.{near or ' Remove it.'}"
            elif fault["type"] == "missing":
                why = "this setting is needed. Add it."
            else:
                why = fault["msg"].removeprefix("Value error, ").rstrip(".") + "."
            faults.append(f"{source}: {key}: {why}" if key else f"{source}: {why}")
        raise InputError("\n".join(faults)) from None
