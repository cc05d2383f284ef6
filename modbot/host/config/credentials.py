"""Passwords and keys: from the environment, or from a file beside the game file."""

import logging
import os
import re
from collections.abc import Mapping
from pathlib import Path

from modbot.privacy import make_private
from modbot.setup.files import read_toml
from parsers.errors import InputError

log = logging.getLogger(__name__)

FILE_NAME = "secrets.toml"
_PREFIX = "MODBOT_"


def setting_name(key: str) -> str:
    """`API key`, `api-key` and `api_key` are one name."""
    return re.sub(r"[\s-]+", "_", key.strip()).casefold()


def _from_file(path: Path) -> dict[str, str]:
    found = {}
    for key, value in read_toml(path).items():
        if not isinstance(value, str):
            # A number would lose its leading zeros, and a wrong password can lock the account.
            raise InputError(f'{path}: {key}: write it in quotes, as {key} = "...".')
        found[setting_name(key)] = value
    _make_private(path)
    return found


def _make_private(path: Path) -> None:
    try:
        make_private(path)
    except OSError:
        log.warning("Other users of this computer can read %s. Make it private.", path)


def read_secrets(path: Path, environment: Mapping[str, str] = os.environ) -> dict[str, str]:
    """The file's secrets if there is such a file, else those in `MODBOT_` variables.

    They are never mixed, so one site's password cannot be sent to another.
    """
    if path.exists():
        return _from_file(path)
    return {
        name.removeprefix(_PREFIX).casefold(): value
        for name, value in environment.items()
        if name.startswith(_PREFIX) and name != "MODBOT_DB" and value
    }
