"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Database = Annotated[
    Path | None,
    typer.Option("--db", help="The database. By default MODBOT_DB, or one in your data folder."),
]
GameFileArgument = Annotated[Path, typer.Argument(metavar="GAME_FILE", help="The game file.")]
LogFile = Annotated[Path | None, typer.Option(help="Also write the log to this file.")]
ConsoleAddress = Annotated[
    str | None, typer.Option("--console", metavar="HOST:PORT", help="By default, 127.0.0.1:8642.")
]
