"""`modbot console`: the bot with all its games, and the browser."""

from typing import Annotated

import typer

from modbot.cli.options import ConsoleAddress, Database, LogFile


def console(
    db: Database = None,
    log: LogFile = None,
    address: ConsoleAddress = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
) -> None:
    """Start here: set up and host games in your browser. It remembers them, and stays up."""
    from modbot.cli.hosting import reporting_crashes
    from modbot.clock import RealClock
    from modbot.host import logs, service
    from modbot.host.bot import Bot
    from modbot.store import Store, default_path
    from modbot.store.database import InUse
    from modbot.web import serving

    database = db or default_path()
    try:
        store = Store.own(database)
    except InUse:
        url = serving.running_at(database)
        if url is None:
            raise
        print(f"modbot is running already, and its console is at {url}")
        if not no_browser:
            serving.open_browser(url, database)
        return
    with logs.logging_to(log), store:
        bot = Bot(store, RealClock())
        bot.note_unstarted(service.resume_remembered(bot))
        with reporting_crashes(), serving.console(database, bot.clock, address) as url:
            if not no_browser:
                serving.open_browser(url, database)
            service.serve(bot, stay=True)
