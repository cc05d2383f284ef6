"""Values to and from the JSON text in a column."""

import json
from datetime import UTC, datetime
from typing import TypeVar

from modbot.game.live.state import adapter

T = TypeVar("T")


def stamp(time: datetime) -> str:
    return time.astimezone(UTC).isoformat()


def moment(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def encode(value: object) -> str:
    # ASCII escapes carry the lone surrogates that SQLite and pydantic's own JSON refuse.
    return json.dumps(adapter(type(value)).dump_python(value), default=stamp)


def decode(kind: type[T], text: str) -> T:
    value: T = adapter(kind).validate_python(json.loads(text))
    return value
