"""`modbot run`: host games."""

from pathlib import Path
from typing import Annotated

import typer

from modbot.cli.options import ConsoleAddress, Database, LogFile


def run(
    files: Annotated[list[Path], typer.Argument(metavar="GAME_FILE...", help="One for each game.")],
    db: Database = None,
    log: LogFile = None,
    stay: Annotated[bool, typer.Option("--stay", help="Keep running after the games end.")] = False,
    address: ConsoleAddress = None,
    no_console: Annotated[bool, typer.Option("--no-console", help="Serve no pages.")] = False,
) -> None:
    """Host games until they end. Stop it at any time: it carries on when run again."""
    from contextlib import nullcontext

    from modbot.cli.hosting import reporting_crashes
    from modbot.clock import RealClock
    from modbot.host import logs, service
    from modbot.host.bot import Bot
    from modbot.store import Store, default_path
    from modbot.web.serving import console
    from parsers.errors import PlainError

    games, problems = service.read_all(files)
    if not games:
        raise PlainError("\n".join(problems))
    with logs.logging_to(log, games), Store.own(db or default_path()) as store:
        bot = Bot(store, RealClock())
        problems += service.add_all(bot, games)
        problems += service.resume_remembered(bot, only_handed=True)
        if not bot.games:
            raise PlainError("\n".join(problems))
        bot.note_unstarted(problems)
        pages = nullcontext() if no_console else console(store.path, bot.clock, address)
        with reporting_crashes(), pages:
            service.serve(bot, stay)
