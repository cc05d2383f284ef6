"""The words for a seat's abilities: those on its card, and everyday ones for what they do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from modbot.game.engine.orders import legality
from modbot.game.engine.orders.legality import Power
from modbot.game.engine.round import Round
from modbot.game.engine.table import Seat
from modbot.game.roles.schema import Ability, Effect
from modbot.game.roles.tags import Tag
from parsers.orders.verbs import Kind, kind_named
from parsers.orders.words import Usable

_BY_EFFECT = {
    "kill": Kind.KILL,
    "block": Kind.BLOCK,
    "swap": Kind.SWAP,
    "redirect": Kind.REDIRECT,
    "compel": Kind.REDIRECT,
    "convert": Kind.CONVERT,
    "revive": Kind.REVIVE,
    "give": Kind.GIVE,
    "afflict": Kind.POISON,
}
_BY_FINDING = {"watched": Kind.WATCH, "tracked": Kind.TRACK}
_BY_NATURE = {"protective": Kind.PROTECT, "investigative": Kind.INVESTIGATE}


@dataclass(frozen=True, slots=True)
class OrderVerbs:
    """For readers that must leave orders alone."""

    every: tuple[str, ...]
    with_text: tuple[str, ...]
    """Those whose order ends in free text."""
    long: tuple[str, ...]
    """Those whose text runs to the end of the message."""


def verbs_of(run: Round, seat: Seat) -> OrderVerbs:
    known = [
        (verb, power.ability)
        for power in legality.powers(run, seat)
        for verb in legality.verbs(run, power)
    ]
    return OrderVerbs(
        tuple(verb for verb, _ in known),
        tuple(verb for verb, ability in known if ability.text),
        tuple(verb for verb, ability in known if ability.text and Tag.LONG in ability.tags),
    )


def _effect_kinds(effects: Sequence[Effect]) -> Iterator[Kind | None]:
    for effect in effects:
        yield _BY_EFFECT.get(effect.do)
        yield _BY_FINDING.get(str(effect.params.get("what")))
        yield Kind.PROTECT if "Protected" in str(effect.params.get("role")) else None


def _kinds(ability: Ability) -> tuple[Kind, ...]:
    """Its card's own verbs and its nature. Effects count too, unless the card may be hiding one.

    A Quack is told only that they protect, and must not learn more from "kill Bob" being taken.
    """
    if not legality.named_slots(ability):
        return ()
    told = [*map(kind_named, ability.verbs), _BY_NATURE.get(ability.nature)]
    done = [] if any(told) else list(_effect_kinds(ability.effects))
    kinds = dict.fromkeys(filter(None, (*told, *done)))
    if Kind.INVESTIGATE in kinds and not any(map(kind_named, ability.verbs)):
        kinds |= dict.fromkeys(filter(None, _effect_kinds(ability.effects[:1])))
    if Kind.JAIL in kinds or {Kind.BLOCK, Kind.PROTECT} <= kinds.keys():
        kinds |= dict.fromkeys((Kind.JAIL, Kind.BLOCK, Kind.PROTECT))
    return tuple(kinds)


def choice_words(run: Round, power: Power) -> dict[str, str]:
    """Each way to write a choice, and the choice that it stands for."""
    words = {word: word for word in legality.choices(run, power)}
    synonyms: dict[str, str] = power.ability.params.get("synonyms", {})
    return {same: word for same, word in synonyms.items() if word in words} | words


def usable(run: Round, power: Power) -> Usable:
    ability = power.ability
    own = ability.verbs or (ability.name,)
    return Usable(
        own,
        tuple(word for word in legality.verbs(run, power) if word not in own),
        _kinds(ability),
        len(legality.named_slots(ability)),
        tuple(choice_words(run, power)),
        ability.shared,
    )
