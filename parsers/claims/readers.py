"""What the words after an opening such as "I am" claim. Each reader gets both."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from parsers.claims.roles import RoleWords
from parsers.claims.values import ClaimKind
from parsers.names import Fit, Roster

MAX_VALUE_CHARS = 80


@dataclass(frozen=True, slots=True)
class Speaker:
    """What a reader needs to know beyond the sentence."""

    roster: Roster
    words: RoleWords
    seat: str | None
    has_role: bool
    """A role was claimed earlier in the post, so "I checked Bob" is no idle remark."""
    bold: bool = False


@dataclass(frozen=True, slots=True)
class FoundClaim:
    kind: ClaimKind
    value: str
    rest: str
    seat: str | None = None


ClaimReader = Callable[[re.Match[str], str, Speaker], FoundClaim | None]

_PADDING = re.compile(
    r"(?:(?:a|an|the|your|just|only|also|really|actually|indeed|in fact|still|simply|merely|"
    r"plain|old|ol'|boring|lowly|simple|humble|regular|normal|mere|real|true|other|second|town's|"
    r"fucking|freaking|damn|goddamn|100%|definitely|obviously|obv|confirmed|conf|clearly|"
    r"literally|now|quite|part of|with|totally|as|to be|being)(?!\w),?\s*){0,5}",
    re.IGNORECASE,
)
_NOT_A_ROLE_AFTER = re.compile(
    r"[- ]?(?:read\w*|lean\w*|hunt\w*|tell\w*|claim\w*|fish\w*|kill|target|suspect|enough|"
    r"for (?:you|him|her)|to (?:you|him|her)|-ish|looking|mod|on (?!this|the|my)\w+)\b",
    re.IGNORECASE,
)
_DESCRIBED = re.compile(
    r"((?:just )?an? (?!bit|little|fan|big|good|bad|better|likely|possible|\w+ing\b)[\w-]+,? )"
    r"(?:(?!of|to|for|on|in|as|the)[\w-]+ )?",
    re.IGNORECASE,
)
_PRONOUN = re.compile(
    r"(?:you|him|her|them|no ?one|nobody|myself|(?:this|that|your|his) slot)\b", re.IGNORECASE
)
_ENDS = re.compile(r"\s*(?:$|[.!]|,? (?:btw|by the way|too|anyways?|though|lol)\b)", re.IGNORECASE)
_OF_A_ROLE = re.compile(
    r" (?:claim(?! (?:was|is) (?:a )?(?:fake|lie|gambit|joke|false))|target|shots?|results?|"
    r"powers?|ability|role|crumbs?|action|checks?|investigations?|report)\b",
    re.IGNORECASE,
)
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


def identity(text: str, speaker: Speaker, *, formal: bool) -> FoundClaim | None:
    """The role or side that `text` starts with. "I'm scum" is sarcasm unless it is formal."""
    plain = _unpadded(text)
    described = _DESCRIBED.match(text)
    role = speaker.words.role_at(plain)
    for end in (described.end(1), described.end()) if described else ():
        role = role or speaker.words.role_at(text[end:])
    if role:
        real = _THE_REAL.search(text[: len(text) - len(plain)])
        found = FoundClaim(ClaimKind.COUNTER if real else ClaimKind.ROLE, *role)
    elif (side := speaker.words.side_at(plain)) and (formal or side[0] in ("Town", "Neutral")):
        found = FoundClaim(ClaimKind.ALIGNMENT, *side)
    else:
        return None
    return None if _NOT_A_ROLE_AFTER.match(found.rest) else found


def _character(text: str, speaker: Speaker) -> FoundClaim | None:
    name = _PROPER_NAME.match(text)
    if name is None or speaker.roster.match(name[0], loosest=Fit.SHORT).candidates:
        return None
    return FoundClaim(
        ClaimKind.CHARACTER, name[0].rstrip(".")[:MAX_VALUE_CHARS], text[name.end() :]
    )


def i_am(_: re.Match[str], text: str, speaker: Speaker) -> FoundClaim | None:
    if found := identity(text, speaker, formal=speaker.bold):
        return found
    character = _character(text, speaker)
    if character and not character.value.isupper():
        then = re.match(r"\s*[,(:–—-]\s*", character.rest)
        if then and identity(character.rest[then.end() :], speaker, formal=False):
            return character
    return _after_a_name(text, speaker)


def _after_a_name(text: str, speaker: Speaker) -> FoundClaim | None:
    """As in "I'm the village baker, town mason". The side marks it as more than a remark."""
    named = re.match(r"[\w' ]{2,30}, (?=(?:an? )?town )", text, re.IGNORECASE)
    found = identity(text[named.end() :], speaker, formal=False) if named else None
    return found if found and found.kind == ClaimKind.ROLE else None


def i_claim(opening: re.Match[str], text: str, speaker: Speaker) -> FoundClaim | None:
    text = re.sub(r"^(?:i'?m|i am)\s+", "", text, flags=re.IGNORECASE)
    labelled = opening[0].rstrip().endswith(":")
    if found := identity(text, speaker, formal=speaker.bold or labelled):
        return found
    character = _character(text, speaker) if labelled else None
    if character and identity(character.rest.lstrip(" ,(-–—"), speaker, formal=True):
        return character
    if labelled and speaker.bold and (value := _clause(text)) and value.count(" ") < 5:
        return FoundClaim(ClaimKind.ROLE, value, text[len(value) :])
    return None


def my_character(_: re.Match[str], text: str, speaker: Speaker) -> FoundClaim | None:
    return _character(text, speaker)


def counter(_: re.Match[str], text: str, speaker: Speaker) -> FoundClaim | None:
    if role := speaker.words.role_at(_unpadded(text)):
        return FoundClaim(ClaimKind.COUNTER, *role)
    rival, rest = speaker.roster.match_start(text, loosest=Fit.SHORT)
    if rival.seat or not text.strip(" .!"):
        return FoundClaim(ClaimKind.COUNTER, "", rest, rival.seat)
    return None


def retraction(_: re.Match[str], text: str, speaker: Speaker) -> FoundClaim | None:
    role = speaker.words.role_at(_unpadded(re.sub(r"(?i)^my ", "", text)))
    return FoundClaim(ClaimKind.RETRACTION, role[0] if role else "", role[1] if role else text)


def role_retraction(opening: re.Match[str], text: str, speaker: Speaker) -> FoundClaim | None:
    found = retraction(opening, text, speaker)
    return found if found and found.value else None


def ability(opening: re.Match[str], text: str, speaker: Speaker) -> FoundClaim | None:
    value = _clause(opening["what"] + " " + text)
    return FoundClaim(ClaimKind.ABILITY, value, text)


def _object(text: str, speaker: Speaker) -> tuple[str | None, str]:
    """The seat that `text` starts with, and the rest. With nobody named, the rest is all of it."""
    if pronoun := _PRONOUN.match(text):
        return speaker.seat if pronoun[0].lower() == "myself" else None, text[pronoun.end() :]
    target, rest = speaker.roster.match_start(text)
    a_word = target.fit == Fit.LOOSE and len(text) - len(rest) > 4 and text[0].islower()
    return (target.seat, rest) if target.candidates and not a_word else (None, text)


def action(opening: re.Match[str], text: str, speaker: Speaker) -> FoundClaim | None:
    seat, rest = _object(text, speaker)
    if rest == text or re.match(r"\S*'s\b", text) or rest.lower().startswith(("iso", "post")):
        return None
    everyday = opening.groupdict().get("everyday")
    if everyday and not (speaker.has_role or _NIGHT.search(opening.string)):
        return None
    value = _clause(opening.string[opening.start("verb") :])
    return FoundClaim(ClaimKind.RESULT, value, rest, seat)


def verdict(opening: re.Match[str], text: str, speaker: Speaker) -> FoundClaim | None:
    seat, rest = _object(text, speaker)
    if rest == text:
        return None
    verdict = re.sub("inno$", "innocent", opening["verdict"].lower())
    whom = text.removesuffix(rest).strip(" .,!") if seat is None else speaker.roster.name(seat)
    return FoundClaim(ClaimKind.RESULT, f"{verdict} on {whom}", rest, seat)


def partner(opening: re.Match[str], text: str, speaker: Speaker) -> FoundClaim | None:
    role = speaker.words.role_at(opening["role"])
    return FoundClaim(ClaimKind.ROLE, role[0], text) if role else None


def i_was(_: re.Match[str], text: str, speaker: Speaker) -> FoundClaim | None:
    """Only as a whole statement: with more words it is mostly about some other game."""
    found = identity(text, speaker, formal=False)
    if found and found.kind == ClaimKind.ROLE and _ENDS.match(found.rest):
        return found
    return None


def _is_a_power(role: str, rest: str) -> bool:
    """Roles that people speak of owning, as in "my vig". "My cop" is whom they suspect."""
    owned = role.endswith(("Vigilante", "Power Role", "Bulletproof"))
    return owned and not _NOT_A_ROLE_AFTER.match(rest)


def my_role(_: re.Match[str], text: str, speaker: Speaker) -> FoundClaim | None:
    """As in "my doc claim" or "my vig target"."""
    role = speaker.words.role_at(text)
    if role and (_OF_A_ROLE.match(role[1]) or _is_a_power(*role)):
        return FoundClaim(ClaimKind.ROLE, *role)
    return None


def outcome(opening: re.Match[str], text: str, speaker: Speaker) -> FoundClaim | None:
    return FoundClaim(ClaimKind.RESULT, _clause(opening.string[opening.start("verb") :]), text)
