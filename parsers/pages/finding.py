"""Finds the posts on a page, before anything is read from them."""

import re
from itertools import islice, takewhile
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from parsers.pages.layout import Layout, first, lineage

_ID = re.compile(r"[A-Za-z_-]*([1-9]\d{0,17})")
_DEEPEST_ANCHOR = 16


class FoundPost(NamedTuple):
    id: str
    post: LexborNode
    body: LexborNode


def find_posts(tree: LexborHTMLParser, layout: Layout) -> list[FoundPost]:
    """Posts in the engine's usual wrapper, and any that a theme wraps in its own way."""
    for css in layout.post:
        if found := _with_bodies(tree.css(css), css, layout):
            anchors = next(filter(None, map(tree.css, layout.anchor)), [])
            if len(anchors) > len(found):
                return max(found, find_unwrapped(tree, layout), key=len)
            return found
    return []


def find_unwrapped(tree: LexborHTMLParser, layout: Layout) -> list[FoundPost]:
    """Each post as the smallest element that holds an anchor, a body, an author and a time."""
    for css in layout.anchor:
        wrappers = (_wrapper(anchor, css, layout) for anchor in tree.css(css))
        if found := _with_bodies([each for each in wrappers if each is not None], "*", layout):
            return found
    return []


def _wrapper(anchor: LexborNode, css: str, layout: Layout) -> LexborNode | None:
    own = _id_of(anchor)

    def alone(node: LexborNode) -> bool:
        return all(_id_of(other) in (own, None) for other in node.css(css))

    holders = [
        node
        for node in takewhile(alone, islice(lineage(anchor.parent), _DEEPEST_ANCHOR))
        if first(node, layout.body) is not None and first(node, layout.author) is not None
    ]
    dated = (node for node in holders if first(node, layout.time) is not None)
    return next(dated, holders[0] if holders else None)


def _with_bodies(posts: list[LexborNode], css: str, layout: Layout) -> list[FoundPost]:
    """Adverts have no id, stubs of deleted posts no body, and a post inside a body is a forgery."""
    found: dict[str, FoundPost] = {}
    taken: set[int] = set()
    for post in posts:
        post_id = _id_of(post) or _id_of(first(post, layout.anchor))
        if post_id is None or post_id in found or post.mem_id in taken:
            continue
        body = first(post, layout.body)
        if body is not None and body.mem_id not in taken:
            found[post_id] = FoundPost(post_id, post, body)
            taken.add(body.mem_id)
            for inner in body.css(css):
                taken.add(inner.mem_id)
    return list(found.values())


def _id_of(node: LexborNode | None) -> str | None:
    if node is None:
        return None
    attributes = node.attributes
    for name in ("id", "data-content", "data-node-id", "data-post-id", "data-commentid", "name"):
        if (value := attributes.get(name)) and (found := _ID.fullmatch(value)):
            return found[1]
    return None
