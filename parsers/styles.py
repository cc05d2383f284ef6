"""What an HTML element does to the text inside it, on any forum engine."""

import colorsys
import functools
import re
from enum import StrEnum
from typing import NamedTuple

SMALLEST_READABLE = 0.45
"""As a share of the size of ordinary text."""


class Aside(StrEnum):
    """Why some text is not its author's own visible words."""

    QUOTE = "quote"
    SPOILER = "spoiler"
    STRUCK = "strike-through"
    CODE = "code"
    SIGNATURE = "signature"
    UNREADABLE = "unreadable text"
    FURNITURE = "page furniture"


class Style(NamedTuple):
    bold: bool = False
    colour: str | None = None
    """A family of colours, as `colour_family` names it."""
    vote_tag: bool = False
    size: float = 1.0
    aside: Aside | None = None


def _each(aside: Aside, names: str) -> dict[str, Aside]:
    return dict.fromkeys(names.lower().split(), aside)


_ASIDE_TAGS = (
    _each(Aside.QUOTE, "blockquote q")
    | _each(Aside.SPOILER, "details")
    | _each(Aside.STRUCK, "s strike del")
    | _each(Aside.CODE, "pre code tt kbd samp")
    | _each(Aside.FURNITURE, "script style template noscript button select textarea iframe svg")
)
_ASIDE_CLASSES = (
    _each(
        Aside.QUOTE,
        "quote quotetitle quotecontent quoteheader quotemain quotetop bbcode_quote bbc_quote "
        "bbc_standard_quote mycode_quote ipsQuote bbCodeQuote bbCodeBlock--quote onebox "
        "bbCodeBlock--unfurl quote_container",
    )
    | _each(Aside.STRUCK, "mycode_s bbcode-s bbc_strike strike text-strike strikethrough")
    | _each(
        Aside.CODE,
        "codebox codeblock codeheader bbc_code bbcode_code bbCodeCode bbCodeBlock--code ipsCode "
        "bbCodeInline",
    )
    | _each(Aside.SIGNATURE, "signature message-signature signaturecontainer post-signature")
    | _each(Aside.FURNITURE, "ipsEdited bbcode_description message-lastEdit")
)
_BOLD_CLASSES = frozenset({"mycode_b", "text-strong", "noboldsig", "bbcode-b", "bbc_bold", "bold"})
_VOTE_CLASSES = frozenset({"bbvote", "vote", "unvote"})
_BODY_CLASSES = frozenset({"postcontent", "messagetext"})
"""vBulletin 4 and XenForo 1 wrap the whole body in a blockquote."""

_FAMILIES = {
    "red": "red darkred crimson firebrick maroon orangered indianred tomato",
    "orange": "orange darkorange coral chocolate",
    "yellow": "yellow gold goldenrod olive",
    "green": "green darkgreen lime limegreen forestgreen seagreen lightgreen springgreen",
    "cyan": "cyan aqua teal turquoise darkcyan",
    "blue": "blue darkblue navy mediumblue royalblue dodgerblue deepskyblue skyblue steelblue",
    "purple": "purple indigo violet magenta fuchsia darkviolet darkorchid blueviolet",
    "pink": "pink hotpink deeppink",
    "grey": "grey gray silver dimgray darkgray lightgray",
    "black": "black",
    "white": "white",
}
_COLOUR_NAMES = {name: family for family, names in _FAMILIES.items() for name in names.split()}
_HUES = (
    (18, "red"),
    (45, "orange"),
    (70, "yellow"),
    (165, "green"),
    (190, "cyan"),
    (255, "blue"),
    (315, "purple"),
    (340, "pink"),
    (361, "red"),
)
_HEX = re.compile(r"#?([0-9a-f]{6}|[0-9a-f]{3})")
_RGB = re.compile(r"rgba?\(\s*(\d{1,3})[,\s]+(\d{1,3})[,\s]+(\d{1,3})")
_INVISIBLE = re.compile(r"transparent|rgba\(.*,\s*0(?:\.0+)?\s*\)")
_SIZE = re.compile(r"(\d{1,4}(?:\.\d+)?|\.\d+)\s*(%|em|rem|px|pt)?")
_ORDINARY_SIZE = {"%": 100, "em": 1, "rem": 1, "px": 13, "pt": 10, None: 13}


def _channels(colour: str) -> list[int] | None:
    if found := _HEX.fullmatch(colour):
        digits = found[1] if len(found[1]) == 6 else "".join(digit * 2 for digit in found[1])
        return list(bytes.fromhex(digits))
    if found := _RGB.match(colour):
        return [min(int(channel), 255) for channel in found.groups()]
    return None


def colour_family(colour: str) -> str | None:
    """The everyday word for a CSS colour, since each editor has its own idea of red.

    >>> colour_family("#B8312F"), colour_family("Lime"), colour_family("plaid")
    ('red', 'green', None)
    """
    colour = colour.strip(" '\"").lower()
    channels = _channels(colour)
    if channels is None:
        return _COLOUR_NAMES.get(colour)
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in channels))
    if value < 0.2:
        return "black"
    if saturation < 0.3:
        return "white" if value > 0.9 else "grey"
    return next(family for limit, family in _HUES if hue * 360 < limit)


def _resized(style: Style, value: str) -> Style:
    found = _SIZE.match(value)
    if found is None:
        return style
    size = float(found[1]) / _ORDINARY_SIZE[found[2]]
    if found[2] in ("%", "em"):
        size *= style.size
    return style._replace(size=size)


def _declared(style: Style, name: str, value: str) -> Style:
    if name == "font-weight":
        return style._replace(bold=value in ("bold", "bolder", "600", "700", "800", "900"))
    if name == "font-size":
        return _resized(style, value)
    if name.startswith("text-decoration") and "line-through" in value:
        return style._replace(aside=Aside.STRUCK)
    if (name, value) in (("display", "none"), ("visibility", "hidden"), ("opacity", "0")):
        return style._replace(aside=Aside.UNREADABLE)
    if name == "color" and _INVISIBLE.fullmatch(value):
        return style._replace(aside=Aside.UNREADABLE)
    if name == "color" and value != "inherit":
        return style._replace(colour=colour_family(value))
    return style


def _aside(tag: str, classes: list[str]) -> Aside | None:
    for name in classes:
        if "spoil" in name:
            return Aside.SPOILER
        if name in _ASIDE_CLASSES:
            return _ASIDE_CLASSES[name]
    if tag == "td" and "alt2" in classes:  # vBulletin 3 marks a quote in no other way.
        return Aside.QUOTE
    return _ASIDE_TAGS.get(tag) if _BODY_CLASSES.isdisjoint(classes) else None


@functools.lru_cache(maxsize=1024)
def restyled(outer: Style, tag: str, class_list: str, css: str) -> Style:
    """The style inside an element, given the style around it."""
    classes = class_list.lower().split()
    vote_tag = outer.vote_tag or not _VOTE_CLASSES.isdisjoint(classes)
    bold = outer.bold or vote_tag or tag in ("b", "strong") or not _BOLD_CLASSES.isdisjoint(classes)
    style = Style(bold, outer.colour, vote_tag, outer.size, _aside(tag, classes))
    for declaration in css.lower().split(";", 20):
        name, _, value = declaration.partition(":")
        style = _declared(style, name.strip(), value.replace("!important", "").strip())
    return style
