"""Legal orders drawn by chance, for simulations and scripted players."""

from collections.abc import Callable, Iterator, Sequence

from modbot.game.chance import Chance
from modbot.game.engine.orders import intake, legality
from modbot.game.engine.orders.legality import Power
from modbot.game.engine.round import Round
from modbot.game.engine.ruling import Question
from modbot.game.engine.table import Order, Seat

_TRIES = 4
_TEXT = "post the word pumpkin"


Narrow = Callable[[Round, Power, list[Sequence[Seat]]], list[Sequence[Seat]]]
"""From the legal candidates for each of an ability's targets, to those worth drawing from."""


def at_outsiders(run: Round, power: Power, pools: list[Sequence[Seat]]) -> list[Sequence[Seat]]:
    """Kills are aimed outside the killer's own faction."""
    ability = power.ability
    if pools and ability.aim:
        preferred = power.scene(run).select(ability.aim)
        pools[0] = [target for target in pools[0] if target in preferred]
    elif pools and ability.nature == "destructive" and ability.targets[0] != "self":
        pools[0] = [target for target in pools[0] if not run.allied(power.seat, target)]
    return pools


def random_order(
    run: Round, power: Power, chance: Chance, narrow: Narrow = at_outsiders
) -> Order | None:
    seat, ability = power.seat, power.ability
    if legality.unusable(run, power):
        return None
    scene = power.scene(run)
    pools = narrow(run, power, [legality.candidates(scene, wanted) for wanted in ability.targets])
    words = legality.choices(run, power) if ability.choices else [""]
    if not all(pools) or not words:
        return None
    text = ability.params.get("example", _TEXT) if ability.text else ""
    for attempt in range(_TRIES):
        why = (run.table.tick, seat.id, power.holding.id, ability.name, attempt)
        targets = [chance.pick(pool, *why, place) for place, pool in enumerate(pools)]
        choice = chance.pick(words, *why) if words[1:] else words[0]
        if not legality.forbidden(run, power, targets, choice, text):
            ids = tuple(target.id for target in targets)
            return Order(seat.id, power.holding.id, ability.name, ids, choice, text)
    return None


def random_orders(
    run: Round, seat: Seat, chance: Chance, narrow: Narrow = at_outsiders
) -> Iterator[tuple[Power, Order]]:
    """As many orders as the seat has room for in this phase."""
    powers = [p for p in legality.powers(run, seat) if not legality.untimely(run, p)]
    if not powers or run.trait(seat, "silenced"):
        return
    if powers[1:]:
        powers = chance.shuffled(powers, run.table.tick, seat.id)
    taken: dict[tuple[str, str], int] = {}
    for power in powers:
        ability = power.ability
        slot = (ability.slot, ability.timing)
        if ability.slot and taken.get(slot, 0) >= intake.capacity(run, power):
            continue
        if ability.timing == "now" and not intake.has_room_now(run, power):
            continue
        whim = ability.params.get("whim")
        if whim is not None and not chance.happens(whim, run.table.tick, seat.id, ability.name):
            continue
        if ability.shared and not _sends_for_faction(run, power, chance):
            continue
        if order := random_order(run, power, chance, narrow):
            taken[slot] = taken.get(slot, 0) + ability.weight
            yield power, order


def _sends_for_faction(run: Round, power: Power, chance: Chance) -> bool:
    """The member with the fewest other things to do sends the faction's order."""
    ability, able = power.ability, []
    for seat in run.living:
        if run.allied(seat, power.seat):
            powers = list(legality.powers(run, seat))
            busy = sum(p.ability.slot == ability.slot for p in powers)
            able += [(busy, p) for p in powers if p.ability.name == ability.name]
    able = chance.shuffled(able, run.table.tick, ability.name) if able[1:] else able
    for _, own in sorted(able, key=lambda pair: pair[0]):
        if own.seat is power.seat or random_order(run, own, chance):
            return own.seat is power.seat
    return False


def order_text(run: Round, power: Power, order: Order) -> str:
    """Under the ability's full name, which no other of the seat's abilities answers to."""
    names = [str(run.seat(target)) for target in order.targets]
    details = ", ".join(filter(None, [*names, order.choice, order.text]))
    role = run.role(power.holding)
    verb = role.shown if len(role.abilities) == 1 else power.ability.name
    return f"{verb} {details}".strip()


def random_answer(
    run: Round, question: Question, chance: Chance, narrow: Narrow = at_outsiders
) -> str:
    """One of the options; for a question that has none, a fresh order."""
    if question.options:
        return chance.pick(question.options, question.key)
    seat = run.seat(question.actor or question.seat)
    powers = [p for p in legality.powers(run, seat) if p.ability.timing == "night"] if seat else []
    for power in chance.shuffled(powers, question.key):
        if order := random_order(run, power, Chance(chance.pick("abcdefgh", question.key)), narrow):
            return order_text(run, power, order)
    return "pass"
