"""What the adapters that speak JSON have in common."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from modbot.sites.http import Reply
from modbot.sites.protocol import Doubtful, SiteError, Unreachable
from parsers.errors import InputError, PlainError
from wording import say

LONGEST_EXPLANATION = 200


@contextmanager
def understood(platform: str, failure: type[SiteError] = Unreachable) -> Iterator[None]:
    """Turn an answer of the wrong shape into `failure`, which for a write is `Doubtful`."""
    try:
        yield
    except PlainError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise failure(say("sites.unreadable_answer", platform=platform)) from error


def header_secret(secret: str, name: str) -> str:
    """A key that can go in a header. A library's own complaint about one would quote it."""
    if not re.fullmatch(r"[!-~]+", secret.strip()):
        raise InputError(f"The secret {name} is empty or holds odd characters. Copy it again.")
    return secret.strip()


def written(reply: Reply) -> Any:
    """The JSON that answers a write, which may have landed even if there is none."""
    try:
        return reply.json() if reply.content else {}
    except Unreachable as error:
        raise Doubtful(str(error)) from None


def error_body(reply: Reply) -> dict[str, Any]:
    """A refusal's JSON. Empty when a proxy or firewall answered in the site's place."""
    try:
        body = reply.json()
    except Unreachable:
        return {}
    return body if isinstance(body, dict) else {}


def explanation(text: object) -> str:
    """A site's own words for a refusal, as one short sentence."""
    return " ".join(str(text).split())[:LONGEST_EXPLANATION].rstrip(".") + "."
