"""Chooses, among what a player can legally order, what a freely worded message may mean."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice, permutations, product

from modbot.game.engine import switches
from modbot.game.engine.orders import intake, legality, reader, verbs
from modbot.game.engine.orders.legality import Power
from modbot.game.engine.orders.reader import OrderRefused
from modbot.game.engine.orders.steps import Does, Step
from modbot.game.engine.round import Round
from modbot.game.engine.ruling import Verdict
from modbot.game.engine.table import Order, Seat
from parsers.errors import InputError
from parsers.orders.moves import Certainty, Move, MoveKind
from parsers.orders.wishes import WantedOrder
from parsers.orders.words import SenderView, Token, spelt
from wording import Text, say

MOST_OPTIONS = 6
_MOST_TRIES = 40


@dataclass(frozen=True, slots=True)
class Meaning:
    options: tuple[Step, ...]
    sure: bool
    remark: Text = ""
    """On a part of the message that has no effect."""


class Meanings:
    """It looks at the sender's own card and at public facts, and at nothing else."""

    def __init__(self, run: Round, seat: Seat, powers: Sequence[Power], bare: Sequence[Power]):
        """`bare` are the powers that a name alone may stand for."""
        self._run, self._seat = run, seat
        wordless = [power for power in powers if not power.ability.text]
        # Where two cards do the same, the one that is not used up by it goes first.
        self._powers = sorted(wordless, key=lambda power: power.ability.shots is not None)
        self._bare = [p for p in self._powers if p in bare and legality.named_slots(p.ability)]
        self.sender = SenderView(
            seat.id,
            reader.roster(run),
            tuple(verbs.usable(run, power) for power in self._powers),
            run.table.living,
            {twin.seat.id for power in self._powers for twin in self._twins(power)},
            run.table.number,
        )

    def _twins(self, power: Power) -> list[Power]:
        """A faction's ability in the hands of its other members."""
        run, name = self._run, power.ability.name
        allies = (s for s in run.living if power.ability.shared and run.allied(self._seat, s))
        held = (p for ally in allies if ally is not self._seat for p in legality.powers(run, ally))
        return [twin for twin in held if twin.ability.name == name]

    def _named(self, places: frozenset[int]) -> list[Power]:
        return [self._powers[place] for place in sorted(places)]

    def _is_ready(self, power: Power) -> bool:
        return not (legality.untimely(self._run, power) or legality.unusable(self._run, power))

    def of_wish(self, wish: WantedOrder) -> Meaning | None:
        """Raises `OrderRefused` for what is plainly an order, but none that can be given."""
        powers = self._named(wish.abilities) or self._bare
        found: dict[tuple[object, ...], tuple[Power, Order]] = {}
        refusals = []
        for power in powers:
            try:
                for order in self._legal(power, wish):
                    key = (legality.verbs(self._run, power)[0], order.targets, order.choice)
                    found.setdefault(key, (power, order))
            except OrderRefused as refusal:
                refusals.append(refusal)
        if found:
            sure = len(found) == 1 and self._is_sure(wish, next(iter(found.values()))[0])
            orders = [self._delegated(wish, *pair) for pair in found.values()]
            options = tuple(Step(Does.ORDER, (order,)) for order in orders[:MOST_OPTIONS])
            unheeded = wish.performer not in (None, orders[0].seat)
            return Meaning(options, sure, say("orders.no_performer") if unheeded else "")
        if refusals and wish.certainty is not Certainty.GUESS:
            raise next((r for r in refusals if r.reply.verdict is Verdict.ILLEGAL), refusals[0])
        return None

    def _is_sure(self, wish: WantedOrder, power: Power) -> bool:
        """What cannot be taken back needs a plain verb, and names that are spelt right."""
        names = self._aimed_at(power, wish)
        spare = len(names) > len(legality.named_slots(power.ability))
        settled = all(len(name.seats) == 1 for name in names) and not spare
        final = power.ability.timing == "now"
        return wish.certainty is Certainty.SURE and settled and (wish.exact or not final)

    def _aimed_at(self, power: Power, wish: WantedOrder) -> list[Token]:
        aims = legality.named_slots(power.ability)
        return [name for name in wish.names if aims or name.seats != (self._seat.id,)]

    def _legal(self, power: Power, wish: WantedOrder) -> list[Order]:
        run, ability = self._run, power.ability
        blank = Order(self._seat.id, power.holding.id, ability.name)
        fallbacks = tuple(name.seats[0] for name in wish.fallbacks)
        standing = wish.standing and ability.timing == "night"
        blank = replace(blank, fallbacks=fallbacks, standing=standing)
        if reason := legality.unusable(run, power) or legality.too_soon_or_late(run, power, blank):
            raise OrderRefused(Verdict.ILLEGAL, reason)
        tries = [
            replace(blank, targets=targets, choice=choice)
            for targets, choice in islice(self._details(power, wish), _MOST_TRIES)
        ]
        reasons = [legality.objection(run, power, order) for order in tries]
        if all(reasons):
            raise OrderRefused(Verdict.ILLEGAL, next(filter(None, reasons)))
        return [order for order, reason in zip(tries, reasons, strict=True) if not reason]

    def _details(self, power: Power, wish: WantedOrder) -> Iterator[tuple[tuple[str, ...], str]]:
        if not wish.repeats:
            return product(self._aims(power, wish), self._choices(power, wish))
        last = [order for order in self._run.table.last_orders if self._was_for(power, order)]
        if not last:
            usage = legality.usage_of(self._run, power)
            raise OrderRefused(Verdict.AMBIGUOUS, say("orders.no_last_order", usage=usage))
        return ((order.targets, order.choice) for order in last)

    def _was_for(self, power: Power, order: Order) -> bool:
        return any(each.gave(order) for each in (power, *self._twins(power)))

    def _aims(self, power: Power, wish: WantedOrder) -> Iterator[tuple[str, ...]]:
        ability, names = power.ability, self._aimed_at(power, wish)
        slots = len(legality.named_slots(ability))
        if len(names) < slots - ability.optional:
            count = slots - ability.optional
            raise reader.unclear(self._run, power, say("orders.name_players", count=count))
        # Where each name has its own part to play and the words do not say which, offer both ways.
        open_order = not wish.in_order and len(set(legality.named_slots(ability))) > 1
        for chosen in (permutations if open_order else combinations)(names, min(slots, len(names))):
            for seats in product(*(name.seats for name in chosen)):
                left = list(seats)
                yield tuple(
                    self._seat.id if wanted == "self" else left.pop(0)
                    for wanted in ability.targets
                    if left or wanted == "self"
                )

    def _choices(self, power: Power, wish: WantedOrder) -> list[str]:
        if not power.ability.choices:
            return [""]
        words = verbs.choice_words(self._run, power)
        said = [choice for word, choice in words.items() if spelt(word) in wish.choices]
        choices = list(dict.fromkeys(said or words.values()))
        if not choices or (len(choices) > MOST_OPTIONS and not said):
            raise reader.which_choice(self._run, power)
        return choices

    def _may_delegate(self, power: Power) -> bool:
        ability = power.ability
        return self._run.table.switches.name_killer and ability.shared and not ability.performer

    def _delegated(self, wish: WantedOrder, power: Power, order: Order) -> Order:
        """A named performer makes the order theirs, unless the rules say who carries it out."""
        member = self._run.seat(wish.performer)
        if member is None or member is self._seat or not self._may_delegate(power):
            return order
        try:
            theirs = switches.made_by(self._run, power, order, member)[1]
        except InputError as error:
            raise OrderRefused(Verdict.ILLEGAL, error.text) from None
        return replace(theirs, sender=order.seat)

    def of_withdrawal(self, move: Move) -> Meaning | None:
        standing = intake.withdrawable(self._run, self._seat, self._named(move.abilities))
        sure = move.certainty is Certainty.SURE
        if move.act is MoveKind.PASS:
            able = sure or any(map(self._is_ready, self._powers))
            return Meaning((Step(Does.PASS, standing),), sure) if able else None
        seats = {seat for name in move.names for seat in name.seats}
        meant = tuple(order for order in standing if not seats or seats & set(order.targets))
        if move.act is MoveKind.CANCEL and standing and not meant:
            return Meaning((Step(Does.CANCEL, standing),), sure=False)
        if meant or (sure and move.act is MoveKind.CANCEL):
            return Meaning((Step(Does.CANCEL, meant),), sure)
        return None

    def lacking_names(self, places: frozenset[int]) -> OrderRefused | None:
        """For an ability that was ordered on nobody."""
        for power in filter(self._is_ready, self._named(places) or self._bare):
            count = len(legality.named_slots(power.ability)) - power.ability.optional
            return reader.unclear(self._run, power, say("orders.name_players", count=count))
        return None
