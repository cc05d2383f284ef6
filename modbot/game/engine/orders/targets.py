"""Whom a player can aim at, by their own card and what is public."""

from modbot.game.engine.orders import legality
from modbot.game.engine.orders.legality import Power
from modbot.game.engine.round import Round
from modbot.game.engine.table import Seat
from wording import Sentence, say


def _line(run: Round, power: Power) -> Sentence:
    ability, usage = power.ability, legality.usage_of(run, power)
    slots = legality.named_slots(ability)
    if why := legality.unusable(run, power) or legality.untimely(run, power):
        return say("letters.not_now", usage=usage, why=why)
    if not slots:
        return say("letters.no_target", usage=usage)
    seats = legality.candidates(power.scene(run), slots[0])
    if len(ability.targets) == 1 and not (ability.choices or ability.text):
        seats = [seat for seat in seats if not legality.forbidden(run, power, [seat])]
    return say("letters.targets", usage=usage, names=[*seats])


def describe(run: Round, seat: Seat) -> list[Sentence]:
    lines = dict.fromkeys(_line(run, power) for power in legality.powers(run, seat))
    return list(lines) or [say("letters.no_abilities")]
