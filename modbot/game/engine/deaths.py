"""Kills land together: a seat is doomed at first, and dies when the step settles."""

from collections.abc import Iterable

from modbot.game.engine import titles
from modbot.game.engine.findings import worded
from modbot.game.engine.round import Doom, Round
from modbot.game.engine.ruling import Death
from modbot.game.engine.scene import Happening
from modbot.game.engine.table import Fate, Life, Seat
from modbot.game.engine.triggers import fire
from wording import say


def doom(
    run: Round,
    seat: Seat,
    cause: str,
    killer: Seat | None = None,
    manner: str = "",
    tags: Iterable[str] = (),
) -> bool:
    """Mark a seat for death. `manner` is public; by default it is only `day` or `night`."""
    if seat.life is Life.DEAD:
        return False
    fate = run.doomed.setdefault(seat, Doom(cause, manner or run.table.phase))
    fate.tags |= {cause, *tags}
    if killer:
        fate.killers.append(killer)
        if seat.id not in killer.victims:
            killer.victims += (seat.id,)
    return True


def settle(run: Round) -> None:
    """Let the doomed die, then those whom their deaths doom, until nobody is left."""
    while run.doomed:
        fallen = [(seat, run.doomed[seat]) for seat in run.seats if seat in run.doomed]
        run.doomed = {}
        unseen = {seat for seat, _ in fallen if seat.life is Life.MISSING}
        for seat, fate in fallen:
            killers = tuple(killer.id for killer in fate.killers)
            missing = seat in unseen or bool(run.trait(seat, "vanishes"))
            shown = None if missing else titles.flip(run, seat)
            seat.life = Life.DEAD
            seat.fate = Fate(run.table.tick, fate.cause, killers, shown, missing)
            run.table.last_death = run.table.tick
            role = titles.spoken_title(run, seat, whole=True)
            run.log.append(say("log.dies", name=seat, role=role, cause=worded(fate.cause)))
            if seat not in unseen:
                run.deaths.append(_death(run, seat, seat.fate, fate.manner))
        for seat, fate in fallen:
            killer = fate.killers[0] if fate.killers else None
            fire(run, Happening("died", seat, killer, frozenset(fate.tags)))
            if seat not in unseen:
                fire(run, Happening("removed", seat, killer, frozenset(fate.tags)))


def _death(run: Round, seat: Seat, fate: Fate, manner: str) -> Death:
    public = run.trait(seat, "public_will") and not fate.missing
    will = None
    if public:
        will = seat.will
        for holding, template in run.traits(seat, "will"):
            will = run.scene(seat, holding).say(template)
            break
    return Death(seat.id, fate.flip, fate.cause, manner, fate.killers, will, fate.missing)


def bring_back(run: Round, seat: Seat) -> bool:
    """Return a dead or missing seat to play."""
    if seat.alive:
        return False
    seat.life = Life.ALIVE
    run.returned.append(seat.id)
    run.log.append(say("log.returns", name=seat))
    fire(run, Happening("returned", seat))
    return True
