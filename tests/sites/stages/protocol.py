"""A stage is a site, fake or real, with a host account, some players and an empty game thread.

Each module beside this one has `stage(clock, players)`, a context manager that yields a `Stage`.
"""

from typing import Protocol

from modbot.clock import Clock
from modbot.sites.protocol import SiteConfig


class Stage(Protocol):
    engine: str
    config: SiteConfig
    clock: Clock
    thread: str
    players: list[str]

    def say(self, player: str, text: str, bold: str = "") -> str:
        """Post `text`, then `bold` in bold on a line of its own. Returns the post's id."""

    def rewrite(self, player: str, post: str, text: str, bold: str = "") -> None: ...

    def delete(self, post: str) -> None: ...

    def write_to_host(self, player: str, text: str) -> None: ...

    def mail(self, player: str) -> list[str]:
        """The text of each message that the player got from the host, oldest first."""

    def posts(self) -> list[tuple[str, str]]:
        """Author and text of each post that players can see, oldest first."""

    def is_locked(self) -> bool: ...

    def drop_sessions(self) -> None:
        """Log the host out behind its back."""
