"""Slow deaths, the finding of the missing, and how near a seat stands to the lynch."""

from collections.abc import Sequence
from dataclasses import replace

from modbot.game.effects.giving import grant
from modbot.game.engine import deaths, titles
from modbot.game.engine.ruling import Death
from modbot.game.engine.scene import Happening, Scene
from modbot.game.engine.standing import vote_power
from modbot.game.engine.table import Life, Seat
from modbot.game.engine.triggers import fire, piercing, resist
from modbot.game.roles.vocabulary import Lasts, RoleName, Who, check, effect, source
from wording import say

EVENTS = {"afflicted": "An attack by `other` has landed, and left a status in place of a death."}


@effect("kill")
def afflict(scene: Scene, seat: Seat, *, role: RoleName, lasts: Lasts) -> bool:
    """An attack that defences answer as they would a kill, but that only leaves a status.

    If the attack pierces `all`, the status is `noted` as `unstoppable`.
    """
    tags = frozenset(("kill", "destructive", scene.label))
    victim = resist(scene, "attacked", seat, tags)
    if victim is None:
        return False
    scene.it = victim
    grant(scene, victim, role=role, lasts=lasts, note="unstoppable" * ("all" in piercing(scene)))
    fire(scene.run, Happening("afflicted", victim, scene.doer, tags, scene, piercing(scene)))
    return True


@check(takes="role")
def enjoys(scene: Scene, seat: Seat, name: str) -> bool:
    """Holds a role of this name or tag that is in force."""
    return any(scene.run.is_active(seat, holding) for holding in scene.run.held(seat, name))


@effect("last")
def find(scene: Scene, seat: Seat) -> bool:
    """A missing player returns to play or, if dead, has their death revealed."""
    run, fate = scene.run, seat.fate
    if seat.life is Life.MISSING:
        return seat not in run.doomed and deaths.bring_back(run, seat)
    if seat.alive or fate is None or not fate.missing:
        return False
    seat.fate = replace(fate, missing=False, flip=titles.flip(run, seat))
    run.deaths.append(Death(seat.id, seat.fate.flip, fate.cause, "found", fate.killers, real=False))
    run.log.append(say("log.found", name=seat))
    return True


@check(takes="number")
def buried(scene: Scene, seat: Seat, phases: str) -> bool:
    """Has been dead for at least so many phases."""
    since = scene.run.table.tick - seat.fate.tick if seat.fate else 0
    return seat.life is Life.DEAD and since >= int(phases)


@effect()
def condemn(scene: Scene, seat: Seat, *, voter: Who) -> None:
    """At dusk: the player is to be lynched in place of anyone else, with the vote of `voter`."""
    table, voters = scene.run.table, [other.id for other in scene.select(voter)]
    table.condemned = (seat.id,)
    table.votes = tuple(vote for vote in table.votes if vote[0] not in voters)
    table.votes += tuple((key, seat.id) for key in voters)


@source()
def ballot(scene: Scene, seat: Seat) -> Sequence[Seat]:
    """Whom the seat's vote stands on, or stood on when the last day closed."""
    run = scene.run
    return [on for voter, key in run.table.votes if voter == seat.id and (on := run.seat(key))]


def _votes_on(scene: Scene, key: str) -> int:
    return sum(target == key for _, target in scene.run.table.votes)


@check()
def counted(scene: Scene, seat: Seat, _: str) -> bool:
    """Has a standing vote that no secret or restriction of theirs makes worthless."""
    table, power = scene.run.table, vote_power(scene.run, seat)
    target = dict(table.votes).get(seat.id)
    if target is None or target in power.void_against or power.forced_onto not in (None, target):
        return False
    wagon = [voter for voter, on in table.votes if on == target]
    hammers = table.needed is not None and wagon.index(seat.id) + 1 >= table.needed
    is_barred = power.never_hammers if hammers else power.only_hammers
    is_unreturned = power.only_mutual and (target, seat.id) not in table.votes
    return power.weight + power.secret_weight > 0 and not (is_barred or is_unreturned)


@check()
def halfway(scene: Scene, seat: Seat, _: str) -> bool:
    """Has half of the votes that make a majority, as the public tally shows them."""
    needed = scene.run.table.needed or len(scene.run.living) // 2 + 1
    return 2 * _votes_on(scene, seat.id) >= needed


@check()
def embattled(scene: Scene, seat: Seat, _: str) -> bool:
    """As `halfway`; but on a day without a majority, has the most votes."""
    table = scene.run.table
    if table.needed is not None:
        return halfway(scene, seat, "")
    return 0 < _votes_on(scene, seat.id) == max(_votes_on(scene, key) for key in table.seats)
