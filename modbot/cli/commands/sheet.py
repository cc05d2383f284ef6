"""`modbot sheet`: import the ballots and orders that were sent through a form."""

from pathlib import Path
from typing import Annotated

import typer

from modbot.cli.options import Database


def sheet(
    game: Annotated[str, typer.Argument(help="The game's file, or its name.")],
    file: Annotated[Path, typer.Argument(help="The form's answers, downloaded as CSV.")],
    zone: Annotated[
        str, typer.Option(help="The spreadsheet's time zone, if its times name none.")
    ] = "",
    skip_unknown: Annotated[
        bool, typer.Option("--skip-unknown", help="Pass over rows whose code is nobody's.")
    ] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Show how each new row is read, and import nothing.")
    ] = False,
    db: Database = None,
) -> None:
    """Import ballots and orders from a form's spreadsheet."""
    from datetime import UTC, datetime

    from modbot.host.games import load_state
    from modbot.host.remote import ask, find_game
    from modbot.host.sheets import Upload, examine
    from modbot.store import Store, default_path
    from parsers.errors import PlainError
    from parsers.text import decode, read_bytes
    from wording import say

    text = decode(read_bytes(file))
    upload = Upload(text, datetime.fromtimestamp(file.stat().st_mtime, UTC), zone, skip_unknown)
    with Store.visit(db or default_path()) as store:
        name = find_game(store, game).id
        if check:
            found = examine(store, name, load_state(store, name)[0], upload)
            print(*found.rows, *found.report, say("sheets.only_checked"), sep="\n")
            return
        answer = ask(store, name, upload.command, "the command line")
    if not answer.ok:
        raise PlainError(answer.text)
    print(answer.text)
