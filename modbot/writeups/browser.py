"""A finished post as HTML, much as its site would show it."""

import re
from datetime import UTC, datetime

from markdown_it import MarkdownIt
from markupsafe import Markup

from modbot.writeups.filters import prose
from modbot.writeups.markup import render
from parsers.dialects import Dialect
from parsers.times import moment_in_words
from wording.words import unshielded

_UNIX_TIME = re.compile(r"\[time\](\d{1,10})\[/time\]")
_DISCOURSE = {
    r"\[details=&quot;(.*?)&quot;\]": r"<details><summary>\1</summary>",
    r"\[/details\]": "</details>",
    r"\[u\](.*?)\[/u\]": r"<u>\1</u>",
    r"\[date=(\S+) time=(\d\d:\d\d)[^\]]*\]": r"\1 \2 UTC",
}


def _moment(unix: re.Match[str]) -> str:
    return moment_in_words(datetime.fromtimestamp(int(unix[1]), UTC), "UTC")


def as_html(text: str, dialect: Dialect) -> Markup:
    """Any HTML in the text stays text. A board's custom tags show as they were typed."""
    if dialect.markup != "markdown":
        return Markup(unshielded(render(prose(_UNIX_TIME.sub(_moment, text)), "html")))
    html = MarkdownIt("js-default").render(text)
    for tag, shown in _DISCOURSE.items() if dialect.spoiler else ():
        html = re.sub(tag, shown, html)
    return Markup(html)


def unmarked(text: str) -> str:
    """A host's words without their BBCode."""
    return unshielded(render(prose(text), "plain"))
