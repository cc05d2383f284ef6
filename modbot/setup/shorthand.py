"""Expands the short forms that setup files allow into the model's one long form."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from modbot.game.roles.schema import Ability, Effect, Role
from modbot.setup.files import suggestion
from modbot.setup.lexicon import ABILITY_PARAMS
from parsers.errors import InputError

Raw = dict[str, Any]

_EFFECT_KEYS = {field.name for field in fields(Effect)}
_ROLE_KEYS = {field.name for field in fields(Role)} - {"name"}
_ABILITY_KEYS = {field.name for field in fields(Ability)} - _ROLE_KEYS | {"target"}
_LISTS = {"when", "pierces", "verbs", "targets", "choices", "fails", "tags", "aliases", "factions"}
_LISTS |= {"includes", "active", "knows", "also", "applies", "grants", "open", "conditions"}
_ADDED_UP = ("triggers", "abilities", "tags", "includes", "chats", "knows")


def _many(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list) else [value]


def _listed(entry: Any) -> Any:
    """One string may stand for a list of one."""
    if not isinstance(entry, dict):
        return entry
    return {key: _many(value) if key in _LISTS else value for key, value in entry.items()}


class Expander:
    """`macros` are a setup's `[effects]`: names for an effect with some of its keys filled in."""

    def __init__(self, macros: Mapping[str, Any]) -> None:
        self._macros = macros

    def effects(self, entries: Any, within: frozenset[str] = frozenset()) -> list[Any]:
        expanded = []
        for entry in _many(entries):
            entry = {"do": entry} if isinstance(entry, str) else entry
            name = str(entry.get("do")) if isinstance(entry, dict) else ""
            if name in self._macros and name not in within:
                own = {key: value for key, value in entry.items() if key != "do"}
                for part in _many(self._macros[name]):
                    part = part if isinstance(part, dict) else {"do": part}
                    expanded += self.effects(part | own, within | {name})
            else:
                expanded.append(self._effect(entry, within) if name else entry)
        return expanded

    def _effect(self, entry: Raw, within: frozenset[str]) -> Raw:
        effect = _listed({key: value for key, value in entry.items() if key in _EFFECT_KEYS})
        params = {key: value for key, value in entry.items() if key not in _EFFECT_KEYS}
        for branch in {"then", "otherwise"} & effect.keys():
            effect[branch] = self.effects(effect[branch], within)
        if isinstance(options := effect.get("options"), dict):
            effect["options"] = {word: self.effects(e, within) for word, e in options.items()}
        return {**effect, "params": params}

    def _with_effects(self, entry: Any) -> Any:
        entry = _listed(entry)
        if isinstance(entry, dict):
            if "effects" in entry:
                entry["effects"] = self.effects(entry["effects"])
            if "target" in entry:
                entry["targets"] = _many(entry.pop("target"))
            for key in {"triggers", "abilities", "chats"} & entry.keys():
                entry[key] = [self._with_effects(inner) for inner in _many(entry[key])]
            for key in {"goal", "becomes"} & entry.keys():
                entry[key] = self._with_effects(entry[key])
            if "requires" in entry:
                entry["requires"] = _many(entry["requires"])
        return entry

    def role(self, entry: Any) -> Any:
        """An ability's keys may stand on the role, and `immune` stands for its triggers."""
        if not isinstance(entry, dict):
            return entry
        role = {key: value for key, value in entry.items() if key not in _ABILITY_KEYS}
        if ability := {key: value for key, value in entry.items() if key in _ABILITY_KEYS}:
            ability |= {key: role[key] for key in ("nature", "grave", "tags") if key in role}
            if isinstance(params := role.get("params"), dict):
                ability["params"] = {key: params[key] for key in ABILITY_PARAMS if key in params}
            role["abilities"] = [ability, *_many(role.get("abilities", []))]
        if "immune" in role:
            immunity = _immunity(_many(role.pop("immune")), _many(role.pop("immune_when", [])))
            role["triggers"] = [*_many(role.get("triggers", [])), *immunity]
        return self._with_effects(role)

    def setup(self, raw: Raw) -> Raw:
        data = {key: value for key, value in raw.items() if key not in ("effects", "extends")}
        for key in ("modifiers", "factions", "prefixes", "characters"):
            if isinstance(data.get(key), dict):
                data[key] = {name: self._with_effects(entry) for name, entry in data[key].items()}
        if isinstance(roles := data.get("roles"), dict):
            data["roles"] = {name: self.role(_alike(roles, name)) for name in roles}
        if lineup := {k: data.pop(k) for k in ("cast", "grid", "fill", "players") if k in data}:
            data["lineups"] = [lineup]
        return data


def _immunity(tags: list[Any], when: list[Any]) -> list[Raw]:
    names = [str(tag) for tag in tags]
    tagged = [] if "all" in names else [f"tagged {'/'.join(names)}"]
    events = ["affected", "attacked"] + (["targeted"] if "all" in names else [])
    if set(names) <= {"kill", "destructive"}:
        events = ["attacked"]
    shape = {"when": tagged + when, "effects": ["stop"], "rank": 2, "tags": ["immunity"]}
    return [{"event": event, **shape} for event in events]


def _alike(roles: Raw, name: str, seen: tuple[str, ...] = ()) -> Any:
    """`like = "Cop"` starts from another role, and keeps its name as a tag."""
    entry = roles[name]
    model = entry.get("like") if isinstance(entry, dict) else None
    if not isinstance(model, str):
        return entry
    if model not in roles or model in (*seen, name):
        why = "it goes round in a loop." if model in roles else f'there is no role "{model}".'
        raise InputError(f"roles.{name}.like: {why}{suggestion(model, roles.keys() - {model})}")
    base = _alike(roles, model, (*seen, name))
    if not isinstance(base, dict):
        return entry
    own = {key: value for key, value in entry.items() if key != "like"}
    alike = {key: value for key, value in base.items() if key != "aliases"} | own
    for key in _ADDED_UP:
        if key in base and key in own:
            alike[key] = _many(base[key]) + _many(own[key])
    return alike | {"tags": [*_many(alike.get("tags", [])), model]}
