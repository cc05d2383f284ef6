"""`modbot add`: hand a game to the running bot."""

from typing import Annotated

import typer

from modbot.cli.options import Database, GameFileArgument


def add(
    file: GameFileArgument,
    yes: Annotated[
        bool, typer.Option("--yes", help="Accept an adopted game's tally unasked.")
    ] = False,
    db: Database = None,
) -> None:
    """Hand a game file to the running bot, which starts and remembers it, or reads it again."""
    from modbot.clock import RealClock
    from modbot.host.admission import Handover, hand_over
    from modbot.host.bot import record_for
    from modbot.host.config import adoption
    from modbot.host.config.gamefile import read_game_file
    from modbot.store import Store, default_path
    from parsers.errors import PlainError

    game, database = read_game_file(file), db or default_path()
    stopped = PlainError("The bot is not running. Start it with `modbot console`, then try again.")
    if not database.is_file():
        raise stopped
    with Store.visit(database) as store:
        if not store.is_owned():
            raise stopped
        record = record_for(game, store.journal.games())
        adopting = game.contents.adopt is not None and (record is None or record.over)
        if adopting:
            print(adoption.foresee(game, RealClock(), database.parent))
            if not (yes or typer.confirm("\nIs that right?")):
                print("Nothing was stored or posted.")
                return
        answer = hand_over(store, Handover(file.resolve(), adopting), "the command line")
    if not answer.ok:
        raise PlainError(answer.text)
    print(answer.text)
