"""The pieces of an order in the form that a role card gives: a verb, names, a choice, text."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache

from parsers.names import Fit, Match, Roster, name_key

MAX_ORDER_LINES = 40
MAX_ORDER_CHARS = 4_000
_MOST_LEADS = 12

_BULLET = re.compile(r"^(?:[-*•#!/]+|\d+[.)])\s*")
_LEAD = re.compile(
    r"(?:(?:ok(?:ay)?|so|actually|instead|then|and|also|please|pls|tonight|today|now|hi|hello"
    r"|(?:night|day|n|d)\s?\d+(?=\s*[:,-])|(?:my |night |day )?(?:action|order)s?(?: is)?"
    r"|(?:i|we)(?:['’]?ll|['’]?m| will| am| are| shall|['’]d| would)?|let['’]?s"
    r"|(?:going|want|like|choose|wish) to|gonna|wanna|change (?:that |it )?to|(?:be )?using|use|my)"
    r"\b[\s,:.!-]*)",
    re.I,
)
_STANDING = re.compile(
    r"^(?:standing(?: order)?|always|(?:every|each) night)\b[\s,:-]*"
    r"|[\s,]+(?:every|each) night[.!]?$",
    re.I,
)
_JOINER = re.compile(r"^(?:[\s,:;&+/=>→-]|(?:and|with|to|on|onto|at|for|as|behind)\b(?=\s))+", re.I)
_SELF = re.compile(r"(?:myself|me|self)\b", re.I)
_FALLBACK = re.compile(r"^[\s,;]*(?:or )?(?:else|otherwise|failing that)\b[\s,:]*", re.I)
_HEDGE = re.compile(r"\b(?:if|unless|or|not|maybe|perhaps|either|except)\b|\?", re.I)
_REASON = re.compile(r"[.!(]|\b(?:because|since|as|only|thanks)\b", re.I)
_PASS = re.compile(r"(?:pass|skip|idle|holster|nobody|no ?one|none|no (?:action|kill))[.!]*", re.I)
_LABEL = re.compile(r"\b(?:night|day|n|d)\s?(\d{1,3})\s*[:,-]", re.I)
_ROUNDABOUT = re.compile(
    r"^\w+(?:['’]d| would)\b(?! like)|\b(?:check|cover)\w* (?:with|for|on)\b", re.I
)
_DENIAL = re.compile(r"n['’]?t\b|\b(?:no|never|but|spare|leave)\b(?! ?one)", re.I)
_ANSWER = re.compile(r"(?:answer|if asked)\b[\s,:]*", re.I)


@dataclass(frozen=True, slots=True)
class OrderLine:
    text: str
    standing: bool
    below: str
    """The rest of the message, for orders whose text may run over several lines."""


def unquoted(message: str) -> str:
    own = (line.strip() for line in message.split("\n") if not line.lstrip().startswith(">"))
    return "\n".join(own).strip()


def has_preamble(text: str) -> bool:
    return bool(_LEAD.match(text.strip())) and not _LABEL.match(text.strip())


def is_terse(text: str) -> bool:
    """A few words with no doubt or denial among them, such as "haunt Bob"."""
    return len(text.split()) < 5 and not (hedges(text) or _DENIAL.search(text))


def is_roundabout(text: str) -> bool:
    """Whether words that the form passes over could matter: "I'd shoot Bob", "check with Bob"."""
    return bool(_ROUNDABOUT.search(text))


def names_other_night(text: str, number: int) -> bool:
    """`N2: shoot Bob` on Night 1. A Night 2 Cop's name is no such label."""
    found = _LABEL.search(text)
    return found is not None and int(found[1]) != number


def order_lines(message: str) -> list[OrderLine]:
    """The lines that the sender wrote, without those that they quote."""
    own = unquoted(message).split("\n")
    lines = []
    for number, line in enumerate(own):
        text, standing = _STANDING.subn("", _BULLET.sub("", line))
        if text:
            lines.append(OrderLine(text, bool(standing), "\n".join(own[number + 1 :]).strip()))
    return lines


def openings(text: str) -> list[str]:
    """The text, then what is left as each leading courtesy (`I'll`, `please`) is dropped."""
    found = [text]
    while len(found) < _MOST_LEADS and (lead := _LEAD.match(text)) and (text := text[lead.end() :]):
        found.append(text)
    return found


def _parts(phrase: str) -> list[str]:
    """A pattern for each word. `Night 2` may be written `N2`."""
    parts = [re.escape(word) for word in re.split(r"[\s-]+", phrase)]
    if re.match(r"(?i)night \d", phrase):
        parts[0] = "n(?:ight)?"
    return parts


@lru_cache(maxsize=4096)
def _verb(verb: str) -> re.Pattern[str]:
    first, *rest = _parts(verb)
    bent = first
    if first[-1].isalpha():
        bent = f"(?:{first}(?:s|es|{first[-1]}?ing)?|{first.removesuffix('e')}ing)"
    return re.compile(r"[\s-]*".join([bent, *rest]) + r"(?![\w'’])[\s:]*", re.I)


def after_verb(text: str, verbs: Iterable[str]) -> str | None:
    """What follows the longest of these verbs that starts the text; None if none does."""
    ends = [found.end() for verb in verbs if (found := _verb(verb).match(text))]
    return text[max(ends) :] if ends else None


def take_name(
    text: str, roster: Roster, me: str, prefer: Collection[str], loosest: Fit = Fit.TYPO
) -> tuple[Match, str]:
    """The player named next, and the text after the name."""
    head, gap, tail = unjoined(text).partition("," if "," in text else " ?")
    if gap and not name_key(tail) and (whole := roster.match(head, loosest=Fit.SPELLING)).seat:
        return whole, gap + tail  # Punctuation after a name may be a word of the order.
    exact, rest = roster.match_start(text, prefer=prefer, loosest=Fit.SPELLING)
    if exact.seat and not _SELF.match(text):
        return exact, rest
    text = unjoined(text)
    match, rest = roster.match_start(text, prefer=prefer, loosest=loosest)
    if (own := _SELF.match(text)) and not (match.fit <= Fit.CASE and match.seat):
        return Match(me, (me,), Fit.EXACT), text[own.end() :]
    return match, rest


def take_word(text: str, words: Iterable[str]) -> tuple[str | None, str]:
    """The one of `words` that comes next, and the text after it."""
    text = unjoined(text)
    for start in (text, re.sub(r"(?i)^(?:a|an|the|my) ", "", text)):
        for word in sorted(words, key=len, reverse=True):
            if found := re.match(r"[\s-]*".join(_parts(word)) + r"(?!\w)", start, re.I):
                return word, start[found.end() :]
    return None, text


def shortened(text: str, phrases: Iterable[str]) -> str | None:
    """The only one of `phrases` whose last words are the whole text: `doctor`, `2-shot Doctor`."""
    ending = " ".join(["", *re.sub(r"(?i)^(?:an?|the) ", "", unjoined(text)).strip(" .!").split()])
    fitting = [phrase for phrase in phrases if phrase.casefold().endswith(ending.casefold())]
    return fitting[0] if ending and len(fitting) == 1 else None


def unjoined(text: str) -> str:
    return _JOINER.sub("", text)


def after_else(text: str) -> str | None:
    found = _FALLBACK.match(text)
    return text[found.end() :] if found else None


def hedges(text: str) -> bool:
    """Whether what trails an order makes it conditional, or a question."""
    return bool(_HEDGE.search(_REASON.split(text)[0]))


def is_stray(text: str) -> bool:
    """Whether words follow that are neither a courtesy nor the start of a reason."""
    words = _REASON.split(openings(unjoined(text))[-1])[0].strip()
    return bool(words) and not _LEAD.fullmatch(words) and after_else(text) is None


def is_pass(text: str) -> bool:
    return bool(_PASS.fullmatch(re.sub(r"(?i)\s+(?:tonight|today)", "", text.strip())))


def after_answer(text: str) -> str | None:
    found = _ANSWER.match(text)
    return text[found.end() :] if found else None
