"""The thread file: a thread's posts as JSON, which `modbot scrape` writes."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from parsers.errors import InputError
from parsers.pages.page import storable
from parsers.posts import Post


class Thread(NamedTuple):
    engine: str | None
    posts: tuple[Post, ...]


def dumps(engine: str | None, posts: Sequence[Post]) -> str:
    """One post a line, and in ASCII, which every console and shell redirection keeps whole."""
    lines = ",\n".join(json.dumps(_entry(post)) for post in posts)
    return f'{{"engine": {json.dumps(engine)}, "posts": [\n{lines}\n]}}'


def _entry(post: Post) -> dict[str, Any]:
    optional = {
        "author_id": post.author_id,
        "number": post.number,
        "minutes_only": post.minutes_only,
        "edited": post.edited,
        "edit_time": _iso(post.edit_time),
    }
    stated = {key: value for key, value in optional.items() if value}
    return {
        "id": post.id,
        "author": post.author,
        "time": _iso(post.time),
        **stated,
        "html": post.html,
    }


def _iso(time: datetime | None) -> str | None:
    if time is None:
        return None
    return time.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def from_json(data: dict[str, Any]) -> Thread:
    """The posts in the file's own order. A time without an offset is in UTC."""
    engine, entries = data.get("engine"), data.get("posts")
    if not isinstance(engine, str | None):
        raise InputError('"engine" must be a name, such as "phpbb".')
    if not isinstance(entries, list):
        raise InputError('"posts" must be a list of posts.')
    posts = []
    for place, entry in enumerate(entries, 1):
        try:
            posts.append(_post(entry))
        except InputError as error:
            raise InputError(f"Post {place} of {len(entries)}: {error}") from None
    return Thread(engine, tuple(posts))


def _post(entry: object) -> Post:
    if not isinstance(entry, dict):
        raise InputError('it must be an object with "id", "author" and "html".')
    post_id, author, html = _text(entry, "id"), _text(entry, "author"), _text(entry, "html")
    if len(entry) == 3:
        return Post(post_id, author, html)
    number = entry.get("number")
    return Post(
        post_id,
        author,
        html,
        time=_time(entry, "time"),
        author_id=None if entry.get("author_id") is None else _text(entry, "author_id"),
        edited=bool(entry.get("edited") or entry.get("edit_time")),
        edit_time=_time(entry, "edit_time"),
        minutes_only=bool(entry.get("minutes_only")),
        number=number if isinstance(number, int) else None,
    )


def _text(entry: dict[str, Any], key: str) -> str:
    value = entry.get(key)
    if type(value) is str and value and value.isascii():
        return value
    if type(value) not in (str, int):
        raise InputError(f'"{key}" is missing.' if value is None else f'"{key}" must be text.')
    if key == "id" and value == "":
        raise InputError('"id" is empty.')
    return storable(value)


def _time(entry: dict[str, Any], key: str) -> datetime | None:
    value = entry.get(key)
    if value in (None, ""):
        return None
    try:
        if type(value) in (int, float):
            return datetime.fromtimestamp(value, UTC)
        time = datetime.fromisoformat(value)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (TypeError, ValueError, OverflowError, OSError):
        raise InputError(f'"{key}" must look like 2030-01-31T18:00:00Z.') from None
