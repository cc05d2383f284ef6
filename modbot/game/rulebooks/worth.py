"""What a role is worth to its faction, in the points of Rota and Dante's guide."""

from modbot.game.roles.schema import Ability, Faction, Role, Setup
from modbot.game.roles.tags import Tag

SHARE = (1 / 3, 1 / 2)
"""The least and most of the Town's points that each Anti-Town faction should have."""

_BEST_FOR = {
    "investigative": "town",
    "protective": "town",
    "destructive": "anti-town",
    "manipulative": "anti-town",
}
_FLAT = {"preventative": 4, "creative": 4, "conversive": 8}
_TELLING = ("guilt", "faction", "title", "role", "evil")


def _limited(ability: Ability) -> bool:
    return ability.shots is not None or bool(ability.requires or ability.fails)


def telling(ability: Ability) -> bool:
    """Whether its result gives a player's side away."""
    return any(effect.params.get("what") in _TELLING for effect in ability.effects)


def _worth(ability: Ability, side: str) -> float:
    """Full value for the side that an ability suits best; half for the other, and half if weak."""
    full = _FLAT.get(ability.nature, 4 if _BEST_FOR.get(ability.nature) == side else 2)
    weak = _limited(ability) or (ability.nature == "investigative" and not telling(ability))
    return full / 2 if weak else full


def points(setup: Setup, role: Role, faction: Faction) -> float:
    """The role's own points, without those of the roles that it includes."""
    bonus = sum(setup.modifiers[tag].points for tag in role.tags if tag in setup.modifiers)
    if role.points is not None:
        return role.points + bonus
    if role.abilities:
        return max(_worth(ability, faction.side) for ability in role.abilities) + bonus
    idle = role.kind == "status" or role.includes or Tag.VANILLA in role.tags
    return bonus + (not idle)
