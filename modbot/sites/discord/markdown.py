"""Discord's Markdown as HTML.

It is not CommonMark: `__x__` underlines, a quote ends with its line, indenting makes no code,
and `**x **` is still bold. An order counts by what the chat's members saw, so these matter.
"""

import re
from collections.abc import Mapping
from html import escape

MAX_DEPTH = 8

_TAGS = {
    "fence": ("<pre><code>", "</code></pre>"),
    "code": ("<code>", "</code>"),
    "rest": ("<blockquote>", "</blockquote>"),
    "quote": ("<blockquote>", "</blockquote>"),
    "small": ("<small>", "</small>"),
    "heading": ("<h3>", "</h3>"),
    "spoiler": ('<span class="spoiler">', "</span>"),
    "both": ("<b><i>", "</i></b>"),
    "bold": ("<b>", "</b>"),
    "underline": ("<u>", "</u>"),
    "strike": ("<s>", "</s>"),
    "star": ("<i>", "</i>"),
    "slant": ("<i>", "</i>"),
}
_BLOCKS = r"""
    ^\ *>>>\ (?P<rest>.*)
  | ^\ *>\ (?P<quote>[^\n]*)\n?
  | ^-\#\ (?P<small>[^\n]+)
  | ^\#{1,3}\ (?P<heading>[^\n]+)\n?
"""
_INLINE = r"""
    \\(?P<escaped>[^\w\s]|_)
  | ```(?:\w+\n)?(?P<fence>.+?)```
  | (?P<ticks>``?)(?P<code>.+?)(?P=ticks)
  | <@!?(?P<user>\d+)>
  | <a?(?P<emoji>:\w+:)\d+>
  | (?P<link>https?://[^\s<|*~]+)
  | \|\|(?P<spoiler>.+?)\|\|
  | \*\*\*(?P<both>[^*]+)\*\*\*
  | \*\*(?P<bold>(?:\\.|[^\\])+?)\*\*(?!\*)
  | __(?P<underline>(?:\\.|[^\\])+?)__(?!_)
  | ~~(?P<strike>.+?)~~
  | \*(?P<star>(?![\s*])(?:\*\*|\\.|[^*\\])+?)(?<!\s)\*(?!\*)
  | \b_(?P<slant>(?:\\.|[^_\\])+?)_\b
"""
_FLAGS = re.VERBOSE | re.DOTALL | re.MULTILINE
_ANY_MARKUP = re.compile(f"{_BLOCKS}|{_INLINE}", _FLAGS)
_INLINE_MARKUP = re.compile(_INLINE, _FLAGS)


def to_html(text: str, names: Mapping[str, str]) -> str:
    """`names` gives the users mentioned, by id. Nothing that was typed becomes a tag."""
    return _render(text, names, depth=0)


def _render(text: str, names: Mapping[str, str], depth: int) -> str:
    if depth > MAX_DEPTH:
        return f"<code>{_plain(text)}</code>"
    parts, done = [], 0
    for mark in (_INLINE_MARKUP if depth else _ANY_MARKUP).finditer(text):
        parts += [_plain(text[done : mark.start()]), _marked(mark, names, depth)]
        done = mark.end()
    return "".join(parts) + _plain(text[done:])


def _marked(mark: re.Match[str], names: Mapping[str, str], depth: int) -> str:
    kind = mark.lastgroup or ""
    inner = mark[kind]
    if kind == "user":
        return _plain("@" + names.get(inner, "unknown-user"))
    if kind not in _TAGS:
        return _plain(inner)
    opening, closing = _TAGS[kind]
    literal = kind in ("fence", "code")
    return opening + (_plain(inner) if literal else _render(inner, names, depth + 1)) + closing


def _plain(text: str) -> str:
    return escape(text, quote=False).replace("\n", "<br>")
