"""What everyone may know of a setup before the deal."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from modbot.game.engine.dealing import POOL, sizes, spelled_out
from modbot.game.roles.schema import Lineup, Setup


def _shown(setup: Setup, slot: str) -> str:
    """A slot's role, without its character or whom it is keyed to."""
    role = setup.characters[slot].role if slot in setup.characters else slot
    return POOL.sub(r"(\1)", re.sub(r"\(.*?\)", "", role))


def _slots(lineup: Lineup) -> list[str]:
    grid = [slot for row in lineup.grid for slot in row]
    return spelled_out([*lineup.cast, *grid, *filter(None, [lineup.fill])])


def _cast(setup: Setup, lineup: Lineup) -> str:
    slots = Counter(_shown(setup, slot) for slot in spelled_out(lineup.cast))
    parts = [f"{count} × {slot}" for slot, count in slots.items()]
    if lineup.grid:
        rows = (", ".join(_shown(setup, slot) for slot in row) for row in lineup.grid)
        parts.append(f"one row or column of [{' / '.join(rows)}]")
    if lineup.fill:
        parts.append(f"the rest {_shown(setup, lineup.fill)}")
    return ", ".join(parts)


def _drawn_from(setup: Setup, pool: str, within: tuple[str, ...] = ()) -> Iterator[str]:
    for entry in spelled_out(setup.pools[pool]):
        inner = POOL.fullmatch(entry)
        if inner is None:
            yield _shown(setup, entry)
        elif inner[1] not in within:
            yield from _drawn_from(setup, inner[1], (*within, pool))


def _once(words: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(words))


def _casts(setup: Setup, lineups: Sequence[Lineup]) -> list[str]:
    if len(lineups) != 1:
        return [f"One possible cast: {_cast(setup, lineup)}" for lineup in lineups]
    slots = [slot for lineup in lineups for slot in _slots(lineup)]
    fixed = not (setup.deck or any(one.grid for one in lineups) or POOL.search(" ".join(slots)))
    if setup.reveal == "semi-open" and fixed:
        return [f"Roles that may appear: {_once(sorted(_shown(setup, s) for s in slots))}"]
    return [_cast(setup, lineup) for lineup in lineups]


def public_roles(setup: Setup, players: int | None) -> list[str]:
    """Nothing for a closed setup, what may appear for a semi-open one, the cast for an open one."""
    if setup.reveal == "closed":
        return []
    lineups = [one for one in setup.lineups if players is None or players in sizes(one)]
    pools = POOL.findall(" ".join(slot for lineup in lineups for slot in _slots(lineup)))
    lines = [line for line in _casts(setup, lineups) if line]
    lines += [f"({p}) is one of: {_once(_drawn_from(setup, p))}" for p in dict.fromkeys(pools)]
    if setup.deck:
        lines.append(f"The deck: {', '.join(f'{n} × {name}' for name, n in setup.deck.items())}")
    return lines + [f"Booster {name}: {', '.join(cards)}" for name, cards in setup.boosters.items()]


def role_names(setup: Setup) -> list[str]:
    """The names that claims may be read for. Knowing a closed setup's own would betray them."""
    names = [name for name, role in setup.roles.items() if role.kind == "role"]
    return [] if setup.reveal == "closed" else names
