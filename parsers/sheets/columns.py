"""What each column of a form's sheet holds, going by its title."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto


class Holds(Enum):
    TIME = auto()
    CODE = auto()
    VOTE = auto()
    ORDER = auto()
    OTHER = auto()
    """Nothing that the game needs."""
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class Titles:
    """Those that the host has explained."""

    votes: Sequence[str] = ()
    orders: Sequence[str] = ()
    ignore: Sequence[str] = ()


# The best first: a form may also note when it was opened.
_TIMES = (
    r"completion time|(?:time |date )?submitted(?: at| on| date| time)?|submi(?:ssion|t) "
    r"(?:date|time)|time ?stamp|zeitstempel|horodateur|marca temporal|carimbo de data hora|"
    r"tijdstempel|informazioni cronologiche|sygnatura czasowa|tidst[aä]mpel|aikaleima",
    r"created(?: at| time)?|date (?:and )?time|datetime|when|sent(?: at)?",
    r"date|time",
)
_PATTERNS = {
    Holds.OTHER: r"^(?:why|reason|comment|note|remark|confessional|anything else|feedback)|"
    r"\b(?:e ?mail|user ?name|your name|confessionals?|reason(?:ing|s)?)\b|"
    r"^(?:|id|no|row|name|player(?: name)?|who are you|phase|day|round|(?:total )?(?:score|points)|"
    r"start (?:time|date)|last modified time|(?:submission|respondent|response|network) id)$",
    Holds.VOTE: r"\b(?:vot(?:e|es|ing)|ballot|banish\w*|lynch\w*)\b",
    Holds.ORDER: r"\b(?:orders?|actions?|targets?|abilit(?:y|ies)|kill|investigate|protect|"
    r"block|track|watch|visit|jail|shoot|heal)\b",
}
_CODE = re.compile(r"\b(?:pass)?code\b")
_FILLER = re.compile(
    r"\b(?:orders?|actions?|targets?|abilit(?:y|ies)|whom?|what|which|is|are|do|will|would|you|"
    r"your|like|want|to|us(?:e|ing)|on|the|an?|of|for|this|role|night|tonight|phase|if|any|have|"
    r"one|first|second|third|submit|send|enter|choose|please|\d+)\b"
)


def plain(title: str) -> str:
    return " ".join(re.sub(r"[\W_]+", " ", unicodedata.normalize("NFKC", title).casefold()).split())


def _gist(title: str) -> str:
    return plain(re.sub(r"\([^()]*\)", " ", title))


def is_general(title: str) -> bool:
    """Whether the title of a column of orders names no ability."""
    return not _FILLER.sub("", _gist(title)).strip()


def is_for_targets(title: str) -> bool:
    return is_general(title) and re.search(r"\b(?:targets?|whom?)\b", _gist(title)) is not None


def _holds(title: str, given: Titles) -> Holds:
    named = {Holds.VOTE: given.votes, Holds.ORDER: given.orders, Holds.OTHER: given.ignore}
    for holds, titles in named.items():
        if plain(title) in map(plain, titles):
            return holds
    gist = _gist(title)
    if _CODE.search(gist):
        return Holds.CODE
    if any(re.fullmatch(pattern, gist) for pattern in _TIMES):
        return Holds.OTHER
    found = [holds for holds, pattern in _PATTERNS.items() if re.search(pattern, gist)]
    if found == [Holds.VOTE, Holds.ORDER]:
        return Holds.VOTE if re.fullmatch(r"\w+ target", gist) else Holds.UNKNOWN
    return found[0] if found else Holds.UNKNOWN


def read_header(titles: Sequence[str], given: Titles) -> list[Holds]:
    """A time may be spread over two columns, `Date` and `Time`."""
    kinds = [_holds(title, given) for title in titles]
    for pattern in _TIMES:
        if found := [n for n, title in enumerate(titles) if re.fullmatch(pattern, _gist(title))]:
            for column in found if pattern == _TIMES[-1] else found[:1]:
                kinds[column] = Holds.TIME
            break
    return kinds
