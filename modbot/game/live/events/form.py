"""Events of a game that takes ballots and orders through a form."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from modbot.game.ids import SeatId
from modbot.game.live.events.base import SecretEvent
from modbot.game.live.state.secret import Secret


@dataclass(frozen=True)
class SheetImported(SecretEvent):
    """Every answer that was sent before `until` has been heard."""

    name = "sheet_imported"
    until: datetime

    def apply(self, secret: Secret) -> Secret:
        return replace(secret, sheet_until=self.until)


@dataclass(frozen=True)
class OrdersDated(SecretEvent):
    """Since when each line of a seat's standing orders has stood, by the line's digest."""

    name = "orders_dated"
    seat: SeatId
    lines: Mapping[str, datetime]

    def apply(self, secret: Secret) -> Secret:
        return replace(secret, order_times={**secret.order_times, self.seat: self.lines})
