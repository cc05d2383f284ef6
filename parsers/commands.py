"""The commands that hosts and players write, less their arguments, which need the game."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from parsers.errors import InputError
from parsers.suggest import nearest
from wording import say

MAX_COMMANDS = 20

_PREFIX = re.compile(r"(?i)\s*(?:@?(?:modbot|bot)\b[:,]?\s*)?(?:##|[/!])?\s*(?:please\s+)?")
_COURTESY = re.compile(r"(?i)[\s,.!?]*(?:(?:please|pls|plz|thanks|thank you)[\s.!?]*)?")
_PREFACE = re.compile(
    r"(?i)^\s*(?:(?:i['’]?m|i am|i['’]?ll|i will|count me|sure|ok(?:ay)?|yes|yeah|yep|sorry|"
    r"also|so|definitely|hi|hello|why not)[\s,.!]+){1,4}(?=/[^?]*$)"
)
_TO_HOST = re.compile(r"(?i)^\s*@(?:mod|host)s?\b[:,]?\s*")


class Takes(Enum):
    NOTHING = auto()
    MAYBE = auto()
    LINE = auto()
    TEXT = auto()
    """The rest of the message, line breaks included."""


@dataclass(frozen=True, slots=True)
class Verb:
    name: str
    takes: Takes
    arguments: str
    aliases: tuple[str, ...] = ()

    @property
    def usage(self) -> str:
        return f"{self.name} {self.arguments}".strip()


@dataclass(frozen=True, slots=True)
class Request:
    verb: Verb
    rest: str = ""
    spelling: str = ""
    """The verb as it was written, which may be an alias."""

    @property
    def text(self) -> str:
        return f"{self.verb.name} {self.rest}".strip()


def verb(usage: str, *aliases: str) -> Verb:
    """From `replace PLAYER [with NAME]`. An argument called TEXT takes the rest of a message."""
    name = re.split(r" [\[A-Z]", usage)[0]
    arguments = usage[len(name) :].strip()
    if not arguments:
        takes = Takes.NOTHING
    elif arguments == "TEXT":
        takes = Takes.TEXT
    else:
        takes = Takes.MAYBE if arguments.startswith("[") else Takes.LINE
    return Verb(name, takes, arguments, aliases)


def _lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]


class Verbs:
    """The commands that one kind of writer may give."""

    def __init__(self, verbs: Iterable[Verb]) -> None:
        self.all = tuple(verbs)
        pairs = [(word, each) for each in self.all for word in (each.name, *each.aliases)]
        self._spellings = [
            (re.compile(rf"(?i){re.escape(word)}(?![\w'’/-])[:,]?"), each)
            for word, each in sorted(pairs, key=lambda pair: -len(pair[0]))
        ]

    def read(self, lines: Sequence[str]) -> Request | None:
        """The command on the first line. One that takes text takes the later lines too."""
        line = _PREFIX.sub("", " ".join(lines[0].split()), count=1)
        for spelling, each in self._spellings:
            if found := spelling.match(line):
                rest, said = line[found.end() :].strip(), found[0].casefold().rstrip(":,")
                if each.takes is Takes.TEXT:
                    return Request(each, "\n".join([rest, *lines[1:]]).strip(), said)
                if _COURTESY.fullmatch(rest):
                    return Request(each, "", said)
                if each.takes is not Takes.NOTHING:
                    return Request(each, rest, said)
        return None

    def begin(self, text: str) -> bool:
        """Whether the text begins with one of them."""
        lines = _lines(text)
        return bool(lines and self.read(lines))

    def _unknown(self, line: str) -> InputError:
        word = _PREFIX.sub("", line, count=1).casefold().partition(" ")[0]
        usages = {each.name.partition(" ")[0]: each.usage for each in self.all}
        close = nearest(word, usages)
        usage = usages[close] if close else None
        return InputError(say("host_commands.unknown", line=line.strip()[:80], usage=usage))

    def read_all(self, text: str) -> list[Request]:
        """One command a line. If any line is none, the whole message is refused."""
        lines, requests = text.splitlines(), []
        for number, line in enumerate(lines):
            if _COURTESY.fullmatch(line):
                continue
            request = self.read(lines[number:])
            if request is None:
                raise self._unknown(line)
            if not request.rest and request.verb.takes in (Takes.LINE, Takes.TEXT):
                raise InputError(say("host_commands.needs_more", usage=request.verb.usage))
            requests.append(request)
            if request.verb.takes is Takes.TEXT:
                break
            if len(requests) > MAX_COMMANDS:
                raise InputError(say("host_commands.too_many", most=MAX_COMMANDS))
        if not requests:
            raise InputError(say("host_commands.empty"))
        return requests


PLAYER_VERBS = Verbs(
    [
        verb("help"),
        verb("status"),
        verb("role", "role pm", "my role"),
        verb("confirm", "confirmed"),
        verb("ready"),
        verb("unready", "not ready"),
        verb("tally", "vote count", "votecount", "vc", "votals"),
        verb("say TEXT", "chat"),
        verb("host TEXT", "mod"),
        verb("away [until WHEN]", "vla", "v/la"),
        verb("back", "i'm back", "i’m back"),
        verb("prod PLAYER"),
        verb("extension", "extend", "deadline extension"),
        verb("replace me", "replace out", "sub out"),
        verb("discord ID"),
    ]
)
_SIGNUP_VERBS = Verbs(
    [
        verb("in [REMARK]"),
        verb("out [REMARK]"),
        verb("reserve [REMARK]", "in as reserve", "in as a reserve", "sub"),
    ]
)


def _player_request(lines: Sequence[str]) -> Request | None:
    request = PLAYER_VERBS.read([_TO_HOST.sub("", lines[0], count=1), *lines[1:]])
    if request is None and _TO_HOST.match(lines[0]):
        return PLAYER_VERBS.read([_TO_HOST.sub("host ", lines[0], count=1), *lines[1:]])
    return request


def read_player_message(text: str) -> tuple[list[Request], str, list[Request]]:
    """The commands at the top, the text for the rules of roles, and any closing commands.

    Lines in the middle are never commands, since they may belong to a last will.
    """
    lines = _lines(text)
    first: list[Request] = []
    while lines and len(first) < MAX_COMMANDS and (request := _player_request(lines)):
        first.append(request)
        lines = [] if request.verb.takes is Takes.TEXT else lines[1:]
    closing = _player_request(lines[-1:]) if lines else None
    if closing and closing.verb.name in ("ready", "status"):
        return first, "\n".join(lines[:-1]), [closing]
    return first, "\n".join(lines), []


def is_prefixed(line: str) -> bool:
    """Marked as meant for the bot, as `/vla`, `!kill Bob` and `##shoot Ann` are."""
    return bool(re.match(r"\s*(?:##|[/!])[^\W\d]", line))


def unprefixed(line: str) -> str:
    return line.strip().lstrip("#/!")


def read_thread_request(line: str, *, bold: bool) -> Request | None:
    """A player's command in the thread, which must be bold, prefixed or addressed to @mod."""
    if not (bold or is_prefixed(line) or _TO_HOST.match(line)):
        return None
    return _player_request([line])


def unprefaced(line: str) -> str:
    """`Sure, I'm /in` as `/in`. Advice such as `post /in to play` stays as it is."""
    return _PREFACE.sub("", line, count=1)


def read_signup(line: str) -> Request | None:
    """`/in`, `/out` or `/reserve`. Without the slash it must be all that the line says."""
    request = _SIGNUP_VERBS.read([line]) if line.strip() else None
    return request if request and (is_prefixed(line) or not request.rest) else None
