"""What `modbot run` and `modbot console` share."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from parsers.errors import PlainError

_CRASHED = 70


@contextmanager
def reporting_crashes() -> Iterator[None]:
    """A status of its own lets a service restart after a crash, but not a wrong password."""
    try:
        yield
    except PlainError:
        raise
    except Exception:
        logging.getLogger("modbot").exception("The bot has crashed. Nothing is lost.")
        raise typer.Exit(_CRASHED) from None
