"""Reads a line that is worded as a seat's card says: a verb, names, a choice, text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from modbot.game.engine.orders import legality, verbs
from modbot.game.engine.orders.legality import Power
from modbot.game.engine.round import Round
from modbot.game.engine.ruling import OrderReply, Verdict
from modbot.game.engine.table import Order, Seat
from modbot.game.roles.tags import Tag
from parsers import orders
from parsers.names import Fit, Roster
from wording import Text, say

_MOST_CHOICES_LISTED = 30


class OrderRefused(Exception):
    def __init__(self, verdict: Verdict, text: Text) -> None:
        super().__init__(text)
        self.reply = OrderReply(verdict, text)


@dataclass(frozen=True, slots=True)
class Interpretation:
    power: Power
    order: Order
    rest: str = ""
    """A further order on the same line."""


def roster(run: Round) -> Roster:
    seats = run.table.seats
    return Roster(
        {key: [seat.name] for key, seat in seats.items()},
        {key: seat.nicknames for key, seat in seats.items()},
    )


def unclear(run: Round, power: Power, why: Text) -> OrderRefused:
    usage = legality.usage_of(run, power)
    return OrderRefused(Verdict.AMBIGUOUS, say("orders.unclear", why=why, usage=usage))


def which_choice(run: Round, power: Power) -> OrderRefused:
    words = legality.choices(run, power)
    many = len(words) > _MOST_CHOICES_LISTED
    facts = {"ability": power.ability.name, "words": [] if many else words, "many": many}
    return OrderRefused(Verdict.AMBIGUOUS, say("orders.which_choice", **facts))


def _rash(power: Power) -> bool:
    """Any words would do for it and it cannot be taken back, so it needs a verb of its own."""
    ability = power.ability
    return ability.timing == "now" and not (ability.targets or ability.choices)


class OrderReader:
    """Reads orders for the given powers of one seat. Raises `OrderRefused` with the reason."""

    def __init__(self, run: Round, seat: Seat, powers: Sequence[Power], *, timed: bool) -> None:
        self._run = run
        self._seat = seat
        # Where one verb fits several cards, the one that is not used up by it goes first.
        self._powers = sorted(powers, key=lambda power: power.ability.shots is not None)
        self._timed = timed
        self._roster = roster(run)

    def by_verb(self, text: str) -> list[tuple[Power, str]]:
        """The powers whose verb starts the text, each with what follows it."""
        for opening in orders.openings(text):
            rests = [
                (power, rest)
                for power in self._powers
                if (rest := orders.after_verb(opening, legality.verbs(self._run, power)))
                is not None
            ]
            if rests:
                shortest = min(len(rest) for _, rest in rests)
                return [(power, rest) for power, rest in rests if len(rest) == shortest]
        return []

    def read(
        self, line: orders.OrderLine, *, bare: Sequence[Power] = (), strict: bool = False
    ) -> Interpretation:
        """`bare` are the powers that a name alone may stand for.

        With `strict`, names must be spelt out and no chatter may follow.
        """
        text, refusals = line.text, []
        named = self._after_role(text) or self._after_name(text) or self.by_verb(text)
        if len({power.ability.name for power, _ in named}) > 1:
            named = [(power, rest) for power, rest in named if not _rash(power)] or named
        aimed = any(power.ability.targets not in ((), ("self",)) for power, _ in named)
        for power, rest in named:
            # A mistyped name after `arsonist` must not pass for chatter after an order to ignite.
            whole = aimed and not power.ability.targets and orders.is_stray(rest)
            loosest = Fit.DIGITS if strict else Fit.TYPO
            try:
                reading = self._read(power, rest, line, loosest, whole=whole)
                if reading.rest and not self.by_verb(reading.rest):
                    if strict:
                        raise self._left_over(power, reading.rest)
                    return replace(reading, rest="")
                return reading
            except OrderRefused as refusal:
                refusals.append(refusal)
        if not refusals:
            return self._read_bare(line, bare, Fit.DIGITS if strict else Fit.SHORT)
        raise next((r for r in refusals if r.reply.verdict is Verdict.ILLEGAL), refusals[0])

    def _after_role(self, text: str) -> list[tuple[Power, str]]:
        """`arsonist douse Bob`: a role's name may stand before one of its verbs."""
        names = [self._run.role(holding).base for holding in self._seat.holdings]
        for opening in orders.openings(text):
            rest = orders.unjoined(orders.after_verb(opening, names) or "")
            if rest and not self._names_next(rest) and (named := self.by_verb(rest)):
                own = self.by_verb(text)
                # Free text may start with any word: "will kill Bob if I can".
                wordy = bool(own) and all(power.ability.text for power, _ in own)
                return [] if wordy or any(self._chooses(*pair) for pair in own) else named
        return []

    def _chooses(self, power: Power, text: str) -> bool:
        """`blacksmith gun Bob` gives a gun, even from one who has a gun to fire."""
        choice, rest = orders.take_word(text, verbs.choice_words(self._run, power))
        return bool(choice) and (
            bool(power.ability.targets) or not self._names_next(orders.unjoined(rest))
        )

    def _after_name(self, text: str) -> list[tuple[Power, str]]:
        """`tracker Bob, watch`: which of a role's abilities is meant may follow the name."""
        opened = self.by_verb(text)
        for power, rest in opened:
            match, after = orders.take_name(rest, self._roster, self._seat.id, ())
            option = orders.unjoined(after).lstrip("(")
            if not match.seat or self._chooses(power, option):
                continue
            for other in self._kindred(power):
                ability = other.ability
                tail = orders.after_verb(option, (*ability.verbs, ability.name))
                if tail is None or not (ability.targets or ability.choices):
                    continue
                tail = tail if tail.strip(" .!)") else ""
                # After a verb of its own, free text is left whole: "forge Bob, forge ahead".
                if not tail or (opened[1:] and (ability.text or ability.choices)):
                    return [(other, f"{rest.removesuffix(after)} {tail.lstrip(')')}".strip())]
        return []

    def _kindred(self, power: Power) -> list[Power]:
        """The powers of the same role, and of statuses that the seat has brought on itself."""
        return [
            other
            for other in self._powers
            if other.holding is power.holding
            or (
                other.holding.giver == self._seat.id
                and self._run.role(other.holding).kind == "status"
            )
        ]

    def _read_bare(
        self, line: orders.OrderLine, powers: Sequence[Power], loosest: Fit
    ) -> Interpretation:
        readings, refusals = [], []
        for power in powers:
            if power.ability.text or not {"self"} < {"self", *power.ability.targets}:
                continue
            try:
                readings.append(self._read(power, line.text, line, loosest, whole=True))
            except OrderRefused as refusal:
                if refusal.reply.verdict is Verdict.ILLEGAL:
                    refusals.append(refusal)
        if readings[1:]:
            forms = [legality.in_words(self._run, r.power, r.order) for r in readings]
            raise OrderRefused(Verdict.AMBIGUOUS, say("orders.which_order", orders=forms))
        if readings:
            return readings[0]
        if refusals:
            raise refusals[0]
        usages = legality.usages(self._run, self._powers)
        unknown = say("orders.unknown", text=line.text[:80], usages=usages)
        raise OrderRefused(Verdict.INVALID, unknown)

    def _read(
        self, power: Power, text: str, line: orders.OrderLine, loosest: Fit, *, whole: bool = False
    ) -> Interpretation:
        ability = power.ability
        targets, choice, rest = self._aim(power, text, loosest)
        free, rest = (self._free_text(power, rest, line), "") if ability.text else ("", rest)
        fallbacks, rest = self._fallbacks(power, rest, loosest) if targets else ([], rest)
        rest = self._leftover(power, rest, whole)
        asks = text.endswith("?") and not any(str(w).endswith("?") for w in (*targets, choice))
        if asks and not free:
            raise unclear(self._run, power, say("orders.a_question"))
        order = Order(
            self._seat.id,
            power.holding.id,
            ability.name,
            tuple(target.id for target in targets),
            choice,
            free,
            tuple(fallback.id for fallback in fallbacks),
            line.standing and ability.timing == "night",
        )
        untimely = self._timed and legality.too_soon_or_late(self._run, power, order)
        if reason := untimely or legality.objection(self._run, power, order):
            raise OrderRefused(Verdict.ILLEGAL, reason)
        return Interpretation(power, order, rest)

    def _aim(self, power: Power, text: str, loosest: Fit) -> tuple[list[Seat], str, str]:
        """The targets and the choice, which may come in either order, and what follows them."""
        words = verbs.choice_words(self._run, power)
        choice, after_choice = orders.take_word(text, words)
        if choice and power.ability.targets and self._names_next(text):
            choice = None
        targets, rest = self._targets(power, after_choice if choice else text, loosest)
        if power.ability.choices and not choice:
            choice, rest = self._choice(power, rest, words)
        return targets, words[choice] if choice else "", rest

    def _free_text(self, power: Power, text: str, line: orders.OrderLine) -> str:
        ability = power.ability
        below = line.below if Tag.LONG in ability.tags else ""
        free = f"{text.lstrip(' ,:;')}\n{below}".strip()
        if not free and Tag.OPTIONAL_TEXT not in ability.tags:
            raise unclear(self._run, power, say("orders.text_missing", what=ability.text))
        return free

    def _fallbacks(self, power: Power, text: str, loosest: Fit) -> tuple[list[Seat], str]:
        fallbacks = []
        while (after := orders.after_else(text)) is not None:
            after = orders.after_verb(after, legality.verbs(self._run, power)) or after
            fallback, text = self._target(power, 0, after, loosest)
            fallbacks.append(fallback)
        return fallbacks, text

    def _names_next(self, text: str) -> bool:
        return bool(self._roster.match_start(text, loosest=Fit.SPELLING)[0].seat)

    def _choice(self, power: Power, text: str, written: Iterable[str]) -> tuple[str, str]:
        choice, rest = orders.take_word(text, written)
        if choice:
            return choice, rest
        words = legality.choices(self._run, power)
        if len(words) == 1 and not text.strip(" .!"):
            return words[0], ""
        if choice := orders.shortened(text, words):
            return choice, ""
        raise which_choice(self._run, power)

    def _targets(self, power: Power, text: str, loosest: Fit) -> tuple[list[Seat], str]:
        ability, targets = power.ability, []
        for place, wanted in enumerate(ability.targets):
            spare = wanted == "self" or place >= len(ability.targets) - ability.optional
            named = orders.take_name(text, self._roster, self._seat.id, (), Fit.SHORT)[0]
            # A misspelt name must not pass for a target left out.
            stray = orders.is_stray(text) and not (ability.text or ability.choices)
            if (
                spare
                and not named.candidates
                and not (stray and not self.by_verb(orders.unjoined(text)))
            ):
                targets += [self._seat] if wanted == "self" else []
                continue
            target, text = self._target(power, place, text, loosest)
            targets.append(target)
        if not ability.targets and not ability.text:
            own, rest = orders.take_name(text, self._roster, self._seat.id, (), Fit.SPELLING)
            text = rest if own.seat == self._seat.id else text
        return targets, text

    def _target(self, power: Power, place: int, text: str, loosest: Fit) -> tuple[Seat, str]:
        fitting = legality.candidates(power.scene(self._run), power.ability.targets[place])
        prefer = [seat.id for seat in fitting]
        match, rest = orders.take_name(text, self._roster, self._seat.id, prefer, loosest)
        if seat := self._run.seat(match.seat):
            return seat, rest
        said = orders.unjoined(text).strip()[:40]
        if match.candidates:
            names = [self._run.seat(key) for key in match.candidates]
            which = say("orders.which_player", text=said, names=names)
            raise OrderRefused(Verdict.AMBIGUOUS, which)
        why = (
            say("orders.no_such_player", text=said) if said else say("orders.name_players", count=1)
        )
        raise unclear(self._run, power, why)

    def _leftover(self, power: Power, rest: str, whole: bool) -> str:
        """A further order, or chatter that casts no doubt on this one."""
        further = orders.unjoined(rest)
        own_name = self._run.role(power.holding).base.casefold()
        # "reveal as mayor" is one order, though "mayor" alone would be another.
        if orders.openings(further)[-1].strip(" .!").casefold() in ("", own_name):
            return ""
        if not whole and self.by_verb(further):
            return further
        if whole or orders.hedges(rest) or self._names_next(further):
            raise self._left_over(power, rest)
        return further

    def _left_over(self, power: Power, rest: str) -> OrderRefused:
        return unclear(self._run, power, say("orders.left_over", text=rest.strip(" ,")[:40]))
