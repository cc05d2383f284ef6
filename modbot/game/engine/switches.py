"""What the switches of the house do: a mandatory kill, a named killer, and winners who leave."""

from dataclasses import replace

from modbot.game.engine import autoplay
from modbot.game.engine.deaths import doom
from modbot.game.engine.orders import legality
from modbot.game.engine.orders.legality import Power
from modbot.game.engine.round import Round
from modbot.game.engine.table import Order, Seat
from parsers.errors import InputError
from wording import say


def faction_kills(run: Round, seat: Seat) -> list[Power]:
    """The seat's night kills that are its faction's, shared or in its hands alone."""
    return [
        power
        for power in legality.powers(run, seat)
        if (power.ability.nature, power.ability.timing) == ("destructive", "night")
        and (power.ability.shared or _kills_for_faction(run, power))
    ]


def _kills_for_faction(run: Round, power: Power) -> bool:
    plain = power.ability.shots is None and power.ability.targets == ("other",)
    return plain and run.faction(power.seat).side == "anti-town"


def made_by(run: Round, power: Power, order: Order, member: Seat) -> tuple[Power, Order]:
    """An order that names who carries it out, as if that member had sent it."""
    ability = power.ability
    same = (own for own in legality.powers(run, member) if own.ability.name == ability.name)
    theirs = next(same, None) if member.alive and run.allied(power.seat, member) else None
    if theirs is None:
        raise InputError(say("switches.no_such_killer", name=member))
    targets = [run.table.seats[target] for target in order.targets]
    if why := legality.forbidden(run, theirs, targets, order.choice, order.text):
        raise InputError(why)
    return theirs, replace(order, seat=member.id, holding=theirs.holding.id)


def draw_missing_kills(run: Round) -> None:
    """The member who is drawn to kill keeps any order of their own."""
    table = run.table
    for seat in run.chance.shuffled(run.living, "killer", table.tick):
        team = [member for member in run.living if run.allied(seat, member)]
        kills = [power for member in team for power in faction_kills(run, member)]
        if any(power.gave(order) for power in kills for order in table.orders):
            continue
        for power in faction_kills(run, seat):
            if order := autoplay.random_order(run, power, run.chance):
                table.orders += (order,)
                drawn = say("switches.kill_drawn", killer=seat, target=run.seat(order.targets[0]))
                run.log.append(drawn)
                for member in team:
                    if member is seat or (power.ability.shared and faction_kills(run, member)):
                        run.tell(member, drawn)
                break


def send_winners_home(run: Round) -> None:
    for seat in run.living:
        if seat.won and run.faction(seat).side == "independent":
            doom(run, seat, "won", manner="won")
