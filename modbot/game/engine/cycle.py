"""The order of a game's phases, and the switches of its house, as a table keeps them."""

from dataclasses import dataclass
from enum import StrEnum


class Nights(StrEnum):
    SEPARATE = "separate"
    COMBINED = "combined"
    """Its orders are given during the day, and resolve with the vote."""
    NONE = "none"


@dataclass(frozen=True, slots=True)
class CycleRules:
    lynches: int = 1
    """How many votes each day holds."""
    night: Nights = Nights.SEPARATE


@dataclass(frozen=True, slots=True)
class Switches:
    mandatory_kill: bool = False
    """A faction that orders no kill has one drawn for it."""
    name_killer: bool = False
    """Whoever sends a faction's kill may say which member makes it."""
    winners_leave: bool = False
    """An Independent who has won is taken out of the game."""


@dataclass(frozen=True, slots=True)
class Pick:
    """What a faction has chosen before the game."""

    faction: str
    options: tuple[str, ...]
