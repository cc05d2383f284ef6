"""Events about the thread itself."""

from dataclasses import dataclass, replace

from modbot.game.ids import SeatId
from modbot.game.live.events.base import PublicEvent
from modbot.game.live.state.public import Public


@dataclass(frozen=True)
class Continued(PublicEvent):
    """The thread in use goes on at another address."""

    name = "continued"
    url: str

    def apply(self, public: Public) -> Public:
        key = public.thread.key if public.thread else ""
        urls = (*public.sequels.get(key, ()), self.url)
        return replace(public, sequels={**public.sequels, key: urls}, pinned=None)


@dataclass(frozen=True)
class Tagged(PublicEvent):
    """The living are called to the thread, by a player in this post or else by the host."""

    name = "tagged"
    by: SeatId | None = None
    post: str | None = None

    def apply(self, public: Public) -> Public:
        return replace(public, tagged=self.at)
