"""A thread from whatever a host has: its address, saved pages, or a thread file."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import UTC, tzinfo
from pathlib import Path

from modbot.clock import Clock
from parsers.errors import InputError
from parsers.pages import Page, read_page
from parsers.pages.archive import unpacked
from parsers.pages.page import joined
from parsers.pages.thread_file import Thread, from_json
from parsers.text import decode, read_bytes

MAX_THREAD_FILE_BYTES = 200_000_000
_SAVED_PAGES = (".html", ".htm", ".xhtml", ".mhtml", ".mht", ".json")


def read_sources(
    sources: Sequence[str | Path],
    progress: Callable[[int, int], None] | None = None,
    *,
    warn: Callable[[str], None] | None = None,
    zone: tzinfo = UTC,
    selectors: Mapping[str, str] | None = None,
    clock: Clock | None = None,
) -> Thread:
    """The engine and the posts of one thread, oldest first and each once.

    A source is a URL, a saved page, a folder of saved pages, or a thread file. `progress` gets
    the numbers of pages and posts read from a URL, and `warn` hears of posts that were not saved.
    """
    parts: list[Thread | Page] = []
    for source in _expanded(sources):
        if isinstance(source, Path):
            parts.append(_read_file(source, zone, selectors))
        else:
            # Importing requests takes longer than reading most files.
            from modbot.sites.public import read_public_thread

            parts.append(
                read_public_thread(source, clock, zone=zone, selectors=selectors, progress=progress)
            )
    if not parts:
        raise InputError("Give a thread's address, its saved pages, or a thread file.")
    engines = sorted({part.engine for part in parts if part.engine})
    if len(engines) > 1:
        raise InputError(f"These are not one thread: they come from {' and '.join(engines)}.")
    posts = parts[0].posts if len(parts) == 1 else joined(part.posts for part in parts)
    thread = Thread(engines[0] if engines else None, posts)
    if warn and (gap := _gap(parts, thread)):
        warn(gap)
    return thread


def _expanded(sources: Sequence[str | Path]) -> Iterator[str | Path]:
    for source in sources:
        if isinstance(source, str) and source.strip().lower().startswith(("http://", "https://")):
            yield source
        elif not (folder := Path(source)).is_dir():
            yield Path(source)
        elif pages := sorted(p for p in folder.iterdir() if p.suffix.lower() in _SAVED_PAGES):
            yield from pages
        else:
            raise InputError(f"The folder {folder} holds no saved pages (.html, .mhtml or .json).")


def _read_file(path: Path, zone: tzinfo, selectors: Mapping[str, str] | None) -> Thread | Page:
    content = read_bytes(path, MAX_THREAD_FILE_BYTES)
    try:
        return _thread_file(content) or read_page(unpacked(content), zone=zone, selectors=selectors)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _thread_file(content: bytes) -> Thread | None:
    if not content[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
        return None
    try:
        data = json.loads(decode(content))
    except (ValueError, RecursionError) as error:
        raise InputError(f"The JSON is damaged or cut off: {error}.") from None
    return from_json(data) if "posts" in data else None


def _gap(parts: Sequence[Thread | Page], thread: Thread) -> str | None:
    pages = [part for part in parts if isinstance(part, Page)]
    if not pages:
        return None
    held = {post.id for post in thread.posts}
    if missing := {post for page in pages for post in page.missing} - held:
        return f"The saved files name {len(missing):,} more posts or branches than they hold."
    ends = [page for page in pages if page.posts and page.posts[-1].id == thread.posts[-1].id]
    if ends and all(page.previous_url if page.newest_first else page.next_url for page in ends):
        return "The thread goes on after the last of the saved pages."
    return None
