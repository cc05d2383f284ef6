"""A request, and the sentence that it was read from."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum


class Wish(StrEnum):
    REPLACE = "replace"
    STAY = "stay"
    """Takes back a wish to be replaced."""
    AWAY = "away"
    BACK = "back"
    PROD = "prod"
    EXTENSION = "extension"
    TALLY = "tally"
    QUESTION = "question"


@dataclass(frozen=True, slots=True)
class Ask:
    wish: Wish
    words: str
    """The player's own."""
    sure: bool = True
    when: str = ""
    """The words that say how long an absence lasts, if any do."""
    seats: tuple[str, ...] = ()
    """Whom to prod, as far as they were named."""


class Pitch(IntEnum):
    """How plainly words are meant for the host."""

    TALK = 0
    MARKED = 1
    """In bold, or in the colour that is kept for the host."""
    ADDRESSED = 2


@dataclass(frozen=True, slots=True)
class Remark:
    """One sentence, less any address to the host."""

    text: str
    marked: tuple[tuple[int, int], ...] = ()
    """The start and end of each marked stretch."""
    addressed: bool = False
    coloured: bool = False
    following: str = ""
    """The next sentence."""

    def pitch_at(self, start: int, end: int) -> Pitch:
        if self.addressed:
            return Pitch.ADDRESSED
        return Pitch(any(first < end and start < last for first, last in self.marked))
