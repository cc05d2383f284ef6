"""Who is logged in, and which forms they were served."""

import hmac
import secrets
from dataclasses import dataclass
from datetime import datetime

from modbot.clock import Clock
from modbot.practice.board.records import Member, Rules


@dataclass(slots=True)
class _Session:
    member: Member
    browser: str
    used: datetime
    remembered: bool


class Sessions:
    def __init__(self, clock: Clock, rules: Rules) -> None:
        self._clock = clock
        self._rules = rules
        self._salt = secrets.token_bytes(16)
        self._open: dict[str, _Session] = {}
        self.invitations: dict[str, Member] = {}

    def begin(self, member: Member, browser: str, remembered: bool) -> str:
        key = secrets.token_hex(16)
        self._open[key] = _Session(member, browser, self._clock.now(), remembered)
        return key

    def end(self, key: str) -> None:
        self._open.pop(key, None)

    def end_all(self, member: Member) -> None:
        self._open = {key: each for key, each in self._open.items() if each.member is not member}

    def member(self, key: str, browser: str) -> Member | None:
        session, now = self._open.get(key), self._clock.now()
        if session is None:
            return None
        idle = (now - session.used).total_seconds() > self._rules.session_seconds
        if session.browser != browser or (idle and not session.remembered):
            self.end(key)
            return None
        session.used = now
        return session.member

    def token(self, member: Member | None, served: int) -> str:
        return hmac.digest(self._salt, f"{member and member.id} {served}".encode(), "sha1").hex()

    def accepts(self, member: Member | None, served: int, token: str) -> bool:
        """As on phpBB, a form is refused in the second it was served, and can be used twice."""
        age = int(self._clock.now().timestamp()) - served
        timely = bool(member and member.invited) or 0 < age <= self._rules.form_seconds
        return timely and hmac.compare_digest(token.encode(), self.token(member, served).encode())
