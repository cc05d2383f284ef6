"""A post's id, from whatever a person pastes for it."""

import re
from urllib.parse import urlsplit

from parsers.errors import InputError

_NUMBERED = re.compile(
    r"(?:^(?:post )?|^#(?=\d)|\b(?:p|pid|posts?|msg|(?:find)?comment)[-=_/]?)(\d{1,12})(?!\w)"
)
_LETTERED = re.compile(r"^(?:t1_)?([0-9a-z]{4,12})$|/comments/\w+/[^/?#]*/([0-9a-z]{4,12})\b")
_SUBMISSION = re.compile(r"(?:/comments/|^redd\.it/)([0-9a-z]+)", re.IGNORECASE)


def submission_in(address: str) -> str | None:
    """The id of the Reddit submission that an address names."""
    parts = urlsplit(address.strip())
    found = _SUBMISSION.search(parts.netloc + parts.path)
    return found[1].lower() if found else None


def post_id_in(engine: str | None, text: str) -> str:
    """Other numbers are in a link too: a page's, or on Discourse a post's place in its topic."""
    written = text.strip().casefold()
    if engine == "reddit":
        if found := _LETTERED.search(written):
            return found[1] or found[2]
    elif ("/" in written or re.fullmatch(r"(?:post |#?p?)\d+", written)) and (
        ids := _NUMBERED.findall(written)
    ):
        return str(ids[-1])
    raise InputError(
        f'"{text.strip()[:80]}" holds no post\'s id. Give the id, or a link to the post itself.'
    )
