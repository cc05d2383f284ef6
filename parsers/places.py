"""Where a private chat is held: the kinds of place, and the addresses that name them."""

import re
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class PlaceKind:
    """The rules ask what a place is like, and never which one it is."""

    prefix: str
    """What its stored addresses begin with."""
    managed: bool = False
    """The bot sets who may read and write there."""
    in_mail: bool = False
    """It is part of the account's mail: the bot opens it, and its lines come in the inbox."""
    own_accounts: bool = False
    """Its users are not the game site's, so players say which of them they are."""
    terse: bool = False
    """People write in short plain lines there, so a name alone is an order."""
    markup: Literal["markdown"] | None = None
    """Where it is not the game site's."""
    page: str = ""
    """The web address that its id completes, where it is a board with a post for each phase."""

    def address(self, id: str) -> str:
        return self.prefix + id

    def id_in(self, address: str) -> str:
        return address.removeprefix(self.prefix)


THREAD = PlaceKind("http")
CONVERSATION = PlaceKind("conversation:", managed=True, in_mail=True)
DISCORD = PlaceKind("discord:", managed=True, own_accounts=True, terse=True, markup="markdown")
SUBREDDIT = PlaceKind("subreddit:", managed=True, page="https://www.reddit.com/r/")
NOWHERE = PlaceKind("")
"""The bot relays the chat, or it is no chat at all."""

_KINDS = (THREAD, CONVERSATION, DISCORD, SUBREDDIT)
_CHANNEL = re.compile(
    r"(?i)(?:https?://(?:\w+\.)?discord(?:app)?\.com/channels/(?:[^/]+/)?)?(\d+)(?:/\d*)?"
)
_SUBREDDIT = re.compile(
    r"(?i)(?:(?:(?:https?://)?(?:\w+\.)?reddit\.com)?/?r/|subreddit:)([a-z0-9_]+)"
    r"(?:/(?:new|hot)?/?)?(?:\?.*)?"
)


def kind_of(address: str | None) -> PlaceKind:
    return next((kind for kind in _KINDS if (address or "").startswith(kind.prefix)), NOWHERE)


def read_place(written: str) -> str:
    """The stored address of a place that a host gave. A link to a message names its channel."""
    if subreddit := _SUBREDDIT.fullmatch(written.strip()):
        return SUBREDDIT.address(subreddit[1].lower())
    channel = _CHANNEL.fullmatch(written.strip())
    return DISCORD.address(channel[1]) if channel else written.strip()


def web_address(address: str | None) -> str | None:
    """Where a member finds a place, if a link leads there."""
    kind = kind_of(address)
    if kind.page and address:
        return f"{kind.page}{kind.id_in(address)}/"
    return address if kind is THREAD else None
