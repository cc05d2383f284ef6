"""The words that role data may use, each a small marked function.

A module offers words by marking its functions, and lists any traits and events that it gives a
meaning to in dictionaries named `TRAITS` and `EVENTS`. Docstrings are shown to hosts.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from types import ModuleType
from typing import Annotated, Any, Literal, TypeVar

from modbot.game.roles.schema import Nature, Sway

F = TypeVar("F", bound=Callable[..., Any])
Kind = Literal["effect", "test", "source", "reading", "dealer"]

# An effect's parameters with these annotations are checked when a setup is loaded.
Who = Annotated[str, "selector"]
Whether = Annotated[str, "condition"]
Template = Annotated[str, "template"]
RoleName = Annotated[str, "role"]
Lasts = Annotated[str | int, "lasts"]


@dataclass(frozen=True, slots=True)
class Term:
    kind: Kind
    name: str
    call: Callable[..., Any]
    stage: str = ""
    nature: Nature = ""
    sways: Sway = ""
    reports: bool = False
    takes: str = ""
    tags: tuple[str, ...] = ()
    asks: bool = False
    among: str = ""


def _marker(kind: Kind, name: str, **facts: Any) -> Callable[[F], F]:
    def mark(function: F) -> F:
        term = Term(kind, name or function.__name__.rstrip("_"), function)
        function.__dict__["term"] = replace(term, **facts)
        return function

    return mark


def effect(
    stage: str = "",
    nature: Nature = "",
    sways: Sway = "",
    *,
    reports: bool = False,
    asks: bool = False,
) -> Callable[[F], F]:
    """`(scene, seat, *, params)`, run for each seat in `on`; it returns False if it did not work.

    One with a `nature` can be resisted. If one that `reports` fails, its user gets no result.
    One that `asks` puts a question, and so needs a game with time for answers.
    """
    return _marker(
        "effect", "", stage=stage, nature=nature, sways=sways, reports=reports, asks=asks
    )


def check(
    name: str = "",
    takes: Literal["", "word", "role", "selector", "condition", "odds", "number", "cycle"] = "",
    among: str = "",
) -> Callable[[F], F]:
    """`(scene, seat, argument) -> bool`: a test in a condition.

    If it takes a `word`, `among` names the kind (`faction`, `tag`, ...) that it must be.
    """
    return _marker("test", name, takes=takes, among=among)


def source(name: str = "") -> Callable[[F], F]:
    """`(scene, seat) -> seats`: the start of a selector. `seat` follows `of`, or is the holder."""
    return _marker("source", name)


def reading(name: str = "", tags: tuple[str, ...] = ()) -> Callable[[F], F]:
    """`(scene, seat) -> words`: what can be learnt about a seat. Immunities may name its tags."""
    return _marker("reading", name, tags=tags)


def dealer() -> Callable[[F], F]:
    """`(library, players, chance) -> slots`: fills a table in a way that lineups cannot say."""
    return _marker("dealer", "")


@dataclass(slots=True)
class Vocabulary:
    effects: dict[str, Term] = field(default_factory=dict)
    tests: dict[str, Term] = field(default_factory=dict)
    sources: dict[str, Term] = field(default_factory=dict)
    readings: dict[str, Term] = field(default_factory=dict)
    dealers: dict[str, Term] = field(default_factory=dict)
    traits: dict[str, str] = field(default_factory=dict)
    events: dict[str, str] = field(default_factory=dict)

    @staticmethod
    def of(modules: Iterable[ModuleType]) -> "Vocabulary":
        words = Vocabulary()
        for module in modules:
            words.traits |= getattr(module, "TRAITS", {})
            words.events |= getattr(module, "EVENTS", {})
            for value in vars(module).values():
                term = getattr(value, "term", None)
                if isinstance(term, Term):
                    known: dict[str, Term] = getattr(words, f"{term.kind}s")
                    if known.setdefault(term.name, term) is not term:
                        raise ValueError(f'Two {term.kind}s are named "{term.name}".')
        return words
