"""`modbot run`: host games."""

from pathlib import Path
from typing import Annotated

import typer

from modbot.cli.options import Database

_CRASHED = 70


def run(
    files: Annotated[list[Path], typer.Argument(metavar="GAME_FILE...", help="One for each game.")],
    db: Database = None,
    log: Annotated[Path | None, typer.Option(help="Also write the log to this file.")] = None,
    stay: Annotated[bool, typer.Option("--stay", help="Keep running after the games end.")] = False,
    address: Annotated[
        str | None,
        typer.Option("--console", metavar="HOST:PORT", help="By default, 127.0.0.1:8642."),
    ] = None,
    no_console: Annotated[bool, typer.Option("--no-console", help="Serve no pages.")] = False,
) -> None:
    """Host games until they end. Stop it at any time: it carries on when run again."""
    import logging
    from contextlib import nullcontext

    from modbot.clock import RealClock
    from modbot.host import service
    from modbot.host.bot import Bot
    from modbot.store import Store, default_path
    from modbot.web.serving import console
    from parsers.errors import PlainError

    games, problems = service.read_all(files)
    if not games:
        raise PlainError("\n".join(problems))
    with service.logging_to(log, games), Store.own(db or default_path()) as store:
        bot = Bot(store, RealClock())
        problems += service.add_all(bot, games)
        if not bot.games:
            raise PlainError("\n".join(problems))
        bot.note_unstarted(problems)
        try:
            with nullcontext() if no_console else console(store.path, bot.clock, address):
                service.serve(bot, stay)
        except PlainError:
            raise
        except Exception:
            # A status of its own lets a service restart after a crash, but not a wrong password.
            logging.getLogger("modbot").exception("The bot has crashed. Nothing is lost.")
            raise typer.Exit(_CRASHED) from None
