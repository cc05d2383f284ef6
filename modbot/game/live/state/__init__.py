"""A game's whole state, which stays small however long the thread."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from modbot.game.live.state.public import Public
from modbot.game.live.state.secret import Secret
from parsers.posts import Account

SNAPSHOT_VERSION = 3


adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass(frozen=True, slots=True)
class State:
    public: Public = field(default_factory=Public)
    secret: Secret = field(default_factory=Secret)

    def can_write_to(self, account: Account) -> bool:
        """Some sites let the bot message only those who have written to it."""
        heard = (account.same_as(other) for other in self.secret.correspondents)
        return not self.public.venue.players_write_first or any(heard)

    def to_json(self) -> dict[str, Any]:
        """A snapshot, to spare a restart the fold. The journal stays the truth."""
        return {"version": SNAPSHOT_VERSION, **adapter(State).dump_python(self, mode="json")}

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "State":
        """`ValueError` for a snapshot of another version: fold the journal instead."""
        if data.get("version") != SNAPSHOT_VERSION:
            raise ValueError("The snapshot is of another version.")
        state: State = adapter(State).validate_python(data)
        return state
