"""Takes a player's message. What is sure is done, what is likely is offered, and the rest is not.

A message that keeps to the wording on the sender's card is read line by line. Any other is read
whole, since one line may undo another.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, product

from modbot.game.engine.orders import intake, legality, steps
from modbot.game.engine.orders.legality import Power
from modbot.game.engine.orders.meaning import MOST_OPTIONS, Meaning, Meanings
from modbot.game.engine.orders.reader import OrderReader, OrderRefused, roster
from modbot.game.engine.orders.steps import Does, Step
from modbot.game.engine.round import Round
from modbot.game.engine.ruling import Channel, Offer, OrderReply, Verdict
from modbot.game.engine.table import Seat
from modbot.game.roles.tags import Tag
from parsers import orders
from parsers.names import Fit
from parsers.orders.intent import read_intent
from parsers.orders.letter import own_words, unmarked
from parsers.orders.moves import Certainty, Move, MoveKind
from parsers.orders.wishes import Caveat, Gist
from wording import Sentence, Text, say


@dataclass(frozen=True, slots=True)
class _EarlyAnswer:
    text: str


_Finding = Meaning | OrderReply | _EarlyAnswer


def take(
    run: Round, seat: Seat, message: str, channel: Channel | None, *, unsure: bool
) -> list[OrderReply]:
    """A reply for each order, and one for all that needs confirming.

    With no channel, every ability is heard.
    """
    most = {"characters": orders.MAX_ORDER_CHARS, "lines": orders.MAX_ORDER_LINES}
    if len(message) > most["characters"] or len(orders.order_lines(message)) > most["lines"]:
        return [OrderReply(Verdict.INVALID, say("orders.too_long", **most))]
    return _Message(run, seat, channel).take(message, unsure=unsure)


def confirm(run: Round, seat: Seat, offered: str) -> list[OrderReply]:
    """Carry out an `Offer`, if the rules still allow it."""
    return [_carried_out(run, seat, step) for step in steps.decoded(offered)]


def _carried_out(run: Round, seat: Seat, step: Step) -> OrderReply:
    try:
        return intake.carry_out_step(run, seat, step)
    except OrderRefused as refusal:
        return refusal.reply


def _in_words(run: Round, step: Step) -> Sentence:
    if step.does is Does.PASS:
        return say("orders.option_pass")
    words = intake.in_words(run, step.orders)
    return say("orders.option_cancel", orders=words) if step.does is Does.CANCEL else words[0]


def _asking(run: Round, doubts: Sequence[Meaning], why: Text) -> OrderReply:
    readings = islice(product(*(doubt.options for doubt in doubts)), MOST_OPTIONS)
    offers = tuple(
        Offer(say("orders.several", orders=[_in_words(run, s) for s in each]), steps.encoded(each))
        for each in readings
    )
    question = say("proposals.question", options=[offer.words for offer in offers])
    return OrderReply(Verdict.AMBIGUOUS, say("orders.asking", why=why, question=question), offers)


def _is_sudden(power: Power) -> bool:
    """A shot by day, which its holder may well take to be made in the thread."""
    return power.ability.timing == "now" and power.ability.nature == "destructive"


def _sure(step: Step) -> Meaning:
    return Meaning((step,), sure=True)


def _as_one_choice(findings: Sequence[_Finding]) -> list[_Finding]:
    doubts = [each for each in findings if isinstance(each, Meaning) and not each.sure]
    options = tuple(option for doubt in doubts for option in doubt.options)
    rest = [each for each in findings if each not in doubts]
    return [*rest, Meaning(options, sure=False)] if options else rest


class _Message:
    def __init__(self, run: Round, seat: Seat, channel: Channel | None) -> None:
        self._run, self._seat, self._channel = run, seat, channel
        self._in_thread = channel is Channel.THREAD
        self._powers = [
            power
            for power in legality.powers(run, seat)
            if not self._in_thread or power.ability.channel != "private" or _is_sudden(power)
        ]
        self._reader = OrderReader(run, seat, self._powers, timed=True)
        self._why = say("orders.unsure")

    @cached_property
    def _bare(self) -> list[Power]:
        """The powers that a name alone may stand for."""
        return [
            power
            for power in self._powers
            if not self._in_thread
            and (power.ability.shared or self._channel is not Channel.CHAT)
            and power.ability.timing != "now"
            and not (legality.untimely(self._run, power) or legality.unusable(self._run, power))
        ]

    def take(self, message: str, *, unsure: bool) -> list[OrderReply]:
        prose, written = self._parted(message)
        findings = [*self._read(prose, guessing=not written), *written]
        findings = [self._unless_a_pass(finding) for finding in findings]
        # In the thread, "let's kill Bob" may only be a call for votes.
        if unsure or (self._in_thread and any(map(orders.has_preamble, message.splitlines()))):
            findings = [replace(f, sure=False) if isinstance(f, Meaning) else f for f in findings]
        return self._answered(findings) or [self._unknown(message)]

    def _answered(self, findings: Sequence[_Finding]) -> list[OrderReply]:
        replies = [self._settled(f) for f in findings if not isinstance(f, Meaning) or f.sure]
        doubts = [f for f in findings if isinstance(f, Meaning) and not f.sure]
        remarks = (f.remark for f in findings if isinstance(f, Meaning) and f.sure and f.remark)
        replies += [OrderReply(Verdict.ACCEPTED, remark) for remark in remarks]
        if doubts:
            replies.append(_asking(self._run, doubts, self._why))
        return replies

    def _read(self, prose: str, *, guessing: bool) -> list[_Finding]:
        if (findings := self._in_form(prose)) is not None:
            return findings
        text = own_words(prose, self._is_sender)
        findings = self._in_form(text) if text != prose else None
        return self._whole(text, guessing=guessing) if findings is None else findings

    def _unless_a_pass(self, finding: _Finding) -> _Finding:
        """A player may be called Nobody, or Skip."""
        if not isinstance(finding, Meaning) or not finding.sure:
            return finding
        (step,), seats = finding.options, self._run.table.seats
        targets = step.orders[0].targets if step.does is Does.ORDER and self._channel else ()
        if not any(orders.is_pass(seats[key].name) for key in targets):
            return finding
        standing = intake.withdrawable(self._run, self._seat, [])
        return Meaning((step, Step(Does.PASS, standing)), sure=False)

    def _is_sender(self, name: str) -> bool:
        return roster(self._run).match(name, loosest=Fit.PART).seat == self._seat.id

    def _settled(self, finding: _Finding) -> OrderReply:
        if isinstance(finding, _EarlyAnswer):
            intake.answer_early(self._run, self._seat, finding.text)
            return OrderReply(Verdict.ACCEPTED, say("orders.early_answer", answer=finding.text))
        if isinstance(finding, Meaning):
            return _carried_out(self._run, self._seat, finding.options[0])
        return finding

    def _unknown(self, message: str) -> OrderReply:
        able = [power for power in self._powers if not legality.unusable(self._run, power)]
        able = [
            power for power in able if power.ability.shared or self._channel is not Channel.CHAT
        ]
        usages = legality.usages(self._run, able)
        text = " ".join(own_words(message).split())[:80]
        unknown = say("orders.unknown", text=text, usages=usages)
        return OrderReply(Verdict.INVALID, unknown)

    def _in_place(self, meaning: Meaning) -> Meaning:
        """An ability is used where its card says."""
        wrong = "private" if self._in_thread else "thread"
        for step in meaning.options if self._channel else ():
            power = legality.power_of(self._run, step.orders[0])
            if power and power.ability.channel == wrong:
                facts = {"text": _in_words(self._run, step), "in_thread": self._in_thread}
                raise OrderRefused(Verdict.ILLEGAL, say("orders.wrong_place", **facts))
        return meaning

    def _parted(self, message: str) -> tuple[str, list[_Finding]]:
        """Takes out the orders that end in free text, whose words are not the bot's to read."""
        prose: list[str] = []
        written: list[_Finding] = []
        wordy = any(power.ability.text for power in self._powers)
        lines = message.split("\n")
        for number, text in enumerate(lines):
            line = next(iter(orders.order_lines(unmarked(text))), None)
            line = line and replace(line, below=orders.unquoted("\n".join(lines[number + 1 :])))
            if line and (answer := self._early_answer(line.text)):
                written.append(_EarlyAnswer(answer))
            elif line and wordy and (found := self._with_text(line)):
                written.append(found[0])
                if found[1]:
                    break
            else:
                prose.append(text)
        return "\n".join(prose), written

    def _early_answer(self, text: str) -> str | None:
        if self._channel in (Channel.THREAD, Channel.CHAT):
            return None
        held = (self._run.role(h) for h in self._seat.holdings if h.origin != "condition")
        asking = [role.base for role in held if Tag.ASKS in role.tags and not role.hidden]
        start = orders.openings(text)[-1]
        answer = orders.after_answer(start) or orders.after_verb(start, asking)
        return answer if answer and not self._reader.by_verb(text) else None

    def _with_text(self, line: orders.OrderLine) -> tuple[_Finding, bool] | None:
        """The order, if it is one with text, and whether that runs to the message's end."""
        named = [power.ability for power, _ in self._reader.by_verb(line.text)]
        if not any(ability.text for ability in named):
            return None
        try:
            reading = self._reader.read(line)
            ability = reading.power.ability
            found = self._in_place(_sure(Step(Does.ORDER, (reading.order,))))
        except OrderRefused as refusal:
            return (refusal.reply, False) if all(ability.text for ability in named) else None
        return (found, Tag.LONG in ability.tags) if ability.text else None

    def _in_form(self, prose: str) -> list[_Finding] | None:
        """None unless every line is an order as the card words it, with nothing left over."""
        lines, found = orders.order_lines(prose), list[_Finding]()
        bare = self._bare if len(lines) == 1 else []
        while lines:
            if len(found) > orders.MAX_ORDER_LINES:
                return None
            line = lines.pop(0)
            number = self._run.table.number
            if orders.names_other_night(line.text, number) or orders.is_roundabout(line.text):
                return None
            try:
                reading = self._reader.read(line, bare=bare, strict=True)
                found.append(self._in_place(_sure(Step(Does.ORDER, (reading.order,)))))
            except OrderRefused:
                return None
            lines[:0] = [replace(line, text=reading.rest)] if reading.rest else []
        return found

    def _whole(self, text: str, *, guessing: bool) -> list[_Finding]:
        meanings = Meanings(self._run, self._seat, self._powers, self._bare)
        intent = read_intent(text, meanings.sender)
        if self._in_thread:
            wishes = [wish for wish in intent.wishes if wish.abilities and wish.certainty]
            intent = Gist([wish if wish.exact else wish.doubted() for wish in wishes])
        if intent.caveat is Caveat.CONDITION:
            self._why = say("orders.conditional")
        found: list[_Finding | None] = []
        if withdrawal := intent.withdrawal:
            # "No block, kill Bob" is no pass.
            aside = replace(withdrawal, act=MoveKind.RULE_OUT) if intent.wishes else withdrawal
            found.append(meanings.of_withdrawal(aside))
        for wish in (wish for wish in intent.wishes if guessing or wish.certainty):
            try:
                meaning = meanings.of_wish(wish)
                found.append(meaning and self._in_place(meaning))
            except OrderRefused as refusal:
                found.append(refusal.reply)
        findings = [finding for finding in found if finding]
        if intent.either:
            findings = _as_one_choice(findings)
        return findings or self._explained(intent, meanings, text)

    def _explained(self, intent: Gist, meanings: Meanings, text: str) -> list[_Finding]:
        """Why a message that is about an order gives none."""
        if self._in_thread:
            return []
        if intent.taken_back:
            earlier = meanings.of_withdrawal(Move(MoveKind.CANCEL, Certainty.LIKELY))
            return [earlier or OrderReply(Verdict.AMBIGUOUS, say("orders.taken_back"))]
        if intent.caveat is Caveat.OTHER_TIME and self._powers:
            return [OrderReply(Verdict.AMBIGUOUS, say("orders.other_time"))]
        lines = orders.order_lines(text)
        if len(lines) == 1 and not intent.withdrawal and self._reader.by_verb(lines[0].text):
            return self._as_if_in_form(lines[0])
        lacking = meanings.lacking_names(intent.unaimed) if intent.unaimed is not None else None
        return [lacking.reply] if lacking else []

    def _as_if_in_form(self, line: orders.OrderLine) -> list[_Finding]:
        """It opens with one of the card's verbs, so the card can say what is amiss."""
        try:
            order = self._reader.read(line).order
            return [self._in_place(Meaning((Step(Does.ORDER, (order,)),), sure=False))]
        except OrderRefused as refusal:
            return [] if line.text.endswith("?") else [refusal.reply]
