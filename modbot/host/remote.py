"""The bot as seen from another thread or process, through `Store.visit`."""

import time
from pathlib import Path

from modbot.setup.files import suggestion
from modbot.store import Store
from modbot.store.commands import Answer
from modbot.store.journal import GameRecord
from parsers.errors import InputError, PlainError
from wording import say

_LOOK_EVERY = 0.05


def find_game(store: Store, name: str) -> GameRecord:
    """The game of this name, or the latest one that was run from this file."""
    records = store.journal.games()
    path = str(Path(name).resolve())
    for record in reversed(records):
        if record.file == path or record.id == name.casefold():
            return record
    names = [record.id for record in records]
    known = suggestion(name, names) or f" Its games are: {', '.join(names) or 'none yet'}."
    raise InputError(f'{store.path} has no game "{name}".{known}')


def ask(store: Store, game: str, text: str, by: str, timeout: float = 30) -> Answer:
    """Give the running bot a command, and wait in real time for its answer."""
    if not store.is_owned():
        raise PlainError(say("running.start_it"))
    with store.transaction():
        request = store.commands.add(game, by, text)
    give_up = time.monotonic() + timeout
    while True:
        answer, late = store.commands.answer(request), time.monotonic() > give_up
        if answer and (answer.final or late):
            return answer
        if late:
            with store.transaction():
                silence = Answer(False, str(say("running.no_answer")))
                store.commands.settle(request, silence)
        time.sleep(_LOOK_EVERY)
