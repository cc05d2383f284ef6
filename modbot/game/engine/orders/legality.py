"""What a player's own card lets them order. Nothing here may rest on another seat's secrets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from modbot.game.engine.round import Round
from modbot.game.engine.scene import Action, Scene
from modbot.game.engine.table import Holding, Order, Seat
from modbot.game.roles.schema import Ability

_TARGETS = {
    "other": ("others", "another living player"),
    "any": ("living", "a living player"),
    "self": ("self", "yourself"),
    "dead": ("dead", "a dead player"),
}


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
    return next((power for power in powers(run, seat) if power.gave(order)), None)


def verbs(run: Round, power: Power) -> tuple[str, ...]:
    role, ability = run.role(power.holding), power.ability
    modelled_on = (tag for tag in ability.tags if tag in run.setup.roles)
    return (*ability.verbs, ability.name, role.base, role.shown, *role.aliases, *modelled_on)


def candidates(scene: Scene, target: str) -> Sequence[Seat]:
    return scene.select(_TARGETS[target][0] if target in _TARGETS else target)


def choices(run: Round, power: Power) -> list[str]:
    scene = power.scene(run)
    words = [
        word
        for entry in power.ability.choices
        for word in (scene.read(entry[1:-1]) if entry.startswith("{") else (entry,))
    ]
    return list(dict.fromkeys(words))


def usage(run: Round, power: Power) -> str:
    ability = power.ability
    parts = [verbs(run, power)[0].lower()]
    slots = [f"<{'dead ' if t == 'dead' else ''}player>" for t in ability.targets if t != "self"]
    if words := choices(run, power):
        slots.append(f"<{' | '.join(words)}>" if len(words) <= 12 else "<which>")
    if ability.text:
        slots.append(f"<{ability.text}>")
    return " ".join([*parts, ", ".join(slots)]).strip()


def untimely(run: Round, power: Power) -> str | None:
    """Why it cannot be ordered in this phase."""
    table, phase = run.table, power.ability.phase
    if table.closed and not (phase == "dusk" and table.phase == "day"):
        return f"Orders are closed for this {table.phase}."
    if phase != "any" and not table.takes("day" if phase == "dusk" else phase):
        return f"That is used {'at night' if phase == 'night' else 'by day'}."
    return None


def unusable(run: Round, power: Power) -> str | None:
    """Why it cannot be used at all now, whatever its targets."""
    if power.seat.alive == power.ability.grave:
        return "That is used only by the dead." if power.seat.alive else "You are out of the game."
    if power.shots_left is not None and power.shots_left <= 0:
        return f"You have no uses of {power.ability.name} left."
    return None


def forbidden(
    run: Round, power: Power, targets: Sequence[Seat], choice: str = "", text: str = ""
) -> str | None:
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
                return f"{ability.name} must target {_TARGETS[wanted][1]}, which {target} is not."
            return f"{ability.name} cannot target {target}."
    if ability.distinct and len(set(targets)) < len(targets):
        return f"{ability.name} needs different players."
    for rule in ability.requires:
        if not scene.holds((rule.when,)):
            return scene.say(rule.says)
    return None


def in_words(run: Round, power: Power, order: Order) -> str:
    """An order as its sender could have typed it."""
    names = [str(run.seat(target)) for target in order.targets]
    details = ", ".join(filter(None, [*names, order.choice, order.text and f'"{order.text}"']))
    fallbacks = "".join(f", else {run.seat(target)}" for target in order.fallbacks)
    words = f"{verbs(run, power)[0].lower()} {details}".strip()
    return words + fallbacks + (", every night" if order.standing else "")
