"""What a release offers, as lists of lines that can be compared with a later one's.

At a release, record it beside the others: python -m tests.released.surface NUMBER
"""

import importlib
import inspect
import json
import sys
import tomllib
from dataclasses import fields, is_dataclass
from enum import Enum
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

RECORDS = Path(__file__).parents[2] / "fixtures" / "released"
PUBLIC_MODULES = (
    "modbot.sites.protocol",
    "modbot.sites.forms",
    "modbot.sites.http",
    "modbot.game.roles.vocabulary",
)


def command_line(tree):
    for name, command in tree.commands.items():
        yield name
        hints = get_type_hints(inspect.unwrap(command.callback))
        for parameter in command.params:
            for option in parameter.opts + parameter.secondary_opts:
                yield f"{name} {option}"
                yield from keys(hints.get(parameter.name), f"{name} {option}")


def keys(hint, path, within=()):
    """Each dotted key below a type, and each word that it may be set to."""
    if is_dataclass(hint) and hint not in within:
        hints = get_type_hints(hint)
        for key in fields(hint):
            yield f"{path}.{key.name}"
            yield from keys(hints[key.name], f"{path}.{key.name}", (*within, hint))
    elif isinstance(hint, type) and issubclass(hint, Enum):
        yield from (f"{path} = {member.value}" for member in hint)
    elif get_origin(hint) is Literal:
        yield from (f"{path} = {word}" for word in get_args(hint))
    else:
        for inner in get_args(hint):
            yield from keys(inner, path, within)


def _parameters(function, path):
    yield from (f"{path}({name})" for name in inspect.signature(function).parameters)


def role_words(words):
    for kind in ("effects", "tests", "sources", "readings", "dealers", "traits", "events"):
        yield from (f"{kind}: {name}" for name in getattr(words, kind))
    for name, term in words.effects.items():
        for parameter in inspect.signature(term.call).parameters.values():
            if parameter.kind is parameter.KEYWORD_ONLY:
                yield f"effects: {name}({parameter.name})"


def setup_names(setups):
    for name, setup in setups.items():
        yield name
        if name == setup.rulebook:
            for kind in ("roles", "modifiers", "factions", "prefixes", "options"):
                yield from (f"{name} {kind}: {key}" for key in getattr(setup, kind))


def spellings(verbs):
    return [spelling for verb in verbs for spelling in (verb.name, *verb.aliases)]


def routes(app):
    return [f"{way} {rule.rule}" for rule in app.url_map.iter_rules() for way in rule.methods]


def templates(folder):
    yield from (path.stem for path in folder.glob("*.j2"))
    yield from tomllib.loads((folder / "notes.toml").read_text(encoding="utf-8"))


def python_names():
    for module in map(importlib.import_module, PUBLIC_MODULES):
        for name, value in vars(module).items():
            own = getattr(value, "__module__", "").startswith(module.__name__)
            if name.startswith("_") or not own:
                continue
            yield (path := f"{module.__name__}.{name}")
            if inspect.isfunction(value):
                yield from _parameters(value, path)
            for member, inner in inspect.getmembers(value) if inspect.isclass(value) else ():
                if not member.startswith("_") or member == "__init__":
                    yield f"{path}.{member}"
                    if inspect.isfunction(inner):
                        yield from _parameters(inner, f"{path}.{member}")


def stored(events, table):
    for name, kind in events.items():
        yield name
        yield from keys(kind, name)
    yield from keys(table, "table")


def today(scratch):
    from modbot import cli, writeups
    from modbot.clock import RealClock
    from modbot.game.engine.table import Table
    from modbot.game.live.commands import COMMANDS
    from modbot.game.live.events import KINDS
    from modbot.game.live.settings import Settings
    from modbot.game.roles.schema import Setup
    from modbot.host.config.gamefile import Contents
    from modbot.setup import load_setup, shipped_setups
    from modbot.setup.loading import vocabulary
    from modbot.setup.scenario import Scenario
    from modbot.web.console import create_app
    from parsers.commands import PLAYER_VERBS

    surface = {
        "command line": command_line(cli._command_tree().__self__),
        "game file": [*keys(Contents, "game"), *keys(Settings, "game")],
        "setup file": keys(Setup, "setup"),
        "scenario file": keys(Scenario, "scenario"),
        "role words": role_words(vocabulary()),
        "setups": setup_names({name: load_setup(name) for name in shipped_setups()}),
        "host's commands": spellings(command.verb for command in COMMANDS.values()),
        "players' commands": spellings(PLAYER_VERBS.all),
        "routes": routes(create_app(scratch / "modbot.db", "token", RealClock())),
        "templates": templates(Path(writeups.__file__).parent / "templates"),
        "python": python_names(),
        "stored": stored(KINDS, Table),
    }
    return {part: sorted(set(lines)) for part, lines in surface.items()}


def record(surface, number):
    text = json.dumps(surface, indent=0, ensure_ascii=False)
    (RECORDS / f"{number}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        record(today(Path(folder)), sys.argv[1])
