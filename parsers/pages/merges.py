"""Double posts that a forum joined into one."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser

VBULLETIN_SEAM = r"- - - [^<>\n]{3,30}? - - -|-{6,12} Post added [^<>\n]{1,120}-{6,12}"
"""The words that version 4 puts between merged posts, and those of version 3's usual add-on."""

_SPACE = r"(?:\s|&nbsp;|<br\s*/?>)*"
_TAGS = r"(?:<(?!hr)[^<>]*>|\s){0,12}"
_SEAM = re.compile(
    rf"{_SPACE}(?:<hr[^<>]*>"  # MyBB
    rf"|{_TAGS}(?:{VBULLETIN_SEAM})(?:</[a-z]+>)*"
    rf'|<div class="[^"]*(?:[dD]oublePost|doublepost)[^<>]*>.{{0,600}}?</div>){_SPACE}',  # XenForo
    re.DOTALL,
)


def appended(before: str, after: str) -> str | None:
    """The HTML that was added to the end of a post, less the forum's seam.

    None if nothing was added, or if the earlier text changed too: that is an edit. Words added
    in the middle of a line are an edit as well, since "Vote: Al" may have become "Vote: Alice".
    """
    before, after = before.strip(), after.strip()
    for kept in _kept_parts(before):
        if not after.startswith(kept):
            continue
        rest = after[len(kept) :]
        seam = _SEAM.match(rest)
        # Invision leaves no seam: the new paragraphs follow the old.
        if seam or (kept == before and re.match(r"\s*<(?:p|div|blockquote)\b", rest)):
            added = rest[seam.end() if seam else 0 :].strip()
            fragment = LexborHTMLParser(added)
            return added if fragment.text().strip() or fragment.css_first("img") else None
    return None


def _kept_parts(before: str) -> Iterator[str]:
    """The earlier HTML, and the same less the wrappers that now close after the addition."""
    yield before
    while before.endswith("</div>"):
        before = before.removesuffix("</div>").rstrip()
        yield before
