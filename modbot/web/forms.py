"""The console's forms. Each only spells out a command that a host could have typed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from modbot.game.live.state.public import Public, Stage
from parsers.commands import read_host_commands
from parsers.errors import InputError

WARNINGS = {
    "end phase": "The phase ends within a minute, and its writeup follows.",
    "modkill": "The player leaves the game, and the flip is posted.",
    "dead": "The death is posted.",
    "replace": "The seat's role and chats go to somebody else.",
    "role": "The player is sent the new role.",
    "reset votes": "Every vote is withdrawn.",
    "undo": "The last ruling is voided in public, and the game pauses. "
    "The answer lists what had been revealed, private results included.",
    "finish": "The game ends, and every role is posted.",
}
"""The commands that are hard to take back, and so are confirmed first."""


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    label: str
    kind: Literal["living", "dead", "target", "line", "text"] = "line"
    lead: str = " "
    """What goes before the value in the command."""
    hint: str = ""
    optional: bool = False


@dataclass(frozen=True, slots=True)
class CommandForm:
    verb: str
    title: str
    fields: tuple[Field, ...] = ()
    offered: Callable[[Public], bool] = lambda game: not game.over

    def command(self, values: Mapping[str, str]) -> str:
        words = [self.verb]
        for field in self.fields:
            value = values.get(field.name, "").strip()
            if field.kind != "text":
                # A line break would begin a second command.
                value = " ".join(value.split())
            if value:
                words += [field.lead, value]
            elif not field.optional:
                raise InputError(f'Fill in "{field.label}".')
        return "".join(words)


def _in_play(game: Public) -> bool:
    return game.phase.by_day or game.phase.by_night


def _voting(game: Public) -> bool:
    return game.phase.stage in (Stage.DAY, Stage.COUNT)


def _seated(game: Public) -> bool:
    return bool(game.seats) and not game.over


def _dealt(game: Public) -> bool:
    return _seated(game) and game.sample is not None


_PLAYER = Field("player", "Player", "living")
_TEXT = Field("words", "Text", "text")
_REFERENCE = Field("reference", "Reference")

GROUPS = {
    "Time": (
        CommandForm("start", "Start now", (), lambda game: not (_in_play(game) or game.over)),
        CommandForm(
            "pause",
            "Pause",
            (Field("reason", "Reason", optional=True),),
            lambda game: not (game.paused or game.over),
        ),
        CommandForm("resume", "Resume", (), lambda game: game.paused),
        CommandForm(
            "deadline",
            "Move the deadline",
            (Field("when", "New deadline", hint="+12h, or friday 6pm"),),
            _in_play,
        ),
        CommandForm("skip", "Skip days", (Field("days", "Days", hint="weekends"),)),
        CommandForm("end phase", "End the phase", (), _in_play),
    ),
    "Seats": (
        CommandForm("add", "Add a player or reserve", (Field("name", "Account"),)),
        CommandForm(
            "replace",
            "Replace",
            (_PLAYER, Field("name", "With", "line", " with ", "the first reserve", True)),
            _seated,
        ),
        CommandForm("prod", "Prod", (_PLAYER,), _seated),
        CommandForm(
            "nickname", "Add a nickname", (_PLAYER, Field("name", "Nickname", lead=" = ")), _seated
        ),
        CommandForm("modkill", "Modkill", (_PLAYER,), _dealt),
        CommandForm(
            "dead",
            "Record a death",
            (_PLAYER, Field("flip", "Flip", "line", " as ", "Town Cop", True)),
            lambda game: _in_play(game) and game.sample is None,
        ),
        CommandForm(
            "revive",
            "Revive",
            (Field("player", "Player", "dead"),),
            lambda game: _in_play(game) and len(game.living) < len(game.seats),
        ),
    ),
    "Corrections": (
        CommandForm(
            "set vote",
            "Set a vote",
            (_PLAYER, Field("target", "Votes for", "target", " = ")),
            _voting,
        ),
        CommandForm("strike", "Strike a vote", (_PLAYER,), _voting),
        CommandForm(
            "order",
            "Enter an order",
            (_PLAYER, Field("order", "Order", "line", ": ", "protect Bob")),
            lambda game: _in_play(game) and _dealt(game),
        ),
        CommandForm("undo", "Undo the last ruling", (), lambda game: bool(game.links)),
    ),
    "Speaking": (
        CommandForm("tally", "Post a tally", (), _voting),
        CommandForm("announce", "Announce", (_TEXT,), lambda game: True),
        CommandForm("flavour", "Set the next flavour", (_TEXT,)),
    ),
}
FORMS = {
    form.verb: form
    for form in (
        *(form for group in GROUPS.values() for form in group),
        CommandForm("answer", "Answer", (Field("item", "Item"), Field("answer", "Answer"))),
        CommandForm(
            "outbox sent", "Mark as sent", (_REFERENCE, Field("post", "Post id", optional=True))
        ),
        CommandForm("outbox retry", "Try again", (_REFERENCE,)),
        CommandForm("outbox drop", "Drop", (_REFERENCE,)),
    )
}


def command_in(values: Mapping[str, str]) -> str:
    """What a submitted form asks for: its verb with its fields, or else the text as typed."""
    form = FORMS.get(values.get("verb", ""))
    text = form.command(values) if form else values.get("text", "").strip()
    if not text:
        raise InputError('Write a command, such as "status" or "help".')
    return text.replace("\r\n", "\n")


def warnings_for(text: str) -> list[str]:
    try:
        verbs = dict.fromkeys(request.verb.name for request in read_host_commands(text))
    except InputError:
        return []
    return [WARNINGS[verb] for verb in verbs if verb in WARNINGS]
