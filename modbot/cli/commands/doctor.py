"""`modbot doctor`: try a game's site before the game."""

from typing import Annotated

import typer

from modbot.cli.options import GameFileArgument


def doctor(
    file: GameFileArgument,
    post: Annotated[
        bool, typer.Option("--post", help="Also post, edit, lock and unlock in the game's thread.")
    ] = False,
) -> None:
    """Try everything that the game will need. It sends the first host a test PM."""
    from modbot.clock import RealClock
    from modbot.host.bot import connection_for
    from modbot.host.config.doctor import examine
    from modbot.host.config.gamefile import read_game_file

    game, well = read_game_file(file), True
    for finding in examine(game, connection_for(game, RealClock()), post):
        print(f"{'ok    ' if finding.ok else 'FAILED'} {finding.check}: {finding.text}", flush=True)
        well &= finding.ok
    if not well:
        raise typer.Exit(1)
    if not post and not game.contents.site.relay:
        print("Add --post to try posting, editing and locking in the thread too.")
