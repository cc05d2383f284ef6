"""Player lists as hosts paste or save them: lines, tables and sheets."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from parsers.errors import InputError
from parsers.names import Roster, account_key
from parsers.players.entries import ListedSeat, ListError, Player, player_in, player_named
from parsers.players.layout import check_colours, entries_in
from parsers.players.notes import Standing

__all__ = ["MAX_SEATS", "Player", "read_listed", "read_players", "roster_of"]

MAX_SEATS = 200


def read_players(
    text: str,
    source: str = "The player list",
    *,
    accounts: Collection[str] = (),
    warn: Callable[[str], None] | None = None,
) -> list[Player]:
    """The seats in a list or a table. What it could not be sure of is an `InputError`.

    `accounts` are names known to exist, which tell `jo [away]` from a name with a note.
    `warn` hears of each line that was taken for a title or a sentence.

    >>> read_players("Players:\\n1. @Zoë\\n2. [b]Old Pine > Newt[/b] | amphibian")[1]
    Player(accounts=('Old Pine', 'Newt'), nicknames=('amphibian',), dead=False)
    """
    known = frozenset(map(account_key, accounts))
    try:
        entries, prose = entries_in(text, known)
        _check_size(entries, source)
        found = [(entry, *player_in(entry, known)) for entry in entries]
        _check_reveals(found)
        if all(player and not player.dead and said == Standing.UNSAID for _, player, said in found):
            check_colours(entries)
    except ListError as error:
        raise InputError(f"{source}, line {error.line}: {error}") from None
    seats = _once_each([(entry.line, player) for entry, player, _ in found if player], source)
    if not seats:
        raise InputError(f"{source} names no players. Write one player a line.")
    if warn:
        for entry in prose:
            warn(f'{source}, line {entry.line}, is taken to be no player: "{entry.text[:80]}"')
    return seats


def read_listed(entries: Sequence[str], source: str) -> list[Player]:
    """Seats that are given one by one, so that a name such as `[b]Rex` is taken as it stands."""
    _check_size(entries, source)
    try:
        seats = [
            (line, player_named(ListedSeat(line, text))) for line, text in enumerate(entries, 1)
        ]
    except ListError as error:
        raise InputError(f"{source}, line {error.line}: {error}") from None
    return _once_each(seats, source)


def _check_size(entries: Collection[object], source: str) -> None:
    if len(entries) > MAX_SEATS:
        raise InputError(f"{source} has {len(entries):,} players; the limit is {MAX_SEATS}.")


def _check_reveals(found: Sequence[tuple[ListedSeat, Player | None, Standing]]) -> None:
    """Roles beside a few names are often the flips of the dead, but may be the host's notes."""
    living = [(entry, standing) for entry, player, standing in found if player and not player.dead]
    revealed = [entry for entry, standing in living if standing == Standing.REVEALED]
    if revealed and 2 * len(revealed) < len(living):
        raise ListError(
            revealed[0].line, "is this player still in the game? Add (alive) or (dead) to the line."
        )


def _once_each(seats: Sequence[tuple[int, Player]], source: str) -> list[Player]:
    """A player may be listed again among the dead."""
    kept: dict[int, Player] = {}
    owners: dict[str, int] = {}
    for at, (line, player) in enumerate(seats):
        first = owners.get(account_key(player.name), at)
        if first != at and player.dead and not kept[first].dead:
            kept[first] = replace(kept[first], dead=True)
            continue
        kept[at] = player
        for name in (player.name, *player.nicknames):
            if (first := owners.setdefault(account_key(name), at)) != at:
                raise InputError(
                    f'{source}: two seats have the name "{name}" '
                    f"(lines {seats[first][0]} and {line}). Each needs a name of its own."
                )
    return list(kept.values())


def roster_of(players: Sequence[Player]) -> Roster:
    """A roster whose seat ids are the players' present names."""
    return Roster({p.name: p.accounts for p in players}, {p.name: p.nicknames for p in players})
