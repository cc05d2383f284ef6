"""What templates can do with a value. Only `prose` and `story` let any markup through."""

import re
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from typing import Any

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from modbot.game.live.state.labels import titled
from modbot.writeups.document import KEEP
from modbot.writeups.sides import colour_of
from parsers.times import moment_in_words, say_length
from wording.catalogue import series, shielded_value, verbatim
from wording.words import shielded, unshielded

_SPACES = re.compile(r"\s+")
_BLANK = re.compile(r"\{([^{}\s]+)\}")
_HAS_MARKUP = re.compile(r"\[/?\w|[*_`#<]|^\s*(?:>|-|\d+\.)\s", re.MULTILINE)


def one_line(value: object) -> object:
    """A value cannot start a line of its own, where it might pass for the host's words."""
    if value is None:
        return ""
    if isinstance(value, Markup):
        return Markup(shielded_value(value))
    return _SPACES.sub(" ", shielded_value(value))


def _lines(text: str) -> Markup:
    return Markup("\n").join(shielded_value(text).splitlines())


def _quote(text: object) -> Markup:
    """A player's words, with a bar before each line."""
    return Markup("\n").join(
        f"│ {line}" for line in shielded(str(text)).splitlines() if line.strip()
    )


def filled(line: str, blanks: Mapping[str, object]) -> Markup:
    """A line of the bot's own with its blanks filled in."""
    return Markup(_BLANK.sub(lambda blank: escape(one_line(blanks[blank[1]])), escape(line)))


def prose(text: str, blanks: Mapping[str, object] | None = None) -> Markup:
    """The host's own markup. What fills a blank such as `{name}` stays text."""
    if not text.strip():
        return Markup("")
    kept = "\n".join(KEEP + line for line in shielded(text.strip("\r\n")).splitlines())

    def fill(blank: re.Match[str]) -> str:
        value = (blanks or {}).get(unshielded(blank[1]).lower())
        return blank[0] if value is None else Markup("</host>{}<host>").format(one_line(value))

    return Markup(f"<host>{_BLANK.sub(fill, escape(kept))}</host>")


def story(text: str, blanks: Mapping[str, object] | None = None) -> Markup:
    """Story is in italics, unless the host has marked it up in a way of their own."""
    told = prose(text, blanks)
    return told if not told or _HAS_MARKUP.search(text) else Markup("<i>{}</i>").format(told)


def _span(length: timedelta) -> str:
    return shielded(str(say_length(length)))


def _roughly(length: timedelta) -> str:
    unit = timedelta(hours=1) if length >= timedelta(days=1) else timedelta(minutes=1)
    return _span(max(length // unit, 0) * unit)


@pass_context
def _when(context: Context, moment: datetime | str) -> Markup:
    time = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
    words = moment_in_words(time, context["zone"])
    return Markup('<time datetime="{}">{}</time>').format(time.isoformat(), words)


@pass_context
def _linked(context: Context, text: str, post: str | None) -> Markup:
    url = context["post_url"](post) if post else None
    label = one_line(text)
    return Markup('<a href="{}">{}</a>').format(url, label) if url else escape(label)


@pass_context
def _coloured(context: Context, text: object, side: str | None = None) -> Markup:
    """In the colour of the faction that the text, or else `side`, begins with."""
    colour = colour_of(side or str(text), context["game"])
    return Markup('<font color="{}">{}</font>').format(colour, one_line(text))


FILTERS: dict[str, Callable[..., Any]] = {
    "lines": _lines,
    "quote": _quote,
    "prose": prose,
    "story": story,
    "series": series,
    "span": _span,
    "roughly": _roughly,
    "when": _when,
    "linked": _linked,
    "coloured": _coloured,
    "verbatim": verbatim,
    "titled": lambda label: str(titled(label)),
}
