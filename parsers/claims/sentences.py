"""The shapes of sentence in which claims are made."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from parsers.claims.roles import Vocabulary
from parsers.claims.values import ClaimKind
from parsers.names import Fit, Roster

MAX_VALUE_CHARS = 80


@dataclass(frozen=True, slots=True)
class Speaker:
    """Who is claiming, in which game, and whether these words are in bold."""

    roster: Roster
    words: Vocabulary
    seat: str | None
    bold: bool


@dataclass(frozen=True, slots=True)
class Found:
    kind: ClaimKind
    value: str
    rest: str
    seat: str | None = None


_Reader = Callable[[re.Match[str], str, Speaker], Found | None]

_PADDING = re.compile(
    r"(?:(?:a|an|the|your|just|only|also|really|actually|indeed|in fact|still|simply|merely|"
    r"plain|old|ol'|boring|lowly|simple|humble|regular|normal|mere|real|true|other|second|town's|"
    r"fucking|freaking|damn|goddamn|100%|definitely|obviously|obv|confirmed|conf|clearly|literally|now|not only|part of|with|totally|as|to be|being)\b,?\s*){0,5}",
    re.IGNORECASE,
)
_NOT_A_ROLE_AFTER = re.compile(
    r"[- ]?(?:read\w*|lean\w*|hunt\w*|tell\w*|claim\w*|fish\w*|kill|target|suspect|enough|"
    r"for (?:you|him|her)|to (?:you|him|her)|-ish|looking)\b",
    re.IGNORECASE,
)
_DESCRIBED = re.compile(
    r"((?:just )?an? (?!bit|little|fan|big|good|bad|better|likely|possible|\w+ing\b)[\w-]+,? )"
    r"(?:(?!of|to|for|on|in|as|the)[\w-]+ )?",
    re.IGNORECASE,
)
_PRONOUN = re.compile(r"(?:you|him|her|them|(?:this|that|your|his|her) slot)\b", re.IGNORECASE)
_THE_REAL = re.compile(r"\bthe (?:real|actual|true)\b", re.IGNORECASE)
_PROPER_NAME = re.compile(r"[A-Z][\w'.-]*(?: (?:(?:the|of|de|van) )?[A-Z][\w'.-]*){0,4}")
_NIGHT = re.compile(r"\b(?:n ?\d|night|nights|tonight)\b", re.IGNORECASE)
_CLAUSE_END = re.compile(r"[,;.!(]|\s(?:because|but|so|since|which)\b|$", re.IGNORECASE)


def _clause(text: str) -> str:
    end = _CLAUSE_END.search(text)
    return text[: end.start() if end else None][:MAX_VALUE_CHARS].strip(" :-")


def _unpadded(text: str) -> str:
    padding = _PADDING.match(text)
    return text[padding.end() :] if padding else text


def _identity(text: str, speaker: Speaker, *, formal: bool) -> Found | None:
    """The role or side that `text` starts with. "I'm scum" is sarcasm unless it is formal."""
    plain = _unpadded(text)
    described = _DESCRIBED.match(text)
    role = speaker.words.role_at(plain)
    for end in (described.end(1), described.end()) if described else ():
        role = role or speaker.words.role_at(text[end:])
    if role:
        real = _THE_REAL.search(text[: len(text) - len(plain)])
        found = Found(ClaimKind.COUNTER if real else ClaimKind.ROLE, *role)
    elif (side := speaker.words.side_at(plain)) and (formal or side[0] in ("Town", "Neutral")):
        found = Found(ClaimKind.ALIGNMENT, *side)
    else:
        return None
    return None if _NOT_A_ROLE_AFTER.match(found.rest) else found


def _character(text: str, speaker: Speaker) -> Found | None:
    name = _PROPER_NAME.match(text)
    if name is None or speaker.roster.match(name[0], loosest=Fit.SHORT).candidates:
        return None
    return Found(ClaimKind.CHARACTER, name[0].rstrip(".")[:MAX_VALUE_CHARS], text[name.end() :])


def _i_am(_: re.Match[str], text: str, speaker: Speaker) -> Found | None:
    if found := _identity(text, speaker, formal=speaker.bold):
        return found
    character = _character(text, speaker)
    if character and not character.value.isupper():
        then = re.match(r"\s*[,(:–—-]\s*", character.rest)
        if then and _identity(character.rest[then.end() :], speaker, formal=False):
            return character
    return None


def _i_claim(opening: re.Match[str], text: str, speaker: Speaker) -> Found | None:
    text = re.sub(r"^(?:i'?m|i am)\s+", "", text, flags=re.IGNORECASE)
    labelled = opening[0].rstrip().endswith(":")
    if found := _identity(text, speaker, formal=speaker.bold or labelled):
        return found
    character = _character(text, speaker) if labelled else None
    if character and _identity(character.rest.lstrip(" ,(-–—"), speaker, formal=True):
        return character
    if labelled and speaker.bold and (value := _clause(text)) and value.count(" ") < 5:
        return Found(ClaimKind.ROLE, value, text[len(value) :])
    return None


def _my_character(_: re.Match[str], text: str, speaker: Speaker) -> Found | None:
    return _character(text, speaker)


def _counter(_: re.Match[str], text: str, speaker: Speaker) -> Found | None:
    if role := speaker.words.role_at(_unpadded(text)):
        return Found(ClaimKind.COUNTER, *role)
    rival, rest = speaker.roster.match_start(text, loosest=Fit.SHORT)
    if rival.seat or not text.strip(" .!"):
        return Found(ClaimKind.COUNTER, "", rest, rival.seat)
    return None


def _retraction(_: re.Match[str], text: str, speaker: Speaker) -> Found | None:
    role = speaker.words.role_at(_unpadded(text.removeprefix("my ")))
    return Found(ClaimKind.RETRACTION, role[0] if role else "", role[1] if role else text)


def _role_retraction(opening: re.Match[str], text: str, speaker: Speaker) -> Found | None:
    found = _retraction(opening, text, speaker)
    return found if found and found.value else None


def _ability(opening: re.Match[str], text: str, speaker: Speaker) -> Found | None:
    value = _clause(opening["what"] + " " + text)
    return Found(ClaimKind.ABILITY, value, text)


def _object(text: str, speaker: Speaker) -> tuple[str | None, str]:
    """The seat that `text` starts with, and the rest. With nobody named, the rest is all of it."""
    if pronoun := _PRONOUN.match(text):
        return None, text[pronoun.end() :]
    target, rest = speaker.roster.match_start(text)
    return target.seat, rest if target.candidates else text


def _action(opening: re.Match[str], text: str, speaker: Speaker) -> Found | None:
    seat, rest = _object(text, speaker)
    if rest == text or re.match(r"\S*'s\b", text) or rest.lower().startswith(("iso", "post")):
        return None
    everyday = opening.groupdict().get("everyday")
    if everyday and not _NIGHT.search(opening.string):
        return None
    value = _clause(opening.string[opening.start("verb") :])
    return Found(ClaimKind.RESULT, value, rest, seat)


def _verdict(opening: re.Match[str], text: str, speaker: Speaker) -> Found | None:
    seat, rest = _object(text, speaker)
    if rest == text:
        return None
    verdict = re.sub("inno$", "innocent", opening["verdict"].lower())
    whom = text.removesuffix(rest).strip(" .,!") if seat is None else speaker.roster.name(seat)
    return Found(ClaimKind.RESULT, f"{verdict} on {whom}", rest, seat)


def _partner(opening: re.Match[str], text: str, speaker: Speaker) -> Found | None:
    role = speaker.words.role_at(opening["role"])
    return Found(ClaimKind.ROLE, role[0], text) if role else None


def _outcome(opening: re.Match[str], text: str, speaker: Speaker) -> Found | None:
    return Found(ClaimKind.RESULT, _clause(opening.string[opening.start("verb") :]), text)


_I_AM = r"(?:i[' ]?m|i am)"
_ADVERB = r"(?:(?:also|successfully|then|just|actually|already|only|really|did|have|hereby|do|now|first) )?"
_NIGHT_VERBS = (
    "investigated|inspected|tracked|protected|jailed|jailkept|jail ?keeped|jk'?e?d|"
    "role ?blocked|rb'?e?d|vigged|copped|docced|doc'?e?d|neighbou?ri[sz]ed|hid behind|"
    "bodyguarded|healed|targett?ed|rolecopped|gunsmithed|blocked|shot"
)
_DAY_VERBS = "checked|watched|followed|saved|visited|killed|guarded|chose|picked|scanned|saw|used it on|was on"
_POWERS = (
    "investigate|inspect|track|protect|jail|role ?block|block|shoot|heal|commute|redirect|revive|"
    "watch|kill|check|target|save|hide behind|neighbou?ri[sz]e"
)
_SHAPES: tuple[tuple[str, _Reader], ...] = (
    (rf"{_I_AM}(?: not (?:actually|really)|(?: actually| really) not)\s+", _role_retraction),
    (r"i (?:lied about|was lying about|faked|fake[- ]?claimed)\s+", _role_retraction),
    (
        r"(?:i (?:retract|withdraw|take back|rescind)|retracting) (?=my [\w -]{0,30}claim)",
        _retraction,
    ),
    (r"^\W*(?:unclaim|retract(?: claim)?(?=:|\W*$))[\s:]*", _retraction),
    (r"my (?=[\w -]{0,30}claim was (?:a )?(?:fake|lie|gambit|joke|false)\b)", _retraction),
    (rf"(?:i {_ADVERB}|{_I_AM} |^\W*)(?:counter[- ]?claim(?:ing)?|cc'?(?:ing)?)\b[\s:]*", _counter),
    (rf"{_I_AM},?\s+", _i_am),
    (rf"(?:i(?: will|'ll)? flip|{_I_AM} (?:flipping|(?:going to|gonna) flip))\s+", _i_am),
    (r"(?:(?:is|he's|she's) my|we(?:'re| are)) (?P<role>mason|neighbou?r)s?\b", _partner),
    (
        rf"(?:i {_ADVERB}|i'?ll (?:just )?|i've (?:already )?|{_I_AM} )"
        r"(?:hard ?|full ?|role ?)?claim(?:ed|ing)?\b[\s:]*",
        _i_claim,
    ),
    (r"^\W*(?:(?:hard |full |role ?|my )?claim\s*[:-]|(?:hard ?)?claiming\b)\s*", _i_claim),
    (r"my (?:role|alignment|claim)(?: pm)?(?: is:?| says (?:i'?m|i am)|:)\s+", _i_claim),
    (
        r"(?:my (?:character|flavou?r)(?: name)?(?: is|:)|^\W*(?:character|name ?claim):)\s+",
        _my_character,
    ),
    (
        rf"i (?:can|get to|am able to|have the (?:ability|power) to) (?P<what>{_POWERS})\b\s*"
        r"(?=(?:(?:a|one|another|any) (?:player|person)|some(?:one|body)|people|players|once)\b"
        r"|(?:each|every|at) night)",
        _ability,
    ),
    (
        r"my (?:ability|power|night action) (?:is to|lets me|allows me to) (?P<what>\w+)\s*",
        _ability,
    ),
    (
        r"i (?:have|own|got) (?P<what>(?:a|an|one|two|\d) (?:bullet ?proof )?"
        r"(?:gun|vest|night action|shots? left|bullets? left))\b",
        _ability,
    ),
    (rf"i {_ADVERB}(?P<verb>{_NIGHT_VERBS}|(?P<everyday>{_DAY_VERBS}))\s+", _action),
    (rf"^\W*(?:n|night )\d\W+(?P<verb>{_NIGHT_VERBS}|{_DAY_VERBS})\s+", _action),
    (
        r"(?:i|i've) (?:also )?(?:have |got |had |received ){1,2}(?:an? )?(?:(?:day ?)?cop )?"
        r"(?P<verdict>guilty|innocent|inno|clear|(?:red|green)(?= check)|"
        r"(?:town|scum|mafia)(?= result))(?: result| check| report)? on\s+",
        _verdict,
    ),
    (
        r"i (?P<verb>(?:got|received|had) (?:a )?no results?|(?:was|got) (?:role ?blocked|rb'?e?d))\b",
        _outcome,
    ),
)
_COMPILED = [(re.compile(rf"(?<![\w']){shape}", re.IGNORECASE), read) for shape, read in _SHAPES]
_THEN_ROLE = re.compile(r"\s*[,(:–—-]\s*")


def statements(sentence: str, speaker_at: Callable[[int], Speaker]) -> Iterator[tuple[int, Found]]:
    """What a sentence would claim if it were meant, with where each statement starts."""
    for shape, read in _COMPILED:
        for opening in shape.finditer(sentence):
            speaker = speaker_at(opening.end())
            found = read(opening, sentence[opening.end() :], speaker)
            if found is None:
                continue
            yield opening.start(), found
            if found.kind == ClaimKind.CHARACTER and (then := _THEN_ROLE.match(found.rest)):
                role = _identity(found.rest[then.end() :], speaker, formal=True)
                if role is not None:
                    yield opening.start(), role
