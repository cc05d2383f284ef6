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
Sources = Annotated[
    list[str],
    typer.Argument(metavar="SOURCE...", help="A thread's URL, saved pages or a thread file."),
]
PlayerList = Annotated[Path, typer.Option(metavar="FILE", help="The player list, one seat a line.")]
FirstPost = Annotated[
    str | None,
    typer.Option("--from", metavar="POST", help="The day's first post: its id or #number."),
]
LastPost = Annotated[str | None, typer.Option(metavar="POST", help="The day's last post.")]
DeadPlayers = Annotated[
    list[str] | None, typer.Option(metavar="NAME,...", help="Players who are out of the game.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON for programs.")]
