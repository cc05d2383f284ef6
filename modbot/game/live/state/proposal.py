"""What the bot thinks a player meant, kept until they say whether it is right."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from modbot.game.ids import SeatId
from wording import Text


class ProposalKind(StrEnum):
    ORDER = "order"
    VOTE = "vote"
    BALLOT = "ballot"
    REQUEST = "request"
    LEAVING = "leaving"
    TALK = "talk"
    """Whether a message is for a chat or for the host."""


class Unanswered(StrEnum):
    """What becomes of a proposal that is still open when it falls due."""

    TO_HOST = "to host"
    STANDS = "stands"
    """Its first option is carried out."""
    LAPSES = "lapses"


@dataclass(frozen=True, slots=True)
class Option:
    words: Text
    """It completes "Do you mean: ...?"."""
    value: str = ""
    """For the topic's handler: a seat, say."""


@dataclass(frozen=True, slots=True)
class Proposal:
    topic: ProposalKind
    seat: SeatId
    options: tuple[Option, ...]
    quote: str = ""
    """The player's own words."""
    post: str | None = None
    unanswered: Unanswered = Unanswered.TO_HOST
    due: datetime | None = None
    """`propose` fills in a time well before the deadline. None again once the host has it."""
    lasting: bool = False
    """It outlives the day or night in which it was made."""
    phase: str = ""
    """That day or night, which `propose` fills in."""
    asked: datetime | None = None
    """When it was put, until it has reached the player. Its time runs from then."""
    overtaken: bool = False
    """The player has been sent something else to which they might say yes."""
