"""Which side a flip shows, and its colour. Only the words count, so a false flip looks true."""

import re
from enum import StrEnum

from modbot.game.live.state.public import Public
from wording.words import unshielded


class Side(StrEnum):
    TOWN = "town"
    MAFIA = "mafia"
    OTHER = "other"
    UNKNOWN = "unknown"
    """No flip has been shown."""


# Each reads on a light page and on a dark one.
_GREEN, _RED, _NEITHER = "#1E9E4A", "#D92B2B", "#7A7FD1"
_MAFIAS = {
    "red": _RED,
    "orange": "#E07B00",
    "blue": "#2F7FE0",
    "purple": "#A347D1",
    "mafia": _RED,
    "werewolf": "#B5651D",
    "werewolves": "#B5651D",
}
_OTHERS = {"cult": "#A347D1", "serial": "#2F7FE0"}


def _first_known(words: str, game: Public) -> tuple[Side, str]:
    towns = ("town", "townsfolk", game.sample.faction.casefold() if game.sample else "")
    # A character's name follows in brackets, and says nothing of the side.
    for word in re.findall(r"[\w-]+", unshielded(words).partition("(")[0].casefold()):
        if word in towns:
            return Side.TOWN, _GREEN
        if word in _MAFIAS:
            return Side.MAFIA, _MAFIAS[word]
        if word in _OTHERS:
            return Side.OTHER, _OTHERS[word]
    return Side.OTHER, _NEITHER


def side_of(words: str, game: Public) -> Side:
    return _first_known(words, game)[0]


def colour_of(words: str, game: Public) -> str:
    named = f"{unshielded(words).casefold()} "
    own = (
        c for n, c in game.settings.posts.colours.items() if named.startswith(f"{n.casefold()} ")
    )
    return next(own, _first_known(words, game)[1])
