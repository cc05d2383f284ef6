"""Events of secret ballots and of strikes."""

from dataclasses import dataclass, replace

from modbot.game.live.events.base import Audience, SecretEvent
from modbot.game.live.state.conduct import Ballot, Strike
from modbot.game.live.state.secret import Secret


@dataclass(frozen=True)
class BallotCast(SecretEvent):
    """Each phase keeps its own ballots, so that an undo finds them as they were."""

    name = "ballot_cast"
    phase: str
    ballot: Ballot
    earlier: Ballot | None = None
    """One that came to light late. The event then only moves `ballot` to its true place."""

    @property
    def audience(self) -> Audience:
        return (self.ballot.voter,)

    def apply(self, secret: Secret) -> Secret:
        old = secret.ballots.get(self.phase, ())
        places = {ballot.voter: ballot for ballot in old}
        held = places.get(self.ballot.voter)
        if held and (held.target, held.since) != (self.ballot.target, self.ballot.since):
            del places[held.voter]
        places[self.ballot.voter] = self.ballot
        cast = tuple(sorted(places.values(), key=lambda ballot: ballot.since))
        sent = (*secret.ballots_sent.get(self.phase, ()), self.earlier or self.ballot)
        return replace(
            secret,
            ballots={**secret.ballots, self.phase: cast},
            ballots_sent={**secret.ballots_sent, self.phase: sent},
        )


@dataclass(frozen=True)
class Struck(SecretEvent):
    """All the strikes of one phase. They replace any from a ruling that was undone."""

    name = "struck"
    phase: str
    strikes: tuple[Strike, ...]

    def apply(self, secret: Secret) -> Secret:
        others = (strike for strike in secret.strikes if strike.phase != self.phase)
        return replace(secret, strikes=(*others, *self.strikes))
