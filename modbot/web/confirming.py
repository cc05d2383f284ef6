"""What the console asks before a command that is hard to take back."""

from dataclasses import dataclass
from datetime import datetime

import modbot.game.live.game as live
from modbot.game.live.commands import COMMANDS
from modbot.web.backstage import referee_in
from modbot.web.forms import requests_in
from parsers.errors import InputError
from wording import Text

_ONLY_TELLING = {"list", "preview"}


@dataclass(frozen=True, slots=True)
class Confirmation:
    command: str
    """What a yes gives. An undo names its step, so that it cannot hit a later one."""
    warnings: tuple[Text, ...] = ()
    lost: Text | None = None
    """What an undo would take with it. It may hold secrets."""


def _of_undo(state: live.State, arguments: str, now: datetime) -> Confirmation | None:
    if _ONLY_TELLING & set(arguments.casefold().split()):
        return None
    try:
        lost, command = live.undo_forecast(state, arguments, now, referee_in(state.secret))
    except InputError:
        return None
    return Confirmation(command, lost=lost)


def confirmation_for(state: live.State, text: str, now: datetime) -> Confirmation | None:
    """None for a command that is harmless, or that the game will refuse in its own words."""
    requests = requests_in(text)
    names = [request.verb.name for request in requests]
    if names == ["undo"]:
        return _of_undo(state, requests[0].rest, now)
    warnings = tuple(filter(None, (COMMANDS[name].warning for name in dict.fromkeys(names))))
    return Confirmation(text, warnings) if warnings else None
