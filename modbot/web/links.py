"""Addresses on the game's site that are safe to publish."""

import re
from urllib.parse import urlsplit

from modbot.game.live.state.public import Public
from modbot.sites import facts_of

_SESSION = re.compile(r"(?i)(?<![^&;])(?:sid|s|phpsessid)=[0-9a-z]{16,}[&;]?")


def publishable(url: str) -> str | None:
    """An address copied from a browser may hold a login or a session's id."""
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https"):
        return None
    query = _SESSION.sub("", parts.query).rstrip("&;")
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query=query).geturl()


def link_to(public: Public, thread: str, post: str | None = None) -> str | None:
    """A post's address. With no post, that of the thread in use."""
    if post is None:
        return publishable(public.address or thread)
    return post_link(public.venue.engine, thread, post)


def post_link(engine: str | None, thread: str, post: str) -> str | None:
    """A post's address, where the form of the thread's own tells it."""
    # A part that the forum merged into post 12 is called 12.2.
    url = facts_of(engine).link(thread, post.partition(".")[0])
    return publishable(url) if url else None


def thread_at(public: Public, thread: str, place: int) -> str:
    """Where a day was played, on a site that opens a thread for each phase."""
    opened = [link.url for link in public.links[: place + 1] if link.thread and link.url]
    return opened[-1] if opened else thread
