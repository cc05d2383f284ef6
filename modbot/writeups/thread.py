"""What the thread is told. Nothing here can see a secret: it is given public events alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from markupsafe import Markup

from modbot.game.live.events import PublicEvent
from modbot.game.live.events import public as events
from modbot.game.live.outgoing import Outgoing, OutgoingKind, Priority
from modbot.game.live.state.public import Public, Stage
from modbot.writeups import ways
from modbot.writeups.tally import live_tally
from modbot.writeups.wording import Wording
from wording import say as sentence

OPENING = "opening"

_SHOWN_IN_OPENING = (
    *(events.RulesChanged, events.Listed, events.SeatChanged, events.PhaseBegan, events.Posted),
    *(events.DeadlineMoved, events.Halted, events.Ruled, events.Undone, events.Ended),
)
_SEAT_NOTES = {
    events.SeatChange.REPLACED: "seat_replaced",
    events.SeatChange.SHARED: "seat_shared",
    events.SeatChange.SEEKING: "seat_seeking",
    events.SeatChange.PRODDED: "seat_prodded",
}


def fill(wording: Wording, public: Public, now: datetime, template: str, /, **facts: Any) -> str:
    """Every template of a live game has these facts, which are all public."""
    wording.follow(public)
    common = {"game": public, "names": public.names, "zone": public.settings.clock.zone, "now": now}
    return wording.fill(template, **common | facts)


def _opening(wording: Wording, public: Public, now: datetime) -> str:
    card = {"card": public.sample, "results": (), "status": (), "sample": True}
    sample = fill(wording, public, now, "role", **card) if public.sample else ""
    facts = {"ways": ways.of_game(public), "how_to_vote": ways.how_to_vote(public)}
    return fill(wording, public, now, "rules", sample=Markup(sample), **facts)


def _thread_key(public: Public) -> str | None:
    return public.thread.key if public.thread else None


def _ruling(text: str) -> Outgoing:
    return Outgoing(OutgoingKind.POST, text, priority=Priority.RULING, revocable=True)


def _notice(text: str) -> Outgoing:
    return Outgoing(OutgoingKind.POST, text, priority=Priority.RULING)


def _phase(
    wording: Wording, text: str, before: Public, event: events.PhaseBegan
) -> Iterator[Outgoing]:
    phase, link = event.phase, event.link
    if link and link.thread:
        subject = wording.plain(sentence("posts.subject", title=before.title, about=link.label))
        yield replace(_ruling(text), kind=OutgoingKind.THREAD, subject=subject, key=link.key)
    elif link or not phase.announced:
        yield replace(_ruling(text), key=phase.key)
    elif phase.stage is Stage.DEALING:
        yield _notice(text)


def _tally(text: str, before: Public, event: events.Tallied) -> Iterator[Outgoing]:
    post = Outgoing(
        OutgoingKind.POST, text, priority=Priority.CHATTER, revocable=True, topic="tally"
    )
    if event.pin is None:
        yield post
    elif event.pin == before.pinned:
        yield replace(post, kind=OutgoingKind.EDIT, post=event.pin)
    else:
        yield replace(post, key=event.pin, topic=None, revocable=False)
        yield Outgoing(OutgoingKind.PIN, priority=Priority.CHATTER, post=event.pin)


def _told(
    wording: Wording, before: Public, after: Public, event: PublicEvent
) -> Iterator[Outgoing]:
    say = partial(fill, wording, after, event.at)
    match event:
        case events.PhaseBegan():
            text = say("phase", ways=ways.of_phase(after), how_to_vote=ways.how_to_vote(after))
            yield from _phase(wording, text, before, event)
        case events.Tallied():
            yield from _tally(live_tally(wording, after, event.at), before, event)
        case events.VotingClosed():
            count = live_tally(wording, after, event.at, final=True)
            yield _ruling(f"{count}\n\n{say('closed', condemned=event.condemned)}".lstrip())
        case events.Ruled():
            yield _ruling(say("writeup", writeup=event.writeup))
        case events.Ended():
            yield _ruling(say("ending", ending=event.ending))
        case events.Undone():
            yield Outgoing(OutgoingKind.CANCEL, priority=Priority.RULING)
            # The ruling's own post may never have gone out, so its flips are not repeated.
            revealed = list(event.revealed) if before.phase.announced else []
            yield _notice(say("correction", ruling=event.ruling, revealed=revealed))
        case events.DeadlineMoved():
            yield _notice(say("deadline", cause=event.cause))
        case events.Halted() if after.paused:
            yield _notice(say("paused", reason=event.reason))
        case events.Announced():
            yield _notice(say("announcement", text=event.text, question=event.question))
        case events.SeatChanged() if event.change in _SEAT_NOTES:
            old = before.seats[event.seat.id]
            yield _notice(say(_SEAT_NOTES[event.change], seat=event.seat, old=old))
        case events.Voted() if event.ruled:
            yield _notice(say("vote_ruled", entries=event.entries))
        case events.RulesChanged() if before.settings.votes != after.settings.votes:
            yield _notice(say("rules_changed"))


def _pointer(wording: Wording, public: Public, event: PublicEvent) -> Iterator[Outgoing]:
    """Once a new thread has an address, the old one says where the game went."""
    threads = [None, *(link for link in public.links if link.thread)]
    new = threads[-1]
    if isinstance(event, events.Posted) and new and new.key == event.key and new.url:
        text = fill(wording, public, event.at, "moved", link=new)
        yield replace(_notice(text), thread=threads[-2].key if threads[-2] else None)


def _joinable(first: Outgoing, second: Outgoing) -> bool:
    return (
        {first.kind, second.kind} <= {OutgoingKind.POST, OutgoingKind.THREAD}
        and first.priority == second.priority == Priority.RULING
        and not (first.key and second.key)
        and (first.thread == second.thread or second.kind is OutgoingKind.THREAD)
    )


def _joined(posts: Sequence[Outgoing]) -> list[Outgoing]:
    """One decision makes one post where it can, as sites make the bot wait between posts."""
    joined: list[Outgoing] = []
    for post in posts:
        if joined and _joinable(joined[-1], post):
            first = joined.pop()
            post = replace(
                first if first.key else post,
                text=f"{first.text}\n\n{post.text}",
                revocable=first.revocable and post.revocable,
                ruled_at=first.ruled_at or post.ruled_at,
            )
        joined.append(post)
    return joined


def _locks(before: Public, after: Public) -> tuple[list[Outgoing], list[Outgoing]]:
    """What goes before the posts, and what after."""
    if not (after.venue.locking and after.settings.hosting.lock) and not before.locked:
        return [], []
    old, new = _thread_key(before), _thread_key(after)
    lock = Outgoing(OutgoingKind.LOCK, priority=Priority.RULING, thread=old)
    unlock = replace(lock, kind=OutgoingKind.UNLOCK, thread=new)
    first = [lock] if not before.locked and (after.locked or old != new) else []
    if old == new:
        # A day's time runs from its post, so the thread must be open by then.
        return [unlock] if before.locked and not after.locked else first, []
    if after.locked:
        return first, [replace(lock, thread=new)]
    return first, [unlock] if len(after.links) < len(before.links) else []


def thread_posts(
    wording: Wording, start: Public, happened: Sequence[PublicEvent]
) -> list[Outgoing]:
    """The posts, edits and locks for one decision's public events, in sending order."""
    public, posts = start, []
    for event in happened:
        before, public = public, event.apply(public)
        ruled_at = event.at.isoformat() if events.is_ruling(event) else None
        posts += [
            replace(post, thread=_thread_key(public), ruled_at=ruled_at)
            for post in _told(wording, before, public, event)
            if post.text or post.kind != OutgoingKind.POST
        ]
        posts += _pointer(wording, public, event)
    first, last = _locks(start, public)
    if any(isinstance(event, events.Opened) for event in happened):
        text = _opening(wording, public, happened[-1].at)
        first.insert(0, replace(_notice(text), key=OPENING))
    elif any(isinstance(event, _SHOWN_IN_OPENING) for event in happened):
        text = _opening(wording, public, happened[-1].at)
        if text != _opening(wording, start, happened[-1].at):
            edit = Outgoing(OutgoingKind.EDIT, text, priority=Priority.CHATTER, topic=OPENING)
            last.append(replace(edit, post=OPENING))
    posts = [
        replace(p, thread=_thread_key(start)) if p.kind is OutgoingKind.THREAD else p
        for p in _joined(posts)
    ]
    return [*first, *posts, *last]
