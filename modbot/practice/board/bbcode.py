"""BBCode to HTML, with the tags of a stock phpBB and its way of mending broken ones."""

import re
from html import escape

MAX_DEPTH = 40

_TOKEN = re.compile(
    r"\[code\](?P<code>.*?)(?:\[/code\]|\Z)"
    r"|\[url\](?P<bare>https?://[^\s\[\]]+)\[/url\]"
    r'|\[(?P<open>b|i|u|color|size|url|quote|list|\*)(?:=(?P<value>"[^"\n]{0,200}"[^\[\]\n]*'
    r"|[^\[\]\n]*))?\]"
    r"|\[/(?P<close>b|i|u|color|size|url|quote|list)\]",
    re.IGNORECASE | re.DOTALL,
)
_ADDRESS = re.compile(r"https?://[^\s<>\[\]\"']*[\w/]")
_BLOCKS = ("quote", "list", "*")
_PLAIN = {
    "b": ('<strong class="text-strong">', "</strong>"),
    "i": ('<em class="text-italics">', "</em>"),
    "u": ('<span style="text-decoration:underline">', "</span>"),
    "*": ("<li>", "</li>"),
}


def render(text: str) -> str:
    """Safe HTML. A tag left open runs to the end, and one that makes no sense stays text."""
    page = _Page()
    position = 0
    for token in _TOKEN.finditer(text):
        page.write(text[position : token.start()])
        position = token.end()
        if token["code"] is not None:
            code = escape(token["code"].strip("\n"))
            page.parts.append(f'<div class="codebox"><pre><code>{code}</code></pre></div>')
        elif token["bare"]:
            page.write(token["bare"])
        elif not (
            page.close(token["close"].lower())
            if token["close"]
            else page.open(token["open"].lower(), token["value"])
        ):
            page.write(token[0])
    page.write(text[position:])
    return "".join(page.parts + [end for _, _, end in reversed(page.stack)])


class _Page:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.stack: list[tuple[str, str, str]] = []
        """The name, opening HTML and closing HTML of each open tag."""
        self._after_block = False

    def _inside(self, name: str) -> bool:
        return any(name == open_name for open_name, _, _ in self.stack)

    def write(self, text: str) -> None:
        if self._after_block:
            text, self._after_block = text.removeprefix("\n"), False
        position = 0
        for found in () if self._inside("url") else _ADDRESS.finditer(text):
            self.parts += [_text(text[position : found.start()]), _link(found[0])]
            self.parts += [escape(found[0]), "</a>"]
            position = found.end()
        self.parts.append(_text(text[position:]))

    def open(self, name: str, value: str | None) -> bool:
        html = _html(name, value)
        if html is None or len(self.stack) >= MAX_DEPTH:
            return False
        if name == "*":
            if not self._inside("list"):
                return False
            while self.stack[-1][0] != "list":
                self.parts.append(self.stack.pop()[2])
        self.stack.append((name, *html))
        self.parts.append(html[0])
        self._after_block = name in _BLOCKS
        return True

    def close(self, name: str) -> bool:
        if not self._inside(name):
            return False
        crossed = []
        while (tag := self.stack.pop())[0] != name:
            self.parts.append(tag[2])
            crossed.append(tag)
        self.parts.append(tag[2])
        for tag in reversed(crossed) if name not in _BLOCKS else ():
            self.stack.append(tag)
            self.parts.append(tag[1])
        self._after_block = name in _BLOCKS
        return True


def _text(text: str) -> str:
    return escape(text).replace("\n", "<br>\n")


def _link(address: str) -> str:
    return f'<a href="{escape(address)}" class="postlink">'


def _html(name: str, value: str | None) -> tuple[str, str] | None:
    match name, value:
        case "quote", None:
            return '<blockquote class="uncited"><div>', "</div></blockquote>"
        case "quote", str():
            author = re.sub(r"( \w+=\d+)+$", "", value).strip('"')
            return f"<blockquote><div><cite>{escape(author)} wrote:</cite>", "</div></blockquote>"
        case "list", _:
            return ("<ol>", "</ol>") if value else ("<ul>", "</ul>")
        case _, None:
            return _PLAIN.get(name)
        case "color", str() if re.fullmatch(r"#[0-9a-fA-F]{3,6}|[a-zA-Z]+", value):
            return f'<span style="color:{value}">', "</span>"
        case "size", str() if re.fullmatch(r"[0-9]{1,3}", value) and 0 < int(value) <= 200:
            return f'<span style="font-size:{value}%;line-height:116%">', "</span>"
        case "url", str() if re.fullmatch(r"https?://\S+", value):
            return _link(value), "</a>"
    return None
