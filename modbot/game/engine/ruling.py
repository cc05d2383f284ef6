"""What the referee hands back. All text here is plain, with no markup."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from modbot.game.ids import SeatId
from wording import Text


class Channel(StrEnum):
    """Where a player wrote."""

    PRIVATE = "private"
    THREAD = "thread"
    CHAT = "chat"


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    INVALID = "invalid"
    """It is not an order at all."""
    ILLEGAL = "illegal"
    """The player's own card forbids it."""
    AMBIGUOUS = "ambiguous"


@dataclass(frozen=True, slots=True)
class Offer:
    """What a message may mean. `Referee.confirm` carries out its `value`."""

    words: Text
    value: str


@dataclass(frozen=True, slots=True)
class OrderReply:
    """The answer to one order in a player's message. It tells only what their card does."""

    verdict: Verdict
    text: Text
    offers: tuple[Offer, ...] = ()
    """The readings that `text` asks its sender to choose from."""


@dataclass(frozen=True, slots=True)
class Votes:
    """The day's standing votes, as far as roles care."""

    standing: Mapping[SeatId, SeatId] = field(default_factory=dict)
    """Voter to target, oldest vote first."""
    needed: int | None = None
    """The votes that make a majority; None on a day without one."""


@dataclass(frozen=True, slots=True)
class Death:
    """`seat`, `flip`, `manner`, `will` and `missing` are public; `killers` and `cause` are not."""

    seat: SeatId
    flip: str | None
    cause: str
    manner: str = ""
    """The kind of death that the thread is told (`lynch`, `night`, `shot`), a key for flavour."""
    killers: tuple[SeatId, ...] = ()
    will: str | None = None
    missing: bool = False
    """The thread is told only that the player has gone missing."""
    real: bool = True
    """False for a missing player who is still alive."""


@dataclass(frozen=True, slots=True)
class Notice:
    """A private word to one seat. `values` are an investigation's bare results."""

    seat: SeatId
    text: Text
    values: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Question:
    """Something to be settled before a ruling. Without an answer, `default` applies."""

    key: str
    seat: SeatId | None
    """Who is asked; None for the host."""
    text: Text
    default: Text
    """In words, for a player; for the host, the option itself."""
    options: tuple[str, ...] = ()
    actor: SeatId | None = None
    """Whose order is wanted, if not the asked seat's own."""


@dataclass(frozen=True, slots=True)
class Chat:
    """A private chat as it stands now."""

    key: str
    title: str
    members: tuple[SeatId, ...]
    """Those who may read it."""
    speakers: tuple[SeatId, ...]
    """Those who may write in it in this phase."""
    aliases: Mapping[SeatId, str] = field(default_factory=dict)
    """Members who speak under another name. A chat with any must be relayed by the bot."""
    listed: bool = True
    """Members may be told who else is in it."""
    takes_orders: bool = False


@dataclass(frozen=True, slots=True)
class RoleCard:
    """A role as its holder may know it, with flavour kept apart from mechanics."""

    role: str
    faction: str
    win: Text
    rules: tuple[Text, ...] = ()
    orders: tuple[Text, ...] = ()
    """How to word each order, such as `protect <player>`."""
    knowledge: tuple[Text, ...] = ()
    """Partners, targets, a safe claim, a pack of cards."""
    character: str = ""
    flavour: str = ""
