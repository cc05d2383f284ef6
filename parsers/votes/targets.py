"""Whom the words after "vote" name."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from parsers.names import Fit, Match, Roster, name_key
from parsers.votes.values import Act, Fault, VoteFormat, WrittenVote

MAX_QUOTED_CHARS = 120
MAX_NAMES_TRIED = 40

_NO_LYNCH = re.compile(
    r"\W*(?:no[\W_]{0,3}(?:lynch(?:ing)?|elim(?:ination|inate)?|lim|hang(?:ing)?|execution|one)"
    r"|(?P<nobody>nobody)|nl)\b",
    re.IGNORECASE,
)
_SELF = re.compile(r"(?:myself|self|me)\W*$", re.IGNORECASE)
_LEAD_IN = re.compile(
    r"(?:for|to lynch|to eliminate|to|lynch|on|the|mr\.?|mrs\.?)\s+", re.IGNORECASE
)
_ALTERNATIVE = re.compile(r"(?:(?:or\b|and\b|[&/+,])\s*)+", re.IGNORECASE)
_SOMEONE_ELSES = re.compile(r"['’]s\s+(?!slot|spot|seat|wagon|replacement)\w", re.IGNORECASE)
_GAP = re.compile(r"[\s/]+")
_INDIRECT = re.compile(
    r"\b(?:not|no|but|except|than|who\w*|any\w*|every\w*|with|against|like|as|if|after|off|from|"
    r"because|is|was|of|to)\b",
    re.IGNORECASE,
)
_NO_PLAYER = re.compile(r"(?:the )?(?:mod|moderator|host)\W*$|not \w", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Context:
    """What a post is read against."""

    roster: Roster
    form: VoteFormat
    living: Collection[str]
    author: str | None
    asked: set[str] = field(default_factory=set)
    """The texts tried as names so far. Trying is slow, so a post gets only so many."""

    @property
    def is_spent(self) -> bool:
        return len(self.asked) > MAX_NAMES_TRIED

    def match(self, text: str, loosest: Fit = Fit.LOOSE) -> Match:
        return self.roster.match(text, prefer=self.living, loosest=loosest)

    def match_start(self, text: str, loosest: Fit = Fit.LOOSE) -> tuple[Match, str]:
        self.asked.add(text)
        if self.is_spent:
            return Match(), text
        return self.roster.match_start(text, prefer=self.living, loosest=loosest)


def refused(reading: WrittenVote, why: str, context: Context) -> WrittenVote:
    """A reading that is not written as the game asks."""
    return replace(reading, fault=Fault.INVALID, reason=f"{why} {context.form.instructions}")


def _either(seats: tuple[str, ...], roster: Roster) -> str:
    *others, last = map(roster.name, seats)
    return f"{', '.join(others)} or {last}"


def _named_later(words: str, context: Context) -> list[tuple[Match, str]]:
    """A name after an epithet or two, as in "Vote: that sneaky Bob"."""
    named = [(Match(), words)]
    if not _INDIRECT.search(words):
        for gap in [*_GAP.finditer(words)][:3]:
            named.append(context.match_start(words[gap.end() :], Fit.SHORT))
    return named


def _named(words: str, context: Context, loosest: Fit) -> tuple[Match, str]:
    found, rest = context.match_start(words, loosest)
    if found.fit <= Fit.SPELLING and not rest:
        return found, rest
    if found.fit > Fit.DIGITS and (lead_in := _LEAD_IN.match(words)):
        later = context.match_start(words[lead_in.end() :], loosest)
        found, rest = later if later[0].fit <= found.fit else (found, rest)
    if found.fit > Fit.SHORT and loosest == Fit.LOOSE:
        later = min(_named_later(words, context), key=lambda named: named[0].fit)
        if later[0].fit < found.fit and (found.seat is None or len(later[1]) < len(rest)):
            found, rest = later
    if found.seat and (joined := _ALTERNATIVE.match(rest)):
        other, after = context.match_start(rest[joined.end() :], Fit.SHORT)
        if other.seat not in (None, found.seat) and (not name_key(after) or "or" in joined[0]):
            return Match(None, found.candidates + other.candidates, found.fit), ""
    return found, rest


def _names_another(words: str, rest: str, context: Context) -> bool:
    """Whether words that look like a player's name mean the host, "not Bob" or "Bob's pal"."""
    name = words.removesuffix(rest).strip()
    if _NO_PLAYER.match(words) or (" " in name and _INDIRECT.search(name)):
        return " " not in name or context.match(name, Fit.TYPO).seat is None
    possessive = _SOMEONE_ELSES.search(words)
    return possessive is not None and possessive.start() < len(name)


def read_target(text: str, words: str, context: Context, loosest: Fit) -> tuple[WrittenVote, str]:
    """The vote for whoever `words` start by naming, and the words after the name."""
    text, words = text.strip()[:MAX_QUOTED_CHARS], words.strip()[:MAX_QUOTED_CHARS]
    found, rest = _named(words, context, loosest)
    if found.fit > Fit.SPELLING:
        lead_in = _LEAD_IN.match(words)
        no_lynch = _NO_LYNCH.match(words, lead_in.end() if lead_in else 0)
        if no_lynch and not (no_lynch["nobody"] and found.fit <= Fit.SHORT):
            return WrittenVote(Act.NO_LYNCH, text), words[no_lynch.end() :]
        if context.author is not None and _SELF.match(words):
            return WrittenVote(Act.VOTE, text, context.author, candidates=(context.author,)), ""
        if _names_another(words, rest, context):
            found, rest = Match(), words
    name = (found.candidates and words.removesuffix(rest).strip()) or words
    vote = WrittenVote(Act.VOTE, text, found.seat, name, found.candidates)
    if found.seat is not None:
        return replace(vote, loose=found.fit == Fit.LOOSE), rest
    if found.candidates:
        either = _either(found.candidates, context.roster)
        reason = f'"{name}" could mean {either}. Vote again with one full name.'
        return replace(vote, fault=Fault.AMBIGUOUS, reason=reason), rest
    if not words:
        return refused(vote, "The vote names nobody.", context), rest
    reason = f'No player is called "{name}". Vote again with a name from the player list.'
    return replace(vote, fault=Fault.UNKNOWN, reason=reason), rest
