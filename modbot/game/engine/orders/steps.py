"""What a message can ask for, in a form that keeps until its sender confirms it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from pydantic import TypeAdapter

from modbot.game.engine.table import Order


class Does(StrEnum):
    ORDER = "order"
    PASS = "pass"
    CANCEL = "cancel"


@dataclass(frozen=True, slots=True)
class Step:
    does: Does
    orders: tuple[Order, ...]
    """The one to place, or the standing ones to withdraw."""


@cache
def _codec() -> TypeAdapter[list[Step]]:
    return TypeAdapter(list[Step])


def encoded(steps: Sequence[Step]) -> str:
    return _codec().dump_json(list(steps)).decode()


def decoded(text: str) -> list[Step]:
    return _codec().validate_json(text)
