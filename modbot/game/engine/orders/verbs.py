"""The words with which a seat's orders begin, for readers that must leave orders alone."""

from dataclasses import dataclass

from modbot.game.engine.orders import legality
from modbot.game.engine.round import Round
from modbot.game.engine.table import Seat


@dataclass(frozen=True, slots=True)
class Verbs:
    every: tuple[str, ...]
    with_text: tuple[str, ...]
    """Those whose order ends in free text."""
    long: tuple[str, ...]
    """Those whose text runs to the end of the message."""


def verbs_of(run: Round, seat: Seat) -> Verbs:
    known = [
        (verb, power.ability)
        for power in legality.powers(run, seat)
        for verb in legality.verbs(run, power)
    ]
    return Verbs(
        tuple(verb for verb, _ in known),
        tuple(verb for verb, ability in known if ability.text),
        tuple(verb for verb, ability in known if ability.text and "long" in ability.tags),
    )
