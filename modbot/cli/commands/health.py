"""`modbot health`: is the bot well?"""

from typing import Annotated

import typer

from modbot.cli.options import Database


def health(
    db: Database = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Say how the bot and its games are doing. The exit status is 0 only if all is well."""
    import json

    from modbot.clock import RealClock
    from modbot.host.health import HEALTH, latest, problems
    from modbot.store import Store, default_path

    with Store.visit(db or default_path()) as store:
        report, wrong = latest(store), problems(store, RealClock().now())
    if as_json:
        details = HEALTH.dump_python(report, mode="json") if report else {}
        print(json.dumps({**details, "ok": not wrong, "problems": wrong}))
    else:
        for game in report.games if report else ():
            ends = f" until {game.deadline:%a %d %b %H:%M} UTC" if game.deadline else ""
            read = f"last read {game.last_read:%d %b %H:%M} UTC" if game.last_read else "not read"
            print(f"{game.game}: {game.phase}{ends}; {read}; {game.unsent} unsent")
        print("\n".join(wrong) or "All is well.")
    if wrong:
        raise typer.Exit(1)
