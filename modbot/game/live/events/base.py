"""What every event has: a stable name, a version, an audience and a JSON form."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, ClassVar, Literal

from modbot.game.ids import SeatId
from modbot.game.live.state import State, adapter
from modbot.game.live.state.public import EPOCH, Public
from modbot.game.live.state.secret import Secret
from parsers.errors import PlainError

Audience = Literal["public", "host"] | tuple[SeatId, ...]


@dataclass(frozen=True)
class Event:
    """A decision. Folding it runs no rules. A new field needs a default, for old journals."""

    name: ClassVar[str]
    version: ClassVar[int] = 1
    at: datetime = field(default=EPOCH, kw_only=True)

    @property
    def audience(self) -> Audience:
        return "host"

    def folded(self, state: State) -> State:
        raise NotImplementedError

    def to_json(self) -> dict[str, Any]:
        audience = self.audience if isinstance(self.audience, str) else list(self.audience)
        fields = adapter(type(self)).dump_python(self, mode="json")
        return {"name": self.name, "version": self.version, "audience": audience, **fields}


@dataclass(frozen=True)
class PublicEvent(Event):
    """Only these can change the public state, and they cannot see the secret one."""

    @property
    def audience(self) -> Audience:
        return "public"

    def apply(self, public: Public) -> Public:
        return public

    def folded(self, state: State) -> State:
        return State(self.apply(state.public), state.secret)


@dataclass(frozen=True)
class SecretEvent(Event):
    def apply(self, secret: Secret) -> Secret:
        return secret

    def folded(self, state: State) -> State:
        return State(state.public, self.apply(state.secret))


def read_event(kinds: Mapping[str, type[Event]], data: Mapping[str, Any]) -> Event:
    kind = kinds.get(data["name"])
    if kind is None or data["version"] > kind.version:
        raise PlainError(
            f'This game was played with a newer modbot (its journal holds "{data["name"]}", '
            f"version {data['version']}). Upgrade modbot."
        )
    event: Event = adapter(kind).validate_python(data)
    return event
