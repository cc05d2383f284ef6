"""Values to and from the JSON text in a column."""

import json
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from modbot.game.live.outgoing import Outgoing, OutgoingKind, Priority
from parsers.posts import Account, Letter, Post


def stamp(time: datetime) -> str:
    return time.astimezone(UTC).isoformat()


def moment(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def encode(value: Post | Letter | Outgoing) -> str:
    # ASCII escapes carry the lone surrogates that SQLite refuses as text.
    return json.dumps(asdict(value), default=stamp)


def _fields(text: str, *times: str) -> dict[str, Any]:
    fields: dict[str, Any] = json.loads(text)
    return fields | {name: moment(fields[name]) for name in times}


def post_from(text: str) -> Post:
    return Post(**_fields(text, "time", "edit_time"))


def letter_from(text: str) -> Letter:
    fields = _fields(text, "time")
    fields["sender"] = Account(**fields["sender"])
    return Letter(**fields)


def outgoing_from(text: str) -> Outgoing:
    fields = _fields(text)
    fields["kind"] = OutgoingKind(fields["kind"])
    fields["priority"] = Priority(fields["priority"])
    fields["to"] = tuple(Account(**account) for account in fields["to"])
    return Outgoing(**fields)
