"""Investigations, and the readings that they and templates draw on."""

from collections.abc import Sequence

from modbot.game.effects.selectors import visited, visitors
from modbot.game.engine import holdings, titles
from modbot.game.engine.findings import worded
from modbot.game.engine.scene import Happening, Scene
from modbot.game.engine.table import Seat
from modbot.game.engine.triggers import deliver, fire, piercing
from modbot.game.roles.schema import Ability
from modbot.game.roles.tags import Tag
from modbot.game.roles.vocabulary import Template, Whether, effect, reading
from wording import Text, say

TRAITS = {
    "appears": "A table of templates that replace what investigations of each `what` find.",
    "unseen": "The holder is left out of reports of who visited a player.",
    "loses_spent": "A role that the holder has used up is not found, copied or taken.",
}
NOTHING = "nothing"
_ACTIVITY = (Tag.ACTIVITY,)
_KINDS = {"destructive": "killing", "preventative": "roleblocking", "": "miscellaneous"}


@effect("inspect", "investigative", reports=True)
def inspect(
    scene: Scene,
    seat: Seat,
    *,
    what: str,
    test: Whether = "",
    yes: Template = "yes",
    no: Template = "no",
    value: Template = "",
    text: Template = "",
    either: bool = False,
) -> None:
    """Learn the reading `what`; or under that label, `yes` or `no` by a `test`, or a `value`.

    `text` introduces the result, and `either` says that just one of its words is true.
    An ability's `result_delay` parameter holds it back some nights.
    """
    if test:
        values = [scene.say(yes if scene.holds((test,), seat) else no)]
    else:
        values = [scene.say(value)] if value else list(scene.read(f"{what} of it"))
    seen = seen_through(scene, seat, what, values)
    report(scene, seat, what, seen, scene.sentence(text), either=either)


def seen_through(scene: Scene, seat: Seat, what: str, values: list[str]) -> list[str]:
    """A true reading, after the seat's disguises and the reader's own distortions."""
    run, pierces = scene.run, piercing(scene) - {"all"}
    if "disguise" not in pierces:
        for holding, masks in run.traits(seat, "appears"):
            if what in masks:
                values = [run.scene(seat, holding).say(masks[what])]
                if run.role(holding).charges is not None:
                    holding.spend(run.table.tick)
                break
    for event, subject, other in (("inspected", seat, scene.doer), ("learning", scene.doer, seat)):
        if event in run.heard:
            happening = Happening(event, subject, other, frozenset({what}), scene, pierces, values)
            values = fire(run, happening).values
    return values


def report(
    scene: Scene,
    seat: Seat,
    what: str,
    values: Sequence[str],
    text: Text = "",
    *,
    either: bool = False,
) -> None:
    """A redirected user is not told whom they really reached."""
    run, action = scene.run, scene.action
    named = action.targets if action and action.targets and seat in scene.targets[:1] else [seat]
    values = tuple(values) or (NOTHING,)
    shown = [worded(value) for value in values]
    run.log.append(say("log.learns", user=scene.doer, target=seat, reading=what, values=shown))
    lead = text or say("results.lead", ability=scene.label, targets=named)
    deliver(scene, say("results.found", lead=lead, values=shown, either=either), values)


@reading()
def guilt(scene: Scene, seat: Seat) -> list[str]:
    """`innocent` for the Town, and `guilty` for anyone else."""
    return ["innocent" if scene.run.faction(seat).side == "town" else "guilty"]


@reading()
def faction(scene: Scene, seat: Seat) -> list[str]:
    """The name of the seat's faction."""
    return [scene.run.faction(seat).name]


@reading()
def role(scene: Scene, seat: Seat) -> list[str]:
    """The whole role, without its faction."""
    return [titles.role_name(scene.run, seat)]


@reading()
def cards(scene: Scene, seat: Seat) -> list[str]:
    """Each of the seat's roles. A plain seat reads the same in every faction."""
    run = scene.run
    lasting = [held for held in holdings.own_roles(run, seat) if held.until is None]
    roles = [run.role(held) for held in lasting if not holdings.is_lost(run, seat, held)]
    shown = [role.shown for role in roles if Tag.VANILLA not in role.tags and not role.hidden]
    return shown or [run.library.casting(run.setup.sample).roles[0].name]


@reading()
def title(scene: Scene, seat: Seat) -> list[str]:
    """Faction and role."""
    return [titles.title(scene.run, seat)]


@reading()
def character(scene: Scene, seat: Seat) -> list[str]:
    """The seat's character, or its role where it has none."""
    return [seat.character or titles.role_name(scene.run, seat)]


@reading()
def team(scene: Scene, seat: Seat) -> list[str]:
    """The seat's name, with its role in brackets."""
    return [f"{seat} ({titles.role_name(scene.run, seat)})"]


@reading(tags=_ACTIVITY)
def watched(scene: Scene, seat: Seat) -> list[str]:
    """Who visited the seat tonight, leaving out the watcher and the unseen."""
    seen = [s for s in visitors(scene, seat) if s is not scene.doer]
    return [visitor.name for visitor in seen if not scene.run.trait(visitor, "unseen")]


@reading(tags=_ACTIVITY)
def watched_roles(scene: Scene, seat: Seat) -> list[str]:
    """The roles of the `watched`, in an order that says nothing of their seats."""
    names = watched(scene, seat)
    return sorted(titles.role_name(scene.run, s) for s in scene.run.seats if s.name in names)


@reading(tags=_ACTIVITY)
def tracked(scene: Scene, seat: Seat) -> list[str]:
    """Whom the seat visited tonight."""
    return [] if scene.run.trait(seat, "unseen") else [s.name for s in visited(scene, seat)]


def _kind(ability: Ability) -> str:
    return _KINDS.get(ability.nature, ability.nature)


@reading(tags=_ACTIVITY)
def followed(scene: Scene, seat: Seat) -> list[str]:
    """The kind of each action that the seat took tonight."""
    actions = [] if scene.run.trait(seat, "unseen") else scene.run.agenda.done
    return [_kind(a.ability) for a in actions if a.actor is seat and not a.failed]


@reading(tags=_ACTIVITY)
def undergone(scene: Scene, seat: Seat) -> list[str]:
    """The kind of each action that visited the seat tonight, leaving out the watcher's."""
    return sorted(
        _kind(action.ability)
        for action in scene.run.agenda.done
        if seat in action.visited
        and action is not scene.action
        and not scene.run.trait(action.actor, "unseen")
    )


@reading()
def items(scene: Scene, seat: Seat) -> list[str]:
    """What the seat holds, stock included."""
    return [scene.run.role(holding).base for holding in holdings.items(scene.run, seat)]


@reading()
def will(scene: Scene, seat: Seat) -> list[str]:
    """The seat's true last will."""
    return [seat.will or "none"]


@reading()
def text(scene: Scene, seat: Seat) -> list[str]:
    """The free text of the order."""
    return [scene.about.text] if scene.about else []


@reading()
def choice(scene: Scene, seat: Seat) -> list[str]:
    """The word that the order chose."""
    return [scene.about.choice] if scene.about else []


@reading()
def ability(scene: Scene, seat: Seat) -> list[str]:
    """The name of the ability at work, or of the one that set this trigger off."""
    return [scene.about.ability.name] if scene.about else []


@reading()
def said(scene: Scene, seat: Seat) -> list[str]:
    """What this trigger's event carries: a post's text, or a result."""
    return scene.happening.values[:1] if scene.happening else []


@reading()
def note(scene: Scene, seat: Seat) -> list[str]:
    """What was written on this role."""
    return [scene.holding.data.get("note", "")] if scene.holding else []


@reading()
def number(scene: Scene, seat: Seat) -> list[str]:
    """The number of this day or night."""
    return [str(scene.run.table.number)]


def base_role(scene: Scene, seat: Seat) -> str:
    own = holdings.own_roles(scene.run, seat)
    return scene.run.role(own[0]).base if own else titles.role_name(scene.run, seat)
