"""Whether an author stands behind some words, or only supposes, asks or reports them."""

import re

from parsers.claims.readers import FoundClaim
from parsers.claims.values import ClaimKind

_SUPPOSING = re.compile(
    r"\b(?:if|unless|whether|suppos\w+|assum\w+|pretend\w*|imagin\w+|hypothetical\w*|hypo|either|"
    r"let'?s say|in case|theory|scenario|inb4|according to|e\.g|example|"
    r"last time|^\W*in [a-z]+ \d{3,}|"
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
    r"lol|guys|hey|look|again|actually|like|honestly|obviously|basically|really|sadly|unfortunately|"
    r"though|then|alright|by the way|for the record|of course|in fact|fwiw|ftr|except|"
    r"(?:last|that) night|tonight|on|during|night \w+|n\d|day \w+|d\d|yesterday|"
    r"i (?:already |just |do |can )?(?:know|said|told you|tell you|promise|swear|assure you|"
    r"confirm|admit|claim(?:ed)?)(?: that)?|trust me|(?:the )?(?:truth|fact) (?:is|that)"
)
_PLAIN_LEAD = re.compile(rf"(?:\W*\b(?:{_OPENERS})\b){{0,6}}\W*", re.IGNORECASE)
_JOINED = re.compile(r"\b(?:and|as)\s+$", re.IGNORECASE)
_EMBEDDING = re.compile(
    r"\b(?:or|when|where|what|who|until|once|before|after|doubt|sure|chance|possible|claim\w*|"
    r"guess\w*|wish|hope|whom|that|have|had|did|not|\w+n't)\W+(?:\w+\W+)?$",
    re.IGNORECASE,
)
_DOUBTING = re.compile(
    r"[^,;.]{0,25}\b(?:or(?! something| whatever| not)|unless|"
    r"in (?:that|every|all|most|those|other|a|my|another|one) (?:\w+ ){0,3}games?)\b",
    re.IGNORECASE,
)
_OWN_WORDS = re.compile(r"\bi (?:\w+ )?said\W*$|\band now\s+$", re.IGNORECASE)
_FRESH_START = re.compile(r"\b(?:but|anyways?|however)\b|\.\.\.|;", re.IGNORECASE)
_ASKING = re.compile(r"[^,;]*\?")
_CONDITION = re.compile(r"[^,;.]{0,25}\bif\b", re.IGNORECASE)
_TAKEN_AS_KNOWN = re.compile(r"my (?!role|alignment|claim|character|result)|i (?:claim|flip)", re.I)
_EXPLAINING = re.compile(r"\b(?:why|who|which|reason|how come)\s+$", re.IGNORECASE)
_TIME_CLAUSE = re.compile(r"\b(?:when|before|after|since|as)\s+$", re.IGNORECASE)


def _is_reported(earlier: str) -> bool:
    """Whether the words before a clause hand it to someone else, as "he said:" does."""
    return earlier.rstrip().endswith((",", ":")) and _REPORTING.search(earlier[-12:]) is not None


def is_asserted(sentence: str, start: int, found: FoundClaim) -> bool:
    """Whether the statement that starts at `start` is its author's own."""
    before, statement = sentence[:start], sentence[start:]
    if _SUPPOSING.search(_FRESH_START.split(before)[-1]) or _DOUBTING.match(found.rest):
        return False
    # "My doc claim" and "when I claimed doc" take the claim as made, even in a question.
    if _TAKEN_AS_KNOWN.match(statement) and (statement[0] in "mM" or _TIME_CLAUSE.search(before)):
        return True
    # "I'm town" turns up in every argument, so it must stand by itself.
    commonplace = found.kind == ClaimKind.ALIGNMENT
    if _ASKING.match(found.rest) or (commonplace and _CONDITION.match(found.rest)):
        return False
    clause = _CLAUSE.split(before)[-1]
    if found.kind == ClaimKind.RESULT and _EXPLAINING.search(clause):
        return True
    if _PLAIN_LEAD.fullmatch(clause):
        return not _is_reported(before.removesuffix(clause))
    if _REPORTING.search(clause) and not _OWN_WORDS.search(clause):
        return False
    return bool(_JOINED.search(clause)) or not (commonplace or _EMBEDDING.search(clause))
