"""How a game wants votes written, and what reading one can give."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from parsers.errors import InputError
from parsers.styles import Style, colour_family
from wording import Sentence, Text, say

Place = tuple[int, int]
"""A line's number in its post, and an offset in that line."""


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
    def instructions(self) -> Sentence:
        """How to vote, for players."""
        keyword = self.keyword.capitalize() if self.style == VoteStyle.BOLD else None
        return say("votes.how", keyword=keyword, ink=self.ink, line_start=self.line_start)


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
    """What was written for the name, which a host may make a nickname."""
    candidates: tuple[str, ...] = ()
    locked: bool = False
    fault: Fault | None = None
    reason: Text = ""
    loose: bool = False
    """The name fits its seat so loosely that it may have been no name at all."""
    guessed: bool = False
    """The name is misspelt or played on, and that it was counted is a clue the next time."""
