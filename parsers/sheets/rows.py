"""A sheet's rows. A column that might hold a ballot or an order is never passed over unasked."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from parsers.errors import InputError
from parsers.sheets.columns import Holds, Titles, is_for_targets, is_general, plain, read_header
from wording import say

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 30
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0b-\x1f\x7f-\x9f]")
"""Strangers can fill in a form, and what they wrote is shown in the host's terminal."""
_BLANK = re.compile(r"(?i)[-–—/.]*|#?n/?a|null|nan")
_NO_ORDER = re.compile(r"(?i)none|no ?(?:one|body)|no")


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    question: str = ""
    """The column's title, if that names an ability."""


@dataclass(frozen=True, slots=True)
class Submission:
    number: int
    """As a spreadsheet shows it."""
    stamp: str
    code: str
    vote: str
    orders: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Responses:
    rows: tuple[Submission, ...]
    """Those that hold a ballot or an order."""
    titles: tuple[str, ...]
    kinds: tuple[Holds, ...]

    @property
    def read(self) -> list[str]:
        """The titles of the columns of ballots and orders."""
        pairs = zip(self.titles, self.kinds, strict=True)
        return [title for title, kind in pairs if kind in (Holds.VOTE, Holds.ORDER)]


def _table(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    try:
        yield from ([_CONTROLS.sub("", cell).strip() for cell in cells] for cells in reader)
    except csv.Error:
        raise InputError(say("sheets.damaged", line=reader.line_num)) from None


def _find_header(text: str, given: Titles) -> tuple[str, int]:
    """The separator, and the header's place among the rows."""
    needed = ({Holds.TIME}, {Holds.CODE}, {Holds.VOTE, Holds.ORDER, Holds.UNKNOWN})
    tried = [
        ([bool(wanted & set(read_header(cells, given))) for wanted in needed], separator, place)
        for separator in _SEPARATORS
        for place, cells in enumerate(islice(_table(text, separator, strict=False), _HEADER_WITHIN))
    ]
    has, separator, place = max(tried, key=lambda each: sum(each[0]), default=([False], "", 0))
    if not all(has):
        raise InputError(say("sheets.no_column", lacking=has.index(False)))
    return separator, place


def _orders(cells: Sequence[tuple[str, str]]) -> tuple[Cell, ...]:
    """A column of targets completes the column of orders before it."""
    answers: list[Cell] = []
    gap = ""
    for title, cell in cells:
        text, targets = "" if _NO_ORDER.fullmatch(cell) else cell, is_for_targets(title)
        if text and targets and gap:
            answers[-1] = replace(answers[-1], text=f"{answers[-1].text}{gap}{text}")
        elif text:
            answers.append(Cell(text, "" if is_general(title) else title))
        if text or not targets:
            gap = text and (", " if targets else " ")
    return tuple(answers)


def _row(number: int, cells: list[str], sheet: Responses) -> Submission:
    if any(cells[len(sheet.titles) :]):
        raise InputError(say("sheets.too_wide", row=number))
    held: dict[Holds, list[tuple[str, str]]] = {kind: [] for kind in Holds}
    for title, kind, cell in zip(sheet.titles, sheet.kinds, cells, strict=False):
        held[kind].append((title, "" if _BLANK.fullmatch(cell) else cell))
    filled = {kind: [pair for pair in pairs if pair[1]] for kind, pairs in held.items()}
    if filled[Holds.UNKNOWN]:
        raise InputError(say("sheets.unknown_column", title=filled[Holds.UNKNOWN][0][0]))
    for kind in (Holds.VOTE, Holds.CODE):
        if len({cell for _, cell in filled[kind]}) > 1:
            first, second, *_ = (title for title, _ in filled[kind])
            raise InputError(say("sheets.two_answers", row=number, first=first, second=second))
    code, vote = (filled[kind][0][1] if filled[kind] else "" for kind in (Holds.CODE, Holds.VOTE))
    stamp = " ".join(cell for _, cell in filled[Holds.TIME])
    return Submission(number, stamp, code, vote, _orders(held[Holds.ORDER]))


def read_sheet(text: str, given: Titles) -> Responses:
    if "\0" in text:
        raise InputError(say("sheets.not_csv"))
    separator, place = _find_header(text, given)
    titles, *table = islice(_table(text, separator, strict=True), place, None)
    sheet = Responses((), tuple(titles), tuple(read_header(titles, given)))
    rows = (
        _row(number, cells, sheet)
        for number, cells in enumerate(table, start=place + 2)
        if [*map(plain, cells)] != [*map(plain, titles)]
    )
    # A line of totals has neither a code nor a time.
    answers = (row for row in rows if row.code or re.search(r"\d", row.stamp))
    return replace(sheet, rows=tuple(row for row in answers if row.vote or row.orders))
