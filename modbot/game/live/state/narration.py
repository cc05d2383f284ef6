"""How much of the story the thread has heard."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace


@dataclass(frozen=True, slots=True)
class Narration:
    opening: str = ""
    """The host's own."""
    told: Mapping[str, int] = field(default_factory=dict)
    """How often each topic has come up, so that no line is told twice."""
    ended: bool = False
    """A role has put an end to the story."""

    def after(self, topics: Iterable[str], ended: bool) -> "Narration":
        return replace(self, told=dict(Counter(self.told) + Counter(topics)), ended=ended)
