"""A site's usual limits, changed to those that the game file gives for this one."""

import re
from collections.abc import Mapping
from dataclasses import replace

from modbot.sites.protocol import Limits
from parsers.errors import InputError


def number(options: Mapping[str, str], name: str, default: float) -> float:
    given = str(options.get(name, default)).strip()
    if not re.fullmatch(r"\d{1,9}(\.\d+)?", given):
        raise InputError(f'The site option {name} must be a number, not "{given}".')
    return float(given)


def adjusted(limits: Limits, options: Mapping[str, str], flood_seconds: float) -> Limits:
    pause = number(options, "flood_seconds", flood_seconds)
    return replace(
        limits,
        spacing=pause + 1 if pause else 0,
        post_length=int(number(options, "post_length", limits.post_length)),
        message_length=int(number(options, "message_length", limits.message_length)),
        recipients=int(number(options, "recipients", limits.recipients)),
    )
