"""An action, an event, and the scene in which their effects play out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from modbot.game.engine.findings import worded
from modbot.game.engine.table import Holding, Seat
from modbot.game.roles.schema import Ability, Effect
from wording import Text, say

if TYPE_CHECKING:
    from modbot.game.engine.round import Round

T = TypeVar("T")


@dataclass(slots=True, eq=False)
class Action:
    """One use of an ability. `targets` are as ordered, before any redirection."""

    actor: Seat
    holding: Holding
    ability: Ability
    targets: tuple[Seat, ...] = ()
    choice: str = ""
    text: str = ""
    place: int = 0
    """Where its order stood among those sent, for the rulebooks that care."""
    paid: bool = False
    failed: bool = False
    turned: bool = False
    """It has landed on somebody whom its order did not name."""
    worked: bool = False
    """One of its effects has got past every defence."""
    reached: list[Seat] = field(default_factory=list)
    visited: list[Seat] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Happening:
    """Something that befalls `seat`, and that triggers may stop, divert or rewrite."""

    event: str
    seat: Seat
    other: Seat | None = None
    tags: frozenset[str] = frozenset()
    cause: "Scene | None" = None
    pierces: frozenset[str] = frozenset()
    values: list[str] = field(default_factory=list)
    only: Sequence[Holding] | None = None
    """The holdings that it concerns, where it is not the whole seat's affair."""
    stopped: Text = ""
    """What stopped it."""
    diverted: Seat | None = None


@dataclass(slots=True, eq=False)
class Scene:
    """What the words in a role's data refer to."""

    run: "Round"
    actor: Seat
    holding: Holding | None = None
    action: Action | None = None
    targets: tuple[Seat, ...] = ()
    happening: Happening | None = None
    it: Seat | None = None
    chosen: Seat | None = None
    agent: Seat | None = None
    effect: Effect | None = None
    chain: frozenset[tuple[int, int]] = frozenset()
    """The triggers that led here. None fires twice in one chain, so every chain ends."""

    def copy(self) -> "Scene":
        return Scene(
            self.run,
            self.actor,
            self.holding,
            self.action,
            self.targets,
            self.happening,
            self.it,
            self.chosen,
            self.agent,
            self.effect,
            self.chain,
        )

    @property
    def doer(self) -> Seat:
        """Who is credited with the effect under way."""
        return self.agent or self.actor

    @property
    def label(self) -> str:
        """The ability or role at work."""
        if self.action and not self.happening:
            return self.action.ability.name
        return self.run.role(self.holding).base if self.holding else "the rules"

    @property
    def about(self) -> Action | None:
        """The action under way, or the one that set this trigger off."""
        if self.happening and self.happening.cause:
            return self.happening.cause.action
        return self.action

    def select(self, selector: str) -> Sequence[Seat]:
        return self.run.library.phrases.selector(selector)(self)

    def one(self, selector: str) -> Seat | None:
        return next(iter(self.select(selector)), None)

    def holds(self, conditions: Iterable[str], seat: Seat | None = None) -> bool:
        compiled = self.run.library.phrases.condition
        return all(compiled(condition)(self, seat or self.actor) for condition in conditions)

    def read(self, phrase: str) -> Sequence[str]:
        return self.run.library.phrases.reading(phrase)(self)

    def say(self, template: str) -> str:
        return self.run.library.phrases.fill(template, self)

    def sentence(self, template: str) -> Text:
        """As `say`, for a reader: the words that join a list, or stand for none, are wording's."""
        pieces = [
            worded(words[0]) if len(words) == 1 else say("results.names", names=[*words])
            for words in self.run.library.phrases.pieces(template, self)
        ]
        if all(isinstance(piece, str) for piece in pieces):
            return "".join(map(str, pieces))
        return say("results.pieces", pieces=pieces)

    def pick(self, candidates: Sequence[T], what: str) -> T:
        return self.run.chance.pick(candidates, *self.run.purpose(self.actor, self.label, what))

    def happens(self, odds: float, what: str = "") -> bool:
        return self.run.chance.happens(odds, *self.run.purpose(self.actor, self.label, what))
