"""A host's commands from the command line and the console, passed through the store.

One that would change the game is held until the site has been read up to its time.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

import modbot.game.live.game as live
from modbot.game.live.commands import VERBS
from modbot.game.live.events.secret import Commanded
from modbot.game.live.inputs import Command
from modbot.host import sheets
from modbot.host.games import Game
from modbot.host.outbound import commands
from modbot.store import Store
from modbot.store.commands import Answer, QueuedCommand
from wording import say

_FORCED = re.compile(r"(?is)\s*force\s+(.+)")
_CLOCK_GRAIN = timedelta(seconds=1)
"""A site tells its time in whole seconds, so it may be this much later there than is known."""
_ASKER_LEAVES = timedelta(seconds=30)


def withdraw_all(store: Store) -> None:
    """A command left for a bot that then died could do harm days later."""
    with store.transaction():
        for request in store.commands.waiting():
            store.commands.settle(request.id, Answer(False, str(say("running.restarted"))))


def serve(store: Store, games: Mapping[str, Game]) -> bool:
    """Take each waiting command, once. True if there were any."""
    waiting = store.commands.waiting()
    for request in waiting:
        game = games.get(request.game)
        if game is None:
            failure = say("running.no_such_game", game=request.game)
        else:
            with game.deciding():
                # Its sender may have given up since the list was read.
                if store.commands.answer(request.id) is None:
                    store.commands.settle(request.id, _take(store, game, request))
            failure = say("running.nothing_done", why=game.trouble.problem)
        store.commands.settle(request.id, Answer(False, str(failure)))
    return bool(waiting)


def unforced(text: str) -> str:
    forced = _FORCED.fullmatch(text)
    return forced[1] if forced else text


def only_answers(events: Sequence[live.Event]) -> bool:
    """Whether nothing changes. A command that fails may rest on something that is unread."""
    return bool(events) and all(
        isinstance(event, Commanded) and (event.ok or not VERBS.begin(event.text))
        for event in events
    )


def _take(store: Store, game: Game, request: QueuedCommand) -> Answer:
    if answer := sheets.command(store, game, request.text):
        return answer
    if answer := commands.command(store, game, request.text):
        return answer
    now = game.connection.site_now()
    if (text := unforced(request.text)) != request.text:
        return _carry_out(game, replace(request, text=text), now)
    if game.record.over:
        return _carry_out(game, request, now)
    events = game.foresee(Command(now, request.by, request.text))
    if only_answers(events):
        game.commit(events)
        return Answer(*live.answer(events))
    store.commands.hold(request.id, now + _CLOCK_GRAIN)
    game.held = store.commands.held(game.id)
    game.given_at[request.id] = game.connection.clock.now()
    return Answer(True, str(say("running.command_waits")), final=False)


def redate(store: Store, game: Game) -> None:
    """The site has just told its time, which a bot that was starting or asleep did not know."""
    for request in game.held:
        if given := game.given_at.get(request.id):
            store.commands.hold(request.id, given + game.connection.skew + _CLOCK_GRAIN)
    game.held, game.given_at = store.commands.held(game.id), {}


def release(store: Store, game: Game, at: datetime) -> None:
    """Carry out the oldest held command, as of this time. Call it while `deciding`."""
    request, *game.held = game.held
    store.commands.hold(request.id, None)
    answer = _carry_out(game, request, at)
    store.commands.conclude(request.id, answer)
    if not answer.ok and game.connection.site_now() - (request.held_from or at) > _ASKER_LEAVES:
        game.alert(say("running.command_failed", command=request.text, why=answer.text))


def _carry_out(game: Game, request: QueuedCommand, at: datetime) -> Answer:
    before = set(game.wants.names)
    events = game.hear(Command(at, request.by, request.text))
    asked = set(game.wants.names) - before
    game.lookups.update(dict.fromkeys(asked, request.id))
    return Answer(*live.answer(events), final=not asked)
