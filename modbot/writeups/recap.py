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


def _condensed(lines: Sequence[Text]) -> Iterator[Text]:
    """A kill and the death that it brings are one sentence."""
    kills = _of_kind(lines, "log.kills")
    dead = [facts["name"] for facts in _of_kind(lines, "log.dies")]
    for line in lines:
        if not isinstance(line, Sentence):
            yield line
        elif line.key == "log.dies":
            killers = [kill["killer"] for kill in kills if kill["victim"] == line.facts["name"]]
            cause = line.facts["cause"]
            manner = cause.key.removeprefix("findings.") if isinstance(cause, Sentence) else ""
            key = "recap.slain" if killers else "recap.dies"
            yield say(key, killer=killers, manner=manner, **line.facts)
        elif line.key != "log.kills" or line.facts["victim"] not in dead:
            yield line


def chapters(game: Public, ending: Ending) -> dict[str, list[object]]:
    """By phase. A line from before a replacement names whoever held the seat then."""
    cast = {
        name: say("recap.player", character=character, name=name)
        for seat, character in ending.characters.items()
        for name in (*game.seats[seat].holder.former, game.seats[seat].name)
    }
    return {
        label: [_retold(line, cast) for line in _condensed(lines)]
        for label, lines in ending.logs.items()
    }
