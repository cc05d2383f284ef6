"""A post's HTML as lines of styled text, whichever forum engine wrote it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from parsers.styles import SMALLEST_READABLE, Aside, Style, colour_family, restyled
from wording import Sentence, say

MAX_POST_CHARS = 100_000
MAX_POST_TAGS = 2_500
MAX_NESTING = 100

_BLOCK_TAGS = (
    "address article aside blockquote br center dd details div dl dt fieldset figure footer h1 h2 "
    "h3 h4 h5 h6 header hr legend li ol p pre section table tr ul"
)
_BLOCKS = frozenset(_BLOCK_TAGS.split())
_NEVER_NESTED = frozenset({"br", "hr", "img", "input", "wbr", "source", "p", "li", "td", "tr"})
_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]*)")
_INLINE = re.compile(r"display\s*:\s*inline")
_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_PLAIN = Style()
_BREAK = None

Piece = tuple[str, Style]


class Run(NamedTuple):
    """Text in one style."""

    text: str
    style: Style


_SPACE = Run(" ", _PLAIN)


def _single_spaced(text: str) -> str:
    """Splitting is slow, and seldom needed: the only printable white space is the space."""
    text = text.strip()
    return text if text.isprintable() and "  " not in text else " ".join(text.split())


class Line:
    """A line as readers see it. `text` is its runs joined, with single spaces."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self._pieces = pieces
        self._runs: tuple[Run, ...] | None = None
        whole = pieces[0][0] if len(pieces) == 1 else "".join([text for text, _ in pieces])
        self.text = _single_spaced(whole)

    def has(self, wanted: Callable[[Style], bool]) -> bool:
        """Whether any of its words are in a wanted style."""
        for text, style in self._pieces:  # noqa: SIM110 (`any` is three times as slow here)
            if wanted(style) and not text.isspace():
                return True
        return False

    @property
    def runs(self) -> tuple[Run, ...]:
        """Most lines are passed over by their text, so these are made on demand."""
        if self._runs is None:
            self._runs = self._spaced_runs()
        return self._runs

    def _spaced_runs(self) -> tuple[Run, ...]:
        runs: list[Run] = []
        gap = False
        for raw, style in self._pieces:
            if text := _single_spaced(raw):
                if runs and (gap or raw[0].isspace()):
                    runs.append(_SPACE)
                runs.append(Run(text, style))
                gap = False
            gap = gap or raw[-1:].isspace()
        return tuple(runs)

    def style_at(self, offset: int) -> Style:
        """The style of a character. Spaces between runs, and all beyond the end, are plain."""
        for run in self.runs:
            offset -= len(run.text)
            if offset < 0:
                return run.style
        return _PLAIN

    def only(self, wanted: Callable[[Style], bool]) -> "Line | None":
        """The line with nothing but its runs in a wanted style."""
        if not self.has(wanted):
            return None
        return _line([(r.text, r.style) for r in self.runs if r is _SPACE or wanted(r.style)])

    def joined(self, below: "Line") -> "Line":
        return Line([*self._pieces, (" ", _PLAIN), *below._pieces])

    def stretches(self, wanted: Callable[[Style], bool]) -> list[tuple[int, int]]:
        """The start and end of each stretch in a wanted style. A space does not break one."""
        if len(self._pieces) == 1:
            return [(0, len(self.text))] if self.text and wanted(self._pieces[0][1]) else []
        found = []
        start, end, at = None, 0, 0
        for run in self.runs:
            if run is not _SPACE:
                if wanted(run.style):
                    start, end = at if start is None else start, at + len(run.text)
                elif start is not None:
                    found.append((start, end))
                    start = None
            at += len(run.text)
        return found if start is None else [*found, (start, end)]


def over_limit(html: str) -> Sentence | None:
    """Why a post is too much to read, or None. Such a post reads as empty."""
    if len(html) > MAX_POST_CHARS:
        return say("votes.too_long", most=f"{MAX_POST_CHARS:,}")
    tags = html.count("<")
    if tags > MAX_POST_TAGS:
        return say("votes.too_many_tags", most=f"{MAX_POST_TAGS:,}")
    if (
        tags > MAX_NESTING
        and tags - html.count("</") - html.count("<br") > MAX_NESTING
        and _nests_too_deep(html)
    ):
        return say("votes.too_deep", most=MAX_NESTING)
    return None


@lru_cache(maxsize=4)
def _nests_too_deep(html: str) -> bool:
    """Asked before parsing, because repairing deep markup takes a parser quadratic time."""
    unclosed: Counter[str] = Counter()
    depth = 0
    for closing, name in _TAG.findall(html.lower().replace("<br>", "")):
        if name in _NEVER_NESTED or (closing and not unclosed[name]):
            continue
        step = -1 if closing else 1
        unclosed[name] += step
        depth += step
        if depth > MAX_NESTING:
            return True
    return False


def _enter(node: LexborNode, tag: str, outer: Style) -> tuple[Style, bool]:
    """An element's style, and whether it stands on lines of its own."""
    attributes = node.attributes
    css = attributes.get("style") or ""
    if tag == "font":
        css = f"color:{attributes.get('color') or 'inherit'};{css}"
    style = restyled(outer, tag, attributes.get("class") or "", css)
    if "data-excludequote" in attributes or "hidden" in attributes:
        style = style._replace(aside=Aside.FURNITURE)
    elif attributes.get("data-role") == "memberSignature":
        style = style._replace(aside=Aside.SIGNATURE)
    return style, tag in _BLOCKS and not _INLINE.search(css)


def _pieces(root: LexborNode, asides: bool) -> Iterator[Piece | None]:
    """Text in reading order, with `_BREAK` between lines."""
    above: list[tuple[LexborNode | None, Style, bool]] = []
    node, style = root.first_child, _PLAIN
    while node is not None or above:
        if node is None:
            node, style, block = above.pop()
            if block:
                yield _BREAK
            continue
        tag, after = node.tag or "-", node.next
        if tag == "-text":
            text = node.text_content or ""
            text = text if text.isascii() else _UNSEEN.sub("", text)
            if style.size >= SMALLEST_READABLE:
                yield text, style
            elif asides:
                yield text, style._replace(aside=style.aside or Aside.UNREADABLE)
        elif tag == "br":
            yield _BREAK
        elif not tag.startswith("-"):
            inner, block = _enter(node, tag, style)
            if block:
                yield _BREAK
            elif tag in ("img", "td", "th") or (
                inner.vote_tag and tag == "span" and inner.colour == style.colour
            ):
                yield " ", style
            if style.aside not in (None, inner.aside):
                inner = inner._replace(aside=style.aside)
            if asides or inner.aside is None:
                above.append((after, style, block))
                after, style = node.first_child, inner
        node = after


def _line(pieces: list[Piece]) -> Line | None:
    line = Line(pieces)
    return line if line.text else None


def read_lines(html: str, *, asides: bool = False) -> list[Line]:
    """The author's own visible lines, less the blank ones. No input makes this raise.

    With `asides`, quotes, spoilers and the like are kept, and marked in their style.
    """
    return [] if over_limit(html) else list(_parsed(html, asides))


@lru_cache(maxsize=4)
def _parsed(html: str, asides: bool) -> tuple[Line, ...]:
    """A live game reads each post several times running: for votes, requests, orders and claims."""
    body = LexborHTMLParser(b"<body>" + html.encode(errors="replace")).body
    lines: list[Line] = []
    pieces: list[Piece] = []
    for piece in [*_pieces(body, asides), _BREAK] if body else []:
        if piece is _BREAK:
            if pieces and (line := Line(pieces)).text:
                lines.append(line)
            pieces = []
        elif pieces or not piece[0].isspace():
            pieces.append(piece)
    return tuple(lines)


def own_text(html: str) -> str:
    """The author's own visible words: no quotes, spoilers, strike-through, code or signature."""
    return "\n".join(line.text for line in read_lines(html))


def _styled(html: str, wanted: Callable[[Style], bool]) -> list[str]:
    return [
        line.text[start:end] for line in read_lines(html) for start, end in line.stretches(wanted)
    ]


def bold_lines(html: str) -> list[str]:
    """Each stretch of the author's own words in bold, split at line ends."""
    return _styled(html, lambda style: style.bold)


def coloured_lines(html: str, colour: str) -> list[str]:
    """Each stretch of the author's own words in any shade of a colour, split at line ends."""
    family = colour_family(colour)
    return _styled(html, lambda style: style.colour == family) if family else []
