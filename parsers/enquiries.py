"""Questions that the bot can answer without the host: who is alive, when is the deadline."""

import re
from dataclasses import dataclass
from enum import Enum, auto


class Subject(Enum):
    TARGETS = auto()
    DEADLINE = auto()
    LIVING = auto()
    STANDING = auto()
    """The sender's orders, and the uses that they have left."""
    OWN_ROLE = auto()
    ROLE = auto()
    HOW = auto()
    OTHER = auto()
    """It is for the host."""


@dataclass(frozen=True, slots=True)
class Enquiry:
    subject: Subject
    words: str
    role: str = ""


_OPENING = (
    r"(?:(?:hi|hey|hello|so|ok|okay|also|and|btw|sorry|um|mod|bot|please|quick question|remind me|"
    r"(?:can|could) you (?:please )?(?:tell|remind) me|tell me|do you know|just checking) )*"
)
_CLOSING = r"(?: (?:again|please|tonight|today|now|right now|exactly|thanks|left|still|then))*"
_WHEN = r"(?:when|what time)"
_PHASE = r"(?:the |this )?(?:night|day|phase|n\d+|d\d+|(?:night|day) \d+)"
_ORDER = r"(?:night )?(?:action|order|target|submission)s?"
_FORMS = {
    Subject.TARGETS: (
        r"(?:who|whom|which players?) (?:(?:can|may|could) (?:i|we)|(?:i|we) can|"
        r"(?:am i|are we) (?:allowed|able) to) (?:\w+|use (?:it|my \w+) on)"
        r"|(?:(?:what|who) are |list )?(?:my|our|the) (?:(?:valid|legal|possible) targets|options)"
        r"|(?:what|who) are (?:my|our) targets"
    ),
    Subject.DEADLINE: (
        rf"(?:(?:{_WHEN}|what)(?: is|s| s)? )?(?:the )?(?:\w+ )?deadline(?: is)?(?: for .{{1,20}})?"
        rf"|{_WHEN}(?: does| is|s)? {_PHASE} (?:ends?|over|finish)"
        rf"|{_WHEN}(?: is|s) (?:dawn|dusk|eod)"
        rf"|(?:by )?{_WHEN} (?:are|is|do) (?:my |the )?{_ORDER} (?:due|close)"
        r"|how (?:long|much time|much longer)(?: is| is there| do (?:i|we) have| (?:i|we) have)?"
        rf"(?: left)?(?: (?:until|till|before|in|to) (?:(?:the )?deadline|dawn|submit|{_PHASE}))?"
    ),
    Subject.LIVING: (
        r"who(?: is|s| are)?(?: all| still)* (?:alive|left|living|in the game|playing)(?: alive)?"
        r"|(?:(?:can i (?:get|have)|send me) )?(?:a |the )?(?:list of (?:the )?)?"
        r"(?:living players|players alive|player ?list)"
    ),
    Subject.STANDING: (
        rf"(?:did|have) you (?:get|got|receive|received) my {_ORDER}"
        rf"|did my {_ORDER} (?:go through|register|count)"
        rf"|what(?: is|s| are) my (?:current )?{_ORDER}"
        r"|(?:what|who) (?:did i|have i|am i) (?:submit|submitted|send|sent|targeting|target)"
        r"|how many (?:shots|bullets|uses|charges)(?: do i have| have i got| are| i have)?"
    ),
    Subject.OWN_ROLE: (
        r"what(?: is|s| was) my (?:role|ability|win ?con(?:dition)?)|what my role is"
        r"|what (?:role )?am i|(?:what|how) does my (?:role|ability) (?:do|work)"
    ),
    Subject.HOW: (
        rf"how (?:do|can|should) i (?:send|submit|give|word|use|do) (?:in )?(?:an? |my )?"
        rf"(?:{_ORDER}|ability|role|it|this)|what (?:can|should|do) i (?:do|send|type)"
    ),
    Subject.ROLE: (
        r"(?:(?:what|how) (?:does|do) (?:an? |the )?(?P<doer>.{2,40}?) (?:do|work)"
        r"|what(?: is|s) (?:an?|the) (?P<named>.{2,40}?)|what (?:an?|the) (?P<told>.{2,40}?) does)"
        r"(?: role)?(?: in this (?:game|setup))?"
    ),
}
_PATTERNS = {key: re.compile(rf"{_OPENING}(?:{form}){_CLOSING}") for key, form in _FORMS.items()}
_FOR_THE_HOST = re.compile(
    rf"{_OPENING}(?:what|why|how|when|where|which|do|does|did|is|are|am|will|would|can (?:i|we))\b"
    r"(?! (?:you|get|have|please)\b)"
)
_SENTENCE = re.compile(r"[^.!?\n]+[.!?]*")
_LONGEST = 300


def _enquiry(sentence: str) -> Enquiry | None:
    words = " ".join(re.findall(r"[^\W_]+", re.sub("['’]", "", sentence[:_LONGEST].casefold())))
    for subject, pattern in _PATTERNS.items():
        if found := pattern.fullmatch(words):
            return Enquiry(subject, sentence, "".join(filter(None, found.groupdict().values())))
    asks = "?" in sentence and _FOR_THE_HOST.match(words) and len(words.split()) > 3
    return Enquiry(Subject.OTHER, sentence) if asks else None


def read_enquiries(text: str) -> list[Enquiry]:
    """One for each sentence that asks something."""
    return [found for each in _SENTENCE.findall(text) if (found := _enquiry(each.strip()))]
