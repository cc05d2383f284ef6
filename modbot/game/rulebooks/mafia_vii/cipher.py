"""A killer's code: the name of the next victim, under one cipher for the whole game."""

from itertools import cycle, islice
from string import ascii_lowercase, digits

from modbot.game.chance import Chance
from modbot.game.engine.scene import Scene
from modbot.game.engine.table import Order, Seat
from modbot.game.roles.vocabulary import effect, source
from parsers.names import name_key
from wording import say

_ALPHABET = ascii_lowercase + digits


def encode(name: str, length: int, chance: Chance) -> str:
    """Each letter's place in the alphabet, times one secret number, plus another.

    The name is repeated up to `length`, so that the code's length does not give it away.
    """
    times, plus = chance.pick(range(3, 13), "cipher", 0), chance.pick(range(1, 41), "cipher", 1)
    letters = islice(cycle(name_key(name) or name), length)
    places = [_ALPHABET.find(letter) + 1 or ord(letter) for letter in letters]
    return " ".join(str(times * place + plus) for place in places)


def _prepared(scene: Scene, seat: Seat) -> list[Order]:
    tick = scene.run.table.tick
    return [o for o in scene.run.table.orders if o.seat == seat.id and (o.due or 0) > tick]


@source()
def prey(scene: Scene, seat: Seat) -> list[Seat]:
    """Whom the seat's delayed action is aimed at tonight."""
    own = [action for action in scene.run.agenda.done if action.actor is seat and action.paid]
    return [target for action in own for target in action.targets]


@effect()
def drop_prepared(scene: Scene, seat: Seat) -> None:
    """Call off what the player has prepared for a later night."""
    table, dropped = scene.run.table, _prepared(scene, seat)
    table.orders = tuple(order for order in table.orders if order not in dropped)


@effect()
def leave_code(scene: Scene, seat: Seat) -> None:
    """Publish the code for the player's prepared target, or the text noted on this role."""
    run = scene.run
    own = scene.holding.data.pop("note", "") if scene.holding else ""
    length = max(len(name_key(other.name) or other.name) for other in run.seats)
    for order in _prepared(scene, seat):
        code = own or encode(run.table.seats[order.targets[0]].name, length, run.chance)
        run.announcements.append(say("results.code", code=code))
