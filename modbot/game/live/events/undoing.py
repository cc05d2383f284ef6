"""Events that keep the steps which `undo` can take back."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from modbot.game.ids import SeatId
from modbot.game.live.events.base import SecretEvent
from modbot.game.live.state.secret import (
    Secret,
)
from modbot.game.live.state.steps import Checkpoint, Correction
from wording import Text


@dataclass(frozen=True)
class Saved(SecretEvent):
    name = "saved"
    checkpoint: Checkpoint

    def apply(self, secret: Secret) -> Secret:
        return replace(secret, steps=secret.steps.adding(self.checkpoint))


@dataclass(frozen=True)
class Restored(SecretEvent):
    name = "restored"
    results: Mapping[SeatId, tuple[Text, ...]]
    step: int = 0
    """The ruling that is void. A journal of format 1 can go back no further."""

    def apply(self, secret: Secret) -> Secret:
        steps = secret.steps.without(self.step, onwards=True)
        return replace(secret, results=self.results, steps=steps, ready={})


@dataclass(frozen=True)
class Corrected(SecretEvent):
    """A command of the host's changed something, short of a ruling."""

    name = "corrected"
    correction: Correction

    def apply(self, secret: Secret) -> Secret:
        return replace(secret, steps=secret.steps.adding(self.correction))


@dataclass(frozen=True)
class TakenBack(SecretEvent):
    name = "taken_back"
    step: int

    def apply(self, secret: Secret) -> Secret:
        return replace(secret, steps=secret.steps.without(self.step, onwards=False))
