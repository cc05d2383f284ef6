"""Where an engine keeps things on a thread page. `reader` does the rest."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from datetime import datetime
from typing import Any, NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from parsers.errors import InputError

Choices = tuple[str, ...]
"""CSS selectors, best first. The first that matches is used."""


class Facts(NamedTuple):
    """What a post states in attributes, which themes leave alone."""

    author: str | None = None
    author_id: str | None = None
    time: datetime | None = None


@dataclass(frozen=True, slots=True)
class Layout:
    """One generation of one engine's markup. `body` to `hidden` are looked for inside a post."""

    engine: str
    post: Choices
    body: Choices
    author: Choices
    time: Choices
    edit: Choices = ()
    number: Choices = ()
    profile: Choices = ()
    """A link with the author's id, where the name is not one."""
    anchor: Choices = ()
    """Something with the post's id that themes keep, even when they rename the post itself."""
    hidden: Choices = ()
    """The post, or something in it, when it is deleted or awaits approval."""
    furniture: Choices = ()
    """The engine's own additions inside a body, which are dropped."""
    next: Choices = ()
    previous: Choices = ()
    pager: Choices = ()
    """Holds the numbered links, which serve where a theme has no arrows."""
    current: Choices = ()
    """The number of this page, inside the pager."""
    locked: Choices = ()
    unlocked: Choices = ()
    clock: Choices = ()
    """States the reader's zone or present time."""
    footer: Choices = ()
    """Comes after the posts, and so shows that none was cut off."""
    facts: Callable[[LexborNode], Facts] | None = None
    edit_in_body: bool = False

    def overridden(self, selectors: Mapping[str, str]) -> "Layout":
        """With a board's own selectors. Keys that are not about thread pages are passed over."""
        changes: dict[str, Any] = {
            key: (_checked(key, css),) for key, css in selectors.items() if key in SELECTORS
        }
        if changes.keys() & {"author", "time"} and (stated := self.facts):
            dropped: dict[str, Any] = dict.fromkeys(changes.keys() & {"author", "time"})
            changes["facts"] = lambda post: stated(post)._replace(**dropped)
        return replace(self, **changes)


SELECTORS = tuple(field.name for field in fields(Layout) if field.type == Choices)
"""The names under which a game file can replace a selector."""


def _checked(key: str, css: str) -> str:
    try:
        LexborHTMLParser("").css_first(css)
    except SelectolaxError:
        raise InputError(f'The selector {key} = "{css}" is not valid CSS.') from None
    return css


def first(scope: LexborNode | LexborHTMLParser, choices: Choices) -> LexborNode | None:
    """The first match of the best selector that has one."""
    for css in choices:
        if (node := scope.css_first(css)) is not None:
            return node
    return None


def lineage(node: LexborNode | None) -> Iterator[LexborNode]:
    """A node, and then each element around it."""
    while node is not None:
        yield node
        node = node.parent


def text_of(node: LexborNode | None) -> str:
    """An element's words on one line."""
    return "" if node is None else " ".join(node.text().split())
