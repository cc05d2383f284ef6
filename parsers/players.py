"""Player lists as hosts paste them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from parsers.errors import InputError
from parsers.names import MAX_NAME_CHARS, Roster, account_key

MAX_SEATS = 200
MAX_NAMES_A_SEAT = 50
_RESERVED = "no_lynch"

_TAGS = "b|i|u|s|color|colour|size|font|url|list|olist|ul|ol|li|user|mention|center|area|spoiler"
_BBCODE = re.compile(rf"\[/?(?:{_TAGS}|quote|code)(?:=[^\]]{{0,300}})?\]", re.IGNORECASE)
_NUMBER = re.compile(r"(?:[#(]?\d{1,3}(?:\.\)|[.):])(?!\d+$)\s*|#?\d{1,3}(?:\t|\s+[-–—]\s)\s*)")
_BARE_NUMBER = re.compile(r"#?(\d{1,3})\s+(?=\S)")
_BULLET = re.compile(r"(?:[-*+–—]\s+|[•·◦▪‣●]\s*)(?:\[[ xX]\]\s+)?")
_MENTION = re.compile(r"^(?:@|/?u/)(?=\S)")
_MARKDOWN = re.compile(r"\*\*(.+)\*\*|\[([^\]]+)\]\((?:https?:)?/[^)]*\)|`(.+)`")
_RULE = re.compile(r"[-=_*~–—\s]{3,}")
_HEADINGS = {
    "living": r"(?:(?:the|living|alive|current|confirmed|active|remaining|signed[- ]up) )*"
    r"(?:players|player ?list|list of players|roster|sign[- ]?ups|participants|living|alive)"
    r"(?: alive| list| remaining)?",
    "dead": r"(?:the )?(?:dead|deceased|graveyard|eliminated)(?: players)?",
    "others": r"replacements|reserves|substitutes|subs|spectators|hosts?|mods?|moderators?",
}
_SECTION = re.compile(
    r"[#=*\s-]*(?:{})[\W\d]*".format("|".join(f"(?P<{k}>{v})" for k, v in _HEADINGS.items())),
    re.IGNORECASE,
)
_TITLE = re.compile(r"#{1,6}\s.*|.*\s.*:")
_HANDOVER = re.compile(r"\s+(?:-?>|→)\s+")
_UNSEEN = re.compile(r"[\u200b\u200e\u200f\u2060\ufeff]|\x1b\[[\d;]*m")
_WIDE_SPACE = re.compile(r"[^\S\t]+")


@dataclass(frozen=True, slots=True)
class Player:
    """A seat: the accounts that have held it, oldest first, and its nicknames."""

    accounts: tuple[str, ...]
    nicknames: tuple[str, ...] = ()
    dead: bool = False
    """Listed under a heading such as "Dead:"."""

    @property
    def name(self) -> str:
        return self.accounts[-1]


@dataclass(frozen=True, slots=True)
class _Row:
    number: int
    text: str
    listed: bool
    dead: bool = False


def _unwrapped(text: str) -> str:
    text = " ".join(text.split())
    if found := _MARKDOWN.fullmatch(text):
        text = next(filter(None, found.groups()))
    return _MENTION.sub("", text).strip()


def _unbolded(text: str) -> str:
    whole = text.startswith("**") and text.endswith("**") and text.count("**") == 2
    return text[2:-2].strip() if whole else text


def _rows(text: str) -> list[_Row]:
    rows = []
    for number, line in enumerate(_UNSEEN.sub("", text).split("\n"), 1):
        for item, part in enumerate(line.split("[*]")):
            part = _WIDE_SPACE.sub(" ", _BBCODE.sub("", part)).strip()
            part = _unbolded(part)
            marker = _NUMBER.match(part) or _BULLET.match(part)
            part = _unbolded(part[marker.end() :]) if marker else part
            if part and not _RULE.fullmatch(part):
                rows.append(_Row(number, part, listed=bool(marker or item or part[0] == "@")))
    return rows


def _in_sections(rows: list[_Row]) -> Iterator[_Row]:
    """The rows that are players. A bare word is a heading only where no player could be meant."""
    section, marked = "living", any(row.listed for row in rows)
    for at, row in enumerate(rows):
        heading = None if row.listed else _SECTION.fullmatch(row.text)
        opens = at == 0 and heading is not None and heading.lastgroup == "living"
        if heading and (opens or marked or row.text.endswith((":", ")"))):
            section = heading.lastgroup or section
        elif not row.listed and (_TITLE.fullmatch(row.text) or (at == 0 and row.text[-1] == ":")):
            section = "living"
        elif section != "others":
            yield replace(row, dead=section == "dead")


def _without_title(rows: list[_Row]) -> list[_Row]:
    """Drop unmarked lines above a list whose every item is marked."""
    first = next((at for at, row in enumerate(rows) if row.listed), 0)
    marked = rows[first:]
    if len(marked) > first and all(row.listed and row.text[0] != "@" for row in marked):
        return marked
    return rows


def _without_counting(rows: list[_Row]) -> list[_Row]:
    """Drop bare numbers only where they count up, since "7 Seas" can be a name."""
    for skipped in (0, 1):
        listed = rows[skipped:]
        found = [match for row in listed if (match := _BARE_NUMBER.match(row.text))]
        if len(listed) > 1 and [int(match[1]) for match in found] == [*range(1, len(listed) + 1)]:
            return [
                replace(row, text=row.text[match.end() :])
                for row, match in zip(listed, found, strict=True)
            ]
    return rows


def _player(row: _Row, source: str, clean: Callable[[str], str]) -> Player:
    holders, bar, others = row.text.replace("\t", " ").partition(" | ")
    if not bar and row.text.endswith(" |"):
        holders = row.text[:-2]
    accounts = tuple(clean(account) for account in _HANDOVER.split(holders))
    nicknames = tuple(filter(None, map(clean, others.split(","))))
    where = f"{source}, line {row.number}"
    if not all(accounts) or accounts[-1].endswith(" >") or accounts[0].startswith(("> ", "| ")):
        raise InputError(f"{where}: a name is missing. Write: Old Name > New Name | nickname")
    if any(len(name) > MAX_NAME_CHARS for name in accounts + nicknames):
        raise InputError(f"{where}: a name is over {MAX_NAME_CHARS} characters. One player a line.")
    if len(accounts + nicknames) > MAX_NAMES_A_SEAT:
        raise InputError(f"{where}: a seat can have at most {MAX_NAMES_A_SEAT} names.")
    if accounts[-1] == _RESERVED:
        raise InputError(f'{where}: "{_RESERVED}" stands for the vote to lynch nobody.')
    return Player(accounts, nicknames, row.dead)


def read_players(text: str, source: str = "The player list") -> list[Player]:
    """The seats in a list, one a line. Numbers, bullets, BBCode and a title are passed over.

    >>> read_players("Players:\\n1. @Zoë\\n2. [b]Old Pine > Newt[/b] | amphibian")[1]
    Player(accounts=('Old Pine', 'Newt'), nicknames=('amphibian',), dead=False)
    """
    rows = _without_counting(_without_title([*_in_sections(_rows(text))]))
    if not rows:
        raise InputError(f"{source} names no players. Write one player a line.")
    return _players(rows, source, _unwrapped)


def read_listed(entries: Sequence[str], source: str) -> list[Player]:
    """Seats that are given one by one, so that a name such as `[b]Rex` is taken as it stands."""
    rows = [_Row(n, " ".join(entry.split()), listed=True) for n, entry in enumerate(entries, 1)]
    return _players(rows, source, lambda name: _MENTION.sub("", name.strip()))


def _players(rows: list[_Row], source: str, clean: Callable[[str], str]) -> list[Player]:
    if len(rows) > MAX_SEATS:
        raise InputError(f"{source} has {len(rows):,} players; the limit is {MAX_SEATS}.")
    players = [_player(row, source, clean) for row in rows]
    owners: dict[str, _Row] = {}
    for row, player in zip(rows, players, strict=True):
        for name in (player.name, *player.nicknames):
            first = owners.setdefault(account_key(name), row)
            if first is not row:
                raise InputError(
                    f'{source}: two seats have the name "{name}" '
                    f"(lines {first.number} and {row.number}). Each needs a name of its own."
                )
    return players


def roster_of(players: Sequence[Player]) -> Roster:
    """A roster whose seat ids are the players' present names."""
    return Roster({p.name: p.accounts for p in players}, {p.name: p.nicknames for p in players})
