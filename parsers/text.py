"""Text files as people's editors save them."""

import unicodedata
from pathlib import Path

from bs4 import UnicodeDammit

from parsers.errors import InputError

MAX_FILE_BYTES = 1_000_000


def decode(data: bytes) -> str:
    """Composed text with plain line ends."""
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """A file's content, or an `InputError` that says why it cannot be had."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    if len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {limit:,} bytes.")
    return data


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """A file that a person wrote, as text."""
    text = decode(read_bytes(path, limit))
    if "\0" in text:
        raise InputError(f"{path} is not a text file. Save it as plain text, in UTF-8.")
    return text
