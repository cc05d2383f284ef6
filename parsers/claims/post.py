"""Reading a whole post for claims."""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from parsers.claims.readers import Speaker
from parsers.claims.roles import vocabulary
from parsers.claims.sentences import statements
from parsers.claims.stance import is_asserted
from parsers.claims.values import Claim, ClaimKind
from parsers.markup import Line, read_lines
from parsers.names import Fit, Roster

MAX_SENTENCE_CHARS = 300
MAX_SENTENCES = 150
"""Of those that could hold a claim; later ones are not read."""

_SENTENCE = re.compile(r"[^.!?]+(?:[.!?]+(?=[^\s.!?])[^.!?]*)*[.!?]*")
_QUOTED = re.compile(r'"[^"]{0,300}"')
_STRAIGHT = str.maketrans("’‘`“”", "'''\"\"")
_CUE = re.compile(
    r"\b(?:i|im|my|cc|vt|vanilla|n\d|night ?\d|character|retract\w*)\b|claim", re.IGNORECASE
)


def _blanked(quoted: re.Match[str]) -> str:
    """Someone's words in quotation marks, hidden. A single word is only a term."""
    return "_" * len(quoted[0]) if " " in quoted[0] else quoted[0]


def _sentences(lines: list[Line]) -> Iterator[tuple[Line, int, str]]:
    for line in lines:
        if line.text.startswith(">"):
            continue
        text = _QUOTED.sub(_blanked, line.text.translate(_STRAIGHT))
        for sentence in _SENTENCE.finditer(text):
            if _CUE.search(sentence[0]):
                yield line, sentence.start(), sentence[0][:MAX_SENTENCE_CHARS]


def _is_a_name(text: str, roster: Roster) -> bool:
    """A player may be called "I Am The Doctor"."""
    found, rest = roster.match_start(text, loosest=Fit.SPELLING)
    return found.seat is not None and " " in text.removesuffix(rest).strip()


def _claims_in(line: Line, offset: int, sentence: str, speaker: Speaker) -> Iterator[Claim]:
    def speaker_at(at: int) -> Speaker:
        stretches = line.stretches(lambda style: style.bold)
        return replace(speaker, bold=any(start <= offset + at <= end for start, end in stretches))

    for start, found in sorted(statements(sentence, speaker_at), key=lambda pair: pair[0]):
        if _is_a_name(sentence[start:], speaker.roster):
            continue
        if is_asserted(sentence, start, found):
            text = line.text[offset : offset + len(sentence)].strip()
            bold = speaker_at(max(len(sentence) - len(found.rest) - 1, start)).bold
            yield Claim(found.kind, found.value, text, bold, found.seat)


def read_claims(
    html: str, roster: Roster, *, author: str | None = None, roles: Iterable[str] = ()
) -> list[Claim]:
    """The claims in a post, in order, each once. No input makes this raise.

    `roles` adds a game's own role names to the common ones. Where claims are shown in public,
    pass only names that are public: that a word was recognised would betray the setup.
    """
    words = vocabulary(tuple(roles))
    claims: dict[tuple[str, str], Claim] = {}
    for sentence in itertools.islice(_sentences(read_lines(html)), MAX_SENTENCES):
        has_role = any(kind == ClaimKind.ROLE for kind, _ in claims)
        for claim in _claims_in(*sentence, Speaker(roster, words, author, has_role)):
            key = (claim.kind, claim.value.casefold())
            if key not in claims or claim.bold:
                claims[key] = claim
    return list(claims.values())
