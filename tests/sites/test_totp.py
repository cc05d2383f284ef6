from base64 import b32encode
from datetime import UTC, datetime

import pytest

from modbot.sites.protocol import LoginFailed
from modbot.sites.totp import code

SECRET = b32encode(b"12345678901234567890").decode()


@pytest.mark.parametrize(
    ("seconds", "expected"), [(59, "287082"), (1111111109, "081804"), (2000000000, "279037")]
)
def test_codes_match_the_vectors_of_rfc_6238(seconds, expected):
    assert code(SECRET, datetime.fromtimestamp(seconds, UTC)) == expected


def test_a_code_given_in_place_of_the_secret_is_refused():
    with pytest.raises(LoginFailed, match="QR code"):
        code("081804", datetime.fromtimestamp(0, UTC))
