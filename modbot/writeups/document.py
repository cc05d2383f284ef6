"""What a template wrote, read into lines and blocks that any site's markup can be made from.

Templates write a few HTML tags, and values are escaped, so no value can add one. Between `<host>`
and `</host>` stands the host's own markup, which is passed on wherever the site can read it.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from html.parser import HTMLParser
from urllib.parse import quote

KEEP = "\ue001"
"""Begins a line of the host's, whose indent stays, and which stays even if it is blank."""

_CONTROLS = re.compile(
    "[\ue000\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
_COLOUR = re.compile(r"#[0-9a-fA-F]{3}(?:[0-9a-fA-F]{3})?|[a-zA-Z]{3,20}")
_BBCODE = re.compile(
    r"(?is)\[(?P<whole>img|url)\](?P<address>https?://[^\s\[\]]+)\[/(?P=whole)\]"
    r"|\[code\](?P<code>.*?)\[/code\]"
    r"|\[(?P<end>/?)(?P<tag>b|i|u|s|color|size|url|quote|spoiler|details|list|\*|center|hr"
    r"|table|tr|td|th)(?:=(?P<value>[^\[\]\n]*))?\](?!\(http)"
)
_SIZE_WORDS = {"xx-small": 50, "x-small": 85, "medium": 120, "large": 150, "x-large": 200}


@dataclass(frozen=True, slots=True)
class Look:
    bold: bool = False
    italic: bool = False
    underline: bool = False
    struck: bool = False
    colour: str | None = None
    size: int = 100
    link: str | None = None
    code: bool = False
    image: bool = False
    """The text is an image's address."""
    time: datetime | None = None
    own: bool = False
    """The text is the host's markup."""


Line = list[tuple[Look, str]]


class Shape(StrEnum):
    PAGE = "page"
    QUOTE = "blockquote"
    SPOILER = "details"
    CODE = "pre"
    TYPED = "samp"
    """Shown as it would be typed in the site's editor."""
    LIST = "ul"
    NUMBERED = "ol"
    ITEM = "li"
    CENTRE = "center"
    RULE = "hr"
    TABLE = "table"
    ROW = "tr"
    CELL = "td"


@dataclass(slots=True)
class Block:
    shape: Shape
    title: str = ""
    parts: list["Line | Block"] = field(default_factory=list)

    @property
    def blocks(self) -> list["Block"]:
        return [part for part in self.parts if isinstance(part, Block)]


def web_address(url: str) -> str | None:
    if not url.lower().startswith(("http://", "https://")):
        return None
    return quote(url, safe=":/?&=#%+,;~!@", errors="replace")


def _percent(size: str) -> int:
    """Engines count sizes in per cent, in points, or in steps from 1 to 7."""
    found = re.match(r"(\d{1,3})(pt|px)?", size)
    if not found:
        return _SIZE_WORDS.get(size, 100)
    number = int(found[1])
    if found[2]:
        return number * 100 // (10 if found[2] == "pt" else 13)
    return number if number > 7 else (50, 50, 70, 85, 100, 120, 150, 200)[number]


def _font(look: Look, given: dict[str, str]) -> Look:
    colour = _COLOUR.fullmatch(given.get("color", ""))
    size = _percent(given["size"]) if "size" in given else look.size
    return replace(look, colour=colour[0] if colour else look.colour, size=size)


def _timed(look: Look, given: dict[str, str]) -> Look:
    try:
        return replace(look, time=datetime.fromisoformat(given.get("datetime", "")))
    except ValueError:
        return look


_INLINE: dict[str, Callable[[Look, dict[str, str]], Look]] = {
    "b": lambda look, _: replace(look, bold=True),
    "i": lambda look, _: replace(look, italic=True),
    "u": lambda look, _: replace(look, underline=True),
    "s": lambda look, _: replace(look, struck=True),
    "h1": lambda look, _: replace(look, bold=True, size=150),
    "h2": lambda look, _: replace(look, bold=True, size=120),
    "small": lambda look, _: replace(look, size=85),
    "code": lambda look, _: replace(look, code=True),
    "a": lambda look, given: replace(look, link=web_address(given.get("href", ""))),
    "font": _font,
    "time": _timed,
}
_FROM_BBCODE = {
    "color": ("font", "color"),
    "size": ("font", "size"),
    "url": ("a", "href"),
    "quote": ("blockquote", "title"),
    "spoiler": ("details", "title"),
    "details": ("details", "title"),
    "list": ("ul", "type"),
    "*": ("li", ""),
    "th": ("td", ""),
}
_SHAPES = {shape.value: shape for shape in Shape if shape is not Shape.PAGE}


@dataclass(frozen=True, slots=True)
class _Open:
    tag: str
    look: Look
    block: Block


class _Reader(HTMLParser):
    def __init__(self, native: Callable[[str], bool]) -> None:
        super().__init__()
        self.page = Block(Shape.PAGE)
        self._open = [_Open("", Look(), self.page)]
        self._native = native
        self._own = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: _CONTROLS.sub("", value or "") for name, value in attrs}
        if tag == "host":
            self._own = True
        elif tag == "img":
            self._image(given.get("src", ""))
        elif tag in _INLINE:
            top = self._open[-1]
            self._open.append(_Open(tag, _INLINE[tag](top.look, given), top.block))
        elif tag in _SHAPES:
            self._begin(tag, given)

    def _begin(self, tag: str, given: dict[str, str]) -> None:
        if tag == "li" and self._open[-1].block.shape is Shape.ITEM:
            self.handle_endtag("li")
        top = self._open[-1]
        shape = Shape.NUMBERED if given.get("type") else _SHAPES[tag]
        block = Block(shape, " ".join(given.get("title", "").split()))
        top.block.parts.append(block)
        if shape is not Shape.RULE:
            self._open.append(_Open(tag, top.look, block))

    def handle_endtag(self, tag: str) -> None:
        if tag == "host":
            self._own = False
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth].tag == tag:
                del self._open[depth:]
                return

    def _add(self, look: Look, text: str) -> None:
        parts = self._open[-1].block.parts
        for number, piece in enumerate(text.split("\n")):
            line = parts[-1] if parts and not number else None
            if not isinstance(line, list):
                parts.append(line := [])
            if piece:
                line.append((look, piece))

    def _image(self, url: str) -> None:
        if address := web_address(url):
            self._add(replace(self._open[-1].look, image=True), address)

    def handle_data(self, data: str) -> None:
        data = _CONTROLS.sub("", data)
        if not self._own:
            self._add(self._open[-1].look, data.replace(KEEP, ""))
            return
        at = 0
        for token in _BBCODE.finditer(data):
            tag = (token["whole"] or token["tag"] or "code").lower()
            if not self._native(tag):
                self._add(replace(self._open[-1].look, own=True), data[at : token.start()])
                self._translate(tag, token)
                at = token.end()
        self._add(replace(self._open[-1].look, own=True), data[at:])

    def _translate(self, tag: str, token: re.Match[str]) -> None:
        """One BBCode tag, for a site that cannot read it."""
        name, attribute = _FROM_BBCODE.get(tag, (tag, ""))
        if tag == "img":
            self._image(token["address"])
        elif token["address"]:
            link = web_address(token["address"])
            self._add(replace(self._open[-1].look, link=link), link or "")
        elif tag == "code":
            self._begin("pre", {})
            self._add(Look(), token["code"].replace(KEEP, ""))
            self.handle_endtag("pre")
        elif token["end"]:
            self.handle_endtag(name)
        else:
            self.handle_starttag(name, [(attribute, (token["value"] or "").strip("\"'"))])


def read_document(source: str, native: Callable[[str], bool]) -> Block:
    """`native` says which of the host's BBCode tags the site reads for itself."""
    reader = _Reader(native)
    reader.feed(source)
    reader.close()
    return reader.page
