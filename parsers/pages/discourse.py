"""Discourse: a topic's JSON, the same JSON preloaded in a page, and the view for crawlers."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from parsers.pages.layout import Layout
from parsers.pages.page import Page, storable
from parsers.pages.times import exact_time
from parsers.posts import Post

# The other types are notices such as "this topic was closed", and whispers among staff.
_REGULAR, _STAFF_COLOUR = 1, 2
_SYSTEM = -1
_TOPIC_LINK = re.compile(r'href="[^"]*/t/[^/"]+/(\d+)"')
TAIL = 20
"""The notice that closed a topic is among so many of its last posts."""
REST = "rest"
"""Among a page's `missing`: the topic is too long for its JSON to list the other posts."""

LAYOUTS = (
    # This view has no post ids, so a post's number stands in for its id.
    Layout(
        engine="discourse",
        post=(".crawler-post[id^=post_]",),
        body=(".post",),
        author=(".creator [itemprop=name]", ".creator a"),
        time=("time[datetime]", "[itemprop=datePublished]"),
        number=("span[itemprop=position]",),
        next=("link[rel=next], a[rel=next]",),
        previous=("link[rel=prev], a[rel=prev]",),
        footer=("footer",),
    ),
)


def read_post(post: Mapping[str, Any]) -> Post | None:
    """One post of the API, or None if players cannot see it."""
    gone = post.get("hidden") or post.get("deleted_at") or post.get("user_deleted")
    kind = post.get("post_type", _REGULAR)
    # Older notices have the staff colour too, but come from the system's user, number -1.
    spoken = kind == _REGULAR or (kind == _STAFF_COLOUR and post.get("user_id") != _SYSTEM)
    if gone or not spoken:
        return None
    # `updated_at` also moves when nobody edited, so only a new version counts as a mark.
    edited = int(post.get("version") or 1) > 1
    return Post(
        id=str(int(post["id"])),
        author=storable(post["username"] or ""),
        html=storable(post["cooked"]),
        time=exact_time(post.get("created_at")),
        author_id=str(post["user_id"]) if post.get("user_id") else None,
        edited=edited,
        edit_time=exact_time(post.get("updated_at")) if edited else None,
        number=int(post["post_number"]) if post.get("post_number") else None,
    )


def closing_notice(posts: Sequence[Mapping[str, Any]]) -> Mapping[str, Any] | None:
    """The site's own word that it has closed a topic. No member can write one."""
    closings = (post for post in reversed(posts) if post.get("action_code") == "closed.enabled")
    return next((post for post in closings if post.get("user_id") == _SYSTEM), None)


def sequel_in(notice: Mapping[str, Any]) -> str | None:
    """The id of the topic that goes on from a full one. The link is added some seconds late."""
    link = _TOPIC_LINK.search(notice["cooked"])
    return link[1] if link else None


def read_json(data: Any) -> Page | None:
    """A topic, or a batch of its posts. None if this is not Discourse's JSON."""
    if not isinstance(data, dict) or "post_stream" not in data:
        return None
    stream = data["post_stream"]
    held = {post["id"] for post in stream["posts"]}
    posts = [post for post in map(read_post, stream["posts"]) if post]
    listed = [REST] if stream.get("isMegaTopic") else stream.get("stream", ())
    return Page(
        engine="discourse",
        posts=tuple(sorted(posts, key=lambda post: post.number or 0)),
        locked=bool(data["closed"] or data.get("archived")) if "closed" in data else None,
        missing=tuple(str(post) for post in listed if post not in held),
    )


def preloaded(tree: LexborHTMLParser) -> str | None:
    """The topic's JSON, which the page for browsers carries."""
    holder = tree.css_first("#data-preloaded")
    if holder is None:
        return None
    try:
        store = json.loads(holder.attrs.get("data-preloaded") or holder.text())
        topics = [value for key, value in store.items() if key.removeprefix("topic_").isdecimal()]
    except (ValueError, AttributeError, RecursionError):
        return None
    return topics[0] if topics and isinstance(topics[0], str) else None
