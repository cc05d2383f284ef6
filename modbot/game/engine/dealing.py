"""Who gets which role."""

import re
from collections.abc import Mapping, Sequence

from modbot.game.chance import Chance
from modbot.game.engine import holdings, titles
from modbot.game.engine.round import Round
from modbot.game.engine.table import Holding, Seat
from modbot.game.engine.triggers import fire_all
from modbot.game.roles.library import Library
from modbot.game.roles.schema import Lineup, Setup
from parsers.errors import InputError
from parsers.names import account_key
from wording import say

MAX_PLAYERS = 200
_REPEAT = re.compile(r"(\d{1,3})\s*[x×]\s+(.+)")
POOL = re.compile(r"@([\w-]+)")


def spelled_out(slots: Sequence[str]) -> list[str]:
    """`2x Mafia Goon` as two slots."""
    repeats = [(_REPEAT.fullmatch(slot), slot) for slot in slots]
    return [s for found, slot in repeats for s in ([found[2]] * int(found[1]) if found else [slot])]


def lines(lineup: Lineup) -> list[Sequence[str]]:
    """Each row and column of a lineup's grid."""
    return [*lineup.grid, *zip(*lineup.grid, strict=True)] or [()]


def sizes(lineup: Lineup) -> range:
    fixed = len(spelled_out([*lineup.cast, *lines(lineup)[0]]))
    least, most = lineup.players or (fixed, fixed)
    return range(least, most + 1)


def table_sizes(setup: Setup) -> list[int]:
    return sorted({size for lineup in setup.lineups for size in sizes(lineup)})


def draw_slots(library: Library, players: int, chance: Chance) -> list[str]:
    """The roles of one game, not yet shuffled."""
    setup = library.setup
    fitting = [one for one in setup.lineups if players in sizes(one) for _ in range(one.weight)]
    if not fitting:
        known = table_sizes(setup)
        if not known:
            raise InputError(say("casts.no_cast", setup=setup.name))
        span = len(known) > 2 and len(known) == known[-1] - known[0] + 1
        raise InputError(
            say("casts.size", setup=setup.name, sizes=known, unbroken=span, players=players)
        )
    if setup.dealer:
        return list(library.words.dealers[setup.dealer].call(library, players, chance))
    lineup = chance.pick(fitting, "lineup")
    slots = spelled_out([*lineup.cast, *chance.pick(lines(lineup), "grid")])
    slots += [lineup.fill] * (players - len(slots))
    return _from_pools(setup, slots, chance)


def _from_pools(setup: Setup, slots: list[str], chance: Chance) -> list[str]:
    pools = {
        name: chance.shuffled(spelled_out(pool), "pool", name) for name, pool in setup.pools.items()
    }

    def draw(name: re.Match[str]) -> str:
        if not pools.get(name[1]):
            raise InputError(say("casts.small_pool", pool=name[1]))
        return POOL.sub(draw, pools[name[1]].pop())

    return [POOL.sub(draw, slot) for slot in slots]


def deal(run: Round, cast: Mapping[str, str] | None) -> None:
    """Fill the table's empty seats: as `cast` says, or else by the seed."""
    seats = run.seats
    if len(seats) > MAX_PLAYERS:
        raise InputError(say("casts.too_many", most=MAX_PLAYERS))
    if cast is None:
        slots = run.chance.shuffled(draw_slots(run.library, len(seats), run.chance), "deal")
        cast = dict(zip(run.table.seats, slots, strict=True))
    if missing := [seat for seat in seats if seat.id not in cast]:
        raise InputError(say("casts.no_role", players=missing))
    for seat in seats:
        character = run.setup.characters.get(cast[seat.id])
        seat.character = cast[seat.id] if character else ""
    for seat in seats:
        character = run.setup.characters.get(seat.character)
        cast_as(run, seat, character.role if character else cast[seat.id])
        for phrase in character.conditions if character else ():
            for part in run.library.parts(phrase):
                bond = _named(run, part.bond)
                holdings.add(run, seat, Holding(0, part.name, "condition", bond=bond))
        for name in run.setup.everyone:
            holdings.add(run, seat, Holding(0, name, "house"))
    for seat in seats:
        bind_all(run, seat)
        seat.dealt_as = titles.title(run, seat, whole=True)
    fire_all(run, "dealt")
    for seat in seats:
        holdings.greet(run, seat, seat.holdings[:])


def cast_as(run: Round, seat: Seat, phrase: str) -> None:
    casting = run.library.casting(phrase)
    holdings.lose(seat, holdings.own_roles(run, seat))
    holdings.join(run, seat, casting.faction.name)
    seat.bond = _named(run, casting.faction.bond)
    for part in casting.roles:
        holdings.add(run, seat, Holding(0, part.name, bond=_named(run, part.bond)))


def bind_all(run: Round, seat: Seat) -> None:
    selector = run.faction(seat).bond
    if selector and seat.bond is None and (bond := run.scene(seat).one(selector)):
        seat.bond = bond.id
    for holding in seat.holdings:
        holdings.bind(run, seat, holding)


def _named(run: Round, name: str) -> str | None:
    """The seat of a player or character whom the setup names in brackets."""
    if not name:
        return None
    for seat in run.seats:
        if account_key(name) in (account_key(seat.name), account_key(seat.character)):
            return seat.id
    raise InputError(say("casts.no_player", name=name))
