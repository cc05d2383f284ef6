"""The words that players use for roles. They are common knowledge, so they betray no setup."""

import functools
import re
from dataclasses import dataclass

from parsers.names import name_key

_ROLES = """
Vanilla Townie: vt, vanilla town, vanilla towny, vanilla villager, nilla, vanilla, plain townie,
  regular townie, normal townie, ordinary townie, vanillia townie, vanila townie
Doctor: doc; Cop; Vigilante: vig, vigi, vigilant; Roleblocker: rb, rber, role blocker, blocker
Jailkeeper: jk, jker, jk'r, jk'er, jail keeper; Jailer: jailor
Jack of All Trades: joat; Bodyguard: bg, body guard
Serial Killer: sk; Godfather: gf; Bulletproof: bp, bullet proof, bpv; Gunsmith: gun smith
Role Cop: rolecop; Innocent Child: ic; Neighbor: neighbour; Neighborizer: neighbourizer,
  neighbouriser; Power Role: pr; Paranoid Gun Owner: pgo; Universal Backup: ub; Mason: masons
Motion Detector; Friendly Neighbor: friendly neighbour; Fruit Vendor; Traffic Analyst; Bus Driver
Tracker; Watcher; Follower; Voyeur; Miller; Commuter; Hider; Nurse; Deputy; Goon; Ascetic; Backup
Rolestopper: role stopper; Encryptor; Strongman; Ninja; Traitor; Jester; Survivor; Lyncher; Lover
Seer; Sheriff; Detective; Investigator; Lookout; Escort; Consort; Consigliere: consig; Mafioso
Medic; Medium; Mayor; Governor; Framer; Janitor; Spy; Witch; Arsonist: arso; Amnesiac; Executioner
Inventor; Hunter; Knight; Trapper; Assassin; Hitman; Poisoner; Redirector; Motivator; Coroner
Psychologist; Neapolitan; Checker; Babysitter; Oracle; Bomb; Vengeful; Veteran; Retributionist
Villager; Citizen; Blacksmith; Cult Leader; Double Voter: doublevoter; Vanilla Cop; Enabler
"""
_SIDES = {
    "Town": "town, townie, towny, pro town, town aligned, village, townsfolk, conftown, obvtown",
    "Mafia": "mafia, scum, maf",
    "Werewolf": "werewolf, wolf",
    "Neutral": "neutral, third party, 3rd party, independent",
    "Cult": "cult",
}
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "single": "1", "x": "X"}
_SHOTS = r"(?:\d|one|two|three|four|single|x)[- ]?(?:shot|use|time)"
_MODIFIER = (
    rf"{_SHOTS}|(?:odd|even)(?:[- ]?(?:night|day))?|night \d|n\d|non[- ]?consecutive(?: night)?|"
    r"weak|macho|compulsive|novice|loyal|disloyal|insane|sane|naive|paranoid|day|night|limited|"
    r"full|modified|delayed|elite|gated|loud|simple|complex|back[- ]up|town(?:[- ]aligned)?|mafia"
)


def _entries() -> dict[str, str]:
    """Each way of writing a role, with its proper name."""
    words: dict[str, str] = {}
    for entry in re.split(r";|\n(?! )", _ROLES.strip()):
        name, _, others = entry.strip().partition(":")
        words |= {word.strip().lower(): name for word in (name, *others.split(",")) if word}
    return words


def _any_of(words: list[str]) -> str:
    ordered = sorted(words, key=len, reverse=True)
    return "|".join(r"[- ]?".join(map(re.escape, re.split(r"[- ]", word))) for word in ordered)


@dataclass(frozen=True, slots=True)
class RoleWords:
    names: dict[str, str]
    role: re.Pattern[str]
    word: re.Pattern[str]
    side: re.Pattern[str]

    def role_at(self, text: str) -> tuple[str, str] | None:
        """The role that `text` starts with, spelt out, and the text after it.

        >>> vocabulary(()).role_at("one shot vig, sorry")
        ('1-Shot Vigilante', ', sorry')
        """
        found = self.role.match(text)
        if found is None:
            return None
        words = (self._spelt(word[0]) for word in self.word.finditer(found[0]))
        return " ".join(dict.fromkeys(words)), text[found.end() :]

    def side_at(self, text: str) -> tuple[str, str] | None:
        found = self.side.match(text)
        return (self._spelt(found[0]), text[found.end() :]) if found else None

    def _spelt(self, word: str) -> str:
        if shots := re.fullmatch(r"(\w+?)[- ]?(?:shot|use|time)", word.lower()):
            return f"{_NUMBERS.get(shots[1], shots[1])}-Shot"
        if nights := re.fullmatch(r"(odd|even)[- ]?(night|day)?", word.lower()):
            return f"{nights[1]}-{nights[2] or 'night'}".title()
        return self.names.get(name_key(word), word.title())


@functools.lru_cache(maxsize=16)
def vocabulary(own_roles: tuple[str, ...]) -> RoleWords:
    """The common roles, and a game's own."""
    sides = {word: side for side, words in _SIDES.items() for word in words.split(", ")}
    roles = {role.lower(): role for role in own_roles if name_key(role)} | _entries()
    role = _any_of([word for word in roles if word not in sides])
    return RoleWords(
        names={name_key(word): name for word, name in (roles | sides).items()},
        role=re.compile(
            rf"(?:(?:{_MODIFIER})[- ]?){{0,4}}(?:{role})(?:[ /-](?:{role})){{0,2}}(?![\w'])", re.I
        ),
        word=re.compile(rf"{role}|{_MODIFIER}", re.IGNORECASE),
        side=re.compile(rf"(?:{_any_of(list(sides))})(?![\w'])", re.IGNORECASE),
    )
