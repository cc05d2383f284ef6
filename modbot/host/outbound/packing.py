"""A game's messages, cut to fit a site and each given a reference by which it can be found."""

import re
import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from modbot.game.live.outgoing import Outgoing, OutgoingKind
from modbot.store.outbox import Draft
from parsers.dialects import Dialect
from wording import Sentence, say

PRIVATE = frozenset({OutgoingKind.MESSAGE, OutgoingKind.ALERT})
WORDED = PRIVATE | {OutgoingKind.POST, OutgoingKind.THREAD, OutgoingKind.CHAT}
"""The kinds that add text to a site, and so must never be sent twice."""

# Without vowels, a reference spells nothing that a board's word filter would star out.
_ALPHABET = "bcdfghjkmnpqrstvwz23456789"
_REFERENCE = re.compile(rf"ref: ([{_ALPHABET}]{{8}})")
_LONGEST_NOTE = 80
_FOOTER_ROOM = 85 + _LONGEST_NOTE
_FRAME = re.compile(
    r"(?im)\[(?P<end>/?)(?P<tag>quote|spoiler|details|code|table)(?:=[^\[\]\n]{0,100})?\]|^```$"
)
_FRAME_ROOM = 40


def new_reference() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(8))


def references_in(text: str) -> list[str]:
    return _REFERENCE.findall(text)


def signed(text: str, reference: str, dialect: Dialect, note: str = "") -> str:
    """The text as it goes to the site."""
    start, end = dialect.faint
    footer = f"{start}ref: {reference}{end}"
    footer = f"{note[:_LONGEST_NOTE]}\n{footer}" if note else footer
    return f"{text}\n<p>{footer}</p>" if dialect.markup == "html" else f"{text}\n\n{footer}"


def fits(text: str, limit: int) -> bool:
    return len(text) <= limit - _FOOTER_ROOM


def _pieces(line: str, room: int) -> Iterator[str]:
    while len(line) > room:
        cut = line.rfind(" ", room // 2, room + 1)
        cut = cut if cut > 0 else room
        yield line[:cut]
        line = line[cut:].removeprefix(" ")
    yield line


def _open_frames(text: str) -> list[tuple[str, str]]:
    """What opens and what closes each quote, spoiler or code block that the text ends in."""
    frames: list[tuple[str, str]] = []
    for found in _FRAME.finditer(text):
        end = f"[/{found['tag'].lower()}]" if found["tag"] else "```"
        if frames and frames[-1][1] == end and (found["end"] or not found["tag"]):
            frames.pop()
        elif not found["end"]:
            frames.append((found[0], end))
    return frames


def split(text: str, limit: int) -> list[str]:
    """Parts that fit `limit` once signed: cut between lines, or else between words.

    A quote or spoiler that is cut is closed, and opened again in the next part.
    """
    if fits(text, limit):
        return [text.strip("\n")]
    room = limit - _FOOTER_ROOM - _FRAME_ROOM * bool(_FRAME.search(text))
    parts: list[str] = []
    for line in text.split("\n"):
        for index, piece in enumerate(_pieces(line, room)):
            if parts and index == 0 and len(parts[-1]) + 1 + len(piece) <= room:
                parts[-1] += f"\n{piece}"
                continue
            frames = _open_frames(parts[-1]) if parts else []
            starts = "".join(f"{start}\n" for start, _ in frames)
            if not frames or len(starts + piece) > room:
                parts.append(piece)
                continue
            parts[-1] += "".join(f"\n{end}" for _, end in reversed(frames))
            parts.append(starts + piece)
    return [part.strip("\n") for part in parts if part.strip()] or [""]


def latest_by_topic(messages: Sequence[Outgoing]) -> list[Outgoing]:
    last = {message.topic: index for index, message in enumerate(messages)}
    return [
        message
        for index, message in enumerate(messages)
        if message.topic is None or last[message.topic] == index
    ]


def pack(message: Outgoing, limit: int) -> list[Draft]:
    """Each recipient gets a copy of their own, so that a full inbox holds up nobody else."""
    texts = split(message.text, limit) if message.kind in WORDED else [message.text]
    audiences = [(to,) for to in message.to] if message.kind in PRIVATE else [message.to]
    rest = message
    if message.kind is OutgoingKind.THREAD:
        rest = replace(message, kind=OutgoingKind.POST, thread=message.key)
    return [
        Draft(replace(rest if part else message, text=text, to=to), new_reference(), part)
        for to in audiences
        for part, text in enumerate(texts)
    ]


def repack(edit: Outgoing, limit: int, parts: int, word: Callable[[Sentence], str]) -> list[Draft]:
    """An edit for a post that went out in so many parts. What does not fit is left off."""
    texts = split(edit.text, limit)
    if len(texts) > parts:
        texts[parts - 1] += "\n" + word(say("running.no_room"))
    texts += [word(say("running.see_above"))] * parts
    return [Draft(replace(edit, text=texts[part]), new_reference(), part) for part in range(parts)]
