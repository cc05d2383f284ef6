"""A sentence as a value: a key, and the facts that fill it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import NoneType

from wording.catalogue import worded

Plain = str | int | float | bool | None


@dataclass(frozen=True, slots=True)
class Sentence:
    """`str` words it. Rules never do: to put one sentence in another, pass it as a fact."""

    key: str
    facts: Mapping[str, "Plain | Sentence | tuple[Plain | Sentence, ...]"] = field(
        default_factory=dict, hash=False
    )

    def __str__(self) -> str:
        return worded(self.key, self.facts)


Text = str | Sentence
"""A plain string is somebody's own words, or a sentence from a journal of format 1."""


_AS_THEY_ARE = (str, int, float, Sentence, NoneType)


def _single(value: object) -> Plain | Sentence:
    return value if isinstance(value, _AS_THEY_ARE) else str(value)


def say(key: str, /, **facts: object) -> Sentence:
    """A fact is a plain value, a sentence, or a list of those. Anything else goes by its `str`."""
    kept: dict[str, Plain | Sentence | tuple[Plain | Sentence, ...]] = {}
    for name, fact in facts.items():
        if isinstance(fact, _AS_THEY_ARE):
            kept[name] = fact
        else:
            kept[name] = tuple(map(_single, fact)) if isinstance(fact, (list, tuple)) else str(fact)
    return Sentence(key, kept)
