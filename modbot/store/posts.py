"""Every post as first seen, and as last seen. `place` is the thread that it is in.

What a read finds waits as a finding until the game is given it, so a long read can go in steps.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlite_utils import Database

from modbot.game.live.inputs import Edit
from modbot.store.codec import decode, encode
from parsers.posts import Post


@dataclass(frozen=True, slots=True)
class ResumePoint:
    """A read from `cursor` to the end must meet every stored post from `position` on."""

    cursor: str | None
    position: int


@dataclass(frozen=True, slots=True)
class PostChanges:
    new: tuple[Post, ...]
    edits: tuple[Edit, ...]


@dataclass(frozen=True, slots=True)
class _Kept:
    position: int
    latest: Post
    deleted: bool
    cursor: str | None


class Posts:
    def __init__(self, db: Database) -> None:
        self._db = db

    def _kept(self, game: str, place: str, post: str) -> _Kept | None:
        row = self._db.execute(
            "select position, coalesce(latest, body), deleted, cursor from posts "
            "where game = ? and place = ? and id = ?",
            (game, place, post),
        ).fetchone()
        if row is None:
            return None
        position, body, deleted, cursor = row
        return _Kept(position, decode(Post, body), bool(deleted), cursor)

    def note(
        self,
        game: str,
        place: str,
        posts: Iterable[Post],
        cursor: str | None,
        cursors: Mapping[str, str] | None = None,
    ) -> bool:
        """Posts that are met again from `cursor`, or from their own. True if any is news."""
        news = False
        for post in posts:
            kept, own = self._kept(game, place, post.id), (cursors or {}).get(post.id)
            if kept is None or kept.deleted or kept.latest.html != post.html:
                self._find(game, place, post.id, own or cursor, encode(post))
                news = True
            elif own and own != kept.cursor:
                query = "update posts set cursor = ? where position = ?"
                self._db.execute(query, (own, kept.position))
        return news

    def note_deleted(self, game: str, place: str, posts: Iterable[str]) -> None:
        for post in posts:
            self._find(game, place, post, None, None)

    def _find(self, game: str, place: str, post: str, cursor: str | None, body: str | None) -> None:
        self._db.execute(
            "insert into findings (game, place, id, cursor, body) values (?, ?, ?, ?, ?) "
            "on conflict (game, place, id) do update set body = excluded.body",
            (game, place, post, cursor, body),
        )

    def take(self, game: str, place: str, until: datetime | None = None) -> PostChanges:
        """All that was noted since the last time, less what happened after `until`."""
        query = "select position, id, cursor, body from findings where game = ? and place = ?"
        found = self._db.execute(f"{query} order by position", (game, place)).fetchall()
        new, edits = [], []
        for position, id, cursor, body in found:
            kept, post = self._kept(game, place, id), decode(Post, body) if body else None
            time = Edit(kept.latest, post).time if kept else post.time if post else None
            if until and time and time > until:
                continue
            self._db.execute("delete from findings where position = ?", (position,))
            if kept:
                if post is None or post.html != kept.latest.html:
                    edits.append(Edit(kept.latest, post))
                self._db.execute(
                    "update posts set latest = coalesce(?1, latest), deleted = ?1 is null "
                    "where position = ?2",
                    (body, kept.position),
                )
            elif post:
                new.append(post)
                self._db.execute(
                    "insert into posts (game, place, id, cursor, body) values (?, ?, ?, ?, ?)",
                    (game, place, id, cursor, body),
                )
        return PostChanges(tuple(new), tuple(edits))

    def absorb(
        self, game: str, place: str, posts: Sequence[Post], cursor: str | None
    ) -> PostChanges:
        self.note(game, place, posts, cursor)
        return self.take(game, place)

    def bookmark(self, game: str, place: str, post: str) -> ResumePoint | None:
        """Where to start in order to read this post again. None if it is not there to be read."""
        kept = self._kept(game, place, post)
        return ResumePoint(kept.cursor, kept.position) if kept else None

    def cursor_at(self, game: str, place: str, text: str) -> str | None:
        """Where to start in order to meet the first post that was seen to hold this text."""
        for table, body in (("posts", "coalesce(latest, body)"), ("findings", "body")):
            query = f"select cursor from {table} where game = ? and place = ? and instr({body}, ?)"
            if row := self._db.execute(
                f"{query} order by position", (game, place, text)
            ).fetchone():
                return str(row[0] or "")
        return None

    def ids_from(self, game: str, place: str, position: int) -> list[str]:
        """The posts that are still there, from a `ResumePoint`'s on."""
        return self._ids(game, place, "position >= ? order by position", position)

    def ids_between(self, game: str, place: str, first: int, last: int | None) -> list[str]:
        """The posts that are still there, on a site whose ids are numbers."""
        span = "cast(id as integer) between ? and coalesce(?, 9e18)"
        return self._ids(game, place, span, first, last)

    def _ids(self, game: str, place: str, condition: str, *values: object) -> list[str]:
        query = f"select id from posts where game = ? and place = ? and not deleted and {condition}"
        return [id for (id,) in self._db.execute(query, (game, place, *values))]

    def first_seen(self, game: str, place: str) -> Iterator[Post]:
        """The posts that are still there, oldest first, as they counted."""
        rows = self._db.table("posts").rows_where(
            "game = ? and place = ? and not deleted", (game, place), order_by="position"
        )
        return (decode(Post, row["body"]) for row in rows)

    def numbers(self, game: str, place: str) -> dict[str, int | None]:
        """The posts that are still there, oldest first: each id, and any number shown with it."""
        rows = self._db.execute(
            "select id, json_extract(body, '$.number') from posts "
            "where game = ? and place = ? and not deleted order by position",
            (game, place),
        )
        return dict(rows.fetchall())
