"""Which player a piece of text names: by the plain rules of spelling, and else by a small model."""

from parsers.names.roster import MAX_NAME_CHARS, Match, Roster
from parsers.names.spelling import Fit, account_key, name_key

__all__ = ["MAX_NAME_CHARS", "Fit", "Match", "Roster", "account_key", "name_key"]
