"""A host's private message as the BBCode that would give it, so that it can be posted as it looked.

A site hands over only what it rendered. Tags that it did not know are still there as text.
"""

import re
from collections.abc import Callable, Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from parsers.commands import Takes, Verbs
from parsers.markup import over_limit, own_text
from parsers.styles import Aside, Style, restyled

_SOFT = "\ue002"
"""A line's end, which counts for nothing where the line has ended already."""
_LINES = {"div": _SOFT, "tr": _SOFT, "p": _SOFT * 2, "h1": _SOFT, "h2": _SOFT, "h3": _SOFT}
_BY_TAG = {"em": "i", "i": "i", "u": "u", "center": "center", "table": "table", "tr": "tr"}
_BY_TAG |= {"td": "td", "th": "td", "ul": "list", "ol": "list=1"}
_BY_LOOK = {
    r"italic|mycode_i\b|bbcode-i\b": "i",
    r"underline|mycode_u\b|bbcode-u\b|bbc_u\b": "u",
    r"text-align: *center|centertext": "center",
}
_HEADINGS = {"h1": 150, "h2": 150, "h3": 120}
_COLOUR = re.compile(r"(?<![\w-])color: *(?:rgb\((\d+), *(\d+), *(\d+)\)|(#?\w+))")
_ADDRESS = re.compile(r"https?://[^\s\[\]]+")
_TAG = re.compile(r"\[/?(?:[a-z]+|\*)(?:=[^\[\]\n]*)?\]")
_ASIDE = re.compile(r"\[(/?)(?:quote|spoiler|code|s)(?:=[^\[\]\n]*)?\]")
_ONLY_CODE = re.compile(r"(?s)([^\n\[]*\s*)\[code\]((?:(?!\[/code\]).)*)\[/code\]")

IsReply = Callable[[str], bool]
"""Whether a quote's text is that of the message which is being answered."""


def _within(tag: str, text: str) -> str:
    return f"[{tag}]{text}[/{tag.partition('=')[0]}]" if text.strip(f" \n{_SOFT}") else text


def _address(node: LexborNode, *names: str) -> str | None:
    values = (node.attributes.get(name) or "" for name in names)
    return next(filter(_ADDRESS.fullmatch, values), None)


def _image(node: LexborNode) -> str:
    if re.search(r"smil|emoji", node.attributes.get("class") or ""):
        return node.attributes.get("alt") or ""
    return _within("img", _address(node, "data-url", "src") or "")


def _tags(node: LexborNode, outer: Style, style: Style) -> Iterator[str]:
    given, tag = node.attributes, node.tag or ""
    looks = f"{given.get('class') or ''} {given.get('style') or ''}".lower()
    if (style.bold and not outer.bold) or tag in _HEADINGS:
        yield "b"
    named = [name for pattern, name in _BY_LOOK.items() if re.search(pattern, looks)]
    yield from dict.fromkeys(filter(None, [_BY_TAG.get(tag), *named]))
    if found := _COLOUR.search(f"{looks} color:{given.get('color') or ''}"):
        yield f"color={found[4] or '#' + ''.join(f'{int(n):02x}' for n in found.groups()[:3])}"
    if style.size != outer.size or tag in _HEADINGS:
        yield f"size={_HEADINGS.get(tag) or min(round(style.size * 100), 200)}%"
    if tag == "a" and (address := _address(node, "href")):
        yield f"url={address}"


class _Typist:
    def __init__(self, is_reply: IsReply) -> None:
        self._is_reply = is_reply

    def inside(self, node: LexborNode, style: Style) -> str:
        return "".join(self._typed(child, style) for child in node.iter(include_text=True))

    def _aside(self, node: LexborNode, style: Style) -> str:
        if style.aside is Aside.STRUCK:
            return _within("s", self.inside(node, style))
        if style.aside is Aside.CODE:
            code = node.css_first("code") or node
            for line_break in code.css("br"):
                line_break.replace_with("\n")
            text = code.text().replace("\xa0", " ").strip("\n")
            inline = node.tag == "code" and "\n" not in text
            return text if inline else _SOFT + _within("code", text) + _SOFT
        quote = style.aside is Aside.QUOTE
        author = node.attributes.get("data-quote") or node.attributes.get("data-username") or ""
        if not (quote or style.aside is Aside.SPOILER) or (
            quote and self._is_reply(f"{author} {node.text(separator=' ')}")
        ):
            return ""
        if caption := node.css_first("cite, .bbCodeBlock-title" if quote else "summary"):
            author = re.split(r"(?i) (?:wrote|said):", " ".join(caption.text().split()))[0]
            caption.decompose()
        title = re.sub(r'[\[\]"]', "", author)
        tag = ("quote" if quote else "spoiler") + (f'="{title}"' if title else "")
        return _SOFT + _within(tag, self.inside(node, style).strip(f" \n{_SOFT}")) + _SOFT

    def _typed(self, node: LexborNode, outer: Style) -> str:
        tag, given = node.tag or "-", node.attributes if node.is_element_node else {}
        if tag.startswith("-"):
            return re.sub(r"\s+", " ", node.text_content or "") if tag == "-text" else ""
        if tag in ("br", "hr", "img"):
            return {"br": "\n", "hr": f"{_SOFT}{'─' * 24}{_SOFT}"}.get(tag) or _image(node)
        if "hidden" in given or given.get("data-role") == "memberSignature":
            return ""
        style = restyled(outer, tag, given.get("class") or "", given.get("style") or "")
        # Sites build a spoiler from several boxes, each of which is named as one.
        if style.aside and not (style.aside is outer.aside is Aside.SPOILER):
            return self._aside(node, style)
        text = self.inside(node, style._replace(aside=outer.aside))
        if tag == "li":
            return f"{_SOFT}[*]{text.strip(f' {_SOFT}')}{_SOFT}"
        for name in _tags(node, outer, style):
            text = _within(name, text)
        edge = _SOFT if tag in ("ul", "ol", "table") else _LINES.get(tag, "")
        return f"{edge}{text}{edge}"


def _line_ends(found: re.Match[str]) -> str:
    hard = found[0].count("\n")
    return "\n" * max(hard, 2 if _SOFT * 4 in found[0].replace(" ", "").replace("\n", "") else 1)


def retyped(html: str, is_reply: IsReply) -> str:
    body = None if over_limit(html) else LexborHTMLParser(f"<body>{html}").body
    text = _Typist(is_reply).inside(body, Style()) if body else ""
    pieces = re.split(r"(?s)(\[code\].*?\[/code\])", text)
    pieces[::2] = [re.sub(rf" *[\n{_SOFT}][ \n{_SOFT}]*", _line_ends, p) for p in pieces[::2]]
    return "".join(pieces).strip()


def _from_command(typed: str, verbs: Verbs) -> str | None:
    """From the first of the author's own lines that begins a command with a text."""
    lines, depth = typed.split("\n"), 0
    for number, line in enumerate(lines):
        own = _ASIDE.split(line)[0] if depth <= 0 else ""
        request = verbs.read([_TAG.sub("", own)])
        verb = request and re.search(rf"(?i){re.escape(request.spelling)}[:,]? ?", line)
        if request and verb and request.verb.takes is Takes.TEXT:
            first = "".join(_TAG.findall(line[: verb.start()])) + line[verb.end() :]
            text = "\n".join([re.sub(r"\[(\w+)[^\]]*\] *\[/\1\]", "", first), *lines[number + 1 :]])
            as_typed = _ONLY_CODE.fullmatch(text)
            return f"{request.verb.name} {''.join(as_typed.groups()) if as_typed else text}"
        depth += sum(-1 if closes else 1 for closes in _ASIDE.findall(line))
    return None


def commands_in(html: str, verbs: Verbs, is_reply: IsReply) -> str:
    """A host's message as plain commands, with the markup of a closing text such as `announce`'s.

    A text that is all one code block is taken as typed, which lets a board's own tags through.
    """
    lines = own_text(html).splitlines()
    for number, line in enumerate(lines):
        request = verbs.read([line])
        if request and request.verb.takes is Takes.TEXT:
            marked_up = _from_command(retyped(html, is_reply), verbs)
            return "\n".join([*lines[:number], *([marked_up] if marked_up else lines[number:])])
    return "\n".join(lines)
