"""Reads a thread page by its layout.

Each part is cut out of the tree once it is read, the body first, so nothing that a player wrote
can pass for an author, a time, an edit mark or a link to the next page.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from selectolax.lexbor import LexborHTMLParser, LexborNode

from parsers.pages.layout import Facts, Layout, first, text_of
from parsers.pages.links import neighbours
from parsers.pages.page import Page, PageError, Trouble, oldest_first, runs_backwards
from parsers.pages.times import Calendar, Stamp, exact_time
from parsers.posts import Post

_ID = re.compile(r"[A-Za-z_-]*([1-9]\d{0,17})")
_NUMBER = re.compile(r"\d[\d,.]{0,10}")
_TITLE = re.compile(r'<(?:span|abbr|time)[^>]* title="([^"]*)"')
_USER_ID = re.compile(
    r"[?&;](?:u|uid|userid|showuser)=(\d+)"
    r"|(?:members?|profile|user)/(?:[^/?]*\.(\d+)(?:/|$)|(\d+)(?:[-/]|$))"
    r"|member\.php[?/](\d+)|\b(?:user-|member|u)(\d+)(?:\.html|/|$)"
)

_Shown = datetime | str
"""An exact time, or text that can be read only once the whole page's habits are known."""


@dataclass(slots=True)
class _Draft:
    id: str
    html: str
    author: str
    author_id: str | None
    time: _Shown
    edit: _Shown | None
    number: int | None


def read_layout(
    tree: LexborHTMLParser, layout: Layout, url: str | None, calendar: Calendar
) -> Page | None:
    """The page, or None if it holds no post in this layout."""
    found = list(_bodies(tree, layout))
    if not found:
        return None
    htmls = [_take_body(body, layout) for _, _, body in found]
    hidden = _hidden(tree, layout)
    drafts = [
        _draft(post_id, post, *taken, layout)
        for (post_id, post, _), taken in zip(found, htmls, strict=True)
        if post.mem_id not in hidden
    ]
    if drafts and not any(draft.author for draft in drafts):
        raise PageError(
            Trouble.UNRECOGNISED,
            "The posts on this page show no author where one is expected. "
            'For a custom theme, set the "author" selector in the game file.',
        )
    posts = _dated(drafts, tree, layout, calendar)
    after, before = neighbours(tree, layout, url)
    locked = _locked(tree, layout)
    return Page(layout.engine, oldest_first(posts), after, before, locked, runs_backwards(posts))


def _bodies(tree: LexborHTMLParser, layout: Layout) -> Iterator[tuple[str, LexborNode, LexborNode]]:
    """Each post's id, element and body. Adverts have no id, and stubs of deleted posts no body."""
    ids: set[str] = set()
    bodies: set[int] = set()
    for css in layout.post:
        for post in tree.css(css):
            post_id = _post_id(post, layout)
            if post_id is None or post_id in ids or not bodies.isdisjoint(_lineage(post)):
                continue
            if (body := first(post, layout.body)) is not None and body.mem_id not in bodies:
                ids.add(post_id)
                bodies.add(body.mem_id)
                yield post_id, post, body
        if ids:
            return


def _lineage(node: LexborNode | None) -> Iterator[int]:
    while node is not None:
        yield node.mem_id
        node = node.parent


def _post_id(post: LexborNode, layout: Layout) -> str | None:
    if (own := _id_of(post)) is not None:
        return own
    anchor = first(post, layout.anchor)
    return None if anchor is None else _id_of(anchor)


def _id_of(node: LexborNode) -> str | None:
    attributes = node.attrs
    for name in ("id", "data-content", "data-node-id", "data-post-id", "name"):
        if found := _ID.fullmatch(attributes.get(name) or ""):
            return found[1]
    return None


def _take_body(body: LexborNode, layout: Layout) -> tuple[str, _Shown | None]:
    edit = _take_edit(body, layout) if layout.edit_in_body else None
    for css in layout.furniture:
        for node in body.css(css):
            node.decompose(recursive=False)
    html = (body.inner_html or "").strip()
    body.decompose(recursive=False)
    return html, edit


def _take_edit(scope: LexborNode, layout: Layout) -> _Shown | None:
    mark = first(scope, layout.edit)
    if mark is None or not mark.text().strip():
        return None
    mark.decompose(recursive=False)
    inner = mark.css_first("time[datetime], [data-time]")
    for name in mark.css("a[href*=member], a[href*=profile]") if inner is None else ():
        name.decompose(recursive=False)
    return _shown(mark if inner is None else inner)


def _hidden(tree: LexborHTMLParser, layout: Layout) -> set[int]:
    """The elements that are, or hold, a mark of being hidden."""
    return {held for css in layout.hidden for mark in tree.css(css) for held in _lineage(mark)}


def _draft(
    post_id: str, post: LexborNode, html: str, edit: _Shown | None, layout: Layout
) -> _Draft:
    author, author_id, time = layout.facts(post) if layout.facts else Facts()
    if not layout.edit_in_body:
        edit = _take_edit(post, layout)
    if not (author and author_id) and (name := first(post, layout.author)) is not None:
        author, author_id = author or text_of(name), author_id or user_id(name)
        name.decompose(recursive=False)
    number = _NUMBER.search(text_of(first(post, layout.number)))
    position = int(number[0].replace(",", "").replace(".", "")) if number else None
    shown = time or _shown(first(post, layout.time))
    return _Draft(post_id, html, author or "", author_id, shown, edit, position)


def user_id(name: LexborNode) -> str | None:
    """The site's id for the user whom this element, or the link in or around it, names."""
    link = name if name.tag == "a" else name.css_first("a") or name.parent
    for node in (name, link):
        if node is None:
            continue
        if stated := node.attrs.get("data-user-id"):
            return stated.lstrip("0") or None
        if found := _USER_ID.search(node.attrs.get("href") or ""):
            return found[found.lastindex or 0].lstrip("0") or None
    return None


def _shown(node: LexborNode | None) -> _Shown:
    if node is None:
        return ""
    for name in ("datetime", "data-timestamp", "data-time", "content"):
        if (value := node.attrs.get(name)) and (time := exact_time(value)):
            return time
    # Beside "2 hours ago" or "Yesterday", a tooltip often has the date.
    return " ".join([*_TITLE.findall(node.html or ""), node.text()])


def _dated(
    drafts: list[_Draft], tree: LexborHTMLParser, layout: Layout, calendar: Calendar
) -> list[Post]:
    texts = [each for draft in drafts for each in (draft.time, draft.edit) if isinstance(each, str)]
    if texts:
        clock = text_of(first(tree, layout.clock))
        calendar = calendar.ordered_like([clock, *texts]).set_by(clock)

    def stamp(shown: _Shown | None) -> Stamp:
        return calendar.read(shown) if isinstance(shown, str) else Stamp(shown)

    posts = []
    for draft in drafts:
        time, minutes_only = stamp(draft.time)
        posts.append(
            Post(
                id=draft.id,
                author=draft.author,
                html=draft.html,
                time=time,
                author_id=draft.author_id,
                edited=draft.edit is not None,
                edit_time=stamp(draft.edit).time,
                minutes_only=minutes_only,
                number=draft.number,
            )
        )
    return posts


def _locked(tree: LexborHTMLParser, layout: Layout) -> bool | None:
    if first(tree, layout.locked) is not None:
        return True
    return False if first(tree, layout.unlocked) is not None else None
