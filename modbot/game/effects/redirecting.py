"""Blocking, redirecting, and answering what is under way."""

from collections.abc import Sequence

from modbot.game.engine.round import Redirection
from modbot.game.engine.scene import Scene
from modbot.game.engine.table import Seat
from modbot.game.roles.vocabulary import Template, Who, effect
from wording import say


def steer(scene: Scene, turn: Redirection) -> None:
    """Redirect the actions of later waves."""
    agenda = scene.run.agenda
    agenda.turns.setdefault(agenda.wave, []).append((scene.doer, turn))


@effect("block", "preventative", "acts")
def block(scene: Scene, seat: Seat) -> None:
    """The player's actions fail tonight, and they visit nobody."""
    reason = say("log.blocked", blocker=scene.doer, ability=scene.label)
    scene.run.agenda.blocked.setdefault(seat, reason)


@effect("bus", "manipulative", "aims")
def swap(scene: Scene, seat: Seat, *, other: Who = "second") -> bool:
    """What is aimed at the player goes to `other`, and the other way round."""
    partner = scene.one(other)
    if partner is None or partner is seat:
        return False
    pairs = {seat: partner, partner: seat}
    steer(scene, lambda action, place, target: pairs.get(target))
    return True


@effect("bus", "manipulative", "aims")
def deflect(scene: Scene, seat: Seat, *, to: Who = "target") -> None:
    """What others aim at the player goes to `to`."""
    goal = scene.one(to)
    steer(scene, lambda act, place, target: goal if target is seat is not act.actor else None)


@effect("redirect", "manipulative", "acts")
def redirect(scene: Scene, seat: Seat, *, to: Who = "second") -> None:
    """The player's actions take `to` as their first target."""
    goal = scene.one(to)
    steer(scene, lambda action, place, target: goal if action.actor is seat and not place else None)


@effect("redirect", "manipulative", "all")
def attract(scene: Scene, seat: Seat, *, sparing: Who = "self") -> None:
    """Every action takes the player as its first target, except the actions of `sparing`."""
    spared = scene.select(sparing)
    steer(scene, lambda act, place, target: None if place or act.actor in spared else seat)


@effect()
def stop(scene: Scene, seat: Seat) -> bool:
    """In a trigger: what was about to happen does not."""
    if scene.happening is None:
        return False
    giver = scene.run.seat(scene.holding.giver) if scene.holding else None
    giver = None if giver is scene.actor else giver
    scene.happening.stopped = say("log.defence", role=scene.label, holder=scene.actor, giver=giver)
    return True


@effect()
def divert(scene: Scene, seat: Seat) -> bool:
    """In a trigger: what was about to happen befalls the player in `on` instead."""
    if scene.happening is None or seat is scene.happening.seat:
        return False
    scene.happening.diverted = seat
    return True


@effect()
def foil(scene: Scene, seat: Seat, *, aimed_at: Who = "") -> bool:
    """What is left of the player's actions comes to nothing; with `aimed_at`, only those."""
    agenda, places = scene.run.agenda, set(scene.select(aimed_at)) if aimed_at else None
    actions = [*agenda.pending, *agenda.done, *filter(None, [scene.about])]
    foiled = [
        action
        for action in dict.fromkeys(actions)
        if action.actor is seat
        and not action.failed
        and (places is None or not places.isdisjoint(action.reached or action.targets))
    ]
    for action in foiled:
        action.failed = True
        scene.run.log.append(
            say("log.foiled", user=seat, ability=action.ability.name, role=scene.label)
        )
    return bool(foiled)


@effect()
def falsify(
    scene: Scene, seat: Seat, *, value: Template = "", one_of: Sequence[str] = (), add: bool = False
) -> None:
    """In an `inspected` or `learning` trigger: replace the result, or `add` to it.

    The new word is `value`, or is drawn from `one_of`.
    """
    if scene.happening:
        value = scene.pick(one_of, "word") if one_of else value
        kept = scene.happening.values if add else []
        scene.happening.values = list(dict.fromkeys([*kept, scene.say(value)]))
