"""A pasted list as plain lines, whether it came as BBCode, Markdown or HTML."""

import html
import re
from collections.abc import Iterator

from parsers.players.entries import STRIKE, ListedSeat, ListError
from parsers.players.notes import section_of

MAX_LINES = 2_000
MAX_LINE_CHARS = 20_000
_BREAK_IN_CELL = "\f"
_TAGS = (
    "b|i|u|em|strong|a|span|div|p|color|colour|size|font|url|list|olist|ul|ol|user|mention|center|"
    r"centre|left|right|indent|area|spoiler|details|quote|code|table|tbody|thead|tr|hr|h\d|heading"
)


def _on_one_line(cell: re.Match[str]) -> str:
    """A sheet quotes a cell that holds line breaks."""
    return cell[0].replace("\n", _BREAK_IN_CELL)


_SWAPS = (
    (r"[\u200b\u200e\u200f\u2060\ufeff]|\x1b\[[\d;]*m|[\0\r]", ""),
    (r"[\[<]/?(?:s|strike|del)[\]>]", STRIKE),
    (r"(?:[^\u0336\n]\u0336)+", lambda struck: STRIKE + struck[0].replace("\u0336", "") + STRIKE),
    (r"\[([^\[\]\n]{1,100})\]\((?:https?:)?/[^)\n]{0,300}\)", r"\1"),
    (r"[\[<]/t[dh][\]>]\s*[\[<]t[dh][\]>]", "\t"),
    (r"\[\*\]|[\[<]li[\]>]", "\v- "),
    (r"<br ?/?>|[\[<]/(?:tr|p|div)[\]>]", "\v"),
    (r"\[(?:spoiler|area|details)=\"?([^\]\"\n]{1,80})\"?\]", "\v\\1:\v"),
    (rf"\[/?(?:{_TAGS}|li|t[dh]|\*)(?:=[^\]\n]{{0,300}})?\]", ""),
    (rf"</?(?:{_TAGS}|li|t[dh])(?: [^<>\n]{{0,300}})?>", ""),
    (r"&#?\w{2,8};", lambda entity: html.unescape(entity[0])),
    (r"\\([_*\[\]-])", r"\1"),
    (r"[^\S\t\n\v]", " "),
    (r"(?m)^ *\|([^|\n]*)\| *$", r"\1"),
    (r'(?<![^\n,;\t|])"(?:[^"]|""){1,2000}"(?![^\n,;\t|])', _on_one_line),
)
_DRESS = re.compile(r"(?<=[\[<])(?:b|u|strong|h\d|size|colou?r=\W?\w+|center)\b|\*\*(?=.*\*\*)")
_SECTION_TAG = re.compile(r"\[(/?)([a-z ]{3,20})\]", re.IGNORECASE)
_RULE = re.compile(r"[-=_*~–—:|+,;\s]*")


def _section_tag(tag: re.Match[str]) -> str:
    """Some boards' own counters read `[alive]` and `[dead]`, with their closing tags."""
    closed = f"[/{tag[2]}]".lower() in tag.string.lower()
    if not (closed and section_of(tag[2])):
        return tag[0]
    return "\vPlayers:\v" if tag[1] else f"\v{tag[2]}:\v"


def plain_lines(text: str) -> Iterator[ListedSeat]:
    """The lines that hold any words. Cells are parted by tabs, and strike-through is `STRIKE`."""
    for number, line in enumerate(text.split("\n"), 1):
        if number > MAX_LINES or len(line) > MAX_LINE_CHARS:
            most = f"{MAX_LINES:,} lines of {MAX_LINE_CHARS:,} characters"
            raise ListError(number, f"a player list has at most {most}.")
    dresses = [frozenset(_DRESS.findall(line.lower())) for line in text.split("\n")]
    for pattern, plain in _SWAPS:
        text = re.sub(pattern, plain, text, flags=re.IGNORECASE)
    lines = _SECTION_TAG.sub(_section_tag, text).split("\n")
    number = 1
    for line in lines:
        dress = dresses[number - 1] if len(lines) == len(dresses) else frozenset()
        parts = (part.strip(" ") for part in line.replace(_BREAK_IN_CELL, " ").split("\v"))
        yield from (
            ListedSeat(number, part, dress=dress) for part in parts if not _RULE.fullmatch(part)
        )
        number += 1 + line.count(_BREAK_IN_CELL)
