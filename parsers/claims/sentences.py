"""The shapes of sentence in which claims are made."""

import re
from collections.abc import Iterator

from parsers.claims import readers as read
from parsers.claims.readers import ClaimReader, FoundClaim, Speaker
from parsers.claims.values import ClaimKind

_I_AM = r"(?:i[' ]?m|i am)"
_I = (
    r"i(?:'ve)? "
    r"(?:(?:also|successfully|then|just|actually|already|only|really|did|have|hereby|do|now|"
    r"fucking|obviously|again|always) ){0,2}"
)
_NIGHT_VERBS = (
    "investigated|inspected|tracked|protected|jailed|jailkept|jail ?keeped|jk'?e?d|"
    "role ?blocked|rb'?e?d|vigg?'?e?d|copped|docced|doc'?e?d|neighbou?ri[sz]ed|hid behind|"
    "bodyguarded|healed|targett?ed|rolecopped|gunsmithed|blocked|shot"
)
_EVERYDAY_VERBS = (
    "checked|watched|followed|saved|visited|killed|guarded|chose|picked|scanned|saw|used it on|"
    "was on|tried to (?:kill|shoot|protect|investigate|track|block|jail)"
)
_POWERS = (
    "investigate|inspect|track|protect|jail|role ?block|block|shoot|heal|commute|redirect|revive|"
    "watch|kill|check|target|save|hide behind|neighbou?ri[sz]e"
)
_GOT = rf"(?:{_I}(?:have|got|had|received)(?: got)?|my (?:result|report) (?:is|was))"
_VERDICT = r"guilty|innocent|inno|clear|(?:red|green)(?= check)|(?:town|scum|mafia)(?= result)"

_RETRACTIONS: dict[str, ClaimReader] = {
    rf"{_I_AM}(?: not (?:actually|really)|(?: actually| really) not)\s+": read.role_retraction,
    rf"(?:i lied about|(?:i was|{_I_AM})(?: \w+ly)? lying about|i faked)\s+": read.role_retraction,
    r"i fake[- ]?claimed\s+": read.role_retraction,
    r"(?:i (?:retract|withdraw|take back|rescind)|retracting) "
    r"(?=(?:my|the|that) [\w -]{0,30}claim)": read.retraction,
    r"^\W*(?:unclaim\b|(?:i )?retract(?:ing)?(?: claim)?(?=:|\W*$))[\s:]*": read.retraction,
    r"my (?=[\w -]{0,30}claim (?:was|is) (?:a )?(?:fake|lie|gambit|joke|false)\b)": read.retraction,
}
_IDENTITIES: dict[str, ClaimReader] = {
    rf"(?:{_I}|{_I_AM} |^\W*)(?:counter[- ]?claim(?:ing)?|cc'?(?:ing)?)\b[\s:]*": read.counter,
    rf"{_I_AM},?\s+": read.i_am,
    rf"(?:i(?: will|'ll)? flip|{_I_AM} (?:flipping|(?:going to|gonna) flip))\s+": read.i_am,
    r"i was\s+": read.i_was,
    r"(?:my(?: \w+(?= \w+ (?:partner|buddy)))?|we(?:'re| are)) "
    r"(?P<role>mason|neighbou?r)s?(?![\w'])(?! read)": read.partner,
    r"my\s+": read.my_role,
    r"(?:my|me) being\s+(?!town)|^\W*claim (?=\S+(?:$|[.,]| i ))": read.i_am,
    r"(?:us(?:e|ed|ing) my|i have an?(?= (?:\d|one|two)[- ]?shot))\s+": read.i_claim,
    r"^\W*(?=(?:vt|vanilla town(?:ie|y)?)(?: here| too)?[\s.!]*$)": read.i_am,
    rf"(?:{_I}|i'?ll (?:just )?|{_I_AM} )(?:hard|full|role)? ?claim(?:ed|ing)?\b[\s:]*": (
        read.i_claim
    ),
    r"^\W*(?:(?:hard|full|role)? ?claim\s*[:-]|(?:hard ?)?claiming(?=[^,]{0,30}$))\s*": (
        read.i_claim
    ),
    r"my (?:role|alignment|claim)(?: pm)?(?: is:?| says (?:i'?m|i am)|:)\s+": read.i_claim,
    r"(?:my (?:character|flavou?r)(?: name)?(?: is|:)|^\W*(?:character|name ?claim):)\s+": (
        read.my_character
    ),
}
_ABILITIES: dict[str, ClaimReader] = {
    rf"i (?:can|get to|am able to|have the (?:ability|power) to) (?P<what>{_POWERS})\b\s*"
    r"(?=(?:(?:a|one|another|any) (?:player|person)|some(?:one|body)|people|players|once)\b"
    r"|(?:each|every|at) night)": read.ability,
    r"my (?:ability|power|night action) (?:is to|lets me|allows me to) (?P<what>\w+)\s*": (
        read.ability
    ),
    r"i (?:have|own|got) (?P<what>(?:a|an|one|two|\d) (?:bullet ?proof )?"
    r"(?:gun|vest|night action|shots? left|bullets? left))\b": read.ability,
}
_RESULTS: dict[str, ClaimReader] = {
    rf"{_I}(?P<verb>{_NIGHT_VERBS}|(?P<everyday>{_EVERYDAY_VERBS}))\s+": read.action,
    rf"^\W*(?:n|night ?)\d\W+(?P<verb>{_NIGHT_VERBS}|{_EVERYDAY_VERBS})\s+": read.action,
    r"i was (?P<verb>protecting|tracking|jailing|blocking|(?P<everyday>watching))\s+": read.action,
    r"^\W*(?:n|night ?)\d\W+i (?P<verb>saw|got|received|did nothing)\b": read.outcome,
    r"i (?P<verb>commuted|holstered|hid|self[- ]protected)(?= (?:on )?(?:last night|n\d|night))": (
        read.outcome
    ),
    rf"{_GOT} (?:an? )?(?:(?:day ?)?cop )?(?P<verdict>{_VERDICT})"
    r"(?: result| check| report)?(?: was| back)? (?:on|from|for)\s+": read.verdict,
    rf"{_I}(?P<verb>(?:have|got|received) (?:an? )?(?:guilty|innocent)(?: results?)?"
    r"(?=\W*$|,| on\W*$| n\d| last)"
    r"|(?:got|received|had|have) (?:an? )?(?:\w+ )?results?(?= on| n\d| last|\W*$|,)"
    r"|(?:got|received|had) (?:a )?\W?no results?"
    r"|(?:was|got) (?:role ?blocked|rb'?e?d|jailed|jk'?e?d|blocked(?= n\d| last| night)))\b": (
        read.outcome
    ),
}
_READERS = _RETRACTIONS | _IDENTITIES | _ABILITIES | _RESULTS
_SHAPES = [(re.compile(shape, re.IGNORECASE), reader) for shape, reader in _READERS.items()]
_OPENING = re.compile(r"^|(?<![\w'])(?=i[' m]|m[ey] |we[' ]|us[ei]|retract)", re.IGNORECASE)
"""Every shape starts at one of these, so the shapes need be tried nowhere else."""
_THEN_ROLE = re.compile(r"\s*[,(:–—-]\s*")
_WITH_RESULT = re.compile(
    rf",? (?:with|who has) (?:an? )?(?P<verb>(?:{_VERDICT})\b|[\w ]{{1,20}} results?\b)",
    re.IGNORECASE,
)


def _sequel(found: FoundClaim, speaker: Speaker) -> FoundClaim | None:
    """The role that follows a character, or the result that follows a role."""
    if found.kind == ClaimKind.CHARACTER and (then := _THEN_ROLE.match(found.rest)):
        return read.identity(found.rest[then.end() :], speaker, formal=True)
    if found.kind == ClaimKind.ROLE and (result := _WITH_RESULT.match(found.rest)):
        return read.outcome(result, found.rest[result.end() :], speaker)
    return None


def openings(sentence: str) -> Iterator[tuple[re.Match[str], ClaimReader]]:
    """Each place in a sentence where a claim may start, with the reader for what follows."""
    for place in _OPENING.finditer(sentence):
        for shape, reader in _SHAPES:
            if opening := shape.match(sentence, place.start()):
                yield opening, reader


def statements(
    opening: re.Match[str], reader: ClaimReader, speaker: Speaker
) -> Iterator[FoundClaim]:
    """What the words after an opening would claim if they were meant."""
    if found := reader(opening, opening.string[opening.end() :], speaker):
        yield found
        if sequel := _sequel(found, speaker):
            yield sequel
