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
from parsers.pages.reddit import by_time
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
            parts.append(read_file(source, zone, selectors))
        else:
            # Importing requests takes longer than reading most files.
            from modbot.sites.public import read_public_thread

            parts.append(
                read_public_thread(source, clock, zone=zone, selectors=selectors, progress=progress)
            )
    if not parts:
        raise InputError("Give a thread's address, its saved pages, or a thread file.")
    thread = combined(parts)
    if warn and (gap := gap_in(parts, thread)):
        warn(gap)
    return thread


def combined(parts: Sequence[Thread | Page]) -> Thread:
    """Of a post that comes twice, the later part's copy is kept."""
    engines = sorted({part.engine for part in parts if part.engine})
    if len(engines) > 1:
        raise InputError(f"These are not one thread: they come from {' and '.join(engines)}.")
    posts = parts[0].posts if len(parts) == 1 else joined(part.posts for part in parts)
    if engines == ["reddit"] and len(parts) > 1 and all(post.time for post in posts):
        posts = by_time(posts)
    return Thread(engines[0] if engines else None, posts)


def pages_in(folder: Path) -> list[Path]:
    if pages := sorted(path for path in folder.iterdir() if path.suffix.lower() in _SAVED_PAGES):
        return pages
    raise InputError(f"The folder {folder} holds no saved pages (.html, .mhtml or .json).")


def _expanded(sources: Sequence[str | Path]) -> Iterator[str | Path]:
    for source in sources:
        if isinstance(source, str) and source.strip().lower().startswith(("http://", "https://")):
            yield source
        elif not (folder := Path(source)).is_dir():
            yield Path(source)
        else:
            yield from pages_in(folder)


def read_file(path: Path, zone: tzinfo, selectors: Mapping[str, str] | None) -> Thread | Page:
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


def unsaved(parts: Sequence[Thread | Page]) -> list[str]:
    """The posts and branches that some page names, and that none holds."""
    pages = [part for part in parts if isinstance(part, Page)]
    held = {post.id for part in parts for post in part.posts}.union(*(x.shown for x in pages))
    return list(dict.fromkeys(each for page in pages for each in page.missing if each not in held))


def gap_in(parts: Sequence[Thread | Page], thread: Thread) -> str | None:
    pages = [part for part in parts if isinstance(part, Page)]
    if not pages:
        return None
    if missing := unsaved(parts):
        return f"The saved files name {len(missing):,} more posts or branches than they hold."
    if len(pages) == len(parts) and all(page.branch for page in pages):
        return "The saved files show one comment's replies, and not the whole thread."
    ends = [page for page in pages if page.posts and page.posts[-1].id == thread.posts[-1].id]
    if ends and all(page.previous_url if page.newest_first else page.next_url for page in ends):
        return "The thread goes on after the last of the saved pages."
    return None
