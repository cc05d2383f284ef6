"""The sources that selectors start from. Lists of players come in seat order unless stated."""

from collections.abc import Sequence

from modbot.game.engine.night.actions import plan
from modbot.game.engine.scene import Scene
from modbot.game.engine.table import Life, Seat
from modbot.game.roles.vocabulary import source

Seats = Sequence[Seat]


def _just(seat: Seat | None) -> Seats:
    return (seat,) if seat else ()


@source()
def self_(scene: Scene, seat: Seat) -> Seats:
    """The holder."""
    return (scene.actor,)


@source()
def it(scene: Scene, seat: Seat) -> Seats:
    """The player at hand: the last effect's, else the first target or the event's, else self."""
    return (scene.it or next(iter(scene.targets), scene.actor),)


@source()
def target(scene: Scene, seat: Seat) -> Seats:
    """The first target, after redirection."""
    return scene.targets[:1]


@source()
def second(scene: Scene, seat: Seat) -> Seats:
    """The second target, after redirection."""
    return scene.targets[1:2]


@source()
def targets(scene: Scene, seat: Seat) -> Seats:
    """Every target."""
    return scene.targets


@source()
def subject(scene: Scene, seat: Seat) -> Seats:
    """Whom a trigger's event befalls."""
    return _just(scene.happening.seat if scene.happening else None)


@source()
def other(scene: Scene, seat: Seat) -> Seats:
    """The other party in a trigger's event."""
    return _just(scene.happening.other if scene.happening else None)


@source()
def chosen(scene: Scene, seat: Seat) -> Seats:
    """The player named in answer to `choose_player`."""
    return _just(scene.chosen)


@source()
def bond(scene: Scene, seat: Seat) -> Seats:
    """Whom this role is keyed to, or else the seat's faction."""
    own = scene.holding.bond if scene.holding and seat is scene.actor else None
    return _just(scene.run.seat(own or seat.bond))


@source()
def giver(scene: Scene, seat: Seat) -> Seats:
    """Who gave this role."""
    return _just(scene.run.seat(scene.holding.giver if scene.holding else None))


@source()
def everyone(scene: Scene, seat: Seat) -> Seats:
    """Every seat, in play or not."""
    return scene.run.seats


@source()
def living(scene: Scene, seat: Seat) -> Seats:
    """Those in play, the doomed included."""
    return scene.run.living


@source()
def others(scene: Scene, seat: Seat) -> Seats:
    """The living, without the seat."""
    return [other for other in scene.run.living if other is not seat]


@source()
def allies(scene: Scene, seat: Seat) -> Seats:
    """The other living members of the seat's faction, longest-serving first."""
    members = [s for s in scene.run.living if s is not seat and scene.run.allied(s, seat)]
    return sorted(members, key=lambda member: member.joined)


@source()
def dead(scene: Scene, seat: Seat) -> Seats:
    """Those known to be dead, and not destroyed."""
    return [
        other
        for other in scene.run.seats
        if other.life is Life.DEAD
        and not (other.fate and other.fate.missing)
        and not scene.run.trait(other, "destroyed")
    ]


@source()
def missing(scene: Scene, seat: Seat) -> Seats:
    """Those listed as missing, alive or dead."""
    out = [other for other in scene.run.seats if not other.alive]
    return [s for s in out if s.life is Life.MISSING or (s.fate and s.fate.missing)]


@source()
def visitors(scene: Scene, seat: Seat) -> Seats:
    """Who has visited the seat tonight."""
    came = {action.actor for action in scene.run.agenda.done if seat in action.visited}
    return [other for other in scene.run.seats if other in came]


@source()
def callers(scene: Scene, seat: Seat) -> Seats:
    """Who has visited the seat tonight or is on the way, earliest order first."""
    run = scene.run
    plans = [plan(run, action) for action in run.agenda.pending]
    actions = [action for action in run.agenda.done if seat in action.visited] + [
        planned.action
        for planned in plans
        if not planned.blocked_by
        and any(seat in aim[: planned.action.ability.visits] for aim in planned.aims)
    ]
    ranked = sorted(actions, key=lambda action: action.place)
    return list(dict.fromkeys(action.actor for action in ranked if action.actor is not seat))


@source()
def visited(scene: Scene, seat: Seat) -> Seats:
    """Whom the seat has visited tonight."""
    own = [action for action in scene.run.agenda.done if action.actor is seat]
    return [other for other in scene.run.seats if any(other in action.visited for action in own)]


@source()
def reached(scene: Scene, seat: Seat) -> Seats:
    """Whom the action at hand has called on, even where an immunity then stopped it."""
    return scene.about.visited if scene.about else ()


@source()
def voters(scene: Scene, seat: Seat) -> Seats:
    """Whose votes stand on the seat, or stood when the last day closed; oldest vote first."""
    table = scene.run.table
    return [table.seats[voter] for voter, target in table.votes if target == seat.id]


@source()
def condemned(scene: Scene, seat: Seat) -> Seats:
    """Whom the day's vote has chosen."""
    return [scene.run.table.seats[key] for key in scene.run.table.condemned]


@source()
def killers(scene: Scene, seat: Seat) -> Seats:
    """Whose kills have landed on the seat."""
    if seat in scene.run.doomed:
        return scene.run.doomed[seat].killers
    return [scene.run.table.seats[key] for key in seat.fate.killers] if seat.fate else ()


@source()
def victims(scene: Scene, seat: Seat) -> Seats:
    """Whom the seat has ever killed."""
    return [scene.run.table.seats[key] for key in seat.victims]


@source()
def past(scene: Scene, seat: Seat) -> Seats:
    """Whom the seat has ever reached with an action."""
    reached = {
        key for deed in scene.run.table.deeds if deed.seat == seat.id for key in deed.reached
    }
    return [other for other in scene.run.seats if other.id in reached]
