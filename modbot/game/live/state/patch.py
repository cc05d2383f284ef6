"""The difference between two JSON objects, so that the journal need not repeat a whole table."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

Change = tuple[tuple[str, ...], Any]
"""A path of keys, and the value that it now leads to."""


def changes(old: Any, new: Any, path: tuple[str, ...] = ()) -> Iterator[Change]:
    """Order counts: an object that lost or reordered a key is given whole."""
    if not (isinstance(old, Mapping) and isinstance(new, Mapping)):
        if old != new:
            yield path, new
    elif list(new)[: len(old)] != list(old):
        yield path, new
    else:
        for key, value in new.items():
            if key in old:
                yield from changes(old[key], value, (*path, key))
            else:
                yield (*path, key), value


def _put(old: Any, path: Sequence[str], value: Any) -> Any:
    return {**old, path[0]: _put(old.get(path[0]), path[1:], value)} if path else value


def patched(old: Any, patch: Sequence[Change]) -> Any:
    for path, value in patch:
        old = _put(old, path, value)
    return old
