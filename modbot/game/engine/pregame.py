"""A choice before the game begins: a role with a `pick` effect lets its faction make one."""

from dataclasses import dataclass

from modbot.game.chance import Chance
from modbot.game.engine.cycle import Pick
from modbot.game.engine.round import Round
from modbot.game.engine.ruling import OrderReply, Verdict
from modbot.game.engine.table import Seat
from parsers.picks import read_picks
from wording import Sentence, say

EVENTS = {"pregame": "The choice before the game is over. It fires once, before the first phase."}


@dataclass(frozen=True, slots=True)
class Menu:
    options: tuple[str, ...]
    least: int
    most: int

    @property
    def usage(self) -> Sentence:
        return say("pregame.usage", options=self.options, least=self.least, most=self.most)


def menu_of(run: Round, seat: Seat) -> Menu | None:
    for holding in seat.holdings:
        for trigger in run.role(holding).triggers:
            for effect in trigger.effects if trigger.event == "pregame" else ():
                if effect.do == "pick" and run.is_active(seat, holding):
                    least = effect.params.get("least", 1)
                    return Menu(tuple(effect.options), least, effect.params.get("most") or least)
    return None


def team_of(run: Round, seat: Seat) -> str:
    faction = run.faction(seat)
    return seat.id if faction.solo else faction.name


def picked(run: Round, seat: Seat) -> tuple[str, ...] | None:
    team = team_of(run, seat)
    return next((pick.options for pick in run.table.picks if pick.faction == team), None)


def take(run: Round, seat: Seat, message: str) -> OrderReply:
    """The faction's last valid pick stands, whoever sends it."""
    menu = menu_of(run, seat)
    if menu is None or not seat.alive:
        return OrderReply(Verdict.INVALID, say("pregame.nothing_to_pick"))
    if run.table.closed:
        return OrderReply(Verdict.ILLEGAL, say("pregame.closed"))
    options = read_picks(message, menu.options)
    if options is None:
        return OrderReply(Verdict.AMBIGUOUS, say("pregame.unclear", usage=menu.usage))
    if not menu.least <= len(options) <= menu.most:
        miscounted = say("pregame.miscounted", count=len(options), usage=menu.usage)
        return OrderReply(Verdict.ILLEGAL, miscounted)
    team = team_of(run, seat)
    others = (pick for pick in run.table.picks if pick.faction != team)
    run.table.picks = (*others, Pick(team, options))
    return OrderReply(Verdict.ACCEPTED, say("pregame.standing", options=options))


def status(run: Round, seat: Seat) -> Sentence:
    menu, options = menu_of(run, seat), picked(run, seat)
    if menu is None:
        return say("pregame.nothing_to_pick")
    return menu.usage if options is None else say("pregame.standing", options=options)


def undecided(run: Round) -> list[str]:
    return [s.id for s in run.living if menu_of(run, s) and picked(run, s) is None]


def random_pick(run: Round, seat: Seat, chance: Chance) -> str | None:
    """As a scripted player would type it. One member sends it for the faction."""
    menu = menu_of(run, seat)
    choosers = (s for s in run.living if run.allied(seat, s) and menu_of(run, s))
    if menu is None or run.table.closed or next(choosers, None) is not seat:
        return None
    count = chance.pick(range(menu.least, menu.most + 1), "picks", seat.id)
    return "pick " + (", ".join(chance.shuffled(menu.options, "pick", seat.id)[:count]) or "none")
