"""How a seat's role bends the vote."""

from dataclasses import dataclass

from modbot.game.ids import SeatId

PUBLIC_POWERS = frozenset({"weight", "king", "forced_onto"})


@dataclass(frozen=True, slots=True)
class VotePower:
    """Only `PUBLIC_POWERS` may show in a public tally."""

    weight: int = 1
    secret_weight: int = 0
    """Added to `weight` on a wagon; the sum is never below zero."""
    extra_needed: int = 0
    """Added to the number of votes that it takes to lynch this seat."""
    only_hammers: bool = False
    """The vote counts only if it would at once bring a lynch."""
    never_hammers: bool = False
    only_mutual: bool = False
    """The vote counts only while its target votes for this seat."""
    cannot_unvote: bool = False
    """Once cast, the vote can be neither withdrawn nor moved."""
    forced_onto: SeatId | None = None
    """The vote stands on this seat all day, whatever is posted."""
    void_against: frozenset[SeatId] = frozenset()
    king: bool = False
    """This seat's vote alone lynches, at once."""
