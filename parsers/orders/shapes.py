"""Ways to arrange an order other than with its verb first. Capitals are `words.Mark`s."""

import re

from parsers.orders.lexicon import FILLER
from parsers.orders.verbs import Kind


def _either(*choices: str) -> str:
    return f"(?:{'|'.join(choices)})"


_NAMES = r"N(?: (?:and|&|,|with|or|-|to|for) N)*"
_ACT = r"(?:V|VING|VED|R|G)"
_FILL = rf"(?:{_either(*sorted(FILLER))} )*"

_CHOOSING = _either(
    r"(?:tonight|NOW)(?: :| -| it s| it is| is)?|(?:my|our) NOW(?: is| :)?",
    r"make (?:it|that)|meant|i meant?|(?:lets|let s) (?:do|go|try|get)",
    r"(?:(?:i|we) (?:have )?)?(?:decided|agreed?|settled)(?: on| :)",
    r"(?:i|we) (?:am|are|will be|will go|will take|will do) (?:on|going|doing|taking)?",
    r"put (?:it|me) on|going(?: to be)? on|use (?:it )?on|on(?: :)?",
    r"(?:i am |i will )?(?:chang|switch|mov|stick|stay)\w* (?:it |that |me )?(?:over )?"
    r"(?:to|with|on)",
)
VERBLESS = re.compile(
    rf"{_FILL}(?:{_NAMES} (?:it is|instead|please)|{_CHOOSING} ?{_NAMES}) {_FILL}"
)
"""As in "Bob it is" and "make it Bob"."""

_BEING = _either(
    rf"(?:(?:my|our|tonight s) (?:\w+ )?|the(?! R) (?:night |NOW )?){_ACT}",
    rf"(?:who|the one|the ones) (?:i|we) [a-z ]*{_ACT}",
    r"(?:getting|being) (?:V|VED)",
)
_UNDERGOING = _either(
    rf"(?:is|s|are|will be|shall be|as|for|&|-|:|to be) (?:going to be )?{_BEING}",
    r"(?:will be|to be|shall be) (?:V|VED)",
    rf"(?:gets?|is getting|s getting|receives|eats|takes|can have|will get) (?:\w+ )?{_ACT}",
    r"(?:goes|go|is going|s going|can go) (?:to|in|into) (?:\w+ )?V",
    r"(?:(?:must|will|has to|shall|needs to|is going to) )?DIE",
)
NAME_FIRST = re.compile(
    rf"{_FILL}{_NAMES} {_UNDERGOING}(?: {_ACT})* (?:{_FILL}|(?:for|of|from me|by my) .*)"
)
"""As in "Bob is my check" and "Bob gets shot"."""

FATED = re.compile(
    rf"{_FILL}{_NAMES} (?:(?:s|is|are|will|will be|can) )?"
    r"(?:(?:spend|sleep|stay|rid|tak|get|go|do)(?:e|s|es|ing|ting)?|be my guest) "
    r"(?:(?:the|a|an|my|our|some|in|into|to|on|NOW|night|tonight|for) )*(?:\w+ )?"
    rf"(?:V|VED)(?: V)* {_FILL}|{_FILL}{_NAMES} V {_FILL}"
)
"""As in "Bob spends the night in a cell"."""

CLEFT = re.compile(
    rf"{_NAMES} (?:&|-|:) {_ACT}"
    rf"|it (?:is|s) {_NAMES} (?:who|whom|that) (?:i|we) (?:will |am |are )?{_ACT}"
)
"""As in "Bob -> jail" and "it is Bob whom I protect"."""

WRAPPED = re.compile(
    r"(?P<lead>.*)\b(?:put|putting|keep|keeping|have|want|like|give|giving|send|sending|throw"
    rf"|throwing|toss|tossing|get|make|making|place|placing|stick|chuck) {_NAMES} "
    rf"(?:(?:in|into|to|under|a|an|the|my|our|some|be|s|for|as) )*{_ACT}(?: .*)?"
)
"""As in "put Bob in jail"."""

AIMING_OWN = re.compile(
    rf"{_FILL}(?:(?:i|we) (?:will(?: be)?|am|are) (?:going to )?\w+|\w+ing|F)(?: \w+)? "
    rf"(?:my|our) (?:\w+ )?{_ACT} (?:over )?(?:on|at|onto|to|for) N"
)
"""As in "pointing my camera at Bob"."""

ON_SELF = re.compile(rf"{_FILL}self \w+ {_FILL}")

_WISHED = {
    Kind.KILL: r"N (?:has to|must|needs to|got to) go|time for N to die|(?:i|we) want N gone",
    Kind.PROTECT: (
        r"(?:make sure|ensure)(?: that)? N (?:survives|lives|does not die|makes it)(?: through)?"
        r"|do not let N die"
    ),
    Kind.INVESTIGATE: (
        r"(?:(?:i|we) (?:want|would like|need) to (?:know|see)|tell me|let me know|let s see) "
        r"(?:(?:if|whether) N (?:is|s) (?:\w+ ){0,2}(?:mafia|scum|town|evil|guilty|innocent|wolf)"
        r"|what N (?:is|s)(?: hiding)?|about N)"
        r"|(?:(?:give|show|tell|get|let) me (?:see )?|i want |i would like )?N s "
        r"(?:alignment|role|faction|card)"
    ),
    Kind.BLOCK: r"make sure N (?:stays (?:home|in|put)|(?:can|does) not (?:act|do anything))",
    Kind.WATCH: r"(?:tell me|show me|i want to know|let me see) who (?:visit|target)s? N",
    Kind.TRACK: r"(?:tell me|show me|i want to know|let me see) (?:who|where)\w* \w* ?N \w*",
}
WISHED = {kind: re.compile(rf"{_FILL}(?:{form}) {_FILL}") for kind, form in _WISHED.items()}
"""What is asked for by its outcome, and not by a verb."""
