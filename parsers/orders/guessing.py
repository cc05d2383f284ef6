"""Whom a message is about, when no clause of it is an order in so many words."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from parsers.orders import cues
from parsers.orders.framing import Frame, Framed
from parsers.orders.moves import Certainty, MoveKind
from parsers.orders.words import Token, WordKind

Seats = tuple[str, ...]
_ORDINALS = ("one", "two", "three")


@dataclass(frozen=True, slots=True)
class Candidate:
    name: Token
    part: Framed
    weight: int


def _weight(part: Framed) -> int:
    clause = part.clause
    pros = 3 * bool(clause.verbs) + (WordKind.ANY in clause.shape.split())
    pros += 2 * (clause.says(cues.THIS_TIME) + clause.says(cues.FIRST_PERSON))
    pros += 2 * (part.move.act is MoveKind.NAME and part.frame is not Frame.LIST)
    return pros - 2 * clause.says(cues.NEGATION) - clause.says(cues.PAST)


def _commitment(parts: Sequence[Framed]) -> Framed | None:
    """The last clause that orders without naming anybody: "Investigate.", "that is my action"."""
    has_verb = any(part.clause.verbs for part in parts)
    for part in reversed(parts):
        clause, move = part.clause, part.move
        verb = any(word.mark in (WordKind.VERB, WordKind.GERUND) for word in clause.words)
        ordered = move.act is MoveKind.ORDER and move.certainty is Certainty.SURE and verb
        ordered = ordered and not clause.says(cues.OWNING)
        owned = cues.OWNING_UP.search(clause.shape) or (has_verb and clause.says(cues.GO_AHEAD))
        if part.frame is Frame.PLAIN and not move.names and (ordered or owned):
            return part
    return None


def _candidates(parts: Sequence[Framed]) -> Iterator[Candidate]:
    """Of equal weights, the later in the message and the higher in a list come first."""
    unheard = [Frame.OTHER_TIME] if _commitment(parts) else [Frame.OTHER_TIME, Frame.QUESTION]
    listed = [part for part in parts if part.frame is Frame.LIST]
    for part in (*(part for part in reversed(parts) if part not in listed), *listed):
        if part.frame not in unheard and part.move.act is not MoveKind.RULE_OUT:
            for name in part.move.names:
                yield Candidate(name, part, _weight(part) - 4 * name.doubtful)


def _from_list(parts: Sequence[Framed]) -> Iterator[Candidate]:
    """The row that "number 2" or "top of the list" points at."""
    listed = [part for part in parts if part.clause.names and part.frame is Frame.LIST]
    rows = list({part.clause.line: part for part in reversed(listed)}.values())[::-1]
    rest = " . ".join(part.clause.text for part in parts if part.frame is not Frame.LIST)
    if rows and (found := cues.PLACE_IN_LIST.search(rest)):
        number = found["number"] or "1"
        place = int(number) if number.isdigit() else _ORDINALS.index(number) + 1
        for row in rows[-1:] if found["bottom"] else rows[place - 1 : place]:
            yield Candidate(row.clause.names[0], row, 0)


def ranked(parts: Sequence[Framed], unlikely: Collection[Seats]) -> list[Candidate]:
    """One for each player, likeliest first. Empty for talk that is plainly about something else."""
    clauses = [part.clause for part in parts]
    aimless = not any(clause.verbs for clause in clauses)
    if any(c.says(cues.PUT_OFF) or (aimless and c.says(cues.CHATTER)) for c in clauses):
        return []
    best: dict[Seats, Candidate] = {}
    for found in (*_from_list(parts), *sorted(_candidates(parts), key=lambda c: -c.weight)):
        if found.name.seats not in unlikely:
            best.setdefault(found.name.seats, found)
    return list(best.values())


def _is_ordered_after(parts: Sequence[Framed], named: Sequence[Candidate], deadly: bool) -> bool:
    """As in "Hal is lying. Investigate" or "Ann and Bob, that is my swap"."""
    commitment = _commitment(parts)
    doubts = (cues.CONDITION, cues.OTHER_TIME, cues.WAVERING)
    if commitment is None or any(part.clause.says(cue) for part in parts for cue in doubts):
        return False
    if any(part.clause.says(cues.HEDGE) for part in parts[parts.index(commitment) :]):
        return False
    return all(
        (parts.index(each.part) < parts.index(commitment) or each.part.frame is Frame.LIST)
        and not each.part.clause.says(cues.NEGATION)
        and not (deadly and each.part.clause.says(cues.SHOWING_TRUST))
        and not (each.part.clause.verbs and each.part.clause.says(cues.HEDGE))
        for each in named
    )


def _is_declared(parts: Sequence[Framed], part: Framed, deadly: bool) -> bool:
    """As in "I will spend tonight in Hal's attic", which is never enough for a kill."""
    clause = part.clause
    doubts = (cues.HEDGE, cues.CONDITION, cues.OTHER_TIME, cues.WAVERING, cues.DISOWNING)
    onward = [each for each in parts if each.clause.sentence >= clause.sentence]
    if any(each.clause.says(cue) for each in onward for cue in (*doubts, cues.RETRACTION)):
        return False
    other = (cues.NEGATION, cues.PAST, cues.REPORTED, cues.CHATTER, cues.ATTITUDE)
    if part.frame is not Frame.PLAIN or clause.quoted or any(map(clause.says, other)):
        return False
    if any(word.mark is WordKind.PAST for word in clause.words):
        return False
    if cues.INTENDING.match(clause.shape):
        return not deadly and (bool(clause.verbs) or clause.says(cues.THIS_TIME))
    return not deadly and bool(cues.ALLOTTING.fullmatch(clause.shape))


def is_settled(parts: Sequence[Framed], named: Sequence[Candidate], *, deadly: bool) -> bool:
    """Whether these, the only players named, are plainly the targets."""
    if any(each.name.doubtful for each in named):
        return False
    if any(p.move.act is MoveKind.RULE_OUT or p.clause.says(cues.NOT_MEANT) for p in parts):
        return False
    together = all(each.part is named[0].part for each in named)
    declared = together and _is_declared(parts, named[0].part, deadly)
    return declared or _is_ordered_after(parts, named, deadly)
