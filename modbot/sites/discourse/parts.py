"""A topic that Discourse closes for its length goes on in a new one. Together they are a thread."""

from dataclasses import dataclass
from datetime import datetime

from modbot.sites.discourse import topics
from modbot.sites.discourse.client import DiscourseClient
from parsers.pages.discourse import TAIL, closing_notice, sequel_in


@dataclass(frozen=True, slots=True)
class _Full:
    last_post: int
    sequel: str


class Parts:
    """Post ids rise across a whole site, so one cursor serves for all the parts."""

    def __init__(self, client: DiscourseClient) -> None:
        self._client = client
        self._full: dict[str, _Full] = {}
        self._closed_by_hand: set[int] = set()
        """The last posts of topics that were seen closed, and not by the site."""

    def since(self, topic: str, post: float) -> tuple[list[topics.TopicJson], datetime]:
        """The parts that may hold later posts than this, and the time before the last was read."""
        parts, passed = [], set()
        while True:
            passed.add(topic)
            full = self._full.get(topic)
            if full is None or full.last_post > post:
                part, time = topics.fetch(self._client, topic)
                parts.append(part)
                full = full or self._filled(part, passed)
            if full is None:
                return parts, time
            self._full[topic], topic = full, full.sequel

    def latest(self, topic: str) -> topics.TopicJson:
        return self.since(topic, float("inf"))[0][-1]

    def _filled(self, part: topics.TopicJson, passed: set[str]) -> _Full | None:
        ids = topics.stream(part)
        shut = part["closed"] or part["post_stream"].get("isMegaTopic")
        if not shut or ids[-1] in self._closed_by_hand:
            return None
        notice = closing_notice(topics.entries(self._client, part, ids[-TAIL:]))
        if notice is None:
            self._closed_by_hand.add(ids[-1])
        sequel = sequel_in(notice) if notice else None
        return _Full(ids[-1], sequel) if sequel and sequel not in passed else None
