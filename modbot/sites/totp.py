"""The six-digit codes of an authenticator app (RFC 6238)."""

from datetime import datetime, timedelta

from pyotp import TOTP

from modbot.clock import Clock
from modbot.sites.protocol import LoginFailed
from wording import say

STEP_SECONDS = 30


def code(secret: str, now: datetime) -> str:
    """The code at this moment, from the secret that a site shows beside its QR code."""
    try:
        return TOTP("".join(secret.split()).rstrip("="), interval=STEP_SECONDS).at(now)
    except ValueError:
        raise LoginFailed(say("sites.bad_totp_secret")) from None


class Authenticator:
    """Sites take each code only once, so a second login waits for the next."""

    def __init__(self, secret: str | None, clock: Clock) -> None:
        self._secret = secret
        self._clock = clock
        self._used = ""

    def fresh_code(self, site_time: datetime) -> str:
        if not self._secret:
            raise LoginFailed(say("sites.needs_totp_secret"))
        if code(self._secret, site_time) == self._used:
            self._clock.sleep(STEP_SECONDS)
            site_time += timedelta(seconds=STEP_SECONDS)
        self._used = code(self._secret, site_time)
        return self._used
