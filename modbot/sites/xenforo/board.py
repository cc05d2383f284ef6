"""What holds on a XenForo board by either way in."""

import re

from modbot.sites.protocol import Held, Limits
from wording import say

LIMITS = Limits(
    markup="bbcode", post_length=10_000, message_length=10_000, recipients=5, group_chats=True
)
FLOOD = r"must wait at least (\d+) seconds?"

# Boards can rename the "threads" in their addresses.
_THREADS = r"[/?](?:threads?|topics?|t)/"
THREAD_ID = rf"{_THREADS}(?:[^/]*\.)?(\d+)(?:[/?&#]|$)"


def board_root(url: str) -> str:
    """The board's folder, from its own address or that of a thread on it."""
    return re.split(rf"index\.php|{_THREADS}|[?#]", url.strip(), maxsplit=1)[0].rstrip("/") + "/"


def route(path: str) -> str:
    """This form of address works whether or not a board has friendly URLs."""
    return f"index.php?{path}"


def bold_line(subject: str) -> str:
    words = " ".join(subject.split()).replace("[", "(").replace("]", ")")
    return f"[B][PLAIN]{words}[/PLAIN][/B]"


def held(host: str) -> Held:
    return Held(say("sites.held", host=host))
