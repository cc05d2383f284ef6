"""`modbot backup`: a safe copy of the database."""

from pathlib import Path
from typing import Annotated

import typer

from modbot.cli.options import Database


def backup(
    target: Annotated[
        Path, typer.Argument(help="A new file, or a folder for a file named after the time.")
    ] = Path(),
    db: Database = None,
) -> None:
    """Copy every game to one file, even while the bot runs. The copy holds the roles."""
    from modbot.clock import RealClock
    from modbot.store import Store, default_path

    if target.is_dir():
        target /= f"modbot-{RealClock().now():%Y%m%d-%H%M%S}.db"
    with Store.visit(db or default_path()) as store:
        store.back_up(target)
    print(f"Saved {target}")
