"""The commands that hosts and players write, less their arguments, which need the game."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from parsers.errors import InputError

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
    does: str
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


def _verb(usage: str, does: str, *aliases: str) -> Verb:
    name = re.split(r" [\[A-Z]", usage)[0]
    arguments = usage[len(name) :].strip()
    if not arguments:
        takes = Takes.NOTHING
    elif arguments == "TEXT":
        takes = Takes.TEXT
    else:
        takes = Takes.MAYBE if arguments.startswith("[") else Takes.LINE
    return Verb(name, takes, arguments, does, aliases)


HOST_VERBS = (
    _verb("help", "List the commands"),
    _verb("status", "Show the phase, the deadline and the seats, with no secrets"),
    _verb("roles", "Show every role and standing order"),
    _verb("claims", "Show what each player has claimed"),
    _verb("tally", "Post a tally now", "vote count", "votecount", "vc"),
    _verb("pause [REASON]", "Stop the clock and the voting"),
    _verb("resume", "Go on, with the time that was left", "unpause"),
    _verb(
        "deadline WHEN",
        "Move the deadline: friday 6pm, +12h, -2h or none",
        "extend",
        "extend deadline",
        "move deadline",
    ),
    _verb("end phase", "End the phase now", "end day", "end night", "next phase"),
    _verb("skip DAYS", "Stop the clock on weekends, a weekday or a date"),
    _verb("unskip DAYS", "Play on those days again"),
    _verb("start", "Begin without waiting for more sign-ups or confirmations"),
    _verb("add NAME", "Sign a player up, or add a reserve once the table is full", "reserve"),
    _verb("drop NAME", "Take a name off the sign-ups or the reserves"),
    _verb("replace PLAYER [with NAME]", "Give a seat to an account, or to the first reserve"),
    _verb("modkill PLAYER [as FLIP]", "Remove a player"),
    _verb("dead PLAYER [as FLIP]", "Say who died, where the bot knows no roles"),
    _verb("revive PLAYER", "Bring a player back"),
    _verb("nickname PLAYER = NAME", "Add a name that votes and orders may use", "nick"),
    _verb("rename PLAYER = NAME", "Follow an account that changed its name"),
    _verb("hydra PLAYER = NAME", "Let another account play the same seat"),
    _verb("prod PLAYER", "Prod a player now"),
    _verb("away PLAYER until WHEN", "Record an absence", "vla", "v/la"),
    _verb("resend PLAYER", "Send a role PM again"),
    _verb("set vote PLAYER = TARGET", "Cast a vote for a player", "vote"),
    _verb("strike PLAYER", "Withdraw a player's vote", "strike vote", "unvote"),
    _verb("reset votes", "Withdraw every vote"),
    _verb("order PLAYER: ORDER", "Enter an order for a player"),
    _verb("role PLAYER = ROLE", "Change a role, and send the new role PM"),
    _verb("give PLAYER: ITEM", "Give an item"),
    _verb("take PLAYER: ITEM", "Take an item away"),
    _verb("queue", "Show what waits for you"),
    _verb("answer NUMBER ANSWER", "Settle an item in the queue"),
    _verb("announce TEXT", "Post an announcement"),
    _verb("flavour TEXT", "Put a story at the top of the next writeup", "flavor"),
    _verb("approval LIMIT", "See writeups first: on, off, unlimited or a time such as 3h"),
    _verb("approve", "Release the writeup that waits for you"),
    _verb("preview", "Show how the phase would end now, and change nothing"),
    _verb("undo", "Void the last ruling, post a correction and pause"),
    _verb("finish [WINNERS]", "End the game"),
)

PLAYER_VERBS = (
    _verb("help", "List what you can write"),
    _verb("status", "See your orders, shots and items"),
    _verb("role", "Get your role PM again", "role pm", "my role"),
    _verb("confirm", "Say that you have read your role", "confirmed"),
    _verb("ready", "Agree to an early dawn"),
    _verb("unready", "Take that back", "not ready"),
    _verb("tally", "Ask for a tally", "vote count", "votecount", "vc", "votals"),
    _verb("say TEXT", "Write to your private chat", "chat"),
    _verb("host TEXT", "Ask the human host", "mod"),
    _verb("away [until WHEN]", "Declare an absence", "vla", "v/la"),
    _verb("back", "End your absence", "i'm back", "i’m back"),
    _verb("prod PLAYER", "Ask for a quiet player to be prodded"),
    _verb("extension", "Ask for more time", "extend", "deadline extension"),
    _verb("replace me", "Leave the game", "replace out", "sub out"),
    _verb("discord ID", "Tie your Discord account to your seat"),
)

SIGNUP_VERBS = (
    _verb("in [REMARK]", "Sign up"),
    _verb("out [REMARK]", "Withdraw"),
    _verb("reserve [REMARK]", "Join the reserves", "in as reserve", "in as a reserve", "sub"),
)


def _spellings(verbs: Sequence[Verb]) -> list[tuple[re.Pattern[str], Verb]]:
    pairs = [(word, verb) for verb in verbs for word in (verb.name, *verb.aliases)]
    return [
        (re.compile(rf"(?i){re.escape(word)}(?![\w'’/-])[:,]?"), verb)
        for word, verb in sorted(pairs, key=lambda pair: -len(pair[0]))
    ]


_HOST, _PLAYER, _SIGNUP = map(_spellings, (HOST_VERBS, PLAYER_VERBS, SIGNUP_VERBS))


def _read(lines: Sequence[str], spellings: list[tuple[re.Pattern[str], Verb]]) -> Request | None:
    """The command on the first line. One that takes text takes the later lines too."""
    line = _PREFIX.sub("", " ".join(lines[0].split()), count=1)
    for spelling, verb in spellings:
        if found := spelling.match(line):
            rest, said = line[found.end() :].strip(), found[0].casefold().rstrip(":,")
            if verb.takes is Takes.TEXT:
                return Request(verb, "\n".join([rest, *lines[1:]]).strip(), said)
            if _COURTESY.fullmatch(rest):
                return Request(verb, "", said)
            if verb.takes is not Takes.NOTHING:
                return Request(verb, rest, said)
    return None


def _lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]


def starts_with_host_command(text: str) -> bool:
    lines = _lines(text)
    return bool(lines and _read(lines, _HOST))


def _no_such_command(line: str) -> InputError:
    word = _PREFIX.sub("", line, count=1).casefold().partition(" ")[0]
    usages = {verb.name.partition(" ")[0]: verb.usage for verb in HOST_VERBS}
    close = difflib.get_close_matches(word[:30], usages, n=1)
    hint = f'Did you mean "{usages[close[0]]}"?' if close else 'Send "help" for the list.'
    return InputError(f'"{line.strip()[:80]}" is not a command, so nothing was done. {hint}')


def read_host_commands(text: str) -> list[Request]:
    """One command a line. If any line is none, the whole message is refused."""
    lines, requests = text.splitlines(), []
    for number, line in enumerate(lines):
        if _COURTESY.fullmatch(line):
            continue
        request = _read(lines[number:], _HOST)
        if request is None:
            raise _no_such_command(line)
        if not request.rest and request.verb.takes in (Takes.LINE, Takes.TEXT):
            raise InputError(f'That needs more. Write "{request.verb.usage}".')
        requests.append(request)
        if request.verb.takes is Takes.TEXT:
            break
        if len(requests) > MAX_COMMANDS:
            raise InputError(f"One message may hold {MAX_COMMANDS} commands at most.")
    if not requests:
        raise InputError('That holds no command. Send "help" for the list.')
    return requests


def _player_request(lines: Sequence[str]) -> Request | None:
    request = _read([_TO_HOST.sub("", lines[0], count=1), *lines[1:]], _PLAYER)
    if request is None and _TO_HOST.match(lines[0]):
        return _read([_TO_HOST.sub("host ", lines[0], count=1), *lines[1:]], _PLAYER)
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
    request = _read([line], _SIGNUP) if line.strip() else None
    return request if request and (is_prefixed(line) or not request.rest) else None
