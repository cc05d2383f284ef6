"""The host's minor alerts, held back and sent together."""

from dataclasses import replace
from datetime import datetime

from modbot.game.live.decision import Decision
from modbot.game.live.events.secret import DigestSent, HeldBack
from modbot.game.live.state.secret import HostNotice, Item
from wording import Text, say

MOST_HELD = 15


def _due(decision: Decision) -> datetime | None:
    """At the latest halfway to the deadline, so that the host has time to act. None means now."""
    wait, deadline = decision.settings.hosting.digest, decision.phase.deadline
    if deadline:
        wait = min(wait, (deadline - decision.now) / 2)
    held = wait.total_seconds() >= 60 and not (decision.public.paused or decision.public.over)
    return decision.now + wait if held else None


def alert(decision: Decision, text: Text, quote: Text = "", post: str | None = None) -> None:
    if due := _due(decision):
        kept = quote[:2000] if isinstance(quote, str) else quote
        decision.emit(HeldBack(due, notice=HostNotice(text, kept, post)))
    else:
        decision.alert(text, quote, post)


def enqueue(decision: Decision, item: Item) -> None:
    """The item is in the queue at once. The host is written to only if it is still there."""
    if due := _due(decision):
        decision.emit(HeldBack(due, item=replace(item, number=decision.secret.last_item + 1)))
    else:
        decision.enqueue(item)


def check(decision: Decision) -> None:
    held = decision.secret.digest
    if held is None:
        return
    # An item with a time limit has been sent already, as one that a flip waits for.
    items = [item for item in decision.secret.queue if item.number in held.items and not item.due]
    count = len(held.notices) + len(items)
    if held.due > decision.now and count < MOST_HELD and not decision.public.over:
        return
    decision.emit(DigestSent())
    if count > 1:
        decision.alert(say("thread.digest"))
    for notice in held.notices:
        decision.alert(notice.text, notice.quote, notice.post)
    for item in items:
        decision.enqueue(item)
