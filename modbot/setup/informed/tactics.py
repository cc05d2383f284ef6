"""How informed players claim, vote and aim.

The Mafia vote as the Town does, so a day on which nothing is known lynches at random.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from modbot.game.chance import Chance
from modbot.game.ids import SeatId
from modbot.setup.informed.knowledge import (
    HINT,
    SLEUTHING,
    SURE,
    CommonKnowledge,
    Mind,
    RoleClaim,
    Use,
)

Suspicion = Mapping[SeatId, float]

_BLUFFS = 0.5
"""How often a cornered enemy claims a role."""
_COUNTERS = 0.1
"""How often an enemy claims the role that a cornered player has."""
_BELIEVED = 0.9
"""How often a claim made under the rope turns the wagon away."""
_RISKS_THE_DOCTOR = 0.7
"""How often the Mafia shoot at a claimed investigator, though a protector may be there."""
_SHOOTS_BLIND = 0.5
_CLAIMED = -2.0
_RIVALLED = 3.0
_PROVEN = 100.0
_MOST_WAGONS = 3
_ALL_CLAIM_AT = 5
"""With this few alive, every role is claimed."""


def _fits(thread: CommonKnowledge, claims: Mapping[SeatId, RoleClaim]) -> bool:
    """Whether the setup can hold all of these, leaving out those of proven enemies."""
    roles = Counter(claim.role for seat, claim in claims.items() if thread.proven.get(seat, True))
    return not thread.setup.casts or any(roles <= cast for cast in thread.setup.casts)


def _is_rivalled(thread: CommonKnowledge, seat: SeatId) -> bool:
    others = {other: claim for other, claim in thread.claims.items() if other != seat}
    return not _fits(thread, thread.claims) and _fits(thread, others)


def _trust(thread: CommonKnowledge, seat: SeatId, claim: RoleClaim) -> float:
    """Two for a claim that is borne out, and below zero for a lie."""
    if seat in thread.proven:
        return 2 if thread.proven[seat] else -0.25
    tested = [
        (weight > 0) != thread.proven[other]
        for other, weight in claim.findings.items()
        if weight >= SURE and other in thread.proven
    ]
    if tested:
        return 2 if all(tested) else -0.25
    return 0.25 if _is_rivalled(thread, seat) else 1


def _standing(thread: CommonKnowledge, claim: RoleClaim, trust: float) -> float:
    """What a claim does for its maker. One who was cornered is suspect if they live long."""
    if trust < 0:
        return 2 * SURE
    if trust < 1:
        return _RIVALLED + (claim.cornered is not None)
    certain = bool(thread.setup.casts) and all(claim.role in cast for cast in thread.setup.casts)
    stale = claim.cornered is not None and thread.day > claim.cornered + 1
    return HINT if stale and trust == 1 and not certain else trust * _CLAIMED


def suspicion(thread: CommonKnowledge) -> dict[SeatId, float]:
    """How guilty each living player looks to anyone who reads the thread."""
    weights = dict.fromkeys(thread.living, 0.0)
    for seat, claim in thread.claims.items():
        trust = _trust(thread, seat, claim)
        if seat in weights:
            weights[seat] += _standing(thread, claim, trust)
        for other, weight in claim.findings.items():
            if other in weights:
                weights[other] += trust * weight
    for seat in weights.keys() & thread.proven.keys():
        weights[seat] = -_PROVEN if thread.proven[seat] else _PROVEN
    return weights


def _top(seats: Sequence[SeatId], weights: Mapping[SeatId, float]) -> list[SeatId]:
    best = max((weights.get(seat, 0) for seat in seats), default=0)
    return [seat for seat in seats if weights.get(seat, 0) == best]


def free_claim(
    mind: Mind, thread: CommonKnowledge, wagon: SeatId | None = None
) -> RoleClaim | None:
    """A Town role speaks to catch somebody, to expose a false claim, or to clear others."""
    own = mind.role
    if own is None or not mind.town:
        return None
    found = {seat: weight for seat, weight in own.findings.items() if seat in thread.living}
    cleared = [seat for seat, weight in found.items() if weight <= -SURE]
    pays = (
        mind.seat in thread.claims
        or any(weight >= SURE for weight in found.values())
        or wagon in cleared
        or (cleared and 3 * (len(cleared) + 1) >= len(thread.living))
        or len(thread.living) <= _ALL_CLAIM_AT
        or not _fits(thread, thread.claims | {mind.seat: own})
    )
    return own if pays else None


def counter_claim(
    mind: Mind, thread: CommonKnowledge, wagon: SeatId, chance: Chance
) -> RoleClaim | None:
    claim = thread.claims.get(wagon)
    if mind.town or claim is None or mind.seat in thread.claims or wagon in mind.friends:
        return None
    counters = chance.happens(_COUNTERS, thread.day, mind.seat, wagon, "counter")
    return RoleClaim(claim.role, claim.uses) if counters else None


def wagon(thread: CommonKnowledge, chance: Chance, *why: object) -> SeatId:
    return chance.pick(_top(thread.living, suspicion(thread)), *why, "wagon")


def defence(mind: Mind, thread: CommonKnowledge, chance: Chance, *why: object) -> RoleClaim | None:
    """What a player claims when about to be lynched."""
    if mind.seat in thread.claims:
        return None
    if mind.town:
        return mind.role
    if not thread.setup.claimable or not chance.happens(_BLUFFS, *why, mind.seat, "bluff"):
        return None
    for accuser, claim in thread.claims.items():
        if accuser in thread.living and claim.findings.get(mind.seat, 0) >= SURE:
            return RoleClaim(claim.role, claim.uses, {accuser: SURE})
    fitting = [r for r in thread.setup.claimable if _fits(thread, thread.claims | {mind.seat: r})]
    role = chance.pick(fitting or thread.setup.claimable, *why, mind.seat, "role")
    return RoleClaim(role.role, role.uses)


def gets_a_hearing(wagons: int, chance: Chance, *why: object) -> bool:
    """Whether the Town thinks again after a claim."""
    return wagons < _MOST_WAGONS and chance.happens(_BELIEVED, *why, "hear", wagons)


def _worth(
    thread: CommonKnowledge, weights: Suspicion, seat: SeatId, first: frozenset[Use]
) -> float:
    """How much the Town would miss a player, those with the uses in `first` most."""
    if weights.get(seat, 0) >= 0:
        return -weights.get(seat, 0)
    uses = thread.claims[seat].uses if seat in thread.claims else frozenset()
    return 3 if uses & first else 2 if uses else 1


def _enemy_aim(
    use: Use, mind: Mind, thread: CommonKnowledge, seats: Sequence[SeatId], risks: bool
) -> list[SeatId]:
    if use is Use.PROTECT:
        return [seat for seat in seats if seat in mind.friends] or list(seats)
    seats = [seat for seat in seats if seat != mind.seat and seat not in mind.friends]
    if use not in (Use.KILL, Use.BLOCK):
        return [seat for seat in seats if seat not in thread.claims] or seats
    weights = suspicion(thread)
    guards = frozenset({Use.PROTECT})
    guarded = any(thread.claims[seat].uses & guards for seat in seats if seat in thread.claims)
    first = guards if guarded and use is Use.KILL else SLEUTHING
    worth = {seat: _worth(thread, weights, seat, first) for seat in seats}
    may_be_guarded = any(role.uses & guards for role in thread.setup.claimable)
    if use is Use.KILL and may_be_guarded and not guarded and not risks:
        worth = {seat: value % 3 if value > 0 else value for seat, value in worth.items()}
    return _top(seats, worth)


def aim(
    use: Use,
    mind: Mind,
    thread: CommonKnowledge,
    seats: Sequence[SeatId],
    chance: Chance,
    *why: object,
) -> list[SeatId]:
    """The best targets among `seats`, or none to stay at home."""
    if not mind.town:
        return _enemy_aim(use, mind, thread, seats, chance.happens(_RISKS_THE_DOCTOR, *why))
    weights, found = suspicion(thread), mind.role.findings if mind.role else {}
    for seat in weights.keys() & found.keys():
        weights[seat] += found[seat]
    if use in (Use.PROTECT, Use.WATCH):
        return _top(seats, {seat: _worth(thread, weights, seat, SLEUTHING) for seat in seats})
    others = [seat for seat in seats if seat != mind.seat] or list(seats)
    if use is Use.OTHER:
        return others
    if use is Use.CHECK:
        others = [seat for seat in others if abs(found.get(seat, 0)) < SURE] or others
    targets = _top(others, weights)
    blind = bool(targets) and weights.get(targets[0], 0) <= 0
    if use is Use.KILL and blind and not chance.happens(_SHOOTS_BLIND, *why, mind.seat):
        return []
    return targets


def yardstick(mind: Mind, thread: CommonKnowledge, seats: Sequence[SeatId]) -> list[SeatId]:
    """For a check that compares two players: those most surely Town."""
    weights = suspicion(thread) | (mind.role.findings if mind.role else {}) | {mind.seat: -_PROVEN}
    return _top(seats, {seat: -weights.get(seat, 0) for seat in seats})
