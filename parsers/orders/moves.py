"""What one clause does by itself: it orders, rules out, passes, cancels or just talks."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto
from itertools import dropwhile

from parsers.orders import cues
from parsers.orders.clauses import Clause
from parsers.orders.verbs import Kind
from parsers.orders.words import ABILITY_MARKS, Mark, Sender, Word


class Act(Enum):
    ORDER = auto()
    NAME = auto()
    """Names and nothing else."""
    RULE_OUT = auto()
    PASS = auto()
    CANCEL = auto()
    TALK = auto()


class Certainty(IntEnum):
    GUESS = 0
    LIKELY = 1
    SURE = 2


@dataclass(frozen=True, slots=True)
class Move:
    act: Act
    certainty: Certainty = Certainty.GUESS
    names: tuple[Word, ...] = ()
    abilities: frozenset[int] = frozenset()
    """Empty where no ability is named."""
    rejected: tuple[Word, ...] = ()
    performer: str | None = None


_ACTS = (*ABILITY_MARKS, Mark.ANY)
_NAMES = r"N(?: (?:and|&|,|with|or|-|to|for) N)*"
_ACT = r"(?:V|VING|VED|R|G)"
_FILL = rf"(?:(?:{'|'.join(sorted(cues.FILLER))}) )*"
_COMMITTED = re.compile(
    rf"{_FILL}(?:{_NAMES} (?:it is|instead|please)|(?:tonight|NOW)(?: :| -| it s| it is|"
    rf" is)? {_NAMES}"
    rf"|(?:make (?:it|that)|(?:(?:i|we) (?:have )?)?(?:decided|agreed?|settled)(?: on| :)|"
    rf"meant|put it on|"
    rf"(?:i|we) (?:am|are|will be|will go|will take|will do) (?:on|going|doing|taking)?"
    rf"|going(?: to be)? on|(?:lets|let s) (?:do|go|try|get)|(?:my|our) NOW(?: is| :)?|on(?: :)?|"
    rf"use (?:it )?on|put me on"
    rf"|(?:(?:i am |i will )?(?:chang|switch|mov|stick|stay)\w* (?:it |that |me )?(?:over )?"
    rf"(?:to|with|on))|i meant?) ?{_NAMES}) {_FILL}"
)
_BACKWARD = re.compile(
    rf"{_FILL}{_NAMES} (?:(?:is|s|are|will be|shall be|as|for|&|-|:|to be) (?:going to be )?"
    rf"(?:(?:(?:my|our|tonight s) (?:\w+ )?|the(?! R) (?:night |NOW )?){_ACT}|(?:who|"
    rf"the one|the ones) (?:i|"
    rf"we) [a-z ]*{_ACT}"
    rf"|(?:getting|being) (?:V|VED))|(?:will be|to be|shall be) (?:V|VED)"
    rf"|(?:gets?|is getting|s getting|receives|eats|takes|can have|will get) (?:\w+ )?{_ACT}"
    rf"|(?:goes|go|is going|s going|can go) (?:to|in|into) (?:\w+ )?V|(?:must|will|has to|"
    rf"shall) DIE"
    rf"|(?:needs to|is going to) DIE|DIE)(?: {_ACT})* (?:{_FILL}|for .*|of .*|(?:from me|by my) .*)"
)
_WRAPPED = re.compile(
    rf"(?P<lead>.*)\b(?:put|putting|keep|keeping|have|want|like|give|giving|send|sending|throw|"
    rf"throwing|toss|tossing|get|make|making|place|placing|stick|chuck) {_NAMES} "
    rf"(?:(?:in|into|to|under|a|an|the|my|our|some|be|s|for|as) )*{_ACT}(?: .*)?"
)
_AIMING_OWN = re.compile(
    rf"{_FILL}(?:(?:i|we) (?:will(?: be)?|am|are) (?:going to )?\w+|\w+ing|F)(?: \w+)? "
    rf"(?:my|our) (?:\w+ )?{_ACT} (?:over )?(?:on|at|onto|to|for) N"
)
_FATED = re.compile(
    rf"{_FILL}{_NAMES} (?:(?:s|is|are|will|will be|can) )?"
    rf"(?:(?:spend|sleep|stay|rid|tak|get|go|do)(?:e|s|es|ing|ting)?|be my guest) "
    rf"(?:(?:the|a|an|my|our|some|in|into|to|on|NOW|night|tonight|for) )*(?:\w+ )?"
    rf"(?:V|VED)(?: V)* {_FILL}|{_FILL}{_NAMES} V {_FILL}"
)
_CLEFT = re.compile(
    rf"{_NAMES} (?:&|-|:) {_ACT}|it (?:is|s) {_NAMES} (?:who|whom|that) (?:i|we) (?:will |"
    rf"am |are )?{_ACT}"
)
_WISHED = {
    Kind.KILL: r"N (?:has to|must|needs to|got to) go|time for N to die|(?:i|we) want N gone",
    Kind.PROTECT: (
        r"(?:make sure|ensure)(?: that)? N (?:survives|lives|does not die|makes it)(?: through)?"
        r"|do not let N die"
    ),
    Kind.INVESTIGATE: (
        r"(?:(?:i|we) (?:want|would like|need) to (?:know|see)|tell me|let me know|let s see) "
        r"(?:(?:if|whether) N (?:is|s) (?:\w+ ){0,2}(?:mafia|scum|town|evil|guilty|innocent|wolf)"
        r"|what N (?:is|s)(?: hiding)?|about N)"
        r"|(?:(?:give|show|tell|get|let) me (?:see )?|i want |i would like )?N s "
        r"(?:alignment|role|faction|card)"
    ),
    Kind.BLOCK: r"make sure N (?:stays (?:home|in|put)|(?:can|does) not (?:act|do anything))",
    Kind.WATCH: r"(?:tell me|show me|i want to know|let me see) who (?:visit|target)s? N",
    Kind.TRACK: r"(?:tell me|show me|i want to know|let me see) (?:who|where)\w* \w* ?N \w*",
}
"""What is asked for by its outcome, and not by a verb."""
_DYING = ("die", "dies", "dying")


def _all_in(words: Iterable[Word], allowed: frozenset[str]) -> bool:
    return all(
        (word.text if word.mark is Mark.FOREIGN else word.shape) in allowed
        or word.mark in (*_ACTS, Mark.CHOICE)
        for word in words
    )


def _abilities(verbs: Sequence[Word]) -> frozenset[int]:
    """Those that every word suits: "arsonist douse". Failing that, those of any."""
    sets = [word.abilities for word in verbs]
    return frozenset.intersection(*sets) or frozenset.union(*sets) if sets else frozenset()


def _before(clause: Clause, name: Word) -> str:
    ahead = clause.words[: clause.words.index(name)]
    return "".join(
        f"{word.shape if word.mark in (Mark.NAME, Mark.VERB) else word.text} " for word in ahead
    )


def _is_rejected(clause: Clause, name: Word) -> bool:
    before = _before(clause, name)
    # "Bob over Ann" prefers Bob, and "not Ann or Bob" rejects both.
    before = re.sub(r"(?:N (?:and|or|&|,) )+$", "", before)
    return bool(cues.REJECTING.search(before)) or before.endswith("N over ")


def _performer(clause: Clause, sender: Sender) -> Word | None:
    """The sender or a partner, named as the one who acts: "Hal kills Bob", "kill Bob by Hal"."""
    for name in clause.names:
        if name.seats[0] != sender.seat and name.seats[0] not in sender.partners:
            continue
        place = clause.words.index(name)
        rest = clause.words[place + 1 :]
        verb = next((n for n, word in enumerate(rest) if word.mark in _ACTS), None)
        acts = verb is not None and any(word.mark is Mark.NAME for word in rest[verb:])
        leads = name is clause.names[0] and not any(w.mark in _ACTS for w in clause.words[:place])
        if cues.PERFORMING.search(_before(clause, name)) or (acts and leads):
            return name
    return None


def _without(clause: Clause, gone: Sequence[Word]) -> Clause:
    """The clause less these names, and less the words that set them aside."""
    words = list(clause.words)
    for name in gone:
        place = start = words.index(name)
        while start and words[start - 1].text in cues.SETTING_ASIDE:
            start -= 1
        follows = place + 1 < len(words) and words[place + 1].text in (
            "performs",
            "carries",
            "does",
        )
        del words[start : place + 1 + follows]
    return replace(clause, words=tuple(words))


def _tail_is_plain(tail: Sequence[Word]) -> bool:
    tail = list(
        dropwhile(lambda word: word.text in ("lol", "lmao", "haha", "ok", "just", "&"), tail)
    )
    if not tail:
        return True
    if tail[0].text == "s":
        return not tail[1:] or tail[1].text in cues.BELONGINGS or tail[1].mark in _ACTS
    if tail[0].text in cues.PREPOSITIONS and tail[1:]:
        return _all_in(tail[1:2], cues.MEANS | cues.FILLER)
    return _all_in(tail[:1], cues.TRAILING)


def _leads_to_order(lead: Sequence[Word]) -> bool:
    """A phrase may come before the subject: "after much thought I will shoot"."""
    texts = [word.text for word in lead]
    start = max((place for place, text in enumerate(texts) if text in ("i", "we")), default=0)
    opens = bool(cues.OPENING_PHRASE.match(" ".join(texts[:start])))
    return _all_in(lead[start:] if opens else lead, cues.LEADING)


def _forward(clause: Clause) -> Certainty:
    """The usual way round: who acts, the ability, the names."""
    words, names = clause.words, clause.names
    first, last = words.index(names[0]), words.index(names[-1])
    verb = next((place for place, word in enumerate(words[:first]) if word.mark in _ACTS), None)
    if verb is None:
        return Certainty.GUESS
    lead, link, tail = words[:verb], words[verb + 1 : first], words[last + 1 :]
    said = " ".join(word.shape for word in tail)
    bare_gerund = words[verb].text.split()[0].endswith("ing") and _all_in(lead, cues.FILLER)
    if bare_gerund and cues.OPINION.match(said) and not re.match(r"is my|s (?!a |the )", said):
        return Certainty.GUESS
    strange = [word for word in link if not _all_in([word], cues.LINKING)]
    described = any(cues.DESCRIPTION.fullmatch(word.text) for word in strange)
    between = [word for word in words[first:last] if word.mark is not Mark.NAME]
    plain = (
        (_leads_to_order(lead) or bool(_AIMING_OWN.match(clause.shape)))
        and words[verb].mark is not Mark.PAST
        and len(strange) < 3
        and not described
        and not any(word.mark is Mark.FOREIGN for word in link)
        and _all_in(between, cues.LINKING | {",", "s", "n"})
        and _tail_is_plain(tail)
    )
    return Certainty.SURE if plain else Certainty.LIKELY


def _wished(clause: Clause, sender: Sender) -> frozenset[int]:
    return frozenset(
        place
        for place, ability in enumerate(sender.abilities)
        for kind in ability.kinds
        if kind in _WISHED
        and re.fullmatch(rf"{_FILL}(?:{_WISHED[kind]}) {_FILL}", f"{clause.text} ")
    )


def _form(clause: Clause) -> Certainty:
    """How plainly the words are arranged as an order."""
    shape = " ".join("DIE" if w.text in _DYING and w.abilities else w.shape for w in clause.words)
    written = "".join(f"{word.text} " for word in clause.words)
    if _COMMITTED.fullmatch(f"{clause.text} ") or _BACKWARD.fullmatch(f"{shape} "):
        return Certainty.SURE
    if _FATED.fullmatch(f"{shape} ") and (clause.says(cues.THIS_TIME) or "night" in shape):
        return Certainty.SURE
    if _CLEFT.fullmatch(clause.shape) or re.fullmatch(rf"{_FILL}self \w+ {_FILL}", written):
        return Certainty.SURE
    wrapped = _WRAPPED.fullmatch(clause.shape)
    if wrapped and set(wrapped["lead"].split()) <= cues.LEADING | {Mark.ANY, Mark.TITLE}:
        return Certainty.SURE
    return _forward(clause)


def _is_hedged(clause: Clause) -> bool:
    text = cues.POLITE.sub("", cues.DECIDED.sub("", clause.text))
    head = text[: text.rfind("N") + 1] if clause.names else text
    return bool(cues.HEDGE.search(text) or cues.PAST.search(head) or cues.REPORTED.search(head))


def _unceremonious(clause: Clause) -> Clause:
    """Less "could you" and "I think", which change nothing."""
    for cue in (cues.POLITE, cues.DECIDED, cues.IF_ALLOWED):
        if found := cue.search(clause.text):
            start = len(clause.text[: found.start()].split())
            kept = (*clause.words[:start], *clause.words[start + len(found[0].split()) :])
            clause = replace(clause, words=kept)
    return clause


def _is_own_refusal(clause: Clause) -> bool:
    """ "I am not shooting", as against "I hope they do not shoot"."""
    verb = next((place for place, word in enumerate(clause.words) if word.mark in _ACTS), None)
    lead = clause.words[: verb or 0]
    denied = any(cues.NEGATION.fullmatch(word.text) for word in lead)
    return denied and _all_in(
        lead, cues.LEADING | {"not", "no", "never", "longer", "rather", "but"}
    )


def _withdrawal(clause: Clause) -> Move | None:
    """A pass or a cancellation."""
    abilities, names = _abilities(clause.verbs), tuple(clause.names)
    if clause.choices:
        return None
    for act, cue in ((Act.CANCEL, cues.CANCELLING), (Act.PASS, cues.IDLING)):
        if not (found := cue.search(clause.text)):
            continue
        lead, tail = clause.text[: found.start()], clause.text[found.end() :]
        if cues.NEGATION.search(lead) or not set(lead.split()) <= cues.LEADING | {
            "or",
            "but",
            "rather",
        }:
            continue
        if names and (act is Act.PASS or not any(w.mark in _ACTS for w in clause.words)):
            return Move(Act.RULE_OUT, Certainty.LIKELY, names, abilities)
        ending = clause.words[len(clause.words) - len(tail.split()) :] if tail else ()
        known = cues.LINKING | {"N", "previous", "earlier", "current", "everything"}
        plain = _all_in(ending[:3], known) and not _is_hedged(clause) and not lead.startswith("or")
        named = abilities if tail and any(word.abilities for word in ending) else frozenset()
        return Move(act, Certainty.SURE if plain else Certainty.LIKELY, names, named)
    return None


def _refusal(clause: Clause) -> Move | None:
    """ "Not shooting Bob" rules a player out. "Not shooting" and "shoot nobody" are passes."""
    abilities, names = _abilities(clause.verbs), tuple(clause.names)
    nobody = clause.says(cues.NOBODY) and not clause.text.startswith("any")
    if not (_is_own_refusal(clause) or (nobody and not names)):
        return None
    if names:
        return Move(Act.RULE_OUT, Certainty.SURE, names, abilities)
    known = cues.LEADING | {"not", "no", "nobody", "none", "nothing", "from", ":", "anyone"}
    if not _all_in(clause.words, known | {"anybody", "anything"}) or _is_hedged(clause):
        return Move(Act.TALK)
    denied = clause.says(cues.NEGATION)
    return Move(Act.PASS, Certainty.SURE, abilities=abilities) if denied else Move(Act.TALK)


def _aimless(clause: Clause) -> Move:
    """An ability with no name: it needs none, or the name stands elsewhere."""
    if not any(word.mark in (*_ACTS, Mark.CHOICE) for word in clause.words):
        return Move(Act.TALK)
    plain = _all_in(clause.words, cues.LEADING | {":", "-"}) and not _is_hedged(clause)
    certainty = Certainty.SURE if plain else Certainty.GUESS
    chosen = [word for word in clause.words if word.mark is Mark.CHOICE]
    return Move(Act.ORDER, certainty, (), _abilities([*clause.verbs, *chosen]))


def _aimed(clause: Clause) -> Move:
    names = tuple(clause.names)
    last = clause.words.index(names[-1])
    ahead = [word for word in clause.verbs if clause.words.index(word) < last]
    chosen = [word for word in clause.words if word.mark is Mark.CHOICE]
    abilities = _abilities([*(ahead or clause.verbs), *chosen])
    certainty = _form(clause)
    bare = cues.FILLER | {"N", "or", ",", "with", ":", "-", "C"}
    if certainty is Certainty.GUESS and all(word.shape in bare for word in clause.words):
        return Move(Act.NAME, Certainty.LIKELY, names, abilities)
    if certainty is Certainty.GUESS:
        return Move(Act.TALK, certainty, names, abilities)
    denied = any(cues.NEGATION.fullmatch(word.text) for word in clause.words[:last])
    if denied or (clause.says(cues.PAST) and certainty is not Certainty.SURE):
        return Move(Act.TALK, Certainty.GUESS, names, abilities)
    aside = cues.CHATTER.search(clause.shape)
    if _is_hedged(clause) or aside or clause.quoted or any(name.doubtful for name in names):
        certainty = Certainty.LIKELY
    return Move(Act.ORDER, certainty, names, abilities)


def move_of(clause: Clause, sender: Sender) -> Move:
    clause = _unceremonious(clause)
    if (wished := _wished(clause, sender)) and not clause.names[0].doubtful:
        return Move(Act.ORDER, Certainty.SURE, tuple(clause.names), wished)
    if move := _withdrawal(clause) or _refusal(clause):
        return move
    performer = _performer(clause, sender)
    rejected = [n for n in clause.names if n is not performer and _is_rejected(clause, n)]
    clause = _without(clause, [*rejected, *filter(None, [performer])])
    if clause.names:
        move = _aimed(clause)
    elif rejected:
        move = Move(Act.RULE_OUT, Certainty.LIKELY, tuple(rejected), _abilities(clause.verbs))
    else:
        move = _aimless(clause)
    return replace(
        move, rejected=tuple(rejected), performer=performer.seats[0] if performer else None
    )
