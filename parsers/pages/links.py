"""The links from a page to its neighbours."""

from urllib.parse import urldefrag, urljoin

from selectolax.lexbor import LexborHTMLParser, LexborNode

from parsers.pages.layout import Layout, first, text_of


def neighbours(
    tree: LexborHTMLParser, layout: Layout, url: str | None
) -> tuple[str | None, str | None]:
    """The addresses of the next and the previous page."""
    after, before = _href(first(tree, layout.next)), _href(first(tree, layout.previous))
    if not (after and before) and (pager := first(tree, layout.pager)) is not None:
        here = _number(first(pager, layout.current))
        if here is not None:
            numbered = {_number(link): _href(link) for link in pager.css("a[href]")}
            after, before = after or numbered.get(here + 1), before or numbered.get(here - 1)
    base = _absolute(url or "", _href(tree.head and tree.head.css_first("base[href]"))) or url
    return _absolute(base or "", after), _absolute(base or "", before)


def _number(node: LexborNode | None) -> int | None:
    digits = text_of(node).strip("[] ").replace(",", "").replace(".", "")
    return int(digits) if digits.isdecimal() and len(digits) < 9 else None


def _href(node: LexborNode | None) -> str | None:
    if node is not None and node.tag not in ("a", "link", "base"):
        node = node.parent
    href = (node.attrs.get("href") or "").strip() if node is not None else ""
    return None if href.startswith(("#", "javascript:")) else href or None


def _absolute(base: str, href: str | None) -> str | None:
    try:
        return urldefrag(urljoin(base, href)).url if href else None
    except ValueError:
        return None
