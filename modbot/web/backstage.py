"""A game's secrets, for a host who has asked for them."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from modbot import setup
from modbot.game.engine.referee import Referee
from modbot.game.engine.table import Table
from modbot.game.ids import SeatId
from modbot.game.live.events import event_from_json
from modbot.game.live.events.secret import Commanded
from modbot.game.live.outgoing import OutgoingKind
from modbot.game.live.state.secret import Item, Matter, Secret
from modbot.store.outbox import Parcel
from modbot.web.offers import OfferedRole, offers_in
from modbot.web.orders import OrderMenu, menus
from wording import Text

_TO_THE_THREAD = (
    OutgoingKind.POST,
    OutgoingKind.EDIT,
    OutgoingKind.THREAD,
    OutgoingKind.PIN,
    OutgoingKind.LOCK,
    OutgoingKind.UNLOCK,
)


@dataclass(frozen=True, slots=True)
class Dossier:
    role: str
    status: tuple[Text, ...]
    """Standing orders, shots and items, as the player would be told them."""
    results: tuple[Text, ...]
    idle: bool
    menus: list[OrderMenu]


@lru_cache(maxsize=4)
def _referee(frozen: str) -> Referee:
    """An open page asks again every few seconds."""
    return setup.referee_for(setup.thaw(json.loads(frozen)))


def referee_in(secret: Secret) -> Referee | None:
    return _referee(json.dumps(secret.setup)) if secret.setup else None


def dossiers(secret: Secret) -> dict[SeatId, Dossier]:
    """Empty before the deal, and in a game whose roles the bot does not know."""
    referee = referee_in(secret)
    if referee is None or secret.table is None:
        return {}
    table = Table.from_json(dict(secret.table))
    idle = referee.idle(table) if table.phase == "night" and not table.over else []
    return {
        seat: Dossier(
            role,
            tuple(referee.status(table, seat)),
            secret.results.get(seat, ()),
            seat in idle,
            menus(referee, table, seat),
        )
        for seat, role in referee.roles(table).items()
    }


def offers(secret: Secret) -> list[OfferedRole]:
    """A home-made role's name would tell that it is in the game."""
    return offers_in(referee.library) if (referee := referee_in(secret)) else []


def commands_given(journal: Iterable[Mapping[str, Any]]) -> list[Commanded]:
    given = (event_from_json(body) for body in journal if body["name"] == Commanded.name)
    return [event for event in given if isinstance(event, Commanded)]


def is_open_item(item: Item) -> bool:
    """Whether an item of the queue can tell nothing about anybody's role."""
    if item.matter is Matter.QUESTION:
        return item.post is not None
    return item.matter in (Matter.VOTE, Matter.EXTENSION, Matter.SILENCE, Matter.APPROVAL)


def is_open_parcel(parcel: Parcel) -> bool:
    """Even the address on a private message can give a role away."""
    return parcel.message.kind in _TO_THE_THREAD and parcel.message.place is None
