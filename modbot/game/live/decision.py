"""One input being decided: the events so far, and the state as they leave it."""

from copy import copy
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any

from modbot.game.chance import Chance
from modbot.game.day.ledger import Day, Vote
from modbot.game.day.powers import VotePower
from modbot.game.day.tally import tally
from modbot.game.engine.referee import Referee
from modbot.game.engine.ruling import Votes
from modbot.game.engine.table import Table
from modbot.game.ids import NO_LYNCH, SeatId
from modbot.game.live.events import Event
from modbot.game.live.events.public import PostsSeen, SeatChange, SeatChanged, Seated
from modbot.game.live.events.secret import Alerted, Dequeued, Marked, Queued, TableChanged, Told
from modbot.game.live.plan import Entrant
from modbot.game.live.settings import Settings
from modbot.game.live.state import State
from modbot.game.live.state.conduct import Ballot
from modbot.game.live.state.marks import Counted, Mark, Once
from modbot.game.live.state.patch import changes
from modbot.game.live.state.public import Phase, Public, Stage
from modbot.game.live.state.secret import Item, Secret
from parsers.errors import InputError
from parsers.names import Roster
from parsers.posts import Account
from parsers.votes.talk import RECENT_POSTS, NearbyPost, Talk, remark
from wording import Text, say


@dataclass(frozen=True, slots=True)
class EditedVote:
    """A vote that was first seen already edited."""

    post: str
    edited: datetime
    earlier: str
    """Its author's target before it."""


@dataclass(frozen=True, slots=True)
class _SeenPost:
    post: str
    seat: SeatId | None
    time: datetime
    html: str


@lru_cache(maxsize=64)
def _roster_of(holders: tuple[tuple[SeatId, Entrant], ...]) -> Roster:
    """Kept from one decision to the next, with all that it has worked out."""
    return Roster(
        {seat: [*h.former, *(account.name for account in h.accounts[::-1])] for seat, h in holders},
        {seat: holder.nicknames for seat, holder in holders},
    )


class Decision:
    """`now` is when the game learns of things and announces them; `moment`, when they happened."""

    def __init__(self, state: State, now: datetime, referee: Referee | None) -> None:
        self.state = state
        self.now = self.moment = now
        self.events: list[Event] = []
        self.recount: datetime | None = None
        """From this moment on, the votes may have ended the day."""
        self.day_cut_short = False
        """An ability ended the day."""
        self.touched = False
        """Roles, seats or the phase changed, and the chats may have to follow."""
        self.reedited: dict[SeatId, EditedVote] = {}
        self.passages: dict[SeatId, set[str]] = {}
        """The wording by which each seat's role PM would be known if quoted."""
        self._referee = referee
        self._table: Table | None = None
        self._table_changed = False
        self._powers: dict[SeatId, VotePower] | None = None
        self._roster: Roster | None = None
        self._seen: list[_SeenPost] = []

    @property
    def public(self) -> Public:
        return self.state.public

    @property
    def secret(self) -> Secret:
        return self.state.secret

    @property
    def settings(self) -> Settings:
        return self.state.public.settings

    @property
    def phase(self) -> Phase:
        return self.state.public.phase

    @property
    def chance(self) -> Chance:
        return Chance(self.secret.seed)

    @property
    def knows_roles(self) -> bool:
        return self._referee is not None

    @property
    def referee(self) -> Referee:
        if self._referee is None:
            raise InputError(say("host_commands.count_only"))
        return self._referee

    @property
    def table(self) -> Table:
        if self._table is None:
            if self.secret.table is None:
                raise InputError(say("host_commands.not_dealt"))
            self._table = Table.from_json(dict(self.secret.table))
        return self._table

    @table.setter
    def table(self, table: Table) -> None:
        if table is not self._table:
            self._table, self._powers = table, None
            self._table_changed = self.touched = True

    @property
    def roster(self) -> Roster:
        if self._roster is None:
            self._roster = _roster_of(tuple((s.id, s.holder) for s in self.public.seats.values()))
        return self._roster

    @cached_property
    def role_names(self) -> list[str]:
        """Public ones alone: that a claim to any other was recognised would betray the setup."""
        return self.referee.role_names() if self.knows_roles else []

    @property
    def may_hide_powers(self) -> bool:
        """Whether any role that may be in the game, dealt or not, bends the vote in secret."""
        return self.knows_roles and self.referee.may_bend_votes()

    @property
    def day(self) -> Day:
        """Today's binding votes, with every secret power."""
        if self._powers is None:
            self._powers = dict(self.referee.powers(self.table)) if self.knows_roles else {}
        day = replace(self.public.day, powers={**self._powers, **self._powers_of_the_departed()})
        if not self.settings.ballots.secret:
            return day
        return replace(day, cast=tuple(Vote(b.voter, b.target) for b in self.ballots if b.target))

    def _powers_of_the_departed(self) -> dict[SeatId, VotePower]:
        """Whoever leaves while the flip waits keeps the vote that they had when voting closed."""
        gone = [seat for seat in self.phase.electorate if not self.public.seats[seat].alive]
        closes = (r.table for r in self.secret.steps.rulings[::-1] if r.phase.stage is Stage.DAY)
        if not (gone and (table := next(closes, None))):
            return {}
        powers = self.referee.powers(Table.from_json(dict(table)))
        return {seat: powers[seat] for seat in gone if seat in powers}

    @property
    def ballots(self) -> tuple[Ballot, ...]:
        """This phase's secret ballots, oldest first."""
        return self.secret.ballots.get(self.public.opened_by, ())

    @property
    def votes(self) -> Votes:
        """Roles see no secret ballot while it can change, as a refusal could give it away."""
        if self.settings.ballots.secret and self.phase.stage is Stage.DAY:
            return Votes()
        return self.binding_votes

    @property
    def binding_votes(self) -> Votes:
        day = self.day
        standing = {v.voter: v.target for v in day.standing if v.target != NO_LYNCH}
        return Votes(standing, tally(day).needed)

    def name(self, seat: SeatId) -> str:
        return "no lynch" if seat == NO_LYNCH else self.public.seats[seat].name

    def emit(self, event: Event) -> None:
        event = replace(event, at=self.now)
        self.events.append(event)
        self.state = event.folded(self.state)
        if isinstance(event, Seated | SeatChanged):
            self._roster, self.touched = None, True

    def tell(self, to: SeatId | Account, note: str, **facts: Any) -> None:
        """Send the note of that name, whose wording is in the writeups' `notes.toml`."""
        plain = {k: v.isoformat() if isinstance(v, datetime) else v for k, v in facts.items()}
        if isinstance(to, Account):
            self.emit(Told(note, account=to, facts=plain))
        else:
            self.emit(Told(note, seat=to, facts=plain))

    def alert(self, text: Text, quote: Text = "", post: str | None = None) -> None:
        self.emit(Alerted(text, quote[:2000] if isinstance(quote, str) else quote, post))

    def first_time(self, matter: Once, seat: SeatId, chat: str = "") -> bool:
        """True once a stage for each matter, so that one player cannot flood anybody."""
        key = Mark(matter, seat, chat).key
        if self.secret.marks.get(key) == self.phase.serial:
            return False
        self.emit(Marked(key, self.phase.serial))
        return True

    def count_of(self, matter: Counted, seat: SeatId) -> int:
        return self.secret.marks.get(Mark(matter, seat).key, 0)

    def set_count(self, matter: Counted, seat: SeatId, count: int) -> None:
        if count != self.count_of(matter, seat):
            self.emit(Marked(Mark(matter, seat).key, count))

    def enqueue(self, item: Item) -> None:
        self.emit(Queued(replace(item, number=item.number or self.secret.last_item + 1)))

    def drop(self, items: list[Item]) -> None:
        for item in items:
            self.emit(Dequeued(item.number))

    def change_seat(self, seat: SeatId, change: SeatChange, **fields: Any) -> None:
        self.record_posts()
        self.emit(SeatChanged(replace(self.public.seats[seat], **fields), change))

    def count_again(self) -> None:
        self.recount = min(self.recount or self.moment, self.moment)

    def saw(self, post: str, seat: SeatId | None, html: str = "") -> None:
        self._seen.append(_SeenPost(post, seat, self.moment, html))

    def _remarks(self, seen: list[_SeenPost]) -> tuple[NearbyPost, ...]:
        by_players = [(post.seat, post.html) for post in seen if post.seat is not None]
        return tuple(remark(seat, html, self.roster) for seat, html in by_players[-RECENT_POSTS:])

    def talk(self) -> Talk:
        """The day before the post in hand."""
        voting = self.public.voting
        recent = (*voting.recent, *self._remarks(self._seen[:-1]))[-RECENT_POSTS:]
        return Talk(recent, {vote.voter: vote.target for vote in voting.cast}, voting.spellings)

    def record_posts(self) -> None:
        """One event for all the posts so far, so that the journal grows by reads."""
        if self._seen:
            counts: dict[SeatId, int] = {}
            latest: dict[SeatId, datetime] = {}
            for seen in self._seen:
                if seen.seat is not None:
                    counts[seen.seat], latest[seen.seat] = counts.get(seen.seat, 0) + 1, seen.time
            self.emit(PostsSeen(self._seen[-1].post, counts, latest, self._remarks(self._seen)))
            self._seen = []

    def fork(self) -> "Decision":
        """A copy to try something on, which `adopt` keeps if it goes well."""
        twin = copy(self)
        twin.events, twin._seen, twin.reedited = [*self.events], [*self._seen], {**self.reedited}
        return twin

    def adopt(self, twin: "Decision") -> None:
        vars(self).update(vars(twin))

    def record_table(self) -> None:
        if self._table_changed:
            if patch := tuple(changes(self.secret.table, self.table.to_json())):
                self.emit(TableChanged(patch))
            self._table_changed = False
