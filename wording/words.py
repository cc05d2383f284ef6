"""A community's own words for lynch, Mafia, Town, day and night.

Text is swapped once, as it is worded. Whatever must stay as it is, such as a name, is `shielded`
first: a mark inside each old word hides it from the swap, until `unshielded` takes the marks out.
"""

import re
from dataclasses import dataclass, fields
from functools import cached_property

_MARK = "\ue000"
_OLD = r"(?:un)?lynch\w*|mafias?|town(?:sfolk)?|(?:to)?(?:day|night)s?"
_OLD_WORD = re.compile(rf"(?i)\b(?:{_OLD})\b")
_IN_CONTEXT = re.compile(
    # Left alone: an address, a tag, real time such as "2 days", and quoted words to type.
    r'(?i)https?://[^\s<]+|<[^<>]*>|\b\d+ days?\b|(?<!\w)"(?![^"]*lynch)[^"<\n]*"'
    r"|(?:\b(?P<before>an?|the|no|that|this|any|each|every|your|their|first|one|\w+['’]s)"
    rf"(?P<space>[ -]))?\b(?P<word>{_OLD})\b"
)
_WORD = re.compile(r"[^\W\d_](?:[\w '’-]{0,28}\w)?")
_NOUNS = {
    "banish": "banishment",
    "condemn": "condemnation",
    "expel": "expulsion",
    "hang": "hanging",
    "remove": "removal",
    "vote out": "vote-out",
    "vote off": "vote-off",
}
_VOWELS = "aeiou"


def shielded(text: str) -> str:
    return _OLD_WORD.sub(lambda old: f"{old[0][0]}{_MARK}{old[0][1:]}", text)


def unshielded(text: str) -> str:
    return text.replace(_MARK, "")


def _ending(phrase: str, suffix: str) -> str:
    """English's regular endings, put on the first word: "vote out" gives "voted out"."""
    stem, space, rest = phrase.partition(" ")
    if suffix == "s":
        suffix = "es" if re.search(r"(?:s|x|z|ch|sh)$", stem) else suffix
    elif stem.endswith("e"):
        stem = stem[:-1]
    elif re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]|.*pel", stem):
        stem += stem[-1]
    if re.search(r"[^aeiou]y$", stem) and suffix != "ing":
        stem, suffix = stem[:-1] + "i", "es" if suffix == "s" else suffix
    return f"{stem}{suffix}{space}{rest}"


def _plural(noun: str) -> str:
    head, space, last = noun.rpartition(" ")
    return f"{head}{space}{_ending(last, 's')}"


def _noun(verb: str) -> str:
    if re.search(r"(?:ate|ute|ct)$", verb):
        return verb.removesuffix("e") + "ion"
    return _NOUNS.get(verb, verb)


def _cased(new: str, like: str) -> str:
    if like.isupper():
        return new.upper()
    return new[0].upper() + new[1:] if like[0].isupper() else new.lower()


@dataclass(frozen=True)
class Words:
    """Empty means the usual word, or for a form of `lynch`, the regular form of the new verb."""

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    lynch: str = ""
    lynched: str = ""
    lynch_noun: str = ""
    mafia: str = ""
    town: str = ""
    day: str = ""
    night: str = ""

    def __post_init__(self) -> None:
        for name in (each.name for each in fields(self)):
            word = " ".join(getattr(self, name).split())
            if word and not _WORD.fullmatch(word):
                raise ValueError(f'{name} = "{word}" will not do. Give a plain word or two')
            object.__setattr__(self, name, word)
        if (self.lynched or self.lynch_noun) and not self.lynch:
            raise ValueError('give the verb too, as in lynch = "hang"')

    @cached_property
    def noun(self) -> str:
        """What "a lynch" is called."""
        return self.lynch_noun.lower() or _noun(self.lynch.lower()) or "lynch"

    @cached_property
    def forms(self) -> dict[str, str]:
        """The new word for each old one that changes."""
        forms: dict[str, str] = {}
        if verb := self.lynch.lower():
            agent = _ending(verb, "or" if _noun(verb).endswith("tion") else "er")
            agent = agent.replace("executor", "executer")
            forms |= {
                "lynch": verb,
                "lynches": _ending(verb, "s"),
                "lynched": self.lynched or _ending(verb, "ed"),
                "lynching": _ending(verb, "ing"),
                "lyncher": agent,
                "unlyncher": f"un{agent}",
                "unlynchable": f"un{_ending(verb, 'able')}",
                "lynchpin": "linchpin",
            }
        if self.mafia:
            forms |= dict.fromkeys(("mafia", "mafias"), self.mafia)
        if self.town:
            forms |= dict.fromkeys(("town", "townsfolk"), self.town)
        for old, new in (("day", self.day), ("night", self.night)):
            if new:
                forms |= {old: new, f"{old}s": _plural(new), f"to{old}": f"this {new.lower()}"}
        return forms

    def _in_place(self, found: re.Match[str]) -> str:
        word, before = found["word"] or "", found["before"] or ""
        old = word.lower()
        if old not in self.forms:
            return found[0]
        new = self.forms[old]
        if before and old in ("lynch", "lynching", "lynches"):
            new = _plural(self.noun) if old == "lynches" else self.noun
        if before.lower() in ("a", "an"):
            before = before[0] + "n" * (new[0].lower() in _VOWELS)
        return f"{before}{found['space'] or ''}{_cased(new, word)}"

    def swapped(self, text: str) -> str:
        """The text in the new words, and shielded from any further swap."""
        return shielded(_IN_CONTEXT.sub(self._in_place, text)) if self.forms else text

    def restored(self, text: str) -> str:
        """A vote for "no lynch" that is written in the new word, in the one that the rules know."""
        if not self.lynch:
            return text
        new = "|".join(map(re.escape, (self.noun, self.forms["lynching"], self.forms["lynch"])))
        return re.sub(rf"(?i)\b(no[ -])({new})\b", lambda no: no[1] + _cased("lynch", no[2]), text)
