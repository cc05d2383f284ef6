"""Killing, dying, going missing and coming back."""

from modbot.game.engine import deaths
from modbot.game.engine.ruling import Death
from modbot.game.engine.scene import Happening, Scene
from modbot.game.engine.table import Life, Seat
from modbot.game.engine.triggers import fire, piercing, resist
from modbot.game.roles.vocabulary import Template, effect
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
EVENTS = {"removed": "The seat has left play, by dying or by going missing."}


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
