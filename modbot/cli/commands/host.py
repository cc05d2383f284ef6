"""`modbot host`: a host's command to the running bot."""

from typing import Annotated

import typer

from modbot.cli.options import Database


def host(
    game: Annotated[str, typer.Argument(help="The game's file, or its name.")],
    command: Annotated[
        list[str] | None,
        typer.Argument(metavar="COMMAND...", help='As by PM: status, pause, "deadline -2h", help.'),
    ] = None,
    db: Database = None,
) -> None:
    """Give the running bot a host's command, and print its answer."""
    from modbot.host.remote import ask, find_game
    from modbot.store import Store, default_path
    from parsers.errors import PlainError

    with Store.visit(db or default_path()) as store:
        text = " ".join(command or ["status"])
        answer = ask(store, find_game(store, game).id, text, "the command line")
    if not answer.ok:
        raise PlainError(answer.text)
    print(answer.text)
