"""A word for something that a host grants, and what the words around it say of it."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from parsers.requests.values import Ask, Pitch, Remark, Wish

Finder = Callable[[str], tuple[str, ...]]
"""The other players whom some words name."""


def any_of(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<![\w/])(?:{pattern})(?![\w/])")


PLEASE = r"please|pl[sz]+|plea+se|plox|kindly|por favor"
_COURTESY = rf"{PLEASE}|thanks?|thank you|thx|ty|sorry|asap|now|again|too|all|guys|everyone"
ONLY_COURTESY = re.compile(rf"(?i)(?:\W|\b(?:{_COURTESY})\b)*")
CLAUSE_END = re.compile(r"(?i)[,;:(]|\.\.|\s[-–—]+\s|[–—]|\b(?:so|but|and|because|then)\b")
ME = any_of(r"i|i'?m|i'll|i'd|i've|ill|my|me")
_OTHERS = any_of(
    r"s?he|they|you|u|we|his|her|their|your|who|whoever|\w+(?:one|body)|people|players?|"
    r"is|are|has|isn't|should|\w+'(?:s|re)|goes|went|said|says|needs|wants|declares"
)
_NEGATION = any_of(r"no|not|never|\w+n't|dont|wont|against|oppose\w*|without|stop|nor")
HEDGE = any_of(
    r"might|may(?! i| we)|maybe|unless|otherwise|or(?! so)|whether|consider\w*|"
    r"think\w* (?:of|about)|"
    r"tempted|almost|nearly|rather|feel free|before|"
    r"if(?! (?:at all )?possible|"
    r" (?:you|u|we|i) (?:can|could|would|please|don't mind|get a)\b(?!'))"
)
PAST = any_of(r"was|were|been|had|did|got|last|during|after|since|while|when")
_STATES = any_of(
    r"is|are|was|were|has|have|did|does|do|your|my|the|this|that|thanks?|fix|check|error|wrong|"
    r"mistake|off|\w+ed"
)
ASKS_ABOUT = re.compile(r"(?i)\W*(?:what|how(?! about)|why|who|which|when (?:is|was|did|does))\b")

_GAP = r"(?:(?!(?:last|your|my|his|her|that|this|of|in|from|about|to|why|if|whether) )\S+ ){0,5}$"
_SUPPLY = (
    r"post|giv|do|put|updat|grant|send|consider|provid|throw|drop|issu|mak|get|add|run|show|hit"
)
PLAINLY_ASKS = re.compile(
    r"\b(?:(?:can|could|may|might|shall) \S+ (?:\S+ ){0,3}"
    r"(?:get|ha(?:ve|z|s)|see|request|ask for|trouble you for)"
    r"|(?:can|could|would|will) (?:you|u|ya|the (?:mod|host)) (?:\S+ ){0,2}"
    rf"(?:{_SUPPLY})(?:e|t?ing)?"
    rf"|request(?:ing)?|any chance (?:of|for|at|(?:\S+ ){{1,3}}(?:get|have))) {_GAP}"
    rf"|\b(?:can|could|would|will) (?:you|u|ya|we|someone) (?:(?:{PLEASE}|also|just|maybe) )*$"
)
_WANTS = re.compile(
    rf"(?:\b(?:needs?|want|demand|hope for|will there be|is there|"
    r"(?:i'd|would) (?:\S+ )?(?:like|love|appreciate)(?: to \S+)?|could (?:\w+ly )?use|"
    rf"time (?:for|to)|(?:over)?due|how about|ask(?:ing)? for|support|second(?:ing)?|favou?r of|"
    rf"vote|(?:possible|able) to(?: \S+)?|could do with|hoping for|chance (?:of|for|we|you))"
    rf"|(?:^|\b(?:{PLEASE}|mind|let's|should) )(?:{_SUPPLY}|hav)(?:e|t?ing)?) {_GAP}"
    rf"|\b(?:{PLEASE}|mind|should) (?:an? )?$"
)
_ASKS_AFTER = re.compile(
    rf"(?i)(?:[\s,]+(?!is\b|was\b)[\w']+){{0,5}}?[\s,:-]+(?:{PLEASE}|request(?:ed)?|needed|wanted|"
    r"would (?:be (?:\w+ )?(?:nice|great|good|helpful|appreciated|lovely|useful|welcome)|help)|"
    r"when(?:ever)? (?:you|possible)|if (?:you|possible))\b"
)
_DESCRIBES = re.compile(
    r"(?:(?:an?|the|new|fresh|updated?|official|current|quick|another|short|small|brief|deadline|"
    r"day|\d\S*|one|two|hours?|mass|also|and|so|ok|oh|sorry|unvote) )*"
)


@dataclass(frozen=True, slots=True)
class Cue:
    """A word for something that a host grants, in its sentence."""

    remark: Remark
    start: int
    end: int
    others: Finder

    @property
    def word(self) -> str:
        return self.remark.text[self.start : self.end].casefold()

    @property
    def before(self) -> str:
        return self.remark.text[max(self.start - 200, 0) : self.start].replace("’", "'")

    @property
    def after(self) -> str:
        return self.remark.text[self.end : self.end + 200].replace("’", "'")

    @property
    def lead(self) -> str:
        """What stands before it in its own clause."""
        return CLAUSE_END.split(self.before)[-1]

    @property
    def pitch(self) -> Pitch:
        return self.remark.pitch_at(self.start, self.end)

    @property
    def denied(self) -> bool:
        return bool(_NEGATION.search(" ".join(self.lead.split()[-5:])))

    @property
    def hedged(self) -> bool:
        """It hangs on a condition, or is only thought of."""
        tail = CLAUSE_END.split(self.after)[0]
        return bool(HEDGE.search(self.lead) or HEDGE.search(tail) or self.conditional)

    @property
    def conditional(self) -> bool:
        return bool(re.search(r"(?i)\b(?:if|unless)\b", self.before) and HEDGE.search(self.before))

    @property
    def alone(self) -> bool:
        """Its sentence says nothing else."""
        return all(ONLY_COURTESY.fullmatch(side) for side in (self.before, self.after))

    @property
    def own(self) -> bool:
        """It is said of the writer, who is the last one named before it, if anybody is."""
        *earlier, nearest = ME.split(self.lead)
        if _OTHERS.search(nearest) or self.others(nearest):
            return False
        spoken_to = self.others(self.before) or (self.conditional and _OTHERS.search(self.before))
        return bool(earlier or ME.search(self.before) or not spoken_to)

    @property
    def put_to_host(self) -> bool:
        """Whether the host is asked for a yes or a no about it."""
        asks = self.pitch is Pitch.ADDRESSED and "?" in self.after and not self.denied
        return asks and not ASKS_ABOUT.match(self.before)

    @property
    def terse(self) -> bool:
        """A few words with no verb, such as `VC update?`, can only be asking for the thing."""
        words = f"{self.before} {self.after}"
        return len(words.split()) < 4 and not _STATES.search(words) and not re.search(r"\d", words)

    @property
    def asked_for(self) -> bool:
        if self.denied or ASKS_ABOUT.match(self.lead):
            return False
        before, lead = spaced(self.before), spaced(self.lead)
        if PLAINLY_ASKS.search(before):
            return True
        bare = _DESCRIBES.fullmatch(lead)
        if bare and (_ASKS_AFTER.match(self.after) or re.fullmatch(r"\s*\?+", self.after)):
            return self.pitch > Pitch.TALK or not self.before.strip()
        if self.pitch is Pitch.ADDRESSED and self.terse:
            return True
        return self.pitch > Pitch.TALK and bool(_WANTS.search(before) or _WANTS.search(lead))

    @property
    def heads_clause(self) -> bool:
        return self.pitch > Pitch.TALK and bool(_DESCRIBES.fullmatch(spaced(self.lead)))

    def ask(self, wish: Wish, *, sure: bool = True, when: str = "") -> Ask:
        seats = self.others(self.after) or self.others(self.before) if wish is Wish.PROD else ()
        return Ask(wish, self.remark.text, sure, when, seats)


def spaced(text: str) -> str:
    return "".join(f"{word} " for word in re.findall(r"[\w'/+-]+", text.casefold()))
