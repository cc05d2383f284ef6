"""The words that people vote with, as pieces of patterns. All are matched whatever their case."""

import re

LIGHT_WORDS = (
    "i['’]m|i am|i|and|then|so|ok|okay|now|also|but|fine|random|serious|hereby|anyway|"
    "confirm|hammer"
)
"""They may stand before a keyword without making prose of it."""

WITHDRAW = r"(?:cancell?|retract|remove?|withdraw|rescind|revoke?)(?:ing|ed|n|d)?"
_TAKE_AWAY = (
    r"(?:clear|drop|lift|pull|undo|void|delete?|scratch)(?:p?ing)?|tak(?:e|ing) (?:back|off)"
)
_WHICH = r"(?:(?:my|that|the) )?(?:(?:previous|last|old|earlier|current) )?"
_MOVE = r"(?:chang|switch|mov|shift|swap)(?:e|p?ed|p?ing)?"
MOVE_TO = rf"{_MOVE} (?:(?:over|back) )?(?:on ?)?to"


def withdrawing(word: str) -> str:
    """An unvote, where `word` is the game's word for a vote."""
    return (
        rf"un[- ]?(?:{word}|vote|voting|voted|lynch)"
        rf"|(?:{WITHDRAW}|{_TAKE_AWAY})[ -]?{_WHICH}(?:{word}|vote)"
        rf"|(?:tak(?:e|ing) my )?(?:{word}|vote)[ :-]+(?:is )?(?:{WITHDRAW}|off\b(?= ?\W*$))"
        rf"|tak(?:e|ing) my (?:{word}|vote) (?:off|back)"
    )


def casting(word: str) -> str:
    """A vote, up to where its name or "for" and its name may follow."""
    return (
        rf"(?:{_MOVE}|(?:cast|plac|putt?)(?:e|ing)?) (?:(?:my|a) )?{word}(?: (?:over|back))?"
        rf"|{word} (?:chang(?:e|ed)|switch(?:ed)?|moved?)(?= ?:| to\b| from\b| ?-)"
        rf"|my (?:final |new )?{word}(?: now)?(?: (?:is|goes)(?: now)?(?= (?:for|to)\b)|(?= ?:))"
        rf"|(?:re-?|random)?{word}"
    )


NO_LYNCH = re.compile(
    r"\W*(?:no[\W_]{0,3}(?:lynch(?:ing)?|elim(?:ination|inate)?|lim|hang(?:ing)?|exe(?:cut\w+)?"
    r"|kill|exile|banish(?:ment)?|yeet|one)|(?P<nobody>nobody)|nl"
    r"|not to (?:lynch|eliminate)|(?:sleep|skip|abstain|none)(?=\W*$|\s*[,.;:(–—-]"
    r"| (?:of|the day|day|to(?:day|night)|for|this|because|since|please)\b))\b",
    re.IGNORECASE,
)
NOT_VOTING = re.compile(rf"\W*(?:not voting|no vote|{WITHDRAW})\W*$", re.IGNORECASE)

DENIAL = re.compile(
    r"\b(?:not|never|no|\w+n['’]t|dont|wont|cant|didnt|pre|anti|if|would|could|should|might|may|"
    r"please|his|her|their|your|fake|pseudo|mock|pretend|imaginary|mental|spirit(?:ual)?|"
    r"hypothetical|inten(?:t|d|tion)|tempted|threat(?:en)?|who|previous|old|\w+['’]d|"
    r"(?<!let)['’]s)[ -]+(?:(?:i|we|you|to|a|real)[ -]+){0,2}$",
    re.IGNORECASE,
)
"""What, just before a keyword and marked with it, makes it no vote."""

DISOWNING = re.compile(
    r"\b(?:(?<!why )not|never|\w+n['’]t|dont|wont|cant|refuse to|tempted to|almost|nearly|"
    r"(?:should|shall|would|could) (?:i|we|you)|(?:did|do|will|can) you|"
    r"(?<!that )(?<!being )(?<!this )(?<!enough )(?<!nuff )said|wrote|posted|typed?|e\.g\.|example)"
    r"(?: (?:going|gonna|want|ready|about|to|ever|be|just))*:? [\"“]?$",
    re.IGNORECASE,
)
"""What, just before a marked vote, suggests that its author is only talking of one."""

SECOND_THOUGHT = (
    r"(?:(?:no|nah|wait|actually|sorry|oops|err?|jk|j/k|just kidding|nvm|never ?mind|i mean[t]?|"
    r"make that|scratch that|on second thoughts?)\b\W*)+"
)
