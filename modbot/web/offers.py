"""A rulebook's roles, as lists to choose from."""

from dataclasses import dataclass
from functools import lru_cache

from modbot.game.roles.casting import may_hold
from modbot.game.roles.library import Library
from modbot.setup import reference

_MAIN_FACTIONS = 2


@dataclass(frozen=True, slots=True)
class OfferedRole:
    entry: reference.RoleEntry
    factions: tuple[str, ...]
    """The usual ones among those that can hold it."""


@lru_cache(maxsize=8)
def offers_in(library: Library) -> list[OfferedRole]:
    factions = [library.faction(name) for name in library.setup.factions]
    offers = []
    for entry in reference.entries_of(library):
        if entry.kind == "role":
            role = library.role(entry.name)
            holders = [faction for faction in factions if may_hold(role, faction)]
            usual = [each for each in holders if each in factions[:_MAIN_FACTIONS]] or holders[:1]
            offers.append(OfferedRole(entry, tuple(faction.name for faction in usual)))
    return offers
