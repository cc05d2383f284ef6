"""What its neighbours make of a clause: a question, a condition, a list, another night."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from parsers.orders import cues, lexicon
from parsers.orders.clauses import Clause
from parsers.orders.moves import Certainty, Move, MoveKind, move_of
from parsers.orders.words import SenderView, Token, WordKind


class Frame(Enum):
    PLAIN = auto()
    TENTATIVE = auto()
    """Asked, reported or hedged, but it may still be meant."""
    CONDITIONAL = auto()
    QUESTION = auto()
    OTHER_TIME = auto()
    BACKUP = auto()
    LIST = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Framed:
    clause: Clause
    move: Move
    frame: Frame = Frame.PLAIN

    @property
    def is_filler(self) -> bool:
        return all(word.shape in lexicon.FILLER for word in self.clause.words)

    @property
    def is_label(self) -> bool:
        """As "Night action:" is, before the name."""
        move = self.move
        return move.act is MoveKind.ORDER and move.certainty is Certainty.SURE and not move.names

    @property
    def is_reason(self) -> bool:
        return self.frame is Frame.BACKUP or self.clause.says(cues.REASON)

    @property
    def wavers(self) -> bool:
        """Whether it casts doubt on an order before it."""
        clause = self.clause
        brief = len(clause.words) < 4 and not clause.names
        hedges = clause.says(cues.HEDGE) and (brief or clause.says(cues.OWN_DOUBT))
        about = bool(clause.names) and not clause.says(cues.FINDING_OUT)
        asks = clause.asks and (brief or about) and not clause.says(cues.CONDITION)
        asks = asks and not clause.says(cues.TAG_QUESTION)
        doubts = clause.says(cues.WAVERING) or clause.says(cues.PUT_OFF)
        offers = clause.text.startswith("or ") and (len(clause.words) < 6 or bool(clause.names))
        demurs = bool(cues.DEMURRING.fullmatch(clause.text)) and self.move.act is MoveKind.TALK
        return hedges or asks or doubts or offers or (demurs and clause.text != "why not")


def _antecedent(pronoun: Token, earlier: Sequence[Clause], sender: SenderView) -> list[Token]:
    """Whom "him" or "them" means. It is doubtful if other players have been named too."""
    own_side = {(seat,) for seat in (sender.seat, *sender.partners)}
    names = [name for clause in earlier for name in clause.names if name.seats not in own_side]
    latest = list({name.seats: name for name in reversed(names)}.values())
    count = max((one.targets for one in sender.abilities), default=1) if pronoun.is_plural else 1
    return [
        replace(name, start=pronoun.start, doubtful=name.doubtful or len(latest) > count)
        for name in reversed(latest[:count])
    ]


def _resolved(clause: Clause, earlier: Sequence[Clause], sender: SenderView) -> Clause:
    """With a name for each pronoun that an ability is aimed at."""
    words = list(clause.words)
    verb = next(
        (n for n, word in enumerate(words) if word.abilities or word.mark is WordKind.ANY), None
    )
    for place, word in enumerate(words):
        if verb is not None and _means_self(clause, place):
            words[place] = replace(word, mark=WordKind.NAME, seats=(sender.seat,))
        elif not clause.names and _stands_for_target(clause, place, verb):
            words[place : place + 1] = _antecedent(word, earlier, sender) or [word]
            break
    return replace(clause, words=tuple(words))


def _means_self(clause: Clause, place: int) -> bool:
    word, ahead, after = clause.words[place], clause.words[:place], clause.words[place + 1 :][:1]
    if word.text in lexicon.SELF and not clause.names:
        # "I make the kill myself" says who acts.
        return not any(each.text in ("the", "my", "it") for each in ahead[-2:])
    if word.text not in ("me", *lexicon.SELF) or not ahead:
        return False
    if clause.names:
        joined = ahead[-1].text in ("and", "with", "&") and place > 1
        return joined or bool(ahead[-1].abilities and after and after[0].text in ("and", "with"))
    aimed = bool(ahead[-1].abilities) or ahead[-1].text == "on"
    return aimed and all(each.shape in lexicon.FILLER for each in after)


def _stands_for_target(clause: Clause, place: int, verb: int | None) -> bool:
    word, after = clause.words[place], clause.words[place + 1 :][:1]
    if verb is None:
        return word.text in lexicon.PRONOUNS and clause.says(cues.STAYING_ON)
    if word.text in lexicon.PRONOUNS:
        return abs(place - verb) < 4 and all(w.shape in lexicon.TRAILING or w.mark for w in after)
    return word.text in ("he", "she") and place < verb


def _is_conditional(clause: Clause) -> bool:
    return clause.says(cues.CONDITION) and not (
        clause.says(cues.HARMLESS_CONDITION) or clause.says(cues.FINDING_OUT)
    )


def _rows(parts: Sequence[Framed]) -> set[int]:
    """The lines that make a list: two or more, each led by a name alone or by a bullet."""
    openers = {part.clause.line: part for part in reversed(parts)}
    rows = {
        line
        for line, part in openers.items()
        if part.clause.names
        and (
            part.move.act is MoveKind.NAME
            or (part.clause.listed and part.move.act is MoveKind.TALK)
        )
    }
    return rows if len(rows) > 1 else set()


class _Framer:
    def __init__(self, parts: Sequence[Framed]) -> None:
        self._parts = parts
        self._backups = {part for part in parts if self._is_backup(part)}
        self._rows = _rows(parts)

    def _sentence(self, part: Framed, step: int = 0) -> list[Framed]:
        return [p for p in self._parts if p.clause.sentence == part.clause.sentence + step]

    def _ahead(self, part: Framed) -> list[Framed]:
        """The clauses before it in its sentence."""
        sentence = self._sentence(part)
        return sentence[: sentence.index(part)]

    def _sets_other_time(self, part: Framed) -> bool:
        clause = part.clause
        elsewhen = clause.says(cues.OTHER_TIME) and not clause.says(cues.REPEAT)
        return elsewhen and not clause.says(cues.THIS_TIME)

    def _is_other_time(self, part: Framed) -> bool:
        if part.clause.says(cues.THIS_TIME) or self._sets_other_time(part):
            return self._sets_other_time(part)
        place = self._parts.index(part)
        later = [p for p in self._parts[place + 1 : place + 3] if self._sets_other_time(p)]
        if any(_only_says_when(p) and self._ends_line(p, part) for p in later):
            return True
        for earlier in reversed(self._parts[:place]):
            if earlier.clause.says(cues.THIS_TIME):
                return False
            if self._sets_other_time(earlier):
                same = earlier.clause.sentence == part.clause.sentence
                turned = any(
                    p.clause.text.startswith(("so ", "but ")) for p in (*self._ahead(part), part)
                )
                return (same and not turned) or (_only_says_when(earlier) and not same)
        return False

    def _ends_line(self, when: Framed, part: Framed) -> bool:
        line = [p for p in self._parts if p.clause.line == part.clause.line]
        return when in line and not any(p.clause.names for p in line[line.index(when) :])

    def _is_backup(self, part: Framed) -> bool:
        """Only a first choice's death can be checked, and another's is a condition."""
        sentence, place = self._sentence(part), self._parts.index(part)
        for cue in (
            p for p in sentence if p.clause.says(cues.IF_GONE) or p.clause.says(cues.BACKUP)
        ):
            first = [p for p in self._parts[: self._parts.index(cue)] if p.move.act in _AIMING]
            chosen = {name.seats for p in first for name in p.move.names}
            if not chosen or place <= self._parts.index(first[-1]):
                continue
            subject = cue.clause.names[:1] if " N " in cue.clause.text[:14] else []
            gone = cue.clause.says(cues.IF_GONE) and all(n.seats in chosen for n in subject)
            leads = self._parts.index(cue) <= place
            if (gone or cue.clause.says(cues.BACKUP)) and (leads or not cue.clause.names):
                named = (p for p in sentence if p.move.names and p not in first)
                return any(name.seats not in chosen for p in named for name in p.move.names)
        return False

    def _is_conditional(self, part: Framed) -> bool:
        near = [p for p in self._sentence(part) if p not in self._backups]
        following = self._sentence(part, 1)
        asks = any(p.clause.asks for p in following)
        if not (asks or any(p.move.names and p.move.act is MoveKind.ORDER for p in following)):
            near += [p for p in following[:1] if p.clause.says(cues.AFTERTHOUGHT)]
        concluded = [p for p in (*self._ahead(part), part) if p.clause.text.startswith("so ")]
        near = near[near.index(concluded[-1]) :] if concluded and concluded[-1] in near else near
        return any(_is_conditional(other.clause) for other in near)

    def _asking(self, part: Framed) -> Frame | None:
        clause, sentence = part.clause, self._sentence(part)
        if clause.says(cues.POLITE):
            return None
        if clause.says(cues.MAY_I) and clause.names:
            return Frame.TENTATIVE
        if clause.says(cues.ASKING):
            return Frame.QUESTION
        if not clause.asks:
            return None
        later = sentence[sentence.index(part) + 1 :]
        if any(p.clause.says(cues.ASKING) for p in self._ahead(part)):
            return Frame.QUESTION
        if any(p.clause.says(cues.TAG_QUESTION) for p in later):
            return None
        if part.move.act in _AIMING:
            return Frame.TENTATIVE
        return Frame.TENTATIVE if clause.says(cues.HEDGE) else Frame.QUESTION

    def _is_tentative(self, part: Framed) -> bool:
        if part.clause.says(cues.OTHER_TIME) and not part.clause.says(cues.REPEAT):
            return True
        if part.clause.text.startswith("so ") or any(
            p.clause.text.split()[0] == "so" for p in self._ahead(part)[-1:]
        ):
            return False
        before = self._parts[: self._parts.index(part)][-1:]
        lead = self._ahead(part)[-1:] or [p for p in before if p.clause.introduces]
        turns = part.clause.text.startswith("but i ")
        return not turns and any(
            p.clause.says(cues.REPORTED) or (p.clause.says(cues.HEDGE) and not p.clause.names)
            for p in lead
        )

    def frame(self, part: Framed) -> Frame:
        if self._is_other_time(part):
            return Frame.OTHER_TIME
        if part in self._backups:
            return Frame.BACKUP
        if part.clause.line in self._rows and part.move.act is not MoveKind.ORDER:
            return Frame.LIST
        if asking := self._asking(part):
            return asking
        if self._is_conditional(part):
            return Frame.CONDITIONAL
        return Frame.TENTATIVE if self._is_tentative(part) else Frame.PLAIN


_AIMING = (MoveKind.ORDER, MoveKind.NAME)


def _only_says_when(part: Framed) -> bool:
    return all(
        word.shape in lexicon.SAYING_WHEN or word.mark is WordKind.ANY for word in part.clause.words
    )


def framed(clauses: Sequence[Clause], sender: SenderView) -> list[Framed]:
    resolved = [_resolved(clause, clauses[:n], sender) for n, clause in enumerate(clauses)]
    parts = [Framed(clause, move_of(clause, sender)) for clause in resolved]
    framer = _Framer(parts)
    return [replace(part, frame=framer.frame(part)) for part in parts]
