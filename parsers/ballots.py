"""A vote in a private message, which may hold orders and talk as well."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from parsers.names import Fit, Match, Roster, name_key
from parsers.orders.intent import read_intent
from parsers.orders.letter import own_words
from parsers.orders.moves import Certainty, Move, MoveKind
from parsers.orders.wishes import WantedOrder
from parsers.orders.words import SenderView, Token, Usable

MAX_KEYWORDS = 20
MAX_TERSE_WORDS = 7

_BREAK = re.compile(r"[.,;!?&+]|(?:^|\s)[-–—/]\s|\b(?:and|then|also|but|plus)\b", re.I)
_SENTENCE_END = re.compile(r"[.;!](?:\s|$)")
_LIGHT = re.compile(
    r"(?:\W|\b(?:i|i'?m|i'?ll|i'?d|we|am|will|would|like|want|wish|going|gonna|wanna|to|be|my|the"
    r"|ok|okay|so|now|today|tonight|for|this|please|pls|actually|instead|final|new|secret|official"
    r"|hi|hey|hello|just|still|chang(?:e|ing)|switch(?:ing)?|mov(?:e|ing)|cast(?:ing)?|put|a"
    r"|real|really|actual|placeholder|temp|temporary|keep|keeping|current"
    r"|(?:day|phase|d|p) ?\d*|\d+)\b)*",
    re.I,
)
_OWN_VOICE = re.compile(r"\b(?:i|my|maybe|probably|perhaps|if|might|let'?s)\b", re.I)
_NOT_MINE = re.compile(
    r"\b(?:not|never|\w+n'?t(?<!want)|his|her|their|your|that|why|who|how|when|\w+'s(?<!let's))\b",
    re.I,
)
_WITHDRAWING = re.compile(r"\b(?:cancel|withdraw|retract|remov|rescind)\w*\s+(?:my |the )?$", re.I)
_HEDGE = re.compile(
    r"\?|\b(?:if|unless|or|maybe|perhaps|probably|either|otherwise|else|tomorrow|yesterday|later"
    r"|next (?:day|phase))\b",
    re.I,
)
_SECOND_THOUGHT = re.compile(
    r"\b(?:actually|wait|scratch|never ?mind|nvm|instead|make (?:that|it)|i mean[t]?|jk|kidding"
    r"|ignore|disregard|if|unless|otherwise)\b",
    re.I,
)
_OPINION = re.compile(r"\s*(?:would|was|seems|feels|sounds|might|could|is (?!my))", re.I)
_REASON = re.compile(r"\W*(?:because|since|as|cause|cuz|bc|for)\b|\s*\(", re.I)
_LEAD_IN = re.compile(r"[\s:=>*-]*(?:(?:is|goes|today|will be|for|to|on|against|out|off)\b)?", re.I)
_NOBODY = re.compile(
    r"(?:no[\W_]{0,3}(?:lynch|elim\w*|banish\w*|one|body)|nl|none|abstain|sleep|skip)\b", re.I
)
_FROM = re.compile(r"[\s:]*from\b", re.I)
_ONTO = re.compile(r"\W*\b(?:on ?to|to)\b|\s*(?:[-=]*>|→)", re.I)
_RATHER_THAN = re.compile(r"[\s,]*(?:not|instead of|rather than)\b", re.I)
_NAME_FIRST = re.compile(r"(?P<name>.+?)\s+(?:is|gets|has|will get)\s+my\s+$", re.I)
_ABSTAINS = re.compile(r"\W*(?:i |i'?ll |i will )?abstain\W*", re.I)
_PHASE = re.compile(r"\b(?:day|phase|d|p) ?(\d+)\b", re.I)
_SELF = re.compile(r"(?:myself|self|me)\b", re.I)
_FOLLOWING = re.compile(r"\W*(?:with|like|as|who\w*|(?:the )?same|\w+ (?:or|and))\b", re.I)
"""After "vote", words that make the next name no plain target: `with Ann`, `Bbo or Ann`."""
_ABOUT_VOTING = re.compile(r"\s*(?:count|tally|totals?|history|deadline|was|closes?|ends?)\b", re.I)


@dataclass(frozen=True, slots=True)
class WrittenBallot:
    """With no `seats` and neither flag, it names nobody that the roster knows."""

    text: str
    seats: tuple[str, ...] = ()
    """The seat that it names; or if it is not `sure`, those that it may."""
    no_lynch: bool = False
    withdraws: bool = False
    sure: bool = True


@dataclass(frozen=True, slots=True)
class BallotReader:
    roster: Roster
    living: Collection[str]
    author: str
    verbs: Sequence[str] = ("vote", "voting", "ballot", "lynch", "banish", "eliminate")
    is_order: Callable[[str], bool] = lambda text: False
    """Whether words begin with one of the author's own orders."""
    number: int | None = None
    """Of the phase in hand. A ballot that is headed with another is not sure."""

    def read(self, lines: Sequence[str]) -> tuple[WrittenBallot | None, list[str]]:
        """The last word on the vote, and the lines with what was said of the vote taken out."""
        found: WrittenBallot | None = None
        left = []
        for line in lines:
            line = line.replace("’", "'")
            for _ in range(0 if line.lstrip().startswith(">") else MAX_KEYWORDS):
                if (taken := self._first_in(line)) is None:
                    break
                found, before, line = taken
                left.append(before)
            if found and found.sure and (doubt := self._second_thought(line)) is not None:
                seats = tuple(dict.fromkeys((*found.seats, *doubt)))
                text = f"{found.text} {line.strip()}"
                found, line = replace(found, text=text, seats=seats, sure=False), ""
            left.append(line)
        return found, [line.strip() for line in left if name_key(line)]

    def name_alone(self, text: str) -> str | None:
        return self.roster.match(text.strip(" .!"), prefer=self.living, loosest=Fit.SPELLING).seat

    def unworded(self, text: str, *, has_orders: bool) -> WrittenBallot | None:
        """What a message with no word for voting may mean. It is never sure."""
        text = text.strip()
        if _ABSTAINS.fullmatch(text):
            return WrittenBallot(text, no_lynch=True, sure=False)
        if seat := self.name_alone(text):
            return WrittenBallot(text, (seat,), sure=False)
        terse = len(text.split()) <= MAX_TERSE_WORDS and not _NOT_MINE.search(text)
        named = self.named_in(text) if terse and not has_orders and "?" not in text else ()
        return WrittenBallot(text, named, sure=False) if len(named) == 1 else None

    def whole(self, text: str) -> WrittenBallot | None:
        """What the reader of orders is sure of, in a message that holds no order."""
        voting = Usable((*self.verbs, "put me down"))
        sender = SenderView(
            self.author, self.roster, (voting,), self.living, cycle=self.number or 1
        )
        intent = read_intent(own_words(text, sender.is_called), sender)
        follows = (_FOLLOWING.match(text, word.end()) for word in self._keyword().finditer(text))
        if self._misdated(text) or any(follows):
            return None
        match intent.wishes, intent.withdrawal:
            case [
                WantedOrder(Certainty.SURE, (Token(seats=(seat,), loose=False),), abilities) as wish
            ], _:
                plain = abilities and not (wish.fallbacks or wish.standing)
                return WrittenBallot(text[:120], (seat,)) if plain else None
            case [], Move(MoveKind.CANCEL, Certainty.SURE, _, abilities) if abilities:
                return WrittenBallot(text[:120], withdraws=True)
        return None

    def _keyword(self) -> re.Pattern[str]:
        words = "|".join(r"\s+".join(map(re.escape, verb.split())) for verb in self.verbs)
        return re.compile(rf"(?<!\w)(?:(?P<un>un-?vot(?:e|ing))|{words})(?!\w)", re.I)

    def _first_in(self, line: str) -> tuple[WrittenBallot, str, str] | None:
        """A ballot, and the words before and after it."""
        for keyword in list(self._keyword().finditer(line))[:MAX_KEYWORDS]:
            head, tail = line[: keyword.start()], line[keyword.end() :]
            start = max((found.end() for found in _BREAK.finditer(head)), default=0)
            before, lead = head[:start], head[start:]
            if _ABOUT_VOTING.match(tail) and not self._starts_with_name(tail):
                continue
            if self.is_order(lead) and not _WITHDRAWING.search(lead):
                if _OWN_VOICE.search(lead) or _NOT_MINE.search(lead) or len(lead.split()) > 4:
                    continue
                before, lead = head, ""
            withdrawing = _WITHDRAWING.search(lead)
            lead = lead[: withdrawing.start()] if withdrawing else lead
            plain = bool(_LIGHT.fullmatch(lead))
            first = _NAME_FIRST.fullmatch(lead)
            if keyword["un"] or withdrawing:
                ballot, rest = WrittenBallot("", withdraws=True), self._past_name(tail)
            elif lead.strip().casefold() == "no":
                ballot, rest, plain = WrittenBallot("", no_lynch=True), tail, True
            elif first and (seat := self.name_alone(first["name"])):
                ballot, rest, plain = WrittenBallot("", (seat,)), tail, True
            else:
                ballot, rest = self._target(self._past_old_vote(tail))
            named = bool(ballot.seats or ballot.no_lynch or ballot.withdraws)
            if not plain and (not named or _NOT_MINE.search(lead) or not _OWN_VOICE.search(lead)):
                continue
            sentence = _SENTENCE_END.split(before)[-1]
            if _HEDGE.search(sentence) and not self.is_order(sentence):
                plain, before = False, before.removesuffix(sentence)
            ballot, after = self._closed(ballot, rest) if named else (ballot, self._past(rest))
            text = line[len(before) : len(line) - len(after)].strip(" ,;")[:120]
            before = re.sub(r"(?i)(?:[\s,;&+]|\b(?:and|then|also|but|plus)\b)+$", "", before)
            sure = ballot.sure and plain and named and not self._misdated(lead)
            return replace(ballot, text=text, sure=sure), before, after
        return None

    def _misdated(self, lead: str) -> bool:
        numbers = {int(digits) for digits in _PHASE.findall(lead[:80])}
        return self.number is not None and bool(numbers - {self.number})

    def _past_old_vote(self, text: str) -> str:
        """In `from Ann to Bob` and `Ann -> Bob`, the vote is for the second."""
        moved = _FROM.match(text)
        for onto in _ONTO.finditer(text[:120]) if moved or re.search("[>→]", text) else ():
            old = text[moved.end() if moved else 0 : onto.start()]
            if self.name_alone(old.strip(" :")):
                return text[onto.end() :]
        return text

    def _match(self, text: str, loosest: Fit) -> tuple[Match, str]:
        """Marks after a name go back to the rest, as a question mark changes what was said."""
        found, rest = self.roster.match_start(text, prefer=self.living, loosest=loosest)
        name = text.strip().removesuffix(rest).rstrip()
        marks = name[len(name.rstrip(".,;!?")) :] if found.fit > Fit.CASE else ""
        return found, f"{marks} {rest}" if marks else rest

    def _starts_with_name(self, text: str) -> bool:
        return self._match(text.strip(), Fit.SPELLING)[0].seat is not None

    def _past_name(self, text: str) -> str:
        found, rest = self._match(re.sub(r"^[\s:]*(?:(?:on|for) )?", "", text), Fit.SPELLING)
        return rest if found.seat else text

    def _past(self, text: str) -> str:
        end = _BREAK.search(text)
        return text[end.end() :] if end else ""

    def _target(self, text: str) -> tuple[WrittenBallot, str]:
        words = text.strip(" :")
        for _ in range(4):
            if self._starts_with_name(words):
                break
            words = _LEAD_IN.sub("", words, count=1).strip()
            if (again := self._keyword().match(words)) and not again["un"]:
                words = words[again.end() :].strip()
        if not self._starts_with_name(words):
            if nobody := _NOBODY.match(words):
                return WrittenBallot("", no_lynch=True), words[nobody.end() :]
            if own := _SELF.match(words):
                return WrittenBallot("", (self.author,)), words[own.end() :]
        found, rest = self._match(words, Fit.LOOSE)
        if not found.candidates:
            return WrittenBallot("", self.named_in(_BREAK.split(words)[0]), sure=False), words
        sure = found.seat is not None and found.fit <= Fit.SHORT and "'s " not in words[:40]
        return WrittenBallot("", (found.seat,) if found.seat else found.candidates, sure=sure), rest

    def named_in(self, text: str) -> tuple[str, ...]:
        starts = [word.start() for word in re.finditer(r"\w+", text)][:40]
        seats = (self._match(text[start:], Fit.SPELLING)[0].seat for start in starts)
        return tuple(dict.fromkeys(seat for seat in seats if seat and seat != self.author))

    def _next_clause(self, text: str) -> int:
        """Where an order or another vote begins, or else the end."""
        for start in (0, *(found.end() for found in _BREAK.finditer(text))):
            clause = text[start:].strip()
            keyword = self._keyword().search(clause)
            if self.is_order(clause) or (keyword and _LIGHT.fullmatch(clause[: keyword.start()])):
                return start
        return len(text)

    def _closed(self, ballot: WrittenBallot, rest: str) -> tuple[WrittenBallot, str]:
        """Weigh what follows the name in its sentence. A reason is dropped."""
        stop = _SENTENCE_END.search(rest)
        end = min(self._next_clause(rest), stop.end() if stop else len(rest))
        aside = rest[:end]
        if (rather := _RATHER_THAN.match(aside)) and self.name_alone(aside[rather.end() :]):
            return ballot, rest[end:]
        if _REASON.match(aside) and not _SECOND_THOUGHT.search(aside):
            return ballot, rest[end:]
        others = tuple(seat for seat in self.named_in(aside) if seat not in ballot.seats)
        if (
            others
            or _OPINION.match(aside)
            or _HEDGE.search(aside)
            or _SECOND_THOUGHT.search(aside.replace("instead", ""))
        ):
            ballot = replace(ballot, seats=(*ballot.seats, *others), sure=False)
        return ballot, rest[end:]

    def _second_thought(self, line: str) -> tuple[str, ...] | None:
        """The seats named in words that may take back the vote before them."""
        if not _SECOND_THOUGHT.search(line) or self._next_clause(line) < len(line):
            return None
        return self.named_in(line)
