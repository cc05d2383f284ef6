"""Reading on through a thread whose pages shift whenever a post is deleted.

A cursor holds the newest post seen and the addresses of the last few pages. A page is a safe place
to start only while it still holds that post or an older one.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from modbot.sites.protocol import ThreadRead, Unreachable
from parsers.posts import Post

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


def read_on(load: Callable[[str], Leaf], first: str, cursor: str | None) -> ThreadRead:
    """Every post after the cursor. With nothing new, that is one call of `load`."""
    newest, *trail = json.loads(cursor or "[0]")
    leaf = _foothold(load, trail, newest)
    if leaf is None:
        trail, leaf = [first], load(first)
    posts = {int(post.id): post for post in leaf.posts}
    visited = {trail[-1]}
    while leaf.next_url:
        if leaf.next_url in visited:
            raise Unreachable("The thread's pages lead round in a circle.")
        visited.add(leaf.next_url)
        trail.append(leaf.next_url)
        leaf = load(leaf.next_url)
        if not leaf.reaches_back_to(max(posts, default=0)):
            # A deletion just now would have moved a post onto the page that was already read.
            posts |= {int(post.id): post for post in load(trail[-2]).posts}
        posts |= {int(post.id): post for post in leaf.posts}
    if not posts:
        raise Unreachable("The thread's pages show no posts.")
    cursor = json.dumps([max(newest, *posts), *trail[-TRAIL:]])
    return ThreadRead([posts[key] for key in sorted(posts)], cursor, leaf.site_time, leaf.locked)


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
