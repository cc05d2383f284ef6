"""The lines of a post or a chat message that are marked as meant for the bot."""

from dataclasses import dataclass

from parsers.commands import is_prefixed, unprefixed
from parsers.markup import Line, read_lines
from parsers.styles import Style


@dataclass(frozen=True, slots=True)
class MarkedLine:
    text: str
    within: str = ""
    """The whole line, where other words stand beside the bold ones."""


def _is_bold(style: Style) -> bool:
    return style.bold


def _marked(line: Line) -> list[MarkedLine]:
    if is_prefixed(line.text):
        return [MarkedLine(unprefixed(line.text))]
    bold = [line.text[start:end] for start, end in line.stretches(_is_bold)]
    plain = line.only(lambda style: not style.bold)
    if not (plain and any(map(str.isalnum, plain.text))):
        return [MarkedLine(text) for text in bold]
    # In "**Shoot:** Bob" the bold word is a label for the rest.
    labelled = len(bold) == 1 and line.text.startswith(f"{bold[0].rstrip(':')}:")
    return [MarkedLine(line.text)] if labelled else [MarkedLine(text, line.text) for text in bold]


def marked_lines(html: str) -> list[MarkedLine]:
    """What is in bold, or starts with `/`, `!` or `##`."""
    return list(dict.fromkeys(each for line in read_lines(html) for each in _marked(line)))
