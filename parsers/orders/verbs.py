"""Everyday words for each kind of thing that an ability can do."""

from collections.abc import Iterator
from enum import Enum, StrEnum, auto
from functools import cache


class Kind(StrEnum):
    KILL = "kill"
    PROTECT = "protect"
    BLOCK = "block"
    JAIL = "jail"
    INVESTIGATE = "investigate"
    WATCH = "watch"
    TRACK = "track"
    SWAP = "swap"
    REDIRECT = "redirect"
    CONVERT = "convert"
    REVIVE = "revive"
    FRAME = "frame"
    GIVE = "give"
    POISON = "poison"
    HIDE = "hide"


class Tense(Enum):
    PLAIN = auto()
    GERUND = auto()
    PAST = auto()


# `*` is where a name may stand. The first few of each are also known when misspelt.
_EVERYDAY = {
    Kind.KILL: (
        "kill, shoot, murder, attack, eliminate, nightkill, daykill, nk, vig, dayvig, stab, slay, "
        "execute, assassinate, whack, hit, off, ice, snipe, gun down, gun * down, take out, "
        "take * out, take down, take * down, bump off, bump * off, knock off, rub out, "
        "finish off, finish * off, get rid of, do away with, dispose of, take care of, strangle, "
        "shank, knife, axe, chop, maul, eat, blast, smoke, waste, cap, pop, merc, nuke, dispatch, "
        "terminate, destroy, fire, aim, pull the trigger, trigger, bullet, shot, gun, victim, "
        "die, dead, death, rip, pew, bang, sleep with the fishes"
    ),
    Kind.PROTECT: (
        "protect, heal, save, guard, shield, defend, doctor, doc, prot, cover, bodyguard, bg, "
        "medic, treat, patch up, patch * up, look after, watch over, take care of, tend, nurse, "
        "protection, patient, medicine, medkit, bandage, house call, safe, alive, ward"
    ),
    Kind.BLOCK: (
        "block, roleblock, distract, escort, stop, rb, role block, hook, consort, seduce, "
        "prevent, roadblock, disable, occupy, shut down, shut * down, neutralize, "
        "neutralise, busy, "
        "occupied, stall, hinder, tie up, tie * up, entertain, sleep with, distraction"
    ),
    Kind.JAIL: (
        "jail, jailkeep, imprison, detain, arrest, lock, jk, lock up, lock * up, lock away, "
        "lock * away, cage, gaol, incarcerate, confine, book, cuff, handcuff, intern, prison, "
        "prisoner, inmate, cell, lockup, slammer, clink, brig, dungeon, custody, behind bars, "
        "put * away, put away, jail keep"
    ),
    Kind.INVESTIGATE: (
        "investigate, check, inspect, peek, scan, examine, interrogate, cop, invest, inv, "
        "look into, look at, look up, check out, view, probe, scry, seer, vet, screen, sniff, "
        "verify, research, dig into, test, question, investigation, inspection, alignment, "
        "invo, find out, learn, a result, a read, background check, sleuth, snoop"
    ),
    Kind.WATCH: (
        "watch, observe, monitor, surveil, lookout, look out, stake out, stake * out, stakeout, "
        "keep watch, observation, keep an eye, eye, camp, spy, surveillance, who visit, "
        "who target, visitor, binoculars, "
        "sit on, sit outside, park, scope out, camera, look at, stand guard, peep"
    ),
    Kind.TRACK: (
        "track, follow, tail, trail, shadow, stalk, trace, pursue, where * go, who * visit, "
        "who * target, keep tabs, spy"
    ),
    Kind.SWAP: (
        "swap, switch, exchange, transport, bus, drive, busdrive, bus drive, trade, shuffle, "
        "flip, transpose, interchange, switcheroo, passenger, pair, change place, "
        "change the place, trade place, trade places, swap places, switch places, swop"
    ),
    Kind.REDIRECT: "redirect, divert, control, force, steer, point, witch, reroute, deflect",
    Kind.CONVERT: "convert, recruit, cult, induct, enlist, indoctrinate, turn, bring in",
    Kind.REVIVE: "revive, resurrect, raise, rez, res, bring back, bring * back, reanimate",
    Kind.FRAME: "frame, set up, set * up, incriminate, plant evidence",
    Kind.GIVE: "give, hand, gift, deliver, send, arm, equip",
    Kind.POISON: "poison, dose, envenom",
    Kind.HIDE: "hide, shelter, take cover",
}
EVERYDAY = {kind: tuple(words.split(", ")) for kind, words in _EVERYDAY.items()}
WELL_KNOWN = 4
_USUAL = 10
FACTIONAL = (
    "factional",
    "mafia kill",
    "scum team kill",
    "scum kill",
    "wolf kill",
    "team kill",
    "group kill",
    "fk",
)
ANY_ABILITY = [
    "target",
    "action",
    "ability",
    "power",
    "order",
    "choose",
    "choice",
    "pick",
    "select",
    "selection",
    "visit",
    "act",
    "submission",
    "na",
    "go with",
    "go for",
    "go after",
    "settle on",
    "decide on",
    "opt for",
    "lock in",
    "lock * in",
    "put down",
    "put * down",
    "put me down",
    "role",
]
_IRREGULAR = {
    "die": ("dying", "died"),
    "shoot": ("shooting", "shooted"),
    "choose": ("choosing", "chose"),
    "go": ("going", "went"),
    "take": ("taking", "taken"),
    "drive": ("driving", "driven"),
}


def usual(kind: Kind) -> tuple[str, ...]:
    """Those that are seldom said of anything else."""
    return EVERYDAY[kind][:_USUAL]


def kind_named(verb: str) -> Kind | None:
    """What a verb on a role card says that its ability does."""
    return next((kind for kind in Kind if verb.casefold() in EVERYDAY[kind][:WELL_KNOWN]), None)


def _bent(word: str) -> Iterator[tuple[str, Tense]]:
    stems = (word, word.removesuffix("e"), word + word[-1])
    if len(word) > 2 or word in ("go", "rb", "nk", "jk", "bg"):
        yield from ((stem + "ed", Tense.PAST) for stem in stems)
        yield from ((stem + end, Tense.GERUND) for stem in stems for end in ("ing", "in"))
        yield from ((word + end, Tense.PLAIN) for end in ("s", "es"))
    if word in _IRREGULAR:
        yield from zip(_IRREGULAR[word], (Tense.GERUND, Tense.PAST), strict=True)
    yield word, Tense.PLAIN


@cache
def forms(phrase: str) -> dict[tuple[str, ...], Tense]:
    """Each way to inflect a phrase, word by word. After "who" or "where", its last word bends."""
    words = phrase.split()
    at = len(words) - 1 if words[0] in ("who", "where") else 0
    return {(*words[:at], bent, *words[at + 1 :]): tense for bent, tense in _bent(words[at])}
