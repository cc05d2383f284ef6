"""Sanities: how an investigator's own state of mind bends a true result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from modbot.game.engine.round import Round
from modbot.game.engine.scene import Scene
from modbot.game.engine.table import Seat
from modbot.game.roles.tags import Tag
from modbot.game.roles.vocabulary import effect
from wording import say

TRAITS = {
    "framed": "Investigations of the holder have their sanity reversed.",
    "unhinged": "The holder's investigations have their sanity reversed.",
}
_REVERSED = {"sane": "insane", "insane": "sane", "naive": "paranoid", "paranoid": "naive"}
_VERDICTS = {"guilt": ("innocent", "guilty"), "truth": ("yes", "no")}
"""The benevolent answer, then the malevolent. Any other question has `no`, then `yes`."""
_OPPOSITES = {"investigative": "manipulative", "protective": "destructive"}
_OPPOSITES |= {"preventative": "creative"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}


@dataclass(frozen=True, slots=True)
class _Finding:
    scene: Scene
    subject: Seat
    what: str
    values: list[str]

    def one_of(self, words: Sequence[object]) -> list[str]:
        return [str(self.scene.pick(words, self.what))] if words else []

    def read(self, seats: Sequence[Seat]) -> list[str]:
        """The same reading, of one of these seats instead."""
        reading = self.scene.run.library.words.readings.get(self.what)
        if reading is None or not seats:
            return self.values
        return list(reading.call(self.scene, self.scene.pick(seats, self.what)))


@effect()
def bend(scene: Scene, seat: Seat, *, verdicts: list[str], nicknames: list[str]) -> None:
    """In a `learning` trigger: pass the result through the ability's `sanity` parameter.

    That is `sane`, `insane`, `naive`, `paranoid`, `random` or `strange`. A strange investigator
    gets one of two `verdicts`, the benevolent first, and `nicknames` in place of names.
    """
    event = scene.happening
    if event is None or event.other is None or event.cause is None:
        return
    sanity = _sanity(event.cause, event.other)
    if sanity == "sane":
        return
    found = _Finding(event.cause, event.other, min(event.tags), event.values)
    pair = _VERDICTS.get(found.what, ("no", "yes"))
    if len(found.values) == 1 and found.values[0] in pair and found.what not in _BENDS:
        event.values = _verdict(found, sanity, pair, verdicts)
    elif sanity == "strange":
        event.values = [_nickname(scene, value, nicknames) for value in found.values]
    else:
        event.values = _BENDS.get(found.what, _anything)(found, sanity)
    scene.run.log.append(
        say("log.bent", user=seat, ability=event.cause.label, sanity=sanity, target=event.other)
    )


def _sanity(cause: Scene, subject: Seat) -> str:
    run = cause.run
    own = run.role(cause.holding).abilities if cause.holding else ()
    ability = cause.action.ability if cause.action else next(iter(own), None)
    sanity = str(ability.params.get("sanity", "sane")) if ability else "sane"
    for _ in (*run.traits(subject, "framed"), *run.traits(cause.doer, "unhinged")):
        sanity = _REVERSED.get(sanity, sanity)
    return sanity


def _verdict(found: _Finding, sanity: str, pair: Sequence[str], strange: list[str]) -> list[str]:
    if sanity == "random":
        return found.one_of(pair)
    place = pair.index(found.values[0])
    if sanity == "strange":
        return [strange[-place]]
    return [pair[{"insane": 1 - place, "naive": 0, "paranoid": 1}[sanity]]]


def _nickname(scene: Scene, value: str, nicknames: list[str]) -> str:
    """The same all game. No two players share one, and a nickname tells nothing of the seat."""
    run = scene.run
    names = run.chance.shuffled([seat.name for seat in run.seats], "nicknames")
    if value not in names:
        return "-".join(run.chance.pick(nicknames, "nickname", value, half) for half in (1, 2))
    lap, place = divmod(names.index(value), len(nicknames))
    return f"{nicknames[place]} {lap + 1}" if lap else nicknames[place]


def _destinations(found: _Finding, sanity: str) -> list[str]:
    run = found.scene.run
    if sanity == "insane":
        return [found.scene.doer.name]
    if sanity == "random":
        return found.one_of(run.living)
    nature = "protective" if sanity == "naive" else "destructive"
    actions = [action for action in run.agenda.done if action.ability.nature == nature]
    own = [seat for action in actions if action.actor is found.subject for seat in action.visited]
    return found.one_of(own or [seat for action in actions for seat in action.visited])


def _callers(found: _Finding, sanity: str) -> list[str]:
    scene = found.scene
    names = [seat.name for seat in scene.run.living if seat is not scene.doer]
    if sanity == "random":
        return [name for name in names if scene.happens(2 / max(len(names), 4), name)]
    if sanity == "insane":
        return [name for name in names if name not in found.values]
    return names if sanity == "paranoid" else []


def _abilities(found: _Finding, sanity: str) -> list[str]:
    library = found.scene.run.library
    roles = [
        library.role(name) for name, role in library.setup.roles.items() if role.kind == "role"
    ]

    def one(nature: str) -> list[str]:
        return found.one_of([r.name for r in roles if r.abilities and nature in ("", r.nature)])

    if sanity in ("naive", "paranoid"):
        return one("protective" if sanity == "naive" else "destructive")
    if sanity == "random":
        return [name for _ in found.values or [""] for name in one("")]
    known = {role.name: role for role in roles}
    known |= {role.shown: role for role in map(found.scene.run.role, found.subject.holdings)}
    bent = []
    for name in found.values:
        role = known.get(name)
        opposite = role and Tag.VANILLA not in role.tags and _OPPOSITES.get(role.nature)
        bent += one(opposite) if opposite else [name]
    return bent


def _characters(found: _Finding, sanity: str) -> list[str]:
    run = found.scene.run
    if found.what == "persona" and not any(seat.character for seat in run.seats):
        return []
    names = _possible_characters(run)
    if sanity == "random" and names:
        return found.one_of(names)
    if sanity == "insane":
        present = {seat.character for seat in run.seats}
        present |= {run.role(holding).base for seat in run.seats for holding in seat.holdings}
        roles = [name for name, role in run.setup.roles.items() if role.kind == "role"]
        absent = [name for name in names if name not in present]
        return found.one_of(absent or [name for name in roles if name not in present])
    seats = _suspects(found, sanity)
    majors = {name for name, character in run.setup.characters.items() if character.major}
    return found.read([seat for seat in seats if seat.character in majors] or seats)


def _possible_characters(run: Round) -> list[str]:
    """The setup's own with their safe claims, or the `personas` if a dealer drew from those."""
    cast = run.setup.characters
    if any(seat.character and seat.character not in cast for seat in run.seats):
        return [name for names in run.setup.options.get("personas", {}).values() for name in names]
    claims = [character.safe_claim for character in cast.values() if character.safe_claim]
    return list(dict.fromkeys([*cast, *claims]))


def _suspects(found: _Finding, sanity: str) -> list[Seat]:
    run = found.scene.run
    in_town = run.faction(found.subject).side == "town"
    sides = {"naive": "town", "paranoid": "anti-town", "insane": "anti-town" if in_town else "town"}
    return [seat for seat in run.seats if sides.get(sanity) in (None, run.faction(seat).side)]


def _anything(found: _Finding, sanity: str) -> list[str]:
    """What would be found of somebody on the other side, of the Town, against it, or of anyone."""
    return found.read(_suspects(found, sanity))


_BENDS: dict[str, Callable[[_Finding, str], list[str]]] = {
    **dict.fromkeys(("tracked", "ever_tracked", "ever_reached"), _destinations),
    **dict.fromkeys(("watched", "ever_watched"), _callers),
    **dict.fromkeys(("cards", "actives", "endured"), _abilities),
    **dict.fromkeys(("character", "persona"), _characters),
}
