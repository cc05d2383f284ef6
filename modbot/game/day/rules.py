"""The settings that decide how a day's votes are written and what they bring about."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from parsers.errors import InputError
from parsers.votes import VoteFormat, VoteStyle


class Lynch(StrEnum):
    MAJORITY = "majority"
    PLURALITY = "plurality"
    MONARCHY = "monarchy"


class Tie(StrEnum):
    LHLV = "lhlv"
    NONE = "none"
    RANDOM = "random"
    ALL = "all"


@dataclass(frozen=True)
class VoteRules:
    """The defaults are the commonest game: bold votes, and a majority hammers."""

    style: VoteStyle = VoteStyle.BOLD
    colour: str | None = None
    keyword: str = "vote"
    line_start: bool = False
    lynch: Lynch = Lynch.MAJORITY
    tie: Tie = Tie.LHLV
    min_votes: int = 1
    plurality_at_deadline: bool = False
    """A majority day that reaches its deadline lynches whoever leads."""
    majority_by_weight: bool = False
    no_lynch: bool = True
    no_lynch_at_half: bool = False
    self_vote: bool = True
    repeat_is_new: bool = False
    reset_on_death: bool = False
    locked_votes: bool = False

    def __post_init__(self) -> None:
        if self.min_votes < 1:
            raise InputError(f"The minimum of votes must be 1 or more, not {self.min_votes}.")
        _ = self.format

    @cached_property
    def format(self) -> VoteFormat:
        return VoteFormat(self.style, self.colour, self.keyword, self.line_start)
