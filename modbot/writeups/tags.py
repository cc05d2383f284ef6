"""The comments that tag the living on Reddit."""

import re
from collections.abc import Iterator

from modbot.game.live.events.threads import Tagged
from modbot.game.live.outgoing import Outgoing, OutgoingKind, Priority
from modbot.game.live.state.public import Public
from modbot.writeups.markup import MarkupName, dialect_for, render
from modbot.writeups.texts import fill
from modbot.writeups.wording import Wording

AT_ONCE = 3
"""A comment that names more users than this notifies none of them."""


def tag_posts(
    wording: Wording, public: Public, event: Tagged, markup: MarkupName
) -> Iterator[Outgoing]:
    """Rendering breaks up mentions and escapes underscores, so the names are added after it."""
    seats = [public.seats[seat] for seat in public.living if seat != event.by]
    names = [account.name.removeprefix("u/") for seat in seats for account in seat.holder.accounts]
    mentions = [f"u/{name}" for name in names if re.fullmatch(r"[\w-]+", name, re.ASCII)]
    by = public.seats[event.by].name if event.by else None
    words = fill(wording, public, event.at, "tagged", by=by, post=event.post)
    lead = render(words, dialect_for(public, markup))
    for start in range(0, len(mentions), AT_ONCE):
        yield Outgoing(
            OutgoingKind.POST,
            f"{lead}\n\n{' '.join(mentions[start : start + AT_ONCE])}",
            priority=Priority.CHATTER,
            thread=public.thread.key if public.thread else None,
            moot_after=public.opened_by,
        )
