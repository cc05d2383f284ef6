"""Every post as first seen, and as last seen. `place` is the thread that it is in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlite_utils import Database

from modbot.game.live.inputs import Edit
from modbot.store.codec import encode, post_from
from parsers.posts import Post


@dataclass(frozen=True, slots=True)
class ResumePoint:
    """A read from `cursor` must meet every stored post from `position` on."""

    cursor: str | None
    position: int


@dataclass(frozen=True, slots=True)
class PostChanges:
    new: tuple[Post, ...]
    edits: tuple[Edit, ...]


class Posts:
    def __init__(self, db: Database) -> None:
        self._db = db

    def absorb(
        self, game: str, place: str, posts: Sequence[Post], cursor: str | None
    ) -> PostChanges:
        """Store a read's posts, which are met again by reading from `cursor`."""
        new, edits = [], []
        for post in posts:
            row = self._db.execute(
                "select position, coalesce(latest, body), deleted from posts "
                "where game = ? and place = ? and id = ?",
                (game, place, post.id),
            ).fetchone()
            if row is None:
                self._db.execute(
                    "insert into posts (game, place, id, cursor, body) values (?, ?, ?, ?, ?)",
                    (game, place, post.id, cursor, encode(post)),
                )
                new.append(post)
                continue
            before = post_from(row[1])
            if before.html != post.html:
                edits.append(Edit(before, post))
            if before.html != post.html or row[2]:
                self._db.execute(
                    "update posts set latest = ?, deleted = 0 where position = ?",
                    (encode(post), row[0]),
                )
        return PostChanges(tuple(new), tuple(edits))

    def bookmark(self, game: str, place: str, post: str) -> ResumePoint | None:
        """Where to start in order to read this post again."""
        row = self._db.execute(
            "select cursor, position from posts where game = ? and place = ? and id = ?",
            (game, place, post),
        ).fetchone()
        return ResumePoint(*row) if row else None

    def bury(self, game: str, place: str, start: ResumePoint, seen: Sequence[Post]) -> list[Edit]:
        """Mark as deleted the posts that a read from `start` should have met, and did not."""
        present = {post.id for post in seen}
        rows = self._db.execute(
            "select position, id, coalesce(latest, body) from posts "
            "where game = ? and place = ? and position >= ? and not deleted order by position",
            (game, place, start.position),
        ).fetchall()
        gone = [(position, body) for position, id, body in rows if id not in present]
        for position, _ in gone:
            self._db.execute("update posts set deleted = 1 where position = ?", (position,))
        return [Edit(post_from(body), None) for _, body in gone]

    def first_seen(self, game: str, place: str) -> Iterator[Post]:
        """The posts that are still there, oldest first, as they counted."""
        rows = self._db.execute(
            "select body from posts where game = ? and place = ? and not deleted order by position",
            (game, place),
        )
        return (post_from(body) for (body,) in rows)

    def ids(self, game: str, place: str) -> list[str]:
        """Of the posts that are still there, oldest first."""
        rows = self._db.execute(
            "select id from posts where game = ? and place = ? and not deleted order by position",
            (game, place),
        )
        return [id for (id,) in rows]
