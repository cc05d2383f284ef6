"""Calls to the REST API, and what its refusals mean."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from modbot.clock import Clock
from modbot.sites.answers import error_body, explanation, header_secret, written
from modbot.sites.http import Http, Reply
from modbot.sites.protocol import (
    LoginFailed,
    Refused,
    SiteConfig,
    SiteError,
    Throttled,
    Unreachable,
)
from modbot.sites.xenforo.board import FLOOD, board_root
from wording import say

SCOPES = "thread:read, thread:write, conversation:read, conversation:write and user:read"


class Hidden(Refused):
    """It does not exist, or the account may not see or do it."""


class PastTheEnd(Unreachable):
    """Deletions have taken that page away."""


class XenForoClient:
    def __init__(self, config: SiteConfig, clock: Clock) -> None:
        self.root = board_root(config.url)
        key = header_secret(config.secrets["api_key"], "api_key")
        self.http = Http(self.root, clock, {"XF-Api-Key": key})

    def get(self, path: str, **params: str | int) -> Reply:
        return self._checked(self.http.get(f"api/{path}", params))

    def write(self, path: str, data: Mapping[str, Any]) -> Any:
        return written(self._checked(self.http.post(f"api/{path}", data, follow=False)))

    def backwards(self, path: str, first: Any, name: str) -> Iterator[list[Any]]:
        """Each page of a list from the last one back, given an answer that holds any of them.

        A deletion moves posts to earlier pages, so in this direction none can slip past.
        """
        pages = first["pagination"]
        for page in range(max(pages["last_page"], 1), 0, -1):
            at_hand = page == pages["current_page"] == max(pages["last_page"], 1)
            yield (first if at_hand else self.get(path, page=page).json())[name]

    def _checked(self, reply: Reply) -> Reply:
        if reply.status >= 300:
            raise self._refusal(reply)
        return reply

    def _refusal(self, reply: Reply) -> SiteError:
        host, errors = self.http.host, error_body(reply).get("errors")
        if not errors:
            return Refused(say("xenforo.not_xenforo", root=self.root, status=reply.status))
        code, said = str(errors[0]["code"]), str(errors[0]["message"])
        if "api_key" in code:
            return LoginFailed(say("xenforo.bad_key", host=host))
        if "scope" in code:
            return Refused(say("xenforo.lacks_scope", scopes=SCOPES))
        if code == "invalid_page":
            return PastTheEnd(say("xenforo.posts_deleted", host=host))
        if flood := re.search(FLOOD, said):
            return Throttled(say("xenforo.wants_pause", host=host), int(flood[1]) + 1)
        kind = Hidden if reply.status in (403, 404) else Refused
        return kind(say("sites.refused", host=host, said=explanation(said)))
