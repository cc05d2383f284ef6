"""Reddit's JSON: a submission's comment tree, a listing of comments, or `morechildren`."""

import html
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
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
    comments = [thing for kind, thing in things if kind == "t1"]
    shown = {str(thing["id"]) for thing in comments}
    shown |= {replies_to(str(thing.get("parent_id")).removeprefix("t1_")) for thing in comments}
    stubs = [thing for kind, thing in things if kind == "more"]
    missing = [
        str(comment)
        for stub in stubs
        # "Continue this thread" lists no children, and only its parent says where to go on.
        for comment in stub["children"] or [replies_to(stub["parent_id"].removeprefix("t1_"))]
        if comment not in shown
    ]
    submission = submissions[0] if submissions else {}
    link = submission.get("id") or next((each.get("link_id") for each in comments), None)
    return Page(
        "reddit",
        by_time(post for post in map(read_comment, comments) if post),
        locked=bool(submission.get("locked")) if submissions else None,
        missing=tuple(missing),
        thread=str(link).removeprefix("t3_") if link else None,
        shown=frozenset(shown),
        branch=not submissions or _is_branch(submission, comments, stubs),
    )


def replies_to(comment: str) -> str:
    """Stands among a page's `missing` for all that hangs under a comment."""
    return f"t1_{comment}/replies"


def by_time(posts: Iterable[Post]) -> tuple[Post, ...]:
    """Times are whole seconds, so ids settle ties."""
    return tuple(
        sorted(posts, key=lambda x: (x.time.timestamp() if x.time else 0, len(x.id), x.id))
    )


def _is_branch(submission: Any, comments: Sequence[Any], stubs: Sequence[Any]) -> bool:
    """A comment's own JSON differs from the submission's only in having a single root."""
    held = {f"t1_{each['id']}" for each in comments}
    roots = [each for each in (*comments, *stubs) if each.get("parent_id") not in held]
    if len(roots) != 1:
        return False
    if str(roots[0].get("parent_id")).startswith("t1_"):
        return True
    named = len(comments) + sum(int(stub.get("count") or 0) for stub in stubs)
    uncounted = any(not stub["children"] for stub in stubs)
    return not uncounted and int(submission.get("num_comments") or 0) > named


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
