"""A page of a thread, as HTML or as a site's JSON, read into posts. One module an engine."""

import json
from collections.abc import Mapping
from datetime import UTC, datetime, tzinfo
from itertools import product

from bs4 import UnicodeDammit
from selectolax.lexbor import LexborHTMLParser

from parsers.errors import InputError
from parsers.pages import (
    discourse,
    invision,
    mybb,
    old_reddit,
    phpbb,
    reddit,
    smf,
    vbulletin,
    xenforo,
)
from parsers.pages.finding import FoundPost, find_posts, find_unwrapped
from parsers.pages.layout import SELECTORS, Layout, first
from parsers.pages.page import Page, PageError, Trouble
from parsers.pages.reader import read_posts
from parsers.pages.times import Calendar
from parsers.pages.trouble import cut_off, explain, is_unfinished

__all__ = ["ENGINES", "MAX_PAGE_BYTES", "SELECTORS", "Page", "PageError", "Trouble", "read_page"]

MAX_PAGE_BYTES = 20_000_000

_LAYOUTS = (
    *smf.LAYOUTS,
    *mybb.LAYOUTS,
    *phpbb.LAYOUTS,
    *vbulletin.LAYOUTS,
    *xenforo.LAYOUTS,
    *invision.LAYOUTS,
    *discourse.LAYOUTS,
)
_JSON_READERS = {"discourse": discourse.read_json, "reddit": reddit.read_json}

ENGINES = tuple(sorted({layout.engine for layout in _LAYOUTS} | _JSON_READERS.keys()))


def read_page(
    content: bytes | str,
    url: str | None = None,
    engine: str | None = None,
    zone: tzinfo = UTC,
    now: datetime | None = None,
    selectors: Mapping[str, str] | None = None,
    *,
    day_first: bool = False,
) -> Page:
    """The posts that players can see on a page, or a `PageError` that says why there are none.

    `now` is the site's time when it served the page; "Today" and "2 minutes ago" need it. `zone`
    and `day_first` are the account's settings, and give way to what the page itself shows.
    A time that cannot be read is None.
    """
    if engine is not None and engine not in ENGINES:
        raise InputError(f'There is no engine "{engine}". Use one of: {", ".join(ENGINES)}.')
    if len(content) > MAX_PAGE_BYTES:
        limit = f"{MAX_PAGE_BYTES:,} bytes"
        raise PageError(Trouble.TOO_LARGE, f"The page is larger than the limit of {limit}.")
    if isinstance(content, bytes):
        # UTF-8 comes first, as a saved page often keeps the label of the board's old encoding.
        saved = UnicodeDammit(
            content, smart_quotes_to="xml", is_html=True, user_encodings=["utf-8"]
        )
        content = saved.unicode_markup or ""
    source = content.removeprefix("\ufeff").encode(errors="replace")
    if source[:200].lstrip().startswith((b"{", b"[")):
        return _read_json(source, engine)
    tree = LexborHTMLParser(source)
    layout, found = _recognise(tree, _candidates(engine, selectors))
    if layout is None or layout.engine == "discourse":
        topic = discourse.preloaded(tree) if engine in (None, "discourse") else None
        if topic is not None:
            return _read_json(topic, engine)
    if layout is None:
        return _read_other(tree, source, engine)
    if is_unfinished(source) and first(tree, layout.footer) is None:
        raise cut_off()
    return read_posts(tree, layout, found, url, Calendar(zone, now, day_first))


def _read_other(tree: LexborHTMLParser, source: bytes, engine: str | None) -> Page:
    # A browser that shows JSON as text saves it inside a page.
    shown = tree.css_first("body > pre:first-child")
    if shown and shown.text().lstrip().startswith(("{", "[")):
        return _read_json(shown.text(), engine)
    page = old_reddit.read_html(tree) if engine in (None, "reddit") else None
    if page is None or is_unfinished(source):
        raise explain(tree, source)
    return page


def _recognise(
    tree: LexborHTMLParser, layouts: list[Layout]
) -> tuple[Layout | None, list[FoundPost]]:
    for find, layout in product((find_posts, find_unwrapped), layouts):
        if found := find(tree, layout):
            return layout, found
    return None, []


def _candidates(engine: str | None, selectors: Mapping[str, str] | None) -> list[Layout]:
    layouts = [layout for layout in _LAYOUTS if engine in (None, layout.engine)]
    return [layout.overridden(selectors) for layout in layouts] if selectors else layouts


def _read_json(text: bytes | str, engine: str | None) -> Page:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise PageError(Trouble.CUT_OFF, f"The JSON is damaged or cut off: {error}.") from None
    for name, read in _JSON_READERS.items():
        try:
            if engine in (None, name) and (page := read(data)):
                return page
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
            message = f"The JSON looks like {name.title()}'s, but its posts are not complete."
            raise PageError(Trouble.UNRECOGNISED, message) from None
    raise PageError(
        Trouble.UNRECOGNISED, "The JSON is neither a Discourse topic nor a Reddit thread."
    )
