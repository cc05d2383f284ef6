"""`modbot rehearse`: what the bot would have done on one day of an old thread."""

from pathlib import Path
from typing import Annotated

from typer import Option

from modbot.cli.options import AsJson, DeadPlayers, FirstPost, LastPost, PlayerList, Sources


def rehearse(
    sources: Sources,
    players: PlayerList,
    first: FirstPost = None,
    until: LastPost = None,
    dead: DeadPlayers = None,
    game: Annotated[
        Path | None, Option(metavar="FILE", help="A game file whose settings to use.")
    ] = None,
    full: Annotated[bool, Option("--full", help="Print every message whole.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show what the bot would have done on one day of an old thread. Nothing is sent."""
    import json

    from modbot.cli import counter, rehearsing
    from modbot.host import counting, rehearsal
    from parsers.players import roster_of

    settings = rehearsal.settings_in(game) if game else None
    thread = counter.read_thread(sources).posts
    seats = counter.read_seats(players, thread)
    gone = counter.dead_seats(seats, roster_of(seats), dead or [])
    posts = counting.posts_between(thread, first, until)
    result = rehearsal.rehearse_day(posts, seats, settings, gone)
    if as_json:
        print(json.dumps(result.to_json()))
    else:
        rehearsing.show(result, full=full)
