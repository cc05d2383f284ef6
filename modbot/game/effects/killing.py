"""Killing, dying, going missing and coming back."""

from dataclasses import replace

from modbot.game.effects.giving import grant
from modbot.game.engine import deaths, titles
from modbot.game.engine.ruling import Death
from modbot.game.engine.scene import Happening, Scene
from modbot.game.engine.table import Life, Seat
from modbot.game.engine.triggers import fire, piercing, resist
from modbot.game.roles.vocabulary import Lasts, RoleName, Template, effect
from wording import say

TRAITS = {
    "kills_pierce": "Tags of the defences that the holder's kills ignore, or `all`.",
    "flip": "A template for what the holder's death reveals; empty to reveal nothing.",
    "vanishes": "The holder's death is reported only as going missing.",
    "public_will": "The holder's last will is published with their death.",
    "will": "A template that is published in place of the holder's last will.",
    "destroyed": "Abilities that target the dead cannot target the holder.",
    "manner": "The kind of death that the thread is told of the holder's victims.",
    "returning": "The holder is out of play but due back, and so still counts as `standing`.",
}
EVENTS = {
    "afflicted": "An attack by `other` has landed, and left a status in place of a death.",
    "removed": "The seat has left play, by dying or by going missing.",
}


@effect("kill", "destructive")
def kill(scene: Scene, seat: Seat, *, cause: str = "", manner: Template = "") -> bool:
    """Attack a player. `cause` is a tag for defences and the log; `manner` is told in public."""
    run, killer = scene.run, scene.doer
    if seat.life is Life.DEAD:
        return False
    ability = scene.action.ability if scene.action else None
    tags = frozenset(
        ("kill", "destructive", cause, scene.label, *(ability.tags if ability else ()))
    )
    victim = resist(scene, "attacked", seat, tags)
    if victim is None:
        run.survivors.append(seat.id)
        fire(run, Happening("survived", seat, killer, tags, scene))
        return False
    manner = run.trait(killer, "manner") or scene.say(manner)
    if not deaths.doom(run, victim, cause or scene.label, killer, manner, tags):
        return False
    run.log.append(say("log.kills", killer=killer, victim=victim))
    scene.it = victim
    fire(run, Happening("killed", victim, killer, tags, scene, piercing(scene)))
    return True


@effect()
def die(scene: Scene, seat: Seat, *, cause: str = "", manner: Template = "") -> bool:
    """A death that no defence can stop, and that has no killer."""
    return deaths.doom(scene.run, seat, cause or scene.label, manner=scene.say(manner))


@effect("recruit", "conversive")
def revive(scene: Scene, seat: Seat) -> bool:
    """Bring a dead or missing player back into play."""
    return deaths.bring_back(scene.run, seat)


@effect("last")
def vanish(scene: Scene, seat: Seat) -> bool:
    """Take a player out of play as missing, with nothing revealed."""
    run = scene.run
    if not seat.alive or seat in run.doomed:
        return False
    seat.life = Life.MISSING
    run.deaths.append(Death(seat.id, None, scene.label, run.table.phase, missing=True, real=False))
    run.log.append(say("log.missing", name=seat))
    fire(run, Happening("removed", seat))
    return True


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
