"""The known word that a slip was probably meant as."""

from collections.abc import Iterable
from difflib import get_close_matches


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """Letter case aside; None if nothing is that close."""
    by_fold = {name.casefold(): name for name in known}
    close = get_close_matches(word[:80].casefold(), by_fold, n=1, cutoff=likeness)
    return by_fold[close[0]] if close else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """For an error about a file: a sentence with a space before it, or nothing."""
    near = nearest(word, known)
    return f' Did you mean "{near}"?' if near else ""
