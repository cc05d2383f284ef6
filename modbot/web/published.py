"""The part of a journal that the thread has heard. Nothing public may run ahead of it."""

from collections.abc import Mapping
from datetime import datetime
from itertools import takewhile
from typing import Any

from modbot.game.live.events import event_from_json
from modbot.game.live.events.public import is_ruling
from modbot.game.live.state.public import Public
from modbot.store import Store
from modbot.store.journal import GameRecord
from modbot.web.overview import unsent


def published(store: Store, record: GameRecord, start: int = 0) -> list[dict[str, Any]]:
    """The events from `start`, up to the first ruling whose post has yet to go out."""
    # In this order, a ruling made between the two reads is in neither.
    bodies = list(store.journal.events(record.id, start))
    times = (parcel.message.ruled_at for parcel in unsent(store, record))
    waiting = {datetime.fromisoformat(time) for time in times if time}

    def is_out(body: Mapping[str, Any]) -> bool:
        return datetime.fromisoformat(body["at"]) not in waiting or not is_ruling(
            event_from_json(body)
        )

    return list(takewhile(is_out, bodies))


def post_ids(store: Store, record: GameRecord, public: Public) -> list[str]:
    """Of the posts in the game's own threads, as `id` or `id#number`. Its chats are left out."""
    threads = [record.thread, *(link.url for link in public.links if link.thread and link.url)]
    posts = (post for thread in threads for post in store.posts.numbers(record.id, thread).items())
    return [post if number is None else f"{post}#{number}" for post, number in posts]
