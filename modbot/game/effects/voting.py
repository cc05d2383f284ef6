"""The day's vote: who stands near the lynch, and changing who goes."""

from collections.abc import Sequence

from modbot.game.engine.scene import Scene
from modbot.game.engine.standing import vote_power
from modbot.game.engine.table import Seat
from modbot.game.roles.vocabulary import Who, check, effect, source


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


@effect()
def spare(scene: Scene, seat: Seat) -> bool:
    """At dusk: the player is not lynched after all."""
    table = scene.run.table
    before, table.condemned = table.condemned, tuple(k for k in table.condemned if k != seat.id)
    return before != table.condemned
