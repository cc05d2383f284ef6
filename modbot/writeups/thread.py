"""What the thread is told. Nothing here can see a secret: it is given public events alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from modbot.game.live.events import PublicEvent
from modbot.game.live.events import public as events
from modbot.game.live.events.threads import Continued
from modbot.game.live.events.voting import Tallied, Voted, VotingClosed
from modbot.game.live.outgoing import Outgoing, OutgoingKind, Priority
from modbot.game.live.state.labels import titled
from modbot.game.live.state.public import Public, Stage
from modbot.writeups.filters import prose
from modbot.writeups.tally import live_tally
from modbot.writeups.texts import (
    close_text,
    ending_text,
    fill,
    opening_text,
    phase_text,
    writeup_text,
)
from modbot.writeups.wording import Wording
from wording import say as sentence

OPENING = "opening"
POINTER = "pointer"
"""The topic of the post that leads from one thread to the next."""

_SHOWN_IN_OPENING = (
    *(events.RulesChanged, events.Listed, events.SeatChanged, events.PhaseBegan, events.Posted),
    *(events.DeadlineMoved, events.Halted, events.Ruled, events.Undone, events.Ended),
    *(events.Narrated, events.SpectatorsListed),
)
_SEAT_NOTES = {
    events.SeatChange.REPLACED: "seat_replaced",
    events.SeatChange.SHARED: "seat_shared",
    events.SeatChange.SEEKING: "seat_seeking",
    events.SeatChange.PRODDED: "seat_prodded",
}


def _bannered(wording: Wording, public: Public, post: Outgoing) -> Outgoing:
    """The host's banner and footer go on every post but the short notices."""
    posts, tallies = public.settings.posts, public.settings.tallies
    banner, footer = posts.banner, posts.footer
    if not (post.text and (post.key or post.revocable or post.kind is OutgoingKind.EDIT)):
        return post
    if post.priority is Priority.CHATTER and post.post != OPENING:
        banner = banner if tallies.banner is None else tallies.banner
        footer = footer if tallies.footer is None else tallies.footer
    with wording.speaking():
        blanks = {"title": public.title}
        parts = prose(banner, blanks), post.text, prose(footer, blanks)
    return replace(post, text="\n\n".join(filter(None, parts)))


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
        subject = wording.plain(
            sentence("posts.subject", title=before.title, about=titled(link.label))
        )
        yield replace(_ruling(text), kind=OutgoingKind.THREAD, subject=subject, key=link.key)
    elif link or not phase.announced:
        yield replace(_ruling(text), key=phase.key)
    elif phase.stage is Stage.DEALING:
        yield _notice(text)


def _tally(text: str, before: Public, event: Tallied) -> Iterator[Outgoing]:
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
    wording: Wording,
    before: Public,
    after: Public,
    event: PublicEvent,
    later: Sequence[PublicEvent],
) -> Iterator[Outgoing]:
    wording.follow(after)
    say = partial(fill, wording, after, event.at)
    match event:
        case events.PhaseBegan():
            yield from _phase(wording, phase_text(wording, after, event), before, event)
        case Tallied():
            yield from _tally(live_tally(wording, after, event.at), before, event)
        case VotingClosed():
            yield _ruling(close_text(wording, before, event, later))
        case events.Ruled():
            yield _ruling(writeup_text(wording, before, event.at, event.writeup))
        case events.Ended():
            yield _ruling(ending_text(wording, after, event))
        case events.Undone():
            yield Outgoing(OutgoingKind.CANCEL, priority=Priority.RULING)
            # The ruling's own post may never have gone out, so its flips are not repeated.
            revealed = list(event.revealed) if before.phase.announced else []
            yield _notice(say("correction", ruling=event.ruling, revealed=revealed))
        case events.DeadlineMoved():
            yield _notice(say("deadline", cause=event.cause))
        case events.Halted() if after.paused:
            yield _notice(say("paused", reason=event.reason))
        case Continued():
            yield _notice(say("continued_here"))
        case events.Announced():
            yield _notice(say("announcement", text=event.text, question=event.question))
        case events.SeatChanged() if event.change in _SEAT_NOTES:
            old = before.seats[event.seat.id]
            yield _notice(say(_SEAT_NOTES[event.change], seat=event.seat, old=old))
        case Voted() if event.ruled:
            yield _notice(say("vote_ruled", entries=event.entries))
        case events.RulesChanged() if before.settings.votes != after.settings.votes:
            yield _notice(say("rules_changed"))


def _pointer(wording: Wording, public: Public, event: PublicEvent) -> Iterator[Outgoing]:
    """Once a new thread has an address, the old one says where the game went."""
    threads = [None, *(link for link in public.links if link.thread)]
    new = threads[-1]
    if isinstance(event, events.Posted) and new and new.key == event.key and new.url:
        text = fill(wording, public, event.at, "moved", link=new)
        yield replace(_notice(text), thread=threads[-2].key if threads[-2] else None, topic=POINTER)


def _joinable(first: Outgoing, second: Outgoing) -> bool:
    return (
        {first.kind, second.kind} <= {OutgoingKind.POST, OutgoingKind.THREAD}
        and first.priority == second.priority == Priority.RULING
        and not (first.key and second.key)
        and (first.step == second.step or not (first.revocable and second.revocable))
        and (first.thread == second.thread or second.kind is OutgoingKind.THREAD)
    )


def _joined(posts: Sequence[Outgoing]) -> list[Outgoing]:
    """One decision makes one post where it can, as sites make the bot wait between posts."""
    joined: list[Outgoing] = []
    for post in posts:
        if joined and _joinable(joined[-1], post):
            first, rule = joined.pop(), "<hr>" if post.key else ""
            post = replace(
                first if first.key else post,
                text=f"{first.text}\n{rule}\n{post.text}",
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
    wording: Wording, start: Public, happened: Sequence[PublicEvent], steps: Sequence[int]
) -> list[Outgoing]:
    """The posts, edits and locks for one decision's public events, in sending order.

    `steps` has the `step` for each event's messages.
    """
    public, posts = start, []
    for number, event in enumerate(happened):
        before, public = public, event.apply(public)
        ruled_at = event.at.isoformat() if events.is_ruling(event) else None
        posts += [
            replace(post, thread=_thread_key(public), ruled_at=ruled_at, step=steps[number])
            for post in _told(wording, before, public, event, happened[number:])
            if post.text or post.kind != OutgoingKind.POST
        ]
        posts += _pointer(wording, public, event)
    first, last = _locks(start, public)
    if any(isinstance(event, events.Opened) for event in happened):
        text = opening_text(wording, public, happened[-1].at)
        first.insert(0, replace(_notice(text), key=OPENING))
    elif any(isinstance(event, _SHOWN_IN_OPENING) for event in happened):
        text = opening_text(wording, public, happened[-1].at)
        if text != opening_text(wording, start, happened[-1].at):
            edit = Outgoing(OutgoingKind.EDIT, text, priority=Priority.CHATTER, topic=OPENING)
            last.append(replace(edit, post=OPENING))
    posts = [
        replace(p, thread=_thread_key(start)) if p.kind is OutgoingKind.THREAD else p
        for p in _joined(posts)
    ]
    return [_bannered(wording, public, post) for post in (*first, *posts, *last)]
