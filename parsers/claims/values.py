"""A claim as it goes into the ledger."""

from dataclasses import dataclass
from enum import StrEnum


class ClaimKind(StrEnum):
    ROLE = "role"
    ALIGNMENT = "alignment"
    CHARACTER = "character"
    ABILITY = "ability"
    RESULT = "result"
    COUNTER = "counter-claim"
    RETRACTION = "retraction"


@dataclass(frozen=True, slots=True)
class Claim:
    """`value` is what is claimed, with shorthand spelt out; `text` is the author's sentence.

    A retraction's value is the role withdrawn, or empty for all that was claimed.
    """

    kind: ClaimKind
    value: str
    text: str
    bold: bool = False
    seat: str | None = None
    """The player whom a result or a counter-claim is about."""
