"""A host's folder of templates and sentences, checked as it is loaded."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from jinja2 import TemplateSyntaxError, meta

from modbot.writeups.wording import SUFFIX, built_in, compiled, sandbox
from parsers.errors import InputError
from parsers.suggest import suggestion
from parsers.text import read_text
from parsers.toml import read_toml
from wording import catalogue


def facts_of(source: str) -> list[str]:
    """The names of the facts that a template uses."""
    return sorted(meta.find_undeclared_variables(sandbox().parse(source)))


def _check(name: str, source: str, place: str) -> None:
    sentences = catalogue.sentences()
    if name not in built_in() and name not in sentences:
        near = suggestion(name, [*built_in(), *sentences])
        raise InputError(
            f"{place}: there is no such template or sentence.{near} `modbot sentences` lists them."
        )
    if not source.strip():
        raise InputError(f"{place} is empty. Write your wording in it, or delete it.")
    try:
        compiled(source, True) if name in built_in() else catalogue.compiled(source)
    except TemplateSyntaxError as error:
        raise InputError(f"{place}, line {error.lineno}: {error.message}") from None
    if name in sentences:
        known = facts_of(sentences[name])
        for fact in facts_of(source):
            if fact not in known:
                raise InputError(
                    f'{place}: this sentence has no "{fact}".{suggestion(fact, known)} '
                    f"It has: {', '.join(known) or 'nothing to fill in'}."
                )


def _entries(table: Mapping[str, Any], path: Path, within: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        name = within + key.strip().casefold()
        if isinstance(value, dict):
            yield from _entries(value, path, f"{name}.")
        elif isinstance(value, str):
            yield name, value
        else:
            raise InputError(f"{path}: {name}: put your wording in quotes.")


def _in_file(path: Path) -> Iterator[tuple[str, str, str]]:
    """Each override's name and source, and where to say that it is."""
    file = path.name.casefold()
    if file.startswith(".") or file.endswith("~"):
        return
    if SUFFIX in file:
        yield file.partition(SUFFIX)[0], read_text(path), str(path)
    # The folder may be the game's own, with other TOML files in it.
    elif file.startswith("sentences") and file.removesuffix(".txt").endswith(".toml"):
        for name, source in _entries(read_toml(path), path):
            yield name, source, f"{path}: {name}"


def load_overrides(folder: Path) -> dict[str, str]:
    """`NAME.j2` files, and the many short ones in `sentences.toml`."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder of templates.")
    overrides: dict[str, str] = {}
    for path in sorted(folder.iterdir()):
        for name, source, place in _in_file(path):
            _check(name, source, place)
            if name in overrides:
                raise InputError(f"{place}: {name} is worded twice in {folder}. Keep one.")
            overrides[name] = source
    return overrides
