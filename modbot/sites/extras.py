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
