"""The wording files, and the host's voice that may stand in for them."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING

from wording.words import Words, shielded

if TYPE_CHECKING:
    from jinja2 import Environment, Template

_QUOTED_VALUE = re.compile(r'(?<=["“])\{\{ ([^{}]+?) \}\}(?=[.,]?["”])(?![^<>\n]*>)')
_OWN_WORDS = re.compile(r'(?s)["“].*["”]|\n.*')


@dataclass(frozen=True, slots=True)
class Voice:
    """A host's own sentences, by key. One that fails gives way, and goes into `faults`."""

    overrides: Mapping[str, str]
    faults: dict[str, str] = field(default_factory=dict)
    words: Words = field(default_factory=Words)
    names: frozenset[str] = frozenset()
    """Those that hold a word which `words` would change."""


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


def series(items: Iterable[object], last: str = "") -> str:
    *rest, final = [str(item) for item in items] or [""]
    return (
        f"{', '.join(rest)} {last or worded('joined.last_of_series', {})} {final}"
        if rest
        else final
    )


def verbatim(value: object) -> str:
    """Somebody's own words, or words to type, which a community's wording leaves alone."""
    voice = _voice.get()
    return shielded(str(value)) if voice and voice.words.forms else str(value)


def shielded_value(value: object) -> str:
    """A fact's text. Its names stay as they are, as does what it quotes or sets on later lines."""
    text, voice = str(value), _voice.get()
    if not (voice and voice.words.forms):
        return text
    for name in voice.names:
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", lambda it: shielded(it[0]), text)
    return _OWN_WORDS.sub(lambda own: shielded(own[0]), text)


def quotes_kept(source: str) -> str:
    """A template in which each value between quotation marks is `verbatim`."""
    return _QUOTED_VALUE.sub(r"{{ (\1) | verbatim }}", source)


@cache
def _sandbox() -> "Environment":
    # Imported here, as most commands word nothing and must start quickly.
    from jinja2 import StrictUndefined
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    sandbox = ImmutableSandboxedEnvironment(
        undefined=StrictUndefined, finalize=shielded_value, trim_blocks=True, lstrip_blocks=True
    )
    sandbox.filters["series"] = series
    sandbox.filters["verbatim"] = verbatim
    return sandbox


@lru_cache(maxsize=4096)
def compiled(source: str) -> "Template":
    return _sandbox().from_string(quotes_kept(source))


def _built_in(key: str, facts: Mapping[str, object]) -> str:
    return compiled(_subject(key.partition(".")[0])[key]).render(facts).strip()


def worded(key: str, facts: Mapping[str, object]) -> str:
    """Plain text: whatever shows it escapes it."""
    voice = _voice.get()
    if voice is None:
        return _built_in(key, facts)
    if key in voice.overrides:
        try:
            return voice.words.swapped(compiled(voice.overrides[key]).render(facts).strip())
        except Exception as error:  # A host's template can raise anything, and play goes on.
            voice.faults[key] = str(error) or type(error).__name__
    return voice.words.swapped(_built_in(key, facts))
