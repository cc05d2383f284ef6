"""A submission's page on old.reddit.com, as a browser saves it."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from parsers.pages.page import Page, PageError, Trouble
from parsers.pages.reddit import by_time, replies_to
from parsers.pages.times import exact_time
from parsers.posts import Post

_FOLDED = re.compile(r"morechildren\(this,\s*'[^']*',\s*'[^']*',\s*'([^']*)'")


def _classes(node: LexborNode) -> list[str]:
    return (node.attrs.get("class") or "").split() if node.is_element_node else []


def _part(thing: LexborNode, name: str) -> LexborNode | None:
    """A comment's own part, and not that of a reply inside it."""
    return next((child for child in thing.iter() if name in _classes(child)), None)


def _id(thing: LexborNode) -> str:
    """A deleted comment keeps only its anchor."""
    if found := re.search(r"\bid-t[13]_(\w+)", thing.attrs.get("class") or ""):
        return found[1]
    holder = _part(thing, "parent")
    anchor = holder.css_first("a[name]") if holder else None
    name = thing.attrs.get("data-fullname") or (anchor and anchor.attrs.get("name")) or ""
    return name.rpartition("_")[2]


def _above(node: LexborNode) -> LexborNode | None:
    """The comment under which this stands."""
    parent = node.parent
    while parent is not None and "comment" not in _classes(parent):
        parent = parent.parent
    return parent


def _post(thing: LexborNode) -> Post | None:
    entry = _part(thing, "entry")
    # Moderators are shown a removed comment, marked as spam.
    if entry is None or {"deleted", "spam"} & set(_classes(thing)):
        return None
    author, body = entry.css_first(".tagline a.author"), entry.css_first(".usertext-body .md")
    if author is None or body is None:
        return None
    written = entry.css_first(".tagline time:not(.edited-timestamp)")
    edited = entry.css_first(".tagline time.edited-timestamp")
    user = re.search(r"\bid-t2_(\w+)", author.attrs.get("class") or "")
    return Post(
        id=_id(thing),
        author=thing.attrs.get("data-author") or author.text(strip=True),
        html=body.html or "",
        time=exact_time(written.attrs.get("datetime")) if written else None,
        author_id=user[1] if user else None,
        edited=edited is not None,
        edit_time=exact_time(edited.attrs.get("datetime")) if edited else None,
    )


def _missing(area: LexborNode) -> Iterator[str]:
    for link in area.css(".morecomments a"):
        folded = _FOLDED.search(link.attrs.get("onclick") or "")
        ids = folded[1].rpartition(":")[2].split(",") if folded else ["more"]
        yield from (each.removeprefix("t1_") for each in ids)
    for link in area.css(".deepthread"):
        if parent := _above(link):
            yield replies_to(_id(parent))


def read_html(tree: LexborHTMLParser) -> Page | None:
    """None if this is no page of Reddit's."""
    if tree.css_first("shreddit-app"):
        raise PageError(
            Trouble.UNRECOGNISED,
            "This is Reddit's new design, which leaves comments out. Put old.reddit.com in the"
            " address, or .json after it, and save that page.",
        )
    area, submission = tree.css_first("div.commentarea"), tree.css_first(".thing.link")
    if area is None or submission is None:
        return None
    submission = tree.css_first("#siteTable .thing.link") or submission
    things = area.css(".thing.comment")
    shown = {_id(thing) for thing in things}
    shown |= {replies_to(_id(parent)) for parent in map(_above, things) if parent}
    return Page(
        "reddit",
        by_time(post for post in map(_post, things) if post),
        locked="locked" in _classes(submission),
        missing=tuple(each for each in _missing(area) if each not in shown),
        thread=_id(submission),
        shown=frozenset(shown),
        branch=tree.css_first("body.comment-permalink-page") is not None,
    )
