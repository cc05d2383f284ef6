"""`modbot scrape`: a thread as JSON."""

import sys
from typing import Annotated

import typer


def scrape(
    sources: Annotated[
        list[str],
        typer.Argument(metavar="SOURCE...", help="A thread's URL, or its saved pages or JSON."),
    ],
    zone: Annotated[
        str, typer.Option(help="The time zone of pages that do not state one, as Europe/Paris.")
    ] = "UTC",
    selector: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=CSS", help="Where a custom theme keeps something."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="The output is always JSON.")] = True,
) -> None:
    """Print the posts that players can see, oldest first, as a thread file."""
    from zoneinfo import ZoneInfo

    from modbot.sites.sources import read_sources
    from parsers.errors import InputError
    from parsers.pages.thread_file import dumps

    try:
        time_zone = ZoneInfo(zone)
    except (KeyError, ValueError, OSError):
        raise InputError(f'There is no time zone "{zone}". Use one like Europe/Paris.') from None
    thread = read_sources(
        sources,
        _show_progress if sys.stderr.isatty() else None,
        warn=lambda warning: print(f"modbot: {warning}", file=sys.stderr),
        zone=time_zone,
        selectors=_selectors(selector or []),
    )
    print(dumps(*thread))


def _selectors(options: list[str]) -> dict[str, str]:
    from parsers.errors import InputError
    from parsers.pages import SELECTORS

    selectors = {}
    for option in options:
        name, _, css = option.partition("=")
        if name not in SELECTORS or not css:
            raise InputError(f"Write --selector NAME=CSS, with one of: {', '.join(SELECTORS)}.")
        selectors[name] = css
    return selectors


def _show_progress(pages: int, posts: int) -> None:
    print(f"Page {pages}: {posts:,} posts", end="\r", file=sys.stderr, flush=True)
