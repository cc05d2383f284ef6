"""What has been reported or used up already, so that nobody can flood anybody with it."""

from dataclasses import dataclass
from enum import StrEnum

from modbot.game.ids import SeatId


class Once(StrEnum):
    """What is reported once a stage. The values are those that journals hold."""

    PROD_ASKED = "prod"
    EXTENSION_ASKED = "extension"
    LEAVING_ASKED = "leaving"
    LONG_ABSENCE = "long absence"
    UNSURE_REQUEST = "unsure request"
    ROLE_QUOTED = "quote"
    NIGHT_POST = "night"
    DEAD_POST = "ghost"
    HUGE_POST = "huge"
    EDIT = "edit"
    CLOSED_CHAT = "chat"
    CLOSED_VOTE = "closed"
    DECLARED = "declared"
    UNDECLARED = "undeclared"
    TAG = "tag"
    TAG_REFUSED = "tag refused"
    SHEET_AWAITED = "sheet"


class Counted(StrEnum):
    """What is counted over the whole game."""

    FAREWELLS = "farewells"
    IDLE_WAITS = "idle waits"
    """Flips that waited for a doubt about a seat's vote, which then came to nothing."""
    RETURNS = "returns"
    """Times that a seat sought a replacement, and was then kept after all."""
    OFFERED_FOR_SILENCE = "offered for silence"
    """One while that is why the seat seeks a replacement."""


@dataclass(frozen=True, slots=True)
class Mark:
    kind: Once | Counted
    seat: SeatId
    chat: str = ""

    @property
    def key(self) -> str:
        """The form in which it is stored."""
        return ":".join((self.kind, self.chat, self.seat) if self.chat else (self.kind, self.seat))
