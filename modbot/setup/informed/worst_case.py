"""A game in which all goes wrong for the Town, to find how early it can lose."""

from collections.abc import Sequence

from modbot.game.engine.orders.legality import Power
from modbot.game.engine.round import Round
from modbot.game.engine.table import Seat
from modbot.game.ids import SeatId
from modbot.setup.simulation import SimulatedGame


class WorstCase(SimulatedGame):
    """Every lynch and every kill takes another Townie, and nobody is protected or blocked."""

    def _townies(self, run: Round) -> list[SeatId]:
        return [seat.id for seat in run.living if run.faction(seat).side == "town"]

    def condemn(self) -> SeatId:
        return self.whim.pick(self._townies(self.round()) or self.table.living, self.table.tick)

    def narrow(self, run: Round, power: Power, pools: list[Sequence[Seat]]) -> list[Sequence[Seat]]:
        if not pools or power.ability.nature != "destructive":
            return [[]]
        spared = set(self._townies(run))
        spared -= {target for order in run.table.orders for target in order.targets}
        return [[seat for seat in pools[0] if seat.id in spared], *pools[1:]]
