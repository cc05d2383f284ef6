"""The spreadsheet of a form's answers, saved as CSV: who answered what, and when."""

from parsers.sheets.columns import Titles
from parsers.sheets.rows import Cell, Responses, Submission, read_sheet
from parsers.sheets.stamps import DateOrder, Span, read_stamps

__all__ = [
    "Cell",
    "DateOrder",
    "Responses",
    "Span",
    "Submission",
    "Titles",
    "read_sheet",
    "read_stamps",
]
