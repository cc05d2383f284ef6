"""What waits in the host's queue."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from modbot.game.ids import SeatId
from wording import Text

UNVOTE = "unvote"


class Matter(StrEnum):
    VOTE = "vote"
    ROLE = "role"
    """A question from the rules of roles."""
    QUESTION = "question"
    EXTENSION = "extension"
    SILENCE = "silence"
    STRIKES = "strikes"
    APPROVAL = "approval"
    PROPOSAL = "proposal"
    """A reading that its author has not confirmed."""


@dataclass(frozen=True, slots=True)
class Doubt:
    """What a vote may have been meant as: seats, `NO_LYNCH` or `UNVOTE`."""

    targets: tuple[str, ...]
    name: str = ""
    """What was written for the name, which the host may make a nickname."""
    fallback: str | None = None
    """What the vote becomes by default; None leaves it as it stands."""
    raised: datetime | None = None
    """Set where tallies show how the vote was read, so that its author can dispute that."""
    counted: bool = False


@dataclass(frozen=True, slots=True)
class Item:
    """Something in the host's queue."""

    matter: Matter
    text: Text
    default: str
    options: tuple[str, ...] = ()
    due: datetime | None = None
    """When the default applies. A doubtful vote has no limit until voting closes."""
    quote: Text = ""
    """A player's own words."""
    seat: SeatId | None = None
    post: str | None = None
    key: str | None = None
    doubt: Doubt | None = None
    number: int = 0
