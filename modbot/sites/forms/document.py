"""A fetched page, and its forms as a browser would send them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from bs4 import BeautifulSoup, Tag
from selectolax.lexbor import LexborHTMLParser

from modbot.sites.http import Reply, joined

Changes = Mapping[str, str | Sequence[str] | None]
"""New values by field name: a list repeats the field, and None leaves it out."""


def words(tag: Tag | None) -> str:
    """An element's text on one line."""
    return " ".join(tag.get_text(" ").split()) if tag else ""


def number_in(link: str | Tag | None, *names: str) -> str | None:
    """The number that an address or a link gives to any of these query parameters."""
    address = str(link.get("href", "")) if isinstance(link, Tag) else link or ""
    found = re.search(rf"[?&;](?:{'|'.join(names)})=(\d+)", address)
    return found[1] if found else None


@dataclass(frozen=True, slots=True)
class Form:
    action: str
    fields: tuple[tuple[str, str], ...] = field(repr=False)
    """In page order, with no buttons: name the one to press in `changed`."""
    encoding: str = "utf-8"

    def value(self, name: str) -> str | None:
        return dict(self.fields).get(name)

    def changed(self, changes: Changes) -> "Form":
        kept = [(name, value) for name, value in self.fields if name not in changes]
        for name, new in changes.items():
            kept += [(name, value) for value in ([new] if isinstance(new, str) else new or ())]
        return replace(self, fields=tuple(kept))

    def encoded(self) -> list[tuple[str, bytes]]:
        """As browsers do, a letter that the page's encoding lacks goes as `&#NNN;`."""
        return [
            (name, value.encode(self.encoding, "xmlcharrefreplace")) for name, value in self.fields
        ]


class Document:
    """Parsed only when asked, since an idle poll needs no more than `has`."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply

    @cached_property
    def soup(self) -> BeautifulSoup:
        return BeautifulSoup(self.reply.text, "html.parser")

    @cached_property
    def _tree(self) -> LexborHTMLParser:
        return LexborHTMLParser(self.reply.text)

    def has(self, css: str) -> bool:
        return self._tree.css_first(css) is not None

    def text(self, css: str) -> str:
        """The words of the first match that has any."""
        texts = (" ".join(node.text(separator=" ").split()) for node in self._tree.css(css))
        return next(filter(None, texts), "")

    def inner_html(self, css: str) -> str | None:
        node = self._tree.css_first(css)
        return (node.inner_html or "") if node else None

    def attribute(self, css: str, name: str) -> str | None:
        node = self._tree.css_first(css)
        return node.attributes.get(name) if node else None

    def link(self, css: str) -> str | None:
        href = self.attribute(css, "href")
        return joined(self._base, href) if href else None

    @property
    def _base(self) -> str:
        return joined(self.reply.url, self.attribute("base[href]", "href") or "")

    @property
    def onward(self) -> str:
        """Where a redirect or a "thank you" page sends the browser; empty if nowhere."""
        if self.reply.location:
            return self.reply.location
        refresh = self.attribute('meta[http-equiv="refresh" i]', "content") or ""
        found = re.search(r"url=\s*['\"]?([^'\"]+)", refresh, re.IGNORECASE)
        return joined(self.reply.url, found[1]) if found else ""

    def form(self, css: str) -> Form | None:
        """The first form that matches, or that holds a match."""
        match = self.soup.select_one(css)
        tag = match if match is None or match.name == "form" else match.find_parent("form")
        if tag is None:
            return None
        action = str(tag.get("action") or self.reply.url)
        return Form(joined(self._base, action), tuple(_fields(tag)), self.reply.encoding)


def _fields(form: Tag) -> Iterator[tuple[str, str]]:
    for control in form.find_all(["input", "textarea", "select"]):
        name, kind = str(control.get("name", "")), str(control.get("type", "")).lower()
        if not name or control.has_attr("disabled"):
            continue
        if control.name == "textarea":
            yield name, control.get_text().removeprefix("\n")
        elif control.name == "select":
            chosen = control.select("option[selected]")
            if not chosen and not control.has_attr("multiple"):
                chosen = control.select("option", limit=1)
            for option in chosen:
                yield name, str(option.get("value", option.get_text()))
        elif kind in ("checkbox", "radio"):
            if control.has_attr("checked"):
                yield name, str(control.get("value", "on"))
        elif kind not in ("submit", "button", "image", "reset", "file"):
            yield name, str(control.get("value", ""))
