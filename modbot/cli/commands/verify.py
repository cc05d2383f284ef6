"""`modbot verify`: whether a finished game was dealt by its seed."""

from pathlib import Path
from typing import Annotated

import typer


def _print(line: str) -> None:
    print("".join(filter(str.isprintable, line)))


def verify(
    file: Annotated[Path, typer.Argument(help="The finished game's JSON export.")],
    setup: Annotated[str, typer.Argument(help="Its setup: a ready-made one's name, or a file.")],
    promised: Annotated[
        str | None, typer.Option("--hash", help="The seed's hash, from the opening post.")
    ] = None,
) -> None:
    """Check a finished game's seed, and deal its roles again."""
    from modbot.setup import load_setup, referee_for
    from modbot.web.verifying import checked_seed, deal_again, read_export
    from parsers.errors import PlainError

    game = read_export(file)
    seed = checked_seed(game, promised)
    seats = deal_again(game, seed, referee_for(load_setup(setup, Path())))
    for seat in seats:
        other = "" if seat.played == seat.dealt else f" (but played {seat.played})"
        other += "" if seat.ended == seat.played else f" (ended as {seat.ended})"
        _print(f"{seat.player}: {seat.dealt}{other}")
    if any(seat.played != seat.dealt for seat in seats):
        raise PlainError(
            "The seed has the right hash, but deals other roles than were played. That is so if "
            "the host chose the cast, or if this is another setup or another version of modbot."
        )
    if game.host_changes:
        print("The seed deals the roles that the game began with, but the host then changed some:")
        for change in game.host_changes:
            _print(f"  {change.player}, {change.phase}: {change.command}")
    elif any(seat.ended != seat.played for seat in seats):
        print("The seed deals the roles that the game began with. Some changed in play, as shown.")
    else:
        print("The seed deals the roles that were played.")
    if promised is None:
        print(f"The opening post must give this hash: {game.seed_hash.strip()}")
    else:
        print("It has the hash that you gave.")
