"""The plain HTML that most posts are in, which reads the same without a browser's repairs.

Setting up a full parser costs more than reading a short post. No rule of the HTML standard moves
or closes the tags here, so long as each closes in its turn and no link is inside a link.
"""

import re
from collections.abc import Iterator
from html import unescape

Token = tuple[str, str, str, str]
"""A tag's slash if it closes, its name and its attributes, then the text after it."""

_TAG = re.compile(
    r"<(/?)(br|span|div|blockquote|cite|a|img|b|strong|i|em|u|s|font)"
    r'((?: [a-z-]++="[^"<]*+")*+) ?/?>'
)
_ATTRIBUTE = re.compile(r' ([a-z-]+)="([^"]*)"')
_ODD_REFERENCE = re.compile(r"&#(?!0?39;)")
_SURROGATE = re.compile("[\ud800-\udfff]")


def tokens(html: str) -> Iterator[Token] | None:
    """A post's tokens, or None if it has any other kind of tag, or a troublesome character."""
    if "\0" in html or "\r" in html or _ODD_REFERENCE.search(html):
        return None
    if not html.isascii() and _SURROGATE.search(html):
        return None
    parts = _TAG.split(html)
    if len(parts) // 4 != html.count("<"):
        return None
    each = iter(["", "br", "", *parts])  # The first text needs a tag, and this one changes nothing.
    return zip(each, each, each, each, strict=True)


def attributes_in(text: str) -> dict[str, str]:
    """Of an attribute that comes twice, the first counts."""
    return {name: unescape(value) for name, value in reversed(_ATTRIBUTE.findall(text))}
