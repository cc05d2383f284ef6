"""One seat of a list: its accounts, its nicknames, and the notes around them."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from parsers.names import MAX_NAME_CHARS, account_key
from parsers.players.notes import DEATH_MARKS, PHASE, Standing, is_aside, is_note, standing_in

MAX_NAMES_A_SEAT = 50
STRIKE = "~~"
"""Every markup's strike-through is rewritten as Markdown's."""

_RESERVED = "no_lynch"
_PLAIN_NAME = re.compile(r"[^\W_]{4,40}")
_MENTION = re.compile(r"^(?:@|/?u/)(?=\S)")
_WRAPPED = re.compile(r'\*\*(.+)\*\*|\*(\w.*\w)\*|`(.+)`|"(.+)"|“(.+)”')
_HANDOVER = re.compile(r"\s+(?:[-=]?>|→|replaced by)\s+")
_STRUCK = re.compile(r"~~(.+?)~~[\s,/>→-]*")
_NOTE_BEGINS = re.compile(r"\s+(?:[({]|(?:[-–—=~]|--|//)\s)|(?<=\w{3})\(|:\s|—")
_SQUARE_NOTE = re.compile(r"\s*\[([^\[\]]*)\]$")
_NOTE_BREAK = re.compile(r"[(){}\[\];]|\s[-–—]\s")
_BARE_NOTE = re.compile(
    rf"\s+(?=(?:killed|lynched|eliminated|died|modkilled|executed|shot) (?:on |in )?{PHASE}\b|"
    r"(?:s?he|they)/\w+|(?:replac(?:es|ing|ed)|rep\.|a\.?k\.?a\.?)\s+\S)",
    re.IGNORECASE,
)
_TICKS = "✅✔✓☑❓❔⏳🟢⚪💤⚠\ufe0f"
_MARKS = re.compile(rf"^[{DEATH_MARKS}{_TICKS} ]+(?=\S)|(?<=\S)[{DEATH_MARKS}{_TICKS} ]+$")
FOOTNOTE = re.compile(r"(?<=[^\s*^])\s*(?:\*+|\^|[‡§¹²³])$|(?<=\w)\s+[x×]\d$")
_NOTHING_LIKE_A_NAME = re.compile(r"\s=\s|^=|https?://|~~|\*\*|\[/|</|:$")
_RELATION = re.compile(
    r"\W*(?:(?P<later>replaced by|subbed out for)|(?P<nickname>a\.?k\.?a\.?|nick(?:name)?s?)|"
    r"replac(?:es|ing|ed)(?: in for)?|replacement for|repl?\.?|sub(?:bed|bing)?(?: in)? for|"
    rf"in for|formerly|previously|was)[:\s]+(?P<names>.+?)(?:,? (?:on |in )?{PHASE})?",
    re.IGNORECASE,
)
_EMPTY_SEAT = re.compile(r"[-–—_?.\s]*|[(\[](?:open|empty|vacant|free)[)\]]|tb[ad]|open s\w+", re.I)


class ListError(Exception):
    """What is wrong with one line."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


@dataclass(frozen=True, slots=True)
class Player:
    """A seat: the accounts that have held it, oldest first, and its nicknames."""

    accounts: tuple[str, ...]
    nicknames: tuple[str, ...] = ()
    dead: bool = False
    """Listed under a heading such as "Dead:", struck out, or with a fate."""

    @property
    def name(self) -> str:
        return self.accounts[-1]


@dataclass(frozen=True, slots=True)
class ListedSeat:
    """The words for one seat, and what its heading or the rest of its row says of it."""

    line: int
    text: str
    standing: Standing = Standing.UNSAID
    notes: tuple[str, ...] = ()
    listed: bool = False
    """It had a number or a bullet."""
    dress: frozenset[str] = frozenset()
    """The kinds of markup on its line."""

    def reworded(self, text: str) -> "ListedSeat":
        return self if text == self.text else replace(self, text=text)


def unwrapped(text: str) -> str:
    text = " ".join(text.split())
    if found := _WRAPPED.fullmatch(text):
        text = next(filter(None, found.groups()))
    return _MENTION.sub("", text).strip()


def _checked(player: Player, line: int) -> Player:
    accounts, names = player.accounts, player.accounts + player.nicknames
    if not all(accounts) or accounts[-1].endswith(" >") or accounts[0].startswith(("> ", "| ")):
        raise ListError(line, "a name is missing. Write: Old Name > New Name | nickname")
    if any(len(name) > MAX_NAME_CHARS for name in names):
        raise ListError(line, f"a name is over {MAX_NAME_CHARS} characters. One player a line.")
    if len(names) > MAX_NAMES_A_SEAT:
        raise ListError(line, f"a seat can have at most {MAX_NAMES_A_SEAT} names.")
    if player.name == _RESERVED:
        raise ListError(line, f'"{_RESERVED}" stands for the vote to lynch nobody.')
    return player


def _parts(text: str) -> tuple[list[str], list[str]]:
    holders, _, others = f"{' '.join(text.split())} ".partition(" | ")
    return _HANDOVER.split(holders.strip()), [x.strip() for x in others.split(",") if x.strip()]


def player_named(entry: ListedSeat) -> Player:
    """The seat, with every name taken as it stands."""
    accounts, nicknames = (tuple(_MENTION.sub("", x) for x in xs) for xs in _parts(entry.text))
    return _checked(Player(accounts, nicknames), entry.line)


def _without_trailing_note(text: str, known: Collection[str]) -> tuple[str, list[str]]:
    """With nothing between them, a note is told from its name only if the account is known."""
    for gap in reversed([*re.finditer(r"[\s,]+|(?<=\w)(?=[^\w\s]+$)", text)]):
        name, note = text[: gap.start()], text[gap.end() :]
        if account_key(name) in known and all(map(is_note, note.split(","))):
            return name, [note]
    return text, []


def _without_notes(text: str, known: Collection[str]) -> tuple[str, list[str]]:
    """Square brackets are common in names, so there only what is plainly a note is one."""
    text = unwrapped(text)
    if account_key(text) in known:
        return text, []
    if footnote := FOOTNOTE.search(text):
        return _without_notes(text[: footnote.start()], known)
    if marks := _MARKS.search(text):
        name, notes = _without_notes(text.replace(marks[0], "", 1), known)
        return name, [*notes, marks[0]]
    if (cut := _NOTE_BEGINS.search(text, 1)) or (cut := _BARE_NOTE.search(text, 1)):
        name, notes = _without_notes(text[: cut.start()], known)
        more = _NOTE_BREAK.split(text[cut.start() :].lstrip(" :=~/–—-"))
        return name, [*notes, *filter(None, (note.strip(" *_") for note in more))]
    if square := _SQUARE_NOTE.search(text, 1):
        name, note = text[: square.start()], square[1]
        plain = is_note(note) or standing_in(note) != Standing.UNSAID or _RELATION.fullmatch(note)
        if plain or account_key(name) in known:
            name, notes = _without_notes(name, known)
            return name, [*notes, note]
    return _without_trailing_note(text, known)


def _unstruck(text: str, known: Collection[str]) -> tuple[str, bool]:
    """A struck name is a former holder if a name follows it, and otherwise dead."""
    struck = [name.strip() for name in _STRUCK.findall(text)]
    if not struck:
        return text, False
    rest = _STRUCK.sub("", text).strip()
    if not text.lstrip("*").startswith(STRIKE):
        return rest if not rest.endswith(">") else text.replace(STRIKE, ""), rest.endswith(">")
    apart = re.match(r"[(\[:–—|]", rest) or re.search(r"~~\s*[-,]\s", text)
    name = _without_notes(rest, known)[0]
    if apart or is_note(name) or standing_in(name) != Standing.UNSAID:
        return " > ".join(struck) + (f" - {rest}" if rest else ""), True
    return " > ".join([*struck, rest.removeprefix("replaced by ")]), False


def _related(player: Player, notes: Sequence[str], line: int) -> Player:
    """The seat with the other holders and the nicknames that its notes give."""
    for note in notes:
        if re.fullmatch(r"replaced(?: out)?|subbed out", note, re.IGNORECASE):
            raise ListError(line, "who replaced this player? Write: Old Name > New Name")
        found = _RELATION.fullmatch(note)
        if found is None or standing_in(note) == Standing.DEAD:
            continue
        names = tuple(unwrapped(name) for name in re.split(r",|,? who replaced ", found["names"]))
        names = tuple(name for name in names if not is_note(name))
        if found["nickname"]:
            player = replace(player, nicknames=player.nicknames + names)
        elif found["later"]:
            player = replace(player, accounts=player.accounts + names, dead=False)
        else:
            player = replace(player, accounts=names + player.accounts)
    return player


def _standing(entry: ListedSeat, notes: Sequence[str]) -> Standing:
    said = {standing_in(note) for note in notes} | {entry.standing}
    order = (Standing.NO_PLAYER, Standing.DEAD, Standing.ALIVE, Standing.REVEALED, Standing.UNSAID)
    return next(standing for standing in order if standing in said)


def player_in(entry: ListedSeat, known: Collection[str]) -> tuple[Player | None, Standing]:
    """The seat without its notes, or None if the entry is no player's. `known` are account keys."""
    if not entry.notes and _PLAIN_NAME.fullmatch(entry.text):
        player = Player((entry.text,), dead=entry.standing == Standing.DEAD)
        return None if entry.standing == Standing.NO_PLAYER else player, entry.standing
    text, struck = _unstruck(entry.text[:2000], known)
    if _EMPTY_SEAT.fullmatch(text) and account_key(text) not in known:
        return None, Standing.NO_PLAYER
    holders, others = _parts(unwrapped(text))
    named = [_without_notes(name, known) for name in holders]
    called = [_without_notes(name, known) for name in others]
    asides = [name for name, _ in called if is_aside(name) or (" " in name and is_note(name))]
    asides += [name for name, _ in called if name.lower() in ("dead", "alive")]
    notes = [*entry.notes, *asides, *(note for _, more in named[-1:] + called for note in more)]
    standing = _standing(entry, notes)
    if standing == Standing.NO_PLAYER:
        return None, standing
    for name in (name for name, _ in named if account_key(name) not in known):
        if _NOTHING_LIKE_A_NAME.search(name):
            raise ListError(
                entry.line, f'"{name[:60]}" is not like a name. Write one player a line.'
            )
    nicknames = tuple(name for name, _ in called if name not in asides)
    player = _related(
        Player(tuple(name for name, _ in named), nicknames, struck), notes, entry.line
    )
    return _checked(
        replace(player, dead=player.dead or standing == Standing.DEAD), entry.line
    ), standing
