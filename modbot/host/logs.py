"""The bot's log, which no secret may reach."""

import logging
import logging.handlers
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote_plus

from modbot.host.config.gamefile import GameFile
from parsers.errors import InputError


class _Redacting(logging.Formatter):
    """modbot logs no secret, but a library's error might quote one."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets: list[str] = []

    def hide(self, secrets: Iterable[str]) -> None:
        forms = {form for secret in secrets for form in (secret, quote_plus(secret)) if form}
        self._secrets = sorted({*forms, *self._secrets}, key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in self._secrets:
            line = line.replace(secret, "[secret]")
        return line


def hide(secrets: Iterable[str]) -> None:
    """Keep these out of the log from now on."""
    listed = list(secrets)
    for handler in logging.root.handlers:
        if isinstance(handler.formatter, _Redacting):
            handler.formatter.hide(listed)


@contextmanager
def logging_to(path: Path | None, files: Iterable[GameFile] = ()) -> Iterator[None]:
    """Log to standard error, and to a file that never passes 4 MB with its three older parts."""
    handlers: list[logging.Handler] = [logging.StreamHandler()]
    if path:
        try:
            handlers.append(logging.handlers.RotatingFileHandler(path, "a", 1_000_000, 3, "utf-8"))
        except OSError as error:
            raise InputError(f"Cannot write the log to {path}: {error.strerror}.") from None
    formatter = _Redacting()
    formatter.hide(secret for file in files for secret in file.secrets.values())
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
