"""Reading, writing and guarding channels."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from importlib.metadata import version
from typing import Any

from modbot.clock import Clock
from modbot.sites.answers import error_body, explanation, header_secret, understood, written
from modbot.sites.discord.markdown import to_html
from modbot.sites.discord.permissions import (
    NEEDED,
    READ,
    SPEAK,
    THREADS,
    Permission,
    held,
    in_words,
)
from modbot.sites.http import USUAL_PAUSE, Http, Reply
from modbot.sites.protocol import Doubtful, InboxRead, Limits, LoginFailed, Refused, Sent, Throttled
from parsers.posts import Account, Letter
from wording import say

API = "https://discord.com/api/v10/"
PAGE = 100
SEARCHED_PAGES = 10
NONCE_LENGTH = 25
SHORT_PAUSE = 5.0

_TEXT_CHANNEL = 0
_SPOKEN = (0, 19)
"""The types of a plain message and a reply. The rest are notices of pins, joins and the like."""
_MEMBER_OVERWRITE = 1
_CONTENT_INTENTS = 1 << 18 | 1 << 19
_NO_INTENT = say("discord.no_intent")
_REFUSALS = {
    10003: say("discord.no_channel"),
    10009: say("discord.no_user"),
    10013: say("discord.no_user"),
    50001: say("discord.channel_hidden"),
    50013: say("discord.lacks_permission", permissions=in_words(NEEDED)),
}


class Discord:
    """One bot. A `channel` is an id, or a link as Discord's "Copy Link" gives it."""

    limits = Limits("markdown", 2000, 2000, spacing=1, colour=False, locking=False)

    def __init__(self, token: str, clock: Clock, url: str) -> None:
        token = header_secret(token.strip().removeprefix("Bot "), "discord_token")
        headers = {
            "Authorization": f"Bot {token}",
            "User-Agent": f"DiscordBot (modbot, {version('modbot')})",
        }
        self._http = Http(url.rstrip("/") + "/", clock, headers, pauses=False)
        self._clock = clock
        self._quiet_until: dict[tuple[str, str] | None, datetime] = {}
        self._me: Account | None = None

    @understood("Discord")
    def login(self) -> Account:
        user = self._get("users/@me")
        self._me = Account(user["username"], user["id"])
        return self._me

    @understood("Discord")
    def check(self, channel: str) -> list[str]:
        """What would stop this channel from serving as a secret chat, in words for the host."""
        problems = [] if self._sees_text() else [str(_NO_INTENT)]
        try:
            about = self._get(_path(channel))
        except Refused as error:
            return [*problems, str(error)]
        name = f"#{about.get('name', about['id'])}"
        if about["type"] != _TEXT_CHANNEL:
            return [*problems, str(say("discord.not_text", channel=name))]
        roles = self._get(f"guilds/{about['guild_id']}/roles")
        wanted = NEEDED
        for role in roles:
            if not int(role["permissions"]) & Permission.ADMINISTRATOR:
                wanted |= held(about, roles, [role["id"]]) & THREADS
        if lacking := wanted ^ (wanted & self._own_permissions(about, roles)):
            problems.append(
                str(say("discord.lacking", channel=name, permissions=in_words(lacking)))
            )
        if Permission.VIEW_CHANNEL in held(about, roles):
            problems.append(str(say("discord.open_to_all", channel=name)))
        return problems

    @understood("Discord")
    def read(self, channel: str, cursor: str | None) -> InboxRead:
        """People's lines after the cursor, oldest first. With none, only a cursor at the end."""
        reply = self._call("GET", _path(channel))
        about = reply.json()
        newest = int(about.get("last_message_id") or 0)
        if cursor is None:
            return InboxRead([], str(newest), reply.time)
        messages = list(self._after(channel, int(cursor)))
        spoken = [m for m in messages if m["type"] in _SPOKEN and not m["author"].get("bot")]
        # Discord answers both of these faults with emptiness instead of an error.
        if not messages and newest > int(cursor):
            self._require_history(about)
        if any(not message["content"] for message in spoken) and not self._sees_text():
            raise Refused(_NO_INTENT)
        end = max(int(cursor), newest, *(int(message["id"]) for message in messages))
        return InboxRead([_letter(message, channel) for message in spoken], str(end), reply.time)

    @understood("Discord", Doubtful)
    def post(self, channel: str, text: str, reference: str) -> Sent:
        """Pings nobody. For a few minutes, Discord drops a repeat with the same reference."""
        body = {
            "content": text,
            "nonce": hashlib.sha256(f"{reference} {text}".encode()).hexdigest()[:NONCE_LENGTH],
            "enforce_nonce": True,
            "allowed_mentions": {"parse": []},
        }
        reply = self._call("POST", f"{_path(channel)}/messages", json=body)
        return Sent(written(reply)["id"], conversation=channel)

    @understood("Discord")
    def find_post(self, channel: str, reference: str) -> Sent | None:
        """The bot's own line that holds this reference, among the channel's newest thousand."""
        me = self._me or self.login()
        before: dict[str, int] = {}
        for _ in range(SEARCHED_PAGES):
            page = self._get(f"{_path(channel)}/messages", limit=PAGE, **before)
            for message in page:
                if message["author"]["id"] == me.id and reference in message["content"]:
                    return Sent(message["id"], conversation=channel)
            if not page and not before:
                self._require_history(self._get(_path(channel)))
            if len(page) < PAGE:
                return None
            before = {"before": min(int(message["id"]) for message in page)}
        raise Doubtful(say("discord.too_far_back"))

    def admit(self, channel: str, user: str) -> None:
        """Let this user id read and write. Like `mute` and `expel`, it is safe to repeat."""
        self._permit(channel, user, READ | SPEAK)

    @understood("Discord")
    def mute(self, channel: str, user: str) -> None:
        """Let this user id read, but neither write nor react, in the channel or its threads."""
        about = self._get(_path(channel))
        own = self._own_permissions(about, self._get(f"guilds/{about['guild_id']}/roles"))
        self._permit(channel, user, READ, own & THREADS)

    def expel(self, channel: str, user: str) -> None:
        """Shut this user id out, whatever their roles allow."""
        self._permit(channel, user, Permission(0))

    def _permit(self, channel: str, user: str, allowed: Permission, also_denied: int = 0) -> None:
        if not re.fullmatch(r"[0-9]{1,20}", user):
            raise Refused(say("discord.bad_user_id"))
        denied = (READ | SPEAK) ^ allowed | also_denied
        body = {"type": _MEMBER_OVERWRITE, "allow": str(allowed.value), "deny": str(denied.value)}
        self._call("PUT", f"{_path(channel)}/permissions/{user}", json=body)

    def _after(self, channel: str, last: int) -> Iterator[Mapping[str, Any]]:
        while True:
            page = self._get(f"{_path(channel)}/messages", after=last, limit=PAGE)
            fresh = [message for message in page if int(message["id"]) > last]
            yield from sorted(fresh, key=lambda message: int(message["id"]))
            if len(fresh) < PAGE:
                return
            last = max(int(message["id"]) for message in fresh)

    def _sees_text(self) -> bool:
        return bool(self._get("applications/@me").get("flags", 0) & _CONTENT_INTENTS)

    def _own_permissions(self, about: Mapping[str, Any], roles: Any) -> Permission:
        me = self._me or self.login()
        member = self._get(f"guilds/{about['guild_id']}/members/{me.id}")
        return held(about, roles, member["roles"], me.id)

    def _require_history(self, about: Mapping[str, Any]) -> None:
        roles = self._get(f"guilds/{about['guild_id']}/roles")
        if READ not in self._own_permissions(about, roles):
            raise Refused(say("discord.lacks_history", channel=about["name"]))

    def _get(self, path: str, **params: int) -> Any:
        return self._call("GET", path, params=params).json()

    def _call(self, method: str, path: str, **parts: Any) -> Reply:
        self._keep_quiet((method, path))
        reply = self._http.request(method, path, write=method == "POST", follow=False, **parts)
        if reply.headers.get("X-RateLimit-Remaining") == "0":
            self._pause((method, path), reply.headers.get("X-RateLimit-Reset-After"))
        if reply.status < 300:
            return reply
        body = error_body(reply)
        if reply.status == 429:
            route = None if body.get("global", True) else (method, path)
            asked = body.get("retry_after") or reply.headers.get("Retry-After")
            raise _throttled(self._pause(route, asked))
        if reply.status == 401:
            raise LoginFailed(say("discord.bad_token"))
        words = explanation(body.get("message", f"HTTP {reply.status}"))
        raise Refused(_REFUSALS.get(body.get("code", 0), say("discord.refused", said=words)))

    def _pause(self, route: tuple[str, str] | None, asked: object) -> float:
        seconds = float(str(asked)) if re.fullmatch(r"\d{1,6}(\.\d+)?", str(asked)) else USUAL_PAUSE
        self._quiet_until[route] = self._clock.now() + timedelta(seconds=seconds)
        return seconds

    def _keep_quiet(self, route: tuple[str, str]) -> None:
        """Discord bans an address that draws too many 429s, so known pauses are kept here."""
        now = self._clock.now()
        until = max(self._quiet_until.get(key, now) for key in (route, None))
        wait = (until - now).total_seconds()
        if wait > SHORT_PAUSE:
            raise _throttled(wait)
        if wait > 0:
            self._clock.sleep(wait)


def _throttled(wait: float) -> Throttled:
    return Throttled(say("discord.pause", seconds=f"{wait:.0f}"), wait)


def _path(channel: str) -> str:
    found = re.fullmatch(r"(?:https://[\w.]+/channels/[0-9]+/)?([0-9]+)/?", channel.strip())
    if found is None:
        raise Refused(say("discord.bad_channel", channel=channel))
    return f"channels/{found[1]}"


def _letter(message: Mapping[str, Any], channel: str) -> Letter:
    names = {user["id"]: user["username"] for user in message.get("mentions", ())}
    return Letter(
        id=message["id"],
        sender=Account(message["author"]["username"], message["author"]["id"]),
        html=to_html(message["content"], names),
        time=datetime.fromisoformat(message["timestamp"]),
        conversation=channel,
    )
