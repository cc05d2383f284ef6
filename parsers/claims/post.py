"""Reading a whole post for claims."""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from parsers.claims.readers import ClaimReader, Speaker
from parsers.claims.roles import vocabulary
from parsers.claims.sentences import openings, statements
from parsers.claims.stance import is_asserted
from parsers.claims.values import Claim, ClaimKind
from parsers.markup import Line, read_lines
from parsers.names import Fit, Roster

MAX_SENTENCE_CHARS = 300
MAX_SENTENCES = 150
MAX_OPENINGS = 60
"""First-person sentences, and words like "I am" in them, beyond which a post is not read."""

_SENTENCE = re.compile(r"[^.!?]+(?:[.!?]+(?=[^\s.!?])[^.!?]*)*[.!?]*")
_QUOTED = re.compile(r'"[^"]{0,300}"')
_STRAIGHT = dict.fromkeys("’‘`", "'") | dict.fromkeys("“”", '"')
_CUE = re.compile(
    r"\b(?:i|im|my|cc|vt|vanilla|n\d|night ?\d|character|retract\w*)\b|claim", re.IGNORECASE
)


def _straightened(text: str) -> str:
    for curly, straight in _STRAIGHT.items():
        text = text.replace(curly, straight)
    return text


def _blanked(quoted: re.Match[str]) -> str:
    """Someone's words in quotation marks, hidden. A single word is only a term."""
    return "_" * len(quoted[0]) if " " in quoted[0] else quoted[0]


def _sentences(lines: list[Line]) -> Iterator[tuple[Line, int, str]]:
    for line in lines:
        if line.text.startswith(">") or not _CUE.search(line.text):
            continue
        text = _QUOTED.sub(_blanked, _straightened(line.text))
        for sentence in _SENTENCE.finditer(text):
            if _CUE.search(sentence[0]):
                yield line, sentence.start(), sentence[0][:MAX_SENTENCE_CHARS]


def _is_a_name(text: str, roster: Roster) -> bool:
    """A player may be called "I Am The Doctor"."""
    found, rest = roster.match_start(text, loosest=Fit.SPELLING)
    return found.seat is not None and " " in text.removesuffix(rest).strip()


def _claims_at(
    line: Line, offset: int, opening: re.Match[str], reader: ClaimReader, speaker: Speaker
) -> Iterator[Claim]:
    sentence, start = opening.string, opening.start()
    speaker = replace(speaker, bold=line.style_at(offset + opening.end()).bold)
    for found in statements(opening, reader, speaker):
        if is_asserted(sentence, start, found) and not _is_a_name(sentence[start:], speaker.roster):
            text = line.text[offset : offset + len(sentence)].strip()
            said = sentence.removesuffix(found.rest).rstrip(" .!")
            bold = line.style_at(offset + len(said) - 1).bold
            yield Claim(found.kind, found.value, text, bold, found.seat)


def read_claims(
    html: str, roster: Roster, *, author: str | None = None, roles: Iterable[str] = ()
) -> list[Claim]:
    """The claims in a post, in order, each once. No input makes this raise.

    `roles` adds a game's own role names to the common ones. Where claims are shown in public,
    pass only names that are public: that a word was recognised would betray the setup.
    """
    speaker = Speaker(roster, vocabulary(tuple(roles)), author, has_role=False)
    places = (
        (line, offset, *opening)
        for line, offset, sentence in itertools.islice(_sentences(read_lines(html)), MAX_SENTENCES)
        for opening in openings(sentence)
    )
    claims: dict[tuple[str, str], Claim] = {}
    for place in itertools.islice(places, MAX_OPENINGS):
        for claim in _claims_at(*place, speaker):
            speaker = replace(speaker, has_role=speaker.has_role or claim.kind == ClaimKind.ROLE)
            key = (claim.kind, claim.value.casefold())
            if key not in claims or claim.bold:
                claims[key] = claim
    return list(claims.values())
