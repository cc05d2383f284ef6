"""Deals a role-madness game from all of a rulebook's entries, as `[options.madness]` guides it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from math import ceil
from typing import TypeVar

from modbot.game.chance import Chance
from modbot.game.roles import compose
from modbot.game.roles.casting import may_hold
from modbot.game.roles.library import Library
from modbot.game.roles.schema import Faction, Role
from modbot.game.roles.tags import Tag
from modbot.game.roles.vocabulary import dealer
from modbot.game.rulebooks.worth import SHARE, points

T = TypeVar("T")


@dataclass(slots=True)
class _Slot:
    faction: str
    active: str = ""
    passive: str = ""
    prefix: str = ""
    essential: bool = False
    """Its side depends on its ability, which no modifier may spoil."""
    roles: str = ""
    """Its passive and its ability as they are written, with their modifiers."""
    worth: float = 0


@dataclass(slots=True)
class _Deal:
    library: Library
    chance: Chance
    slots: list[_Slot] = field(default_factory=list)
    draws: Iterator[int] = field(default_factory=count)

    def guide(self, key: str) -> list[str]:
        return list(self.library.setup.options["madness"][key])

    def pick(self, candidates: Sequence[T]) -> T:
        return self.chance.pick(candidates, "madness", next(self.draws))

    def happens(self, what: str) -> bool:
        odds = self.library.setup.options["madness"]["odds"][what]
        return self.chance.happens(odds, "madness", next(self.draws))

    def suits(self, slot: _Slot, name: str) -> bool:
        faction = self.library.faction(slot.faction)
        barred = self.guide("not_for_town") if faction.side != "anti-town" else []
        if faction.solo or sum(other.faction == slot.faction for other in self.slots) < 2:
            barred += self.guide("needs_allies")
        return name not in barred and may_hold(self.library.role(name), faction)

    def place(self, slot: _Slot, name: str) -> None:
        if _is_active(self.library.role(name)):
            slot.active = name
        else:
            slot.passive = name


def _is_active(role: Role) -> bool:
    """Vanilla counts, since it takes the place of an ability."""
    return bool(role.abilities or {Tag.TRADES, Tag.VANILLA} & set(role.tags))


@dealer()
def madness(library: Library, players: int, chance: Chance) -> list[str]:
    """Draws the factions, then a different ability for each seat, with passives and modifiers.

    More than half of the table is Town, which has an investigation and a protection. Each other
    side has its kill or conversion, and a role that is idle without another comes with it. Seats
    are then drawn again to even out the sides' points, and each gets a character.
    """
    deal = _Deal(library, chance)
    _seat_factions(deal, players)
    roles = [library.role(key) for key, role in library.setup.roles.items() if role.kind == "role"]
    for slot in deal.slots:
        _fill(deal, slot, roles)
    for slot in deal.slots:
        _finish(deal, slot)
    _balance(deal, roles)
    return [
        " + ".join([f"{slot.prefix}{slot.faction} {slot.roles}", *persona])
        for slot, persona in zip(deal.slots, _personas(deal), strict=True)
    ]


def _seat_factions(deal: _Deal, players: int) -> None:
    options = deal.library.setup.options
    threats = deal.pick([t for t in options["madness"]["threats"] if t["from"] <= players])
    teams, loners = threats["teams"], threats.get("loners", [])
    size = max((players + 1) // (3 + len(teams)) - (len(loners) > 0 and players < 16), 2)
    least_town = players // 2 + 1
    if len(teams) + len(loners) == 1:
        # A lone team faces two or three Town for each of its members.
        size = ceil(players / 4)
        least_town = max(least_town, 2 * size)
    for name in [*teams, *loners]:
        faction = deal.library.faction(name)
        shared = any(deal.library.role(granted).abilities for granted in faction.grants)
        weapon = "" if shared else deal.pick(options["madness"]["weapons"][faction.base])
        deal.slots.append(_Slot(name, weapon, essential=True))
        deal.slots += [_Slot(name) for _ in range(size - 1 if name in teams else 0)]
    spare = players - least_town - len(deal.slots)
    if spare > 0 and deal.happens("independent"):
        _seat_independents(deal, room=spare > 1)
    deal.slots += [
        _Slot("Town", deal.pick(deal.guide(key)), essential=True) for key in ("eyes", "shields")
    ]
    deal.slots += [_Slot("Town") for _ in range(players - len(deal.slots))]
    if deal.happens("rival"):
        slot = deal.pick([s for s in deal.slots if s.faction in ("Town", *teams)])
        slot.prefix = "Jealous " if slot.faction == "Town" else "Usurper "


def _seat_independents(deal: _Deal, *, room: bool) -> None:
    factions = deal.library.setup.factions
    name = deal.pick([name for name, faction in factions.items() if faction.side == "independent"])
    weapons = deal.library.setup.options["madness"]["weapons"]
    slot = _Slot(
        name, deal.pick(weapons[name]) if name in weapons else "", essential=name in weapons
    )
    deal.slots.append(slot)
    if deal.happens("opposite"):
        slot.faction = f"Un{name.lower()}"
    elif room and deal.happens("partner"):
        deal.slots.append(_Slot(name, prefix="Co-"))


def _fill(deal: _Deal, slot: _Slot, roles: Sequence[Role]) -> None:
    if not slot.active:
        _draw(deal, slot, [role.name for role in roles if _is_active(role)])
    if not slot.passive and slot.active not in ("", "Vanilla") and deal.happens("passive"):
        _draw(deal, slot, [role.name for role in roles if not _is_active(role)])


def _draw(deal: _Deal, slot: _Slot, names: Sequence[str]) -> None:
    """Give the seat a role that nobody has, if its companion can be seated too."""
    needs = deal.library.setup.options["madness"]["needs"]
    taken = {name for other in deal.slots for name in (other.active, other.passive)}
    left = list(names)
    while left:
        name = left.pop(deal.pick(range(len(left))))
        if name in taken or name in deal.guide("companions_only") or not deal.suits(slot, name):
            continue
        if name == "Vanilla" and slot.passive:
            continue
        if name not in needs or _seat_companion(deal, slot, needs[name]):
            deal.place(slot, name)
            return


def _seat_companion(deal: _Deal, slot: _Slot, need: str) -> bool:
    """`need` is a role for any other seat, or after `ally`, for one of the same faction."""
    name = need.removeprefix("ally ")
    active = _is_active(deal.library.role(name))
    others = [
        s for s in deal.slots if s is not slot and (name == need or s.faction == slot.faction)
    ]
    if any(name in (other.active, other.passive) for other in others):
        return True
    free = [s for s in others if not (s.active if active else s.passive) and deal.suits(s, name)]
    free = [other for other in free if other.active != "Vanilla"]
    if Tag.INNATE in deal.library.role(name).tags:
        # Its holder believes that they are Town, and must not be dealt a card that says otherwise.
        free = [other for other in free if not other.active and not other.prefix]
    if not free:
        return False
    other = deal.pick(free)
    deal.place(other, name)
    if Tag.INNATE in deal.library.role(name).tags:
        other.active = deal.pick(deal.guide("shields"))
    return True


def _modified(deal: _Deal, name: str) -> str:
    role = deal.library.role(name)
    kinds = deal.library.kinds(name) - {"several"}
    modifiers = deal.library.setup.modifiers
    if (
        len(role.abilities) == 1
        and role.abilities[0].targets == ("other",)
        and deal.happens("pair")
    ):
        second = deal.pick([other for other in deal.guide("seconds") if other != name])
        keys = [key for key, modifier in modifiers.items() if "several" in modifier.applies]
        return f"{deal.pick(keys)} {name}-{second}"
    keys = [
        key
        for key, modifier in modifiers.items()
        if compose.suits(modifier, kinds) and key not in deal.guide("never")
    ]
    key = deal.pick(keys)
    return f"{deal.pick(deal.guide('limits')) if key == 'X-Shot' else key} {name}"


def _finish(deal: _Deal, slot: _Slot) -> None:
    """Draw the seat's modifiers, and weigh it."""
    active = slot.active
    if active in deal.guide("limited"):
        active = f"{deal.pick(deal.guide('limits'))} {active}"
    elif active not in ("", "Vanilla") and not slot.essential and deal.happens("modifier"):
        active = _modified(deal, active)
    passive = slot.passive
    if passive in deal.guide("limited"):
        passive = f"{deal.pick(deal.guide('limits'))} {passive}"
    names, faction = list(filter(None, (passive, active))), deal.library.faction(slot.faction)
    slot.roles = " + ".join(names)
    slot.worth = sum(_worth(deal.library, name, faction) for name in names)


def _worth(library: Library, name: str, faction: Faction) -> float:
    """A role that has its own points stands for all that it includes."""
    role = library.role(name)
    parts = library.included(name) if role.includes and role.points is None else ()
    return points(library.setup, role, faction) + sum(_worth(library, p, faction) for p in parts)


def _imbalance(deal: _Deal) -> tuple[int, float]:
    """How many seats are worse off than with no role, then how far the sides' points are out.

    A faction of one cannot match a team, so it needs only half of the least share.
    """
    sides: dict[str, list[float]] = defaultdict(list)
    for slot in deal.slots:
        sides[slot.faction].append(slot.worth)
    town, miss = max(sum(sides["Town"]), 1), 0.0
    for name, seats in sides.items():
        faction = deal.library.faction(name)
        if faction.side == "anti-town":
            granted = [deal.library.role(role) for role in faction.grants]
            shared = sum(points(deal.library.setup, r, faction) for r in granted if r.abilities)
            share = (sum(seats) + shared) / town
            miss += max(SHARE[0] / (1 if seats[1:] else 2) - share, share - SHARE[1], 0)
    return sum(slot.worth < 0 for slot in deal.slots), miss


def _balance(deal: _Deal, roles: Sequence[Role]) -> None:
    """Draw one seat again at a time, and keep the new draw if the game is the fairer for it."""
    guide = deal.library.setup.options["madness"]
    tied = {*guide["needs"], *(need.removeprefix("ally ") for need in guide["needs"].values())}
    untied = [role for role in roles if role.name not in tied]
    best = _imbalance(deal)
    for _ in range(guide["redraws"]):
        if not any(best):
            return
        burdened = [place for place, slot in enumerate(deal.slots) if slot.worth < 0]
        place = deal.pick(burdened or range(len(deal.slots)))
        old = deal.slots[place]
        new = deal.slots[place] = replace(
            old,
            active=old.active if old.essential or {old.active, old.passive} & tied else "",
            passive=old.passive if old.passive in tied else "",
        )
        _fill(deal, new, untied)
        _finish(deal, new)
        if (imbalance := _imbalance(deal)) < best:
            best = imbalance
        else:
            deal.slots[place] = old


def _personas(deal: _Deal) -> Iterator[list[str]]:
    """Each seat's character, and a safe claim for a foul one who does not think themselves Town."""
    lists = deal.library.setup.options["personas"]
    fair, foul = (deal.chance.shuffled(lists[key], "madness", key) for key in ("fair", "foul"))
    for slot in deal.slots:
        deceived = bool(slot.passive) and "believes" in deal.library.role(slot.passive).traits
        townish = deceived or deal.library.faction(slot.faction).side == "town"
        if not fair:
            yield []
        elif foul and townish == deal.happens("miscast"):
            claim = [] if townish else [f"Safe Claim(name={fair.pop()})"]
            yield [f"Persona(name={foul.pop()})", *claim]
        else:
            yield [f"Persona(name={fair.pop()})"]
