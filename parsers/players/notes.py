"""What hosts write beside a player's name, and above a group of them."""

import re
from enum import Enum, auto


class Standing(Enum):
    UNSAID = auto()
    ALIVE = auto()
    REVEALED = auto()
    """A role is given, with no word of life or death."""
    DEAD = auto()
    NO_PLAYER = auto()
    """A host, a spectator or a reserve."""


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_])(?:{pattern})(?![^\W_])", re.IGNORECASE)


DEATH_MARKS = "†✝☠💀⚰🪦❌✗✘"
PHASE = r"(?:night|day|cycle|phase|round|[nd]) ?\d{1,2}"
_DEATH = (
    r"dead|deceased|died|(?:mod|night|day)?[- ]?killed|modkill|lynched|mislynched|eliminated|"
    r"elimm?ed|executed|hanged|hung|murdered|slain|exiled|banished|ejected|evicted|eaten|mauled|"
    r"poisoned|stabbed|vigged|endgamed|flipped|voted (?:out|off)|r\.?i\.?p|nk(?:['’]?e?d)?|fallen"
)
_DEAD = _words(
    rf"{_DEATH}|(?:shot|lynch|kill|elim|out|removed|suicided?),? (?:on |in )?{PHASE}|shot by|"
    rf"{PHASE} (?:lynch|kill|elim\w*|death)|^(?:out|shot|removed)$"
)
_ALIVE = _words(r"alive|living|surviv(?:ed|es|ing)|not dead|revived|resurrected|^(?:in|active)$")
_PHASE_AT_END = re.compile(rf"\b{PHASE}$", re.IGNORECASE)
_OUTSIDERS = (
    r"(?:(?:co|back-?up|game|head)[- ]?)?(?:hosts?|mods?|moderators?|gms?|narrators?)|"
    r"(?:hosted|modded|moderated|run) by|spectators?|spectating|specs?|observers?|reviewers?|"
    r"reserves?|substitutes?|subs|back-?ups|alternates?|replacements|wait(?:ing)? ?list"
)
_NO_PLAYER = re.compile(rf"\W*(?:the )?(?:{_OUTSIDERS})\W*", re.IGNORECASE)
_ROLE = _words(
    r"town(?:ie|sperson|sfolk)?|mafia|mafioso|scum|villager?|(?:were)?wol(?:f|ves)|vanilla|vt|goon|"
    r"godfather|cop|doctor|doc|seer|sheriff|vigilante|roleblocker|jailkeeper|jail[eo]r|tracker|"
    r"watcher|mason|miller|jester|serial killer|neutral|citizen|bodyguard|cult"
)
_ASIDE = re.compile(
    r"(?:s?he|they|it|xe|any)(?: ?/ ?\w+)+|any(?: pronouns)?|s?he|they|"
    r"(?:utc|gmt)(?: ?[+−-] ?[\d:.]+)?|(?-i:[A-Z]{1,2}[SD]T|[CEW]ET|[ECMP]T|SE|IC)|"
    r"[+−-]?\d[\d:./ -]*(?: (?:posts?|prods?|votes?|strikes?))?|(?:un|not )?confirmed|"
    r"pending|[✅✔✓☑❓⏳]\ufe0f?|"
    r"(?:africa|america|asia|australia|europe|pacific|us)/\w+|"
    r"v/?la\b.*|prodded.*|hydra\b.*|newbie|new player|mentor\b.*|yes|no|true|false|\S+@\S+\.\w+",
    re.IGNORECASE,
)
_LIVING_HEADING = (
    r"(?:(?:the|our|all|living|alive|current|confirmed|active|remaining|surviving|signed[- ]up|"
    r"still) )*(?:players?|player ?list|list of players|roster|sign[- ]?ups|participants|living|"
    r"alive|survivors|breathing|standing|kicking|playing|in(?: the game| play)|"
    r"among the living|"
    r"who(?:['’]s| is) (?:alive|left|playing|in)|(?:user|player|account|forum)? ?names?|cast)"
    r"(?: alive| list| remaining| left| living)?"
)
_DEAD_HEADING = (
    rf"(?:the )?(?:(?:list of )?(?:{_DEATH})|graveyard|cemetery|deaths|morgue|casualties|departed|"
    r"six feet under|no longer with us|ghosts|victims|afterlife|in memoriam|rest in peace|"
    r"dearly departed|dead and buried|out(?: of the game)?)(?: players?| list| people| so far)?"
)
_HEADING = re.compile(
    rf"[\W_]*(?:{PHASE}\W+)?(?:\d+ )?(?:(?P<ALIVE>{_LIVING_HEADING})|(?P<DEAD>{_DEAD_HEADING})|"
    rf"(?P<NO_PLAYER>(?:the )?(?:{_OUTSIDERS}|replacement|back-?up)(?: list| queue| players)?))"
    rf"(?:[\W\d]+(?:as of )?{PHASE})?(?:[\W\d]| of )*",
    re.IGNORECASE,
)


def _is_dated_flip(note: str) -> bool:
    """Like "N1", or "Town Cop, N1"."""
    found = _PHASE_AT_END.search(note)
    return found is not None and (found.start() == 0 or _ROLE.search(note) is not None)


def standing_in(note: str) -> Standing:
    """What a note says of its player."""
    note = note.strip(" .,")
    if _NO_PLAYER.fullmatch(note):
        return Standing.NO_PLAYER
    if _ALIVE.search(note):
        return Standing.ALIVE
    if _DEAD.search(note) or _is_dated_flip(note) or not set(DEATH_MARKS).isdisjoint(note):
        return Standing.DEAD
    return Standing.REVEALED if _ROLE.search(note) else Standing.UNSAID


def is_aside(text: str) -> bool:
    """Pronouns, a time zone, a number and the like."""
    return _ASIDE.fullmatch(text.strip()) is not None


def is_note(text: str) -> bool:
    """Whether words that stand where a name could are plainly not one."""
    text = text.strip(" .")
    rest = _ROLE.sub("", _DEAD.sub("", _ALIVE.sub("", re.sub(PHASE, "", text, flags=re.I))))
    dated = standing_in(text) == Standing.DEAD and re.search(rf"\b{PHASE}\b", text, re.IGNORECASE)
    return is_aside(text) or bool(dated) or not re.search(r"\w", rest)


def section_of(heading: str) -> Standing | None:
    """Who is listed under these words, if they are a usual heading."""
    found = _HEADING.fullmatch(heading[:80])
    return Standing[found.lastgroup] if found and found.lastgroup else None


def section_under(title: str) -> Standing | None:
    """Who is listed under any heading, if its words tell."""
    title = title.strip("#:*_ ")
    if section := section_of(title):
        return section
    standing = standing_in(title)
    if standing in (Standing.ALIVE, Standing.REVEALED) or is_aside(re.sub(r" ?\(.*", "", title)):
        return Standing.ALIVE
    if re.search(rf"\b(?:{_OUTSIDERS})\b", title, re.IGNORECASE):
        return Standing.NO_PLAYER
    if _DEAD.search(title) or re.search(r"graveyard|cemetery|[†☠💀🪦]", title, re.IGNORECASE):
        return Standing.DEAD
    living = re.search(r"player|sign|left|remain|vot|confirm|team|group|list", title, re.IGNORECASE)
    return Standing.ALIVE if living else None
