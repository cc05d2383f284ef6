"""Dealing a finished game again from its exported seed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from modbot.game.chance import seed_hash
from modbot.game.engine.referee import Referee
from modbot.game.live.flow.opening import seat_id
from parsers.errors import InputError
from parsers.text import read_text

_MOST_BYTES = 200_000_000


@dataclass(frozen=True, slots=True)
class _Seat:
    player: str
    role: str | None


@dataclass(frozen=True, slots=True)
class HostChange:
    """A command by which the host changed a role after the deal."""

    player: str
    phase: str
    command: str


@dataclass(frozen=True, slots=True)
class Export:
    seed_hash: str
    seed: str | None
    winning: Sequence[str] | None
    seats: Sequence[_Seat]
    host_changes: Sequence[HostChange] = ()


@dataclass(frozen=True, slots=True)
class Comparison:
    player: str
    played: str
    dealt: str
    ended: str


def read_export(path: Path) -> Export:
    try:
        game = TypeAdapter(Export).validate_json(read_text(path, _MOST_BYTES))
    except ValidationError:
        raise InputError(
            f"{path} is not a game's JSON export. Make one: modbot export game.toml game.json"
        ) from None
    if game.winning is None:
        raise InputError("That game was not over when it was exported. Export it again at its end.")
    return game


def checked_seed(game: Export, promised: str | None) -> str:
    """The seed, if it has the hash that was `promised`, or else the one in the export."""
    promised = (promised or game.seed_hash).strip().lower()
    if game.seed is None or seed_hash(game.seed) != promised:
        raise InputError(f"The game's seed does not have the hash {promised}.")
    return game.seed


def deal_again(game: Export, seed: str, referee: Referee) -> list[Comparison]:
    """Each seat's first role in the game, beside the one that the seed gives it."""
    seats = {seat_id(number): seat for number, seat in enumerate(game.seats, start=1)}
    names: Mapping[str, str] = {key: seat.player for key, seat in seats.items()}
    table = referee.deal(names, seed).table
    return [
        Comparison(
            seat.player,
            (seat.role or "no role").rpartition(", dealt as ")[2],
            table.seats[key].dealt_as,
            (seat.role or "no role").partition(", dealt as ")[0],
        )
        for key, seat in seats.items()
    ]
