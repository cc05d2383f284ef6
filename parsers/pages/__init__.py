"""A page of a thread, as HTML or as a site's JSON, read into posts. One module an engine."""

import json
from collections.abc import Mapping
from datetime import UTC, datetime, tzinfo

from selectolax.lexbor import LexborHTMLParser

from parsers.errors import InputError
from parsers.pages import discourse, invision, mybb, phpbb, reddit, smf, vbulletin, xenforo
from parsers.pages.encoding import decode_page
from parsers.pages.layout import SELECTORS, Layout, first
from parsers.pages.page import Page, PageError, Trouble
from parsers.pages.reader import read_layout
from parsers.pages.times import Calendar
from parsers.pages.trouble import cut_off, explain, is_unfinished

__all__ = ["ENGINES", "MAX_PAGE_BYTES", "SELECTORS", "Page", "PageError", "Trouble", "read_page"]

MAX_PAGE_BYTES = 20_000_000

_LAYOUTS = (
    *xenforo.LAYOUTS,
    *invision.LAYOUTS,
    *vbulletin.LAYOUTS,
    *discourse.LAYOUTS,
    *phpbb.LAYOUTS,
    *smf.LAYOUTS,
    *mybb.LAYOUTS,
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
    charset: str | None = None,
    day_first: bool = False,
) -> Page:
    """The posts that players can see on a page, or a `PageError` that says why there are none.

    `now` is the site's time when it served the page; "Today" and "2 minutes ago" need it. `zone`
    and `day_first` are the account's settings, and give way to what the page itself shows.
    `charset` is the one in the HTTP header. A time that cannot be read is None.
    """
    if engine is not None and engine not in ENGINES:
        raise InputError(f'There is no engine "{engine}". Use one of: {", ".join(ENGINES)}.')
    if len(content) > MAX_PAGE_BYTES:
        limit = f"{MAX_PAGE_BYTES:,} bytes"
        raise PageError(Trouble.TOO_LARGE, f"The page is larger than the limit of {limit}.")
    text = content if isinstance(content, str) else decode_page(content, charset)
    if text[:200].lstrip().startswith(("{", "[")):
        return _read_json(text, engine)
    tree = LexborHTMLParser(text)
    if engine in (None, "discourse") and (topic := discourse.preloaded(tree)):
        return _read_json(topic, engine)
    for layout in _candidates(engine, selectors):
        if page := read_layout(tree, layout, url, Calendar(zone, now, day_first)):
            if is_unfinished(text) and first(tree, layout.footer) is None:
                raise cut_off()
            return page
    raise explain(tree, text)


def _candidates(engine: str | None, selectors: Mapping[str, str] | None) -> list[Layout]:
    layouts = [layout for layout in _LAYOUTS if engine in (None, layout.engine)]
    return [layout.overridden(selectors) for layout in layouts] if selectors else layouts


def _read_json(text: str, engine: str | None) -> Page:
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
