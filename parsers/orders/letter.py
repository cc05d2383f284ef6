"""A message less what surrounds the sender's point: markup, quotes, greeting and signature."""

import re
from collections.abc import Callable

_ASIDE = re.compile(
    r"\[(quote|s|strike|del|spoiler|code)\b[^\]\n]*\](?:(?!\[\1\b).)*?\[/\1\]"
    r"|<(s|del|strike|blockquote)>.*?</\2>|~~[^~\n]+~~",
    re.I | re.S,
)
_TAG = re.compile(
    r"\[/?(?:[biu*]|colou?r|size|font|user|mention|url|center|highlight|list)(?:=[^\]\n]*)?\]"
    r"|</?(?:[biu]|strong|em|p|span)>|\*\*+|`+|(?<![^\s(])__(?=\w)|(?<=\w)__(?![^\s.,!)])",
    re.I,
)
_EARLIER_MAIL = re.compile(r"^(?:-{2,} ?original message|-- ?$|_{5,}$)", re.I | re.M)
_ATTRIBUTION = re.compile(r".{1,80} (?:wrote|said):$")
_GREETING = re.compile(
    r"(?:hi+|hiya|hey+|heya|hello|hullo|howdy|yo|dear|greetings|g'?day|"
    r"good (?:evening|morning|afternoon)|evening|morning)\b"
    r"(?: (?:there|again))?(?: (?P<whom>[\w@'-]+(?: [\w'-]+){0,2}))? ?(?:[,!.:]+\s*|$)",
    re.I,
)
_SIGN_OFF = (
    r"(?:(?:many |kind |best |warm |all the )?(?:thanks?(?: you| again| a lot)?|thx|ty|ta|cheers|"
    r"regards|wishes|best|sincerely|yours(?: truly| sincerely)?|love|xoxo|signed|from|bye|gl)\W*)"
)
_CLOSING_LINE = re.compile(_SIGN_OFF, re.I)
_SIGNED_LINE = re.compile(rf"(?:{_SIGN_OFF}|[-~–—]+\s*)?(?P<name>\S.{{0,40}}?)[\s.!]*", re.I)
_SIGNED_END = re.compile(
    rf"(?:\s[-~–—]+\s?|(?<=[.!,])\s+{_SIGN_OFF}\s)(?P<name>[^-~–—]{{1,40}})$", re.I
)
_DEVICE = re.compile(r"sent (?:from|via|using) (?:my )?\w+.*", re.I)
_COURTESY = re.compile(
    r"(?:\W|\b(?:thanks?|you|thx|ty|ta|cheers|ok(?:ay)?|k|cool|great|nice|perfect|got it|noted|"
    r"understood|good|night|luck|gl|hf|gg|lol|haha|hi|hello|hey|bot|modbot|mod|a lot|so much|"
    r"very much|will do|sounds|all|awesome|np|no problem|sorry)\b)+",
    re.I,
)
_STARRED = re.compile(r"(?<=\n)\*(?=\w[^*\n]*\Z)")
"""A last line such as `*Hal` corrects a slip."""
_DEEPEST_QUOTE = 5


def unmarked(message: str) -> str:
    message = re.sub(r"(?i)<br ?/?>", "\n", message)
    for _ in range(_DEEPEST_QUOTE):
        message = _ASIDE.sub(" ", message)
    return _TAG.sub("", _EARLIER_MAIL.split(message)[0])


def _unquoted(message: str) -> list[str]:
    lines = [line.strip() for line in message.split("\n") if line.strip()]
    return [
        line
        for line, below in zip(lines, [*lines[1:], ""], strict=False)
        if not line.startswith(">") and not (below.startswith(">") and _ATTRIBUTION.match(line))
    ]


def _ungreeted(lines: list[str]) -> list[str]:
    found = _GREETING.match(lines[0]) if lines else None
    if found is None:
        return lines
    rest = [line for line in (lines[0][found.end() :], *lines[1:]) if line]
    whom = (found["whom"] or "").split()
    # "hey block Bob!" holds more than a greeting.
    addressed = len(whom) < 2 or whom[0][0].isupper() or whom[0] in ("my", "dear", "mr", "the")
    return rest if addressed and (rest or not whom) else lines


def _unsigned(lines: list[str], is_sender: Callable[[str], bool]) -> list[str]:
    if lines[1:] and _DEVICE.fullmatch(lines[-1]):
        lines = lines[:-1]
    if lines[1:] and not lines[-2].endswith(":") and (last := _SIGNED_LINE.fullmatch(lines[-1])):
        closed = lines[2:] and _CLOSING_LINE.fullmatch(lines[-2]) and lines[-2].endswith(",")
        if is_sender(last["name"]) or (closed and len(last["name"].split()) < 4):
            lines = lines[:-1]
    while lines[1:] and _CLOSING_LINE.fullmatch(lines[-1]):
        lines = lines[:-1]
    end = _SIGNED_END.search(lines[-1]) if lines else None
    if end and is_sender(end["name"]) and len(lines[-1][: end.start()].split()) > 1:
        lines = [*lines[:-1], lines[-1][: end.start()]]
    return lines


def own_words(message: str, is_sender: Callable[[str], bool] = lambda name: False) -> str:
    """Tags that were typed as text go too, and so does what they strike out or quote."""
    lines = _unsigned(_ungreeted(_unquoted(unmarked(message))), is_sender)
    return _STARRED.sub("I mean ", "\n".join(lines))


def is_courtesy(message: str) -> bool:
    """Whether it says nothing but thanks, hello or the like."""
    return bool(_COURTESY.fullmatch(message[:200])) and len(message) <= 200
