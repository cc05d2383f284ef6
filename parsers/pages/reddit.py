"""Reddit's JSON: a submission's comment tree, a listing of comments, or `morechildren`."""

import html
import re
from collections.abc import Iterator, Mapping
from typing import Any

from parsers.pages.page import Page, storable
from parsers.pages.times import exact_time
from parsers.posts import Post

_PARAGRAPH = re.compile(r"<(p|li)>.*?</\1>", re.DOTALL)


def as_typed(body: str) -> str:
    """Reddit leaves a single line end raw inside a paragraph, where HTML reads it as a space."""
    return _PARAGRAPH.sub(lambda paragraph: paragraph[0].replace("\n", "<br>"), body)


def read_comment(comment: Mapping[str, Any]) -> Post | None:
    """One comment's `data`, or None if it was deleted or removed."""
    author = comment.get("author")
    # Moderators are served the text of a removed comment, with these marks.
    removed = comment.get("removed") or comment.get("spam") or comment.get("banned_by")
    if removed or author in (None, "[deleted]"):
        return None
    body = storable(comment["body_html"])
    edited = comment.get("edited")
    return Post(
        id=storable(comment["id"]),
        author=storable(author),
        # Unless it was asked for with raw_json=1, the HTML comes escaped once more.
        html=html.unescape(body) if body.startswith("&lt;") else body,
        time=exact_time(comment.get("created_utc")),
        author_id=str(comment.get("author_fullname") or "").removeprefix("t2_") or None,
        edited=bool(edited),
        edit_time=None if isinstance(edited, bool) else exact_time(edited),
    )


def read_json(data: Any) -> Page | None:
    """Comments at every depth, by time. None if this is not Reddit's JSON."""
    things = list(_things(data))
    if not any(kind in ("t1", "t3") for kind, _ in things):
        return None
    submissions = [thing for kind, thing in things if kind == "t3"]
    if len(submissions) > 1:
        return None
    posts = [post for kind, thing in things if kind == "t1" and (post := read_comment(thing))]
    posts.sort(key=lambda post: (post.time.timestamp() if post.time else 0, len(post.id), post.id))
    held = {thing["id"] for kind, thing in things if kind == "t1"}
    missing = [
        str(comment)
        for kind, thing in things
        if kind == "more"
        # "Continue this thread" lists no children, and only its parent says where to go on.
        for comment in thing["children"] or [f"{thing['parent_id']}/replies"]
        if comment not in held
    ]
    locked = bool(submissions[0].get("locked")) if submissions else None
    return Page("reddit", tuple(posts), locked=locked, missing=tuple(missing))


def _things(data: Any) -> Iterator[tuple[str, Any]]:
    waiting = [data]
    while waiting:
        match waiting.pop():
            case [*several]:
                waiting += several
            case {"kind": "Listing", "data": {"children": children}}:
                waiting.append(children)
            case {"json": {"data": {"things": children}}}:
                waiting.append(children)
            case {"kind": str(kind), "data": dict(thing)}:
                yield kind, thing
                waiting.append(thing.get("replies"))
