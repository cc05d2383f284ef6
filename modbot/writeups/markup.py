"""One renderer a markup. Templates write four HTML tags; everything else stays text.

No markup spans a line break, so a long text can be split between any two lines.
"""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from html.parser import HTMLParser
from itertools import groupby
from typing import Literal
from urllib.parse import quote

MarkupName = Literal["bbcode", "markdown", "html", "plain"]

_GAP = "\u200b"
_CONTROLS = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
# What a site would turn into a mention, a link, an embed, a smiley or a tag. No escape works on
# every engine, but an invisible gap breaks each of them.
_TRIGGERS = re.compile(
    r"(?i)[@\[]|(?<![^\W_])[ur](?=/)|www(?=\.)|[:;](?=[^\s\d])|#(?=[^\W\d])|&(?=#?\w+;)|/(?=me\b)"
)
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]#~|^]")
_MARKDOWN_OPENER = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)])")
_BARE_DOMAIN = re.compile(r"(?<=\w)\.(?=[^\W\d]{2})")
_COLOUR = re.compile(r"#[0-9a-fA-F]{6}|[a-zA-Z]{3,20}")


@dataclass(frozen=True, slots=True)
class _Look:
    bold: bool = False
    italic: bool = False
    colour: str | None = None
    link: str | None = None


_Line = list[tuple[_Look, str]]


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[_Line] = [[]]
        self._looks = [_Look()]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        look, given = self._looks[-1], {name: value or "" for name, value in attrs}
        if tag == "b":
            self._looks.append(replace(look, bold=True))
        elif tag == "i":
            self._looks.append(replace(look, italic=True))
        elif tag == "font":
            colour = _COLOUR.fullmatch(given.get("color", ""))
            self._looks.append(replace(look, colour=colour[0] if colour else None))
        elif tag == "a":
            self._looks.append(replace(look, link=_address(given.get("href", ""))))

    def handle_endtag(self, tag: str) -> None:
        if tag in ("b", "i", "font", "a") and len(self._looks) > 1:
            self._looks.pop()

    def handle_data(self, data: str) -> None:
        for number, text in enumerate(_CONTROLS.sub("", data).split("\n")):
            if number:
                self.lines.append([])
            self.lines[-1].append((self._looks[-1], text))


def _address(url: str) -> str | None:
    if not url.lower().startswith(("http://", "https://")):
        return None
    return quote(url, safe=":/?&=#%+,;~!", errors="replace")


def _defused(text: str) -> str:
    return _TRIGGERS.sub(rf"\g<0>{_GAP}", text)


def _bbcode(look: _Look, text: str) -> str:
    text = text if text == look.link else _defused(text)
    if look.link:
        text = f"[url={look.link}]{text}[/url]"
    if look.colour:
        text = f"[color={look.colour}]{text}[/color]"
    if look.italic:
        text = f"[i]{text}[/i]"
    return f"[b]{text}[/b]" if look.bold else text


def _markdown(look: _Look, text: str) -> str:
    text = _BARE_DOMAIN.sub(f".{_GAP}", _defused(text))
    text = _MARKDOWN_SIGNS.sub(r"\\\g<0>", text)
    text = text.replace("<", f"\\<{_GAP}").replace(">", "\\>")
    if look.link:
        text = f"[{text}]({look.link})"
    stars = "*" * (look.italic + 2 * look.bold)
    return f"{stars}{text}{stars}"


def _html(look: _Look, text: str) -> str:
    # Invision reads BBCode and mentions inside HTML.
    text = html.escape(text if text == look.link else _defused(text), quote=False)
    if look.link:
        text = f'<a href="{html.escape(look.link)}">{text}</a>'
    if look.colour:
        text = f'<span style="color:{look.colour}">{text}</span>'
    if look.italic:
        text = f"<em>{text}</em>"
    return f"<strong>{text}</strong>" if look.bold else text


def _plain(look: _Look, text: str) -> str:
    return text


def _written(line: _Line, span: Callable[[_Look, str], str]) -> str:
    parts = []
    for look, pieces in groupby(line, key=lambda piece: piece[0]):
        text = "".join(text for _, text in pieces)
        core = text.strip()
        parts.append(text.replace(core, span(look, core), 1) if core else text)
    return "".join(parts).strip()


def _markdown_line(line: str) -> str:
    """Two closing spaces keep the line break, and no line may open a list or a rule."""
    return _MARKDOWN_OPENER.sub(r"\1\\\2", line) + "  " if line else ""


_RENDERERS: dict[MarkupName, tuple[Callable[[_Look, str], str], Callable[[str], str]]] = {
    "bbcode": (_bbcode, str),
    "markdown": (_markdown, _markdown_line),
    "html": (_html, "{}<br>".format),
    "plain": (_plain, str),
}


def render(source: str, markup: MarkupName) -> str:
    """A template's output, with `<b>`, `<i>`, `<font color>` and `<a href>`, in a site's markup."""
    reader = _Reader()
    reader.feed(source)
    reader.close()
    span, finish = _RENDERERS[markup]
    text = "\n".join(_written(line, span) for line in reader.lines)
    lines = re.sub(r"\n{3,}", "\n\n", text).strip("\n").split("\n")
    return "\n".join(map(finish, lines)).rstrip().removesuffix("<br>")
