"""One line in each markup. A player's text stays text, and the host's markup is passed on."""

import html
import re
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC
from itertools import groupby

from modbot.writeups.document import KEEP, Line, Look
from parsers.dialects import Dialect, Pair

GAP = "\u200b"

# What a site would turn into a mention, a link, an embed, a smiley or a tag. No escape works on
# every engine, but an invisible gap breaks each of them.
_TRIGGERS = re.compile(
    r"(?i)[@\[]|(?<![^\W_])[ur](?=/)|www(?=\.)|[:;](?=[^\s\d])|#(?=[^\W\d])|&(?=#?\w+;)|/(?=me\b)"
)
_OPENERS = tuple("[/<@:&#\\")
"""The host's markup may end in one of these, which a name must not complete."""
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]#~|^]")
_MARKDOWN_OPENER = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)])")
_BARE_DOMAIN = re.compile(r"(?<=\w)\.(?=[^\W\d]{2})")
_ADDRESS = re.compile(r"https?://[^\s<>\"]*[^\s<>\".,;:!?)]")
_IN_PERCENT = re.compile(r"(?i)\[size=(\d{1,3})%\]")
_STRUCK_GREY = "#808080"


def defused(text: str) -> str:
    return _TRIGGERS.sub(rf"\g<0>{GAP}", text)


def _within(pair: Pair | None, text: str) -> str:
    return f"{pair[0]}{text}{pair[1]}" if pair else text


def _lined(look: Look, text: str, dialect: Dialect) -> str:
    text = _within(dialect.underline if look.underline else None, text)
    return _within(dialect.strike if look.struck else None, text)


def _local_time(look: Look, dialect: Dialect) -> str | None:
    if not (look.time and dialect.local_time):
        return None
    utc = look.time.astimezone(UTC)
    return utc.strftime(dialect.local_time).replace("{unix}", str(int(utc.timestamp())))


def _bbcode(look: Look, text: str, dialect: Dialect) -> str:
    if look.image:
        text = f"[img]{text}[/img]"
    elif look.own:
        # Sizes in a host's PM were read in per cent, whatever the engine counts in.
        text = _IN_PERCENT.sub(lambda size: f"[size={dialect.size(int(size[1])) or 100}]", text)
    elif text != look.link:
        text = _local_time(look, dialect) or defused(text)
    if look.link:
        text = f"[url={look.link}]{text}[/url]"
    text = _lined(look, text, dialect)
    if look.colour:
        text = f"[color={look.colour}]{text}[/color]"
    text = f"[i]{text}[/i]" if look.italic else text
    text = f"[b]{text}[/b]" if look.bold else text
    size = dialect.size(look.size)
    return f"[size={size}]{text}[/size]" if size else text


def _markdown_text(look: Look, text: str) -> str:
    if look.code and "`" not in text:
        return f"`{text}`"
    text = _BARE_DOMAIN.sub(f".{GAP}", defused(text))
    text = _MARKDOWN_SIGNS.sub(r"\\\g<0>", text)
    return text.replace("<", f"\\<{GAP}").replace(">", "\\>")


def _markdown(look: Look, text: str, dialect: Dialect) -> str:
    if look.image:
        text = f"![]({text})" if dialect.images else text
    elif not look.own:
        text = _local_time(look, dialect) or _markdown_text(look, text)
    if look.link:
        text = f"[{text}]({look.link})"
    stars = "*" * (look.italic + 2 * look.bold)
    return f"{stars}{_lined(look, text, dialect)}{stars}"


def _html(look: Look, text: str, dialect: Dialect) -> str:
    if look.image:
        text = f'<img src="{html.escape(text)}" alt="">'
    elif look.own and not look.link:
        text = _ADDRESS.sub(r'<a href="\g<0>">\g<0></a>', html.escape(text, quote=False))
    else:
        # Invision reads BBCode and mentions inside HTML.
        text = html.escape(text if look.own or text == look.link else defused(text), quote=False)
    if look.link:
        text = f'<a href="{html.escape(look.link)}">{text}</a>'
    text = _lined(look, text, dialect)
    for name, value in (("color", look.colour), ("font-size", dialect.size(look.size))):
        text = f'<span style="{name}:{value}">{text}</span>' if value else text
    text = f"<em>{text}</em>" if look.italic else text
    return f"<strong>{text}</strong>" if look.bold else text


def _plain(look: Look, text: str, dialect: Dialect) -> str:
    return text


_SPANS: dict[str, Callable[[Look, str, Dialect], str]] = {
    "bbcode": _bbcode,
    "markdown": _markdown,
    "html": _html,
    "plain": _plain,
}


def _span(look: Look, text: str, dialect: Dialect) -> str:
    core = text.strip(f" \t{KEEP}")
    if not core:
        return text
    shown = core
    if look.struck and not dialect.strike and not look.own:
        shown = "".join(f"{letter}\u0336" for letter in core)
        look = replace(look, colour=_STRUCK_GREY)
    return text.replace(core, _SPANS[dialect.markup](look, shown, dialect), 1)


def written(line: Line, dialect: Dialect) -> str:
    """No markup of the bot's spans a line, so a text can be cut between any two."""
    text, own = "", False
    for look, pieces in groupby(line, key=lambda piece: piece[0]):
        if own and not look.own and text.endswith(_OPENERS) and dialect.markup != "plain":
            text += GAP
        text += _span(look, "".join(piece for _, piece in pieces), dialect)
        own = look.own
    text = text.strip()
    if dialect.markup != "markdown" or not text:
        return text
    shown = [look for look, piece in line if piece.strip(f" \t{KEEP}")]
    if shown and (least := min(look.size for look in shown)) > 100:
        return f"{'##' if least >= 150 else '###'} {text}"
    if shown and shown[0].own:
        return text
    # No value may open a list or a rule.
    return _MARKDOWN_OPENER.sub(r"\1\\\2", text.lstrip(f" \t{KEEP}") or text)
