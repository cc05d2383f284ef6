"""The command line.

Every command module is imported at start-up, so each imports its dependencies inside its function.
"""

import functools
import importlib
import io
import pkgutil
import sys
from collections.abc import Callable, Sequence

import typer

from modbot.cli import commands
from parsers.errors import PlainError


def _about() -> None:
    """Host games of forum Mafia unattended."""


@functools.cache
def _command_tree() -> Callable[..., object]:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    app.callback()(_about)
    for module in pkgutil.iter_modules(commands.__path__):
        source = importlib.import_module(f"{commands.__name__}.{module.name}")
        app.command(module.name)(getattr(source, module.name))
    return typer.main.get_command(app).main


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # On Windows, a file or a pipe would get a code page that cannot hold every name.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        _command_tree()(args=arguments, prog_name="modbot")
    except PlainError as error:
        print(f"modbot: {error}", file=sys.stderr)
        return 1
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    return 0
