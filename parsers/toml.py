"""TOML as hosts type it, with errors that name the file and the line."""

import re
import tomllib
from pathlib import Path
from typing import Any

from parsers.errors import InputError
from parsers.text import read_text

_TYPOGRAPHY = str.maketrans("“”„‘’\u00a0\u202f\u3000", '"""\'\'   ', "\u200b\ufeff")
_TRUTH = re.compile(r"(?i)(=\s*)(true|false|yes|no)(\s*(?:#.*)?)$")
_MOST_REPAIRS = 500


def _repair(line: str) -> str:
    """Undo what word processors and habit do to a line that is not valid TOML."""
    if line.startswith("```"):
        return ""
    plain = line.translate(_TYPOGRAPHY)
    return _TRUTH.sub(
        lambda m: f"{m[1]}{str(m[2].lower() in ('true', 'yes')).lower()}{m[3]}", plain
    )


def parse_toml(text: str, source: str) -> dict[str, Any]:
    """Only lines that fail are repaired, so curly quotes inside good strings are kept."""
    lines = text.split("\n")
    for _ in range(_MOST_REPAIRS):
        try:
            return tomllib.loads("\n".join(lines))
        except RecursionError:
            raise InputError(f"{source}: its brackets are nested too deeply.") from None
        except tomllib.TOMLDecodeError as error:
            place = re.search(r"at line (\d+)", str(error))
            number = int(place[1]) if place else len("\n".join(lines).rstrip().split("\n"))
            repaired = _repair(lines[number - 1])
            if repaired == lines[number - 1]:
                # The line itself is left out: it could hold a password.
                cause = re.sub(r" \(at .*\)$", "", str(error))
                raise InputError(
                    f"{source}, line {number}: {cause}. Write each setting once, as "
                    'name = "value", with straight quotes around text and times.'
                ) from None
            lines[number - 1] = repaired
    raise InputError(f"{source} has too many curly quotes. Save it from a plain text editor.")


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), str(path))
