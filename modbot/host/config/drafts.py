"""A new game in the making. It is an ordinary game file, with notes of how far it has come."""

import hashlib
import secrets
import shutil
from collections.abc import Iterator, Mapping, MutableMapping
from dataclasses import dataclass, field, fields, replace
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import TypeAdapter

from modbot.game.live.settings import Settings
from modbot.game.roles.schema import Setup
from modbot.host.config.doctor import Finding
from modbot.host.config.gamefile import GameFile, game_file_from, read_game_file
from modbot.host.config.home import Home, slug
from modbot.setup import load_setup
from modbot.setup.blueprint import Blueprint
from modbot.setup.files import read_toml
from parsers.errors import InputError
from parsers.text import read_text

SETUP_FILE = "setup.toml"
_NOTES_FILE = "notes.json"
_HEADING = "# A game for modbot, written by its console. docs/game-file.md has every setting.\n\n"
_STAND_IN = {
    "thread": "https://forum.example.org/",
    "site": {"engine": "phpbb", "username": "Host"},
}


@dataclass(frozen=True)
class Notes:
    done: tuple[str, ...] = ()
    """The steps that have been checked."""
    findings: tuple[Finding, ...] = ()
    members: Mapping[str, bool] = field(default_factory=dict)
    """Whether the site knows each name that was looked up."""
    blueprint: Blueprint | None = None


_NOTES = TypeAdapter(Notes)


def lay_over(table: MutableMapping[str, Any], changes: Mapping[str, Any]) -> None:
    """Tables change key by key, and None removes a key."""
    for key, value in changes.items():
        if isinstance(value, Mapping):
            if not isinstance(table.get(key), MutableMapping):
                table[key] = {}
            lay_over(table[key], value)
            if not table[key]:
                del table[key]
        elif value is None:
            table.pop(key, None)
        else:
            table[key] = value


def changed_text(path: Path, changes: Mapping[str, Any]) -> str:
    """A game file's text with other settings. Its comments and order stay."""
    try:
        document = tomlkit.parse(read_text(path))
    except tomlkit.exceptions.ParseError as error:
        raise InputError(f"{path}, line {error.line}: mend this line by hand first.") from None
    lay_over(document, changes)
    return tomlkit.dumps(document)


def notes_beside(game_file: Path) -> Notes:
    path = game_file.with_name(_NOTES_FILE)
    return _NOTES.validate_json(path.read_bytes()) if path.is_file() else Notes()


@dataclass(frozen=True, slots=True)
class GameDraft:
    home: Home
    id: str

    @property
    def path(self) -> Path:
        return self.home.drafts / self.id / "game.toml"

    @property
    def keys(self) -> dict[str, Any]:
        return read_toml(self.path)

    @property
    def revision(self) -> str:
        return hashlib.sha256(self.path.read_bytes()).hexdigest()[:12]

    @property
    def notes(self) -> Notes:
        return notes_beside(self.path)

    def note(self, notes: Notes) -> None:
        self.home.write(self.path.with_name(_NOTES_FILE), _NOTES.dump_json(notes).decode())

    def mark(self, step: str, done: bool = True) -> None:
        notes = self.notes
        others = [each for each in notes.done if each != step]
        self.note(replace(notes, done=(*others, *[step] * done)))

    def file(self, changes: Mapping[str, Any] | None = None) -> GameFile:
        """As it would be with these changes. A made-up site stands in until it has its own."""
        keys: dict[str, Any] = {}
        for layer in (_STAND_IN, self.keys, changes or {}):
            lay_over(keys, layer)
        try:
            file = game_file_from(keys, self.path)
        except InputError as error:
            raise self.plain(error) from None
        # Those in the environment may be for another site.
        return file if file.contents.site.secrets else replace(file, secrets={})

    def plain(self, error: Exception) -> InputError:
        """The error without the names of files that the host has never seen."""
        text = str(error)
        for path in (self.path, self.path.with_name(SETUP_FILE)):
            text = text.replace(f"{path}: ", "")
        return InputError(text)

    def setup(self) -> Setup | None:
        name = self.keys.get("setup")
        return load_setup(name, self.path.parent) if name else None

    def settings(self, changes: Mapping[str, Any] | None = None) -> Settings:
        file = self.file(changes)
        name = file.contents.setup
        return file.settings(load_setup(name, self.path.parent).game if name else {})

    def change(self, changes: Mapping[str, Any]) -> None:
        """Nothing is kept unless the file can still be read."""
        self.settings(changes)
        self.home.write(self.path, changed_text(self.path, changes))

    def copy_out(self, changes: Mapping[str, Any]) -> Path:
        """Give the game a folder of its own, and return its file there."""
        stem = slug(self.keys.get("title", "")) or "game"
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        name = next(name for name in names if not (self.home.games / name).exists())
        # A game called "setup" must not overwrite its setup.
        path = self.home.games / name / f"{name}{'-game' * (name == 'setup')}.toml"
        self.home.write(path, changed_text(self.path, changes))
        if self.keys.get("setup") == SETUP_FILE:
            for each in (SETUP_FILE, _NOTES_FILE):
                self.home.write(path.with_name(each), read_text(self.path.with_name(each)))
        return path

    def discard(self) -> None:
        shutil.rmtree(self.path.parent)


def drafts_in(home: Home) -> Iterator[GameDraft]:
    """The newest first."""
    paths = sorted(home.drafts.glob("*/game.toml"), key=lambda path: -path.stat().st_mtime)
    return (GameDraft(home, path.parent.name) for path in paths)


def new_draft(home: Home, like: Path | None = None) -> GameDraft:
    """`like` is an earlier game's file, whose community's settings are copied."""
    keys = _community(read_game_file(like)) if like else {}
    draft = GameDraft(home, secrets.token_hex(4))
    home.write(draft.path, _HEADING)
    draft.change(keys)
    return draft


def _community(file: GameFile) -> dict[str, Any]:
    contents, site = file.contents, file.contents.site
    keys = {each.name: file.rules.get(each.name) for each in fields(Settings)}
    keys["hosts"] = list(contents.hosts) or None
    keys["templates"] = str(file.beside(contents.templates)) if contents.templates else None
    keys["site"] = {
        "engine": site.engine,
        "username": site.username,
        "poll": f"{site.poll.total_seconds():.0f}s",
        "keep_mail": site.keep_mail or None,
        "relay": site.relay or None,
        "options": site.options,
        "selectors": site.selectors,
    }
    copied: dict[str, Any] = {}
    lay_over(copied, keys)
    own = {
        "mode": None,
        "flavour": None,
        "form": {"url": None},
        "signups": {"seats": None},
        "chats": {"places": None, "links": None},
    }
    lay_over(copied, own)
    return copied
