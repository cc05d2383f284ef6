"""A phase's label is its plain, stable name in journals and logs. Its title is what people read."""

import re

from wording import Text, say

CHOICE = "Pre-game"
SIGNUPS, DEALING, OVER = "Sign-ups", "Before the game", "Game over"
EARLIER = "earlier"
"""Stands for any phase before the bot took over."""

_KEYS = {CHOICE: "choice", SIGNUPS: "signups", DEALING: "dealing", OVER: "over", EARLIER: "earlier"}
_NUMBERED = {"Day": "day", "Night": "night", "Phase": "combined"}
_LABEL = re.compile(rf"({'|'.join(_NUMBERED)}) (\d+)(?:\.(\d+))?")


def titled(label: str) -> Text:
    if found := _LABEL.fullmatch(label):
        return say(f"phases.{_NUMBERED[found[1]]}", number=int(found[2]), vote=int(found[3] or 1))
    return say(f"phases.{_KEYS[label]}") if label in _KEYS else label
