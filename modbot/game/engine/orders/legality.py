"""What a player's own card lets them order. Nothing here may rest on another seat's secrets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from modbot.game.engine.round import Round
from modbot.game.engine.scene import Action, Scene
from modbot.game.engine.table import Holding, Order, Seat
from modbot.game.roles.schema import Ability
from wording import Sentence, Text, say

_TARGETS = {"other": "others", "any": "living", "self": "self", "dead": "dead"}
_MOST_LISTED = 12


@dataclass(frozen=True, slots=True, eq=False)
class Power:
    """One ability in one seat's hands."""

    seat: Seat
    holding: Holding
    ability: Ability

    def scene(
        self, run: Round, targets: Sequence[Seat] = (), choice: str = "", text: str = ""
    ) -> Scene:
        action = Action(self.seat, self.holding, self.ability, tuple(targets), choice, text)
        return Scene(run, self.seat, self.holding, action, action.targets)

    def gave(self, order: Order) -> bool:
        return order.holding == self.holding.id and order.ability == self.ability.name

    @property
    def shots_left(self) -> int | None:
        shots = self.ability.shots
        return None if shots is None else shots - self.holding.uses(self.ability.name)


def powers(run: Round, seat: Seat) -> Iterator[Power]:
    for holding in seat.holdings:
        abilities = run.role(holding).abilities
        if abilities and run.is_active(seat, holding):
            for ability in abilities:
                yield Power(seat, holding, ability)


def power_of(run: Round, order: Order) -> Power | None:
    seat = run.table.seats[order.seat]
    for holding in seat.holdings:
        if holding.id == order.holding and run.is_active(seat, holding):
            for ability in run.role(holding).abilities:
                if ability.name == order.ability:
                    return Power(seat, holding, ability)
    return None


def verbs(run: Round, power: Power) -> tuple[str, ...]:
    role, ability = run.role(power.holding), power.ability
    modelled_on = (tag for tag in ability.tags if tag in run.setup.roles)
    return (*ability.verbs, ability.name, role.base, role.shown, *role.aliases, *modelled_on)


def candidates(scene: Scene, target: str) -> Sequence[Seat]:
    return scene.select(_TARGETS.get(target, target))


def choices(run: Round, power: Power) -> list[str]:
    scene = power.scene(run)
    words = [
        word
        for entry in power.ability.choices
        for word in (scene.read(entry[1:-1]) if entry.startswith("{") else (entry,))
    ]
    return list(dict.fromkeys(words))


def named_slots(ability: Ability) -> list[str]:
    """The targets for which an order gives a name."""
    return [wanted for wanted in ability.targets if wanted != "self"]


def usage_of(run: Round, power: Power) -> Sentence:
    ability = power.ability
    slots = [
        say("orders.slot_dead") if wanted == "dead" else say("orders.slot_player")
        for wanted in named_slots(ability)
    ]
    if words := choices(run, power):
        slots.append(say("orders.slot_choice", words=words if len(words) <= _MOST_LISTED else []))
    if ability.text:
        slots.append(say("orders.slot_text", name=ability.text))
    return say("orders.usage", verb=verbs(run, power)[0].lower(), slots=slots)


def usages(run: Round, among: Sequence[Power]) -> list[Sentence]:
    return list(dict.fromkeys(usage_of(run, power) for power in among))[:_MOST_LISTED]


def untimely(run: Round, power: Power) -> Text | None:
    """Why it cannot be ordered in this phase."""
    table, phase = run.table, power.ability.phase
    if table.closed and not (phase == "dusk" and table.phase == "day"):
        return say("orders.closed", night=table.phase == "night")
    if phase != "any" and not table.takes("day" if phase == "dusk" else phase):
        return say("orders.wrong_phase", night=phase == "night")
    return None


def too_soon_or_late(run: Round, power: Power, order: Order) -> Text | None:
    """As `untimely`, but a standing order, or one with a fallback, may be given the day before."""
    ahead = (order.standing or order.fallbacks) and power.ability.phase == "night"
    return None if ahead and run.table.phase == "day" else untimely(run, power)


def unusable(run: Round, power: Power) -> Text | None:
    """Why it cannot be used at all now, whatever its targets."""
    if power.seat.alive == power.ability.grave:
        return say("orders.only_dead") if power.seat.alive else say("orders.out")
    if power.shots_left is not None and power.shots_left <= 0:
        return say("orders.no_uses", ability=power.ability.name)
    return None


def forbidden(
    run: Round, power: Power, targets: Sequence[Seat], choice: str = "", text: str = ""
) -> Text | None:
    """Why the card forbids this use."""
    if run.table.combined and power.ability.phase == "night":
        # Rules such as "not two nights running" count from the night in which it will resolve.
        run.table.tick += 1
        try:
            return forbidden(run, power, targets, choice, text)
        finally:
            run.table.tick -= 1
    if reason := unusable(run, power):
        return reason
    ability, scene = power.ability, power.scene(run, targets, choice, text)
    for wanted, target in zip(ability.targets, targets, strict=False):
        if target not in candidates(scene, wanted):
            if wanted in _TARGETS:
                return say("orders.must_target", ability=ability.name, wanted=wanted, name=target)
            return say("orders.cannot_target", ability=ability.name, name=target)
    if ability.distinct and len(set(targets)) < len(targets):
        return say("orders.needs_different", ability=ability.name)
    for rule in ability.requires:
        if not scene.holds((rule.when,)):
            return scene.say(rule.says)
    return None


def objection(run: Round, power: Power, order: Order) -> Text | None:
    """As `forbidden`, but an order with fallbacks needs only one of its aims to be allowed."""
    seats = run.table.seats
    aims = [order.targets, *((spare, *order.targets[1:]) for spare in order.fallbacks)]
    reasons = [
        forbidden(run, power, [seats[key] for key in aim], order.choice, order.text) for aim in aims
    ]
    return reasons[0] if all(reasons) else None


def in_words(run: Round, power: Power, order: Order) -> Sentence:
    """An order as its sender could have typed it."""
    words = say(
        "orders.in_words",
        verb=verbs(run, power)[0].lower(),
        details=[*map(run.seat, order.targets), *filter(None, [order.choice])],
        text=order.text,
        fallbacks=[run.seat(key) for key in order.fallbacks],
        standing=order.standing,
    )
    return say("orders.by_partner", order=words, name=power.seat) if order.sender else words
