"""What a player may know of their own role."""

from collections.abc import Iterator

from modbot.game.engine import titles
from modbot.game.engine.holdings import own_roles
from modbot.game.engine.orders import legality
from modbot.game.engine.round import Round
from modbot.game.engine.ruling import RoleCard
from modbot.game.engine.table import Holding, Seat
from modbot.game.engine.wins import goal_of
from modbot.game.roles.tags import Tag
from wording import Text, say

TRAITS = {
    "believes": "The faction that the holder's card shows in place of the true one.",
    "status": "A template for a line of the holder's status, unless a reading in it is empty.",
}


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
    plain = [holding for holding in lasting if Tag.VANILLA in run.role(holding).tags]
    if not lasting:
        return [Holding(0, run.library.casting(run.setup.sample).roles[0].name), *known]
    return known if plain == lasting else [holding for holding in known if holding not in plain]


def card(run: Round, seat: Seat) -> RoleCard:
    believed = run.trait(seat, "believes")
    faction, name = believed or titles.faction_name(seat), titles.role_name(run, seat)
    alone = titles.is_own_role(run, faction, name)
    rules: list[Text] = []
    knowledge: list[Text] = []
    for holding in _shown(run, seat):
        role, scene, active = (
            run.role(holding),
            run.scene(seat, holding),
            run.is_active(seat, holding),
        )
        outdated = role.goal is not None and not active
        if not (outdated or (alone and Tag.VANILLA in role.tags)):
            rules.append(say("cards.rule", name=role.shown, text=scene.sentence(role.card)))
        knowledge += map(scene.sentence, role.knows if active else ())
    goal, scene = goal_of(run, seat)
    if believed:
        goal = run.library.faction(believed).goal
    character = run.setup.characters.get(seat.character)
    if character and character.safe_claim:
        knowledge.append(say("cards.safe_claim", claim=character.safe_claim))
    return RoleCard(
        faction if alone else name,
        faction,
        scene.sentence(goal.text),
        tuple(dict.fromkeys(rules)),
        tuple(dict.fromkeys(_usage(run, power) for power in legality.powers(run, seat))),
        tuple(dict.fromkeys(knowledge)),
        seat.character,
        character.flavour if character else "",
    )


def _usage(run: Round, power: legality.Power) -> Text:
    usage = legality.usage_of(run, power)
    return say("cards.in_thread", usage=usage) if power.ability.channel == "thread" else usage


def _standing(run: Round, seat: Seat) -> Iterator[Text]:
    for order in run.table.orders:
        power = legality.power_of(run, order)
        if power and (
            order.seat == seat.id or (power.ability.shared and _shares(run, seat, power))
        ):
            sender = "" if order.seat == seat.id else power.seat
            yield say("cards.order", sender=sender, order=legality.in_words(run, power, order))
    for holding, template in run.traits(seat, "status"):
        scene = run.scene(seat, holding)
        if all(run.library.phrases.pieces(template, scene)):
            yield scene.sentence(template)


def _is_spent(run: Round, seat: Seat, holding: Holding) -> bool:
    """An item that is used up stays in its holder's hands until the phase ends."""
    shots = [power.shots_left for power in legality.powers(run, seat) if power.holding is holding]
    used_up = bool(shots) and all(left is not None and left <= 0 for left in shots)
    return run.role(holding).kind == "item" and used_up


def status(run: Round, seat: Seat) -> list[Text]:
    passed = seat.id in run.table.passes
    lines = list(_standing(run, seat)) or [say("cards.passed" if passed else "cards.no_order")]
    held = [holding for holding in seat.holdings if not _is_spent(run, seat, holding)]
    for power in legality.powers(run, seat):
        if power.shots_left is not None and power.holding in held:
            count = max(power.shots_left, 0)
            lines.append(say("cards.uses_left", ability=power.ability.name, count=count))
    roles = [run.role(holding) for holding in held if holding.parent is None]
    if items := [role.shown for role in roles if role.kind == "item" and not role.hidden]:
        lines.append(say("cards.items", names=items))
    return lines


def _shares(run: Round, seat: Seat, power: legality.Power) -> bool:
    own = {own.ability.name for own in legality.powers(run, seat)}
    return seat.alive and run.allied(seat, power.seat) and power.ability.name in own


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
        if Tag.EXPECTED in power.ability.tags and run.table.tick not in used:
            return True
    if seat.id in run.table.passes or any(power.seat is seat for power in standing):
        return False
    covered = {p.ability.name for p in standing if p.ability.shared and run.allied(seat, p.seat)}
    return any(p.ability.timing == "night" and p.ability.name not in covered for p in usable)
