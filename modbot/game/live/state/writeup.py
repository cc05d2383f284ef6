"""The public facts of a ruling, before any template has worded them."""

from dataclasses import dataclass
from enum import StrEnum

from modbot.game.ids import SeatId
from modbot.game.live.state.public import Exit
from wording import Text


class Occasion(StrEnum):
    DUSK = "dusk"
    DAWN = "dawn"
    SKIPPED = "skipped"
    SUDDEN = "sudden"
    """In the middle of a phase, or at its start."""


@dataclass(frozen=True, slots=True)
class Departure:
    seat: SeatId
    fate: Exit
    will: str | None = None
    story: str = ""


@dataclass(frozen=True, slots=True)
class Writeup:
    occasion: Occasion
    label: str
    departures: tuple[Departure, ...] = ()
    returned: tuple[SeatId, ...] = ()
    announcements: tuple[Text, ...] = ()
    flavour: str = ""
    day_goes_on: bool = False
    """The vote that it rules on was not the day's last."""
