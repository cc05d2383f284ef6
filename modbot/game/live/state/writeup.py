"""The public facts of a ruling, before any template has worded them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from modbot.game.ids import SeatId
from modbot.game.live.state.public import Exit
from modbot.game.roles import flavour
from wording import Text

_NO_DEATH = ("", "modkill", "strikes", "won")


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
    killers: tuple[str, ...] = ()
    """Their characters or else their factions, where the host has that told."""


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
    combined: bool = False
    """It rules on a vote and a night at once."""
    election: bool = False
    plain: bool = False
    """A role has put an end to the story."""
    signs: tuple[str, ...] = ()
    """The natures of the night's actions, where the host has those hinted at."""
    failed_kill: bool = False
    spared: tuple[SeatId, ...] = ()
    stories: Mapping[str, str] = field(default_factory=dict)
    """The host's own, for its `happenings`."""

    @property
    def after_night(self) -> bool:
        return self.occasion is Occasion.DAWN or (self.combined and not self.day_goes_on)

    def topic_of(self, gone: Departure) -> str:
        """`lynch`, `night` or `day`; or nothing, for a way of leaving that is no death."""
        manner = gone.fate.manner
        if gone.fate.missing or manner in _NO_DEATH:
            return ""
        if manner in ("lynch", "night", "day"):
            return manner
        return "night" if self.after_night else "day"

    @property
    def no_lynch(self) -> bool:
        voted = self.occasion is Occasion.DUSK and not self.election
        return voted and all(gone.fate.manner != "lynch" for gone in self.departures)

    @property
    def quiet_night(self) -> bool:
        lost = (g.fate.missing or self.topic_of(g) in ("night", "day") for g in self.departures)
        return self.after_night and not any(lost)

    @property
    def happenings(self) -> list[str]:
        """The topics of its story, but for the deaths."""
        topics = {
            flavour.NO_LYNCH: self.no_lynch and not self.day_goes_on,
            flavour.QUIET_NIGHT: self.quiet_night and not self.failed_kill,
            flavour.FAILED_KILL: self.failed_kill,
            flavour.HINTS: self.signs,
            **{f"{nature} hint": True for nature in self.signs},
        }
        return [topic for topic, happened in topics.items() if happened]

    @property
    def topics(self) -> list[str]:
        return [*filter(None, map(self.topic_of, self.departures)), *self.happenings]
