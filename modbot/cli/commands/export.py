"""`modbot export`: a game as a web page, JSON or CSV."""

import io
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from modbot.cli.options import Database
from modbot.privacy import make_private
from parsers.errors import InputError


class Format(StrEnum):
    HTML = "html"
    JSON = "json"
    CSV = "csv"


class SheetName(StrEnum):
    VOTES = "votes"
    SEATS = "seats"
    POSTS = "posts"
    CLAIMS = "claims"
    LOG = "log"


def _format(file: Path | None, asked: Format | None) -> Format:
    if file is None:
        return asked or Format.JSON
    ending = file.suffix.casefold().removeprefix(".")
    allowed = [asked] if asked else list(Format)
    if ending not in allowed:
        raise InputError(f"{file} must end in {' or '.join(f'.{each}' for each in allowed)}.")
    return Format(ending)


def _write(file: Path, text: str, private: bool) -> None:
    # Without the mark, Excel misreads names that are not ASCII.
    encoding = "utf-8-sig" if file.suffix.casefold() == ".csv" else "utf-8"
    try:
        if private:
            file.touch(0o600)
            make_private(file)
        file.write_text(text, encoding=encoding, errors="replace", newline="")
    except OSError as error:
        raise InputError(f"Cannot write {file}: {error.strerror}.") from None


def _print(text: str) -> None:
    # On Windows, redirected output would be in a legacy code page, with CSV's line ends doubled.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
    print(text, end="")


def export(
    game: Annotated[str, typer.Argument(help="The game's file, or its name.")],
    file: Annotated[
        Path | None, typer.Argument(help="An .html, .json or .csv file. Without one, it prints.")
    ] = None,
    kind: Annotated[
        Format | None, typer.Option("--format", help="What to print. By default, json.")
    ] = None,
    table: Annotated[SheetName | None, typer.Option(help="For CSV. By default, votes.")] = None,
    secrets: Annotated[
        bool, typer.Option("--secrets", help="Add the roles, logs and seed to JSON or CSV.")
    ] = False,
    db: Database = None,
) -> None:
    """Save a game's public page, or its data. It holds no secret unless you ask."""
    from modbot.host.games import load_state
    from modbot.host.remote import find_game
    from modbot.store import Store, default_path
    from modbot.web import exports, history, pages
    from modbot.web.published import post_ids, published

    kind = _format(file, kind)
    if secrets and kind is Format.HTML:
        raise InputError("The public page never holds secrets. Export JSON or CSV for those.")
    if table and kind is not Format.CSV:
        raise InputError("--table is for CSV. Give a .csv file, or --format csv.")
    with Store.visit(db or default_path()) as store:
        record = find_game(store, game)
        journal = [*store.journal.events(record.id)] if secrets else published(store, record)
        secret = load_state(store, record.id)[0].secret if secrets else None
        seen = history.history_of(journal)
        posts = post_ids(store, record, seen.public)
    if kind is Format.HTML:
        text = pages.public_page(seen, record.thread, posts)
    elif kind is Format.JSON:
        text = exports.as_json(seen, record.thread, secret, journal)
    else:
        text = exports.as_csv(exports.sheets(seen, secret)[table or SheetName.VOTES])
    if file is None:
        _print(text)
    else:
        _write(file, text, private=secrets)
        print(f"Saved {file}")
