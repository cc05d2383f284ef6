"""The settings that decide how a game's posts read and look. None of them changes a rule."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict

from parsers.errors import InputError

_SYNONYMS = {
    "bgg": "history",
    "boardgamegeek": "history",
    "ms": "mafiascum",
    "false": "none",
    "no": "none",
    "off": "none",
    "true": "told",
    "yes": "told",
    "strike": "s",
}


class _Choice(StrEnum):
    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        word = re.sub(r"[\s\[\]_-]", "", str(value).casefold())
        return next((each for each in cls if each == _SYNONYMS.get(word, word)), None)


class Theme(_Choice):
    VILLAGE = "village"
    NOIR = "noir"
    STARSHIP = "starship"
    PLAIN = "plain"


class TallyStyle(_Choice):
    CLASSIC = "classic"
    MAFIASCUM = "mafiascum"
    HISTORY = "history"
    TABLE = "table"


ABOUT: Mapping[Theme | TallyStyle, str] = {
    Theme.VILLAGE: "A hill village where the doors are barred at dusk",
    Theme.NOIR: "A rainy city where everybody owes somebody",
    Theme.STARSHIP: "A long voyage, with saboteurs among the crew",
    Theme.PLAIN: "No story but your own",
    TallyStyle.CLASSIC: "A line for each wagon",
    TallyStyle.MAFIASCUM: "As on mafiascum, with E-1 and E-2 marks",
    TallyStyle.HISTORY: "As on BoardGameGeek: every vote numbered, the withdrawn struck out",
    TallyStyle.TABLE: "A table",
}
"""For whoever offers a host the choice."""


class FailedKills(_Choice):
    NONE = "none"
    TOLD = "told"
    """That there was one, but not on whom."""
    NAMED = "named"


class BoardTag(_Choice):
    """BBCode that a board's admin may have added to the engine's own."""

    SPOILER = "spoiler"
    TITLED_SPOILER = "spoiler="
    STRIKE = "s"
    TABLE = "table"


def _colour(text: str) -> str:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}|[a-zA-Z]{3,20}", text.strip()):
        raise InputError(f'"{text}" is not a colour. Use a name like teal, or #008080')
    return text.strip()


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


@dataclass(frozen=True, slots=True)
class PostSettings:
    __pydantic_config__ = ConfigDict(extra="forbid")

    theme: Theme = Theme.VILLAGE
    banner: str = ""
    footer: str = ""
    """These two are in the host's own markup."""
    hints: bool = False
    """Dawn's story hints at the kinds of action that the night saw."""
    failed_kills: FailedKills = FailedKills.NONE
    killers: bool = False
    """A death at night names the characters who did it."""
    colours: Mapping[str, Annotated[str, AfterValidator(_colour)]] = field(default_factory=dict)
    """By faction."""
    tags: Annotated[tuple[BoardTag, ...], BeforeValidator(_listed)] = ()


@dataclass(frozen=True, slots=True)
class ConductSettings:
    """What the opening post asks of the players. The host enforces it."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    outside_talk: bool = False
    modkills: Annotated[tuple[str, ...] | None, BeforeValidator(_listed)] = None
    """The host's own list of offences, in place of the usual one."""
