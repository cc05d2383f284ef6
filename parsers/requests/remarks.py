"""A post as sentences, each with the signs that it is meant for the host."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from parsers.markup import Line
from parsers.requests.values import Remark

_TITLES = r"(?:co-?)?mod(?:erator|bot)?s?|hosts?|gm|game ?master|narrator|bot"
_GREETING = r"hey|hi|hello|dear|yo|oh?|ok(?:ay)?|sorry|also|and|btw|ps|p\.s\.|attn|mr\.?|the|to|for"
_PREAMBLE = rf"(?:(?:{_GREETING}|(?:a |quick )*(?:question|note|request))\W+){{0,4}}"
_OPENS_A_REQUEST = (
    r"please|pls|plz|can|could|may|would you|will you|do (?:we|you|i)|i|i['’]?m|we|what|when|"
    r"where|why|how|any|prod|replace|request(?:ing)?|v/?la|vc|vote ?count"
)
_COMMANDS = r"v/?la|away|back|prod|extension|extend|replace|sub out|tally|vc|vote ?count|votals"
_SENTENCE = re.compile(r"\S.*?(?:(?<!\bv\.l\.a)(?<!\bp\.s)[.!?]+(?=\s+\D|\s*$)|$)", re.I)
_ONLY_PUNCTUATION = re.compile(r"[\W_]*")


@lru_cache(maxsize=64)
def _address(hosts: tuple[str, ...]) -> re.Pattern[str]:
    """Talk about the host has the same word, but neither an `@` nor a pause beside it."""
    host = rf"(?:{'|'.join([*map(re.escape, hosts), _TITLES])})(?![\w'’])"
    pause = r"\s*(?:[:,;>]|[-–—](?!\w)|\.{2,}|[!?]*$)"
    return re.compile(
        rf"(?i)(?:^\W*{_PREAMBLE})?(?<!\w)@ ?(?:the )?{host}[\s:,;.–—-]*"
        rf"|^\W*{_PREAMBLE}{host}(?: (?:question|request))?"
        rf"(?:{pause}| (?=(?:{_OPENS_A_REQUEST})\b))"
        rf"|(?P<last>, {host}(?=\s*\?|[.!]*$)|(?<=please) {host}(?=\W*$))"
        rf"|(?<=[,;] ){host} ?[:,]"
        rf"|^(?:##|[/!])(?:{host}|(?=(?:{_COMMANDS})\b))"
        rf"|(?P<bare>^{host} )"
    )


def _within(stretches: Sequence[tuple[int, int]], start: int, end: int) -> list[tuple[int, int]]:
    return [(a - start, b - start) for a, b in stretches if a < end and start < b]


def _is_address(found: re.Match[str], bold: Sequence[tuple[int, int]]) -> bool:
    """`Mod is it day?` needs its first word bold alone, or else its question mark."""
    alone = (0, found.end() - 1) in bold
    return not found["bare"] or alone or (bool(bold) and found.string.endswith("?"))


def _in_line(line: Line, hosts: tuple[str, ...], colour: str | None, open_: bool) -> list[Remark]:
    """An address holds to the end of its line. One that stands alone leaves an empty remark."""
    bold = list(line.stretches(lambda style: style.bold))
    tinted = list(line.stretches(lambda style: style.colour == colour)) if colour else []
    remarks = []
    for sentence in _SENTENCE.finditer(line.text):
        start, end = sentence.span()
        text, found = sentence[0], _address(hosts).search(sentence[0])
        own_bold = _within(bold, start, end)
        if found and _is_address(found, own_bold):
            closing = bool(found["last"]) or _ONLY_PUNCTUATION.fullmatch(text, found.end())
            if closing:
                text = text[: found.start()] + text[found.end() :]
            else:
                remarks += [Remark(text[: found.start()], tuple(own_bold))] * bool(found.start())
                text = text[found.end() :]
            remarks.append(Remark(text.strip(), addressed=True))
            open_ = True
            continue
        coloured = _within(tinted, start, end)
        whole = any(a <= 0 and b >= len(text) - 1 for a, b in coloured)
        remarks.append(Remark(text, (*own_bold, *coloured), open_, whole))
    return remarks


def remarks_in(
    lines: Sequence[Line], hosts: tuple[str, ...], colour: str | None, *, private: bool
) -> Iterator[Remark]:
    """In a private message every sentence is meant for the host."""
    remarks: list[Remark] = []
    open_ = False
    for line in lines:
        found = _in_line(line, hosts, colour, open_ or private)
        worded = [remark for remark in found if not _ONLY_PUNCTUATION.fullmatch(remark.text)]
        open_ = bool(found) and found[-1].addressed and not any(r.addressed for r in worded)
        remarks += worded
    for remark, following in zip(remarks, [*remarks[1:], Remark("")], strict=False):
        yield replace(remark, following=following.text)
