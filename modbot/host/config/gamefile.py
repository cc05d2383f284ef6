"""The game file: where a game is played, by whom, and under which settings."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, TypeAdapter

from modbot.game.live.settings import Length, Settings
from modbot.host.config import credentials
from modbot.setup.files import read_toml, suggestion, validate
from modbot.setup.presets import laid_over, layered
from modbot.sites import ENGINES
from modbot.sites.protocol import SiteConfig
from modbot.store.journal import Delivery
from parsers.errors import InputError

_RULES = frozenset(each.name for each in fields(Settings))
_KEYED_BY_NAMES = frozenset(
    {"cast", "nicknames", "hydras", "flavour", "dead", "spent", "places", "links", "colours"}
)
_UNHEADED = frozenset({"thread", "title", "setup", "mode", "players", "reserves", "hosts", "rules"})
_SECRET = re.compile(r"pass(word|wd)?|.*(secret|token|api_?key)|alerts")
_SHORTEST_POLL = timedelta(seconds=5)


def checked_address(text: str) -> str:
    parts = urlsplit(text.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise InputError("copy the whole address from your browser, with its https://")
    if "@" in parts.netloc:
        raise InputError("an address must not hold a name or password")
    return parts._replace(fragment="").geturl()


def checked_engine(text: str) -> str:
    name = re.sub(r"[^a-z]", "", text.casefold())
    if name not in ENGINES:
        near = suggestion(name, ENGINES)
        raise InputError(f'there is no engine "{text}".{near} Use one of: {", ".join(ENGINES)}')
    return name


def _lines(value: object) -> object:
    """A list of names, or a list pasted as text."""
    return value.split("\n") if isinstance(value, str) else value


def _often(length: timedelta) -> timedelta:
    if length < _SHORTEST_POLL:
        raise InputError("leave the site at least 5 seconds between reads")
    return length


def _as_text(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return value if isinstance(value, list | dict) else str(value).replace("\xa0", " ").strip()


Address = Annotated[str, AfterValidator(checked_address)]
Text = Annotated[str, BeforeValidator(_as_text)]
AccountNames = Annotated[
    tuple[Text, ...],
    BeforeValidator(_lines),
    AfterValidator(lambda names: tuple(filter(None, names))),
]


class _Section:
    __pydantic_config__ = ConfigDict(extra="forbid")


@dataclass(frozen=True)
class SiteSection(_Section):
    engine: Annotated[str, AfterValidator(checked_engine)]
    username: Annotated[Text, Field(min_length=1)]
    url: Address | None = None
    poll: Annotated[Length, AfterValidator(_often)] = timedelta(seconds=30)
    keep_mail: bool = False
    relay: bool = False
    saved_pages: str | None = None
    secrets: str | None = None
    options: Mapping[str, Text] = field(default_factory=dict)
    selectors: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class AdoptSection(_Section):
    phase: Annotated[Literal["day", "night"], BeforeValidator(lambda text: str(text).lower())]
    number: Annotated[int, Field(ge=0)]
    first_post: Text
    deadline: Text | None = None
    dead: Mapping[str, str] = field(default_factory=dict)
    spent: Mapping[str, Mapping[str, Annotated[int, Field(ge=0)]]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Contents(_Section):
    thread: Address
    site: SiteSection
    title: Text | None = None
    setup: Text | None = None
    players: str | AccountNames = ()
    reserves: str | AccountNames = ()
    hosts: AccountNames = ()
    templates: str | None = None
    nicknames: Mapping[str, AccountNames] = field(default_factory=dict)
    hydras: Mapping[str, AccountNames] = field(default_factory=dict)
    cast: Mapping[str, str] | None = None
    adopt: AdoptSection | None = None


@dataclass(frozen=True)
class _Whole(Contents, Settings):
    """Both halves, so that a misspelt key is compared with every real one."""


_WHOLE = TypeAdapter(_Whole)
SETTINGS = TypeAdapter(Settings)


@dataclass(frozen=True)
class GameFile:
    path: Path
    contents: Contents
    rules: Mapping[str, Any]
    """The rule settings as written, to be laid over the setup's own."""
    mode: str
    secrets: Mapping[str, str] = field(repr=False)
    secrets_source: str

    @property
    def name(self) -> str:
        """What commands call the game, unless an earlier game has that name."""
        return re.sub(r"[\W_]+", "-", self.path.stem.casefold()).strip("-") or "game"

    @property
    def delivery(self) -> Delivery:
        if self.mode == "shadow":
            return Delivery.SHADOW
        return Delivery.RELAY if self.contents.site.relay else Delivery.SEND

    @property
    def account(self) -> str:
        """Games with the same account share a session, an inbox and an outbox."""
        site, address = self.contents.site, urlsplit(self.contents.thread)
        if site.relay:
            return f"relay for {self.contents.thread}"
        script = re.match(r"(.*?)/[^/]*\.php", address.path)
        board = address.netloc.lower().removeprefix("www.") + (script[1] if script else "")
        return f"{site.username.casefold()} on {'reddit' if site.engine == 'reddit' else board}"

    @property
    def site_config(self) -> SiteConfig:
        site = self.contents.site
        url = site.url or self.contents.thread
        return SiteConfig(url, site.username, self.secrets, site.options, site.selectors)

    def beside(self, name: str) -> Path:
        return self.path.parent / Path(name).expanduser()

    def settings(self, defaults: Mapping[str, Any]) -> Settings:
        return layered(defaults, self.rules, source=str(self.path))


def amended(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    """`changes` are written as in a game file."""
    written = SETTINGS.dump_python(settings, mode="json")
    return validate(SETTINGS, laid_over(written, changes), "Settings")


def _tidy(table: Mapping[str, Any], path: Path, heading: str = "") -> dict[str, Any]:
    """Keys in one spelling, however they were typed."""
    tidy: dict[str, Any] = {}
    for written, value in table.items():
        key = credentials.setting_name(written)
        if _SECRET.fullmatch(key) and (heading, key) != ("ballots", "secret"):
            raise InputError(
                f"{path}: {written}: secrets stay out of the game file, which you may want to "
                f"share. Move this line to {credentials.FILE_NAME} in the same folder."
            )
        if key in tidy:
            raise InputError(f"{path}: {key}: this is set twice. Remove one of them.")
        nested = isinstance(value, dict) and key not in _KEYED_BY_NAMES
        tidy[key] = _tidy(value, path, key) if nested else value
    return tidy


def _check_placing(data: Mapping[str, Any], path: Path) -> None:
    """TOML puts a line under the heading before it, which few hosts expect."""
    for heading in ("site", *_RULES):
        table = data.get(heading)
        for key in _UNHEADED.intersection(table if isinstance(table, dict) else ()):
            raise InputError(f"{path}: {heading}.{key}: move this line above the first [heading].")


def read_game_file(path: Path) -> GameFile:
    """A game file with its secrets, or an `InputError` that names the key at fault."""
    return game_file_from(read_toml(path), path)


def game_file_from(keys: Mapping[str, Any], path: Path) -> GameFile:
    """As if the file at `path` held these keys."""
    data = _tidy(keys, path)
    _check_placing(data, path)
    whole = validate(_WHOLE, laid_over({}, data), str(path))
    if whole.site.saved_pages and not whole.site.relay:
        raise InputError(f"{path}: site.saved_pages: this needs relay = true beside it.")
    if whole.site.relay and whole.mode == "shadow":
        raise InputError(f"{path}: relay mode already sends nothing. Remove the shadow mode.")
    secrets_file = path.parent / Path(whole.site.secrets or credentials.FILE_NAME).expanduser()
    if whole.site.secrets and not secrets_file.exists():
        raise InputError(f"{path}: site.secrets: there is no file {secrets_file}.")
    rules = {key: value for key, value in data.items() if key in _RULES}
    source = str(secrets_file.resolve()) if secrets_file.exists() else "the environment"
    return GameFile(path, whole, rules, whole.mode, credentials.read_secrets(secrets_file), source)
