"""A player's reply to "Do you mean ...?": yes, no, or the number of a reading."""

import re
from dataclasses import dataclass

_YES = (
    r"y|ye+s+|ye|ya+h?|yea+h?|yep+|yup+|yas|aye|si|oui|ja|ok(?:ay|ey)?|k+|sure(?: thing)?|correct|"
    r"right|exactly|indeed|affirmative|absolutely|definitely|of course|certainly|confirm(?:ed)?|"
    r"i confirm|i do|i did|i am(?: sure)?|im sure|do (?:it|that)|please do|go (?:ahead|for it)|"
    r"(?:thats|that is|thatd be) (?:it|right|correct|the one|fine|what i (?:meant|mean|want|said))|"
    r"that one|sounds (?:good|right)|lock it in|send it|you got it|spot on|bingo|perfect|yse|yws"
)
_NO = (
    r"n|no+|nope|nah+|naw|nay|negative|wrong|incorrect|not (?:that|really|quite|yet|at all)|"
    r"neither(?: one| of (?:them|those))?|none(?: of (?:them|those|these|the above))?|"
    r"(?:thats|that is) (?:wrong|not (?:it|right|what i meant))|i (?:dont|do not|didnt|did not)|"
    r"(?:i was )?(?:just |only )?(?:joking|kidding)|jk|(?:(?:it|that) was )?(?:just |only )?a joke|"
    r"never ?mind|nvm|forget (?:it|that)|ignore (?:it|that)"
)
_PADDING = (
    r"please|pls|plz|thanks?(?: you| a lot)?|thx|ty|ta|cheers|sorry|oh|ah|um+|uh+|oops|lol|haha|"
    r"hi|hey|hello|bot|modbot|mod|sir|mate|my bad|about that|for the (?:typo|confusion)|"
    r"i (?:meant|mean|want|pick|choose)|the|option|number|choice|reading|its|then"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_CARDINALS = ("one", "two", "three", "four", "five", "six")
_PIECE = re.compile(
    rf"(?:(?P<nth>{'|'.join(_ORDINALS)})(?: one)?|(?P<count>{'|'.join(_CARDINALS)})"
    rf"|(?P<digits>\d\d?)(?:(?:st|nd|rd|th)(?: one)?)?"
    rf"|(?P<no>{_NO})|(?P<yes>{_YES})|{_PADDING})(?: |$)"
)
_SIGNS = str.maketrans({"👍": " yes ", "✅": " yes ", "👌": " yes ", "👎": " no ", "❌": " no "})
_SIGNATURE = re.compile(r"\s*(?:[-~–—]+\s*\S.{0,30}|sent from .*)", re.I)
_MOST_CHARS = 200
_CONFIRM = r"(?:(?:i|role) )?confirm(?:ed|ing)?(?: (?:my )?role(?: pm)?)?"
_CONFIRMATION = re.compile(rf"(?i)\W*{_CONFIRM}[^\w?]*(?:[:;]-?\w\W*)?")
_RECEIPT = re.compile(
    rf"(?i)(?:^|[.,!;\n]|\band )\W*(?:{_CONFIRM}|got (?:it|my role)|read it|received|understood)"
    r"(?: thanks| thank you)? *(?:$|[^\w\s?])",
    re.M,
)


@dataclass(frozen=True, slots=True)
class YesOrNo:
    agrees: bool
    number: int | None = None
    """Counted from 1."""

    def place_among(self, count: int) -> int | None:
        """The index of the reading that it agrees to. A plain yes will not do for several."""
        number = 1 if self.number is None and count == 1 else self.number or 0
        return number - 1 if self.agrees and 1 <= number <= count else None


def _own_words(text: str, signed: str) -> str:
    lines = [line for line in text.splitlines() if line.strip() and line.lstrip()[0] != ">"]
    while lines[1:] and (
        _SIGNATURE.fullmatch(lines[-1]) or lines[-1].strip().casefold() == signed.casefold()
    ):
        lines.pop()
    return re.sub(r"\[/?[biu]\]|['’]", "", " ".join(lines).translate(_SIGNS).casefold())


def read_reply(text: str, signed: str = "") -> YesOrNo | None:
    """None unless the message says nothing else: "no, Bob" and "yes if he lives" are no replies.

    `signed` is the sender's name, which may stand below.
    """
    own = _own_words(text, signed)
    if len(own) > _MOST_CHARS or "?" in own:
        return None
    words, place = " ".join(re.findall(r"[^\W_]+", own)), 0
    verdicts, numbers = set(), set()
    while place < len(words):
        piece = _PIECE.match(words, place)
        if piece is None:
            return None
        place = piece.end()
        if piece["yes"] or piece["no"]:
            verdicts.add(bool(piece["yes"]))
        elif piece["digits"]:
            numbers.add(int(piece["digits"]))
        elif word := piece["nth"] or piece["count"]:
            numbers.add((_ORDINALS if piece["nth"] else _CARDINALS).index(word) + 1)
    if numbers:
        return YesOrNo(True, numbers.pop()) if len(numbers) == 1 and False not in verdicts else None
    return YesOrNo(verdicts.pop()) if len(verdicts) == 1 else None


def is_confirmation(line: str) -> bool:
    """The line says "confirmed", or the like, and nothing more."""
    return len(line) <= _MOST_CHARS and bool(_CONFIRMATION.fullmatch(line))


def confirms_role(text: str, signed: str = "") -> bool:
    """Whether an answer to a role PM says, among other things perhaps, that it was read."""
    reply = read_reply(text, signed)
    return bool(reply and reply.agrees) or bool(_RECEIPT.search(text[: 5 * _MOST_CHARS]))
