"""The wording files, and the host's voice that may stand in for them."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment, Template


@dataclass(frozen=True, slots=True)
class Voice:
    """A host's own sentences, by key. One that fails gives way, and goes into `faults`."""

    overrides: Mapping[str, str]
    faults: dict[str, str] = field(default_factory=dict)


_voice: ContextVar[Voice | None] = ContextVar("voice", default=None)


@contextmanager
def speaking(voice: Voice) -> Iterator[None]:
    """Within this, sentences are worded in that voice."""
    token = _voice.set(voice)
    try:
        yield
    finally:
        _voice.reset(token)


@cache
def _subject(name: str) -> dict[str, str]:
    entries = tomllib.loads((files("wording") / f"{name}.toml").read_text("utf-8"))
    return {f"{name}.{key}": source for key, source in entries.items()}


def sentences() -> dict[str, str]:
    """Every sentence's template, by key."""
    names = sorted(file.name for file in files("wording").iterdir())
    subjects = [name.removesuffix(".toml") for name in names if name.endswith(".toml")]
    return {key: source for name in subjects for key, source in _subject(name).items()}


def series(items: Iterable[object], last: str = "and") -> str:
    *rest, final = [str(item) for item in items] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


@cache
def _sandbox() -> "Environment":
    # Imported here, as most commands word nothing and must start quickly.
    from jinja2 import StrictUndefined
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    sandbox = ImmutableSandboxedEnvironment(
        undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    sandbox.filters["series"] = series
    return sandbox


@lru_cache(maxsize=4096)
def compiled(source: str) -> "Template":
    return _sandbox().from_string(source)


def worded(key: str, facts: Mapping[str, object]) -> str:
    """Plain text: whatever shows it escapes it."""
    voice = _voice.get()
    if voice and key in voice.overrides:
        try:
            return compiled(voice.overrides[key]).render(facts).strip()
        except Exception as error:  # A host's template can raise anything, and play goes on.
            voice.faults[key] = str(error) or type(error).__name__
    return compiled(_subject(key.partition(".")[0])[key]).render(facts).strip()
