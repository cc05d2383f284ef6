"""One step of reading a thread, and what it shows to be new, changed or gone."""

from collections.abc import Sequence
from typing import cast

from modbot.host.games import Game
from modbot.sites.protocol import PagedSite, Reach, Site, ThreadRead
from modbot.store import Store
from modbot.store.posts import ResumePoint
from parsers.posts import Post

STRIDE = Reach(onward=5)
"""Whatever else the account has to do can come between two such reads."""


def read_within(site: Site, place: str, cursor: str | None, reach: Reach = STRIDE) -> ThreadRead:
    """A site that is not paged is read to the end."""
    if site.limits.paged:
        return cast(PagedSite, site).read_thread(place, cursor, reach)
    return site.read_thread(place, cursor)


def unheard_elsewhere(store: Store, game: Game, place: str, read: ThreadRead) -> Sequence[Post]:
    """A continuation can show the old thread's posts: it may be the same thread, or folder."""
    public = game.state.public
    if not public.sequels:
        return read.posts
    opened = (link.url for link in public.links if link.thread and link.url)
    others = {game.record.thread, *opened}.union(*public.sequels.values()) - {place}
    heard = {post for other in others for post in store.posts.ids_from(game.id, other, 0)}
    return [post for post in read.posts if post.id not in heard]


def start_of_phase(store: Store, game: Game) -> ResumePoint:
    since = game.wants.since_post
    return (since and store.posts.bookmark(game.id, game.thread, since)) or ResumePoint(None, 0)


def missing_from(
    store: Store, game: Game, read: ThreadRead, start: ResumePoint | None = None
) -> list[str]:
    """The stored posts that a read went past without meeting.

    Only a paged site's read shows how far back it began; for another, `start` must say so.
    """
    if game.connection.site.limits.paged and read.posts:
        last = int(read.posts[-1].id) if read.more else None
        passed = store.posts.ids_between(game.id, game.thread, int(read.posts[0].id), last)
    else:
        passed = store.posts.ids_from(game.id, game.thread, start.position) if start else []
    met = {post.id for post in read.posts}
    return [post for post in passed if post not in met]
