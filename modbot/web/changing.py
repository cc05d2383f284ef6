"""Changes to a game that the bot has: its settings, its account's secrets, and its file."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from modbot.host.admission import Handover, hand_over
from modbot.host.config.drafts import changed_text
from modbot.host.config.gamefile import GameFile, read_game_file
from modbot.host.config.home import Home
from modbot.sites import facts_of
from modbot.store import Store
from modbot.store.journal import GameRecord
from modbot.web import logins, settings_form
from modbot.web.exchanges import BY
from parsers.errors import InputError, PlainError
from parsers.text import read_text


def own_file(home: Home, record: GameRecord) -> GameFile | None:
    """The game's file, if it is one that the console may write."""
    with suppress(InputError):
        return read_game_file(Path(record.file)) if home.holds(Path(record.file)) else None
    return None


def account_facts(home: Home, record: GameRecord) -> dict[str, Any]:
    file = own_file(home, record)
    secrets = file and file.contents.site.secrets and file.beside(file.contents.site.secrets)
    asked = (*facts_of(file.contents.site.engine).credentials, *logins.EXTRAS) if file else ()
    return {"own_file": file, "credentials": asked if secrets and home.holds(secrets) else ()}


def _hand_over(store: Store, path: Path, changes: Mapping[str, Any] | None = None) -> None:
    answer = hand_over(store, Handover(path, changes=changes or {}), BY)
    if not (answer.ok and answer.final):
        raise settings_form.in_words(InputError(answer.text.replace(f"{path}: ", "")))


def _try_files(store: Store, home: Home, game: Path, texts: Mapping[Path, str]) -> None:
    """Files that the bot refuses are put back, so that the game can still be restarted."""
    before = {path: read_text(path) for path in texts}
    try:
        for path, text in texts.items():
            home.write(path, text)
        _hand_over(store, game)
    except PlainError:
        for path, text in before.items():
            home.write(path, text)
        raise


def _change_rules(store: Store, home: Home, path: Path, form: Mapping[str, str]) -> None:
    if changes := settings_form.changes_in(form):
        # The file alone would not do: a command may have set what the file already says.
        _hand_over(store, path, changes)
        if home.holds(path):
            _try_files(store, home, path, {path: changed_text(path, changes)})


def _change_account(store: Store, home: Home, file: GameFile, form: Mapping[str, str]) -> None:
    hosts = logins.names_in(form.get("hosts", ""))
    texts = {file.path: changed_text(file.path, {"hosts": hosts or None})}
    site = file.contents.site
    if site.secrets and (secrets := logins.secrets_in(form, site.engine)):
        texts[file.beside(site.secrets)] = changed_text(file.beside(site.secrets), secrets)
    try:
        _try_files(store, home, file.path, texts)
    except InputError as error:
        raise InputError(logins.told(str(error), logins.secrets_in(form, site.engine))) from None


def change(store: Store, home: Home, record: GameRecord, form: Mapping[str, str]) -> None:
    """Do what a form of the settings page asks, or raise a `PlainError` that says why not."""
    if form.get("do") == "rules":
        _change_rules(store, home, Path(record.file), form)
    elif form.get("do") == "account" and (file := own_file(home, record)):
        _change_account(store, home, file, form)
    else:
        _hand_over(store, Path(record.file))
