"""What a seat's role is called: to its holder, to an investigator, and in its flip."""

from modbot.game.engine.holdings import own_roles
from modbot.game.engine.round import Round
from modbot.game.engine.table import Seat
from modbot.game.roles.tags import Tag
from wording import Text, say


def faction_name(seat: Seat) -> str:
    """With any prefix, and without parameters."""
    return seat.faction.partition("(")[0].strip()


def role_name(run: Round, seat: Seat, *, whole: bool = False) -> str:
    """Hidden roles and modifiers are left out, unless `whole`."""
    roles = [run.role(holding) for holding in own_roles(run, seat) if holding.until is None]
    roles = [role for role in roles if whole or not role.hidden]
    roles = [role for role in roles if Tag.VANILLA not in role.tags] or roles[:1]
    words = []
    for role in roles:
        words += [role.name if whole else role.shown, " + " if role.abilities else " "]
    return "".join(words[:-1]) or run.library.casting(run.setup.sample).roles[0].name


def title(run: Round, seat: Seat, *, whole: bool = False) -> str:
    return f"{faction_name(seat)} {role_name(run, seat, whole=whole)}"


def is_own_role(run: Round, faction: str, role: str) -> bool:
    """Whether the faction's name says it all, as for a Jester who has no other role."""
    plain = run.library.casting(run.setup.sample).roles[0].name
    return role == faction or (role == plain and run.library.faction(faction).side == "independent")


def spoken_title(run: Round, seat: Seat, *, whole: bool = False) -> str:
    """For readers. A `title` can also be cast again."""
    faction, role = faction_name(seat), role_name(run, seat, whole=whole)
    return faction if is_own_role(run, faction, role) else f"{faction} {role}"


def career(run: Round, seat: Seat) -> Text:
    """With what the seat was dealt as, where that has changed."""
    role = spoken_title(run, seat, whole=True)
    unchanged = seat.dealt_as == title(run, seat, whole=True)
    return role if unchanged else say("cards.career", role=role, dealt=seat.dealt_as)


def flip(run: Round, seat: Seat) -> str | None:
    """What the thread is told of a dead seat."""
    if run.setup.flip == "none":
        return None
    for holding, template in run.traits(seat, "flip"):
        return run.scene(seat, holding).say(template) or None
    if run.setup.flip == "faction":
        return faction_name(seat)
    shown = spoken_title(run, seat)
    return f"{shown} ({seat.character})" if seat.character else shown
