"""Finds a setup, merges it over what it extends, and checks it."""

import importlib
import pkgutil
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType
from typing import Any

import setups
from modbot.game import effects, rulebooks
from modbot.game.engine import cards, phases, standing
from modbot.game.engine.orders import intake
from modbot.game.engine.referee import Referee
from modbot.game.roles.library import Library
from modbot.game.roles.schema import Setup
from modbot.game.roles.vocabulary import Vocabulary
from modbot.setup.files import read_toml, suggestion, validate
from modbot.setup.presets import settings_of
from modbot.setup.proofing import faults
from modbot.setup.shorthand import Expander
from modbot.setup.stored import codec
from parsers.errors import InputError
from parsers.names import name_key

SHIPPED = Path(setups.__file__).parent
_CASTS = ("cast", "grid", "fill", "players", "lineups", "dealer")
_CHOICES = ("reveal", "flip")
_OWN = ("name", "title")
_SPARES = "spares"
"""A shipped file's key. Its roles have names that hosts' files may already use for their own."""
_SPARE_KINDS = ("roles", "modifiers")
_WORKINGS = {"abilities", "chats", "effects", "fails", "goal", "immune", "includes", "knows"}
_WORKINGS |= {"requires", "traits", "triggers"}


def _modules() -> Iterator[ModuleType]:
    yield from (intake, cards, phases, standing)
    for package in (effects, rulebooks):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            yield importlib.import_module(module.name)
    for entry in entry_points(group="modbot.effects"):
        yield entry.load()


@cache
def vocabulary() -> Vocabulary:
    """The built-in words, and those of modules registered under `modbot.effects`."""
    return Vocabulary.of(_modules())


def shipped_setups() -> dict[str, Path]:
    """The rulebooks and ready-made setups by name. Their parts lie in other folders."""
    return {
        path.stem: path for path in sorted([*SHIPPED.glob("*.toml"), *SHIPPED.glob("open/*.toml")])
    }


def _find(name: str, folder: Path) -> Path:
    path = folder / Path(name).expanduser()
    if name.lower().endswith(".toml"):
        return path if path.exists() or not (SHIPPED / name).exists() else SHIPPED / name
    known = {name_key(key): found for key, found in shipped_setups().items()}
    if name_key(name) in known:
        return known[name_key(name)]
    if path.is_file():
        return path
    fix = suggestion(name, shipped_setups()) or f" There are: {', '.join(shipped_setups())}."
    raise InputError(f'There is no setup "{name}".{fix} A file\'s name must end in .toml.')


def _merged(base: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """Tables merge key by key, and `false` in place of a table removes it."""
    merged = dict(base)
    for key, value in over.items():
        if not isinstance(merged.get(key), dict) or not (isinstance(value, dict) or value is False):
            merged[key] = value
        elif value is False:
            del merged[key]
        else:
            merged[key] = _merged(merged[key], value)
    return merged


def _defined_anew(own: Mapping[str, Any], base: Mapping[str, Any]) -> dict[str, Any]:
    """`false` for each spare role or modifier that `own` does not adjust, but defines."""
    return {
        kind: {
            name: False
            for name, entry in own[kind].items()
            if base.get(_SPARES, {}).get(f"{kind}.{name}")
            and isinstance(entry, dict)
            and ("like" in entry or ("card" in entry and entry.keys() & _WORKINGS))
        }
        for kind in _SPARE_KINDS
        if isinstance(own.get(kind), dict) and kind in base
    }


def _words_in(data: object) -> Iterator[str]:
    """Its keys and strings, less the keys that only remove something."""
    if isinstance(data, dict):
        data = [part for entry in data.items() if entry[1] is not False for part in entry]
    if isinstance(data, list):
        yield from (word for part in data for word in _words_in(part))
    elif isinstance(data, str):
        yield data


def _raw(path: Path, written: list[str], within: tuple[Path, ...] = ()) -> dict[str, Any]:
    """A file's own keys over those of the files that it extends.

    A new cast replaces the old, and is closed unless its own file says otherwise. What a host's
    files say is added to `written`.
    """
    if path.resolve() in within:
        raise InputError(f"{path}: extends: it extends itself. Remove the loop.")
    own = {
        key.casefold(): value.casefold()
        if key.casefold() in _CHOICES and isinstance(value, str)
        else value
        for key, value in read_toml(path).items()
    }
    if not own:
        raise InputError(
            f'{path}: it is empty. Give it a cast, or a line such as extends = "salem".'
        )
    if SHIPPED not in path.parents:
        written += _words_in(own)
    spare = SHIPPED in path.parents and own.pop(_SPARES, False)
    kinds = _SPARE_KINDS if spare else ()
    spares = {f"{kind}.{name}": True for kind in kinds for name in own.get(kind, ())}
    parents = own.pop("extends", [] if SHIPPED in path.parents else "normal")
    parents = parents if isinstance(parents, list) else [parents]
    base: dict[str, Any] = {}
    for parent in parents:
        try:
            found = _find(str(parent), path.parent)
        except InputError as error:
            raise InputError(f"{path}: extends: {error}") from None
        base = _merged(base, _raw(found, written, (*within, path.resolve())))
    anew = _defined_anew(own, base)
    base = _merged(base, anew)
    own[_SPARES] = {f"{kind}.{name}": False for kind in anew for name in anew[kind]} | spares
    dropped = (*_OWN, *((*_CASTS, "reveal") if own.keys() & set(_CASTS) else ()))
    return _merged({key: value for key, value in base.items() if key not in dropped}, own)


def _load(path: Path) -> Setup:
    written: list[str] = []
    raw = _raw(path, written)
    del raw[_SPARES]
    macros = raw.get("effects", {})
    try:
        data = Expander(macros if isinstance(macros, dict) else {}).setup(raw)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    setup = validate(codec(), {"name": path.stem, "title": path.stem} | data, str(path))
    if found := faults(Library(setup, vocabulary()), "\n".join(written)):
        raise InputError("\n".join(f"{path}: {fault}" for fault in dict.fromkeys(found)))
    if SHIPPED not in path.parents:
        settings_of(setup, str(path))
    return setup


_load_shipped = cache(_load)


def load_setup(name: str | Path, base: Path | None = None) -> Setup:
    """A ready-made setup by name, or a host's file, whose path may be relative to `base`."""
    path = _find(str(name), base or Path())
    return _load_shipped(path) if SHIPPED in path.parents else _load(path)


def referee_for(setup: Setup) -> Referee:
    return Referee(setup, vocabulary())
