"""A message as words, with the players and abilities among them marked."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache

from rapidfuzz.distance import OSA

from parsers.names import Fit, Match, Roster, name_key
from parsers.orders import cues, lexicon, verbs
from parsers.orders.verbs import Kind, Tense


@dataclass(frozen=True, slots=True)
class Usable:
    """One of the sender's abilities, as far as reading goes."""

    verbs: tuple[str, ...]
    titles: tuple[str, ...] = ()
    """The names of its role."""
    kinds: tuple[Kind, ...] = ()
    targets: int = 1
    choices: tuple[str, ...] = ()
    shared: bool = False


@dataclass(frozen=True, slots=True)
class SenderView:
    """What the sender knows, which is all that a reading may rest on."""

    seat: str
    roster: Roster
    abilities: tuple[Usable, ...]
    living: Collection[str] = ()
    partners: Collection[str] = ()
    cycle: int = 1
    """The number of this day or night."""

    def is_called(self, name: str) -> bool:
        return self.roster.match(name, loosest=Fit.PART).seat == self.seat


class WordKind(StrEnum):
    """What stands for a word in a clause's shape. Other words stand for themselves."""

    NAME = "N"
    VERB = "V"
    GERUND = "VING"
    PAST = "VED"
    TITLE = "R"
    ANY = "G"
    """A word that suits any ability, such as "target"."""
    FOREIGN = "F"
    """A verb for something that the sender cannot do."""
    CHOICE = "C"
    NOW = "NOW"
    OTHER_TIME = "LATER"


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    """In lower case, and with any contraction spelt out."""
    start: int
    end: int
    mark: WordKind | None = None
    seats: tuple[str, ...] = ()
    abilities: frozenset[int] = field(default_factory=frozenset)
    """Places in `Sender.abilities`."""
    loose: bool = False
    """It is misspelt or far-fetched, though plain enough."""
    doubtful: bool = False

    @property
    def shape(self) -> str:
        return self.mark or self.text

    @property
    def is_plural(self) -> bool:
        return self.text in ("them", "em")


_TOKEN = re.compile(
    r"(?P<negative>[a-z]+n['’]t\b)|(?<=\w)['’](?P<clipped>s|ll|m|re|d|ve)\b|(?P<word>[^\W_]+)"
    r"|(?P<stop>[.!?…]+)|(?P<link><?[-=]+>|[=&+/→↔⇄🔄🔁])|(?P<dash>(?<!\w)[-–—]+|[-–—]+(?!\w)|[–—])"
    r"|[\n,;:()\"“”*]",
    re.I,
)
_CLIPPED = {"s": "s", "ll": "will", "m": "am", "re": "are", "d": "would", "ve": "have"}
_LONGEST_NAME = 6
_VERB_MARKS = {Tense.PLAIN: WordKind.VERB, Tense.GERUND: WordKind.GERUND, Tense.PAST: WordKind.PAST}
ABILITY_MARKS = (*_VERB_MARKS.values(), WordKind.TITLE)
_ACTS = (*ABILITY_MARKS, WordKind.ANY, WordKind.FOREIGN)
_NUMBERED = re.compile(r"(n|night|nite|d|day) ?(\d\d?|one|two|three|four|five|six)")
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six")


def _spelt_out(token: re.Match[str]) -> str:
    text = token[0].casefold()
    match token.lastgroup:
        case "negative":
            return lexicon.SPELT_OUT.get(re.sub("['’]", "", text), f"{text[:-3]} not")
        case "clipped":
            return _CLIPPED[text[1:]]
        case "stop":
            return "?" if "?" in text else "."
        case "link":
            return "&"
        case "dash":
            return "-"
    return '"' if text in "“”" else lexicon.SPELT_OUT.get(text, text)


def _tokens(text: str) -> list[Token]:
    return [
        Token(part, *token.span())
        for token in _TOKEN.finditer(text)
        for part in _spelt_out(token).split(" ")
    ]


@dataclass(frozen=True, slots=True)
class _Sense:
    mark: WordKind
    abilities: frozenset[int] = frozenset()
    rare: bool = False


def _phrases(abilities: Sequence[Usable]) -> Iterator[dict[str, tuple[WordKind, list[int]]]]:
    """Tiers of phrases. A later tier takes a phrase from an earlier one."""
    yield {phrase: (WordKind.FOREIGN, []) for words in verbs.EVERYDAY.values() for phrase in words}
    yield {phrase: (WordKind.ANY, []) for phrase in verbs.ANY_ABILITY}
    everyday = [[w for kind in one.kinds for w in verbs.EVERYDAY[kind]] for one in abilities]
    for mark, tier in (
        (WordKind.VERB, everyday),
        (WordKind.VERB, [verbs.FACTIONAL if one.shared else () for one in abilities]),
        (WordKind.TITLE, [one.titles for one in abilities]),
        (WordKind.VERB, [one.verbs for one in abilities]),
        (WordKind.CHOICE, [one.choices for one in abilities]),
    ):
        found: dict[str, tuple[WordKind, list[int]]] = {}
        for place, phrases in enumerate(tier):
            for phrase in phrases:
                found.setdefault(phrase if "*" in phrase else spelt(phrase), (mark, []))[1].append(
                    place
                )
        yield found


def spelt(phrase: str) -> str:
    """A phrase as it is compared: `Bus-Driver` as `bus driver`."""
    return " ".join(word.text for word in _tokens(phrase) if word.text.isalnum())


@lru_cache(maxsize=256)
def _senses(abilities: tuple[Usable, ...]) -> Mapping[tuple[str, ...], _Sense]:
    senses = {}
    usual = {verb for one in abilities for kind in one.kinds for verb in verbs.usual(kind)}
    usual |= {spelt(word) for one in abilities for word in (*one.verbs, *one.titles, *one.choices)}
    for tier in _phrases(abilities):
        for phrase, (mark, places) in tier.items():
            for form, tense in verbs.forms(phrase).items() if phrase else ():
                bent = mark is WordKind.VERB or (
                    mark is WordKind.TITLE and tense is not Tense.PLAIN
                )
                senses[form] = _Sense(
                    _VERB_MARKS[tense] if bent else mark, frozenset(places), phrase not in usual
                )
    return senses


class _Marker:
    """Marks exact names first, then abilities, then the names that only their place shows."""

    def __init__(self, text: str, sender: SenderView) -> None:
        self._text, self._sender = text, sender
        self._senses = _senses(sender.abilities)
        self.words = _tokens(text)

    def _at(self, place: int) -> Token:
        return self.words[place] if 0 <= place < len(self.words) else Token("\n", -1, -1)

    def _written(self, place: int, size: int = 1) -> str:
        return self._text[self.words[place].start : self.words[place + size - 1].end]

    def _merge(self, place: int, size: int, word: Token) -> None:
        end = self.words[place + size - 1].end
        self.words[place : place + size] = [replace(word, end=end)]

    def _match(self, place: int, size: int, loosest: Fit) -> Match:
        span = self.words[place : place + size]
        if len(span) < size or any(word.mark or word.text == "\n" for word in span):
            return Match()
        written = self._written(place, size)
        if not (written[0].isalnum() and span[-1].text.isalnum()):
            return Match()
        if (
            self._at(place + size).start == span[-1].start
            or self._at(place - 1).end > span[0].start
        ):
            return Match()  # Half of a contraction.
        if any(word.text in ",;:?&" for word in span):
            loosest = Fit.CASE
        return self._sender.roster.match(written, prefer=self._sender.living, loosest=loosest)

    def _name(self, place: int, size: int, match: Match) -> None:
        written = name_key(self._written(place, size))
        names = name_key(self._sender.roster.name(match.candidates[0]))
        starts_alike = written[:1] == names[:1] or len(written) > 5
        doubtful = match.fit > Fit.TYPO or (match.fit is Fit.TYPO and not starts_alike)
        doubtful = doubtful or self._is_common_noun(place, match)
        word = replace(self.words[place], text=written, mark=WordKind.NAME, seats=match.candidates)
        self._merge(place, size, replace(word, loose=match.fit >= Fit.PART, doubtful=doubtful))

    def _is_common_noun(self, place: int, match: Match) -> bool:
        """Such are "the bird", and "at will" in a message whose names have capitals."""
        if not self._written(place).islower():
            return False
        if self._at(place - 1).text in ("the", "a", "an") and match.fit > Fit.SHORT:
            return True
        capitals = (self._text[w.start].isupper() for w in self.words if w.mark is WordKind.NAME)
        return self.words[place].text in lexicon.EVERYDAY_WORDS and any(capitals)

    def _is_plain_english(self, place: int) -> bool:
        """A player may be called Will or Hope, and a message may say "I will" or "hope so"."""
        word, before, after = self._at(place), self._at(place - 1), self._at(place + 1)
        if self._text[word.start - 1 : word.start] == "@":
            return False
        if (word.text,) in self._senses and self._match(place + 1, 1, Fit.DIGITS).seat:
            return True
        if word.text not in lexicon.EVERYDAY_WORDS:
            return False
        if before.text in lexicon.SUBJECTS:
            return True
        capital = self._written(place)[0].isupper() and before.text not in '\n.?"(:-'
        runs_on = after.text.isalnum() and after.text not in lexicon.AFTER_A_NAME
        if runs_on and self._written(place).islower():
            return True
        sense = self._senses.get((before.text,))
        aimed_at = sense and not (after.text in ("be", "go") or (after.text,) in self._senses)
        if aimed_at or (capital and word.text != "i"):
            return False
        if before.mark is WordKind.NAME:
            return True
        opens = after.text in lexicon.AFTER_A_VERB or after.text in lexicon.SUBJECTS
        is_verb = (after.text,) in self._senses and not after.text.endswith("s")
        return opens or is_verb or (word.text not in lexicon.ALSO_NAMES and after.text.isalnum())

    def mark_exact_names(self) -> None:
        for place, _ in enumerate(self.words):
            for size in range(_LONGEST_NAME, 0, -1):
                match = self._match(place, size, Fit.DIGITS)
                if match.candidates and not (size == 1 and self._is_plain_english(place)):
                    self._name(place, size, match)
                    break

    def mark_times(self) -> None:
        for place, word in enumerate(self.words):
            for size in (1, 2):
                span = self.words[place : place + size]
                found = _NUMBERED.fullmatch(" ".join(each.shape for each in span))
                if found and not word.mark:
                    number = int(found[2]) if found[2].isdigit() else _NUMBERS.index(found[2])
                    now = number == self._sender.cycle
                    mark = WordKind.NOW if now else WordKind.OTHER_TIME
                    # A past day is a reason: "for his D1 vote".
                    if now or found[1][0] == "n" or number > self._sender.cycle:
                        self._merge(place, len(span), replace(word, mark=mark))
                    break

    def _sense(self, place: int) -> tuple[_Sense, tuple[str, ...]] | None:
        span = self.words[place : place + 4]
        gapped = ["*" if w.mark or w.text in lexicon.PRONOUNS else w.text for w in span]
        for size in range(len(span), 0, -1):
            if sense := self._senses.get(tuple(gapped[:size])):
                return sense, tuple(gapped[:size])
        return None

    def mark_abilities(self) -> None:
        for place, word in enumerate(self.words):
            if word.mark or not (found := self._sense(place)):
                continue
            sense, form = found
            around = " ".join(self._at(place + step).shape for step in range(-1, 3))
            if cues.IDIOM.search(around.replace("\n", ".")) or self._is_other_word(place):
                continue
            text = " ".join(part for part in form if part != "*")
            marked = replace(word, text=text, mark=sense.mark, abilities=sense.abilities)
            inner = [self.words[place + form.index("*")]] if "*" in form else []
            marked = replace(marked, loose=sense.rare)
            self.words[place : place + len(form)] = [marked, *inner]

    def _is_other_word(self, place: int) -> bool:
        """Such are "off" in "take it off Ann", and "jk" at the end of a joke."""
        word, before = self.words[place].text, self._at(place - 1).text
        if word != "off":
            return word == "jk" and self._at(place + 1).text in ("\n", ".", ",", ")", "lol", "jk")
        return before.isalnum() and before not in ("will", "to", "please", "lets", "s", "we", "i")

    def _in_slot(self, place: int) -> bool:
        """Whether a name is to be expected here."""
        back = place - 1
        while self._at(back).shape in lexicon.BEFORE_A_NAME:
            back -= 1
        opener, after = self._at(back), self._at(place + 1)
        alone = not opener.text.isalnum() and (
            not after.text.isalnum() or after.text in lexicon.FILLER
        )
        joined = opener.mark is WordKind.NAME and back < place - 1
        return alone or joined or opener.mark in (*_ACTS, WordKind.NOW)

    def _loosest(self, place: int, size: int) -> Fit | None:
        span = self.words[place : place + size]
        if any(word.text in lexicon.EVERYDAY_WORDS or not word.text.isalnum() for word in span):
            return None
        capital = self._written(place)[0].isupper()
        if size > 1:
            return Fit.PART
        if self._in_slot(place):
            return Fit.LOOSE if capital or self._at(place - 1).mark in _ACTS else Fit.TYPO
        if capital and self._at(place - 1).text in ("on", "at", "to", "for", "with"):
            return Fit.LOOSE
        is_subject = self._at(place + 1).text in ("gets", "is", "dies") and len(span[0].text) > 4
        if is_subject or (capital and self._at(place - 1).text.isalnum()):
            return Fit.TYPO
        return Fit.SHORT if len(span[0].text) > 3 - capital else None

    def mark_short_names(self) -> None:
        for place, _ in enumerate(self.words):
            for size in (3, 2, 1):
                loosest = self._loosest(place, size)
                if loosest and (match := self._match(place, size, loosest)).candidates:
                    self._name(place, size, match)
                    break
            word, before = self._at(place), self._at(place - 1)
            if word.mark is before.mark is WordKind.NAME and word.seats == before.seats:
                self._merge(place - 1, 2, before)

    def mark_misspelt_verbs(self) -> None:
        """A word one slip from a verb, or two from a long one, that opens an order."""
        for place, word in enumerate(self.words):
            if word.mark or word.text in lexicon.EVERYDAY_WORDS or len(word.text) < 3:
                continue
            ahead = [self._at(place + 1), self._at(place + 2)]
            if ahead[ahead[0].text in (":", "on", "-")].mark is not WordKind.NAME:
                continue
            near = [n for n, one in enumerate(self._sender.abilities) if _is_near(word.text, one)]
            if near and not word.text.startswith("un"):
                mark = WordKind.GERUND if word.text.endswith("ing") else WordKind.VERB
                self.words[place] = replace(word, mark=mark, abilities=frozenset(near), loose=True)


def _is_near(text: str, ability: Usable) -> bool:
    known = [verb for kind in ability.kinds for verb in verbs.EVERYDAY[kind][: verbs.WELL_KNOWN]]
    own = [verb.casefold() for verb in (*ability.verbs, *known) if len(verb) > 3]
    spellings = [form for verb in own for form in (verb, verb.removesuffix("e") + "ing")]
    return any(OSA.distance(text, form) <= 1 + (len(form) > 8) for form in spellings)


def marked_words(text: str, sender: SenderView) -> list[Token]:
    marker = _Marker(text, sender)
    marker.mark_exact_names()
    marker.mark_times()
    marker.mark_abilities()
    marker.mark_short_names()
    marker.mark_misspelt_verbs()
    return marker.words
