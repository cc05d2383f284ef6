"""Reads a thread page by its layout.

Each part is cut out of the tree once it is read, the body first, so nothing that a player wrote
can pass for an author, a time, an edit mark or a link to the next page. It also leaves less to
search.
"""

import re
from dataclasses import dataclass
from datetime import datetime

from selectolax.lexbor import LexborHTMLParser, LexborNode

from parsers.pages.finding import FoundPost
from parsers.pages.layout import Facts, Layout, first, lineage, text_of
from parsers.pages.links import neighbours
from parsers.pages.page import Page, PageError, Trouble, oldest_first, runs_backwards
from parsers.pages.times import Calendar, Stamp, exact_time
from parsers.posts import Post

_NUMBER = re.compile(r"\d[\d,.]{0,10}")
_USER_ID = re.compile(
    r"[?&;/](?:(?:u|uid|userid|showuser)=(\d+)"
    r"|(?:members?|profile|user)/(?:[^/?]*\.(\d+)(?:/|$)|(\d+)(?:[-/]|$))"
    r"|member\.php[?/](\d+)|(?:user-|member|u)(\d+)(?:\.html|/|$))"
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


def read_posts(
    tree: LexborHTMLParser,
    layout: Layout,
    found: list[FoundPost],
    url: str | None,
    calendar: Calendar,
) -> Page:
    """The page on which these posts were found."""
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
    for each in found:
        each.post.decompose(recursive=False)
    posts = _dated(drafts, tree, layout, calendar)
    after, before = neighbours(tree, layout, url)
    locked = _locked(tree, layout)
    return Page(layout.engine, oldest_first(posts), after, before, locked, runs_backwards(posts))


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
    if mark is None or not mark.text(strip=True):
        return None
    mark.decompose(recursive=False)
    inner = mark.css_first("time[datetime], [data-time]")
    for name in mark.css("a[href*=member], a[href*=profile]") if inner is None else ():
        name.decompose(recursive=False)
    return _shown(mark if inner is None else inner)


def _hidden(tree: LexborHTMLParser, layout: Layout) -> set[int]:
    """The elements that are, or hold, a mark of being hidden."""
    return {
        each.mem_id for css in layout.hidden for mark in tree.css(css) for each in lineage(mark)
    }


def _draft(
    post_id: str, post: LexborNode, html: str, edit: _Shown | None, layout: Layout
) -> _Draft:
    author, author_id, time = layout.facts(post) if layout.facts else Facts()
    if not layout.edit_in_body:
        edit = _take_edit(post, layout)
    if not (author and author_id) and (name := first(post, layout.author)) is not None:
        author, author_id = author or text_of(name), author_id or user_id(name)
        name.decompose(recursive=False)
    if author_id is None and (link := first(post, layout.profile)) is not None:
        author_id = user_id(link)
    if isinstance(edit, str):
        # A name can look like a date.
        edit = edit.replace(f" {author};", " ").replace(f" {author} on ", " ")
    counter = first(post, layout.number)
    number = None if counter is None else _NUMBER.search(counter.text())
    position = int(number[0].replace(",", "").replace(".", "")) if number else None
    shown = time or _shown(first(post, layout.time))
    return _Draft(post_id, html, author or "", author_id, shown, edit, position)


def user_id(name: LexborNode) -> str | None:
    """The site's id for the user whom this element, or the link in or around it, names."""
    link = name if name.tag == "a" else name.css_first("a") or name.parent
    attributes = (name if link is None else link).attributes
    stated = attributes.get("data-user-id") or name.attrs.get("data-user-id")
    return (stated.lstrip("0") or None) if stated else user_id_in(attributes.get("href") or "")


def user_id_in(address: str) -> str | None:
    """The id in a link to a profile. Guests are user 0, and have none."""
    found = _USER_ID.search(f"/{address}")
    return (found[found.lastindex or 0].lstrip("0") or None) if found else None


def _shown(node: LexborNode | None) -> _Shown:
    if node is None:
        return ""
    attributes = node.attributes
    for name in ("datetime", "data-timestamp", "data-time", "content"):
        if name in attributes and (time := exact_time(attributes[name])):
            return time
    return _with_tooltips(node)


def _with_tooltips(node: LexborNode) -> str:
    """Beside "2 hours ago" or "Yesterday", a tooltip often has the date."""
    tip = node.css_first("span[title], abbr[title]")
    return node.text() if tip is None else f"{tip.attrs.get('title')} ; {node.text()}"


def _dated(
    drafts: list[_Draft], tree: LexborHTMLParser, layout: Layout, calendar: Calendar
) -> list[Post]:
    texts = [each for draft in drafts for each in (draft.time, draft.edit) if isinstance(each, str)]
    if texts:
        line = first(tree, layout.clock)
        clock = "" if line is None else " ".join(_with_tooltips(line).split())
        calendar = calendar.ordered_like([clock, *texts]).set_by(clock)

    def stamp(shown: _Shown) -> Stamp:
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
                edit_time=None if draft.edit is None else stamp(draft.edit).time,
                minutes_only=minutes_only,
                number=draft.number,
            )
        )
    return posts


def _locked(tree: LexborHTMLParser, layout: Layout) -> bool | None:
    if first(tree, layout.locked) is not None:
        return True
    return False if first(tree, layout.unlocked) is not None else None
