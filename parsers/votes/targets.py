"""Whom the words after "vote" name."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace

from parsers.names import Fit, Match, Roster, name_key
from parsers.suggest import nearest
from parsers.votes.guessing import Guess, guess, name_part
from parsers.votes.talk import Talk, clues
from parsers.votes.values import Act, Fault, VoteFormat, WrittenVote
from parsers.votes.vocabulary import NO_LYNCH, NOT_VOTING, SECOND_THOUGHT
from wording import say

MAX_QUOTED_CHARS = 120
MAX_NAMES_TRIED = 40

_SELF = re.compile(r"(?:myself|self|me)\W*$", re.IGNORECASE)
_LEAD_IN = re.compile(
    r"(?:to (?:lynch|elim(?:inate)?|hammer|hang|execute|banish|exile|kill)|for|to|lynch|on(?: ?to)?"
    r"|the|mrs?\.?)[\s:]+",
    re.IGNORECASE,
)
_MOVED = re.compile(r"from\s.+?\s(?:on ?)?to\b[\s:]*|.+?(?:[-=]+>|→)\s*", re.IGNORECASE)
_CORRECTION = re.compile(rf"\W*{SECOND_THOUGHT}", re.IGNORECASE)
_ALTERNATIVE = re.compile(r"(?:(?:or\b|and\b|[&/+,])\s*)+", re.IGNORECASE)
_OR = re.compile(r",? or ", re.IGNORECASE)
_ONE_SLIP = 0.8
"""How alike a name of three letters is to itself with one left out."""
_SOMEONE_ELSES = re.compile(
    r"['’]s\s+(?!slot|spot|lynch|elim|seat|wagon|replacement)\w", re.IGNORECASE
)
_GAP = re.compile(r"[\s/]+")
_INDIRECT = re.compile(
    r"\b(?:not|no|but|except|than|who\w*|any\w*|every\w*|with|against|like|as|if|after|off|from|"
    r"because|is|was|of|to)\b",
    re.IGNORECASE,
)
_NO_PLAYER = re.compile(r"(?:the )?(?:mod|moderator|host)(?:\W?bot)?\W*$|not \w", re.IGNORECASE)
_MOTION = re.compile(
    r"(?:(?:for|to|an?) )*(?:(?P<plainly>end|pass|yes|no|aye|nay|extend)|extension|deadline|"
    r"mass ?claim|night|town|scum|mafia|random)(?: (?:the )?(?:day|deadline|phase))?\W*$",
    re.IGNORECASE,
)


@dataclass(slots=True)
class Surroundings:
    """What a post is read against."""

    roster: Roster
    form: VoteFormat
    living: Collection[str]
    author: str | None
    html: str = ""
    talk: Callable[[], Talk] = Talk
    """Few posts need it, so it is gathered on demand."""
    asked: set[str] = field(default_factory=set)
    """The texts tried as names so far. Trying is slow, so a post gets only so many."""

    @property
    def is_spent(self) -> bool:
        return len(self.asked) > MAX_NAMES_TRIED

    def match(self, text: str, loosest: Fit = Fit.TYPO) -> Match:
        return self.roster.match(text, prefer=self.living, loosest=loosest)

    def match_start(self, text: str, loosest: Fit = Fit.TYPO) -> tuple[Match, str]:
        self.asked.add(text)
        if self.is_spent:
            return Match(), text
        return self.roster.match_start(text, prefer=self.living, loosest=loosest)


def refused(reading: WrittenVote, key: str, context: Surroundings) -> WrittenVote:
    """A reading that is not written as the game asks. `key` is of a sentence in `votes.toml`."""
    ink = {"ink": context.form.ink} if key.endswith("bold") else {}
    reason = say("votes.refused", why=say(f"votes.{key}", **ink), how=context.form.instructions)
    return replace(reading, fault=Fault.INVALID, reason=reason)


def _named_later(words: str, context: Surroundings) -> list[tuple[Match, str]]:
    """A name after an epithet or two, as in "Vote: that sneaky Bob"."""
    named = [(Match(), words)]
    if not _INDIRECT.search(words):
        for gap in [*_GAP.finditer(words)][:3]:
            named.append(context.match_start(words[gap.end() :], Fit.SHORT))
    return named


def _resembled(words: str, context: Surroundings) -> tuple[str, ...]:
    """The seats that words may start by naming, with a name too short for the rules of typos."""
    if seats := context.match_start(words)[0].candidates:
        return seats
    living = {context.roster.name(seat): seat for seat in context.living}
    near = nearest(name_part(words), living, _ONE_SLIP)
    return (living[near],) if near else ()


def _alternatives(words: str, context: Surroundings) -> tuple[str, ...]:
    """The seats to ask about in "X or Y", however either is spelt."""
    first, *others = _OR.split(words, 1)
    if not others or name_part(first) != first:
        return ()
    left, right = _resembled(first, context), _resembled(others[0], context)
    return tuple(dict.fromkeys(left + right)) if set(right) - set(left) else ()


def _named(words: str, context: Surroundings, loosest: Fit) -> tuple[Match, str]:
    plainly = min(loosest, Fit.TYPO)
    found, rest = context.match_start(words, plainly)
    if found.fit <= Fit.SPELLING and not rest:
        return found, rest
    if moved := _MOVED.match(words):
        later = context.match_start(words[moved.end() :], plainly)
        if later[0].candidates:
            return later
    open_ended = found.fit > Fit.SHORT or rest.lower().startswith(("or ", ", or "))
    if open_ended and loosest == Fit.LOOSE and (seats := _alternatives(words, context)):
        return Match(None, seats, Fit.SPELLING), ""
    if found.fit > Fit.DIGITS and (lead_in := _LEAD_IN.match(words)):
        later = context.match_start(words[lead_in.end() :], plainly)
        found, rest = later if later[0].fit <= found.fit else (found, rest)
    if found.fit > Fit.SHORT and loosest == Fit.LOOSE:
        later = min(_named_later(words, context), key=lambda named: named[0].fit)
        if later[0].fit < found.fit and (found.seat is None or len(later[1]) < len(rest)):
            found, rest = later
    if found.seat and (joined := _CORRECTION.match(rest) or _ALTERNATIVE.match(rest)):
        other, after = context.match_start(rest[joined.end() :], Fit.SHORT)
        if other.seat not in (None, found.seat) and (not name_key(after) or "or" in joined[0]):
            return Match(None, found.candidates + other.candidates, Fit.SPELLING), ""
    return found, rest


def _names_another(words: str, rest: str, context: Surroundings) -> bool:
    """Whether words that look like a player's name mean the host, "not Bob" or "Bob's pal"."""
    name = words.removesuffix(rest).strip()
    if _NO_PLAYER.match(words) or (" " in name and _INDIRECT.search(name)):
        return " " not in name or context.match(name, Fit.TYPO).seat is None
    possessive = _SOMEONE_ELSES.search(words)
    return possessive is not None and possessive.start() < len(name)


def _is_motion(words: str, found: Match, context: Surroundings) -> bool:
    """People also vote on other things than players."""
    motion = _MOTION.match(words)
    if motion is None or found.fit > Fit.SHORT:
        return motion is not None
    called = [word for seat in found.candidates for word in context.roster.name(seat).split()]
    return motion["plainly"] is not None and name_key(words) not in map(name_key, called)


def _guessed(words: str, found: Match, rest: str, context: Surroundings) -> tuple[Guess, str]:
    """What the model makes of a name that is no plain short form of one player's."""
    dead = found.seat and context.living and found.seat not in context.living
    if dead or (found.seat and found.fit <= Fit.SHORT) or context.is_spent:
        return Guess(found, sure=True), rest
    lead_in = _LEAD_IN.match(words)
    said = words[lead_in.end() :] if lead_in else words
    name = said.removesuffix(rest).strip() if found.candidates else name_part(said)
    rest = rest if found.candidates else said.removeprefix(name).lstrip()
    if not name_key(name) or _names_another(words, rest, context):
        return Guess(found), rest
    around = clues(name, context.html, context.author, context.roster, context.talk())
    return guess(name, found, context.roster, context.living, around), rest


def _unsettled(vote: WrittenVote, context: Surroundings) -> WrittenVote:
    players = [context.roster.name(seat) for seat in vote.candidates]
    if not vote.name:
        return refused(vote, "names_nobody", context)
    if not players:
        return replace(vote, fault=Fault.UNKNOWN, reason=say("votes.unknown", name=vote.name))
    if players[1:]:
        reason = say("votes.ambiguous", name=vote.name, players=players)
    else:
        reason = say("votes.likely", name=vote.name, player=players[0])
    return replace(vote, fault=Fault.AMBIGUOUS, reason=reason)


def read_target(
    text: str, words: str, context: Surroundings, loosest: Fit
) -> tuple[WrittenVote, str]:
    """The vote for whoever `words` start by naming, and the words after the name."""
    text, words = text.strip()[:MAX_QUOTED_CHARS], words.strip()[:MAX_QUOTED_CHARS]
    found, rest = _named(words, context, loosest)
    sure = True
    if found.fit > Fit.SPELLING:
        lead_in = _LEAD_IN.match(words)
        if NOT_VOTING.match(words):
            return WrittenVote(Act.UNVOTE, text), ""
        no_lynch = NO_LYNCH.match(words, lead_in.end() if lead_in else 0)
        if no_lynch and not (no_lynch["nobody"] and found.fit <= Fit.SHORT):
            return WrittenVote(Act.NO_LYNCH, text), words[no_lynch.end() :]
        if context.author is not None and _SELF.match(words):
            return WrittenVote(Act.VOTE, text, context.author, candidates=(context.author,)), ""
        if _names_another(words, rest, context) or _is_motion(words, found, context):
            found, rest = Match(), words
        elif loosest == Fit.LOOSE:
            guessed, rest = _guessed(words, found, rest, context)
            found, sure = guessed.match, guessed.sure
    name = (found.candidates and words.removesuffix(rest).strip()) or words
    if found.seat is None:
        return _unsettled(WrittenVote(Act.VOTE, text, None, name, found.candidates), context), rest
    guessed_at = found.fit > Fit.SHORT
    vote = WrittenVote(
        Act.VOTE, text, found.seat, name, found.candidates, loose=not sure, guessed=guessed_at
    )
    return vote, rest
