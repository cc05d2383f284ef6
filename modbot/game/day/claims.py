"""The claims that stand, and those that were withdrawn. None is checked against the truth."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from modbot.game.ids import SeatId
from parsers.claims import Claim, ClaimKind

_IDENTITY = {
    ClaimKind.ROLE: "role",
    ClaimKind.COUNTER: "role",
    ClaimKind.ALIGNMENT: "alignment",
    ClaimKind.CHARACTER: "character",
}
"""A seat has one of each at a time."""


@dataclass(frozen=True, slots=True)
class Claimed:
    """A line of the ledger: who claimed what, and where."""

    post: str
    seat: SeatId
    claim: Claim


@dataclass(frozen=True, slots=True)
class ClaimRow:
    """`post` is where the claim was first made. A role given up for another is `retracted`."""

    seat: SeatId
    claim: Claim
    post: str
    retracted: bool = False


def _covers(fuller: Claim, shorter: Claim) -> bool:
    """Whether one claim says all that another does, as "1-Shot Cop" does for "Cop"."""
    if shorter.value == "Power Role":
        return "Vanilla Townie" not in fuller.value
    return set(shorter.value.casefold().split()) <= set(fuller.value.casefold().split())


def _same_matter(old: Claim, new: Claim) -> bool:
    return _IDENTITY.get(old.kind, old.kind) == _IDENTITY.get(new.kind, new.kind)


def _withdraws(new: Claim, old: Claim) -> bool:
    if new.kind == ClaimKind.RETRACTION:
        return _covers(old, new)
    rivals = new.kind in _IDENTITY and _same_matter(old, new) and bool(old.value and new.value)
    return rivals and not _covers(new, old)


def _with(rows: list[ClaimRow], entry: Claimed) -> list[ClaimRow]:
    new = entry.claim
    standing = [row for row in rows if not row.retracted and _same_matter(row.claim, new)]
    adds_a_rival = new.kind == ClaimKind.COUNTER and all(r.claim.kind != new.kind for r in standing)
    if not adds_a_rival and any(_covers(row.claim, new) for row in standing):
        return rows
    rows = [
        replace(row, retracted=True) if _withdraws(new, row.claim) else row
        for row in rows
        if not (row in standing and _covers(new, row.claim))
    ]
    if new.kind == ClaimKind.RETRACTION:
        return rows
    return [*rows, ClaimRow(entry.seat, new, entry.post)]


def claims_table(claimed: Iterable[Claimed], *, bold_only: bool = False) -> list[ClaimRow]:
    """One row for each thing claimed, seat by seat. A retraction counts whether bold or not."""
    seats: dict[SeatId, list[ClaimRow]] = {}
    for entry in claimed:
        if entry.claim.bold or not bold_only or entry.claim.kind == ClaimKind.RETRACTION:
            seats[entry.seat] = _with(seats.get(entry.seat, []), entry)
    return [row for rows in seats.values() for row in rows]
