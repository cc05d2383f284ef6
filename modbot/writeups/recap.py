"""The host's log, retold for the last post: in the past tense, and with the characters' names."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from modbot.game.live.state.public import Ending, Public
from wording import Sentence, Text, catalogue, say

_PLAYERS = (
    *("user", "target", "targets", "turned_by", "aims", "blocker", "holder", "giver", "instead"),
    *("killer", "victim", "name"),
)
"""The facts of a log's line that name players."""


@cache
def _retellings() -> dict[str, str]:
    own = (key for key in catalogue.sentences() if key.startswith("recap."))
    return {key.replace("recap.", "log."): key for key in own}


def _retold(fact: object, cast: Mapping[str, Text], *, player: bool = False) -> object:
    if isinstance(fact, tuple):
        return [_retold(each, cast, player=player) for each in fact]
    if not isinstance(fact, Sentence):
        return cast.get(fact, fact) if player and isinstance(fact, str) else fact
    facts = {k: _retold(v, cast, player=player or k in _PLAYERS) for k, v in fact.facts.items()}
    return say(_retellings().get(fact.key, fact.key), **facts)


def _of_kind(lines: Sequence[Text], key: str) -> list[Mapping[str, object]]:
    return [line.facts for line in lines if isinstance(line, Sentence) and line.key == key]


def _death(dies: Sentence, lines: Sequence[Text]) -> Sentence:
    kills, cause = _of_kind(lines, "log.kills"), dies.facts["cause"]
    killers = [kill["killer"] for kill in kills if kill["victim"] == dies.facts["name"]]
    manner = cause.key.removeprefix("findings.") if isinstance(cause, Sentence) else ""
    key = "recap.slain" if killers else "recap.dies"
    return say(key, killer=killers, manner=manner, **dies.facts)


def _finding(use: Sentence, lines: Sequence[Text]) -> Sentence | None:
    """The result of an investigation that reached the one player it was aimed at."""
    aim = use.facts["user"], use.facts["targets"], use.facts.get("nature")
    for line in lines:
        if not isinstance(line, Sentence) or line.key != "log.learns":
            continue
        if (line.facts["user"], (line.facts["target"],), "investigative") == aim:
            return None if use.facts["failure"] else line
    return None


def _condensed(log: Sequence[Text]) -> Iterator[Text]:
    """A kill and its death are one sentence, as are an investigation and its result."""
    dead = [facts["name"] for facts in _of_kind(log, "log.dies")]
    lines = list(log)
    while lines:
        line = lines.pop(0)
        if not isinstance(line, Sentence):
            yield line
        elif line.key == "log.dies":
            yield _death(line, log)
        elif line.key == "log.uses":
            if finding := _finding(line, lines):
                lines.remove(finding)
            yield say(line.key, learned=finding.facts["values"] if finding else (), **line.facts)
        elif line.key != "log.kills" or line.facts["victim"] not in dead:
            yield line


def chapters(game: Public, ending: Ending) -> dict[str, list[object]]:
    """By phase. A line from before a replacement names whoever held the seat then."""
    cast = {
        name: character
        for seat, character in ending.characters.items()
        for name in (*game.seats[seat].holder.former, game.seats[seat].name)
    }
    return {
        label: [_retold(line, cast) for line in _condensed(lines)]
        for label, lines in ending.logs.items()
    }
