"""The bot as a program, from its game files to a clean exit."""

import logging
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from modbot.host import logs
from modbot.host.admission import remembered
from modbot.host.bot import Bot, record_for
from modbot.host.config.gamefile import GameFile, read_game_file
from modbot.host.jobs import in_words
from modbot.host.runner import Runner
from modbot.store import StoreError
from parsers.errors import InputError, PlainError

log = logging.getLogger(__name__)


def read_all(paths: Sequence[Path]) -> tuple[list[GameFile], list[str]]:
    """The files that can be read, and what is wrong with the others."""
    files, problems = [], []
    for path in paths:
        try:
            files.append(read_game_file(path))
        except InputError as error:
            problems.append(str(error))
    return files, problems


def add_all(bot: Bot, files: Sequence[GameFile]) -> list[str]:
    """Add each game that can run, and return why the others cannot."""
    problems = []
    for file in files:
        try:
            game = bot.add(file)
        except StoreError:
            raise
        except Exception as error:
            problem = in_words(error)
            named = len(files) == 1 or str(file.path) in problem
            problems.append(problem if named else f"{file.path}: {problem}")
        else:
            log.info("%s: %s, at %s", game.id, game.state.public.phase.label, game.thread)
    bot.wake_sleepers()
    return problems


def resume_remembered(bot: Bot, only_handed: bool = False) -> list[str]:
    """Resume the stored games that were not added, and return why any cannot run."""
    problems = []
    for record in remembered(bot.store, only_handed):
        if record.id in bot.games:
            continue
        try:
            file = read_game_file(Path(record.file))
            logs.hide(file.secrets.values())
            if record_for(file, bot.store.journal.games()) != record:
                raise InputError("It no longer describes that game.")
            bot.add(file)
        except StoreError:
            raise
        except Exception as error:
            if not record.over:
                why = in_words(error).removeprefix(f"{record.file}: ")
                problems.append(f"{record.id} cannot go on from {record.file}: {why}")
    bot.wake_sleepers()
    return problems


@contextmanager
def _stopped_by_signals(runner: Runner) -> Iterator[None]:
    numbers = (signal.SIGINT, signal.SIGTERM)
    before = [signal.signal(number, lambda *_: runner.stop()) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)


def serve(bot: Bot, stay: bool = False) -> None:
    """Run until a signal, or until nothing is left to do. Call it on the main thread."""
    with Runner(bot) as runner, _stopped_by_signals(runner):
        runner.run(done=None if stay else lambda: bot.finished)
    if refusals := [
        bot_account.trouble.problem or ""
        for bot_account in bot.bot_accounts.values()
        if bot_account.locked_out
    ]:
        raise PlainError("\n".join(refusals))
    log.info(
        "Every game is over." if bot.finished and not stay else "Stopped. Run it again to play on."
    )
