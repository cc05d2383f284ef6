"""What a post in the game's thread, or an edit to one, brings about."""

import html
import re
from collections.abc import Sequence
from dataclasses import replace

from modbot.game.day.claims import Claimed, claims_table
from modbot.game.day.powers import SeatId
from modbot.game.live import activity, ballots, calendar, orders, queue, requests, seats, signups
from modbot.game.live.events.public import ClaimMade
from modbot.game.live.events.secret import Marked
from modbot.game.live.inputs import Edit
from modbot.game.live.public import Public, Seat, Stage
from modbot.game.live.rulings import intervene
from modbot.game.live.turn import Turn
from modbot.game.ruling import Channel, RoleCard
from parsers.claims import read_claims
from parsers.commands import Request, is_prefixed, read_thread_request, unprefixed
from parsers.errors import InputError
from parsers.markup import bold_lines, coloured_lines, over_limit, own_text
from parsers.pages.merges import appended
from parsers.posts import Post
from parsers.styles import colour_family
from parsers.votes import Reading

MOST_LINES = 20
"""Of a post's bold or prefixed lines, only so many are tried as orders and requests."""

_MERGING_ENGINES = ("mybb", "invision", "vbulletin", "xenforo")
_QUOTED_CHARS = 60
_NOT_WORDS = re.compile(r"<[^<>]*>|\W+")


def as_new_post(public: Public, edit: Edit) -> Post | None:
    """What the forum joined to the thread's last post, if that is all that the edit is."""
    merges = public.settings.votes.merged_posts
    if merges is None:
        merges = (public.venue.engine or "").startswith(_MERGING_ENGINES)
    if not (merges and edit.after and edit.before.id == public.last_post):
        return None
    added = appended(edit.before.html, edit.after.html)
    if added is None:
        return None
    return replace(edit.after, html=added, time=edit.time, edited=False, edit_time=None)


def _why_closed(turn: Turn, post: Post) -> str | None:
    public = turn.public
    early = calendar.is_before(turn.moment, public.phase.began, post.minutes_only)
    if public.phase.stage is not Stage.DAY or early or calendar.is_late(public, turn.moment):
        return "Voting was closed when you posted it."
    if calendar.in_gap(public, turn.moment, post.minutes_only):
        return "Voting was paused when you posted it."
    if public.paused and ballots.decided(turn):
        return "It came after the hammer."
    return None


def _vote(turn: Turn, seat: SeatId, post: Post, readings: Sequence[Reading]) -> None:
    if not readings:
        return
    if why := _why_closed(turn, post):
        ballots.turn_away(turn, seat, post, readings, why)
    else:
        ballots.count(turn, seat, post, readings)


def _order(turn: Turn, seat: SeatId, post: Post, lines: Sequence[str]) -> None:
    if not (lines and turn.knows_roles) or turn.public.over:
        return
    ruling = orders.submit(turn, seat, "\n".join(map(unprefixed, lines)), Channel.THREAD)
    if replies := orders.understood(ruling):
        if why := orders.closed_because(turn, turn.moment, post.minutes_only):
            turn.tell(seat, "too_late", reason=why)
        else:
            turn.tell(seat, "replies", lines=[reply.text for reply in replies])
            intervene(turn, ruling)


def _marked_lines(post: Post, text: str) -> tuple[list[Request], list[str]]:
    """The requests in a post, and its other bold or prefixed lines, which may be abilities."""
    lines, bold = text.splitlines(), bold_lines(post.html)[:MOST_LINES]
    meant = [line for line in lines if is_prefixed(line) or line.startswith("@")][:MOST_LINES]
    asked, others = {}, []
    for line in dict.fromkeys((*bold, *meant)):
        request = read_thread_request(line, bold=line in bold)
        if request and request.verb.name == "replace me" and line not in lines:
            # In mid-sentence it may be advice to somebody else, and a replacement is final.
            whole = next(whole for whole in lines if line in whole)
            request = read_thread_request(f"host {whole}", bold=True)
        if request:
            asked[request.verb.name] = request
        elif not line.startswith("@"):
            others.append(line)
    return list(asked.values()), others


def _play(turn: Turn, seat: SeatId, post: Post, text: str) -> None:
    """Votes, abilities and requests. An ability written above the vote goes first."""
    readings = ballots.readings_in(turn, seat, post.html)
    asked, marked = _marked_lines(post, text)
    lines = [x for x in marked if not any(x in r.text or r.text in x for r in readings)]
    first_vote = text.find(readings[0].text) if readings else len(text)
    _order(turn, seat, post, [line for line in lines if text.find(line) < first_vote])
    if not turn.day_cut_short:
        _vote(turn, seat, post, readings)
    if not (readings and turn.recount and ballots.decided(turn)):
        _order(turn, seat, post, [line for line in lines if text.find(line) >= first_vote])
    for request in asked:
        if not turn.public.over:
            requests.serve(turn, seat, request, post.id)


def _record_claims(turn: Turn, seat: SeatId, post: Post) -> None:
    roles = turn.role_names
    for claim in read_claims(post.html, turn.roster, author=seat, roles=roles):
        own, new = [c for c in turn.public.claims if c.seat == seat], Claimed(post.id, seat, claim)
        if any(
            claims_table([*own, new], bold_only=bold) != claims_table(own, bold_only=bold)
            for bold in (False, True)
        ):
            turn.emit(ClaimMade(new))


def _squeezed(text: str) -> str:
    return _NOT_WORDS.sub("", text).casefold()


def _passages(card: RoleCard | None) -> set[str]:
    lines = (*card.rules, *card.knowledge, card.win, *card.flavour.splitlines()) if card else ()
    return {passage for line in lines if len(passage := _squeezed(line)[:_QUOTED_CHARS]) >= 40}


def _watch_for_quoted_role(turn: Turn, seat: SeatId, post: Post) -> None:
    if seat not in turn.passages:
        card = turn.referee.card(turn.table, seat)
        turn.passages[seat] = _passages(card) - _passages(turn.public.sample)
    words = _squeezed(html.unescape(post.html)) if turn.passages[seat] else ""
    if any(passage in words for passage in turn.passages[seat]) and turn.first_time("quote", seat):
        turn.alert(f"{turn.name(seat)} seems to have quoted their role PM.", post=post.id)


def _pass_on_questions(turn: Turn, seat: SeatId, post: Post) -> None:
    colour = turn.settings.hosting.question_colour
    if "color" not in post.html or colour_family(colour) == turn.public.rules.format.ink:
        return
    text = " ".join(coloured_lines(post.html, colour))
    if "?" in text:
        try:
            queue.ask_host(turn, seat, text, post.id)
        except InputError as error:
            turn.tell(seat, "refused", reason=str(error))


def _living_post(turn: Turn, seat: SeatId, post: Post) -> None:
    phase, text = turn.phase, own_text(post.html)
    if phase.by_night and turn.moment >= phase.began + calendar.MINUTE:
        if turn.first_time("night", seat):
            turn.alert(f"{turn.name(seat)} posted at night. It was ignored.", text, post.id)
            turn.tell(seat, "night_post")
        return
    activity.posted(turn, seat)
    _play(turn, seat, post, text)
    if turn.public.over or phase.stage is Stage.DEALING:
        return
    _record_claims(turn, seat, post)
    _pass_on_questions(turn, seat, post)
    if turn.knows_roles:
        _watch_for_quoted_role(turn, seat, post)
        if turn.public.seats[seat].alive and _why_closed(turn, post) is None:
            intervene(turn, turn.referee.observe(turn.table, seat, text, post.id))


def _dead_post(turn: Turn, seat: Seat, post: Post) -> None:
    if calendar.is_before(turn.moment, seat.quiet_since, post.minutes_only):
        return  # It was written before the death was announced.
    key, allowed = f"farewells:{seat.id}", turn.settings.hosting.farewells
    used = turn.secret.marks.get(key, 0)
    if used < allowed:
        turn.emit(Marked(key, used + 1))
    elif turn.first_time("ghost", seat.id):
        turn.alert(f"{seat.name} is out of the game, but posted.", own_text(post.html), post.id)
        turn.tell(seat.id, "dead_post")


def take_post(turn: Turn, post: Post) -> None:
    if turn.public.over:
        return
    seat = seats.seat_for(turn, post.account)
    turn.saw(post.id, seat.id if seat else None)
    if seat is None:
        if post.account.name != turn.public.venue.bot.name:
            signups.take_request(turn, post.account, post.html, private=False)
    elif not seat.alive:
        _dead_post(turn, seat, post)
    elif why := over_limit(post.html):
        if turn.first_time("huge", seat.id):
            turn.tell(seat.id, "refused", reason=f"Your post was not read, as {why}.")
            turn.alert(f"{seat.name}'s post was not read, as {why}.", post=post.id)
    else:
        _living_post(turn, seat.id, post)


def take_edit(turn: Turn, edit: Edit) -> None:
    """A post counts as first seen, unless the settings say otherwise. The host hears of it."""
    before, after, phase = edit.before, edit.after, turn.phase
    seat = turn.public.seat_of(before.account)
    if seat is None or phase.stage in (Stage.DEALING, Stage.OVER):
        return
    was, now = own_text(before.html), own_text(after.html) if after else ""
    vote = ballots.touches_a_vote(turn, seat.id, before.html, after.html if after else "")
    if not vote and (was == now or not turn.first_time("edit", seat.id)):
        return
    quote = f"Before: {was[:900]}" + (f"\nAfter: {now[:900]}" if after else "")
    today = not calendar.is_before(before.time or turn.moment, phase.began, before.minutes_only)
    in_time = not calendar.is_late(turn.public, turn.moment)
    live = vote and seat.alive and phase.stage is Stage.DAY and today and in_time
    if not (live and ballots.follow_edit(turn, seat.id, edit, quote)):
        what = "a post with a vote" if vote else "a post"
        verb = "edited" if after else "deleted"
        turn.alert(f"{seat.name} {verb} {what}.", quote, before.id)
