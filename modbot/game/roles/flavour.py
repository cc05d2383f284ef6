"""What a host's story can be about: the keys of `[flavour]`, and the blanks in its text."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Annotated, get_args

from pydantic import BeforeValidator

from modbot.game.roles.schema import Nature, Setup
from parsers.errors import InputError
from parsers.suggest import nearest
from wording import Sentence, say


def _in_words(stories: object) -> object:
    """pydantic's own words for a value of neither type would puzzle a host."""
    for key, told in stories.items() if isinstance(stories, Mapping) else ():
        texts = told if isinstance(told, list | tuple) else [told]
        if not all(isinstance(text, str) for text in texts):
            raise InputError(say("story.not_text", key=key))
    return stories


Stories = Annotated[Mapping[str, str | tuple[str, ...]], BeforeValidator(_in_words)]
"""By topic: one text, or several that are told in turn."""

OPENING, ENDING, DRAW = "opening", "ending", "draw"
QUIET_NIGHT, NO_LYNCH, FAILED_KILL, HINTS = "quiet night", "no lynch", "failed kill", "hints"
NATURES: tuple[str, ...] = tuple(filter(None, get_args(Nature)))

_MANNERS = ("lynch", "night", "day", "shot", "found", "modkill", "strikes", "won")
_SPELLINGS = {
    r"d ?(\d+)|(?:day|phase) ?(\d+)": r"day \1\2",
    r"n ?(\d+)|night ?(\d+)": r"night \1\2",
    r"(?:every|each) (?:day|phase)": "each day",
    r"every night": "each night",
    r"(no )?eliminat(?:e|ed|ion)": r"\1lynch",
    r"(.+) win": r"\1 wins",
}
_NUMBERED = re.compile(r"(?:day|night) (?:0|[1-9]\d*)")
_BLANK = re.compile(r"\{([^{}\s]+)\}")
_EVERYWHERE = ("title", "number", "alive")
_OF_A_DEATH = ("name", "flip", "character", "killer")
_OWN_BLANKS = {HINTS: ("hints",), ENDING: ("winners",), DRAW: ("winners",)}


def topic_of(key: str) -> str:
    """`Day_1`, `day 1` and `D1` are one topic."""
    topic = " ".join(re.sub(r"[_-]", " ", key).casefold().split())
    for pattern, usual in _SPELLINGS.items():
        if found := re.fullmatch(pattern, topic):
            return found.expand(usual)
    return topic


def _leaves(data: object, key: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(data, Mapping):
        for name, value in data.items():
            yield from _leaves(value, name)
    elif isinstance(data, list | tuple):
        for value in data:
            yield from _leaves(value, key)
    elif isinstance(data, str):
        yield key, data


def _manners(setup: Setup) -> Iterator[str]:
    """A manner that is a parameter may be any value that the setup gives it, or a player picks."""
    leaves = list(_leaves(asdict(setup)))
    for manner in {text for key, text in leaves if key == "manner"}:
        if not manner.startswith(("$", "{")):
            yield manner
            continue
        for key, text in leaves:
            yield from [text] if key in (manner[1:], "choices") else ()
            yield from re.findall(rf"\b{re.escape(manner[1:])} *= *([\w ]+)", text)


def _topics(setup: Setup | None) -> dict[str, tuple[str, ...]]:
    """Each topic but the numbered phases, with the blanks that are its own."""
    setup = setup or Setup()
    slots = [text for _, text in _leaves(asdict(setup)["lineups"])]
    slots += [character.role for character in setup.characters.values()]
    sides = {"Town", "Mafia", *setup.factions}
    for name in (name for name, faction in setup.factions.items() if faction.several):
        sides |= set(re.findall(rf"\b[^\W\d]+ {re.escape(name)}\b", "|".join(slots)))
    killers = [f"killed by {name}" for name in (*sides, *setup.characters, *setup.roles)]
    plain = (OPENING, "each day", "each night", QUIET_NIGHT, NO_LYNCH, FAILED_KILL)
    topics: dict[str, tuple[str, ...]] = {
        **dict.fromkeys((*plain, *(f"{nature} hint" for nature in NATURES)), ()),
        **dict.fromkeys((*_MANNERS, *_manners(setup), *setup.characters, *killers), _OF_A_DEATH),
        **dict.fromkeys((f"{side} wins" for side in sides), _OWN_BLANKS[ENDING]),
        **_OWN_BLANKS,
    }
    return {topic_of(topic): blanks for topic, blanks in topics.items()}


def _unfilled(key: str, text: str, blanks: tuple[str, ...]) -> Iterator[Sentence]:
    """Braces that are not meant as a blank are the host's own affair."""
    every = (*_EVERYWHERE, *_OF_A_DEATH, "hints", "winners", "player", "role")
    for blank in _BLANK.findall(text):
        if blank.lower() not in blanks and nearest(blank, every):
            yield say("story.no_blank", key=key, blank=blank, known=blanks)


def faults(stories: Stories, setup: Setup | None) -> Iterator[Sentence]:
    known = _topics(setup) if stories else {}
    seen: dict[str, str] = {}
    for key, told in stories.items():
        topic = topic_of(key)
        if topic not in known and not _NUMBERED.fullmatch(topic):
            number = "".join(re.findall(r"\d+", topic)[:1]) or 1
            near = nearest(topic, [*known, f"day {number}", f"night {number}"])
            yield say("story.no_topic", key=key, near=near)
        elif seen.setdefault(topic, key) != key:
            yield say("story.twice", key=key, other=seen[topic])
        else:
            for text in [told] if isinstance(told, str) else told:
                yield from _unfilled(key, text, (*known.get(topic, ()), *_EVERYWHERE))
