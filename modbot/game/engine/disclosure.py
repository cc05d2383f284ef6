"""What everyone may know of a setup before the deal."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from modbot.game.day.powers import PUBLIC_POWERS
from modbot.game.engine.dealing import POOL, sizes, spelled_out
from modbot.game.roles.library import Library
from modbot.game.roles.schema import Faction, Lineup, Role, Setup
from wording import Text, say

_SET_IN_PLAY = re.compile(r"\{[^{}]+\}|\$[a-z_]+")
_DEEPEST_POOL = 4


def _shown(setup: Setup, slot: str) -> str:
    """A slot's role, without its character or whom it is keyed to."""
    role = setup.characters[slot].role if slot in setup.characters else slot
    return POOL.sub(r"(\1)", re.sub(r"\(.*?\)", "", role))


def _slots(lineup: Lineup) -> list[str]:
    grid = [slot for row in lineup.grid for slot in row]
    return spelled_out([*lineup.cast, *grid, *filter(None, [lineup.fill])])


def _counted(copies: Mapping[str, int]) -> list[str]:
    return [f"{count} × {name}" for name, count in copies.items()]


def _cast(setup: Setup, lineup: Lineup) -> Text:
    return say(
        "disclosure.cast",
        slots=_counted(Counter(_shown(setup, slot) for slot in spelled_out(lineup.cast))),
        grid=[", ".join(_shown(setup, slot) for slot in row) for row in lineup.grid],
        fill=_shown(setup, lineup.fill),
    )


def _drawn_from(setup: Setup, pool: str, within: tuple[str, ...] = ()) -> Iterator[str]:
    for entry in spelled_out(setup.pools[pool]):
        inner = POOL.fullmatch(entry)
        if inner is None:
            yield _shown(setup, entry)
        elif inner[1] not in within:
            yield from _drawn_from(setup, inner[1], (*within, pool))


def _casts(setup: Setup, lineups: Sequence[Lineup]) -> list[Text]:
    if len(lineups) != 1:
        return [say("disclosure.possible_cast", cast=_cast(setup, lineup)) for lineup in lineups]
    slots = _slots(lineups[0])
    fixed = not (setup.deck or lineups[0].grid or POOL.search(" ".join(slots)))
    if setup.reveal == "semi-open" and fixed:
        return [say("disclosure.may_appear", roles=sorted({_shown(setup, s) for s in slots}))]
    return [_cast(setup, lineups[0])] if slots else []


def public_roles(setup: Setup, players: int | None) -> list[Text]:
    """Nothing for a closed setup, what may appear for a semi-open one, the cast for an open one."""
    if setup.reveal == "closed":
        return []
    lineups = [one for one in setup.lineups if players is None or players in sizes(one)]
    pools = POOL.findall(" ".join(slot for lineup in lineups for slot in _slots(lineup)))
    lines = _casts(setup, lineups)
    for pool in dict.fromkeys(pools):
        roles = list(dict.fromkeys(_drawn_from(setup, pool)))
        lines.append(say("disclosure.pool", pool=pool, roles=roles))
    if setup.deck:
        lines.append(say("disclosure.deck", cards=_counted(setup.deck)))
    boosters = setup.boosters.items()
    return lines + [say("disclosure.booster", name=name, cards=cards) for name, cards in boosters]


def _phrases(setup: Setup, slot: str, depth: int = 0) -> Iterator[str]:
    """Every role that a slot may be filled with."""
    pool = POOL.search(slot)
    if pool is None:
        yield setup.characters[slot].role if slot in setup.characters else slot
    elif depth < _DEEPEST_POOL:
        for entry in dict.fromkeys(spelled_out(setup.pools[pool[1]])):
            yield from _phrases(setup, slot.replace(pool[0], entry, 1), depth + 1)


def _explained(name: str, card: str) -> Text:
    first, *rest = _SET_IN_PLAY.split(card)
    pieces = [first, *(each for piece in rest for each in (say("cards.set_in_play"), piece))]
    return say("cards.rule", name=name, text=say("results.pieces", pieces=pieces))


def _card(setup: Setup, role: Role) -> str:
    """What stands in a role's brackets is as secret as the cast."""
    secret = setup.reveal != "open" and "=" in role.name and role.base in setup.roles
    card = setup.roles[role.base].card if secret else role.card
    return f"{card} {role.goal.text}" if role.goal else card


def _may_be_dealt(library: Library, players: int | None) -> tuple[list[Faction], list[Role]]:
    setup = library.setup
    lineups = [one for one in setup.lineups if players is None or players in sizes(one)]
    slots = dict.fromkeys(slot for lineup in lineups for slot in _slots(lineup))
    castings = [library.casting(phrase) for slot in slots for phrase in _phrases(setup, slot)]
    factions = [library.faction(casting.faction.name) for casting in castings]
    names = [part.name for casting in castings for part in casting.roles]
    names += [*setup.deck, *(card for cards in setup.boosters.values() for card in cards)]
    names += [*setup.everyone, *(name for faction in factions for name in faction.grants)]
    return factions, sorted(map(library.role, names), key=lambda role: role.shown)


def explained_roles(library: Library, players: int | None) -> list[Text]:
    """What each faction and role that `public_roles` names does."""
    setup = library.setup
    if setup.reveal == "closed":
        return []
    factions, roles = _may_be_dealt(library, players)
    entries = sorted((faction.name, faction.goal.text) for faction in factions)
    entries += [(role.shown, _card(setup, role)) for role in roles if role.card]
    return [_explained(name, card) for name, card in dict.fromkeys(entries)]


def may_bend_votes(library: Library) -> bool:
    """Whether, for all that players know, somebody may hold a secret power over the vote."""
    setup = library.setup
    roles = list(setup.roles.values())
    if setup.reveal != "closed" and not setup.dealer:
        dealt = _may_be_dealt(library, None)[1]
        parts = [library.role(name) for role in dealt for name in library.included(role.name)]
        roles = [*dealt, *parts, *(role for role in roles if role.kind != "role")]
    return any(set(role.traits.get("vote", ())) - PUBLIC_POWERS for role in roles)


def role_names(setup: Setup) -> list[str]:
    """The names that claims may be read for. Knowing a closed setup's own would betray them."""
    names = [name for name, role in setup.roles.items() if role.kind == "role"]
    return [] if setup.reveal == "closed" else names
