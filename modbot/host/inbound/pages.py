"""One step of reading a thread, and what it shows to be new, changed or gone."""

from typing import cast

from modbot.host.games import Game
from modbot.sites.protocol import PagedSite, Reach, Site, ThreadRead
from modbot.store import Store
from modbot.store.posts import ResumePoint

STRIDE = Reach(onward=5)
"""Whatever else the account has to do can come between two such reads."""


def read_within(site: Site, place: str, cursor: str | None, reach: Reach = STRIDE) -> ThreadRead:
    """A site that is not paged is read to the end."""
    if site.limits.paged:
        return cast(PagedSite, site).read_thread(place, cursor, reach)
    return site.read_thread(place, cursor)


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
