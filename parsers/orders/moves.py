"""What one clause does by itself: it orders, rules out, passes, cancels or just talks."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto
from itertools import dropwhile

from parsers.orders import cues, lexicon, shapes
from parsers.orders.clauses import Clause
from parsers.orders.words import ABILITY_MARKS, SenderView, Token, WordKind


class MoveKind(Enum):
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
    act: MoveKind
    certainty: Certainty = Certainty.GUESS
    names: tuple[Token, ...] = ()
    abilities: frozenset[int] = frozenset()
    """Empty where no ability is named."""
    rejected: tuple[Token, ...] = ()
    performer: str | None = None


_ACTS = (*ABILITY_MARKS, WordKind.ANY)
_DYING = ("die", "dies", "dying")


def _all_in(words: Iterable[Token], allowed: frozenset[str]) -> bool:
    return all(
        (word.text if word.mark is WordKind.FOREIGN else word.shape) in allowed
        or word.mark in (*_ACTS, WordKind.CHOICE)
        for word in words
    )


def _abilities(verbs: Sequence[Token]) -> frozenset[int]:
    """Those that every word suits: "arsonist douse". Failing that, those of any."""
    sets = [word.abilities for word in verbs]
    return frozenset.intersection(*sets) or frozenset.union(*sets) if sets else frozenset()


def _before(clause: Clause, name: Token) -> str:
    ahead = clause.words[: clause.words.index(name)]
    return "".join(
        f"{word.shape if word.mark in (WordKind.NAME, WordKind.VERB) else word.text} "
        for word in ahead
    )


def _is_rejected(clause: Clause, name: Token) -> bool:
    before = _before(clause, name)
    # "Bob over Ann" prefers Bob, and "not Ann or Bob" rejects both.
    before = re.sub(r"(?:N (?:and|or|&|,) )+$", "", before)
    return bool(cues.REJECTING.search(before)) or before.endswith("N over ")


def _performer(clause: Clause, sender: SenderView) -> Token | None:
    """The sender or a partner, named as the one who acts: "Hal kills Bob", "kill Bob by Hal"."""
    for name in clause.names:
        if name.seats[0] != sender.seat and name.seats[0] not in sender.partners:
            continue
        place = clause.words.index(name)
        rest = clause.words[place + 1 :]
        verb = next((n for n, word in enumerate(rest) if word.mark in _ACTS), None)
        acts = verb is not None and any(word.mark is WordKind.NAME for word in rest[verb:])
        leads = name is clause.names[0] and not any(w.mark in _ACTS for w in clause.words[:place])
        if cues.PERFORMING.search(_before(clause, name)) or (acts and leads):
            return name
    return None


def _without(clause: Clause, gone: Sequence[Token]) -> Clause:
    """The clause less these names, and less the words that set them aside."""
    words = list(clause.words)
    for name in gone:
        place = start = words.index(name)
        while start and words[start - 1].text in lexicon.SETTING_ASIDE:
            start -= 1
        follows = place + 1 < len(words) and words[place + 1].text in (
            "performs",
            "carries",
            "does",
        )
        del words[start : place + 1 + follows]
    return replace(clause, words=tuple(words))


def _tail_is_plain(tail: Sequence[Token]) -> bool:
    tail = list(
        dropwhile(lambda word: word.text in ("lol", "lmao", "haha", "ok", "just", "&"), tail)
    )
    if not tail:
        return True
    if tail[0].text == "s":
        return not tail[1:] or tail[1].text in lexicon.BELONGINGS or tail[1].mark in _ACTS
    if tail[0].text in lexicon.PREPOSITIONS and tail[1:]:
        return _all_in(tail[1:2], lexicon.MEANS | lexicon.FILLER)
    return _all_in(tail[:1], lexicon.TRAILING)


def _leads_to_order(lead: Sequence[Token]) -> bool:
    """A phrase may come before the subject: "after much thought I will shoot"."""
    texts = [word.text for word in lead]
    start = max((place for place, text in enumerate(texts) if text in ("i", "we")), default=0)
    opens = bool(cues.OPENING_PHRASE.match(" ".join(texts[:start])))
    return _all_in(lead[start:] if opens else lead, lexicon.LEADING)


def _forward(clause: Clause) -> Certainty:
    """The usual way round: who acts, the ability, the names."""
    words, names = clause.words, clause.names
    first, last = words.index(names[0]), words.index(names[-1])
    verb = next((place for place, word in enumerate(words[:first]) if word.mark in _ACTS), None)
    if verb is None:
        return Certainty.GUESS
    lead, link, tail = words[:verb], words[verb + 1 : first], words[last + 1 :]
    said = " ".join(word.shape for word in tail)
    bare_gerund = words[verb].text.split()[0].endswith("ing") and _all_in(lead, lexicon.FILLER)
    if bare_gerund and cues.OPINION.match(said) and not re.match(r"is my|s (?!a |the )", said):
        return Certainty.GUESS
    strange = [word for word in link if not _all_in([word], lexicon.LINKING)]
    described = any(cues.DESCRIPTION.fullmatch(word.text) for word in strange)
    between = [word for word in words[first:last] if word.mark is not WordKind.NAME]
    plain = (
        (_leads_to_order(lead) or bool(shapes.AIMING_OWN.match(clause.shape)))
        and words[verb].mark is not WordKind.PAST
        and len(strange) < 3
        and not described
        and not any(word.mark is WordKind.FOREIGN or word.text == "or" for word in link)
        and _all_in(between, lexicon.LINKING | {",", "s", "n"})
        and _tail_is_plain(tail)
    )
    return Certainty.SURE if plain else Certainty.LIKELY


def _wished(clause: Clause, sender: SenderView) -> frozenset[int]:
    kinds = {kind for kind, form in shapes.WISHED.items() if form.fullmatch(f"{clause.text} ")}
    return frozenset(n for n, one in enumerate(sender.abilities) if kinds.intersection(one.kinds))


def _form(clause: Clause) -> Certainty:
    """How plainly the words are arranged as an order."""
    shape = "".join(
        "DIE " if w.text in _DYING and w.abilities else f"{w.shape} " for w in clause.words
    )
    tonight = clause.says(cues.THIS_TIME) or "night" in shape
    wrapped = shapes.WRAPPED.fullmatch(clause.shape)
    plain = (
        shapes.VERBLESS.fullmatch(f"{clause.text} ")
        or shapes.NAME_FIRST.fullmatch(shape)
        or shapes.CLEFT.fullmatch(clause.shape)
        or shapes.ON_SELF.fullmatch("".join(f"{word.text} " for word in clause.words))
        or (tonight and shapes.FATED.fullmatch(shape))
        or (
            wrapped
            and set(wrapped["lead"].split()) <= lexicon.LEADING | {WordKind.ANY, WordKind.TITLE}
        )
    )
    return Certainty.SURE if plain else _forward(clause)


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
    """As in "I am not shooting", and not "I hope they do not shoot"."""
    verb = next((place for place, word in enumerate(clause.words) if word.mark in _ACTS), None)
    lead = clause.words[: verb or 0]
    denied = any(cues.NEGATION.fullmatch(word.text) for word in lead)
    return denied and _all_in(
        lead, lexicon.LEADING | {"not", "no", "never", "longer", "rather", "but"}
    )


def _withdrawal(clause: Clause) -> Move | None:
    """A pass or a cancellation."""
    abilities, names = _abilities(clause.verbs), tuple(clause.names)
    if clause.choices:
        return None
    for act, cue in ((MoveKind.CANCEL, cues.CANCELLING), (MoveKind.PASS, cues.IDLING)):
        if not (found := cue.search(clause.text)):
            continue
        lead, tail = clause.text[: found.start()], clause.text[found.end() :]
        if cues.NEGATION.search(lead) or not set(lead.split()) <= lexicon.LEADING | {
            "or",
            "but",
            "rather",
        }:
            continue
        if names and (act is MoveKind.PASS or not any(w.mark in _ACTS for w in clause.words)):
            return Move(MoveKind.RULE_OUT, Certainty.LIKELY, names, abilities)
        ending = clause.words[len(clause.words) - len(tail.split()) :] if tail else ()
        known = lexicon.LINKING | {"N", "previous", "earlier", "current", "everything"}
        plain = _all_in(ending[:3], known) and not _is_hedged(clause) and not lead.startswith("or")
        named = abilities if tail and any(word.abilities for word in ending) else frozenset()
        return Move(act, Certainty.SURE if plain else Certainty.LIKELY, names, named)
    return None


def _refusal(clause: Clause) -> Move | None:
    """To say "not shooting Bob" rules a player out. "Shoot nobody" is a pass."""
    abilities, names = _abilities(clause.verbs), tuple(clause.names)
    nobody = clause.says(cues.NOBODY) and not clause.text.startswith("any")
    if not (_is_own_refusal(clause) or (nobody and not names)):
        return None
    if names:
        return Move(MoveKind.RULE_OUT, Certainty.SURE, names, abilities)
    known = lexicon.LEADING | {"not", "no", "nobody", "none", "nothing", "from", ":", "anyone"}
    if not _all_in(clause.words, known | {"anybody", "anything"}) or _is_hedged(clause):
        return Move(MoveKind.TALK)
    denied = clause.says(cues.NEGATION)
    return (
        Move(MoveKind.PASS, Certainty.SURE, abilities=abilities) if denied else Move(MoveKind.TALK)
    )


def _aimless(clause: Clause) -> Move:
    """An ability with no name: it needs none, or the name stands elsewhere."""
    if not any(word.mark in (*_ACTS, WordKind.CHOICE) for word in clause.words):
        return Move(MoveKind.TALK)
    plain = _all_in(clause.words, lexicon.LEADING | {":", "-"}) and not _is_hedged(clause)
    certainty = Certainty.SURE if plain else Certainty.GUESS
    chosen = [word for word in clause.words if word.mark is WordKind.CHOICE]
    return Move(MoveKind.ORDER, certainty, (), _abilities([*clause.verbs, *chosen]))


def _aimed(clause: Clause) -> Move:
    names = tuple(clause.names)
    last = clause.words.index(names[-1])
    ahead = [word for word in clause.verbs if clause.words.index(word) < last]
    chosen = [word for word in clause.words if word.mark is WordKind.CHOICE]
    abilities = _abilities([*(ahead or clause.verbs), *chosen])
    certainty = _form(clause)
    bare = lexicon.FILLER | {"N", "or", ",", "with", ":", "-", "C"}
    if certainty is Certainty.GUESS and all(word.shape in bare for word in clause.words):
        return Move(MoveKind.NAME, Certainty.LIKELY, names, abilities)
    if certainty is Certainty.GUESS:
        return Move(MoveKind.TALK, certainty, names, abilities)
    denied = any(cues.NEGATION.fullmatch(word.text) for word in clause.words[:last])
    if denied or (clause.says(cues.PAST) and certainty is not Certainty.SURE):
        return Move(MoveKind.TALK, Certainty.GUESS, names, abilities)
    aside = cues.CHATTER.search(clause.shape)
    if _is_hedged(clause) or aside or clause.quoted or any(name.doubtful for name in names):
        certainty = Certainty.LIKELY
    return Move(MoveKind.ORDER, certainty, names, abilities)


def move_of(clause: Clause, sender: SenderView) -> Move:
    clause = _unceremonious(clause)
    if (wished := _wished(clause, sender)) and not clause.names[0].doubtful:
        return Move(MoveKind.ORDER, Certainty.SURE, tuple(clause.names), wished)
    if move := _withdrawal(clause) or _refusal(clause):
        return move
    performer = _performer(clause, sender)
    rejected = [n for n in clause.names if n is not performer and _is_rejected(clause, n)]
    clause = _without(clause, [*rejected, *filter(None, [performer])])
    if clause.names:
        move = _aimed(clause)
    elif rejected:
        move = Move(MoveKind.RULE_OUT, Certainty.LIKELY, tuple(rejected), _abilities(clause.verbs))
    else:
        move = _aimless(clause)
    return replace(
        move, rejected=tuple(rejected), performer=performer.seats[0] if performer else None
    )
