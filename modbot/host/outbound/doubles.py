"""A post that was given up for lost may land much later. Every read of the thread looks for it."""

import logging
from collections.abc import Sequence

from modbot.game.live.outgoing import Outgoing, OutgoingKind, Priority
from modbot.host.games import Game
from modbot.host.outbound.packing import references_in
from modbot.store import Store
from modbot.store.outbox import Parcel, Receipt, Status
from parsers.markup import own_text
from parsers.posts import Post
from wording import say

log = logging.getLogger(__name__)


def look_for_doubles(store: Store, game: Game, new: Sequence[Post]) -> None:
    me = game.connection.me
    for post in (post for post in new if me and me.same_as(post.account)):
        references = references_in(own_text(post.html))
        for parcel in filter(None, map(store.outbox.with_reference, references)):
            if parcel.doubted and parcel.message.kind is OutgoingKind.POST:
                _meet(store, game, parcel, post)


def _meet(store: Store, game: Game, parcel: Parcel, post: Post) -> None:
    if parcel.status is Status.WAITING:
        receipt = Receipt(game.thread, post.id, game.connection.site.post_url(game.thread, post.id))
        store.outbox.mark_sent(parcel, receipt, post.time or game.connection.site_now())
        return
    # An attempt that is still in doubt will be found as the first of the two.
    kept = parcel.receipt.post if parcel.receipt else _first_copy(store, game, parcel)
    if kept and kept != post.id and store.posts.bookmark(game.id, game.thread, kept):
        log.warning("%s: a post landed twice, and the copy is being retracted.", game.id)
        game.send([_retraction(game, post)])


def _first_copy(store: Store, game: Game, parcel: Parcel) -> str | None:
    me, posts = game.connection.me, store.posts.first_seen(game.id, game.thread)
    own = (post for post in posts if me and me.same_as(post.account))
    return next((post.id for post in own if parcel.reference in post.html), None)


def _retraction(game: Game, copy: Post) -> Outgoing:
    # Where posts merge, an edit could wipe out another message with the copy.
    if game.state.public.venue.merges_posts:
        notice = game.marked_up(say("running.doubled"))
        return Outgoing(OutgoingKind.POST, notice, priority=Priority.RESULT)
    text = game.marked_up(say("running.retracted"))
    return Outgoing(
        OutgoingKind.RETRACT, text, priority=Priority.RESULT, post=copy.id, place=game.thread
    )
