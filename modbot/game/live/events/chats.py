"""Events of private chats."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from modbot.game.ids import SeatId
from modbot.game.live.events.base import Audience, SecretEvent
from modbot.game.live.outgoing import OutgoingKind
from modbot.game.live.state.secret import (
    Room,
    Secret,
)
from parsers.posts import Account

RECENT_LINES = 20


@dataclass(frozen=True)
class RoomChanged(SecretEvent):
    """`opened` marks a new group conversation."""

    name = "room_changed"
    key: str
    room: Room | None
    opened: bool = False

    def apply(self, secret: Secret) -> Secret:
        rooms = {key: room for key, room in {**secret.rooms, self.key: self.room}.items() if room}
        return replace(secret, rooms=rooms, rooms_opened=secret.rooms_opened + self.opened)


@dataclass(frozen=True)
class AccessSet(SecretEvent):
    name = "access_set"
    place: str
    access: OutgoingKind
    accounts: tuple[Account, ...]


@dataclass(frozen=True)
class ToldInRoom(SecretEvent):
    """A note in a chat that has a place."""

    name = "told_in_room"
    key: str
    members: tuple[SeatId, ...]
    note: str
    facts: Mapping[str, Any] = field(default_factory=dict)

    @property
    def audience(self) -> Audience:
        return self.members


@dataclass(frozen=True)
class Relayed(SecretEvent):
    """`speaker` is an alias in an anonymous chat: this event does not hold the seat."""

    name = "relayed"
    key: str
    to: tuple[SeatId, ...]
    speaker: str
    text: str

    @property
    def audience(self) -> Audience:
        return self.to

    def apply(self, secret: Secret) -> Secret:
        room = secret.rooms[self.key]
        recent = (*room.recent, f"{self.speaker}: {self.text[:500]}")[-RECENT_LINES:]
        return replace(secret, rooms={**secret.rooms, self.key: replace(room, recent=recent)})


@dataclass(frozen=True)
class DiscordTied(SecretEvent):
    name = "discord_tied"
    seat: SeatId
    user: str | None

    def apply(self, secret: Secret) -> Secret:
        tied = {
            seat: user for seat, user in {**secret.discord, self.seat: self.user}.items() if user
        }
        return replace(secret, discord=tied)
