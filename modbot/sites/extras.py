"""What only some sites can do. An adapter that has one of these says so in its `Limits`."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from modbot.sites.protocol import Sent
from parsers.posts import Account


@runtime_checkable
class OpensThreads(Protocol):
    def open_thread(self, thread: str, title: str, text: str) -> Sent:
        """A new thread beside `thread`. The answer carries its address."""


@runtime_checkable
class Pins(Protocol):
    def pin(self, thread: str, post: str) -> None:
        """Keep a post of the account's own at the top of the thread. Safe to repeat."""


@runtime_checkable
class HoldsGroupChats(Protocol):
    def open_chat(self, to: Sequence[Account], subject: str, text: str) -> Sent:
        """A new conversation. The answer carries its id."""

    def admit(self, conversation: str, account: Account) -> None:
        """Safe to repeat."""

    def expel(self, conversation: str, account: Account) -> None:
        """Safe to repeat."""


@runtime_checkable
class KeepsPrivateBoards(Protocol):
    """Such a `place` also serves as a `thread`: to read, to post in, and to open a thread in."""

    def check_board(self, place: str, players: Sequence[Account]) -> None:
        """`Refused` if the bot could not keep a secret there from these players."""

    def set_member(self, place: str, account: Account, member: bool) -> None:
        """Safe to repeat."""
