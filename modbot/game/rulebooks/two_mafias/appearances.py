"""Costumes and planted visits: what a seat seems to be, and to have done."""

from collections.abc import Sequence

from modbot.game.effects.investigating import base_role
from modbot.game.effects.selectors import visited, visitors
from modbot.game.engine.scene import Scene
from modbot.game.engine.table import Seat
from modbot.game.roles.tags import Tag
from modbot.game.roles.vocabulary import check, effect, reading, source

TRAITS = {
    "guise": "A template for a faction and role that the holder may pose as.",
}
_ACTIVITY = (Tag.ACTIVITY,)


def _wardrobe(scene: Scene) -> dict[str, str]:
    """The faction of each role that belongs to just one."""
    roles = scene.run.setup.roles.items()
    return {name: r.factions[0] for name, r in roles if r.kind == "role" and len(r.factions) == 1}


def _names(wardrobe: dict[str, str]) -> list[str]:
    return [name for role, side in wardrobe.items() for name in (role, f"{side} {role}")]


def _chosen_role(scene: Scene) -> str | None:
    word = scene.about.choice if scene.about else ""
    return next((r for r, side in _wardrobe(scene).items() if word in (r, f"{side} {r}")), None)


@reading()
def costumes(scene: Scene, seat: Seat) -> list[str]:
    """Every role that belongs to one faction, both with and without the faction's name."""
    return _names(_wardrobe(scene))


@reading()
def costume(scene: Scene, seat: Seat) -> list[str]:
    """The role that the order chose, with its faction; any other choice as it stands."""
    if role := _chosen_role(scene):
        return [f"{_wardrobe(scene)[role]} {role}"]
    return [scene.about.choice] if scene.about else []


@check()
def guessed(scene: Scene, seat: Seat, _: str) -> bool:
    """The order chose the seat's true role."""
    return _chosen_role(scene) == base_role(scene, seat)


def _owned(scene: Scene, seat: Seat) -> dict[str, str]:
    run = scene.run
    owned = {run.scene(seat, holding).say(text) for holding, text in run.traits(seat, "guise")}
    return {role: side for role, side in _wardrobe(scene).items() if f"{side} {role}" in owned}


@reading()
def guises(scene: Scene, seat: Seat) -> list[str]:
    """The `costumes` that the seat may pose as."""
    return _names(_owned(scene, seat))


@reading()
def guise_factions(scene: Scene, seat: Seat) -> list[str]:
    """The factions of the seat's `guises`."""
    return list(dict.fromkeys(_owned(scene, seat).values()))


@reading(tags=_ACTIVITY)
def every_visitor(scene: Scene, seat: Seat) -> list[str]:
    """As `watched`, with the unseen."""
    seen = visitors(scene, seat)
    return [other.name for other in scene.run.seats if other in seen and other is not scene.doer]


@reading(tags=_ACTIVITY)
def every_visit(scene: Scene, seat: Seat) -> list[str]:
    """As `tracked`, even for the unseen."""
    return [other.name for other in scene.run.seats if other in visited(scene, seat)]


@source()
def hit(scene: Scene, seat: Seat) -> Sequence[Seat]:
    """Whom the shared action of the seat's faction has visited tonight."""
    run = scene.run
    shared = [a for a in run.agenda.done if a.ability.shared and run.allied(a.actor, seat)]
    return [place for action in shared for place in action.visited]


@effect()
def plant_visit(scene: Scene, seat: Seat) -> None:
    """In an `inspected` trigger: add the player to a report of names, which keeps seat order."""
    if scene.happening:
        names = {*scene.happening.values, seat.name}
        scene.happening.values = [other.name for other in scene.run.seats if other.name in names]
