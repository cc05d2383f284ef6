"""What a game starts from: its people, its site's abilities and its rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from modbot.game.live.settings import Settings
from modbot.game.roles.flavour import Stories
from modbot.game.roles.schema import Setup
from parsers.posts import Account


@dataclass(frozen=True, slots=True)
class Entrant:
    """A player. A hydra has several accounts, and is named after the first."""

    accounts: tuple[Account, ...]
    nicknames: tuple[str, ...] = ()
    former: tuple[str, ...] = ()
    """Earlier holders of the seat, oldest first."""

    @property
    def name(self) -> str:
        return self.accounts[0].name


@dataclass(frozen=True, slots=True)
class Venue:
    """What the site can do, as far as the rules care."""

    bot: Account
    engine: str | None = None
    colour: bool = True
    locking: bool = True
    group_size: int = 0
    """The most players in one group conversation; zero where there is no such thing."""
    new_threads: bool = False
    pinning: bool = False
    players_write_first: bool = False
    merges_posts: bool = False


@dataclass(frozen=True, slots=True)
class Billing:
    """What everyone may know of the setup."""

    title: str = ""
    credit: str = ""
    reveal: str = "closed"
    notes: tuple[str, ...] = ()

    @staticmethod
    def of(setup: Setup) -> "Billing":
        """A closed setup's title, which may be its file's name, could give its roles away."""
        title = "" if setup.reveal == "closed" else setup.title
        return Billing(title, setup.credit, setup.reveal, tuple(setup.notes))


@dataclass(frozen=True, slots=True)
class Adoption:
    """A game already under way. The next read starts at the phase's first post."""

    phase: Literal["day", "night"]
    number: int
    began: datetime
    deadline: datetime | None = None
    first_post: str | None = None
    dead: Mapping[str, str | None] = field(default_factory=dict)
    """Name to flip."""
    spent: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """Name to ability to shots used."""


@dataclass(frozen=True, slots=True)
class Plan:
    title: str
    settings: Settings
    venue: Venue
    hosts: tuple[Account, ...]
    players: tuple[Entrant, ...]
    seed: str
    reserves: tuple[Entrant, ...] = ()
    setup: Mapping[str, Any] | None = None
    """The frozen setup; None for a game whose roles the bot does not know."""
    billing: Billing = Billing()
    flavour: Stories = field(default_factory=dict)
    """The setup's own story."""
    cast: Mapping[str, str] | None = None
    """The host's own deal: name to role."""
    adoption: Adoption | None = None
