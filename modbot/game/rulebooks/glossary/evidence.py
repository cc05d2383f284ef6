"""Investigations with several parts, with flavour, or with a person as their judge."""

from collections.abc import Iterable

from modbot.game.effects.investigating import NOTHING, report, seen_through
from modbot.game.effects.selectors import killers
from modbot.game.engine import holdings, titles
from modbot.game.engine.findings import worded
from modbot.game.engine.orders.reader import OrderRefused
from modbot.game.engine.questions import ask
from modbot.game.engine.ruling import Verdict
from modbot.game.engine.scene import Scene
from modbot.game.engine.table import Seat
from modbot.game.engine.triggers import deliver, no_result
from modbot.game.roles.schema import Character
from modbot.game.roles.tags import Tag
from modbot.game.roles.vocabulary import Template, check, effect, reading
from parsers import orders
from wording import say

_ACTIVITY = (Tag.ACTIVITY,)
_RULINGS = ("true", "false", "unclear")
_JUDGEMENTS = {"true": "yes", "yes": "yes", "false": "no", "no": "no", "unclear": ""}


@effect("inspect", "investigative", reports=True)
def survey(scene: Scene, seat: Seat, *, what: str, label: str, also: dict[str, str]) -> None:
    """Learn the reading `what` under a `label`, and `also` more readings, each with its label."""
    parts, values = [], []
    for name, heading in {what: label, **also}.items():
        found = seen_through(scene, seat, name, list(scene.read(f"{name} of it")))
        parts.append(say("results.finding", heading=heading, values=[*map(worded, found)]))
        values += found
    named = scene.action.targets[0] if scene.action and scene.action.targets else seat
    scene.run.log.append(say("log.surveys", user=scene.doer, target=seat, findings=parts))
    text = say("results.survey", ability=scene.label, target=named, findings=parts)
    deliver(scene, text, tuple(values) or (NOTHING,))


@effect("inspect", "investigative", reports=True, asks=True)
def verify(scene: Scene, seat: Seat, *, text: Template) -> None:
    """Ask the host whether something is true. Without a ruling, the user gets no result."""

    def read(answer: str) -> str:
        word = orders.take_word(answer, _JUDGEMENTS)[0]
        if word is None:
            raise OrderRefused(Verdict.AMBIGUOUS, say("results.answer_with", options=_RULINGS))
        return _JUDGEMENTS[word]

    verdict = ask(scene, None, scene.sentence(text), read, ("", "unclear"), _RULINGS)
    if verdict:
        seen = seen_through(scene, seat, "truth", [verdict])
        report(scene, seat, "truth", seen, say("results.all_true"))
    else:
        no_result(scene)


@check()
def in_character(scene: Scene, seat: Seat, _: str) -> bool:
    """Has a character."""
    return bool(seat.character)


@effect()
def christen(scene: Scene, seat: Seat, *, name: str) -> None:
    """Give the player a character of this name, which need not be among the setup's."""
    seat.character = name


@reading()
def actives(scene: Scene, seat: Seat) -> list[str]:
    """The seat's roles and items that give orders."""
    run = scene.run
    held = [h for h in seat.holdings if run.role(h).abilities and run.is_active(seat, h)]
    return [run.role(h).shown for h in held if not holdings.is_lost(run, seat, h)]


@reading()
def secrets(scene: Scene, seat: Seat) -> list[str]:
    """The roles, modifiers and conditions that the seat holds without knowing."""
    found = []
    for holding in seat.holdings:
        role = scene.run.role(holding)
        bond = scene.run.seat(holding.bond)
        if holding.origin == "condition":
            found.append(f"{role.name} ({bond.character or bond})" if bond else role.name)
        elif role.kind == "role" and holding.parent is None:
            masked = len(role.name.partition("(")[0].split()) > len(role.shown.split())
            found += [role.name] if role.hidden or masked else []
    return found


@reading()
def persona(scene: Scene, seat: Seat) -> list[str]:
    """The seat's character, if it has one."""
    return [seat.character] if seat.character else []


@reading()
def dossier(scene: Scene, seat: Seat) -> list[str]:
    """The seat's name, with its faction, role and character in brackets."""
    parts = [titles.title(scene.run, seat), *persona(scene, seat)]
    return [f"{seat} ({', '.join(parts)})"]


@reading()
def lookalike(scene: Scene, seat: Seat) -> list[str]:
    """The holder's role, with the faction and character of this seat."""
    title = f"{titles.faction_name(seat)} {titles.role_name(scene.run, scene.actor)}"
    return [f"{title} ({seat.character})" if seat.character else title]


@reading()
def decoy(scene: Scene, seat: Seat) -> list[str]:
    """A false flip: a plain member of the other side, under the seat's own character."""
    run = scene.run
    title = run.setup.sample
    if run.faction(seat).side == "town":
        foes = [run.faction(s).name for s in run.seats if run.faction(s).side == "anti-town"]
        title = f"{max(foes, key=foes.count, default='Mafia')} {title.rpartition(' ')[2]}"
    return [f"{title} ({seat.character})" if seat.character else title]


def _hint(scene: Scene, seat: Seat, kind: str) -> str:
    """The character's own text, or else the setup's `hints` for the nature of its role."""
    run = scene.run
    character = run.setup.characters.get(seat.character)
    if character and kind in character.hints:
        return character.hints[kind]
    roles = [run.role(holding) for holding in holdings.own_roles(run, seat)]
    natures = [role.nature for role in roles if role.abilities or Tag.TRADES in role.tags]
    hints = run.setup.options.get("hints", {}).get(kind, {})
    return str(hints.get(next(iter(natures), "none")) or hints.get("none", NOTHING))


@reading()
def flavour(scene: Scene, seat: Seat) -> list[str]:
    """A line about the seat, from the hints named `flavour`."""
    return [_hint(scene, seat, "flavour")]


@reading()
def keepsake(scene: Scene, seat: Seat) -> list[str]:
    """A thing of the seat's, from the hints named `keepsake`."""
    return [_hint(scene, seat, "keepsake")]


@reading()
def autopsy(scene: Scene, seat: Seat) -> list[str]:
    """What the seat died of, then each killer's hint named `autopsy`, or their character."""
    found = [seat.fate.cause] if seat.fate else []
    for killer in dict.fromkeys(killers(scene, seat)):
        if killer.character:
            character = scene.run.setup.characters.get(killer.character, Character())
            found.append(character.hints.get("autopsy", killer.character))
    return found


@reading(tags=_ACTIVITY)
def busy(scene: Scene, seat: Seat) -> list[str]:
    """`yes` if the seat set out unblocked tonight with any action, and else `no`."""
    acted = any(a.actor is seat and not a.failed for a in scene.run.agenda.done)
    return ["yes" if acted else "no"]


@reading(tags=_ACTIVITY)
def foreseen(scene: Scene, seat: Seat) -> list[str]:
    """`yes` if the seat targeted the order's second player tonight, and else `no`."""
    own = [action for action in scene.run.agenda.done if action.actor is seat]
    met = any(s in (*a.visited, *a.reached) for a in own for s in scene.targets[1:2])
    return ["yes" if met else "no"]


@reading(tags=_ACTIVITY)
def endured(scene: Scene, seat: Seat) -> list[str]:
    """The name of each ability that reached the seat tonight, leaving out the watcher's."""
    return sorted(
        action.ability.name
        for action in scene.run.agenda.done
        if seat in action.reached[: action.ability.visits]
        and action is not scene.action
        and not scene.run.trait(action.actor, "unseen")
    )


def _names(scene: Scene, keys: Iterable[str]) -> list[str]:
    wanted = set(keys)
    return [seat.name for seat in scene.run.seats if seat.id in wanted]


@reading(tags=_ACTIVITY)
def ever_watched(scene: Scene, seat: Seat) -> list[str]:
    """Who has ever visited the seat, leaving out the watcher and the unseen."""
    run = scene.run
    keys = {deed.seat for deed in run.table.deeds if seat.id in deed.visited} - {scene.doer.id}
    return _names(scene, (key for key in keys if not run.trait(run.table.seats[key], "unseen")))


@reading(tags=_ACTIVITY)
def ever_tracked(scene: Scene, seat: Seat) -> list[str]:
    """Whom the seat has ever visited."""
    deeds = () if scene.run.trait(seat, "unseen") else scene.run.table.deeds
    return _names(scene, (key for deed in deeds if deed.seat == seat.id for key in deed.visited))


@reading(tags=_ACTIVITY)
def ever_reached(scene: Scene, seat: Seat) -> list[str]:
    """Whom the seat has ever affected, secondary targets included."""
    deeds = () if scene.run.trait(seat, "unseen") else scene.run.table.deeds
    return _names(scene, (key for deed in deeds if deed.seat == seat.id for key in deed.reached))
