"""What a seat's role is called: to its holder, to an investigator, and in its flip."""

from modbot.game.engine.holdings import own_roles
from modbot.game.engine.round import Round
from modbot.game.engine.table import Seat


def faction_name(seat: Seat) -> str:
    """With any prefix, and without parameters."""
    return seat.faction.partition("(")[0].strip()


def role_name(run: Round, seat: Seat, *, whole: bool = False) -> str:
    """Hidden roles and modifiers are left out, unless `whole`."""
    roles = [run.role(holding) for holding in own_roles(run, seat) if holding.until is None]
    roles = [role for role in roles if whole or not role.hidden]
    roles = [role for role in roles if "vanilla" not in role.tags] or roles[:1]
    words = []
    for role in roles:
        words += [role.name if whole else role.shown, " + " if role.abilities else " "]
    return "".join(words[:-1]) or run.library.casting(run.setup.sample).roles[0].name


def title(run: Round, seat: Seat, *, whole: bool = False) -> str:
    return f"{faction_name(seat)} {role_name(run, seat, whole=whole)}"


def flip(run: Round, seat: Seat) -> str | None:
    """What the thread is told of a dead seat."""
    if run.setup.flip == "none":
        return None
    for holding, template in run.traits(seat, "flip"):
        return run.scene(seat, holding).say(template) or None
    if run.setup.flip == "faction":
        return faction_name(seat)
    return f"{title(run, seat)} ({seat.character})" if seat.character else title(run, seat)
