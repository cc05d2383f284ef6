"""How a game wants votes written, and what reading one can give."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from parsers.errors import InputError
from parsers.styles import Style, colour_family


class VoteStyle(StrEnum):
    BOLD = "bold"
    RED_CAPS = "red-caps"
    BOLD_CAPS = "bold-caps"


@dataclass(frozen=True)
class VoteFormat:
    """What a vote must look like."""

    style: VoteStyle = VoteStyle.BOLD
    colour: str | None = None
    keyword: str = "vote"
    line_start: bool = False

    def __post_init__(self) -> None:
        if self.colour is not None and colour_family(self.colour) is None:
            raise InputError(f'"{self.colour}" is not a colour. Use a name like blue, or #0000ff.')
        if not re.fullmatch(r"[^\W\d_][\w -]{0,28}\w", self.keyword):
            raise InputError(f'"{self.keyword}" cannot be the vote keyword. Use a plain word.')

    @cached_property
    def ink(self) -> str | None:
        """The family of colours that a vote must be in, if any."""
        if self.colour is not None:
            return colour_family(self.colour)
        return "red" if self.style == VoteStyle.RED_CAPS else None

    def marks(self, style: Style) -> bool:
        """Whether text in this style is marked as a vote must be."""
        return style.vote_tag or (style.bold and self.ink in (None, style.colour))

    @property
    def instructions(self) -> str:
        """How to vote, as a sentence for players."""
        look = f"bold {self.ink}" if self.ink else "bold"
        place = ", at the start of a line" if self.line_start else ""
        if self.style == VoteStyle.BOLD:
            return f'Write "{self.keyword.capitalize()}: Name" in {look}{place}.'
        return f"Write the player's name in {look} capitals{place}."


class Act(StrEnum):
    VOTE = "vote"
    NO_LYNCH = "no_lynch"
    UNVOTE = "unvote"
    LOCK = "lock"
    """Locks whatever vote is standing."""
    SUSPECT = "suspect"
    """A finger of suspicion."""


class Fault(StrEnum):
    INVALID = "invalid"
    """It is not written as a vote must be."""
    UNKNOWN = "unknown"
    """It names no player."""
    AMBIGUOUS = "ambiguous"
    ILLEGAL = "illegal"
    """It is clear, but the rules forbid it."""


@dataclass(frozen=True, slots=True)
class WrittenVote:
    """One vote, unvote or the like. With a `fault` it changes nothing, and `reason` says why."""

    act: Act
    text: str
    seat: str | None = None
    name: str = ""
    """What was written for the name, which becomes a nickname when a host settles it."""
    candidates: tuple[str, ...] = ()
    locked: bool = False
    fault: Fault | None = None
    reason: str = ""
    loose: bool = False
    """The name fits its seat so loosely that it may have been no name at all."""
