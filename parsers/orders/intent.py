"""What a whole message comes to. Its last word on a matter stands, and doubt makes the bot ask."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from parsers.orders import cues
from parsers.orders.clauses import Clause, clauses_of
from parsers.orders.framing import Frame, Framed, framed
from parsers.orders.moves import Act, Certainty, Move
from parsers.orders.words import Mark, Sender, Word, marked_words


class Caveat(Enum):
    """Something in the message that the bot cannot follow, and should say so."""

    CONDITION = auto()
    OTHER_TIME = auto()


@dataclass(frozen=True, slots=True)
class Wish:
    """One order. More names than the ability takes are alternatives."""

    certainty: Certainty
    names: tuple[Word, ...] = ()
    abilities: frozenset[int] = frozenset()
    """Places in `Sender.abilities`. Empty where none was named."""
    choices: tuple[str, ...] = ()
    fallbacks: tuple[Word, ...] = ()
    performer: str | None = None
    standing: bool = False
    repeats: bool = False
    """It asks for the same target as last time."""
    exact: bool = True
    """The ability was named by a verb, and nothing was misspelt."""

    @property
    def seats(self) -> set[tuple[str, ...]]:
        return {name.seats for name in self.names}

    def doubted(self) -> "Wish":
        return replace(self, certainty=min(self.certainty, Certainty.LIKELY))


@dataclass(slots=True)
class Intent:
    wishes: list[Wish] = field(default_factory=list)
    withdrawal: Move | None = None
    """A pass, a cancellation, or a player who is ruled out."""
    caveat: Caveat | None = None
    unaimed: frozenset[int] | None = None
    """Abilities that were ordered with nobody named."""
    taken_back: bool = False


def _overlap(one: frozenset[int], other: frozenset[int]) -> bool:
    return not one or not other or bool(one & other)


class _Reading:
    def __init__(self, parts: Sequence[Framed], sender: Sender) -> None:
        self._parts, self._sender = parts, sender
        self.intent = Intent()
        self._correcting = False
        self._ruled_out: set[tuple[str, ...]] = set()
        self._last_sentence = -1
        """Where the newest wish was made."""

    def _room(self, abilities: frozenset[int]) -> int:
        """The most names that such an order takes."""
        usable = self._sender.abilities
        return max((usable[n].targets for n in abilities or range(len(usable))), default=1)

    def _doubt(self) -> None:
        self.intent.wishes = [wish.doubted() for wish in self.intent.wishes]

    def _drop(self, abilities: frozenset[int]) -> None:
        kept = [w for w in self.intent.wishes if not _overlap(w.abilities, abilities)]
        self.intent.taken_back |= kept != self.intent.wishes
        self.intent.wishes = kept

    def _wish(self, part: Framed, certainty: Certainty) -> Wish:
        clause, move = part.clause, part.move
        sentence = [p.clause for p in self._parts if p.clause.sentence == clause.sentence]
        near = [word for each in (clause, *sentence) for word in each.words]
        choices = [word for word in clause.words if word.mark is Mark.CHOICE]
        choices = choices or [word for word in near if word.mark is Mark.CHOICE]
        verbs = [word for word in clause.verbs if word.mark is not Mark.TITLE]
        return Wish(
            certainty if part.frame is Frame.PLAIN else min(certainty, Certainty.LIKELY),
            tuple({name.seats: name for name in move.names}.values()),
            move.abilities,
            tuple(dict.fromkeys(word.text for word in choices)),
            performer=move.performer,
            standing=any(each.says(cues.EVERY_NIGHT) for each in sentence),
            exact=bool(verbs or choices) and not any(w.loose for w in (*verbs, *move.names)),
        )

    def _combined(self, old: Wish, new: Wish, part: Framed) -> Wish:
        """What stands when a second wish follows one for the same ability."""
        new = replace(new, abilities=new.abilities or old.abilities)
        room = self._room(new.abilities)
        if new.seats <= old.seats:
            agreed = new.seats == old.seats and part.move.act is Act.ORDER
            return new if agreed and new.certainty > old.certainty else old
        if part.clause.text.startswith("or ") or part.clause.listed:
            return replace(old.doubted(), names=(*old.names, *new.names))
        if len(new.names) < room:
            kept = [name for name in old.names if name.seats not in self._ruled_out]
            both = replace(new, names=(*kept[: room - len(new.names)], *new.names))
            fills = len(old.names) < room and old.certainty is Certainty.SURE
            return both if fills and not self._correcting else both.doubted()
        if self._correcting or old.certainty < new.certainty:
            return new
        return old.doubted() if new.certainty < old.certainty else new.doubted()

    def _add(self, part: Framed, certainty: Certainty) -> None:
        wish, wishes = self._wish(part, certainty), self.intent.wishes
        rivals = [old for old in wishes if _overlap(old.abilities, wish.abilities)]
        if rivals:
            wish = self._combined(rivals[-1], wish, part)
            wishes.remove(rivals[-1])
        elif wishes and (self._correcting or part.clause.text.startswith("or ")):
            self._doubt()
            wish = wish.doubted()
        withdrawal = self.intent.withdrawal
        if withdrawal and _overlap(withdrawal.abilities, wish.abilities):
            passed = withdrawal.act is Act.PASS and not self._correcting
            wish, self.intent.withdrawal = wish.doubted() if passed else wish, None
        self.intent.wishes.append(wish)
        self._correcting, self._last_sentence = False, part.clause.sentence
        if part.frame is Frame.CONDITIONAL:
            self.intent.caveat = Caveat.CONDITION

    def _order(self, part: Framed) -> None:
        move = part.move
        usable = [self._sender.abilities[place] for place in move.abilities]
        if move.names or (
            any(one.targets == 0 for one in usable) and move.certainty is Certainty.SURE
        ):
            self._add(part, move.certainty)
        elif move.certainty is Certainty.SURE and part.frame is Frame.PLAIN:
            self.intent.unaimed = move.abilities or self.intent.unaimed or frozenset()

    def _name(self, part: Framed) -> None:
        """A name alone is an order only if it is the whole point, or answers what came before."""
        if part.frame is Frame.LIST:
            return
        place = self._parts.index(part)
        others = [p for p in self._parts if p is not part and not p.is_filler]
        labelled = place and self._parts[place - 1].is_label
        sole = all(p.is_label or p.is_reason for p in others)
        plain = (sole or labelled or self._correcting) and "or" not in part.clause.text.split()
        plain = plain and not any(name.doubtful for name in part.move.names)
        if part.move.names[0].seats == (self._sender.seat,) and self.intent.wishes:
            return
        move = replace(
            part.move, abilities=part.move.abilities or self.intent.unaimed or frozenset()
        )
        self._add(replace(part, move=move), Certainty.SURE if plain else Certainty.LIKELY)

    def _rule_out(self, part: Framed) -> None:
        seats = {name.seats for name in part.move.names}
        self._ruled_out |= seats
        hit = [wish for wish in self.intent.wishes if wish.seats & seats]
        for wish in hit:
            self.intent.wishes.remove(wish)
            if names := tuple(name for name in wish.names if name.seats not in seats):
                self.intent.wishes.append(replace(wish.doubted(), names=names))
        self.intent.taken_back |= bool(hit)
        self._correcting |= bool(hit) or not self.intent.wishes
        if not self.intent.wishes and not self.intent.withdrawal:
            self.intent.withdrawal = part.move

    def _withdraw(self, part: Framed) -> None:
        move = part.move
        if part.frame is not Frame.PLAIN or move.certainty is not Certainty.SURE:
            move = replace(move, certainty=Certainty.LIKELY)
            if any(_overlap(wish.abilities, move.abilities) for wish in self.intent.wishes):
                self._doubt()
                return
        elif move.act is Act.CANCEL and self._is_about_another(part):
            return
        self._drop(move.abilities)
        self._ruled_out |= {name.seats for name in move.names}
        self._correcting |= move.act is Act.CANCEL
        if not (self.intent.withdrawal and self.intent.withdrawal.act is Act.PASS):
            self.intent.withdrawal = move

    def _is_about_another(self, part: Framed) -> bool:
        """ "Check Bob. Ignore my earlier message" does not cancel the check."""
        seats = {name.seats for name in part.move.names}
        wishes = self.intent.wishes
        elsewhere = seats and not any(wish.seats & seats for wish in wishes)
        return bool(wishes and (elsewhere or part.clause.says(cues.EARLIER_ORDER)))

    def _talk(self, part: Framed) -> None:
        wishes = self.intent.wishes
        new = [n for n in part.move.names if not any(n.seats in wish.seats for wish in wishes)]
        if new and self._correcting and (wishes or self.intent.taken_back):
            self._add(replace(part, move=replace(part.move, names=tuple(new))), Certainty.GUESS)
            self._correcting = True
        elif new and wishes and part.clause.says(cues.PREFERRING):
            self._doubt()

    def _back_up(self, part: Framed) -> None:
        wishes, names = self.intent.wishes, part.move.names
        if not wishes:
            return
        spare = tuple(name for name in names if name.seats not in wishes[-1].seats)
        wishes[-1] = replace(wishes[-1], fallbacks=(*wishes[-1].fallbacks, *spare))
        if any(name.doubtful or name.seats[1:] for name in spare):
            self._doubt()

    def _heed_cues(self, part: Framed) -> None:
        """What a clause does to the wishes before it, whatever else it says."""
        clause = part.clause
        if clause.says(cues.RETRACTION) and not self._is_about_another(part):
            if not self.intent.wishes and not self.intent.withdrawal and clause.text not in cues.NO:
                self.intent.withdrawal = Move(Act.CANCEL, Certainty.LIKELY)
            self.intent.taken_back |= bool(self.intent.wishes)
            self.intent.wishes = [replace(w, certainty=Certainty.GUESS) for w in self.intent.wishes]
            self._correcting = True
        elif clause.says(cues.CORRECTION) and (part.move.names or clause.says(cues.PAUSING)):
            self._correcting = True
            if not part.move.names:
                self._doubt()
        elif part.wavers or (clause.sentence == self._last_sentence and clause.says(cues.BUT)):
            self._doubt()

    def take(self, part: Framed) -> None:
        if part.frame is Frame.OTHER_TIME:
            if part.move.names and part.move.act in (Act.ORDER, Act.NAME):
                self.intent.caveat = self.intent.caveat or Caveat.OTHER_TIME
            return
        if part.frame is Frame.BACKUP:
            self._back_up(part)
            return
        self._heed_cues(part)
        if part.frame is Frame.QUESTION:
            return
        self._ruled_out |= {name.seats for name in part.move.rejected}
        if part.clause.says(cues.REPEAT) and not part.move.names and not self.intent.wishes:
            plain = part.move.act is not Act.PASS and not part.clause.says(cues.NEGATION)
            wish = replace(self._wish(part, Certainty.SURE), repeats=True)
            self.intent.wishes += [wish] if plain else []
            return
        {
            Act.ORDER: self._order,
            Act.NAME: self._name,
            Act.RULE_OUT: self._rule_out,
            Act.PASS: self._withdraw,
            Act.CANCEL: self._withdraw,
            Act.TALK: self._talk,
        }[part.move.act](part)

    def _candidates(self) -> Iterator[tuple[float, Word, Framed]]:
        """The players whom loose talk might be aimed at, each with a weight."""
        for place, part in enumerate(self._parts):
            if part.frame in (Frame.OTHER_TIME, Frame.QUESTION) or part.move.act is Act.RULE_OUT:
                continue
            clause = part.clause
            weight = 3 * bool(clause.verbs) + 2 * clause.says(cues.THIS_TIME)
            weight += 2 * clause.says(cues.FIRST_PERSON) + (Mark.ANY in clause.shape.split())
            weight -= 2 * clause.says(cues.NEGATION) + clause.says(cues.PAST)
            order = -place if part.frame is Frame.LIST else place
            for name in part.move.names:
                if name.seats not in self._ruled_out and name.seats != (self._sender.seat,):
                    yield weight + order / 1000, name, part

    def _from_list(self) -> Word | None:
        """ "Number 2", "top of the list"."""
        listed = [p for p in self._parts if p.clause.names and p.frame is Frame.LIST]
        rows = list({p.clause.line: p.clause.names[0] for p in reversed(listed)}.values())[::-1]
        rest = (part.clause.text for part in self._parts if part.frame is not Frame.LIST)
        found = cues.PLACE_IN_LIST.search(" . ".join(rest))
        if not (rows and found):
            return None
        number = found["number"] or "1"
        place = int(number) if number.isdigit() else ("one", "two", "three").index(number) + 1
        return rows[-1] if found["bottom"] else rows[place - 1] if 0 < place <= len(rows) else None

    def guess(self) -> None:
        """With no order in so many words, the player that the message is most about."""
        clauses = [part.clause for part in self._parts]
        verbs = [word for clause in clauses for word in clause.verbs]
        idle = not verbs and any(clause.says(cues.CHATTER) for clause in clauses)
        if idle or any(clause.says(cues.PUT_OFF) for clause in clauses):
            return
        ranked = sorted(self._candidates(), key=lambda found: -found[0])
        if not ranked:
            return
        abilities = ranked[0][2].move.abilities or self.intent.unaimed or frozenset()
        best: dict[tuple[str, ...], Word] = {}
        for name in filter(None, [self._from_list(), *(name for _, name, _ in ranked)]):
            best.setdefault(name.seats, name)
        names = sorted(list(best.values())[: self._room(abilities) or 1], key=lambda n: n.start)
        wish = self._wish(ranked[0][2], Certainty.GUESS)
        self.intent.wishes.append(replace(wish, names=tuple(names), abilities=abilities))
        self.intent.withdrawal = None

    def finish(self) -> Intent:
        intent = self.intent
        if intent.taken_back and self._correcting:
            newest = self._parts[-1].clause.sentence == self._last_sentence
            kept = newest and not self._parts[-1].clause.says(cues.RETRACTION)
            intent.wishes = [w for w in intent.wishes if w.certainty or kept]
        if any(part.clause.says(cues.NOT_MEANT) for part in self._parts):
            self._doubt()
        settled = intent.withdrawal and intent.withdrawal.act is not Act.RULE_OUT
        if not (intent.wishes or settled or intent.taken_back):
            self.guess()
        performers = [part.move.performer for part in self._parts if part.move.performer]
        if performers:
            intent.wishes = [
                replace(w, performer=w.performer or performers[-1]) for w in intent.wishes
            ]
        return intent


def read_clauses(text: str, sender: Sender) -> list[Clause]:
    return clauses_of(text, marked_words(text, sender))


def read_intent(text: str, sender: Sender) -> Intent:
    """`text` is the sender's own words, as `letter.own_words` gives them."""
    parts = framed(read_clauses(text, sender), sender)
    reading = _Reading(parts, sender)
    for part in parts:
        reading.take(part)
    return reading.finish()
