"""`modbot run`, from the files on its command line to a clean exit."""

import logging
import logging.handlers
import signal
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote_plus

from modbot.host.bot import Bot
from modbot.host.config.gamefile import GameFile, read_game_file
from modbot.host.jobs import in_words
from modbot.host.runner import Runner
from modbot.store import StoreError
from parsers.errors import InputError, PlainError

log = logging.getLogger(__name__)


class _Redacting(logging.Formatter):
    """modbot logs no secret, but a library's error might quote one."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(message)s", "%Y-%m-%d %H:%M:%S")
        forms = {form for secret in secrets for form in (secret, quote_plus(secret)) if form}
        self._secrets = sorted(forms, key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in self._secrets:
            line = line.replace(secret, "[secret]")
        return line


@contextmanager
def logging_to(path: Path | None, files: Sequence[GameFile]) -> Iterator[None]:
    """Log to standard error, and to a file that never passes 4 MB with its three older parts."""
    handlers: list[logging.Handler] = [logging.StreamHandler()]
    if path:
        try:
            handlers.append(logging.handlers.RotatingFileHandler(path, "a", 1_000_000, 3, "utf-8"))
        except OSError as error:
            raise InputError(f"Cannot write the log to {path}: {error.strerror}.") from None
    formatter = _Redacting(secret for file in files for secret in file.secrets.values())
    logging.getLogger("modbot").setLevel(logging.INFO)
    for handler in handlers:
        handler.setFormatter(formatter)
        logging.root.addHandler(handler)
    try:
        yield
    finally:
        for handler in handlers:
            logging.root.removeHandler(handler)
            handler.close()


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
    log.info("Every game is over." if bot.finished else "Stopped. Run it again to play on.")
