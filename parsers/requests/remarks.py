"""A post as sentences, each with the signs that it is meant for the host."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from parsers.markup import Line
from parsers.requests.values import Remark
from parsers.requests.wishes import TELLING

_TITLES = r"(?:co-?)?mod(?:erator|bot)?s?|hosts?|gm|game ?master|narrator|bot"
_GREETING = (
    r"at|hey|hi|hello|dear|yo|oh?|ok(?:ay)?|sorry|also|and|btw|ps|p\.s\.|attn|mr\.?|the|to|for"
)
_PREAMBLE = rf"(?:(?:{_GREETING}|(?:a |quick )*(?:question|note|request))\W+){{0,4}}"
_OPENS_A_REQUEST = (
    r"please|pls|plz|can|could|may|would you|will you|do (?:we|you|i)|i|i['’]?m|we|what|when|"
    r"where|why|how|any|prod|replace|request(?:ing)?|v/?la|vc|vote ?count"
)
_COMMANDS = r"v/?la|away|back|prod|extension|extend|replace|sub out|tally|vc|vote ?count|votals"
_ADDRESS_SIGNS = re.compile(rf"^[/!#]|\b(?:{_TITLES})\b")
_SENTENCE = re.compile(r"\S.*?(?:(?<!\bv\.l\.a)(?<!\bp\.s)[.!?]+(?=\s+\D|\s*$)|$)", re.I)
_ONLY_PUNCTUATION = re.compile(r"[\W_]*")


@lru_cache(maxsize=64)
def _address(hosts: tuple[str, ...]) -> re.Pattern[str]:
    """Talk about the host has the same word, but neither an `@` nor a pause beside it."""
    host = rf"(?:{'|'.join([*map(re.escape, hosts), _TITLES])})(?![\w'’])"
    pause = r"\s*(?:[:,;>]|[-–—](?!\w)|\.+|[!?]*$)"
    return re.compile(
        rf"(?i)(?:^\W*{_PREAMBLE})?(?<!\w)@ ?(?:the )?{host}[\s:,;.–—-]*"
        rf"|^[\W\d]*{_PREAMBLE}{host}(?: (?:question|request))?"
        rf"(?:{pause}| (?=(?:{_OPENS_A_REQUEST})\b))"
        rf"|(?P<last>, {host}(?=\s*\?|[.!]*$)"
        rf"|(?:(?<=please)|(?<=count)|(?<=vc)) {host}(?=\W*$))"
        rf"|(?<=[,;] ){host} ?[:,]"
        rf"|^(?:##|[/!])(?:{host}|(?=(?:{_COMMANDS})\b))"
        rf"|(?P<bare>^{host} )"
    )


def _within(stretches: Sequence[tuple[int, int]], start: int, end: int) -> list[tuple[int, int]]:
    return [(a - start, b - start) for a, b in stretches if a < end and start < b]


def _is_address(found: re.Match[str], bold: Sequence[tuple[int, int]]) -> bool:
    """`Mod is it day?` needs its first word bold alone, or else its question mark."""
    alone = (0, found.end() - 1) in bold
    meant = found.string.endswith("?") or found["bare"] == "host "
    return not found["bare"] or alone or (bool(bold) and meant)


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
            if text.lstrip().startswith("~"):
                continue  # A host's signature under an edit.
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


def _may_ask(line: Line, hosts: tuple[str, ...], colour: str | None) -> bool:
    """A quick look, as most lines are plain talk."""
    text = line.text.casefold()
    return bool(
        any(run.style.bold or (colour and run.style.colour == colour) for run in line.runs)
        or _ADDRESS_SIGNS.search(text)
        or TELLING.search(text)
        or any(host.casefold() in text for host in hosts)
    )


def remarks_in(
    lines: Sequence[Line], hosts: tuple[str, ...], colour: str | None, *, private: bool
) -> Iterator[Remark]:
    """In a private message every sentence is meant for the host."""
    open_ = False
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        if not (open_ or private or _may_ask(line, hosts, colour)):
            continue
        found = _in_line(line, hosts, colour, open_ or private)
        worded = [remark for remark in found if not _ONLY_PUNCTUATION.fullmatch(remark.text)]
        open_ = bool(found) and found[-1].addressed and not any(r.addressed for r in worded)
        later = [*(remark.text for remark in worded[1:]), below.text[:200] if below else ""]
        for remark, following in zip(worded, later, strict=False):
            yield replace(remark, following=following)
