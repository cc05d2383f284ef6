"""A night of the setup being built, with orders that the host picks."""

from collections.abc import Iterator, Mapping, Sequence

from modbot.setup.scenario import Cycle, Playthrough
from modbot.web.newgame.builder import blueprint_of, playable, stand_ins
from modbot.web.newgame.visit import DraftVisit, Facts
from modbot.web.orders import OrderMenu, menus, order_of
from parsers.errors import InputError

_NIGHTS = ("1", "2", "3")


def _orders(visit: DraftVisit, player: str, offered: Sequence[OrderMenu]) -> Iterator[str]:
    for place, menu in enumerate(offered):
        if any(details := visit.form.getlist(f"{player}-{place}")):
            yield order_of(menu.ability, details if menu.blanks else ())


def _played(visit: DraftVisit, game: Playthrough, cast: Mapping[str, str]) -> Facts:
    night = visit.line("night") if visit.line("night") in _NIGHTS else "1"
    for _ in range(1, int(night)):
        game.play(Cycle())
    referee = game.referee
    table = referee.begin_night(referee.begin_day(game.table).table).table
    offered = {name: menus(referee, table, game.id(name)) for name in cast}
    orders: dict[str, str | list[str]] = {
        name: list(_orders(visit, name, own)) for name, own in offered.items()
    }
    report = game.play(Cycle(actions=orders)) if any(orders.values()) else None
    return {"offered": offered, "report": report, "night": night, "nights": _NIGHTS}


def show(visit: DraftVisit) -> Facts:
    blueprint = blueprint_of(visit)
    players = stand_ins(blueprint)
    cast = {name: slot.character or slot.phrase for name, slot in players.items()}
    try:
        game = Playthrough(playable(visit, blueprint), cast)
        return {"players": players, "fault": None, **_played(visit, game, cast)}
    except InputError as error:
        return {"fault": error}
