"""Selectors, conditions and templates, compiled once into functions of a scene.

selector   [random|first|last] source {of source} [ "[" condition, ... "]" ] {+ or else selector}
condition  [not] [selector] test [argument] {and ...} {or ...}

Round brackets group either. A filter in square brackets applies to all that stands before it.
"""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from typing import Generic, Protocol, TypeVar

from modbot.game.roles.vocabulary import Term, Vocabulary
from parsers.errors import InputError
from parsers.suggest import suggestion
from wording.catalogue import series

S = TypeVar("S")
"""A seat. Phrases only pass seats on, so they need not know what one holds."""


class Context(Protocol[S]):
    """As much of the engine's scene as a phrase needs for itself."""

    actor: S

    def pick(self, candidates: Sequence[S], what: str) -> S: ...


Selector = Callable[[Context[S]], Sequence[S]]
Condition = Callable[[Context[S], S], bool]
Reading = Callable[[Context[S]], Sequence[str]]

_FORMS = {
    "odds": (r"\d+/[1-9]\d*|\d+(\.\d+)?%?", "1/2"),
    "number": (r"\d+", "2"),
    "cycle": (r"\d+\+?|odd|even|every [1-9]\d*", "2, 2+, odd, even or every 3"),
}
_BRACES = re.compile(r"\{([^{}]+)\}")


def split(phrase: str, separator: str) -> list[str]:
    """Split at each separator that is outside brackets."""
    parts: list[str] = []
    for piece in phrase.split(separator):
        if parts and sum(map(parts[-1].count, "[(")) > sum(map(parts[-1].count, "])")):
            parts[-1] += separator + piece
        else:
            parts.append(piece)
    return [part.strip() for part in parts]


def _listed(words: Sequence[str]) -> str:
    """For values that the rules keep or compare. `Scene.sentence` words a list for a reader."""
    return series(words) or "nobody"


def _fix(words: Iterable[str], known: Collection[str]) -> str:
    hints = (suggestion(word, known) for word in words)
    return next(filter(None, hints), f" Use: {', '.join(known)}.")


def _meeting(tests: Sequence[Condition[S]], scene: Context[S], seats: Sequence[S]) -> Sequence[S]:
    for test in tests:
        seats = [seat for seat in seats if test(scene, seat)]
    return seats


class Phrasebook(Generic[S]):
    """Raises `InputError` for a phrase that the vocabulary cannot read.

    `vet` sees each test with its argument, and may raise it too.
    """

    def __init__(
        self,
        words: Vocabulary,
        is_role: Callable[[str], bool],
        vet: Callable[[Term, str], None] | None = None,
    ) -> None:
        self._words = words
        self._is_role = is_role
        self._vet = vet
        self.selector = cache(self._selector)
        self.condition = cache(self._condition)
        self.reading = cache(self._reading)

    def _selector(self, phrase: str) -> Selector[S]:
        if len(parts := split(phrase, " else ")) > 1:
            choices = [self.selector(part) for part in parts]
            return lambda scene: next(filter(None, (choice(scene) for choice in choices)), ())
        if len(parts := split(phrase, " + ")) > 1:
            terms = [self.selector(part) for part in parts]
            return lambda scene: list(dict.fromkeys(s for term in terms for s in term(scene)))
        if phrase.startswith("(") and phrase.endswith(")"):
            return self.selector(phrase[1:-1].strip())
        picker, _, rest = phrase.partition(" ")
        if picker in ("random", "first", "last") and rest:
            return self._picked(picker, rest)
        if phrase.endswith("]") and "[" in phrase:
            head, _, inside = phrase[:-1].partition("[")
            seats = self.selector(head.strip())
            tests = [self.condition(part) for part in split(inside, ",")]
            return lambda scene: _meeting(tests, scene, seats(scene))
        name, _, owner = phrase.partition(" of ")
        if name not in self._words.sources:
            raise InputError(f'"{name}" names no players.{_fix([name], self._words.sources)}')
        find = self._words.sources[name].call
        if not owner:
            return lambda scene: find(scene, scene.actor)
        owners = self.selector(owner)
        return lambda scene: list(dict.fromkeys(s for o in owners(scene) for s in find(scene, o)))

    def _picked(self, picker: str, phrase: str) -> Selector[S]:
        seats = self.selector(phrase)

        def pick(scene: Context[S]) -> Sequence[S]:
            found = seats(scene)
            if picker == "random":
                return [scene.pick(found, phrase)] if found else ()
            return found[:1] if picker == "first" else found[-1:]

        return pick

    def _condition(self, phrase: str) -> Condition[S]:
        for word, joined in ((" or ", any), (" and ", all)):
            if len(parts := split(phrase, word)) > 1:
                tests = [self.condition(part) for part in parts]
                return lambda scene, seat: joined(test(scene, seat) for test in tests)
        if phrase.startswith("(") and phrase.endswith(")"):
            return self.condition(phrase[1:-1].strip())
        if phrase.startswith("not "):
            denied = self.condition(phrase[4:])
            return lambda scene, seat: not denied(scene, seat)
        words = split(phrase, " ")
        place = next((n for n, word in enumerate(words) if word in self._words.tests), None)
        if place is None:
            unread = [word for word in words if word not in self._words.sources]
            raise InputError(f'"{phrase}" tests nothing.{_fix(unread, self._words.tests)}')
        test = self._test(words[place], " ".join(words[place + 1 :]))
        if not place:
            return test
        subjects = self.selector(" ".join(words[:place]))
        return lambda scene, seat: any(test(scene, subject) for subject in subjects(scene))

    def _test(self, name: str, argument: str) -> Condition[S]:
        term = self._words.tests[name]
        if bool(argument) != bool(term.takes):
            raise InputError(f'"{name}" must be followed by {term.takes or "nothing"}.')
        if self._vet:
            self._vet(term, argument)
        if term.takes == "selector":
            self.selector(argument.lstrip("0123456789 "))
        elif term.takes == "condition":
            self.condition(argument)
        elif term.takes in _FORMS:
            pattern, example = _FORMS[term.takes]
            if not re.fullmatch(pattern, argument):
                raise InputError(f'"{name} {argument}" cannot be read. Write: {name} {example}')
        elif term.takes == "role" and not self._is_role(argument):
            raise InputError(f'There is no role or tag "{argument}".')
        call = term.call
        return lambda scene, seat: call(scene, seat, argument)

    def _reading(self, phrase: str) -> Reading[S]:
        name, _, owner = phrase.partition(" of ")
        if name not in self._words.readings:
            if name.isidentifier() and name not in self._words.sources:
                known = [*self._words.readings, *self._words.sources]
                raise InputError(f'"{name}" names no players or reading.{_fix([name], known)}')
            seats = self.selector(phrase)
            return lambda scene: [str(seat) for seat in seats(scene)]
        read, owners = self._words.readings[name].call, self.selector(owner or "self")
        return lambda scene: [word for seat in owners(scene) for word in read(scene, seat)]

    def check_template(self, template: str) -> None:
        for phrase in _BRACES.findall(template):
            self.reading(phrase)

    def pieces(self, template: str, scene: Context[S]) -> list[Sequence[str]]:
        """The template's own words in turn with what each pair of braces names."""
        parts = enumerate(_BRACES.split(template))
        return [self.reading(part)(scene) if place % 2 else (part,) for place, part in parts]

    def fill(self, template: str, scene: Context[S]) -> str:
        """One pass, so braces in what players wrote stay as they are."""
        return _BRACES.sub(lambda braces: _listed(self.reading(braces[1])(scene)), template)
