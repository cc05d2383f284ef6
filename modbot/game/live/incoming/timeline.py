"""A read of the site, played through in the order in which things happened there."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from heapq import merge
from operator import attrgetter

from modbot.game.live.decision import Decision
from modbot.game.live.flow.progress import advance
from modbot.game.live.incoming import form, letters, posts
from modbot.game.live.inputs import Edit, Read
from modbot.game.live.players import chats
from modbot.game.live.state import State
from modbot.game.live.state.public import EPOCH
from modbot.game.live.state.secret import Backlog
from parsers.posts import Letter, Post


@dataclass(frozen=True, slots=True)
class _Happening:
    time: datetime
    what: Post | Letter | Edit
    place: int = 0
    """A letter's place in the inbox, which orders those of one time."""


def _timed(found: Iterable[Post], at: datetime) -> Iterator[Post]:
    return (post if post.time else replace(post, time=at) for post in found)


def pending(state: State, read: Read) -> Backlog:
    """All that is still to be played: an earlier read that had to wait, and this one."""
    waiting = state.secret.backlog or Backlog(read.at)
    public = state.public
    if waiting.posts:
        public = replace(public, last_post=waiting.posts[-1].id)
    joined = [posts.as_new_post(public, edit) for edit in read.edits]
    new = _timed((*filter(None, joined), *read.posts), read.at)
    return Backlog(
        until=waiting.until,
        posts=tuple(merge(waiting.posts, new, key=lambda post: post.time or read.at)),
        edits=(
            *waiting.edits,
            *(e for e, post in zip(read.edits, joined, strict=True) if not post),
        ),
        letters=(*waiting.letters, *read.letters),
    )


def _thread(backlog: Backlog, at: datetime) -> Iterator[_Happening]:
    """An edit of unknown time is taken as early as it can have been, so that no close hides it."""
    undated = {edit.before.id: edit for edit in backlog.edits if edit.time is None}
    waiting = {post.id for post in backlog.posts}
    yield from (
        _Happening(e.before.time or at, e) for post, e in undated.items() if post not in waiting
    )
    for post in backlog.posts:
        yield _Happening(post.time or at, post)
        if edit := undated.pop(post.id, None):
            yield _Happening(post.time or at, edit)


def _timeline(backlog: Backlog, at: datetime) -> Iterator[_Happening]:
    """The thread and each writer's letters keep the site's order, which is truer than its times."""
    dated = [_Happening(edit.time, edit) for edit in backlog.edits if edit.time]
    mail: dict[tuple[str, str | None], list[_Happening]] = {}
    for place, letter in enumerate(backlog.letters, start=1):
        writer = letter.sender.name, letter.conversation
        mail.setdefault(writer, []).append(_Happening(letter.time, letter, place))
    order = attrgetter("time", "place")
    return merge(_thread(backlog, at), sorted(dated, key=order), *mail.values(), key=order)


def play(decision: Decision, backlog: Backlog, read: Read) -> None:
    """Raises `Unconfirmed` where only a fresh read could go on."""
    fresh_at, reached = read.at if read.fresh else None, EPOCH
    for each in _timeline(backlog, read.at):
        time, happening = each.time, each.what
        reached = max(reached, time)
        if not (isinstance(happening, Edit) and happening.time is None):
            advance(decision, reached, fresh_at)
        decision.moment = time
        match happening:
            case Post():
                posts.take_post(decision, happening)
            case Edit():
                posts.take_edit(decision, happening)
            case Letter() if form.is_from_form(happening):
                form.take_letter(decision, happening)
            case Letter():
                if decision.touched:
                    chats.follow(decision)
                letters.take_letter(decision, happening)
        if isinstance(happening, Letter):
            form.date_orders(decision)
    advance(decision, max(read.at, decision.recount or read.at), fresh_at)
    decision.moment = decision.now
    decision.record_posts()
