"""A host's commands from the command line and the console, passed through the store."""

from collections.abc import Mapping

import modbot.game.live.game as live
from modbot.game.live.inputs import Command
from modbot.host.games import Game
from modbot.host.outbound import commands
from modbot.store import Store
from modbot.store.commands import Answer, QueuedCommand


def withdraw_all(store: Store) -> None:
    """A command left for a bot that then died could do harm days later."""
    with store.transaction():
        for request in store.commands.waiting():
            store.commands.settle(request.id, Answer(False, "The bot restarted; nothing was done."))


def serve(store: Store, games: Mapping[str, Game]) -> bool:
    """Carry out each waiting command, once. True if there were any."""
    waiting = store.commands.waiting()
    for request in waiting:
        failure = f"The bot is not running {request.game}. Give its file to `modbot run`."
        if game := games.get(request.game):
            with game.deciding():
                # Its sender may have given up since the list was read.
                if store.commands.answer(request.id) is None:
                    store.commands.settle(request.id, _carry_out(store, game, request))
            failure = f"Nothing was done. {game.trouble.problem}"
        store.commands.settle(request.id, Answer(False, failure))
    return bool(waiting)


def _carry_out(store: Store, game: Game, request: QueuedCommand) -> Answer:
    if answer := commands.command(store, game, request.text):
        return answer
    before = set(game.wants.names)
    events = game.hear(Command(game.connection.site_now(), request.by, request.text))
    asked = set(game.wants.names) - before
    game.lookups.update(dict.fromkeys(asked, request.id))
    return Answer(*live.answer(events), final=not asked)
