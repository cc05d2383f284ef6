"""Drafting: each seat holds a pack, picks a card from it each night, and passes the rest on."""

from modbot.game.engine import holdings
from modbot.game.engine.orders import intake, legality
from modbot.game.engine.round import Round
from modbot.game.engine.scene import Scene
from modbot.game.engine.table import Holding, Seat
from modbot.game.roles.tags import Tag
from modbot.game.roles.vocabulary import check, effect, reading
from parsers.errors import InputError
from wording import say


def _pack(scene: Scene, seat: Seat) -> list[str]:
    cards: list[str] = scene.run.table.data.get("packs", {}).get(seat.id, [])
    return cards


@reading()
def pack(scene: Scene, seat: Seat) -> list[str]:
    """The cards in the seat's pack."""
    return _pack(scene, seat)


@reading()
def pick(scene: Scene, seat: Seat) -> list[str]:
    """The card that the seat has picked tonight, if any."""
    card = scene.run.table.data.get("picks", {}).get(seat.id)
    return [card] if card else []


@reading()
def shift(scene: Scene, seat: Seat) -> list[str]:
    """The number of places that has been set for tonight, if any."""
    places = scene.run.table.data.get("shift")
    return [str(places)] if places else []


@check()
def drafting(scene: Scene, seat: Seat, _: str) -> bool:
    """Has a card to pick."""
    return bool(_pack(scene, seat))


@reading()
def shifts(scene: Scene, seat: Seat) -> list[str]:
    """The numbers of places by which packs may be passed."""
    if not any(_pack(scene, other)[1:] for other in scene.run.living):
        return []
    return [str(number) for number in range(1, max(len(scene.run.living) - 1, 2))]


@effect()
def deal_packs(scene: Scene, seat: Seat, *, size: int) -> None:
    """Give every seat a pack from the deck and its boosters."""
    run = scene.run
    if run.table.data.get("as_given") or "packs" in run.table.data:
        return
    deck = [card for card, copies in sorted(run.setup.deck.items()) for _ in range(copies)]
    deck += [card for _, cards in sorted(run.setup.boosters.items()) for card in cards]
    if len(deck) < size * len(run.seats):
        raise InputError(say("casts.small_deck", cards=len(deck), packs=len(run.seats)))
    deck = run.chance.shuffled(deck, "packs")
    run.table.data["picks"] = {}
    run.table.data["packs"] = {
        holder.id: sorted(deck[place * size : (place + 1) * size])
        for place, holder in enumerate(run.seats)
    }


def _drop_surplus_orders(run: Round, seat: Seat) -> None:
    """Orders that had room only through a card that is now given back. The latest stand."""
    own = [
        (order, power)
        for order in run.table.orders
        if order.seat == seat.id
        and (power := legality.power_of(run, order))
        and power.ability.slot == "action"
    ]
    surplus = own[: -intake.capacity(run, own[0][1])] if own else []
    for order, power in surplus:
        run.table.orders = tuple(other for other in run.table.orders if other is not order)
        run.tell(seat, say("results.no_room", order=legality.in_words(run, power, order)))


@effect()
def pick_card(scene: Scene, seat: Seat) -> bool:
    """Take the chosen card, in place of tonight's earlier pick; with no order, any card."""
    run, cards = scene.run, _pack(scene, seat)
    if not cards or (not scene.action and seat.id in run.table.data["picks"]):
        return False
    card = scene.action.choice if scene.action else scene.pick(cards, "card")
    role, tick = run.library.role(card), run.table.tick
    earlier = [held for held in seat.holdings if held.data.get("picked") == tick]
    if run.table.data["picks"].get(seat.id) != card:
        holdings.lose(seat, earlier)
        taken = holdings.gain(run, seat, Holding(0, role.name, data={"picked": tick}))
        if not run.is_active(seat, taken) and Tag.VOID in role.tags:
            holdings.lose(seat, [taken])
    run.table.data["picks"][seat.id] = card
    run.log.append(say("log.picks", name=seat, card=card))
    _tell_pick(scene, seat, card, voids=any(held not in seat.holdings for held in earlier))
    _drop_surplus_orders(run, seat)
    return True


def _tell_pick(scene: Scene, seat: Seat, card: str, *, voids: bool) -> None:
    run = scene.run
    picked = [held for held in seat.holdings if held.data.get("picked") == run.table.tick]
    parts = [part for held in picked for part in holdings.family(seat, held)]
    told = say(
        "results.card_picked",
        chosen=scene.action is not None,
        card=card,
        rules=scene.sentence(run.library.role(card).card),
        orders=legality.usages(run, [p for p in legality.powers(run, seat) if p.holding in parts]),
        voids=voids,
    )
    run.tell(seat, told)


@effect()
def set_shift(scene: Scene, seat: Seat) -> None:
    """Set how many places tonight's packs move."""
    scene.run.table.data["shift"] = int(scene.action.choice if scene.action else 1)


@effect()
def pass_packs(scene: Scene, seat: Seat) -> None:
    """Move what is left of each pack down the list of the living. Those of the dead are lost."""
    run, data = scene.run, scene.run.table.data
    picks, living = data.get("picks"), run.living
    if not picks or not living:
        return
    shift = data.pop("shift", 1)
    # The night's deaths can leave a number that would bring each pack back to its holder.
    shift = shift if shift % len(living) else 1
    passed = {}
    for place, holder in enumerate(living):
        left = list(_pack(scene, holder))
        if holder.id in picks:
            left.remove(picks[holder.id])
        passed[living[(place + shift) % len(living)].id] = left
    data["packs"], data["picks"] = passed, {}
    if any(passed.values()):
        run.announcements.append(say("results.packs_move", places=shift))
