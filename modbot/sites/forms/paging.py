"""Reading on through a thread whose pages shift whenever a post is deleted.

A cursor holds the newest post seen and the addresses of the last few pages. A page is a safe place
to start only while it still holds that post or an older one.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from modbot.sites.protocol import Reach, ThreadRead, Unreachable
from parsers.posts import Post
from wording import say

TRAIL = 3


class Unreadable(Unreachable):
    """A page came, but no posts could be read from it."""


@dataclass(frozen=True, slots=True)
class Leaf:
    """One page of a thread. Its posts' ids are numbers that rise."""

    posts: Sequence[Post]
    next_url: str | None
    site_time: datetime
    locked: bool | None = None

    def reaches_back_to(self, post: int) -> bool:
        return any(int(own.id) <= post for own in self.posts)


@dataclass(frozen=True, slots=True)
class _Cursor:
    post: int = 0
    trail: Sequence[str] = ()
    """The addresses of that post's page, last, and of those before it."""

    @classmethod
    def parse(cls, text: str | None) -> Self:
        if not text:
            return cls()
        post, *trail = json.loads(text)
        return cls(post, trail)

    def __str__(self) -> str:
        return json.dumps([self.post, *self.trail[-TRAIL:]])


class _Reading:
    """One read's pages so far."""

    def __init__(self, load: Callable[[str], Leaf], trail: list[str], leaf: Leaf) -> None:
        self.trail, self.leaf = trail, leaf
        self.posts: dict[int, Post] = {}
        self.cursors: dict[str, str] = {}
        self._load = load
        self._keep(leaf)

    def _keep(self, leaf: Leaf) -> None:
        for post in leaf.posts:
            self.posts[int(post.id)] = post
            self.cursors[post.id] = str(_Cursor(int(post.id), self.trail))

    def turn_to(self, url: str, gapless: bool) -> None:
        """After an error, what was read still has no gap."""
        leaf = self._load(url)
        if gapless and not leaf.reaches_back_to(max(self.posts, default=0) + 1):
            # A deletion just now would have moved a post onto the page that was already read.
            self._keep(self._load(self.trail[-1]))
        self.trail.append(url)
        self.leaf = leaf
        self._keep(leaf)


def read_on(
    load: Callable[[str], Leaf], first: str, cursor: str | None, reach: Reach | None = None
) -> ThreadRead:
    """Every post after the cursor, within reach. With nothing new, that is one call of `load`."""
    start = _Cursor.parse(cursor)
    trail = list(start.trail)
    leaf = _foothold(load, trail, start.post)
    reading = _Reading(load, trail, leaf) if leaf else _Reading(load, [first], load(first))
    turned = {reading.trail[-1]}
    while (url := reading.leaf.next_url) and (reach is None or len(turned) <= reach.onward):
        if url in turned:
            raise Unreachable(say("sites.pages_loop"))
        try:
            reading.turn_to(url, reach is None or reach.gapless)
        except Unreachable:
            if reach is None or max(reading.posts, default=0) <= start.post:
                raise
            break
        turned.add(url)
    if not reading.posts:
        raise Unreachable(say("sites.no_posts"))
    leaf, more = reading.leaf, reading.leaf.next_url is not None
    newest = max(reading.posts) if more else max(start.post, *reading.posts)
    return ThreadRead(
        [reading.posts[key] for key in sorted(reading.posts)],
        str(_Cursor(newest, reading.trail)),
        leaf.site_time,
        leaf.locked,
        more,
        reading.cursors,
    )


def _foothold(load: Callable[[str], Leaf], trail: list[str], newest: int) -> Leaf | None:
    """The latest safe page, which is left at the end of `trail`."""
    while trail:
        # Past the end, an engine may give an empty page, or the first, which is far away.
        try:
            leaf = load(trail[-1])
        except Unreadable:
            trail.pop()
            continue
        far = leaf.next_url and all(int(post.id) < newest for post in leaf.posts)
        if leaf.reaches_back_to(newest) and not (far and len(trail) > 1):
            return leaf
        trail.pop()
    return None
