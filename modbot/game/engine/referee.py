"""The rules of roles behind one door. Every step takes a table and returns a new one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from modbot.game.chance import Chance
from modbot.game.day.powers import VotePower
from modbot.game.engine import (
    autoplay,
    cards,
    dealing,
    deaths,
    disclosure,
    holdings,
    phases,
    pregame,
    standing,
    titles,
)
from modbot.game.engine.orders import answers, intake, legality, messages, targets
from modbot.game.engine.orders.verbs import OrderVerbs, verbs_of
from modbot.game.engine.round import Round
from modbot.game.engine.ruling import (
    Channel,
    Chat,
    Death,
    Notice,
    OrderReply,
    Question,
    RoleCard,
    Verdict,
    Votes,
)
from modbot.game.engine.scene import Happening
from modbot.game.engine.table import Holding, Seat, Table
from modbot.game.engine.triggers import fire
from modbot.game.ids import SeatId
from modbot.game.roles.library import Library
from modbot.game.roles.schema import Setup
from modbot.game.roles.vocabulary import Vocabulary
from parsers import orders
from parsers.errors import InputError
from wording import Text, say

_NO_VOTES = Votes()


@dataclass(frozen=True, slots=True)
class Ruling:
    """What a step decided. `announcements` are public; `log` is for the host alone."""

    table: Table
    deaths: Sequence[Death] = ()
    returned: Sequence[SeatId] = ()
    announcements: Sequence[Text] = ()
    notices: Sequence[Notice] = ()
    log: Sequence[Text] = ()
    questions: Sequence[Question] = ()
    """Those not asked before; `table.asked` has all that are open."""
    replies: Sequence[OrderReply] = field(default=())
    ends_day: bool = False
    natures: frozenset[str] = frozenset()
    """Of the actions that set out unhindered."""
    survivors: Sequence[SeatId] = ()
    """Those on whom a kill was stopped."""


def _ruling(run: Round) -> Ruling:
    phases.remember(run)
    return Ruling(
        run.table,
        run.deaths,
        run.returned,
        run.announcements,
        run.notices,
        run.log,
        ends_day=run.ends_day,
        natures=frozenset(a.ability.nature for a in run.agenda.done if not a.failed) - {""},
        survivors=run.survivors,
    )


class Referee:
    """Pure: it never changes a table that it is given. Bad input raises `InputError`."""

    def __init__(self, setup: Setup, words: Vocabulary) -> None:
        self.setup = setup
        self.library = Library(setup, words)

    def _look(self, table: Table) -> Round:
        return Round(self.library, table)

    def _step(self, table: Table, step: Callable[[Round], object]) -> Ruling:
        run = Round(self.library, table.copy())
        step(run)
        return _ruling(run)

    def _change(self, table: Table, seat: SeatId, step: Callable[[Round, Seat], object]) -> Ruling:
        def change(run: Round) -> None:
            step(run, run.table.seats[seat])
            phases.finish(run)

        return self._step(table, change)

    def deal(
        self,
        names: Mapping[SeatId, str],
        seed: str,
        cast: Mapping[SeatId, str] | None = None,
        *,
        as_given: bool = False,
    ) -> Ruling:
        """Deal by the seed, or as `cast` says. With `as_given`, no packs are dealt besides."""
        table = Table(seed, {key: Seat(key, name) for key, name in names.items()})
        table.data = {"as_given": True} if as_given else {}
        return self._step(table, lambda run: dealing.deal(run, cast))

    def begin_choice(self, table: Table) -> Ruling:
        """The choice before the game, which is closed and ended as a night is."""
        return self._step(table, phases.begin_choice)

    def offers_choice(self, table: Table) -> bool:
        return "pregame" in self._look(table).heard

    def begin_day(self, table: Table) -> Ruling:
        return self._step(table, phases.begin_day)

    def begin_night(self, table: Table) -> Ruling:
        """Straight after the deal this is Night 0; straight after a night, it skips the day."""
        return self._step(table, phases.begin_night)

    def close_day(self, table: Table, condemned: Sequence[SeatId], votes: Votes) -> Ruling:
        """Open twilight, with the questions that the lynch will raise."""
        return self._asking(self._step(table, lambda run: phases.close_day(run, condemned, votes)))

    def end_day(self, table: Table, leaving: Sequence[SeatId] = ()) -> Ruling:
        """`leaving` are out on strikes."""
        return self._step(table, lambda run: phases.end_day(run, leaving))

    def close_night(self, table: Table) -> Ruling:
        """Close the orders, with the questions that resolving them will raise."""
        return self._asking(Ruling(replace(table.copy(), closed=True)))

    def end_night(self, table: Table, leaving: Sequence[SeatId] = ()) -> Ruling:
        return self._step(table, lambda run: phases.end_night(run, leaving))

    def _rehearse(self, table: Table) -> Round:
        run = Round(self.library, table.copy())
        (phases.end_night if table.phase == "night" else phases.end_day)(run)
        return run

    def _asking(self, ruling: Ruling) -> Ruling:
        table = ruling.table
        known = {question.key for question in table.asked}
        new = [
            question for question in self._rehearse(table).questions if question.key not in known
        ]
        table.asked += tuple(new)
        return replace(ruling, questions=new)

    def submit(
        self,
        table: Table,
        seat: SeatId,
        text: str,
        channel: Channel | None = Channel.PRIVATE,
        votes: Votes = _NO_VOTES,
        *,
        unsure: bool = False,
    ) -> Ruling:
        """Take a player's message. With no channel, abilities of every channel are heard.

        With `unsure`, orders are offered for confirming and none is taken.
        """
        if table.choosing:
            return self._pick(table, seat, text)
        own = [question for question in table.asked if question.seat == seat]
        refused = None
        if channel in (Channel.PRIVATE, None) and text.strip() and not unsure:
            for question in sorted(own, key=lambda question: question.key in table.answers):
                answer = answers.answer_in(self._look(table), table.seats[seat], question, text)
                ruling = self.answer(table, question.key, answer)
                if ruling.table is not table:
                    return ruling
                refused = refused or ruling
        ruling = self._hear(
            table,
            votes,
            lambda run: messages.take(run, run.table.seats[seat], text, channel, unsure=unsure),
        )
        return refused if refused and ruling.table is table else ruling

    def confirm(self, table: Table, seat: SeatId, offered: str, votes: Votes = _NO_VOTES) -> Ruling:
        """Carry out the `value` of an `Offer` that this seat was made."""
        return self._hear(
            table, votes, lambda run: messages.confirm(run, run.table.seats[seat], offered)
        )

    def _hear(
        self, table: Table, votes: Votes, take: Callable[[Round], list[OrderReply]]
    ) -> Ruling:
        run = Round(self.library, table.copy())
        if table.phase == "day" and not table.closed:
            phases.count_votes(run, votes)
        replies = take(run)
        if all(reply.verdict is not Verdict.ACCEPTED for reply in replies):
            return Ruling(table, replies=replies)
        if run.agenda.done:
            phases.finish(run)
        ruling = replace(_ruling(run), replies=replies)
        return self._asking(ruling) if table.closed else ruling

    def _pick(self, table: Table, seat: SeatId, text: str) -> Ruling:
        run = Round(self.library, table.copy())
        reply = pregame.take(run, run.table.seats[seat], text)
        return Ruling(run.table if reply.verdict is Verdict.ACCEPTED else table, replies=[reply])

    def answer(self, table: Table, key: str, text: str) -> Ruling:
        """Answer an open question. A bad answer changes nothing, and the reply says why."""
        if all(question.key != key for question in table.asked):
            return Ruling(
                table, replies=[OrderReply(Verdict.ILLEGAL, say("orders.question_closed"))]
            )
        answered = table.copy()
        answered.answers[key] = text
        if reason := self._rehearse(answered).bad_answers.get(key):
            return Ruling(table, replies=[OrderReply(Verdict.AMBIGUOUS, reason)])
        reply = OrderReply(Verdict.ACCEPTED, say("orders.answer_stands", answer=text))
        return self._asking(Ruling(answered, replies=[reply]))

    def answer_early(self, table: Table, seat: SeatId, text: str) -> Ruling:
        return self._step(table, lambda run: intake.answer_early(run, run.table.seats[seat], text))

    def _notice(self, table: Table, event: str, step: Callable[[Round], object]) -> Ruling:
        """A step that most games have no trigger for, and that then returns the same table."""
        if event not in self._look(table).heard:
            return Ruling(table)
        run = Round(self.library, table.copy())
        step(run)
        if not run.counts["triggers",]:
            return Ruling(table)
        phases.finish(run)
        return _ruling(run)

    def observe(self, table: Table, seat: SeatId, text: str, post: str = "") -> Ruling:
        """Let roles read a living player's public post."""

        def read(run: Round) -> None:
            fire(run, Happening("posted", run.table.seats[seat], values=[text, post]))

        return self._notice(table, "posted", read)

    def votes_changed(self, table: Table, votes: Votes) -> Ruling:
        def count(run: Round) -> None:
            phases.count_votes(run, votes)
            for seat in run.living:
                if seat.id in votes.standing.values():
                    fire(run, Happening("voted", seat))

        return self._notice(table, "voted", count)

    def remove(self, table: Table, seat: SeatId, cause: str = "modkill") -> Ruling:
        return self._change(table, seat, lambda run, s: deaths.doom(run, s, cause, manner=cause))

    def revive(self, table: Table, seat: SeatId) -> Ruling:
        return self._change(table, seat, deaths.bring_back)

    def recast(self, table: Table, seat: SeatId, role: str) -> Ruling:
        def recast(run: Round, own: Seat) -> None:
            before = set(own.holdings)
            dealing.cast_as(run, own, role)
            dealing.bind_all(run, own)
            holdings.greet(run, own, [h for h in own.holdings if h not in before])

        return self._change(table, seat, recast)

    def give(self, table: Table, seat: SeatId, item: str) -> Ruling:
        like = Holding(0, self.library.role(item).name)
        return self._change(table, seat, lambda run, own: holdings.gain(run, own, like))

    def take(self, table: Table, seat: SeatId, item: str) -> Ruling:
        def take(run: Round, own: Seat) -> None:
            base = self.library.role(item).base
            held = [holding for holding in own.holdings if run.role(holding).base == base]
            if not held:
                raise InputError(say("host_corrections.not_held", name=own, item=base))
            holdings.lose(own, held[:1])

        return self._change(table, seat, take)

    def rename(
        self, table: Table, seat: SeatId, name: str, nicknames: Sequence[str] = ()
    ) -> Ruling:
        renamed = table.copy()
        renamed.seats[seat].name, renamed.seats[seat].nicknames = name, tuple(nicknames)
        return Ruling(renamed)

    def spend(self, table: Table, seat: SeatId, ability: str, times: int = 1) -> Ruling:
        """Count uses that were made before the bot took over."""

        def spend(run: Round, own: Seat) -> None:
            named = [
                (power.holding, power.ability.name)
                for power in legality.powers(run, own)
                if orders.after_verb(ability, legality.verbs(run, power)) == ""
            ] + [(h, "") for h in own.holdings if run.role(h).base.casefold() == ability.casefold()]
            if not named:
                raise InputError(say("host_corrections.no_ability", name=own, ability=ability))
            for _ in range(times):
                named[0][0].spend(-2, named[0][1])

        return self._change(table, seat, spend)

    def card(self, table: Table, seat: SeatId) -> RoleCard:
        return cards.card(self._look(table), table.seats[seat])

    def sample_card(self) -> RoleCard:
        """A plain Town card, which is published so that nobody can be proved by its wording."""
        table = self.deal({"1": "you"}, "", {"1": self.setup.sample}).table
        return replace(self.card(table, "1"), knowledge=())

    def public_roles(self, players: int | None = None) -> list[Text]:
        return disclosure.public_roles(self.setup, players)

    def explained_roles(self, players: int | None = None) -> list[Text]:
        return disclosure.explained_roles(self.library, players)

    def may_bend_votes(self) -> bool:
        return disclosure.may_bend_votes(self.library)

    def role_names(self) -> list[str]:
        return disclosure.role_names(self.setup)

    def table_sizes(self) -> list[int]:
        return dealing.table_sizes(self.setup)

    def status(self, table: Table, seat: SeatId) -> Sequence[Text]:
        if table.choosing:
            return [pregame.status(self._look(table), table.seats[seat])]
        return cards.status(self._look(table), table.seats[seat])

    def targets(self, table: Table, seat: SeatId) -> Sequence[Text]:
        return targets.describe(self._look(table), table.seats[seat])

    def verbs(self, table: Table, seat: SeatId) -> OrderVerbs:
        return verbs_of(self._look(table), table.seats[seat])

    def idle(self, table: Table) -> list[SeatId]:
        return (pregame.undecided if table.choosing else cards.idle)(self._look(table))

    def powers(self, table: Table) -> dict[SeatId, VotePower]:
        run = self._look(table)
        return {seat.id: standing.vote_power(run, seat) for seat in run.living}

    def chats(self, table: Table) -> list[Chat]:
        return standing.chats(self._look(table))

    def roles(self, table: Table) -> dict[SeatId, str]:
        run = self._look(table)
        return {seat.id: titles.title(run, seat, whole=True) for seat in run.seats}

    def careers(self, table: Table) -> dict[SeatId, Text]:
        run = self._look(table)
        return {seat.id: titles.career(run, seat) for seat in run.seats}

    def items(self, table: Table, seat: SeatId) -> list[str]:
        run = self._look(table)
        return [run.role(holding).base for holding in holdings.items(run, table.seats[seat])]

    def random_orders(
        self, table: Table, seat: SeatId, seed: str, votes: Votes = _NO_VOTES
    ) -> list[tuple[Channel, str]]:
        """Legal orders and answers, as a scripted player would type them. Long texts come last."""
        run, chance = Round(self.library, table.copy()), Chance(seed)
        if table.choosing:
            pick = pregame.random_pick(run, run.table.seats[seat], chance)
            return [(Channel.PRIVATE, pick)] if pick else []
        if table.phase == "day" and not table.closed:
            phases.count_votes(run, votes)
        unanswered = [q for q in table.asked if q.seat == seat and q.key not in table.answers]
        if unanswered:
            return [(Channel.PRIVATE, autoplay.random_answer(run, q, chance)) for q in unanswered]
        drawn = autoplay.random_orders(run, run.table.seats[seat], chance)
        return [
            (
                Channel.THREAD if power.ability.channel == "thread" else Channel.PRIVATE,
                autoplay.order_text(run, power, order),
            )
            for power, order in sorted(drawn, key=lambda pair: "long" in pair[0].ability.tags)
        ]
