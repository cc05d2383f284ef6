"""The six-digit codes of an authenticator app (RFC 6238)."""

from datetime import datetime, timedelta

from pyotp import TOTP

from modbot.clock import Clock
from modbot.sites.protocol import LoginFailed

STEP_SECONDS = 30


def code(secret: str, now: datetime) -> str:
    """The code at this moment, from the secret that a site shows beside its QR code."""
    try:
        return TOTP("".join(secret.split()).rstrip("="), interval=STEP_SECONDS).at(now)
    except ValueError:
        raise LoginFailed(
            "totp_secret must be the letters and digits shown beside the site's QR code."
        ) from None


class Authenticator:
    """Sites take each code only once, so a second login waits for the next."""

    def __init__(self, secret: str | None, clock: Clock) -> None:
        self._secret = secret
        self._clock = clock
        self._used = ""

    def fresh_code(self, site_time: datetime) -> str:
        if not self._secret:
            raise LoginFailed(
                "The account has two-step verification. Set the secret totp_secret to the letters"
                " and digits that the site shows beside its QR code."
            )
        if code(self._secret, site_time) == self._used:
            self._clock.sleep(STEP_SECONDS)
            site_time += timedelta(seconds=STEP_SECONDS)
        self._used = code(self._secret, site_time)
        return self._used
