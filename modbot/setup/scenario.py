"""Plays a written scenario through the rules and order parser of a live game."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, ClassVar

from pydantic import TypeAdapter

from modbot.game.engine.cycle import Nights
from modbot.game.engine.referee import Referee, Ruling
from modbot.game.engine.ruling import Death, Offer, Verdict, Votes
from modbot.game.engine.table import Life, Table
from modbot.setup.files import read_toml, suggestion, validate
from modbot.setup.loading import load_setup, referee_for
from modbot.setup.presets import settings_of
from parsers.errors import InputError
from parsers.replies import read_reply

SentMessages = dict[str, str | list[str]]


@dataclass(frozen=True)
class Cycle:
    """A day and the night after it."""

    __pydantic_config__: ClassVar[dict[str, str]] = {"extra": "forbid"}
    day: SentMessages = field(default_factory=dict)
    posts: SentMessages = field(default_factory=dict)
    lynch: str | tuple[str, ...] = ""
    """A list has one name for each of the day's votes."""
    actions: SentMessages = field(default_factory=dict)
    replies: SentMessages = field(default_factory=dict)
    """Answers to questions; those under `host` are the host's, in the order asked."""


@dataclass(frozen=True)
class Scenario:
    __pydantic_config__: ClassVar[dict[str, str]] = {"extra": "forbid"}
    rulebook: str
    players: dict[str, str]
    seed: int | str = 1
    nights: tuple[Cycle, ...] = ()
    choice: SentMessages = field(default_factory=dict)
    """What is sent in the choice before the game."""
    night_zero: SentMessages | None = None
    """The orders of a night before Day 1."""


@dataclass
class CycleReport:
    """What came of one cycle. Players go by name."""

    day_deaths: list[Death] = field(default_factory=list)
    deaths: list[Death] = field(default_factory=list)
    results: dict[str, list[str]] = field(default_factory=dict)
    messages: dict[str, list[str]] = field(default_factory=dict)
    refused: dict[str, str] = field(default_factory=dict)
    questions: list[str] = field(default_factory=list)
    log: list[str] = field(default_factory=list)
    public: list[str] = field(default_factory=list)


def _each(messages: Mapping[str, str | Sequence[str]]) -> Iterator[tuple[str, str]]:
    for name, texts in messages.items():
        for text in [texts] if isinstance(texts, str) else texts:
            yield name, text


class Playthrough:
    """A game played by hand, one cycle at a time. It goes on past a win."""

    def __init__(
        self,
        referee: Referee,
        players: Mapping[str, str],
        seed: object = 1,
        *,
        as_given: bool = True,
    ) -> None:
        if not players:
            raise InputError("players: name at least one.")
        self.referee = referee
        self.ids = {name: str(number) for number, name in enumerate(players, 1)}
        names = {key: name for name, key in self.ids.items()}
        cast = {self.ids[name]: role for name, role in players.items()}
        self.dealt = referee.deal(names, str(seed), cast, as_given=as_given)
        settings = settings_of(referee.setup)
        self.table: Table = replace(
            self.dealt.table, cycle=settings.clock.order, switches=settings.switches.plain
        )
        self._outcome = CycleReport()

    def id(self, name: str) -> str:
        if name not in self.ids:
            raise InputError(f'There is no player "{name}".{suggestion(name, self.ids)}')
        return self.ids[name]

    def name(self, key: str) -> str:
        return self.table.seats[key].name

    def play(self, cycle: Cycle) -> CycleReport:
        outcome = self._outcome = CycleReport()
        host = [text for name, text in _each(cycle.replies) if name == "host" not in self.ids]
        for name, text in reversed(list(_each(cycle.replies))):
            if name != "host" or name in self.ids:
                self._keep(self.referee.answer_early(self.table, self.id(name), text))
        if self.table.skip_day:
            self._night_of(self.referee.begin_night(self.table), cycle.actions, host)
            return outcome
        first, *later = [cycle.lynch] if isinstance(cycle.lynch, str) else cycle.lynch or [""]
        self._day(cycle, first, host)
        while self.table.day_goes_on:
            self._day(Cycle(), later.pop(0) if later else "", host)
        if later:
            raise InputError(f"lynch: Day {self.table.number} has no vote left for {later[0]}.")
        if self.table.night_is_next and self.table.phase == "day":
            self._night_of(self.referee.begin_night(self.table), cycle.actions, host)
        elif cycle.actions and self.table.cycle.night is Nights.NONE:
            raise InputError("actions: this setup has no nights. Give orders under day.")
        return outcome

    def prepare(self, choice: SentMessages, night_zero: SentMessages | None) -> CycleReport | None:
        """Play what comes before Day 1, if anything does."""
        outcome, chooses = self._outcome, self.referee.offers_choice(self.table)
        if choice and not chooses:
            raise InputError("choice: nobody in this cast has a choice to make before the game.")
        if chooses:
            self._night_of(self.referee.begin_choice(self.table), choice, [])
        if night_zero is not None:
            self._night_of(self.referee.begin_night(self.table), night_zero, [])
        return outcome if chooses or night_zero is not None else None

    def _night_of(self, begun: Ruling, actions: SentMessages, host: list[str]) -> None:
        self._keep(begun)
        self._send(actions)
        self._ask(self.referee.close_night(self.table), host)
        self._keep(self.referee.end_night(self.table))

    def _day(self, cycle: Cycle, lynch: str, host: list[str]) -> None:
        referee = self.referee
        ended = self._keep(referee.begin_day(self.table)).ends_day
        for name, text in _each(cycle.posts):
            self._keep(referee.observe(self.table, self.id(name), text))
        target = self.id(lynch) if lynch else None
        ended = self._send(cycle.day) or ended
        if self.table.combined:
            self._send(cycle.actions)
        votes = Votes(needed=len(self.table.living) // 2 + 1)
        for voter in self.table.living if target and not ended else ():
            if voter != target and target in self.table.living:
                votes = Votes({**votes.standing, voter: target}, votes.needed)
                self._keep(referee.votes_changed(self.table, votes))
        condemned = [target] if target and votes.standing else []
        self._ask(referee.close_day(self.table, condemned, votes), host)
        self._keep(referee.end_day(self.table))

    def _send(self, messages: SentMessages) -> bool:
        ends_day = False
        offers: dict[str, Sequence[Offer]] = {}
        for name, text in _each(messages):
            ruling = self._keep(self._deliver(name, text, offers.pop(name, ())))
            ends_day |= ruling.ends_day
            for reply in ruling.replies:
                if reply.verdict is not Verdict.ACCEPTED:
                    self._outcome.refused[name] = str(reply.text)
                    offers[name] = reply.offers
        return ends_day

    def _deliver(self, name: str, text: str, offers: Sequence[Offer]) -> Ruling:
        """A yes, no or number answers the bot's question about the player's last message."""
        seat, votes = self.id(name), Votes(needed=len(self.table.living) // 2 + 1)
        reply = read_reply(text, name) if offers else None
        if reply and not reply.agrees:
            return Ruling(self.table)
        if reply and (place := reply.place_among(len(offers))) is not None:
            del self._outcome.refused[name]
            return self.referee.confirm(self.table, seat, offers[place].value, votes)
        return self.referee.submit(self.table, seat, text, None, votes)

    def _ask(self, ruling: Ruling, host: list[str]) -> None:
        self._keep(ruling)
        for question in ruling.questions:
            asked = self.name(question.seat) if question.seat else "host"
            self._outcome.questions.append(f"{asked}: {question.text} [{question.default}]")
            if question.seat is None and host:
                self._ask(self.referee.answer(self.table, question.key, host.pop(0)), host)

    def _keep(self, ruling: Ruling) -> Ruling:
        outcome, before, self.table = self._outcome, self.table, ruling.table

        def record(death: Death) -> None:
            fate = self.table.seats[death.seat].fate
            at_night = (fate.tick if fate and before.phase == "day" else self.table.tick) % 2
            (outcome.deaths if at_night else outcome.day_deaths).append(death)

        for death in ruling.deaths:
            if death.real:
                record(death)
        told = {death.seat for death in ruling.deaths if death.real}
        for seat in self.table.seats.values():
            fell = seat.life is Life.DEAD and before.seats[seat.id].life is not Life.DEAD
            if seat.fate and fell and seat.id not in told:
                record(Death(seat.id, None, seat.fate.cause, killers=seat.fate.killers))
        for notice in ruling.notices:
            outcome.messages.setdefault(self.name(notice.seat), []).append(str(notice.text))
            if notice.values:
                outcome.results.setdefault(self.name(notice.seat), []).extend(notice.values)
        outcome.log += map(str, ruling.log)
        outcome.public += [*map(self._obituary, ruling.deaths), *map(str, ruling.announcements)]
        outcome.public += [f"{self.name(seat)} is back in the game." for seat in ruling.returned]
        return ruling

    def _obituary(self, death: Death) -> str:
        name = self.name(death.seat)
        if death.missing:
            return f"{name} is missing."
        how = "was lynched" if death.manner == "lynch" else "died"
        line = f"{name} {how}" + (f", and was {death.flip}." if death.flip else ".")
        return f"{line} Last will: {death.will}" if death.will else line

    def report(
        self, outcomes: Sequence[CycleReport], before: CycleReport | None = None
    ) -> dict[str, Any]:
        """The JSON of `modbot resolve`."""
        table, seats = self.table, self.table.seats.values()
        return {
            **({"before": self._night(before)} if before else {}),
            "nights": [self._night(outcome) for outcome in outcomes],
            "alive": [seat.name for seat in seats if seat.life is not Life.DEAD],
            "missing": [seat.name for seat in seats if seat.life is Life.MISSING],
            "factions": {s.name: self.referee.library.faction(s.faction).name for s in seats},
            "items": {s.name: held for s in seats if (held := self.referee.items(table, s.id))},
            "winners": [self.name(key) for key in table.winners],
        }

    def _night(self, outcome: CycleReport) -> dict[str, Any]:
        def fallen(deaths: Sequence[Death]) -> list[dict[str, Any]]:
            return [
                {
                    "player": self.name(d.seat),
                    "flip": d.flip,
                    "killers": [*map(self.name, d.killers)],
                }
                for d in deaths
            ]

        return {
            "day_deaths": fallen(outcome.day_deaths),
            "deaths": fallen(outcome.deaths),
            "results": outcome.results,
            "messages": outcome.messages,
            "refused": outcome.refused,
            "questions": outcome.questions,
            "log": outcome.log,
            "writeup": "\n".join(outcome.public) or "Nobody died.",
        }


def resolve_file(path: Path) -> dict[str, Any]:
    scenario = validate(TypeAdapter(Scenario), read_toml(path), str(path))
    referee = referee_for(load_setup(scenario.rulebook, path.parent))
    try:
        game = Playthrough(referee, scenario.players, scenario.seed)
        before = game.prepare(scenario.choice, scenario.night_zero)
        return game.report([game.play(cycle) for cycle in scenario.nights], before)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
