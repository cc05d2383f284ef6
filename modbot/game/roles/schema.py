"""A setup as data. docs/roles.md explains each key to hosts.

A *selector* is a phrase that names seats (`living[not allied]`), a *condition* one that is true or
false (`target has Miller`), and a *template* is text with such phrases in braces.

A game stores its setup with the defaults of the day, so a changed default reaches only new games.
"""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

Phrases = tuple[str, ...]
Nature = Literal[
    "",
    "investigative",
    "protective",
    "destructive",
    "manipulative",
    "preventative",
    "creative",
    "conversive",
]
Sway = Literal["", "orders", "acts", "aims", "all"]
"""What an effect can change: its seat's orders, its seat's actions, those aimed at it, or any."""


class _Strict:
    __pydantic_config__: ClassVar[dict[str, str]] = {"extra": "forbid"}


@dataclass(frozen=True)
class Effect(_Strict):
    do: str = "nothing"
    on: str = "it"
    when: Phrases = ()
    by: str = ""
    """Who is credited with it, if not the holder."""
    stage: str = ""
    nature: Nature = ""
    sways: Sway = ""
    pierces: Phrases = ()
    """Tags of the defences that it ignores, or `all`."""
    params: dict[str, Any] = field(default_factory=dict)
    then: tuple["Effect", ...] = ()
    """Follows for each seat on which it worked."""
    otherwise: tuple["Effect", ...] = ()
    """Follows if it worked on nobody, or `when` did not hold."""
    options: dict[str, tuple["Effect", ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Rule(_Strict):
    """What an order must meet. It may rest only on what its sender knows."""

    when: str
    says: str


@dataclass(frozen=True)
class Ability(_Strict):
    name: str = ""
    verbs: Phrases = ()
    phase: Literal["night", "day", "dusk", "any"] = "night"
    resolves: Literal["", "now", "dusk", "night"] = ""
    """By default a day ability resolves at once, and any other at the end of its phase."""
    channel: Literal["private", "thread", "any"] = "private"
    targets: Phrases = ()
    optional: int = 0
    """How many of the last targets may be left out."""
    distinct: bool = False
    visits: int = 9
    """How many of the first targets the user is seen to visit."""
    choices: Phrases = ()
    """Words of which the order names one; `{reading}` stands for that reading's values."""
    text: str = ""
    """If the order ends in free text, what to call it."""
    effects: tuple[Effect, ...] = ()
    nature: Nature = ""
    stage: str = ""
    shots: int | None = None
    slot: str = "action"
    """Abilities in one slot exclude each other in a phase; an empty slot excludes nothing."""
    weight: int = 1
    """How much of the slot it takes."""
    requires: tuple[Rule, ...] = ()
    fails: Phrases = ()
    """Conditions, unknown to the user, of which any one makes it fail."""
    pierces: Phrases = ()
    late: bool = False
    """It waits for every other action of its step."""
    delay: int = 0
    """Nights between the order and its effect."""
    shared: bool = False
    """The faction has one such order a night, whoever sends it."""
    performer: str = ""
    grave: bool = False
    """It is used by the dead."""
    aim: str = ""
    """Whom scripted players prefer as its first target."""
    tags: Phrases = ()
    params: dict[str, Any] = field(default_factory=dict)

    @property
    def timing(self) -> str:
        return self.resolves or ("now" if self.phase in ("day", "any") else self.phase)


@dataclass(frozen=True)
class Trigger(_Strict):
    event: str
    of: str = "self"
    """Whose events it answers."""
    when: Phrases = ()
    effects: tuple[Effect, ...] = ()
    rank: int = 5
    """Lower ranks go first, and none follows one that stopped the event."""
    spends: bool = True
    """It uses up one of the role's charges."""
    tags: Phrases = ()


@dataclass(frozen=True)
class ChatPass(_Strict):
    """Membership of a private chat."""

    title: str
    scope: Literal["game", "faction", "giver", "gift"] = "game"
    """Who shares it: every holder, or those with the same faction, giver or act of giving."""
    open: Phrases = ("day", "night")
    when: Phrases = ("alive",)
    alias: str = ""
    listed: bool = True
    orders: bool = False


@dataclass(frozen=True)
class Goal(_Strict):
    text: str
    when: Phrases
    ends: bool = False
    """Meeting it ends the game. Then `when` is judged for the whole faction."""
    also: Phrases = ()
    """What a seat must meet besides, to share in the win."""
    team: str = ""
    """Whose win it is, if not the seat's own faction's."""


@dataclass(frozen=True)
class Role(_Strict):
    """Anything that a seat can hold: a role, a passive, an item, or a passing status."""

    card: str = ""
    kind: Literal["role", "item", "status"] = "role"
    name: str = ""
    base: str = ""
    """The name without modifiers."""
    shown: str = ""
    """The name without hidden modifiers."""
    aliases: Phrases = ()
    tags: Phrases = ()
    factions: Phrases = ()
    """The factions or sides that may hold it; `not X` bars one."""
    abilities: tuple[Ability, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    traits: dict[str, Any] = field(default_factory=dict)
    chats: tuple[ChatPass, ...] = ()
    includes: Phrases = ()
    active: Phrases = ()
    """Conditions without which it does nothing and offers no order."""
    charges: int | None = None
    bond: str = ""
    """Whom it is keyed to, unless the setup says so: `Lover(Bob)`."""
    knows: Phrases = ()
    goal: Goal | None = None
    hidden: bool = False
    grave: bool = False
    """Its triggers outlive the holder."""
    needs_host: bool = False
    nature: Nature = ""
    points: float | None = None
    params: dict[str, Any] = field(default_factory=dict)
    """What `$name` stands for in its data, unless the setup says so: `Poisoner(phases=3)`."""
    usually: str = ""
    """The faction that a cast means when it names the role without one."""


@dataclass(frozen=True)
class Modifier(_Strict):
    card: str = ""
    pattern: str = ""
    """A regular expression for its name, whose named groups become `$name`."""
    applies: Phrases = ("active",)
    """Kinds of role (`compose.KINDS`), natures or tags; `not X` bars one."""
    hidden: bool = False
    sets: dict[str, Any] = field(default_factory=dict)
    """Keys of each ability that it replaces."""
    requires: tuple[Rule, ...] = ()
    fails: Phrases = ()
    effects: tuple[Effect, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    active: Phrases = ()
    """Conditions for a passive."""
    charges: int | str | None = None
    becomes: Ability | None = None
    """Turns a passive into this ability, in which `$role` names the passive."""
    conceals: bool = False
    """The role stays off its holder's card."""
    bond: str = ""
    group: str = ""
    """Two modifiers of one group contradict each other."""
    tags: Phrases = ()
    points: float = 0
    params: dict[str, Any] = field(default_factory=dict)
    aliases: Phrases = ()


@dataclass(frozen=True)
class Faction(_Strict):
    goal: Goal
    side: Literal["town", "anti-town", "independent"] = "independent"
    card: str = ""
    name: str = ""
    base: str = ""
    aliases: Phrases = ()
    grants: Phrases = ()
    """Roles that come and go with membership, such as its kill and chat."""
    rank: int = 0
    """Where two factions win at once, the lower rank takes it, and then the earlier listed."""
    solo: bool = False
    """Its members are not allies."""
    several: bool = False
    """A word may be put before it to tell several apart: `Red Mafia`."""
    bond: str = ""
    params: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Prefix(_Strict):
    """A word that changes a faction's goal. `$when` and `$text` stand for the plain goal's."""

    card: str = ""
    applies: Phrases = ()
    text: str = "$text"
    when: Phrases = ()
    also: Phrases = ()
    bond: str = ""
    joins: bool = True
    """The seat still belongs to the plain faction."""
    goals: dict[str, Goal] = field(default_factory=dict)
    """The whole goal, for factions where the general form will not do."""


@dataclass(frozen=True)
class Character(_Strict):
    role: str = ""
    flavour: str = ""
    safe_claim: str = ""
    major: bool = False
    conditions: Phrases = ()
    """Roles that it holds without knowing."""
    hints: dict[str, str] = field(default_factory=dict)
    """What flavour investigations find, by the name of their reading."""


@dataclass(frozen=True)
class Lineup(_Strict):
    """One way to fill the table. A slot is a role, a character, or `@pool`; `3x` repeats it."""

    cast: Phrases = ()
    grid: tuple[Phrases, ...] = ()
    """One of its rows or columns is added to the cast."""
    fill: str = ""
    players: tuple[int, int] | None = None
    """The least and most players, where `fill` takes up the rest."""
    weight: int = 1


@dataclass(frozen=True)
class NightRules(_Strict):
    order: Literal["natural", "tiers", "fixed"] = "natural"
    steps: tuple[Phrases, ...] = ()
    """Stages, grouped into the steps in which they resolve."""
    self_hits: bool = True
    """An action that is turned onto its own user works."""
    spend_failed: bool = True


@dataclass(frozen=True)
class Setup(_Strict):
    name: str = ""
    title: str = ""
    credit: str = ""
    rulebook: str = ""
    reveal: Literal["closed", "semi-open", "open"] = "closed"
    flip: Literal["full", "faction", "none"] = "full"
    notes: Phrases = ()
    sample: str = "Town Vanilla"
    quiet_cycles: int = 3
    """Cycles with no death that end the game as a draw; 0 for never."""
    elects: Phrases = ()
    """Conditions under which a day elects instead of lynching."""
    night: NightRules = NightRules()
    roles: dict[str, Role] = field(default_factory=dict)
    modifiers: dict[str, Modifier] = field(default_factory=dict)
    factions: dict[str, Faction] = field(default_factory=dict)
    prefixes: dict[str, Prefix] = field(default_factory=dict)
    everyone: Phrases = ()
    """Roles that every seat holds: the rules of the house."""
    characters: dict[str, Character] = field(default_factory=dict)
    lineups: tuple[Lineup, ...] = ()
    pools: dict[str, Phrases] = field(default_factory=dict)
    """Lists to draw from, without putting back."""
    dealer: str = ""
    deck: dict[str, int] = field(default_factory=dict)
    boosters: dict[str, Phrases] = field(default_factory=dict)
    """Named lists of cards that join the deck."""
    options: dict[str, Any] = field(default_factory=dict)
    """What `$name` stands for in every role that has no such parameter of its own."""
    flavour: dict[str, str | Phrases] = field(default_factory=dict)
    game: dict[str, Any] = field(default_factory=dict)
    """Defaults for the game file."""
