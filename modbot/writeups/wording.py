"""The templates, and the sandbox in which they and a host's overrides of them run."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from jinja2 import StrictUndefined, Template
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.sandbox import ImmutableSandboxedEnvironment

from modbot.game.live.state.public import Public
from modbot.writeups.filters import FILTERS, one_line
from wording import Sentence, Text
from wording.catalogue import Voice, quotes_kept, speaking
from wording.words import Words, shielded, unshielded

PostUrl = Callable[[str], str | None]
SUFFIX = ".j2"

_UNFINISHED_TAG = re.compile(r"<[a-zA-Z][^<>]*$")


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


class _HostsMarkup(Extension):
    """Marks what a host typed in a template as their own markup, and leaves the values text."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        in_tag = False
        for token in stream:
            if token.type == "data":
                rest_of_tag, end, text = token.value.partition(">")
                if not in_tag:
                    rest_of_tag, end, text = "", "", token.value
                unfinished = _UNFINISHED_TAG.search(text)
                in_tag = bool(unfinished) or (in_tag and not end)
                if core := text[: unfinished.start() if unfinished else None].strip():
                    text = text.replace(core, f"<host>{core}</host>", 1)
                token = Token(token.lineno, "data", rest_of_tag + end + text)
            yield token


@cache
def sandbox(hosts: bool = False) -> _Sandbox:
    environment = _Sandbox(
        autoescape=True,
        undefined=StrictUndefined,
        finalize=one_line,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=[_HostsMarkup] if hosts else [],
    )
    del environment.filters["safe"]
    environment.filters |= FILTERS
    return environment


@cache
def built_in() -> dict[str, str]:
    """Every template's source, by name. The short ones share TOML files."""
    sources: dict[str, str] = {}
    for file in (files("modbot.writeups") / "templates").iterdir():
        if file.name.endswith(SUFFIX):
            sources[file.name.removesuffix(SUFFIX)] = file.read_text("utf-8")
        elif file.name.endswith(".toml"):
            sources |= tomllib.loads(file.read_text("utf-8"))
    return sources


@lru_cache(maxsize=512)
def compiled(source: str, hosts: bool = False) -> Template:
    return sandbox(hosts).from_string(quotes_kept(source))


def _names_in(game: Public) -> Iterator[str]:
    # A game that is just called "Mafia" has no name of its own.
    yield from (game.title if " " in game.title else "", game.billing.credit, game.venue.bot.name)
    yield from (host.name for host in game.hosts)
    for entrant in (*game.entrants, *game.reserves, *(seat.holder for seat in game.seats.values())):
        yield from (account.name for account in entrant.accounts)
        yield from (*entrant.nicknames, *entrant.former)


class Wording:
    """Fills templates. A failing override gives way to the built-in, and goes into `faults`."""

    def __init__(
        self,
        post_url: PostUrl | None,
        overrides: Mapping[str, str] | None,
        words: Words | None = None,
    ) -> None:
        self._post_url = post_url or (lambda post: None)
        self._overrides = overrides or {}
        self._words = words or Words()
        self._names: set[str] = set()
        self.faults: dict[str, str] = {}

    def keep(self, *names: str) -> None:
        """These are never put into the community's words."""
        self._names.update(name for name in names if shielded(name) != name)

    def follow(self, game: Public) -> None:
        """Speak in this game's words from now on."""
        self._words = game.settings.wording
        if self._words.forms:
            self.keep(*_names_in(game))

    @contextmanager
    def speaking(self) -> Iterator[None]:
        with speaking(Voice(self._overrides, self.faults, self._words, frozenset(self._names))):
            yield

    def plain(self, text: Text) -> str:
        """A sentence with no markup, as for a subject."""
        with self.speaking():
            return unshielded(str(text))

    def fill(self, template: str, /, **facts: Any) -> str:
        """Text with the tags that `markup.render` reads."""
        with self.speaking():
            spoken = {name: _spoken(fact) for name, fact in facts.items()}
            text = self._filled(template, spoken | {"post_url": self._post_url})
        return self._words.swapped(text)

    def _filled(self, template: str, facts: Mapping[str, Any]) -> str:
        if template in self._overrides:
            try:
                # A deadline waits for its announcement, so no override may leave a post empty.
                if text := compiled(self._overrides[template], True).render(facts).strip():
                    return text
            except Exception as error:  # A host's template can raise anything, and play goes on.
                self.faults[template] = str(error) or type(error).__name__
        return compiled(built_in()[template]).render(facts).strip()
