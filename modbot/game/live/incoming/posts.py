"""What a post in the game's thread, or an edit to one, brings about."""

import html
import re
from collections.abc import Sequence
from dataclasses import replace

from modbot.game.day.claims import Claimed, claims_table
from modbot.game.engine.ruling import Channel, RoleCard
from modbot.game.ids import SeatId
from modbot.game.live import digest
from modbot.game.live.decision import Decision
from modbot.game.live.events.voting import ClaimMade
from modbot.game.live.flow import calendar
from modbot.game.live.flow.rulings import intervene
from modbot.game.live.incoming import asks, declared, doubts, orders, requests, votes
from modbot.game.live.inputs import Edit
from modbot.game.live.players import activity, conduct, seats, signups, tags
from modbot.game.live.state.marks import Counted, Once
from modbot.game.live.state.public import Public, PublicSeat, Stage
from parsers.claims import read_claims
from parsers.markup import over_limit, own_text
from parsers.orders.marked import MarkedLine, marked_lines
from parsers.pages.merges import appended
from parsers.posts import Post
from parsers.requests import Ask
from parsers.votes import WrittenVote
from wording import Text, say

MOST_LINES = 20
"""Of a post's bold or prefixed lines, only so many are tried as orders and requests."""

_QUOTED_CHARS = 60
_NOT_WORDS = re.compile(r"<[^<>]*>|\W+")


def as_new_post(public: Public, edit: Edit) -> Post | None:
    """What the forum joined to the thread's last post, if that is all that the edit is."""
    merges = public.settings.votes.merged_posts
    if merges is None:
        merges = public.venue.merges_posts
    if not (merges and edit.after and edit.before.id == public.last_post):
        return None
    added = appended(edit.before.html, edit.after.html)
    if added is None:
        return None
    return replace(edit.after, html=added, time=edit.time, edited=False, edit_time=None)


def _why_closed(decision: Decision, post: Post) -> Text | None:
    public = decision.public
    early = calendar.is_before(decision.moment, public.phase.began, post.minutes_only)
    if public.phase.stage is not Stage.DAY or early or calendar.is_late(public, decision.moment):
        return say("votes.closed")
    if calendar.in_gap(public, decision.moment, post.minutes_only):
        return say("votes.paused")
    if public.paused and votes.decided(decision):
        return say("votes.after_hammer")
    return None


def _vote(decision: Decision, seat: SeatId, post: Post, readings: Sequence[WrittenVote]) -> None:
    secret = decision.settings.ballots.secret
    readings = (secret and declared.in_own_form(decision, seat, post)) or readings
    if not readings:
        return
    if why := _why_closed(decision, post):
        votes.turn_away(decision, seat, post, readings, why)
    elif secret:
        declared.count(decision, seat, post, readings)
    else:
        votes.count(decision, seat, post, readings)


def _order(decision: Decision, seat: SeatId, post: Post, marked: Sequence[MarkedLine]) -> None:
    """An ability fires only from a line of its own."""
    if not (marked and decision.knows_roles) or decision.public.over:
        return
    text = "\n".join(each.text for each in marked if not each.within)
    ruling = orders.submit(decision, seat, text, Channel.THREAD)
    if not orders.understood(ruling):
        _explain_own_line(decision, seat, marked)
    elif why := orders.closed_because(decision, decision.moment, post.minutes_only):
        decision.tell(seat, "too_late", reason=why)
    else:
        quoted = [say("letters.you_posted", text=text[:200])] * (not orders.accepted(ruling))
        decision.tell(seat, "replies", lines=[*quoted, *(r.text for r in ruling.replies)])
        orders.carry_out(decision, seat, ruling, text, post.id)


def _explain_own_line(decision: Decision, seat: SeatId, marked: Sequence[MarkedLine]) -> None:
    for text in (each.text for each in marked if each.within):
        if orders.accepted(orders.submit(decision, seat, text, Channel.THREAD)):
            decision.tell(seat, "said", text=say("letters.own_line", text=text[:200]))
            return


def _marked_lines(
    post: Post, asked: Sequence[Ask], cast: Sequence[WrittenVote]
) -> list[MarkedLine]:
    """The bold or prefixed lines that may be abilities, being no part of a request or a vote."""
    return [
        each
        for each in marked_lines(post.html)[:MOST_LINES]
        if not (each.text.startswith("@") or any(each.text in ask.words for ask in asked))
        and not any(each.text in vote.text or vote.text in each.text for vote in cast)
    ]


def _play(decision: Decision, seat: SeatId, post: Post, text: str) -> None:
    """Votes, abilities and requests. An ability written above the vote goes first."""
    readings = votes.readings_in(decision, seat, post.html)
    asked = asks.in_post(decision, seat, post, readings)
    lines = _marked_lines(post, asked, readings)
    first_vote = text.find(readings[0].text) if readings else len(text)
    _order(decision, seat, post, [line for line in lines if text.find(line.text) < first_vote])
    if not decision.day_cut_short:
        _vote(decision, seat, post, readings)
    if not (readings and decision.recount and votes.decided(decision)):
        _order(decision, seat, post, [line for line in lines if text.find(line.text) >= first_vote])
    requests.serve_post(decision, seat, post, asked)
    tags.serve_post(decision, seat, post)


def _record_claims(decision: Decision, seat: SeatId, post: Post) -> None:
    roles = decision.role_names
    for claim in read_claims(post.html, decision.roster, author=seat, roles=roles):
        own, new = (
            [c for c in decision.public.claims if c.seat == seat],
            Claimed(post.id, seat, claim),
        )
        if any(
            claims_table([*own, new], bold_only=bold) != claims_table(own, bold_only=bold)
            for bold in (False, True)
        ):
            decision.emit(ClaimMade(new))


def _squeezed(text: str) -> str:
    return _NOT_WORDS.sub("", text).casefold()


def _passages(card: RoleCard | None) -> set[str]:
    lines = (*card.rules, *card.knowledge, card.win, *card.flavour.splitlines()) if card else ()
    return {passage for line in lines if len(passage := _squeezed(str(line))[:_QUOTED_CHARS]) >= 40}


def _watch_for_quoted_role(decision: Decision, seat: SeatId, post: Post) -> None:
    if seat not in decision.passages:
        card = decision.referee.card(decision.table, seat)
        decision.passages[seat] = _passages(card) - _passages(decision.public.sample)
    words = _squeezed(html.unescape(post.html)) if decision.passages[seat] else ""
    if any(passage in words for passage in decision.passages[seat]) and decision.first_time(
        Once.ROLE_QUOTED, seat
    ):
        decision.alert(say("thread.quoted_role", name=decision.name(seat)), post=post.id)


def _living_post(decision: Decision, seat: SeatId, post: Post) -> None:
    phase, text = decision.phase, own_text(post.html)
    if phase.by_night and decision.moment >= phase.began + calendar.MINUTE:
        if decision.first_time(Once.NIGHT_POST, seat):
            digest.alert(
                decision, say("thread.night_post", name=decision.name(seat)), text, post.id
            )
            decision.tell(seat, "night_post")
        return
    activity.posted(decision, seat)
    conduct.posted(decision, seat)
    doubts.pass_over(decision, seat)
    _play(decision, seat, post, text)
    if decision.public.over or phase.stage is Stage.DEALING:
        return
    _record_claims(decision, seat, post)
    if decision.knows_roles:
        _watch_for_quoted_role(decision, seat, post)
        if decision.public.seats[seat].alive and _why_closed(decision, post) is None:
            intervene(decision, decision.referee.observe(decision.table, seat, text, post.id))


def _dead_post(decision: Decision, seat: PublicSeat, post: Post) -> None:
    if calendar.is_before(decision.moment, seat.quiet_since, post.minutes_only):
        return  # It was written before the death was announced.
    used = decision.count_of(Counted.FAREWELLS, seat.id)
    if used < decision.settings.hosting.farewells:
        decision.set_count(Counted.FAREWELLS, seat.id, used + 1)
    elif decision.first_time(Once.DEAD_POST, seat.id):
        decision.alert(say("thread.dead_post", name=seat.name), own_text(post.html), post.id)
        decision.tell(seat.id, "dead_post")


def take_post(decision: Decision, post: Post) -> None:
    if decision.public.over:
        return
    seat = seats.seat_for(decision, post.account)
    decision.saw(post.id, seat.id if seat else None, post.html)
    if seat is None:
        if post.account.name != decision.public.venue.bot.name:
            signups.take_request(decision, post.account, post.html, private=False)
    elif not seat.alive:
        _dead_post(decision, seat, post)
    elif why := over_limit(post.html):
        if decision.first_time(Once.HUGE_POST, seat.id):
            decision.tell(seat.id, "refused", reason=say("thread.yours_unread", why=why))
            digest.alert(decision, say("thread.unread", name=seat.name, why=why), post=post.id)
    else:
        _living_post(decision, seat.id, post)


def take_edit(decision: Decision, edit: Edit) -> None:
    """A post counts as first seen, unless the settings say otherwise. The host hears of it."""
    before, after, phase = edit.before, edit.after, decision.phase
    seat = decision.public.seat_of(before.account)
    if seat is None or phase.stage in (Stage.DEALING, Stage.OVER):
        return
    was, now = own_text(before.html), own_text(after.html) if after else ""
    vote = votes.touches_a_vote(decision, seat.id, before.html, after.html if after else "")
    if not vote and (was == now or not decision.first_time(Once.EDIT, seat.id)):
        return
    quote = say("thread.before_and_after", before=was[:900], after=now[:900] if after else None)
    today = not calendar.is_before(before.time or decision.moment, phase.began, before.minutes_only)
    in_time = not calendar.is_late(decision.public, decision.moment)
    live = vote and seat.alive and phase.stage is Stage.DAY and today and in_time
    if not (live and votes.follow_edit(decision, seat.id, edit, quote)):
        text = say("thread.changed", name=seat.name, deleted=not after, vote=vote)
        if vote:
            decision.alert(text, quote, before.id)
        else:
            digest.alert(decision, text, quote, before.id)
