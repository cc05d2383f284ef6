"""Votes with a keyword: a bold "Vote: Name", a site's vote tag, or "##vote Name"."""

import functools
import itertools
import re
from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from parsers.markup import Line
from parsers.names import Fit, name_key
from parsers.votes.glance import near_stems
from parsers.votes.targets import MAX_QUOTED_CHARS, Surroundings, read_target, refused
from parsers.votes.values import Act, Fault, WrittenVote
from parsers.votes.vocabulary import (
    DENIAL,
    DISOWNING,
    LIGHT_WORDS,
    NO_LYNCH,
    SECOND_THOUGHT,
    casting,
    withdrawing,
)

MAX_KEYWORDS = 40

_IN_VOTE_TAG = attrgetter("vote_tag")
_SEPARATOR = re.compile(r"\s*(?:\]|([:;=]|-+>?|[–—→]))?[\s:;,.]*")
_LIGHT_LEAD = re.compile(rf"\W*(?:(?:{LIGHT_WORDS})\b\W*)*", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.,;:!?&/)\]–—-]\s*")
_ABOUT_VOTING = re.compile(
    r"(?:co?u?nts?|tally|history|analysis|totals?|list|record|log|tags?|changes?|reset|is|was|"
    r"stays|stands|remains|me)\b",
    re.IGNORECASE,
)
_HEDGE = re.compile(r"\?|(?:if|unless|when|tomorrow|is|was|and (?:you|i|we))\b", re.IGNORECASE)
_CONDITION = re.compile(
    r"[\s,(]*(?:(?:only )?if|unless|tomorrow|jk|j/k|just kidding|not really)\b", re.I
)
_CHANGE_OF_MIND = re.compile(rf"\b{SECOND_THOUGHT}$", re.IGNORECASE)
_INTENTION = re.compile(r"\W*i(?:['’]ll| will|['’]m going to|['’]m gonna) ", re.IGNORECASE)
_LOCKED = re.compile(r"[\s,(\[-]*\b(?:lock(?:ed)?|nightfall)\W*$", re.IGNORECASE)
_BROKEN_CLOSE = re.compile(r"\[\\[a-z]{1,6}\]", re.IGNORECASE)
_TYPED_VOTE = re.compile(r"\[((?:un)?vote|(?:un?)?v)\][^\[]{0,80}\[/\1\]", re.IGNORECASE)
_REST_OF_WORD = re.compile(r"(?<=\W\w)[a-z]+")
"""Bold that stops after a name's first letter is a slip of the mouse."""
_TYPED_TAG = re.compile(r"\[/?[a-z]{1,7}\]?", re.IGNORECASE)


@functools.cache
def _keywords(keyword: str) -> re.Pattern[str]:
    word = re.escape(keyword)
    slips = "|(?:vtoe|voet|vot|vote[^\\Wdrs])(?=:)" if keyword.lower() == "vote" else ""
    return re.compile(
        rf"(?=[#cdfilmprstuvw{word[0]}])(?:(?P<hashes>##\s?)|(?<![^\W_])|(?=un|vo|{word}))"
        rf"(?:(?P<unvote>{withdrawing(word)}|(?<=\[)(?:uv|unv)(?=\]))"
        rf"|(?P<vote>(?P<lock>lock(?:ed)?[- ]?)?(?:{casting(word)}{slips})|(?<=\[)v(?=\]))"
        rf"|(?P<other>vote|(?:i(?:['’]m| am) (?:now )?)?(?<!not )voting)"
        rf"|(?P<suspect>fos|finger of suspicion))(?![^\W_])",
        re.IGNORECASE,
    )


class _Phrase(NamedTuple):
    """A keyword with the words around it."""

    keyword: re.Match[str]
    marked: bool
    tagged: bool
    lead: str
    """The words before it in the same marked stretch."""
    before: str
    """Those before that stretch, if the keyword opens it."""
    opens_line: bool
    colon: bool
    words: str
    outside: bool
    """The words are not in the keyword's marked stretch."""
    text: str


def _is_word(keyword: re.Match[str]) -> bool:
    """Not the end of a longer word, nor a closing tag that was left as text."""
    before = keyword.string[max(keyword.start() - 2, 0) : keyword.start()]
    return bool(keyword["hashes"]) or not (before[-1:].isalnum() or before in ("[/", "[\\"))


def _is_signed(keyword: re.Match[str]) -> bool:
    """Marked by "##", or by a whole vote tag on a board that leaves it as text."""
    text, start = keyword.string, keyword.start()
    return bool(keyword["hashes"] or (start and _TYPED_VOTE.match(text, start - 1)))


def _phrases(line: Line, context: Surroundings) -> Iterator[_Phrase]:
    text = line.text
    word = context.form.keyword
    found = [*itertools.islice(near_stems(_keywords(word), text, word), MAX_KEYWORDS)]
    if not found:
        return
    stretches = line.stretches(context.form.marks)
    starts, tags = dict(stretches), dict(line.stretches(_IN_VOTE_TAG))
    found = [keyword for keyword in found if keyword.start() in starts or _is_word(keyword)]
    done, opens_line = 0, bool(found) and not name_key(text[: found[0].start()][-200:])
    for keyword, following in itertools.zip_longest(found, found[1:]):
        around = next((s for s in stretches if s[0] < keyword.end() <= s[1]), None)
        start, end = around or (0, len(text))
        if cut := _REST_OF_WORD.match(text, end):
            end = cut.end()
        limit = following.start() if following else len(text)
        gap = _SEPARATOR.match(text, keyword.end())
        assert gap is not None
        words, outside = text[gap.end() : min(end, limit)], False
        if around and not words.strip():
            words, outside = text[gap.end() : limit], True
        signed = _is_signed(keyword) and context.form.ink is None
        yield _Phrase(
            keyword,
            marked=around is not None or signed,
            tagged=keyword.start() in tags,
            lead="" if signed else text[max(start, done) : keyword.start()][-MAX_QUOTED_CHARS:],
            before=text[max(start - 60, 0) : start] if start == keyword.start() else "",
            opens_line=opens_line,
            colon=gap[1] is not None or signed,
            words=words[:MAX_QUOTED_CHARS].strip(),
            outside=outside,
            text=text[keyword.start() : gap.end() + len(words)][:MAX_QUOTED_CHARS].strip(" ,;"),
        )
        done = keyword.end()
        opens_line = opens_line and keyword["unvote"] is not None


def _is_command(phrase: _Phrase, earlier: WrittenVote | None = None) -> bool:
    """Whether the keyword is an order, and not a word in a sentence. `earlier` is just before."""
    if phrase.tagged or not phrase.lead or (earlier and _CHANGE_OF_MIND.search(phrase.lead)):
        return True
    if earlier and earlier.name and name_key(phrase.lead) == name_key(earlier.name):
        return True
    if DENIAL.search(phrase.lead) or phrase.lead.endswith(('"', "“")):
        return False
    if phrase.keyword[0].lower().startswith("my") and not phrase.colon:
        return _LIGHT_LEAD.fullmatch(phrase.lead) is not None
    clause = _SENTENCE_END.split(phrase.lead)[-1].strip()
    follows = earlier is not None and earlier.act == Act.UNVOTE and len(phrase.lead.split()) < 5
    return phrase.colon or follows or _LIGHT_LEAD.fullmatch(clause) is not None


def _is_initials(words: str, context: Surroundings) -> bool:
    return words.isupper() and len(words) < 4 and context.match(words, Fit.LOOSE).seat is not None


def _target(phrase: _Phrase, words: str, context: Surroundings) -> WrittenVote | None:
    """Without a colon, words that hedge, or that ramble and name nobody, are only prose."""
    sure = not phrase.outside and (phrase.colon or words.count(" ") < 3)
    reading, rest = read_target(phrase.text, words, context, Fit.LOOSE if sure else Fit.TYPO)
    if phrase.colon:
        put_off = reading.fault is None and not phrase.outside and _CONDITION.match(rest)
        return refused(reading, "not_meant", context) if put_off else reading
    hedged = _HEDGE.match(rest) or (not phrase.outside and words.endswith("?"))
    return None if hedged or (reading.fault and not reading.candidates and not sure) else reading


def _vote(phrase: _Phrase, context: Surroundings) -> WrittenVote | None:
    words = _TYPED_TAG.split(phrase.words)[0] or phrase.words
    if seat := context.match(phrase.words, Fit.SPELLING).seat:
        words = phrase.words
        if phrase.colon and not phrase.keyword["lock"]:  # Most votes are this plain.
            return WrittenVote(Act.VOTE, phrase.text, seat, words, (seat,))
    elif not phrase.colon and _ABOUT_VOTING.match(words) and not _is_initials(words, context):
        return None
    lock = None if context.match(words, Fit.SHORT).seat else _LOCKED.search(words)
    if lock:
        words = words[: lock.start()]
    locked = bool(lock or phrase.keyword["lock"])
    if locked and (not words or (phrase.outside and not phrase.colon)):
        return WrittenVote(Act.LOCK, phrase.text)
    reading = _target(phrase, words, context)
    return replace(reading, locked=True) if reading and locked else reading


def _unmarked(phrase: _Phrase, context: Surroundings) -> WrittenVote | None:
    """What was plainly meant as a vote or an unvote, but lacks the marking."""
    typed_tag = phrase.lead.endswith("[") or phrase.lead.lower().endswith("[b]")
    if not (phrase.opens_line or typed_tag or (phrase.colon and _is_command(phrase))):
        return None
    if phrase.keyword["unvote"]:
        if phrase.words and not typed_tag and not context.match(phrase.words, Fit.SHORT).seat:
            return None
        return refused(WrittenVote(Act.UNVOTE, phrase.text), "unvote_not_bold", context)
    words = _TYPED_TAG.split(phrase.words)[0]
    reading, rest = read_target(phrase.text, words, context, Fit.TYPO)
    if reading.fault in (Fault.UNKNOWN, Fault.INVALID) or words.endswith("?"):
        return None
    if (not phrase.colon and (name_key(rest) or reading.seat == context.author)) or len(rest) > 40:
        return None
    return refused(reading, "vote_not_bold", context)


def _is_whole(phrase: _Phrase, reading: WrittenVote) -> bool:
    """Whether the words end with the name, as in "Voting Bob" but not "Voting Bob helps scum"."""
    return name_key(phrase.words).endswith(name_key(reading.name))


def _marked(phrase: _Phrase, context: Surroundings) -> WrittenVote | None:
    keyword = phrase.keyword
    if keyword["suspect"]:
        found, _ = context.match_start(phrase.words, Fit.TYPO)
        return WrittenVote(Act.SUSPECT, phrase.text, found.seat) if found.seat else None
    if keyword["unvote"]:
        asks = not phrase.outside and not phrase.colon and phrase.words.endswith("?")
        text = phrase.text.removesuffix(phrase.words).strip() if phrase.outside else phrase.text
        reading = None if asks else WrittenVote(Act.UNVOTE, text)
    else:
        reading = _vote(phrase, context)
    if reading is None:
        return None
    if _BROKEN_CLOSE.search(phrase.words):
        return refused(reading, "broken_tag", context)
    if keyword["other"]:
        meant = reading.fault is None and (phrase.colon or not phrase.outside)
        if not meant or context.form.keyword.lower() != "vote" or not _is_whole(phrase, reading):
            return refused(reading, "other_word", context) if meant else None
    if reading.fault is None and not phrase.tagged and DISOWNING.search(phrase.before):
        return refused(reading, "not_meant", context)
    if context.form.line_start and not phrase.opens_line:
        return refused(reading, "mid_line", context)
    return reading


def _then_no_lynch(phrase: _Phrase) -> bool:
    """Unlike "Unvote: no lynch", "Unvote, no lynch" casts that vote."""
    parted = phrase.keyword.string.startswith((",", ".", ";"), phrase.keyword.end())
    found = NO_LYNCH.match(phrase.words) if parted and phrase.marked else None
    return found is not None and not name_key(phrase.words[found.end() :])


def read_keyword_votes(line: Line, context: Surroundings) -> Iterator[tuple[int, WrittenVote]]:
    """Each reading in a line, with where it starts."""
    phrases = list(_phrases(line, context))
    earlier = None
    for phrase, following in itertools.zip_longest(phrases, phrases[1:]):
        reading = None
        if following and not phrase.words and not phrase.keyword["unvote"]:
            continue  # "Vote: unvote", or a keyword typed inside a vote tag that adds its own.
        if not phrase.marked:
            if phrase.keyword["vote"] or phrase.keyword["unvote"]:
                reading = _unmarked(phrase, context)
        elif _is_command(phrase, earlier):
            reading = _marked(phrase, context)
        elif _INTENTION.fullmatch(phrase.lead) and (meant := _marked(phrase, context)):
            reading = meant if meant.fault else refused(meant, "not_meant", context)
        earlier = reading
        if reading is not None:
            yield phrase.keyword.start(), reading
        if reading and reading.act == Act.UNVOTE and _then_no_lynch(phrase):
            yield phrase.keyword.end(), replace(reading, act=Act.NO_LYNCH, text=phrase.text)
