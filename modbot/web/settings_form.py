"""Every rule of a game file as a form. Its controls follow from the settings' own types."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum, StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from modbot.game.live.settings import Settings
from modbot.host.config.gamefile import SETTINGS
from modbot.web.pages import table_asset
from parsers.errors import InputError

_FIXED = ("mode", "preset", "signups.seats", "flavour")
"""Chosen in the steps of a new game, and never changed in a running one."""
_FIXED_ONCE_BEGUN = (
    "clock.cycle",
    "clock.night_zero",
    "clock.choice",
    "ballots.secret",
    "switches.",
)
_KEY = re.compile(r"^(?:Settings: )?(?:([a-z_]+(?:\.[a-z_]+)?)(?:\.\d+)?: )?", re.MULTILINE)


class Widget(StrEnum):
    SWITCH = "switch"
    CHOICE = "choice"
    NUMBER = "number"
    LINE = "line"
    LINES = "lines"
    PAIRS = "pairs"
    """A table, as lines of `name = value`."""


@dataclass(frozen=True, slots=True)
class Control:
    key: str
    label: str
    widget: Widget
    options: Mapping[str, str]
    nullable: bool


@dataclass(frozen=True, slots=True)
class Filled:
    control: Control
    was: str
    value: str


def _label(key: str) -> str:
    labels: Mapping[str, str] = table_asset("settings.toml")["labels"]
    return labels.get(key) or key.rpartition(".")[2].replace("_", " ").capitalize()


def _control(key: str, hint: Any) -> Control:
    kinds = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    kind, nullable = kinds[0], NoneType in kinds
    values: list[str] = []
    if get_origin(kind) is Literal:
        values = list(get_args(kind))
    elif isinstance(kind, type) and issubclass(kind, Enum):
        values = [each.value for each in kind]
    elif kind is bool and nullable:
        values = ["true", "false"]
    values = [""] * bool(values and nullable) + values
    words = table_asset("settings.toml")["options"]
    named = {value: value.replace("-", " ").capitalize() or "Not set" for value in values}
    options = {value: words.get(f"{key}.{value}", name) for value, name in named.items()}
    plain = {bool: Widget.SWITCH, int: Widget.NUMBER, tuple: Widget.LINES, Mapping: Widget.PAIRS}
    widget = Widget.CHOICE if values else plain.get(get_origin(kind) or kind, Widget.LINE)
    return Control(key, _label(key), widget, options, nullable)


def _keys(shape: type, within: str = "") -> Iterator[tuple[str, Any]]:
    hints = get_type_hints(shape)
    for each in fields(shape):
        if is_dataclass(hint := hints[each.name]) and isinstance(hint, type) and not within:
            yield from _keys(hint, f"{each.name}.")
        else:
            yield within + each.name, hint


@cache
def controls() -> dict[str, Control]:
    return {key: _control(key, hint) for key, hint in _keys(Settings) if key not in _FIXED}


def _written(value: object) -> str:
    if isinstance(value, dict):
        return _written([f"{name} = {text}" for name, text in value.items()])
    if isinstance(value, list):
        return "\n".join(map(str, value))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _given(form: Mapping[str, str], control: Control) -> str:
    if control.widget is Widget.SWITCH:
        return _written(control.key in form)
    return form.get(control.key, "").replace("\r\n", "\n").strip()


def sections(
    settings: Settings, form: Mapping[str, str], begun: bool = False
) -> dict[str, list[Filled]]:
    """By title. What was just submitted stands in for the settings, so that none of it is lost."""
    written, titles = SETTINGS.dump_python(settings, mode="json"), table_asset("settings.toml")
    found: dict[str, list[Filled]] = {title: [] for title in titles["sections"].values()}
    for key, control in controls().items():
        # A running game's chats are secret, and its tables are not among its public settings.
        if begun and (key.startswith(_FIXED_ONCE_BEGUN) or control.widget is Widget.PAIRS):
            continue
        section, _, name = key.partition(".")
        was = _written(written[section][name] if name else written[section])
        value = _given(form, control) if f"was:{key}" in form else was
        title = titles["sections"].get(section) or section.capitalize()
        found.setdefault(title, []).append(Filled(control, was, value))
    return {title: filled for title, filled in found.items() if filled}


def pairs_in(text: str, label: str) -> dict[str, str]:
    pairs = [line.partition("=") for line in text.splitlines() if line.strip()]
    if not all(name.strip() and equals for name, equals, _ in pairs):
        raise InputError(f"{label}: write each line as name = value.")
    return {name.strip(): value.strip().strip('"') for name, _, value in pairs}


def _value(control: Control, text: str, was: str) -> object:
    if control.widget is Widget.PAIRS:
        return dict.fromkeys(pairs_in(was, control.label)) | pairs_in(text, control.label)
    if not text and control.nullable:
        return "none" if control.key in ("clock.dusk", "clock.dawn") else None
    if control.widget is Widget.LINES:
        return [line.strip() for line in text.split("\n") if line.strip()]
    if control.widget is Widget.NUMBER and text.isdecimal() and len(text) < 10:
        return int(text)
    return text == "true" if control.widget is Widget.SWITCH or "true" in control.options else text


def changes_in(form: Mapping[str, str]) -> dict[str, Any]:
    """Only what the host changed, as a game file has it."""
    changes: dict[str, Any] = {}
    for key, control in controls().items():
        was, text = form.get(f"was:{key}"), _given(form, control)
        if was is not None and text != was.replace("\r\n", "\n").strip():
            section, _, name = key.partition(".")
            table = changes.setdefault(section, {}) if name else changes
            table[name or section] = _value(control, text, was)
    return changes


def in_words(error: Exception) -> InputError:
    """A fault that names a key, with the control's label in its place."""
    return InputError(_KEY.sub(lambda key: f"{_label(key[1])}: " if key[1] else "", str(error)))
