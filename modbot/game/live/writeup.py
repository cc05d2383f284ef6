"""The public facts of a ruling, before any template has worded them."""

from dataclasses import dataclass
from enum import StrEnum

from modbot.game.day.powers import SeatId
from modbot.game.live.public import Fate


class Occasion(StrEnum):
    DUSK = "dusk"
    DAWN = "dawn"
    SKIPPED = "skipped"
    SUDDEN = "sudden"
    """In the middle of a phase, or at its start."""


@dataclass(frozen=True, slots=True)
class Departure:
    seat: SeatId
    fate: Fate
    will: str | None = None
    story: str = ""


@dataclass(frozen=True, slots=True)
class Writeup:
    occasion: Occasion
    label: str
    departures: tuple[Departure, ...] = ()
    returned: tuple[SeatId, ...] = ()
    announcements: tuple[str, ...] = ()
    flavour: str = ""
