"""Whether an author stands behind some words, or only supposes, asks or reports them."""

import re

_SUPPOSING = re.compile(
    r"\b(?:if|unless|whether|suppos\w+|assum\w+|pretend\w*|imagin\w+|hypothetical\w*|hypo|either|"
    r"let'?s say|in case|theory|scenario|inb4|according to|e\.g|example|"
    r"(?:last|that|other|previous|another|one|first|my) games?|your (?:pov|perspective|logic))\b",
    re.IGNORECASE,
)
_REPORTING = re.compile(
    r"\b(?:say(?:s|ing)?|think(?:s|ing)?|thought|believ\w+|goes|like|argu\w+|impl\w+|suggest\w*|"
    r"means?|said|says|decid\w+|conclu\w+|would|could|maybe|perhaps|why|how)\b",
    re.IGNORECASE,
)
_CLAUSE = re.compile(
    r"[,;:()*]|[-–—]+\s|--|\.\.|\b(?:but|because|cause|cuz|since|although)\b", re.I
)
_OPENERS = (
    r"and|so|as|also|well|yes|yeah|yep|yup|no|nope|ok|okay|oh|btw|fyi|anyways?|fine|now|plus|hi|"
    r"lol|guys|hey|look|again|actually|honestly|obviously|basically|really|sadly|unfortunately|"
    r"though|then|alright|by the way|for the record|of course|in fact|fwiw|ftr|except|"
    r"(?:last|that) night|tonight|on|during|night \w+|n\d|day \w+|d\d|yesterday|"
    r"i (?:already |just |do |can )?(?:know|said|told you|tell you|promise|swear|assure you|"
    r"confirm|admit|claim(?:ed)?)(?: that)?|trust me|(?:the )?(?:truth|fact) (?:is|that)"
)
_PLAIN_LEAD = re.compile(rf"(?:\W*\b(?:{_OPENERS})\b){{0,6}}\W*", re.IGNORECASE)
_JOINED = re.compile(r"\b(?:and|as)\s+$", re.IGNORECASE)
_EMBEDDING = re.compile(
    r"\b(?:or|when|where|what|who|until|once|before|after|doubt|sure|chance|possible|claim\w*|"
    r"guess\w*|wish|hope|whom|that|not|\w+n't)\W+(?:\w+\W+)?$",
    re.IGNORECASE,
)
_DOUBTING = re.compile(
    r"[^,;.]{0,25}\b(?:or|if|unless|in (?:that|every|all|most|those|other) \w*\s?games?)\b"
    r"|[^,;]*\?",
    re.IGNORECASE,
)


def is_asserted(before: str, after: str, *, commonplace: bool) -> bool:
    """Whether a statement is its author's own, given the rest of its sentence.

    A `commonplace` one, as "I'm town" is, turns up in every argument, so it must open its clause.
    """
    if _SUPPOSING.search(before) or _DOUBTING.match(after):
        return False
    clause = _CLAUSE.split(before)[-1]
    if _PLAIN_LEAD.fullmatch(clause):
        earlier = before[: len(before) - len(clause)]
        return not (earlier.rstrip().endswith((",", ":")) and _REPORTING.search(earlier[-12:]))
    if _REPORTING.search(clause):
        return False
    return bool(_JOINED.search(clause)) or not (commonplace or _EMBEDDING.search(clause))
