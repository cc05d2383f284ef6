"""`modbot preview`: see a game's posts before anybody else does."""

from pathlib import Path
from typing import Annotated

import typer

from modbot.cli.options import GameFileArgument


def preview(
    file: GameFileArgument,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out",
            "-o",
            metavar="FILE",
            help="By default GAME-preview.html, beside the game file.",
        ),
    ] = None,
) -> None:
    """Write a page with the opening post, each role PM, a tally and writeups. Nothing is sent."""
    from modbot.host.config.gamefile import read_game_file
    from modbot.host.config.preview import preview_page
    from parsers.errors import InputError

    page = preview_page(read_game_file(file))
    out = out or file.with_name(f"{file.stem}-preview.html")
    if out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"--out {out}: give a file name that ends in .html.")
    try:
        out.write_text(page, "utf-8")
    except OSError as error:
        raise InputError(f"{out} cannot be written: {error.strerror}.") from None
    print(f"Wrote {out}. Open it in your browser.")
