"""What a message asks for, before the game has judged it."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from parsers.orders.moves import Certainty, Move
from parsers.orders.words import Token


class Caveat(Enum):
    """Something in the message that the bot cannot follow, and should say so."""

    CONDITION = auto()
    OTHER_TIME = auto()


@dataclass(frozen=True, slots=True)
class WantedOrder:
    """One order. More names than the ability takes are alternatives."""

    certainty: Certainty
    names: tuple[Token, ...] = ()
    abilities: frozenset[int] = frozenset()
    """Places in `Sender.abilities`. Empty where none was named."""
    choices: tuple[str, ...] = ()
    fallbacks: tuple[Token, ...] = ()
    performer: str | None = None
    standing: bool = False
    repeats: bool = False
    """It asks for the same target as last time."""
    in_order: bool = True
    """Its names are joined so that the first is plainly the one acted on."""
    exact: bool = True
    """The ability was named by a verb, and nothing was misspelt."""

    @property
    def seats(self) -> set[tuple[str, ...]]:
        return {name.seats for name in self.names}

    def doubted(self) -> "WantedOrder":
        return replace(self, certainty=min(self.certainty, Certainty.LIKELY))


@dataclass(slots=True)
class Gist:
    wishes: list[WantedOrder] = field(default_factory=list)
    withdrawal: Move | None = None
    """A pass, a cancellation, or a player who is ruled out."""
    caveat: Caveat | None = None
    unaimed: frozenset[int] | None = None
    """Abilities that were ordered with nobody named."""
    taken_back: bool = False
    either: bool = False
    """The wishes are alternatives, and not all meant."""
