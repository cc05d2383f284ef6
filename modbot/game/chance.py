"""Draws that depend only on the seed and on what they are for, on every Python version."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def seed_hash(seed: str) -> str:
    """What the opening post carries, so that the seed can be verified after the game."""
    return hashlib.sha256(seed.encode()).hexdigest()


class Chance:
    """Each draw is a keyed hash of its purpose. Give candidates in a settled order."""

    def __init__(self, seed: str) -> None:
        self._key = hashlib.sha256(b"draw:" + seed.encode()).digest()

    def _number(self, purpose: Iterable[object]) -> int:
        words = "\x1f".join(map(str, purpose)).encode()
        return int.from_bytes(hashlib.blake2b(words, key=self._key, digest_size=8).digest())

    def pick(self, candidates: Sequence[T], *purpose: object) -> T:
        return candidates[self._number(purpose) % len(candidates)]

    def shuffled(self, items: Sequence[T], *purpose: object) -> list[T]:
        places = sorted(range(len(items)), key=lambda place: self._number((*purpose, place)))
        return [items[place] for place in places]

    def happens(self, odds: float, *purpose: object) -> bool:
        return self._number(purpose) < odds * 2**64
