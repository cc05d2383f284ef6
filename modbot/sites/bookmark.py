"""A place in an inbox that cannot be read by page number or unread flag."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Self

from parsers.posts import Letter


@dataclass(frozen=True, slots=True)
class Bookmark:
    """Letters before `since` are done with; of the later ones, those in `seen` are too.

    `since` trails the site's clock, because a letter can show up after a newer one has.
    """

    since: datetime
    seen: Mapping[str, int] = field(default_factory=dict)
    """Each letter's time in epoch seconds, by its id."""

    @classmethod
    def at(cls, moment: datetime) -> Self:
        return cls(moment.replace(microsecond=0))

    @classmethod
    def from_cursor(cls, cursor: str) -> Self:
        since, seen = json.loads(cursor)
        return cls(datetime.fromtimestamp(since, UTC), seen)

    @property
    def cursor(self) -> str:
        return json.dumps([int(self.since.timestamp()), self.seen])

    def unseen(self, letters: Iterable[Letter]) -> list[Letter]:
        return [each for each in letters if each.time >= self.since and each.id not in self.seen]

    def after(self, letters: Iterable[Letter], read_at: datetime, lag: timedelta) -> Self:
        """Moved on by a read that began at `read_at` and met all of these."""
        since = max(self.since, (read_at - lag).replace(microsecond=0))
        seen = {**self.seen, **{each.id: int(each.time.timestamp()) for each in letters}}
        return type(self)(since, {key: at for key, at in seen.items() if at >= since.timestamp()})
