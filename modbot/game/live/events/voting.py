"""Public events of the day's vote and its tallies."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

from modbot.game.day.claims import Claimed
from modbot.game.day.ledger import Entry, EntryKind, Vote, votes_in
from modbot.game.day.powers import VotePower
from modbot.game.ids import SeatId
from modbot.game.live.events.base import PublicEvent
from modbot.game.live.looks import TallyStyle
from modbot.game.live.state.conduct import BallotCount
from modbot.game.live.state.public import (
    LastVote,
    Public,
    Uncounted,
)

CLAIMS_KEPT = 30
"""For each seat. Older ones are in the journal alone."""


@dataclass(frozen=True)
class Voted(PublicEvent):
    """Lines for the ledger. `ruled` marks those that the host or an edit brought about."""

    name = "voted"
    entries: tuple[Entry, ...]
    time: datetime
    ruled: bool = False
    spellings: Mapping[str, SeatId] = field(default_factory=dict)
    restored: tuple[Vote, ...] | None = None
    """After an undo, all the votes, with those that came back in their old places."""

    def apply(self, public: Public) -> Public:
        old = public.voting
        own = (EntryKind.VOTE, EntryKind.REPEAT, EntryKind.UNVOTE)
        ballots = {e.voter: LastVote(e.post, self.time) for e in self.entries if e.kind in own}
        cast = public.day.after(self.entries).cast if self.restored is None else self.restored
        moved = {(v.voter, v.target) for v in cast} != {(v.voter, v.target) for v in old.cast}
        kept = public.settings.tallies.style is TallyStyle.HISTORY
        voting = replace(
            old,
            cast=cast,
            spellings={**old.spellings, **self.spellings},
            history=(*old.history, *votes_in(self.entries)) if kept else (),
            moved=self.time if moved else old.moved,
            ballots={**old.ballots, **ballots},
            uncounted={seat: vote for seat, vote in old.uncounted.items() if seat not in ballots},
            changed=old.changed or any(e.kind != EntryKind.SUSPECT for e in self.entries),
        )
        return replace(public, voting=voting)


@dataclass(frozen=True)
class NotCounted(PublicEvent):
    name = "not_counted"
    vote: Uncounted

    def apply(self, public: Public) -> Public:
        uncounted = {**public.voting.uncounted, self.vote.voter: self.vote}
        return replace(public, voting=replace(public.voting, uncounted=uncounted, changed=True))


@dataclass(frozen=True)
class PowersShown(PublicEvent):
    name = "powers_shown"
    powers: Mapping[SeatId, VotePower]

    def apply(self, public: Public) -> Public:
        return replace(public, voting=replace(public.voting, powers=self.powers, changed=True))


@dataclass(frozen=True)
class ClaimMade(PublicEvent):
    name = "claim_made"
    claimed: Claimed

    def apply(self, public: Public) -> Public:
        own = [old for old in public.claims if old.seat == self.claimed.seat]
        oldest = own[0] if len(own) >= CLAIMS_KEPT else None
        kept = (old for old in public.claims if old is not oldest)
        return replace(public, claims=(*kept, self.claimed))


@dataclass(frozen=True)
class TallyRequested(PublicEvent):
    name = "tally_requested"

    def apply(self, public: Public) -> Public:
        return replace(public, voting=replace(public.voting, requested=True))


@dataclass(frozen=True)
class Tallied(PublicEvent):
    name = "tallied"
    pin: str | None = None
    """The key of the pinned post that holds it."""

    def apply(self, public: Public) -> Public:
        voting = replace(public.voting, changed=False, requested=False, posts=0, tallied=self.at)
        return replace(public, voting=voting, pinned=self.pin or public.pinned)


@dataclass(frozen=True)
class VotingClosed(PublicEvent):
    """`condemned` is None while a doubtful vote waits for the host."""

    name = "voting_closed"
    condemned: tuple[SeatId, ...] | None
    count: BallotCount | None = None

    def apply(self, public: Public) -> Public:
        voting = replace(public.voting, count=self.count, changed=False)
        return replace(public, dusk=self.at, condemned=self.condemned or (), voting=voting)
