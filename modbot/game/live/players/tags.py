"""Calling the living to the thread by their names, which Reddit tells each of them of."""

import re

from modbot.game.ids import SeatId
from modbot.game.live.decision import Decision
from modbot.game.live.events.threads import Tagged
from modbot.game.live.state.marks import Once
from modbot.game.live.state.public import Public
from parsers.markup import own_text
from parsers.posts import Post
from parsers.times import say_length
from wording import say

_ASKING = re.compile(
    r"(?im)^(?:[/!]|##|@?(?:mod|were)?bot\W+)(?:tag|ping)"
    r"(?: (?:all|everyone|everybody|(?:the )?(?:living|players)))?(?:,? please)?\W*$"
)


def is_possible(public: Public) -> bool:
    return public.venue.engine == "reddit" and bool(public.seats) and not public.over


def serve_post(decision: Decision, seat: SeatId, post: Post) -> None:
    """A tag takes many comments, so each player has one a phase, and they are spaced out."""
    if not (is_possible(decision.public) and _ASKING.search(own_text(post.html))):
        return
    gap = decision.settings.tallies.request_gap
    if decision.moment >= decision.public.tagged + gap and decision.first_time(Once.TAG, seat):
        decision.emit(Tagged(seat, post.id))
    elif decision.first_time(Once.TAG_REFUSED, seat):
        decision.tell(seat, "refused", reason=say("threads.tag_refused", gap=say_length(gap)))
