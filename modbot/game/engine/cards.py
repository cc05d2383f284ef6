"""What a player may know of their own role."""

from collections.abc import Iterator

from modbot.game.engine import titles
from modbot.game.engine.holdings import own_roles
from modbot.game.engine.orders import legality
from modbot.game.engine.round import Round
from modbot.game.engine.ruling import RoleCard
from modbot.game.engine.table import Holding, Seat
from modbot.game.engine.wins import goal_of
from modbot.game.roles.phrases import listed

TRAITS = {"believes": "The faction that the holder's card shows in place of the true one."}


def _known(run: Round, seat: Seat) -> Iterator[Holding]:
    for holding in sorted(seat.holdings, key=lambda holding: holding.origin != "own"):
        role = run.role(holding)
        if holding.origin in ("condition", "stock") or not role.card:
            continue
        if role.hidden and not (role.abilities and run.is_active(seat, holding)):
            continue
        if holding.origin == "own" or run.is_active(seat, holding):
            yield holding


def _shown(run: Round, seat: Seat) -> list[Holding]:
    """A seat with only hidden roles reads as plain, and one that has gained a role does not."""
    known = list(_known(run, seat))
    lasting = [held for held in own_roles(run, seat) if held in known and held.until is None]
    plain = [holding for holding in lasting if "vanilla" in run.role(holding).tags]
    if not lasting:
        return [Holding(0, run.library.casting(run.setup.sample).roles[0].name), *known]
    return known if plain == lasting else [holding for holding in known if holding not in plain]


def card(run: Round, seat: Seat) -> RoleCard:
    rules: list[str] = []
    knowledge: list[str] = []
    for holding in _shown(run, seat):
        role, scene = run.role(holding), run.scene(seat, holding)
        rules.append(f"{role.shown}: {scene.say(role.card)}")
        knowledge += map(scene.say, role.knows if run.is_active(seat, holding) else ())
    goal, scene = goal_of(run, seat)
    if believed := run.trait(seat, "believes"):
        goal = run.library.faction(believed).goal
    character = run.setup.characters.get(seat.character)
    if character and character.safe_claim:
        knowledge.append(f"A safe claim, which nobody holds: {character.safe_claim}.")
    return RoleCard(
        titles.role_name(run, seat),
        believed or titles.faction_name(seat),
        scene.say(goal.text),
        tuple(dict.fromkeys(rules)),
        tuple(dict.fromkeys(_usage(run, power) for power in legality.powers(run, seat))),
        tuple(dict.fromkeys(knowledge)),
        seat.character,
        character.flavour if character else "",
    )


def _usage(run: Round, power: legality.Power) -> str:
    where = " (in bold, in the thread)" if power.ability.channel == "thread" else ""
    return legality.usage(run, power) + where


def status(run: Round, seat: Seat) -> list[str]:
    lines = []
    for order in run.table.orders:
        power = legality.power_of(run, order)
        if power and (
            order.seat == seat.id or (power.ability.shared and _shares(run, seat, power))
        ):
            sender = "" if order.seat == seat.id else f" (from {power.seat})"
            lines.append(f"Order{sender}: {legality.in_words(run, power, order)}.")
    lines = lines or ["You have passed." if seat.id in run.table.passes else "No order stands."]
    for power in legality.powers(run, seat):
        if power.shots_left is not None:
            lines.append(f"{power.ability.name}: {max(power.shots_left, 0)} left.")
    roles = [(holding, run.role(holding)) for holding in seat.holdings if holding.parent is None]
    if items := [role.shown for _, role in roles if role.kind == "item" and not role.hidden]:
        lines.append(f"You hold: {listed(items)}.")
    return lines


def _shares(run: Round, seat: Seat, power: legality.Power) -> bool:
    own = {own.ability.name for own in legality.powers(run, seat)}
    return run.allied(seat, power.seat) and power.ability.name in own


def idle(run: Round) -> list[str]:
    """Seats that could give an order tonight and have not, or that owe one tagged `expected`."""
    standing = [p for o in run.table.orders if o.due is None and (p := legality.power_of(run, o))]
    return [seat.id for seat in run.seats if _is_idle(run, seat, standing)]


def _is_idle(run: Round, seat: Seat, standing: list[legality.Power]) -> bool:
    usable = [
        power
        for power in legality.powers(run, seat)
        if not (legality.untimely(run, power) or legality.unusable(run, power))
        and (not power.ability.choices or legality.choices(run, power))
    ]
    for power in usable:
        used = power.holding.used.get(power.ability.name, ())
        if "expected" in power.ability.tags and run.table.tick not in used:
            return True
    if seat.id in run.table.passes or any(power.seat is seat for power in standing):
        return False
    covered = {p.ability.name for p in standing if p.ability.shared and run.allied(seat, p.seat)}
    return any(p.ability.timing == "night" and p.ability.name not in covered for p in usable)
