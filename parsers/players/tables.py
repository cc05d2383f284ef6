"""Lists with columns: CSV, cells copied from a sheet, and tables in a post."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from parsers.players.entries import ListedSeat, ListError, unwrapped
from parsers.players.notes import Standing, is_aside, is_note, section_of, standing_in

_TITLES = {
    "account": r"(?:(?:forum|reddit|site|board|your) )*(?:user ?(?:name)?|account|handle|login)s?"
    r"(?: name)?|(?:forum|reddit|site) name",
    "player": r"(?:living |alive )?(?:player|participant|member)s?(?: ?name| list)?|who|ign",
    "name": r"(?:display |screen )?names?",
    "nickname": r"nick(?: ?name)?s?|a ?k ?a|alias(?:es)?|also known as",
    "later": r"replaced by|replacement|sub(?:stitute)?",
    "former": r"replace[sd]|replacing|formerly|(?:former|previous|original) (?:player|holder)s?",
    "alive": r"(?:is |still )?(?:alive|living|in|playing)",
    "dead": r"(?:is )?(?:dead|died|death|eliminated|killed|out)(?: on| in| by)?|cause of death",
    "status": r"status|state|fate|outcome|alive (?:or )?dead|dead (?:or )?alive",
    "note": r"notes?|comments?|remarks?",
    "other": r"|no|nr|num(?:ber)?|id|slot|seat|roles?|alignment|faction|team|side|pronouns?|"
    r"time ?zone|tz|timestamp|e ?mail|confirmed|posts|prods|discord.*|character|flavou?r",
}
_TITLE = re.compile("|".join(f"(?P<{kind}>{words})" for kind, words in _TITLES.items()))
_ASKS_FOR_A_NAME = re.compile(
    r"\b(?:(?P<account>user ?name|handle|account|(?:forum|reddit|site|board) name)"
    r"|(?P<name>name(?!.*(?:forum|reddit|site|board))))\b"
)
"""A form's columns are headed by its questions."""
_NAMING = ("account", "player", "name")
_YES = frozenset({"yes", "y", "true", "1", "x", "✓", "✔", "✅"})
_NO = frozenset({"no", "n", "false", "0", "✗", "❌"})
_BLANK = frozenset({"", "-", "–", "—", "n/a", "none"})
_SEPARATORS = ("\t", "|", ";", ",", "  ")
_BRACKETED = re.compile(r"\([^()\t\"]*\)|\[[^\[\]\t\"]*\]")
_SUMMARY = re.compile(r"(?:grand |sub)?totals?\b.*|count|sum", re.IGNORECASE)


def cells_of(text: str, separator: str) -> list[str]:
    if separator == "  ":
        cells = re.split(r" {2,}", text.strip())
    elif separator == "|":
        cells = text.strip().removeprefix("|").removesuffix("|").split("|")
    else:
        text = _BRACKETED.sub(lambda note: note[0].replace(separator, "\0"), text[:10_000])
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
        cells = [cell.replace("\0", separator) for cell in cells]
    return [cell.strip() for cell in cells]


def _kind(title: str) -> str | None:
    words = re.sub(r"\(.*\)|[\W_]+", " ", title.lower())
    found = _TITLE.fullmatch(" ".join(words.split()))
    if found or len(title) > 100 or not (title.endswith(("?", ":")) or " your " in f" {words} "):
        return found.lastgroup if found else None
    asked = None if "discord" in words else _ASKS_FOR_A_NAME.search(words)
    return asked.lastgroup if asked else "other"


@dataclass(frozen=True, slots=True)
class Header:
    """The row of titles, and what each column holds."""

    separator: str
    kinds: tuple[str | None, ...]
    sections: tuple[Standing | None, ...]

    @property
    def is_side_by_side(self) -> bool:
        """Whether it has the living in one column and the dead in another."""
        return None not in self.sections and {"alive", "dead"} <= set(self.kinds[:2])


def header_in(text: str) -> Header | None:
    for separator in (s for s in _SEPARATORS if s in text.strip(" ")):
        cells = cells_of(text, separator)
        kinds = tuple(map(_kind, cells))
        titled = [kind for kind, cell in zip(kinds, cells, strict=True) if cell]
        header = Header(separator, kinds, tuple(map(section_of, cells)))
        names = not set(_NAMING).isdisjoint(titled) and len(cells) > 1
        if (
            names
            or header.is_side_by_side
            or (len(titled) > 1 and all(titled[1:]) and "other" in titled)
        ):
            return header
    return None


def name_column(rows: Sequence[Sequence[str]]) -> int | None:
    """The first column whose cells differ, and are mostly not numbers, roles or the like."""
    for column in range(max(map(len, rows), default=0)):
        cells = [row[column] for row in rows if column < len(row) and row[column]]
        plain = [cell for cell in cells if not is_note(cell)]
        if 2 * len(plain) > len(rows) and len(set(cells)) == len(cells):
            return column
    return None


def has_titles(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the first row has words above a column of numbers, time zones or the like."""
    return len(rows) > 2 and any(
        title and not is_note(title) and all(cell and is_aside(cell) for cell in cells)
        for title, *cells in zip(*rows, strict=False)
    )


def _fate(kind: str, cell: str, column: Sequence[str], line: int) -> Standing:
    word = cell.lower()
    if word in _BLANK:
        # A column of ticks leaves the others blank.
        ticked = kind == "alive" and any(column) and all(c.lower() in _YES for c in column if c)
        return Standing.DEAD if ticked else Standing.ALIVE
    if kind != "status" and word in _YES | _NO:
        return Standing.ALIVE if (word in _YES) == (kind == "alive") else Standing.DEAD
    standing = standing_in(cell)
    if standing in (Standing.ALIVE, Standing.DEAD, Standing.NO_PLAYER):
        return standing
    if kind == "dead":
        return Standing.DEAD
    if re.match(
        r"(?:un)?confirmed|playing|pending|v/?la|away|prodded|signed|ok|replacing|won", word
    ):
        return Standing.ALIVE
    raise ListError(line, f'does "{cell}" mean alive or dead? Write one of those words.')


def _seat(
    row: ListedSeat, cells: list[str], at: int, header: Header, table: list[list[str]]
) -> ListedSeat:
    """Columns of other kinds, the roles among them, are never read."""
    standing, notes = row.standing, []
    for column, (kind, cell) in enumerate(zip(header.kinds, cells, strict=False)):
        if kind in ("alive", "dead", "status") and standing != Standing.DEAD:
            standing = _fate(kind, cell, [other[column] for other in table], row.line)
        elif cell.lower() in _BLANK | _YES | _NO:
            continue
        elif kind == "note":
            stated = not {"alive", "dead", "status"}.isdisjoint(header.kinds)
            if standing_in(cell) not in (Standing.UNSAID, Standing.DEAD) or stated:
                continue
            notes.append(cell)
        elif lead := {"nickname": "aka", "later": "replaced by", "former": "replaces"}.get(
            kind or ""
        ):
            notes.append(f"{lead} {cell.replace(';', ',')}")
    return replace(row, text=cells[at], standing=standing, notes=tuple(notes), listed=True)


def read_table(header: Header, rows: Sequence[ListedSeat]) -> Iterator[ListedSeat]:
    """The seats under a header. A row of one cell that could be a heading is left unlisted."""
    width = len(header.kinds)
    split = [cells_of(row.text, header.separator) for row in rows]
    table = [[*cells, *[""] * width][:width] for cells in split]
    if header.is_side_by_side:
        for row, cells in zip(rows, table, strict=True):
            for cell, section in zip(cells, header.sections, strict=True):
                yield replace(row, text=cell, standing=section or Standing.ALIVE, listed=True)
        return
    titled = (header.kinds.index(kind) for kind in _NAMING if kind in header.kinds)
    at = next(titled, name_column(table))
    if at is None and rows:
        raise ListError(rows[0].line, 'which column has the players? Head it "Player".')
    for row, cells, written in zip(rows, table, split, strict=True):
        filled = [cell for cell in written if cell]
        if not filled or any(_SUMMARY.fullmatch(unwrapped(cell)) for cell in filled[:1]):
            continue
        if len(filled) == 1 and (len(written) == 1 or section_of(filled[0]) or not cells[at or 0]):
            if not is_note(filled[0]) or section_of(filled[0]):
                yield replace(row, text=filled[0] + ":" * bool(section_of(filled[0])))
        elif cells[at or 0]:
            yield _seat(row, cells, at or 0, header, table)
