"""Says why a page has no posts to read."""

import re

from selectolax.lexbor import LexborHTMLParser

from parsers.pages.layout import first, text_of
from parsers.pages.page import PageError, Trouble

_CHALLENGE = re.compile(
    rb"just a moment\.\.\.|checking your browser|attention required! \| cloudflare|cf[-_]chl"
    rb"|ddos-guard|anubis_challenge|not a (?:ro)?bot|verify (?:that )?you are (?:a )?human"
    rb"|_incapsula_resource|sucuri website firewall|awswafintegration|captcha-delivery",
    re.IGNORECASE,
)
_NOTICES = (
    "div#message p",
    "#fatal_error .padding, #fatal_error .windowbg",
    ".standard_error .blockrow, .standard_error",
    "#elErrorMessage, .ipsErrorMessage",
    ".p-body-pageContent > .blockMessage, .errorOverlay .baseHtml",
    "#maintenance_mode, .login .information, .login .noticebox",
    "td.panelsurround .panel",
    "#content table.tborder:only-of-type tr:nth-child(2):last-child > td.trow1:only-child",
)
_LOGIN_WORDS = re.compile(r"\b(?:log(?:ged)?[ -]?in|sign(?:ed)? in|registered)\b", re.IGNORECASE)
_OPENED = re.compile(rb"<(?:html|body)\b", re.IGNORECASE)
_CLOSED = re.compile(rb"</(?:html|body)\s*>", re.IGNORECASE)


def is_unfinished(text: bytes) -> bool:
    """Whether a document begins and never ends."""
    closed = _CLOSED.search(text, max(len(text) - 300, 0)) or _CLOSED.search(text)
    return not closed and bool(_OPENED.search(text))


def cut_off() -> PageError:
    return PageError(Trouble.CUT_OFF, "The page is cut off before its end. Load or save it again.")


def explain(tree: LexborHTMLParser, text: bytes) -> PageError:
    """The error for a page on which no post was found."""
    if not text.strip():
        return PageError(Trouble.CUT_OFF, "The page is empty.")
    if _CHALLENGE.search(text):
        return PageError(
            Trouble.CHALLENGE,
            "The site shows a bot challenge in place of the thread. Ask its admin to let the "
            "bot through, or save the pages from your browser.",
        )
    if is_unfinished(text):
        return cut_off()
    tree.strip_tags(["script", "style", "noscript"])
    box = first(tree, _NOTICES)
    notice = "" if box is None else _quoted(" ".join(box.text(separator=" ").split()))
    title = _quoted(text_of(tree.css_first("title")))
    asks = tree.css_first("input[type=password]") is not None
    if asks and (_LOGIN_WORDS.search(notice or title) or (not notice and _is_bare(tree))):
        said = f" It says: {notice}" if notice else ""
        return PageError(Trouble.LOGIN, f"The site asks for a login in place of the thread.{said}")
    if notice:
        return PageError(Trouble.NOTICE, f"The site shows a notice and no thread: {notice}")
    return PageError(
        Trouble.UNRECOGNISED,
        f"No posts were found on the page{f' {title}' if title else ''}. Check that it is a "
        "thread, and not its printable version. A custom theme may need selectors in the game "
        "file.",
    )


def _is_bare(tree: LexborHTMLParser) -> bool:
    """Most themes have a login box on every page; a login wall has little else."""
    return len(text_of(tree.body)) < 2000


def _quoted(words: str) -> str:
    words = "".join(filter(str.isprintable, words[:400]))
    return words and f'"{words[:200]}{"…" if len(words) > 200 else ""}"'
