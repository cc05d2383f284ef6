"""The templates, a host's overrides of them, and the sandbox in which both run."""

import re
import tomllib
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateSyntaxError, pass_context
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup, escape

from parsers.errors import InputError
from parsers.text import read_text
from parsers.times import length_in_words, moment_in_words
from wording import Sentence
from wording.catalogue import Voice, sentences, series, speaking

PostUrl = Callable[[str], str | None]
SUFFIX = ".j2"

_SPACES = re.compile(r"\s+")
_ADDRESS = re.compile(r"(https?://[^\s<>\"]*[^\s<>\".,;:!?)])")


def _one_line(value: object) -> object:
    """A value cannot start a line of its own, where it might pass for the host's words."""
    if value is None:
        return ""
    return value if isinstance(value, Markup) else _SPACES.sub(" ", str(value))


def _lines(text: str) -> Markup:
    return Markup("\n").join(text.splitlines())


def _quote(text: str) -> Markup:
    """A player's words, with a bar before each line."""
    return Markup("\n").join(f"│ {line}" for line in text.splitlines() if line.strip())


def _prose(text: str) -> Markup:
    """The host's words, with line breaks and live addresses."""
    parts = _ADDRESS.split(text)
    return Markup("").join(
        Markup('<a href="{0}">{0}</a>').format(part) if number % 2 else part
        for number, part in enumerate(parts)
    )


def _roughly(length: timedelta) -> str:
    minutes = timedelta(minutes=max(length // timedelta(minutes=1), 0))
    return " ".join(length_in_words(minutes).split()[:4])


@pass_context
def _when(context: Context, moment: datetime | str) -> str:
    time = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
    return moment_in_words(time, context["zone"])


@pass_context
def _linked(context: Context, text: str, post: str | None) -> Markup:
    url = context["post_url"](post) if post else None
    label = _one_line(text)
    return Markup('<a href="{}">{}</a>').format(url, label) if url else escape(label)


def _spoken(fact: Any) -> Any:
    """Templates see a sentence, or a list of them, as ordinary text."""
    if isinstance(fact, list | tuple) and any(isinstance(each, Sentence) for each in fact):
        return type(fact)(map(_spoken, fact))
    return str(fact) if isinstance(fact, Sentence) else fact


class _Sandbox(ImmutableSandboxedEnvironment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        return _spoken(super().getattr(obj, attribute))

    def getitem(self, obj: Any, argument: Any) -> Any:
        return _spoken(super().getitem(obj, argument))


@cache
def _sandbox() -> _Sandbox:
    sandbox = _Sandbox(
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_one_line,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    del sandbox.filters["safe"]
    sandbox.filters |= {
        "lines": _lines,
        "quote": _quote,
        "prose": _prose,
        "series": series,
        "span": length_in_words,
        "roughly": _roughly,
        "when": _when,
        "linked": _linked,
    }
    return sandbox


@cache
def built_in() -> dict[str, str]:
    """Every template's source, by name. The short ones share `notes.toml`."""
    folder = files("modbot.writeups") / "templates"
    sources: dict[str, str] = tomllib.loads((folder / "notes.toml").read_text("utf-8"))
    for file in folder.iterdir():
        if file.name.endswith(SUFFIX):
            sources[file.name.removesuffix(SUFFIX)] = file.read_text("utf-8")
    return sources


@lru_cache(maxsize=512)
def _compiled(source: str) -> Template:
    return _sandbox().from_string(source)


def load_overrides(folder: Path) -> dict[str, str]:
    """A host's templates: `NAME.j2` files, each checked for its name and its syntax."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder of templates.")
    overrides = {}
    for path in sorted(folder.iterdir()):
        name, found, _ = path.name.casefold().partition(SUFFIX)
        if not found or name.startswith(".") or path.name.endswith("~"):
            continue
        if name not in built_in() and name not in sentences():
            raise InputError(f"{path}: there is no such template. docs/templates.md lists them.")
        overrides[name] = read_text(path)
        if not overrides[name].strip():
            raise InputError(f"{path} is empty. Write your wording in it, or delete it.")
        try:
            _compiled(overrides[name])
        except TemplateSyntaxError as error:
            raise InputError(f"{path}, line {error.lineno}: {error.message}") from None
    return overrides


class Wording:
    """Fills templates. A failing override gives way to the built-in, and goes into `faults`."""

    def __init__(self, post_url: PostUrl | None, overrides: Mapping[str, str] | None) -> None:
        self._post_url = post_url or (lambda post: None)
        self._overrides = overrides or {}
        self.faults: dict[str, str] = {}

    def fill(self, template: str, /, **facts: Any) -> str:
        """Text with the four tags that `markup.render` reads."""
        with speaking(Voice(self._overrides, self.faults)):
            spoken = {name: _spoken(fact) for name, fact in facts.items()}
            return self._filled(template, spoken | {"post_url": self._post_url})

    def _filled(self, template: str, facts: Mapping[str, Any]) -> str:
        if template in self._overrides:
            try:
                # A deadline waits for its announcement, so no override may leave a post empty.
                if text := _compiled(self._overrides[template]).render(facts).strip():
                    return text
            except Exception as error:  # A host's template can raise anything, and play goes on.
                self.faults[template] = str(error) or type(error).__name__
        return _compiled(built_in()[template]).render(facts).strip()
