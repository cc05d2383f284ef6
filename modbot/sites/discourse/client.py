"""Being signed in to Discourse, and what its refusals mean."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from modbot.clock import Clock
from modbot.sites.answers import error_body, explanation, header_secret, written
from modbot.sites.http import USUAL_PAUSE, Http, Reply
from modbot.sites.protocol import (
    Doubtful,
    LoginFailed,
    Refused,
    SiteConfig,
    SiteError,
    Throttled,
    Unreachable,
)
from modbot.sites.totp import Authenticator
from wording import say

PATIENCE = 90
"""The longest pause, in seconds, that a read sits out, so that a long one need not start over."""
LONGEST_WAIT = 900
"""A longer pause is a daily cap on one action, which must not hold up the others."""

_SIGNED_OUT = (401, 403, 404)
_TOTP = "1"


class Hidden(Refused):
    """It does not exist, or the account may not see or do it. Discourse often does not say."""


class DiscourseClient:
    def __init__(self, config: SiteConfig, clock: Clock) -> None:
        self.root = re.split(r"/t/|[?#]", config.url.strip(), maxsplit=1)[0].rstrip("/") + "/"
        self._config = config
        self._clock = clock
        self._key = _key_headers(config)
        headers = {"Accept": "application/json", "X-Requested-With": "XMLHttpRequest"}
        self.http = Http(self.root, clock, headers | self._key, pauses=False)
        self._authenticator = Authenticator(config.secrets.get("totp_secret"), clock)
        self._csrf: dict[str, str] = {}
        self._barred: LoginFailed | None = None
        self.user: Mapping[str, Any] | None = None

    def login(self) -> Mapping[str, Any]:
        self._barred = None
        return self._sign_in()

    def signed_in(self) -> Mapping[str, Any]:
        return self.user or self._sign_in()

    def get(self, path: str, params: Mapping[str, Any] | None = None) -> Reply:
        return self._call("GET", path, params=params)

    def write(self, method: str, path: str, data: Mapping[str, str]) -> Any:
        return written(self._call(method, path, data=data))

    def _call(self, method: str, path: str, **parts: Any) -> Reply:
        self.signed_in()
        reply = self._send(method, path, **parts)
        if reply.status in _SIGNED_OUT:
            stale = self._current_user() is None or b"BAD CSRF" in reply.content
            if stale:
                self._sign_in()
                reply = self._send(method, path, **parts)
        if reply.status >= 300:
            raise self._refusal(reply)
        return reply

    def _send(self, method: str, path: str, **parts: Any) -> Reply:
        reading = method == "GET"
        send = partial(self.http.request, method, path, headers=self._csrf, follow=reading, **parts)
        reply = send()
        if reply.status == 429 and reading and _wait(reply) <= PATIENCE:
            self._clock.sleep(_wait(reply))
            reply = send()
        if reply.status == 429:
            raise self._pause(_wait(reply), reading)
        return reply

    def _current_user(self) -> Mapping[str, Any] | None:
        reply = self._send("GET", "session/current.json")
        return None if reply.status in _SIGNED_OUT else reply.json()["current_user"]

    def _sign_in(self) -> Mapping[str, Any]:
        # Logins are capped by the hour, so only `login` tries a refused one again.
        if self._barred:
            raise self._barred.with_traceback(None)
        try:
            user = self._current_user() or self._enter()
            if user["username"].casefold() != self._config.username.casefold():
                raise LoginFailed(
                    say("discourse.other_login", found=user["username"], bot=self._config.username)
                )
        except LoginFailed as error:
            self.user, self._barred = None, error
            raise
        if not self._key:
            self._fetch_token()
        self.user = user
        return user

    def _enter(self) -> Mapping[str, Any]:
        host, name = self.http.host, self._config.username
        if self._key:
            raise LoginFailed(say("discourse.bad_key", host=host, name=name))
        if not self._config.secrets.get("password"):
            raise LoginFailed(say("discourse.no_secret", name=name))
        self.http.forget_cookies()
        self._fetch_token()
        form = {"login": name, "password": self._config.secrets["password"]}
        reply = self._send("POST", "session.json", data=form, write=False)
        if str(error_body(reply).get("reason")).startswith("invalid_second_factor"):
            code = self._authenticator.fresh_code(reply.time)
            form |= {"second_factor_token": code, "second_factor_method": _TOTP}
            reply = self._send("POST", "session.json", data=form, write=False)
        if user := self._current_user():
            return user
        if said := error_body(reply).get("error"):
            raise LoginFailed(
                say("discourse.cannot_log_in", host=host, name=name, said=explanation(said))
            )
        raise LoginFailed(say("discourse.no_password_logins", host=host))

    def _fetch_token(self) -> None:
        reply = self._send("GET", "session/csrf.json")
        token = error_body(reply).get("csrf")
        if not token:
            raise Unreachable(say("discourse.not_discourse", root=self.root, status=reply.status))
        self._csrf = {"X-CSRF-Token": token}

    def _pause(self, wait: float, reading: bool) -> SiteError:
        if wait > LONGEST_WAIT and not reading:
            return Refused(
                say("discourse.daily_cap", host=self.http.host, hours=f"{wait / 3600:.1f}")
            )
        return Throttled(say("sites.pause", host=self.http.host, seconds=f"{wait:.0f}"), wait)

    def _refusal(self, reply: Reply) -> SiteError:
        errors = error_body(reply).get("errors") or [f"HTTP {reply.status}"]
        said = explanation(" ".join(map(str, errors)))
        if "too similar to what you recently posted" in said:
            return Doubtful(say("discourse.duplicate", host=self.http.host))
        kind = Hidden if reply.status in (403, 404, 410) else Refused
        return kind(say("sites.refused", host=self.http.host, said=said))


def _wait(reply: Reply) -> float:
    extras = error_body(reply).get("extras") or {}
    asked = str(extras.get("wait_seconds") or reply.headers.get("Retry-After"))
    return float(asked) + 1 if asked.isdecimal() else USUAL_PAUSE


def _key_headers(config: SiteConfig) -> dict[str, str]:
    if config.secrets.get("api_key"):
        # A header is sent as Latin-1, and Discourse reads its bytes as UTF-8.
        name = config.username.encode().decode("latin-1")
        return {
            "Api-Key": header_secret(config.secrets["api_key"], "api_key"),
            "Api-Username": name,
        }
    if config.secrets.get("user_api_key"):
        return {"User-Api-Key": header_secret(config.secrets["user_api_key"], "user_api_key")}
    return {}
