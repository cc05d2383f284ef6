"""What is known of an engine without an account on it. Each adapter declares one record."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

LinkForm = Callable[[str, str], str | None]
"""From a thread's address and a post's id to the post's address, if the thread's tells it."""

_PAGE = re.compile(r"/page[-/]\d+/?$")


@dataclass(frozen=True, slots=True)
class Credential:
    name: str
    """Its key in the secrets file."""
    label: str
    optional: bool = False


PASSWORD = Credential("password", "Password")
TWO_STEP = Credential("totp_secret", "Two-step secret, if the account has one", optional=True)


@dataclass(frozen=True, slots=True)
class EngineFacts:
    title: str
    address: str = ""
    """A pattern that is found in the host, path and query of its threads' addresses."""
    link: LinkForm = lambda thread, post: None
    markup: Literal["bbcode", "markdown"] = "bbcode"
    """What a person types in its editor."""
    merges_posts: bool = False
    """It usually joins a double post to the one before."""
    credentials: tuple[Credential, ...] = (PASSWORD,)


def by_query(script: str, query: str) -> LinkForm:
    """For threads that a script shows: `{0}` in the query is the post's id."""

    def link(thread: str, post: str) -> str | None:
        address = thread.partition("?")[0]
        return f"{address}?{query.format(post)}" if address.endswith(f"/{script}") else None

    return link


def by_path(tail: str) -> LinkForm:
    """For threads whose address has no query: `{0}` in the tail is the post's id."""

    def link(thread: str, post: str) -> str | None:
        return None if "?" in thread else f"{_PAGE.sub('', thread).rstrip('/')}/{tail.format(post)}"

    return link
