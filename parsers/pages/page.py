"""What reading a page gives, and how it can fail."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import pairwise

from parsers.errors import InputError
from parsers.posts import Post


@dataclass(frozen=True, slots=True)
class Page:
    """One page of a thread. Links are absolute if the page's address was given."""

    engine: str
    posts: tuple[Post, ...]
    """Those that players can see, oldest first. Empty only if all on the page are hidden."""
    next_url: str | None = None
    previous_url: str | None = None
    locked: bool | None = None
    """None where the page does not show it."""
    newest_first: bool = False
    """The site listed the posts backwards, so `next_url` leads to older ones."""
    missing: tuple[str, ...] = ()
    """Ids of posts that it names but does not hold (Discourse, Reddit)."""
    thread: str | None = None
    """The id of a Reddit page's submission. The fields below are Reddit's too."""
    shown: frozenset[str] = frozenset()
    """What it supplies of another page's `missing`, deleted comments included."""
    branch: bool = False
    """It shows one comment's replies, and not the submission's whole tree."""


class Trouble(Enum):
    LOGIN = "login"
    CHALLENGE = "challenge"
    NOTICE = "notice"
    CUT_OFF = "cut off"
    TOO_LARGE = "too large"
    UNRECOGNISED = "unrecognised"


class PageError(InputError):
    """A page whose posts cannot be read. The text says why."""

    def __init__(self, trouble: Trouble, message: str) -> None:
        super().__init__(message)
        self.trouble = trouble


def storable(value: object) -> str:
    """A JSON value as text. JSON can spell half of a surrogate pair, which nothing can store."""
    text = str(value)
    return text if text.isascii() else text.encode(errors="replace").decode()


def runs_backwards(posts: Sequence[Post]) -> bool:
    """Whether these posts are listed newest first."""
    if len(posts) < 2 or not all(post.id.isdecimal() for post in posts):
        return False
    falling = all((len(a.id), a.id) > (len(b.id), b.id) for a, b in pairwise(posts))
    # A moderator's merge can put a high id before a low one, and then the times still rise.
    first, last = posts[0].time, posts[-1].time
    return falling and not (first and last and first < last)


def oldest_first(posts: Iterable[Post]) -> tuple[Post, ...]:
    """In the order of their times where all are exact, and otherwise as the site listed them."""
    listed = list(posts)
    if runs_backwards(listed):
        listed.reverse()
    if all(post.time and not post.minutes_only for post in listed):
        listed.sort(key=lambda post: post.time.timestamp() if post.time else 0)
    return tuple(listed)


def joined(pages: Iterable[Sequence[Post]]) -> tuple[Post, ...]:
    """Pages of one thread, given in any order, as one list. A post's last copy is kept."""
    filled = [page for page in pages if page]
    latest = {post.id: post for page in filled for post in page}
    # By the last post, since some boards repeat the first on every page.
    if all(page[-1].id.isdecimal() for page in filled):
        filled.sort(key=lambda page: (len(page[-1].id), page[-1].id))
    ids = dict.fromkeys(post.id for page in filled for post in page)
    return oldest_first(latest[post] for post in ids)
