"""What a whole message comes to. Its last word on a matter stands, and doubt makes the bot ask."""

from collections.abc import Sequence
from dataclasses import replace

from parsers.orders import cues, guessing, lexicon, lone_names
from parsers.orders.clauses import Clause, clauses_of, is_readable
from parsers.orders.framing import Frame, Framed, framed
from parsers.orders.moves import Certainty, Move, MoveKind
from parsers.orders.verbs import Kind
from parsers.orders.wishes import Caveat, Gist, WantedOrder
from parsers.orders.words import SenderView, Usable, WordKind, marked_words


def _overlap(one: frozenset[int], other: frozenset[int]) -> bool:
    return not one or not other or bool(one & other)


class _Reading:
    def __init__(self, parts: Sequence[Framed], sender: SenderView) -> None:
        self._parts, self._sender = parts, sender
        self.intent = Gist()
        self._correcting = False
        self._torn = False
        """Two plain orders disagreed, and neither was called a correction."""
        self._ruled_out: set[tuple[str, ...]] = set()
        self._last_sentence = -1
        """Where the newest wish was made."""

    def _usable(self, abilities: frozenset[int]) -> Sequence[Usable]:
        return [self._sender.abilities[place] for place in abilities] or self._sender.abilities

    def _room(self, abilities: frozenset[int]) -> int:
        """The most names that such an order takes."""
        return max((one.targets for one in self._usable(abilities)), default=1)

    def _doubt(self) -> None:
        self.intent.wishes = [wish.doubted() for wish in self.intent.wishes]

    def _drop(self, abilities: frozenset[int]) -> None:
        kept = [w for w in self.intent.wishes if not _overlap(w.abilities, abilities)]
        self.intent.taken_back |= kept != self.intent.wishes
        self.intent.wishes = kept

    def _wish(self, part: Framed, certainty: Certainty) -> WantedOrder:
        clause, move = part.clause, part.move
        sentence = [p.clause for p in self._parts if p.clause.sentence == clause.sentence]
        wanted = (p.clause for p in self._parts if p.frame is not Frame.OTHER_TIME)
        choices = [word for each in wanted for word in each.choices]
        verbs = [word for word in clause.verbs if word.mark is not WordKind.TITLE]
        return WantedOrder(
            certainty if part.frame is Frame.PLAIN else min(certainty, Certainty.LIKELY),
            tuple({name.seats: name for name in move.names}.values()),
            move.abilities,
            tuple(dict.fromkeys(word.text for word in choices)),
            performer=move.performer,
            standing=any(each.says(cues.EVERY_NIGHT) for each in sentence),
            in_order=not cues.OUT_OF_ORDER.search(clause.text),
            exact=bool(verbs or choices) and not any(w.loose for w in (*verbs, *move.names)),
        )

    def _combined(self, old: WantedOrder, new: WantedOrder, part: Framed) -> WantedOrder:
        """What stands when a second wish follows one for the same ability."""
        new = replace(new, abilities=new.abilities or old.abilities)
        room = self._room(new.abilities)
        if new.seats <= old.seats:
            agreed = new.seats == old.seats and part.move.act is MoveKind.ORDER
            return new if agreed and new.certainty > old.certainty else old
        if part.clause.text.startswith("or ") or part.clause.listed:
            return replace(old.doubted(), names=(*old.names, *new.names))
        if len(new.names) < room:
            kept = [name for name in old.names if name.seats not in self._ruled_out]
            both = replace(new, names=(*kept[: room - len(new.names)], *new.names))
            fills = len(old.names) < room and old.certainty is Certainty.SURE
            return both if fills and not self._correcting else both.doubted()
        if self._correcting or (old.certainty < new.certainty and not self._torn):
            return new
        self._torn = old.certainty is new.certainty is Certainty.SURE or self._torn
        if part.move.act is MoveKind.NAME and room > 1:
            return new.doubted()
        weaker = new.certainty < old.certainty or any(name.doubtful for name in new.names)
        return old.doubted() if weaker else new.doubted()

    def _add(self, part: Framed, certainty: Certainty) -> None:
        wish, wishes = self._wish(part, certainty), self.intent.wishes
        rivals = [old for old in wishes if _overlap(old.abilities, wish.abilities)]
        if rivals:
            wish = self._combined(rivals[-1], wish, part)
            if wish is rivals[-1] and not self._correcting:
                return
            wishes.remove(rivals[-1])
        elif wishes and (self._correcting or part.clause.text.startswith("or ")):
            self._doubt()
            wish, self.intent.either = wish.doubted(), True
        withdrawal = self.intent.withdrawal
        if withdrawal and _overlap(withdrawal.abilities, wish.abilities):
            passed = withdrawal.act is MoveKind.PASS and not self._correcting
            wish, self.intent.withdrawal = wish.doubted() if passed else wish, None
        self.intent.wishes.append(wish)
        self._correcting, self._last_sentence = False, part.clause.sentence
        if part.frame is Frame.CONDITIONAL:
            self.intent.caveat = Caveat.CONDITION

    def _add_shared(self, part: Framed) -> None:
        """In "block and kill Bob", the first verb shares the second's name."""
        unaimed = self.intent.unaimed
        if (
            unaimed
            and part.clause.text.startswith("and ")
            and not _overlap(unaimed, part.move.abilities)
        ):
            self._add(replace(part, move=replace(part.move, abilities=unaimed)), Certainty.LIKELY)

    def _order(self, part: Framed) -> None:
        move = part.move
        aimless = any(self._sender.abilities[place].targets == 0 for place in move.abilities)
        titled = all(word.mark is WordKind.TITLE for word in part.clause.verbs)
        if move.names:
            self._add_shared(part)
            self._add(part, move.certainty)
        elif move.certainty is not Certainty.SURE:
            return
        elif aimless and not (titled and part.clause.says(cues.INTRODUCING)):
            self._add(part, move.certainty)
        elif part.clause.choices and self.intent.wishes:
            self._last_sentence = part.clause.sentence
            self._doubt()
        elif part.frame is Frame.PLAIN:
            self.intent.unaimed = move.abilities or self.intent.unaimed or frozenset()

    def _name(self, part: Framed) -> None:
        intent = self.intent
        signs = intent.wishes and part.move.names[0].seats == (self._sender.seat,)
        if signs or part.frame is Frame.LIST:
            return
        first = not intent.wishes
        plain = lone_names.is_order(part, self._parts, correcting=self._correcting, first=first)
        abilities = part.move.abilities or intent.unaimed or frozenset()
        move = replace(part.move, abilities=abilities)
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
        elif move.act is MoveKind.CANCEL and self._is_about_another(part):
            return
        self._drop(move.abilities)
        self._ruled_out |= {name.seats for name in move.names}
        self._correcting |= move.act is MoveKind.CANCEL
        if not (self.intent.withdrawal and self.intent.withdrawal.act is MoveKind.PASS):
            self.intent.withdrawal = move

    def _is_about_another(self, part: Framed) -> bool:
        """To say "check Bob. Ignore my earlier message" does not cancel the check."""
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
            if part.clause.says(cues.OUTDOING):
                wishes = self.intent.wishes
                wishes[-1] = replace(wishes[-1], names=(*wishes[-1].names, *new))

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
        if clause.says(cues.RETRACTION) and self._is_about_an_aside(part):
            self._doubt()
        elif clause.says(cues.RETRACTION) and not self._is_about_another(part):
            if (
                not self.intent.wishes
                and not self.intent.withdrawal
                and clause.text not in lexicon.NO
            ):
                self.intent.withdrawal = Move(MoveKind.CANCEL, Certainty.LIKELY)
            self.intent.taken_back |= bool(self.intent.wishes)
            self.intent.wishes = [replace(w, certainty=Certainty.GUESS) for w in self.intent.wishes]
            self._correcting = True
        elif clause.says(cues.CORRECTION) and (part.move.names or clause.says(cues.PAUSING)):
            self._correcting = True
            if not part.move.names:
                self._doubt()
        elif part.wavers or self._qualifies(clause):
            self._doubt()

    def _qualifies(self, clause: Clause) -> bool:
        """Whether it hangs on the newest wish, and makes less of it."""
        near = clause.sentence - self._last_sentence
        elsewhen = clause.says(cues.OTHER_TIME) and not clause.names
        if near == 0:
            return elsewhen or clause.says(cues.BUT) or clause.says(cues.DISOWNING)
        return near == 1 and clause.says(cues.POINTING_BACK) and elsewhen

    def _repeat(self, part: Framed) -> None:
        clause = part.clause
        if not (self.intent.wishes or part.move.act is MoveKind.PASS or clause.says(cues.NEGATION)):
            plain = all(word.mark or word.text in lexicon.REPEATING for word in clause.words)
            wish = self._wish(part, Certainty.SURE if plain else Certainty.GUESS)
            self.intent.wishes.append(replace(wish, repeats=True))

    def _is_about_an_aside(self, part: Framed) -> bool:
        """In "shoot Ann. I was tempted by Bob, but no", it is Bob who is taken back."""
        named = [p for p in self._parts[: self._parts.index(part)] if p.move.names]
        seats = {name.seats for name in named[-1].move.names} if named else set()
        return bool(seats) and all(not seats & wish.seats for wish in self.intent.wishes)

    def take(self, part: Framed) -> None:
        if part.frame is Frame.OTHER_TIME:
            if part.move.names and part.move.act in (MoveKind.ORDER, MoveKind.NAME):
                self.intent.caveat = self.intent.caveat or Caveat.OTHER_TIME
            elif self._qualifies(part.clause):
                self._doubt()
            return
        if part.frame is Frame.BACKUP:
            self._back_up(part)
            return
        self._heed_cues(part)
        if part.frame is Frame.QUESTION or (part.is_reason and self.intent.wishes):
            return
        self._ruled_out |= {name.seats for name in part.move.rejected}
        if part.clause.says(cues.REPEAT) and not any(each.move.names for each in self._parts):
            self._repeat(part)
            return
        {
            MoveKind.ORDER: self._order,
            MoveKind.NAME: self._name,
            MoveKind.RULE_OUT: self._rule_out,
            MoveKind.PASS: self._withdraw,
            MoveKind.CANCEL: self._withdraw,
            MoveKind.TALK: self._talk,
        }[part.move.act](part)

    def _guess(self) -> WantedOrder | None:
        sender = self._sender
        own_side = {(seat,) for seat in (sender.seat, *sender.partners)}
        found = guessing.ranked(self._parts, self._ruled_out | own_side)
        if not found:
            return None
        abilities = self.intent.unaimed or found[0].part.move.abilities
        room = self._room(abilities) or 1
        deadly = any(Kind.KILL in one.kinds for one in self._usable(abilities))
        settled = len(found) == room and guessing.is_settled(self._parts, found, deadly=deadly)
        return replace(
            self._wish(found[0].part, Certainty.GUESS),
            certainty=Certainty.SURE if settled else Certainty.GUESS,
            names=tuple(sorted((each.name for each in found[:room]), key=lambda n: n.start)),
            abilities=abilities,
            in_order=False,
            exact=False,
        )

    def _read_loosely(self) -> None:
        """With no sure order in so many words, go by whom the message is about."""
        intent = self.intent
        withdrawn = intent.withdrawal and intent.withdrawal.act is not MoveKind.RULE_OUT
        if (
            withdrawn
            or intent.taken_back
            or any(w.certainty is Certainty.SURE for w in intent.wishes)
        ):
            return
        guess = self._guess()
        if guess and not intent.wishes:
            intent.wishes, intent.withdrawal = [guess], None
        elif guess and guess.certainty and [wish.seats for wish in intent.wishes] == [guess.seats]:
            intent.wishes = [replace(intent.wishes[0], certainty=guess.certainty, exact=False)]

    def finish(self) -> Gist:
        intent = self.intent
        if intent.taken_back and self._correcting:
            newest = self._parts[-1].clause.sentence == self._last_sentence
            kept = newest and not self._parts[-1].clause.says(cues.RETRACTION)
            intent.wishes = [w for w in intent.wishes if w.certainty or kept]
        if any(part.clause.says(cues.NOT_MEANT) for part in self._parts):
            self._doubt()
        self._read_loosely()
        performers = [part.move.performer for part in self._parts if part.move.performer]
        if performers:
            intent.wishes = [
                replace(w, performer=w.performer or performers[-1]) for w in intent.wishes
            ]
        return intent


def read_intent(text: str, sender: SenderView) -> Gist:
    """`text` is the sender's own words, as `letter.own_words` gives them."""
    clauses = clauses_of(text, marked_words(text, sender))
    if not is_readable(clauses):
        return Gist()
    parts = framed(clauses, sender)
    reading = _Reading(parts, sender)
    for part in parts:
        reading.take(part)
    return reading.finish()
