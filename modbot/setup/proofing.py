"""Finds the faults in a setup that its shape alone does not show, before a game can meet them."""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from functools import cache
from typing import Any, get_args, get_type_hints

from pydantic import TypeAdapter, ValidationError

from modbot.game.chance import Chance
from modbot.game.day.powers import VotePower
from modbot.game.engine import dealing, holdings
from modbot.game.engine.night import ordering
from modbot.game.engine.round import Round
from modbot.game.engine.table import Holding, Seat, Table
from modbot.game.roles import flavour
from modbot.game.roles.compose import substitute
from modbot.game.roles.library import Library
from modbot.game.roles.phrases import Phrasebook
from modbot.game.roles.schema import Ability, Effect, Goal, Modifier, Role, Trigger
from modbot.game.roles.tags import Tag
from modbot.game.roles.vocabulary import Term
from modbot.setup.files import suggestion
from modbot.setup.lexicon import ABILITY_PARAMS, Lexicon
from parsers.errors import InputError

_TRAIT_TYPES = {
    "actions": int,
    "authority": int,
    "appears": dict[str, str],
    "kills_pierce": list[str],
    **dict.fromkeys(("believes", "flip", "manner", "silenced", "status", "will"), str),
}
_OPTIONS_READ_BY_CODE = ("clues", "hints", "madness", "personas")
_TRIAL_DEALS = 5
_PLAIN_TARGETS = ("other", "any", "self", "dead")


@cache
def _parameters(call: Callable[..., Any]) -> dict[str, tuple[Any, str, bool]]:
    """Each parameter of an effect: its type, the kind of phrase it is, and whether it is needed."""
    hints = get_type_hints(call, include_extras=True)
    return {
        name: (
            hints[name],
            next((note for note in get_args(hints[name]) if isinstance(note, str)), ""),
            parameter.default is parameter.empty,
        )
        for name, parameter in inspect.signature(call).parameters.items()
        if parameter.kind is parameter.KEYWORD_ONLY
    }


_adapter = cache(TypeAdapter[Any])


def _typed(name: str, kind: Any, value: Any) -> None:
    try:
        if _adapter(kind).validate_python(value) != value and not isinstance(value, list | tuple):
            raise InputError(f"{name}: write it without quotes.")
    except ValidationError as error:
        raise InputError(f"{name}: {error.errors()[0]['msg']}.") from None


def _known(word: str, known: Iterable[str], what: str) -> None:
    names = list(known)
    if word not in names:
        fix = suggestion(word, names) or f" Use one of: {', '.join(names)}."
        raise InputError(f'There is no {what} "{word}".{fix}')


class _Proof:
    def __init__(self, library: Library, written: str) -> None:
        self.library = library
        self.lexicon = Lexicon(library, written)
        self.phrases: Phrasebook[Seat] = Phrasebook(
            library.words, library.is_role_or_tag, self.argument
        )
        self.path: list[str] = []
        self.setup = library.setup
        self.faults: list[str] = []

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        """Within another, the key is added to that one's."""
        self.path.append(key)
        key = ".".join(self.path)
        try:
            yield
        except InputError as error:
            self.faults.append(f"{key}: {error}")
        except (AttributeError, KeyError, TypeError, ValueError, re.error) as error:
            self.faults.append(f"{key}: a value here is of the wrong kind ({error}).")
        finally:
            self.path.pop()

    def argument(self, test: Term, argument: str) -> None:
        if test.takes == "role":
            self.lexicon.require("role or tag", [argument])
        elif test.among:
            self.lexicon.require(test.among, argument.split("/"))

    def conditions(self, *groups: Iterable[str]) -> None:
        for group in groups:
            for condition in group:
                self.phrases.condition(condition)

    def keyed_conditions(self, **groups: Iterable[str]) -> None:
        for key, group in groups.items():
            if group:
                with self.at(key):
                    self.conditions(group)

    def words(self, key: str, kind: str, words: Iterable[str]) -> None:
        if words:
            with self.at(key):
                self.lexicon.require(kind, (word.removeprefix("not ") for word in words))

    def parameters(self, key: str, params: Mapping[str, Any], meant: Iterable[str]) -> None:
        for name in params:
            with self.at(f"{key}.{name}"):
                self.lexicon.refuse_slips([name], meant)

    def ability_parameters(self, key: str, params: Mapping[str, Any]) -> None:
        self.parameters(key, params, ABILITY_PARAMS)
        self.words(f"{key}.sanity", "sanity", [params["sanity"]] if "sanity" in params else ())

    def selectors(self, *phrases: str) -> None:
        for phrase in filter(None, phrases):
            self.phrases.selector(phrase)

    def stage(self, name: str) -> None:
        if name:
            stages = (stage for step in ordering.steps(self.setup.night) for stage in step)
            _known(name, stages, "stage")

    def effects(self, effects: Iterable[Effect]) -> None:
        for effect in effects:
            with self.at("effects"):
                _known(effect.do, self.library.words.effects, "effect")
                self.selectors(effect.on, effect.by)
                self.stage(effect.stage)
                self.params(effect)
                self.keyed_conditions(when=effect.when)
                self.words("pierces", "defence", effect.pierces)
            for branch in (effect.then, effect.otherwise, *effect.options.values()):
                self.effects(branch)

    def params(self, effect: Effect) -> None:
        wanted = _parameters(self.library.words.effects[effect.do].call)
        for name in effect.params:
            _known(name, wanted, f"{effect.do} setting")
        for name, (hint, kind, needed) in wanted.items():
            if name in effect.params:
                _typed(f"{effect.do}, {name}", hint, effect.params[name])
                self.phrase(kind, effect.params[name])
            elif needed:
                raise InputError(f'The effect "{effect.do}" needs "{name}". Add it.')
        if "what" in effect.params and not {"test", "value"} & effect.params.keys():
            _known(effect.params["what"], self.library.words.readings, "reading")
        if effect.do == "convert" and "{" not in effect.params.get("faction", "{"):
            self.library.faction(effect.params["faction"])

    def phrase(self, kind: str, value: Any) -> None:
        if kind == "lasts":
            holdings.last_tick(0, value)
        elif not value:
            return
        elif kind == "selector":
            self.selectors(value)
        elif kind == "condition":
            self.conditions([value])
        elif kind == "template" or (kind == "role" and "{" in value):
            self.phrases.check_template(value)
        elif kind == "role" and not self.library.is_role_or_tag(value):
            self.library.parts(value)

    def ability(self, ability: Ability) -> None:
        self.selectors(ability.performer, ability.aim)
        with self.at("target"):
            self.selectors(*(target for target in ability.targets if target not in _PLAIN_TARGETS))
        self.keyed_conditions(fails=ability.fails, requires=[r.when for r in ability.requires])
        self.words("pierces", "defence", ability.pierces)
        self.ability_parameters("params", ability.params)
        for template in (*ability.choices, *(rule.says for rule in ability.requires)):
            self.phrases.check_template(template)
        self.stage(ability.stage)
        self.effects(ability.effects)

    def triggers(self, triggers: Iterable[Trigger]) -> None:
        for trigger in triggers:
            with self.at("immune" if trigger.tags == (Tag.IMMUNITY,) else "triggers"):
                _known(trigger.event, self.library.words.events, "event")
                self.selectors(trigger.of)
                self.conditions(trigger.when)
                self.effects(trigger.effects)

    def goal(self, goal: Goal) -> None:
        with self.at("goal"):
            self.conditions(goal.when, goal.also)
            self.phrases.check_template(goal.text)

    def role(self, role: Role) -> None:
        for ability in role.abilities:
            if not ability.effects:
                raise InputError("An ability needs effects. Add some, such as effects = ['kill'].")
            self.ability(ability)
        if len({ability.name for ability in role.abilities}) < len(role.abilities):
            raise InputError("Give each of its abilities a name of its own.")
        self.triggers(role.triggers)
        self.keyed_conditions(
            active=role.active, chats=[c for chat in role.chats for c in chat.when]
        )
        self.words("chats.open", "phase", [phase for chat in role.chats for phase in chat.open])
        self.words("factions", "faction", role.factions)
        self.words("usually", "faction", [role.usually] if role.usually else ())
        self.parameters("params", role.params, ABILITY_PARAMS)
        self.selectors(role.bond)
        titles = (text for chat in role.chats for text in (chat.title, chat.alias))
        for template in (role.card, *role.knows, *titles):
            self.phrases.check_template(template)
        if role.traits:
            with self.at("traits"):
                self.traits(role)
        seat = Seat("1", "")
        holdings.add(Round(self.library, Table("", {"1": seat})), seat, Holding(0, role.name))
        if role.goal:
            self.goal(role.goal)

    def traits(self, role: Role) -> None:
        for name in role.traits:
            _known(name, self.library.words.traits, "trait")
            _typed(name, _TRAIT_TYPES.get(name, Any), role.traits[name])
        for template in (role.traits.get("flip", ""), *role.traits.get("appears", {}).values()):
            self.phrases.check_template(template)
        for name, value in role.traits.get("vote", {}).items():
            _known(name, (field.name for field in fields(VotePower)), "change to a vote")
            if name in ("forced_onto", "void_against"):
                self.selectors(value)
            elif not isinstance(value, int):
                raise InputError(f'"{name}" takes a whole number, or true or false.')
        self.words("appears", "reading", role.traits.get("appears", ()))
        self.words("kills_pierce", "defence", role.traits.get("kills_pierce", ()))
        if "believes" in role.traits:
            self.library.faction(role.traits["believes"])

    def modifier(self, modifier: Modifier) -> None:
        self.parameters("params", modifier.params, ())
        groups = dict.fromkeys(re.compile(modifier.pattern).groupindex, 1)
        modifier = substitute(modifier, self.setup.options | groups | modifier.params)
        kinds = {field.name: field.type for field in fields(Ability)}
        for key, value in modifier.sets.items():
            _known(key, kinds, "key of an ability")
            _typed(key, kinds[key], None if value == "unlimited" else value)
        self.words("applies", "kind of role", modifier.applies)
        self.words("sets.pierces", "defence", modifier.sets.get("pierces", ()))
        self.ability_parameters("sets.params", modifier.sets.get("params", {}))
        rules = [rule.when for rule in modifier.requires]
        self.keyed_conditions(fails=modifier.fails, active=modifier.active, requires=rules)
        self.effects(modifier.effects)
        self.triggers(modifier.triggers)

    def entries(self) -> None:
        for name in self.setup.roles:
            with self.at(f"roles.{name}"):
                self.role(self.library.role(name))
        for name, modifier in self.setup.modifiers.items():
            with self.at(f"modifiers.{name}"):
                self.modifier(modifier)
        for name in self.setup.factions:
            with self.at(f"factions.{name}"):
                faction = self.library.faction(name)
                self.goal(faction.goal)
                self.selectors(faction.bond)
                self.parameters("params", faction.params, ())
                for granted in faction.grants:
                    self.library.role(granted)

    def table(self) -> None:
        setup = self.setup
        self.parameters("options", setup.options, _OPTIONS_READ_BY_CODE)
        for name, prefix in setup.prefixes.items():
            self.words(f"prefixes.{name}.applies", "faction", prefix.applies)
        with self.at("night.steps"):
            if setup.night.order == "fixed" and not setup.night.steps:
                raise InputError("A fixed order needs its list of steps.")
            listed = {stage for step in ordering.steps(setup.night) for stage in step}
            if lacking := [stage for stage in ordering.STAGES if stage not in listed]:
                raise InputError(f"Give these stages a place too: {', '.join(lacking)}.")
        with self.at("game"):
            _typed("clock", dict[str, Any], setup.game.get("clock", {}))
        with self.at("everyone"):
            for name in setup.everyone:
                self.library.role(name)
        with self.at("sample"):
            self.library.casting(setup.sample)
        with self.at("elects"):
            self.conditions(setup.elects)
        for name in [*setup.deck, *(card for cards in setup.boosters.values() for card in cards)]:
            with self.at(f"deck.{name}"):
                self.library.role(name)
        for name, character in setup.characters.items():
            with self.at(f"characters.{name}"):
                if character.role:
                    self.casting(character.role)
                for condition in character.conditions:
                    self.library.parts(condition)
        with self.at("dealer"):
            if setup.dealer:
                _known(setup.dealer, self.library.words.dealers, "dealer")

    def lineups(self) -> None:
        setup = self.setup
        for lineup in setup.lineups:
            with self.at("cast"):
                slots = dealing.spelled_out([*lineup.cast, *dealing.lines(lineup)[0]])
                sizes = dealing.sizes(lineup)
                if not sizes or not 3 <= sizes[0] <= sizes[-1] <= dealing.MAX_PLAYERS:
                    raise InputError(f"A cast has from 3 to {dealing.MAX_PLAYERS} players.")
                fits = len(slots) <= sizes[0] and (lineup.fill or len(slots) == sizes[-1])
                if not fits and not setup.dealer:
                    raise InputError(f'It has {len(slots)} slots. Check "players" and "fill".')
                for slot in [*slots, lineup.fill, *(s for row in lineup.grid for s in row)]:
                    self.slot(slot)
        with self.at("cast"):
            sizes_ = [] if self.faults or setup.dealer else dealing.table_sizes(setup)
            for size in sizes_ if setup.pools else ():
                for trial in range(_TRIAL_DEALS):
                    dealing.draw_slots(self.library, size, Chance(str(trial)))

    def slot(self, slot: str, depth: int = 0) -> None:
        head, at, rest = slot.partition("@")
        if at and depth < 4:
            name, _, tail = rest.partition(" ")
            _known(name, self.setup.pools, "pool")
            for entry in dict.fromkeys(dealing.spelled_out(self.setup.pools[name])):
                self.slot(f"{head}{entry} {tail}".strip(), depth + 1)
        elif slot in self.setup.characters:
            if not self.setup.characters[slot].role:
                raise InputError(f'The character "{slot}" is in the cast. Give it a role.')
        elif slot:
            self.casting(slot)

    def casting(self, phrase: str) -> None:
        for part in self.library.casting(phrase).roles:
            if "(" in part.name:
                self.role(self.library.role(part.name))


def faults(library: Library, written: str) -> list[str]:
    """Each as `key: what is wrong, and the fix`. `written` is all that the host's own files say."""
    proof = _Proof(library, written)
    proof.entries()
    proof.table()
    proof.lineups()
    return [*proof.faults, *map(str, flavour.faults(library.setup.flavour, library.setup))]
