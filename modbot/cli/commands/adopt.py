"""`modbot adopt`: take over a game that is under way."""

from typing import Annotated

import typer

from modbot.cli.options import Database, GameFileArgument


def adopt(
    file: GameFileArgument,
    yes: Annotated[bool, typer.Option("--yes", help="Accept the tally unasked.")] = False,
    db: Database = None,
) -> None:
    """Take over a game under way, from its file's [adopt] part. It shows the tally first."""
    from modbot.cli.commands.add import add
    from modbot.clock import RealClock
    from modbot.host.bot import Bot
    from modbot.host.config import adoption
    from modbot.host.config.gamefile import read_game_file
    from modbot.store import Store, default_path
    from modbot.store.database import InUse

    def agree(standing: str) -> bool:
        print(standing)
        return yes or typer.confirm("\nIs that right?")

    game = read_game_file(file)
    try:
        store = Store.own(db or default_path())
    except InUse:
        if game.contents.adopt is None:
            raise
        add(file, yes, db)
        return
    with store:
        taken = adoption.adopt(Bot(store, RealClock()), game, agree)
    print(f"Adopted. To play on: modbot run {file}" if taken else "Nothing was stored or posted.")
