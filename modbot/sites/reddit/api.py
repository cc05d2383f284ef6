"""PRAW, held to the outbox's terms: each write is sent once, and nothing sleeps.

PRAW signs in, renews tokens and shapes requests. Its retries and its pacing are both set off by
what its requestor hands back, so ours deals with those answers first.
"""

import logging
import re
from base64 import b64encode
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, timedelta
from importlib.metadata import version
from io import BytesIO
from typing import Any

import praw
import prawcore
import requests

from modbot.clock import Clock
from modbot.sites.answers import error_body, explanation
from modbot.sites.http import USUAL_PAUSE, Http, Reply
from modbot.sites.protocol import (
    Challenged,
    Doubtful,
    LoginFailed,
    Refused,
    SiteConfig,
    Throttled,
    Unreachable,
)
from parsers.errors import InputError
from wording import say

Thing = Mapping[str, Any]
"""A comment, submission or message, as Reddit's JSON has it."""

WEB = "https://www.reddit.com"
OAUTH = "https://oauth.reddit.com"
PAGE = 100
LISTING_PAGES = 10
"""Reddit shows no more of a listing than this."""

_NO_ACCESS = say("reddit.no_access")
_BLOCKED = say("reddit.blocked")
_REFUSALS = {
    "THREAD_LOCKED": say("reddit.locked"),
    "TOO_OLD": say("reddit.archived"),
    "NOT_WHITELISTED_BY_USER_MESSAGE": say("reddit.chat_shut"),
    "USER_DOESNT_EXIST": say("reddit.account_gone"),
    "SUBREDDIT_NOTALLOWED": say("reddit.may_not_submit"),
}
_SECONDS = {"ms": 0.001, "millisecond": 0.001, "s": 1, "second": 1, "m": 60, "minute": 60}
_SECONDS |= {"h": 3600, "hour": 3600}


class Denied(Refused):
    """Reddit answered 403."""


class Missing(Refused):
    """Reddit answered 404."""


class _TokenLapsed(Exception):
    pass


class Api:
    def __init__(self, config: SiteConfig, username: str, clock: Clock) -> None:
        secrets = config.secrets
        if not (secrets.get("client_id") and secrets.get("client_secret")) or not (
            secrets.get("password") or secrets.get("refresh_token")
        ):
            raise InputError(
                "Reddit needs the secrets client_id, client_secret, and password or refresh_token."
            )
        self._secrets = secrets
        self._username = username
        self._web = config.options.get("api_url", WEB).rstrip("/")
        self._oauth = config.options.get("api_url", OAUTH).rstrip("/")
        self._agent = f"script:modbot:{version('modbot')} (by /u/{username})"
        self._wire = _Wire(self._web, self._oauth, self._agent, clock)
        self._reddit = self._new_client()
        self._barred: LoginFailed | None = None
        # Its debugging lines hold the text of every message.
        logging.getLogger("prawcore").setLevel(logging.INFO)

    def login(self) -> Thing:
        self._barred = None
        try:
            me: Thing = self.get("api/v1/me")
        except Denied:
            raise LoginFailed(_NO_ACCESS) from None
        return me

    @property
    def time(self) -> datetime:
        """Reddit's clock at its latest answer."""
        return self._wire.time

    def get(self, path: str, **params: str | int) -> Any:
        return self._call("GET", path, params=params)

    def post(self, path: str, **data: str) -> Any:
        """What a write gave back, which is often nothing."""
        return _unwrapped(self._call("POST", path, data=data))

    def more_children(self, submission: str, ids: list[str]) -> list[Thing]:
        answer = self.get(
            "api/morechildren/",
            api_type="json",
            link_id=f"t3_{submission}",
            children=",".join(ids),
            sort="old",
        )
        return list(_unwrapped(answer)["things"])

    def pages(
        self, path: str, *, wrapped: bool = True, **params: str | int
    ) -> Iterator[list[Thing]]:
        """A listing, newest first, as far back as Reddit goes. Lists of users are not wrapped."""
        for _ in range(LISTING_PAGES):
            listing = self.get(path, limit=PAGE, **params)["data"]
            yield [child["data"] if wrapped else child for child in listing["children"]]
            if not listing["after"]:
                return
            params["after"] = listing["after"]

    def _new_client(self) -> praw.Reddit:
        secrets = self._secrets
        token = secrets.get("refresh_token")
        # Every setting is given, so that no praw.ini or variable can redirect the login.
        return praw.Reddit(
            "DEFAULT",
            client_id=secrets["client_id"],
            client_secret=secrets["client_secret"],
            refresh_token=token,
            username=None if token else self._username,
            password=None if token else secrets["password"],
            user_agent=self._agent,
            reddit_url=self._web,
            oauth_url=self._oauth,
            check_for_updates=False,
            check_for_async=False,
            requestor_class=_Requestor,
            requestor_kwargs={"wire": self._wire},
        )

    def _call(self, method: str, path: str, **parts: Any) -> Any:
        # Wrong passwords can lock an account, so only `login` tries one again.
        if self._barred:
            raise self._barred.with_traceback(None)
        try:
            return self._request(method, path, **parts)
        except LoginFailed as error:
            self._barred = error
            raise

    def _request(self, method: str, path: str, **parts: Any) -> Any:
        for _ in range(2):
            try:
                return self._reddit.request(method=method, path=path, **parts)
            except _TokenLapsed:
                self._reddit = self._new_client()
            except prawcore.OAuthException:
                raise LoginFailed(say("reddit.bad_password")) from None
            except (prawcore.PrawcoreException, requests.JSONDecodeError):
                failure = Doubtful if method == "POST" else Unreachable
                raise failure(say("reddit.unreadable_answer")) from None
        raise LoginFailed(_NO_ACCESS)


class _Wire:
    """Sends PRAW's requests, and lets only successes through."""

    def __init__(self, web: str, oauth: str, agent: str, clock: Clock) -> None:
        self._sign_in = Http(web, clock, {"User-Agent": agent})
        self._api = Http(oauth, clock, {"User-Agent": agent}, pauses=False)
        self._clock = clock
        self.time = self._quiet_until = datetime.min.replace(tzinfo=UTC)

    def token(self, url: str, client: tuple[str, str], data: Any) -> Reply:
        headers = {"Authorization": "Basic " + b64encode(":".join(client).encode()).decode()}
        reply = self._sign_in.request(
            "POST", url, data=data, headers=headers, write=False, follow=False
        )
        if reply.status == 400 and "refresh_token" in dict(data):
            raise LoginFailed(say("reddit.bad_refresh_token"))
        if reply.status == 403 and not error_body(reply):
            raise Challenged(_BLOCKED)
        if reply.status in (401, 403) or error_body(reply).get("error") == "unauthorized_client":
            raise LoginFailed(_NO_ACCESS)
        if reply.status != 200 or not {"access_token", "error"} & set(error_body(reply)):
            raise Unreachable(say("reddit.no_token", status=reply.status))
        return reply

    def call(self, method: str, url: str, **parts: Any) -> Reply:
        self._keep_quiet()
        reply = self._api.request(method, url, follow=False, **parts)
        self.time = reply.time
        spent = _number(reply, "x-ratelimit-remaining") == 0
        if spent or reply.status == 429:
            wait = _number(reply, "retry-after") or _number(reply, "x-ratelimit-reset")
            self._quiet_until = self._clock.now() + timedelta(seconds=wait or USUAL_PAUSE)
        if reply.status == 429:
            self._keep_quiet()
        if reply.status >= 300:
            raise _failure(reply, method)
        return reply

    def _keep_quiet(self) -> None:
        wait = (self._quiet_until - self._clock.now()).total_seconds()
        if wait > 0:
            raise _throttled(wait)


class _Requestor(prawcore.Requestor):
    def __init__(self, *, wire: _Wire, **settings: Any) -> None:
        super().__init__(**settings)
        self._wire = wire

    def request(self, *args: Any, timeout: float | None = None, **parts: Any) -> requests.Response:
        method, url = args
        if "auth" in parts:
            reply = self._wire.token(url, parts["auth"], parts["data"])
        else:
            sent = {name: parts[name] for name in ("params", "data", "headers")}
            reply = self._wire.call(method, url, **sent)
        # With no rate-limit headers to go by, PRAW never sleeps.
        response = requests.Response()
        response.status_code, response.raw = reply.status, BytesIO(reply.content)
        return response


def _number(reply: Reply, header: str) -> float | None:
    text = reply.headers.get(header, "")
    return float(text) if re.fullmatch(r"\d{1,6}(\.\d+)?", text) else None


def _throttled(wait: float) -> Throttled:
    return Throttled(say("reddit.pause", seconds=f"{wait:.0f}"), wait)


def _failure(reply: Reply, method: str) -> Exception:
    if reply.status == 401:
        return _TokenLapsed()
    if reply.status == 403 and not error_body(reply) and b"block" in reply.content.lower():
        return Challenged(_BLOCKED)
    if reply.status == 403:
        return Denied(say("reddit.forbidden"))
    if reply.status == 404:
        return Missing(say("reddit.no_such_page"))
    if reply.status == 408 or reply.location:
        failure = Doubtful if method == "POST" else Unreachable
        return failure(say("reddit.unfinished", status=reply.status))
    # The explanation beside this code can quote the text that was sent.
    return Refused(
        say("reddit.refused", said=explanation(error_body(reply).get("reason", reply.status)))
    )


def _unwrapped(answer: Any) -> Any:
    """Reddit reports most refusals inside a successful answer."""
    envelope = (answer or {}).get("json", {})
    for code, words, *_ in envelope.get("errors") or ():
        if code in ("RATELIMIT", "SUBREDDIT_RATELIMIT"):
            raise _throttled(float(envelope.get("ratelimit") or _wait_in(words)) + 1)
        if code == "SOMETHING_IS_BROKEN":
            raise Doubtful(say("reddit.server_fault"))
        raise Refused(
            _REFUSALS.get(code, say("reddit.refused_with_code", code=code, said=explanation(words)))
        )
    return envelope.get("data") or {}


def _wait_in(words: str) -> float:
    """Seconds, from "9 minutes" or "1m30s"."""
    amounts = re.findall(r"(\d+) ?(millisecond|second|minute|hour|ms|[hms])", words)
    return sum(int(number) * _SECONDS[unit] for number, unit in amounts) or USUAL_PAUSE


def created(thing: Thing) -> datetime:
    return datetime.fromtimestamp(thing["created_utc"], UTC)


def in_order(thing: Thing) -> tuple[float, int]:
    """Times are whole seconds, so ids settle ties."""
    return thing["created_utc"], int(thing["id"], 36)
