"""HTTP for one account: it stays on one site, and says whether a failed write may have landed."""

import codecs
import json
import os
import re
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
import urllib3
from requests.adapters import BaseAdapter

from modbot.clock import Clock
from modbot.sites.pace import Pace
from modbot.sites.protocol import Challenged, Doubtful, Refused, SiteError, Throttled, Unreachable
from parsers.errors import InputError
from wording import say

USER_AGENT = f"modbot/{version('modbot')} (hosts forum Mafia games)"
MAX_PAGE_BYTES = 20_000_000
MAX_REDIRECTS = 8
TIMEOUT = (10.0, 45.0)
"""Seconds to connect, and seconds of silence."""
MAX_SECONDS = 120.0
USUAL_PAUSE = 60.0
LONGEST_PAUSE = 3600.0

Fields = Mapping[str, Any] | Sequence[tuple[str, str | bytes]]

# Each is markup, which a player's post cannot hold, since forums escape it.
_CHALLENGE = re.compile(
    rb'<script[^>]+id="anubis_challenge"|<title>(?:Just a moment\.\.\.|DDoS-Guard'
    rb"|Attention Required! \| Cloudflare|Sucuri WebSite Firewall[^<]*)</title>"
)
_CHARSET = re.compile(r"""charset=["']?([\w-]+)""", re.IGNORECASE)
_transports: dict[str, BaseAdapter] = {}


@contextmanager
def mounted(url: str, transport: BaseAdapter) -> Iterator[None]:
    """Meanwhile, hand every account's requests for this address's host to `transport`."""
    host = urlsplit(url).netloc
    _transports[host] = transport
    try:
        yield
    finally:
        del _transports[host]


def joined(base: str, link: str) -> str:
    """A link made absolute. A broken one is left for `Http.address` to refuse."""
    try:
        return urljoin(base, link)
    except ValueError:
        return link


@dataclass(frozen=True, slots=True)
class Reply:
    url: str
    """Where the answer came from, after any redirects."""
    status: int
    headers: Mapping[str, str] = field(repr=False)
    content: bytes = field(repr=False)
    time: datetime
    """The site's own clock, no later than when it began to make this answer."""
    redirected: bool = False

    @property
    def location(self) -> str | None:
        """Where a redirect that was not followed leads."""
        if self.status not in (301, 302, 303, 307, 308) or "Location" not in self.headers:
            return None
        return joined(self.url, self.headers["Location"])

    @property
    def encoding(self) -> str:
        declared = _CHARSET.search(self.headers.get("Content-Type", "")) or _CHARSET.search(
            self.content[:2048].decode("latin-1")
        )
        try:
            name = codecs.lookup(declared[1]).name if declared else "utf-8"
            "".encode(name)
        except (LookupError, UnicodeError):
            return "utf-8"
        # Browsers read both of these as Windows-1252, so that is what such boards hold.
        return "cp1252" if name in ("iso8859-1", "ascii") else name

    @property
    def text(self) -> str:
        return self.content.decode(self.encoding, errors="replace")

    def json(self) -> Any:
        """The answer as JSON. `Unreachable` if it is not, which after a write means `Doubtful`."""
        try:
            return json.loads(self.content)
        except ValueError:
            raise Unreachable(say("sites.no_json", host=urlsplit(self.url).hostname)) from None


class Http:
    """One account's session with one site.

    Answers below status 500 are returned for the adapter to judge, but for 429 and bot
    challenges. Nothing is retried, and no request ever leaves for another host or port.
    """

    def __init__(
        self, url: str, clock: Clock, headers: Mapping[str, str] | None = None, pauses: bool = True
    ) -> None:
        """Without `pauses` a 429 is returned too, for sites where it concerns one action only."""
        self._pauses = pauses
        self._root = _checked_root(url)
        self._clock = clock
        self._quiet_until: datetime | None = None
        self._pace = Pace(clock)
        self._session = requests.Session()
        # Left on, requests would swap an API key for whatever ~/.netrc holds.
        self._session.trust_env = False
        self._session.verify = os.environ.get("REQUESTS_CA_BUNDLE") or True
        self._session.proxies = requests.utils.get_environ_proxies(url)
        self._session.headers.update({"User-Agent": USER_AGENT, "Cache-Control": "no-cache"})
        self._session.headers.update(headers or {})

    @property
    def host(self) -> str:
        return urlsplit(self._root).hostname or ""

    def forget_cookies(self) -> None:
        self._session.cookies.clear()

    def address(self, link: str) -> str:
        """A link as a full address on this site. `Refused` if it leads anywhere else."""
        home = urlsplit(self._root)
        try:
            there = urlsplit(urljoin(self._root, link))
            usual = {None, 443 if there.scheme == "https" else 80}
            same_port = there.port == home.port or (
                there.port in usual and home.port in (None, 80, 443)
            )
        except ValueError:
            raise Refused(say("sites.bad_address", host=self.host)) from None
        if there.scheme not in ("http", "https") or there.hostname != self.host or not same_port:
            raise Refused(
                say(
                    "sites.other_host",
                    home=home.netloc,
                    other=there.netloc.rpartition("@")[2] or link[:20],
                )
            )
        # Boards behind a proxy often print http links on https pages.
        if there.scheme == "https" and home.scheme == "http":
            return there._replace(netloc=there.netloc.rpartition("@")[2]).geturl()
        return there._replace(scheme=home.scheme, netloc=home.netloc).geturl()

    def get(self, url: str, params: Fields | None = None, *, follow: bool = True) -> Reply:
        return self.request("GET", url, params=params, follow=follow)

    def post(
        self, url: str, data: Fields | None = None, *, write: bool = True, follow: bool = True
    ) -> Reply:
        return self.request("POST", url, data=data, write=write, follow=follow)

    def request(
        self,
        method: str,
        url: str,
        *,
        params: Fields | None = None,
        data: Fields | None = None,
        json: Any = None,
        headers: Mapping[str, str] | None = None,
        write: bool | None = None,
        follow: bool = True,
    ) -> Reply:
        """Send one request. All but GET are writes unless `write` says that repeating is safe."""
        write = method != "GET" if write is None else write
        request = requests.Request(
            method, self.address(url), dict(headers or {}), data=data, params=params, json=json
        )
        reply = self._exchange(request, write, redirected=False)
        try:
            return self._follow(request, reply, write) if follow else reply
        except SiteError as error:
            if write and not isinstance(error, Doubtful):
                raise Doubtful(str(error)) from None
            raise

    def _follow(self, request: requests.Request, reply: Reply, write: bool) -> Reply:
        for _ in range(MAX_REDIRECTS):
            if reply.location is None:
                return reply
            if reply.status not in (307, 308):
                request = requests.Request("GET")
            request.url, request.params = self.address(reply.location), {}
            if request.url.startswith("https:") and self._root.startswith("http:"):
                secure = urlsplit(request.url)
                self._root = secure._replace(path=urlsplit(self._root).path, query="").geturl()
            reply = self._exchange(request, write, redirected=True)
        raise Unreachable(say("sites.redirect_loop", host=self.host))

    def _exchange(self, request: requests.Request, write: bool, redirected: bool) -> Reply:
        if self._quiet_until is not None and self._clock.now() < self._quiet_until:
            raise self._throttled((self._quiet_until - self._clock.now()).total_seconds())
        self._pace.wait_turn()
        began = self._clock.now()
        failure = Doubtful if write else Unreachable
        if transport := _transports.get(urlsplit(request.url).netloc):
            self._session.mount(urljoin(request.url, "/"), transport)
        try:
            prepared = self._session.prepare_request(request)
            adapter = self._session.get_adapter(request.url)
            # Session.send would read a redirect's whole body, whatever its size.
            with adapter.send(
                prepared,
                stream=True,
                timeout=TIMEOUT,
                verify=self._session.verify or True,
                proxies=self._session.proxies,
            ) as response:
                requests.cookies.extract_cookies_to_jar(  # type: ignore[no-untyped-call]
                    self._session.cookies, prepared, response.raw
                )
                content = self._body(response, failure)
        except (requests.RequestException, urllib3.exceptions.HTTPError, OSError) as error:
            # The cause is dropped because its text holds the address, and so perhaps a token.
            raise _network_error(error, self.host, failure) from None
        said = _site_time(response.headers, self._clock.now())
        url, when = prepared.url or request.url, said - (self._clock.now() - began)
        reply = Reply(url, response.status_code, response.headers, content, when, redirected)
        self._check(reply, failure)
        return reply

    def _body(self, response: requests.Response, failure: type[SiteError]) -> bytes:
        body, give_up = bytearray(), time.monotonic() + MAX_SECONDS
        for chunk in response.iter_content(65536):
            body += chunk
            if len(body) > MAX_PAGE_BYTES:
                raise failure(
                    say("sites.page_too_large", host=self.host, most=f"{MAX_PAGE_BYTES:,}")
                )
            if time.monotonic() > give_up:
                raise failure(say("sites.page_too_slow", host=self.host))
        return bytes(body)

    def _check(self, reply: Reply, failure: type[SiteError]) -> None:
        if reply.headers.get("cf-mitigated") == "challenge" or _CHALLENGE.search(
            reply.content, 0, 8192
        ):
            raise Challenged(say("sites.challenge", host=self.host))
        if reply.status == 429 and (self._pauses or failure is Unreachable):
            self._pace.learn()
        busy = reply.status == 503 and "Retry-After" in reply.headers and failure is Unreachable
        if (reply.status == 429 and self._pauses) or busy:
            wait = _pause(reply)
            self._quiet_until = self._clock.now() + timedelta(seconds=wait)
            raise self._throttled(wait)
        if reply.status >= 500:
            raise failure(say("sites.server_fault", host=self.host, status=reply.status))

    def _throttled(self, wait: float) -> Throttled:
        return Throttled(say("sites.pause", host=self.host, seconds=f"{wait:.0f}"), wait)


def _checked_root(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise InputError("The site's address must look like https://forum.example.org/.")
    if "@" in parts.netloc:
        raise InputError("The site's address must not hold a name or password.")
    return parts._replace(netloc=parts.netloc.lower(), fragment="").geturl()


def _network_error(error: Exception, host: str, failure: type[SiteError]) -> SiteError:
    reason = getattr(error.args[0], "reason", None) if error.args else None
    if isinstance(reason, urllib3.exceptions.ConnectTimeoutError) or isinstance(
        error, requests.ConnectTimeout | requests.exceptions.ProxyError
    ):
        return Unreachable(say("sites.cannot_connect", host=host))
    if isinstance(error, requests.exceptions.SSLError) and "CERTIFICATE_VERIFY" in str(error):
        return Unreachable(say("sites.bad_certificate", host=host))
    if isinstance(error, requests.Timeout):
        return failure(say("sites.no_answer", host=host))
    return failure(say("sites.connection_broke", host=host))


def _http_date(text: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text)
    except ValueError:
        return None
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def _site_time(headers: Mapping[str, str], otherwise: datetime) -> datetime:
    """A page from a cache shows the site as it was `Age` seconds ago."""
    age = headers.get("Age", "")
    stale = timedelta(seconds=int(age) if age.isdecimal() and len(age) < 9 else 0)
    return (_http_date(headers.get("Date", "")) or otherwise) - stale


def _pause(reply: Reply) -> float:
    asked = reply.headers.get("Retry-After", "").strip()
    if re.fullmatch(r"\d+(\.\d+)?", asked):
        wait = float(asked)
    elif until := _http_date(asked):
        wait = (until - reply.time).total_seconds()
    else:
        wait = USUAL_PAUSE
    return min(max(wait, 1.0), LONGEST_PAUSE)
