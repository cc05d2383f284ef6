"""A template's output in a site's own markup, with a plainer form of whatever the site lacks."""

import html
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import zip_longest

from modbot.game.live.state.public import Public
from modbot.writeups.document import KEEP, Block, Line, Look, Shape, read_document
from modbot.writeups.spans import GAP, defused, written
from parsers.dialects import Dialect, MarkupName, Pair, dialect_of

__all__ = ["MarkupName", "dialect_for", "render"]

_DISCOURSE_READS = ("spoiler", "details", "color", "quote", "code", "u")
_RULE = "─" * 24
_UNFRAMED = (Shape.PAGE, Shape.TYPED)
_FRAMES: dict[str, dict[Shape, Pair]] = {
    "bbcode": {
        Shape.QUOTE: ("[quote]", "[/quote]"),
        Shape.CODE: ("[code]", "[/code]"),
        Shape.TABLE: ("[table]", "[/table]"),
        Shape.ROW: ("[tr]", "[/tr]"),
        Shape.CELL: ("[td]", "[/td]"),
    },
    "html": {shape: (f"<{shape}>", f"</{shape}>") for shape in Shape if shape not in _UNFRAMED}
    | {
        Shape.QUOTE: ('<blockquote class="ipsQuote">', "</blockquote>"),
        Shape.CENTRE: ('<div style="text-align:center">', "</div>"),
    },
}
_ENDS_A_BLOCK = re.compile(r"(?:</(?:blockquote|details|pre|ul|ol|li|div|table|tr)>|<hr>)$")


def _text_of(block: Block) -> list[str]:
    return [
        " ".join(_text_of(part)) if isinstance(part, Block) else "".join(text for _, text in part)
        for part in block.parts
    ]


def _framed(lines: list[str], frame: Pair) -> list[str]:
    return f"{frame[0]}{chr(10).join(lines)}{frame[1]}".split("\n")


def _smaller(part: Line | Block) -> Line | Block:
    if isinstance(part, Block):
        return part
    return [(look if look.own else replace(look, size=85), text) for look, text in part]


class _Writer:
    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._markup = dialect.markup
        self._frames = _FRAMES.get(dialect.markup, {})

    def lines(self, block: Block) -> list[str]:
        """What a block holds, with one blank line at most in a row, and none at either end."""
        lines: list[str] = []
        framed = False
        for part in block.parts:
            if not isinstance(part, Block):
                line = written(part, self._dialect)
                # A site's own frames bring their margins with them.
                if line.strip(KEEP) or not framed:
                    lines += [line] if line or (lines and lines[-1]) else []
                    framed = False
            elif inner := self._block(part):
                framed = part.shape in self._frames and (
                    part.shape is not Shape.TABLE or self._markup == "bbcode"
                )
                while lines and not lines[-1].strip(KEEP):
                    lines.pop()
                tight = framed or part.shape is Shape.ITEM
                lines += inner if tight else [*[""] * bool(lines), *inner, ""]
        while lines and not lines[-1].strip(KEEP):
            lines.pop()
        return lines

    def _block(self, block: Block) -> list[str]:
        shaped: dict[Shape, Callable[[Block], list[str]]] = {
            Shape.QUOTE: self._quote,
            Shape.SPOILER: self._spoiler,
            Shape.CODE: lambda code: self._monospaced(_text_of(code)),
            Shape.TYPED: self._typed,
            Shape.LIST: self._list,
            Shape.NUMBERED: self._list,
            Shape.TABLE: self._table,
            Shape.RULE: lambda _: [{"html": "<hr>", "markdown": "---"}.get(self._markup, _RULE)],
        }
        if block.shape in shaped:
            return shaped[block.shape](block)
        return self._in_frame(block.shape, self.lines(block))

    def _in_frame(self, shape: Shape, lines: list[str]) -> list[str]:
        return _framed(lines, self._frames[shape]) if shape in self._frames and lines else lines

    def _title(self, block: Block) -> list[str]:
        return [written([(Look(bold=True), block.title)], self._dialect)] if block.title else []

    def _quote(self, block: Block) -> list[str]:
        lines = [*self._title(block), *self.lines(block)]
        if self._markup == "markdown":
            return [f"> {line}".strip() for line in lines]
        return self._in_frame(Shape.QUOTE, lines)

    def _spoiler(self, block: Block) -> list[str]:
        hosts = any(look.own for part in block.parts if isinstance(part, list) for look, _ in part)
        if hosts and (blackout := self._dialect.blackout):
            lines = (line.replace(KEEP, "").strip() for line in self.lines(block))
            return [*self._title(block), *(line and line.join(blackout) for line in lines)]
        if self._dialect.spoiler is None:
            small = replace(block, parts=[_smaller(part) for part in block.parts])
            return [*self._title(block), *self.lines(small)]
        start, end = self._dialect.spoiler
        caption = re.sub(r"[\[\]\"<>]", "", block.title) or "…"
        above = [] if "{title}" in start else self._title(block)
        frame = start.replace("{title}", caption), end
        if self._markup == "markdown":
            return [frame[0], *self.lines(block), frame[1]]
        return [*above, *_framed(self.lines(block), frame)]

    def _monospaced(self, lines: list[str]) -> list[str]:
        """Sites read no markup in code, so only what would end it is broken up."""
        lines = "\n".join(lines).strip("\n").split("\n")
        if self._markup == "markdown":
            return ["```", *(line.replace("``", f"`{GAP}`{GAP}") for line in lines), "```"]
        if self._markup == "html":
            lines = [html.escape(defused(line), quote=False) for line in lines]
        elif self._markup == "bbcode":
            lines = [re.sub(r"(?i)\[(?=/?code)", f"[{GAP}", line) for line in lines]
        return self._in_frame(Shape.CODE, lines)

    def _typed(self, block: Block) -> list[str]:
        lines = self.lines(block)
        return lines if self._markup == "html" else self._monospaced(lines)

    def _list(self, block: Block) -> list[str]:
        if self._markup == "html":
            return self._in_frame(block.shape, self.lines(block))
        bullet = "-" if self._markup == "markdown" else "•"
        lines = []
        for number, item in enumerate(block.blocks, start=1):
            first, *rest = self.lines(item) or [""]
            mark = f"{number}." if block.shape is Shape.NUMBERED else bullet
            lines += [f"{mark} {first}", *(f"{KEEP}   {line}" for line in rest)]
        return lines

    def _rows(self, table: Block) -> Iterator[list[str]]:
        for row in table.blocks:
            yield [" ".join(self.lines(cell)) for cell in row.blocks]

    def _table(self, table: Block) -> list[str]:
        if not self._dialect.tables:
            rows = [[" ".join(_text_of(c)).strip() for c in row.blocks] for row in table.blocks]
            widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
            lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
            return self._monospaced(lines) if lines else []
        if self._markup == "markdown":
            head, *body = list(self._rows(table)) or [[]]
            return [f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body)]
        cell, row_frame = self._frames[Shape.CELL], self._frames[Shape.ROW]
        cells = ("".join(text.join(cell) for text in row) for row in self._rows(table))
        return self._in_frame(Shape.TABLE, [row.join(row_frame) for row in cells])


def _finished(line: str, markup: MarkupName) -> str:
    line = line.replace(KEEP, "").rstrip()
    if markup == "html":
        return line if _ENDS_A_BLOCK.search(line) else f"{line}<br>"
    # Two closing spaces keep Markdown's line break. A fold's own tags must stand alone.
    breaks = markup == "markdown" and line and not re.match(r"\[/?details|```", line)
    return f"{line}  " if breaks else line


def dialect_for(game: Public, markup: MarkupName) -> Dialect:
    return dialect_of(markup, game.venue.engine).with_tags(game.settings.posts.tags)


def render(source: str, markup: MarkupName | Dialect) -> str:
    """A template's output in a site's markup. docs/templates.md lists the tags."""
    dialect = dialect_of(markup) if isinstance(markup, str) else markup

    def native(tag: str) -> bool:
        folds = dialect.markup == "markdown" and dialect.spoiler is not None
        return dialect.markup == "bbcode" or (folds and tag in _DISCOURSE_READS)

    lines = _Writer(dialect).lines(read_document(source, native))
    text = "\n".join(_finished(line, dialect.markup) for line in lines)
    return text.strip("\n").rstrip().removesuffix("<br>")
